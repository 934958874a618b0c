//! The game's scene: the level and the game's own models, and the draw calls for one frame.

use glam::{Affine3A, DVec3, Vec3};
use sightline_assets::models;
use sightline_sim::scene::{Color, DrawList, Particle, Scene};

use super::atmosphere;
use super::characters::Characters;
use crate::horror::house::{Door, Plan};
use crate::horror::rules::{CharacterState, Layout, Round};
use crate::kit::model::{DrawParams, Model, Part};
use crate::kit::steering::Ground;

/// Vignette strength with no dread.
const BASE_VIGNETTE: f64 = 0.4;
/// Extra strength at full dread, and on a heartbeat at full dread.
const DREAD_VIGNETTE: f64 = 0.35;
const HEARTBEAT_VIGNETTE: f64 = 0.25;
/// The time for a door to slide open, and the width of each panel that stays visible.
const SLIDING_S: f64 = 0.45;
const LIP_M: f64 = 0.03;

/// A key and the panel of the doors that it opens, in the key's colour.
struct LockModels {
    key: Part,
    door_panel: Part,
}

/// The mansion's scene, plus the models that move in it.
pub(crate) struct GameScene {
    pub(crate) scene: Scene,
    pub(crate) plan: Plan,
    characters: Characters,
    /// One for each key.
    locks: Vec<LockModels>,
    /// The rocking furniture, with each piece's position and yaw.
    rocking: Vec<(Part, DVec3, f32)>,
}

impl GameScene {
    pub(crate) fn new(layout: &Layout, players: usize) -> Self {
        let mut scene = layout.level.scene.clone();
        let plan = Plan::mansion();
        let locks = plan.keys.iter().map(|key| {
            let model = Model::load(&mut scene, models::LOCKS, &[("metal", key.color)]);
            LockModels { key: model.part("key"), door_panel: model.part("leaf") }
        });
        let locks = locks.collect();
        let rocking = plan.rooms.iter().flat_map(|room| &room.rocking);
        let rocking =
            rocking.map(|it| (layout.furniture.part(&it.part_name), it.position(), it.yaw_deg));
        let rocking = rocking.collect();
        let characters = Characters::new(&mut scene, players);
        Self { scene, plan, characters, locks, rocking }
    }

    pub(crate) fn draw(&self, list: &mut DrawList, round: &Round) {
        self.characters.draw(list, round);
        atmosphere::draw(list, &self.plan, round);
        self.draw_keys(list, round);
        for (door, opened_at_s) in self.plan.doors.iter().zip(&round.opened_at_s) {
            let open = opened_at_s.map_or(0.0, |at_s| (round.time_s - at_s) / SLIDING_S);
            self.draw_door(list, door, open.clamp(0.0, 1.0));
        }
        for (part, at, yaw_deg) in &self.rocking {
            let rock = Affine3A::from_rotation_x(0.2 * (3.4 * round.time_s).sin() as f32);
            part.draw(
                list,
                &DrawParams::at(*at),
                Affine3A::from_rotation_y(yaw_deg.to_radians()) * rock,
            );
        }
    }

    fn draw_keys(&self, list: &mut DrawList, round: &Round) {
        let spin = Affine3A::from_rotation_y((round.time_s * 1.5 % std::f64::consts::TAU) as f32);
        for (index, place) in round.keys.iter().enumerate() {
            let Some(place) = place else { continue };
            let at = place + DVec3::Y * 0.04 * (2.0 * round.time_s).sin();
            self.locks[index].key.draw(
                list,
                &DrawParams { emissive: 0.6, ..DrawParams::at(at) },
                spin,
            );
            let halo = Color::hex(self.plan.keys[index].color).with_alpha(0.22);
            list.particles.push(Particle::spark(at, 0.42, halo));
        }
    }

    /// The panels slide into the wall, so that an open door never occludes a character.
    fn draw_door(&self, list: &mut DrawList, door: &Door, open: f64) {
        let Some(key) = self.plan.key_of(door) else { return };
        let slid_m = open * (2.0 - open) * (Door::WIDTH_M / 2.0 - LIP_M);
        for side_deg in [0.0, 180.0] {
            let pose = Affine3A::from_rotation_y((door.yaw_deg + side_deg).to_radians() as f32)
                * Affine3A::from_translation(Vec3::X * slid_m as f32);
            self.locks[key].door_panel.draw(list, &DrawParams::at(DVec3::from_flat(door.at)), pose);
        }
    }
}

pub(crate) fn vignette(round: &Round, player: usize) -> f32 {
    match round.survivors[player].state {
        CharacterState::Seized | CharacterState::Down => 1.0,
        _ => {
            (BASE_VIGNETTE
                + round.dread[player] * (DREAD_VIGNETTE + HEARTBEAT_VIGNETTE * round.heartbeat()))
                as f32
        }
    }
}
