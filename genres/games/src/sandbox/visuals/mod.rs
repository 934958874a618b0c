//! The scene and the draw list: the level, the characters, their vehicles and the stations.

pub(super) mod hud;

use glam::{Affine3A, DAffine3, DVec3, Vec3};
use sightline_assets::models;
use sightline_camera::math::Angles;
use sightline_engine::frame::avatar_fade;
use sightline_sim::scene::{Color, DrawList, Identity, Instance, Layers, Material, Mesh, Scene};
use sightline_sim::tick::MAX_PLAYERS;

use super::character::Character;
use super::rules::{
    Actor, BOAT_LIFT_M, CRATE, GIANT_FADE, GIANT_HEIGHT_M, Movement, Platform, SandboxRules,
    Snapshot, State,
};
use crate::kit::car::CarModel;
use crate::kit::figure::{Figure, MODEL_HEIGHT_M, Posture};
use crate::kit::model::{DrawParams, Model, Part};
use crate::kit::panels::{PLAYER_COLORS, player_color};
use crate::kit::water::WaterFacets;
use hud::Labels;

enum Avatar {
    BuiltIn(Box<Figure>),
    Imported(Box<Character>),
}

pub(super) struct Visuals {
    pub(super) scene: Scene,
    pub(super) labels: Labels,
    /// One of each for each player.
    avatars: Vec<Avatar>,
    cars: Vec<CarModel>,
    /// Whether each player's view is from the driver's seat.
    is_seated: [bool; MAX_PLAYERS],
    partner: Figure,
    giant: Figure,
    boat: Part,
    floating_crate: Instance,
    platforms: [Instance; 2],
    destination: Instance,
    water: WaterFacets,
}

impl Visuals {
    pub(super) fn new(rules: &SandboxRules) -> Self {
        let mut scene = rules.site.level.scene.clone();
        let colors = &PLAYER_COLORS[..rules.site.spawns.len()];
        let avatar = |&color: &u32| match &rules.character {
            Some(character) => Avatar::Imported(Box::new(character.clone())),
            None => Avatar::BuiltIn(Box::new(Figure::load(
                &mut scene,
                models::HERO,
                &[("cape", color)],
            ))),
        };
        let avatars = colors.iter().map(avatar).collect();
        let white = scene.add_material(Material::matte(Color::WHITE));
        let mut crate_mesh = Mesh::default();
        let size = CRATE.size.as_vec3();
        let lift = Affine3A::from_translation(Vec3::Y * size.y / 2.0);
        crate_mesh.append(&Mesh::bevelled_box(size, 0.08), lift, Color::hex(0xC58B4A));
        Self {
            labels: Labels::of(&rules.site.level),
            avatars,
            cars: colors.iter().map(|&color| CarModel::new(&mut scene, color)).collect(),
            is_seated: [false; MAX_PLAYERS],
            partner: Figure::load(&mut scene, models::SENTINEL, &[]),
            giant: Figure::load(&mut scene, models::COLOSSUS, &[]),
            boat: Model::load(&mut scene, models::PROPS, &[]).part("boat"),
            floating_crate: Instance::new(scene.add_mesh(crate_mesh), white),
            platforms: Platform::ALL.map(|it| Instance::new(scene.add_mesh(it.mesh()), white)),
            destination: Instance::new(scene.add_mesh(Mesh::cylinder(0.3, 0.08, 12)), white)
                .shadowless(),
            water: WaterFacets::new(&mut scene, 0.8),
            scene,
        }
    }

    pub(super) fn set_seated(&mut self, player: usize, is_seated: bool) {
        self.is_seated[player] = is_seated;
    }

    pub(super) fn draw(&mut self, list: &mut DrawList, now: &Snapshot, shows_partner: bool) {
        let state = &now.state;
        for (player, actor) in state.actors.iter().enumerate() {
            let mut identity = Identity::new(player as u64);
            identity.teleports = actor.teleports;
            list.identify(identity, |list| self.draw_player(list, state, player, actor));
            let mark =
                actor.destination.map(|at| self.destination.at(at).tinted(player_color(player)));
            list.instances.extend(mark);
        }
        if shows_partner {
            let posture = Posture::walking(&state.partner, MODEL_HEIGHT_M, state.time_s);
            let mut identity = Identity::new(MAX_PLAYERS as u64);
            identity.teleports = state.partner_teleports;
            list.identify(identity, |list| {
                self.partner.draw(list, &DrawParams::at(state.partner.feet()), &posture)
            });
        }
        if let Some((feet, yaw_deg)) = state.stations.giant {
            let params = DrawParams { fade: Some(GIANT_FADE), ..DrawParams::at(feet) };
            self.giant.draw(
                list,
                &params,
                &Posture::standing(GIANT_HEIGHT_M, yaw_deg, state.time_s),
            );
        }
        for (platform, instance) in Platform::ALL.into_iter().zip(self.platforms) {
            let pose = state.stations.platform_pose(platform, state.time_s);
            list.instances.extend(pose.map(|(top, rotation)| instance.at(top).rotated(rotation)));
        }

        for (index, float) in now.floats.iter().enumerate() {
            let (position, rotation) = (float.pose.position, float.pose.rotation.as_quat());
            if index < state.actors.len() {
                self.boat.draw(
                    list,
                    &DrawParams::at(float.pose.to_world(DVec3::Y * BOAT_LIFT_M)),
                    Affine3A::from_quat(rotation),
                );
            } else {
                list.instances.push(self.floating_crate.at(position).rotated(rotation));
            }
        }
        if let Some(grid) = &now.water {
            self.water.draw(list, grid);
        }
    }

    fn draw_player(&mut self, list: &mut DrawList, state: &State, player: usize, actor: &Actor) {
        let walker = &actor.walker;
        let fade = Some(avatar_fade(player));
        if state.movement == Movement::Drive {
            let driver = if self.is_seated[player] { Layers::except(player) } else { Layers::ALL };
            let params = DrawParams { fade, ..DrawParams::at(actor.car.position) };
            return self.cars[player].draw(list, &params, &actor.car, driver);
        }
        match &mut self.avatars[player] {
            Avatar::BuiltIn(figure) => {
                let posture = Posture::walking(walker, MODEL_HEIGHT_M, state.time_s);
                let posture = posture.empty_handed().tilted(actor.tilt().as_quat());
                figure.draw(list, &DrawParams { fade, ..DrawParams::at(walker.feet()) }, &posture);
            }
            Avatar::Imported(character) => {
                let rotation = actor.tilt() * Angles::new(walker.yaw_deg, 0.0).rotation();
                let placement = DAffine3::from_rotation_translation(rotation, walker.feet());
                let speed = (walker.animation.drag * DVec3::new(1.0, 0.0, 1.0)).length();
                let first = list.instances.len();
                character.draw(list, placement, speed, state.time_s);
                list.instances[first..].iter_mut().for_each(|instance| instance.fade = fade);
            }
        }
    }
}
