//! The first-person weapon and arms (the viewmodel). The rig positions it, and the game adds the
//! draw, reload and sprint animations.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Affine3A, DVec3, Quat, Vec3, vec3};
use sightline_assets::models;
use sightline_camera::View;
use sightline_sim::scene::{DrawList, Layers, Scene};

use crate::fps::rules::{Soldier, WeaponAction};
use crate::kit::model::{DrawParams, Model, Part};
use crate::kit::panels::PLAYER_COLORS;

/// How long a muzzle flash lasts.
pub(super) const FLASH_S: f64 = 0.05;
/// Above this sights weight, the scope overlay replaces the viewmodel.
pub(super) const SCOPE_OVERLAY_FROM: f64 = 0.8;
/// Each weapon's muzzle position, relative to its sight.
const MUZZLES: [Vec3; 2] = [vec3(0.0, 0.56, -0.075), vec3(0.0, 0.86, -0.075)];

pub(super) struct Viewmodel {
    player: usize,
    /// Each weapon, and its magazine.
    models: [(Part, Part); 2],
    right_arm: Part,
    left_arm: Part,
    flash: Part,
}

impl Viewmodel {
    pub(super) fn new(scene: &mut Scene, player: usize) -> Self {
        let model = Model::load(scene, models::ARSENAL, &[("livery", PLAYER_COLORS[player])]);
        let part = |name| model.part(name);
        Self {
            player,
            models: [
                (part("rifle"), part("rifle_magazine")),
                (part("longshot"), part("longshot_magazine")),
            ],
            right_arm: part("right_arm"),
            left_arm: part("left_arm"),
            flash: part("flash"),
        }
    }

    pub(super) fn draw(&self, list: &mut DrawList, soldier: &Soldier, view: &View, time_s: f64) {
        let weapons = &soldier.weapons;
        let is_in_scope = weapons.weapon().has_scope && view.sights > SCOPE_OVERLAY_FROM;
        let Some(held) = view.held.filter(|_| !is_in_scope) else { return };
        let progress = weapons.progress(time_s) as f32;
        let (lowered, reloading) = match weapons.action {
            WeaponAction::Drawing => ((1.0 - progress).powi(2), 0.0),
            WeaponAction::Reloading => (0.0, (2.0 * (PI * progress).sin()).min(1.0)),
            WeaponAction::Ready => (0.0, 0.0),
        };
        let running = soldier.sprint_pose as f32 * (1.0 - view.sights as f32);
        let turn = vec3(
            0.16 * reloading - 0.8 * lowered - 0.1 * running,
            0.3 * reloading + 0.4 * running,
            -0.5 * reloading,
        );
        let shift = vec3(0.02 * reloading, -0.2 * lowered - 0.015 * running, 0.0);
        // Weapon models point along +Y with +Z up, as a third-person figure holds them.
        let pose = Affine3A::from_rotation_translation(
            held.pose.rotation.as_quat()
                * Quat::from_scaled_axis(turn)
                * Quat::from_rotation_x(-FRAC_PI_2),
            held.pose.position.as_vec3() + shift,
        );
        // During a reload, the left hand moves the magazine off screen and back.
        let out = if weapons.action == WeaponAction::Reloading {
            (1.0 - (progress - 0.5).abs() / 0.3).max(0.0)
        } else {
            0.0
        };
        let fetching = Affine3A::from_translation(vec3(0.0, -0.1, -0.4) * out);
        let reaching = Affine3A::from_translation(vec3(0.0, -0.14, -0.1) * reloading);

        let first = list.instances.len();
        let showing = DrawParams::at(DVec3::ZERO);
        let (weapon, magazine) = self.models[weapons.held];
        weapon.draw(list, &showing, pose);
        self.right_arm.draw(list, &showing, pose);
        magazine.draw(list, &showing, pose * fetching);
        self.left_arm.draw(list, &showing, pose * fetching * reaching);
        if time_s - weapons.fired_at_s < FLASH_S {
            let twist = Quat::from_rotation_y(2.4 * weapons.ammo() as f32);
            self.flash.draw(
                list,
                &showing,
                pose * Affine3A::from_rotation_translation(twist, MUZZLES[weapons.held]),
            );
        }
        for instance in &mut list.instances[first..] {
            *instance = instance.in_weapon_pass().on_layers(Layers::only(self.player));
        }
    }
}
