//! What is drawn. All of it is a function of one snapshot, so no frame depends on the one before.

mod cast;
mod gloom;
pub(super) mod hud;

use glam::{Affine3A, DVec3, Vec3};
use sightline_assets::models;
use sightline_sim::scene::{Color, DrawList, Particle, Scene};

use super::house::{Door, Plan};
use super::rules::{Plight, Round, Site};
use crate::kit::model::{Model, Part, Showing};
use crate::kit::steering::Ground;
use cast::Cast;

/// How much the corners of the picture darken: as a rule, at the worst dread, and on a heartbeat.
const VIGNETTE: [f64; 3] = [0.4, 0.35, 0.25];
/// How long a door takes to slide open, and how much of each leaf then still shows.
const SLIDING_S: f64 = 0.45;
const LIP_M: f64 = 0.03;

/// The mansion's scene, with all that moves in it.
pub(super) struct Stage {
    pub(super) scene: Scene,
    pub(super) plan: Plan,
    cast: Cast,
    /// For each key: itself, and a leaf of the doors that it opens.
    locks: Vec<(Part, Part)>,
    /// Each with its place and yaw.
    rocking: Vec<(Part, DVec3, f32)>,
}

impl Stage {
    pub(super) fn new(site: &Site, players: usize) -> Self {
        let (mut scene, plan) = (site.level.scene.clone(), Plan::mansion());
        let locks = plan.keys.iter().map(|key| {
            let model = Model::carve(&mut scene, models::LOCKS, &[("metal", key.color)]);
            (model.part("key"), model.part("leaf"))
        });
        let locks = locks.collect();
        let rocking = plan.rooms.iter().flat_map(|room| &room.rocking);
        let rocking = rocking.map(|it| (site.furniture.part(&it.is), it.position(), it.yaw_deg));
        let (rocking, cast) = (rocking.collect(), Cast::new(&mut scene, players));
        Self { scene, plan, cast, locks, rocking }
    }

    pub(super) fn draw(&self, list: &mut DrawList, round: &Round) {
        self.cast.draw(list, round);
        gloom::draw(list, &self.plan, round);
        self.draw_keys(list, round);
        for (door, opened_at_s) in self.plan.doors.iter().zip(&round.opened_at_s) {
            let open = opened_at_s.map_or(0.0, |at_s| (round.time_s - at_s) / SLIDING_S);
            self.draw_door(list, door, open.clamp(0.0, 1.0));
        }
        for (part, at, yaw_deg) in &self.rocking {
            let rock = Affine3A::from_rotation_x(0.2 * (3.4 * round.time_s).sin() as f32);
            part.draw(
                list,
                &Showing::at(*at),
                Affine3A::from_rotation_y(yaw_deg.to_radians()) * rock,
            );
        }
    }

    fn draw_keys(&self, list: &mut DrawList, round: &Round) {
        let spin = Affine3A::from_rotation_y((round.time_s * 1.5 % std::f64::consts::TAU) as f32);
        for (index, place) in round.keys.iter().enumerate() {
            let Some(place) = place else { continue };
            let at = place + DVec3::Y * 0.04 * (2.0 * round.time_s).sin();
            self.locks[index].0.draw(list, &Showing { embers: 0.6, ..Showing::at(at) }, spin);
            let halo = Color::hex(self.plan.keys[index].color).with_alpha(0.22);
            list.particles.push(Particle::spark(at, 0.42, halo));
        }
    }

    /// The leaves slide into the wall, so that an open door never hides anyone from a shot.
    fn draw_door(&self, list: &mut DrawList, door: &Door, open: f64) {
        let Some(key) = self.plan.key_of(door) else { return };
        let slid_m = open * (2.0 - open) * (Door::WIDTH_M / 2.0 - LIP_M);
        for side_deg in [0.0, 180.0] {
            let pose = Affine3A::from_rotation_y((door.yaw_deg + side_deg).to_radians() as f32)
                * Affine3A::from_translation(Vec3::X * slid_m as f32);
            self.locks[key].1.draw(list, &Showing::at(DVec3::from_flat(door.at)), pose);
        }
    }
}

pub(super) fn vignette(round: &Round, player: usize) -> f32 {
    let [least, dreading, beating] = VIGNETTE;
    match round.guests[player].plight {
        Plight::Seized | Plight::Down => 1.0,
        _ => (least + round.dread[player] * (dreading + beating * round.heartbeat())) as f32,
    }
}
