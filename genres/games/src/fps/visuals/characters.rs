//! Poses and draws the soldiers and the enemies in third person.

use glam::{Affine3A, DVec3, Quat, Vec3};
use sightline_assets::models;
use sightline_camera::math::Angles;
use sightline_engine::frame::avatar_fade;
use sightline_sim::scene::{DrawList, Scene};
use sightline_sim::tick::Outcome;

use crate::fps::rules::{CORPSE_S, Enemy, EnemyKind, Round, Soldier};
use crate::kit::figure::{Figure, Gesture, Posture};
use crate::kit::model::{DrawParams, Model, Part};
use crate::kit::panels::PLAYER_COLORS;

/// How long it takes to fall over.
const FALL_S: f64 = 0.55;
/// Drones have a trooper's colours, which stand out against the arena's pink stone.
const DRONE: [(&str, u32); 2] = [("shell", 0x1C2B6B), ("glow", 0xC6FF1E)];
/// Marksmen and juggernauts are recoloured troopers.
const MARKSMAN: [(&str, u32); 3] = [("shell", 0x3B3160), ("trim", 0xF2C14E), ("glow", 0xFFC21A)];
const JUGGERNAUT: [(&str, u32); 3] = [("shell", 0x33303E), ("trim", 0xD9A441), ("glow", 0xFF3A1C)];

pub(super) struct Characters {
    soldiers: Vec<Figure>,
    trooper: Figure,
    marksman: Figure,
    juggernaut: Figure,
    drone: Part,
    rotor: Part,
}

impl Characters {
    pub(super) fn new(scene: &mut Scene, players: usize) -> Self {
        let props = Model::load(scene, models::COURT, &DRONE);
        let mut figure = |text, recolor: &[_]| Figure::load(scene, text, recolor);
        let palettes = PLAYER_COLORS[..players].iter();
        Self {
            soldiers: palettes.map(|&rgb| figure(models::SOLDIER, &[("livery", rgb)])).collect(),
            trooper: figure(models::TROOPER, &[]),
            marksman: figure(models::TROOPER, &MARKSMAN),
            juggernaut: figure(models::TROOPER, &JUGGERNAUT),
            drone: props.part("drone"),
            rotor: props.part("rotor"),
        }
    }

    pub(super) fn draw(&self, list: &mut DrawList, round: &Round) {
        let time_s = round.time_s;
        for (player, (figure, soldier)) in self.soldiers.iter().zip(&round.soldiers).enumerate() {
            let shimmer =
                if soldier.is_shielded(time_s) { 0.6 + 0.4 * (20.0 * time_s).sin() } else { 0.0 };
            let flash = soldier.health.flash(time_s) + shimmer as f32;
            let showing = DrawParams {
                fade: Some(avatar_fade(player)),
                flash,
                ..DrawParams::at(soldier.walker.feet())
            };
            let won_s = (round.outcome(player) == Outcome::Won).then(|| round.rounds.phase_s());
            figure.draw(list, &showing, &pose_soldier(soldier, won_s, time_s));
        }
        for enemy in &round.enemies {
            let showing = enemy_appearance(enemy, time_s);
            match enemy.kind {
                EnemyKind::Trooper => self.trooper.draw(list, &showing, &pose_enemy(enemy, time_s)),
                EnemyKind::Marksman => {
                    self.marksman.draw(list, &showing, &pose_enemy(enemy, time_s))
                }
                EnemyKind::Juggernaut => {
                    self.juggernaut.draw(list, &showing, &pose_enemy(enemy, time_s))
                }
                EnemyKind::Drone => self.draw_drone(list, enemy, &showing, time_s),
            }
        }
    }

    /// A drone banks into its movement, and tumbles to the ground when destroyed.
    fn draw_drone(&self, list: &mut DrawList, enemy: &Enemy, showing: &DrawParams, time_s: f64) {
        let dead_s = if enemy.health.is_alive() {
            0.0
        } else {
            enemy.health.since_hurt_s(time_s).clamp(0.0, 0.7)
        };
        let stats = enemy.kind.stats();
        let height_m = stats.hover_m + stats.height_m / 2.0 - 5.0 * dead_s * dead_s;
        let bank = DVec3::Y.cross(0.06 * enemy.walker.animation.drag) + DVec3::X * 3.5 * dead_s;
        let pitch_deg = Angles::toward(enemy.aim - enemy.muzzle()).pitch_deg;
        let facing = Angles::new(enemy.walker.yaw_deg, 0.6 * pitch_deg).rotation().as_quat();
        let turn = Quat::from_scaled_axis(bank.as_vec3()) * facing;
        let pose = Affine3A::from_rotation_translation(turn, Vec3::Y * height_m as f32);
        self.drone.draw(list, showing, pose);
        for side in [-1.0, 1.0] {
            let spin =
                Quat::from_rotation_y(side * (3.1 * time_s).fract() as f32 * std::f32::consts::TAU);
            self.rotor.draw(
                list,
                showing,
                pose * Affine3A::from_rotation_translation(spin, Vec3::new(0.62 * side, 0.22, 0.0)),
            );
        }
    }
}

fn pose_soldier(soldier: &Soldier, won_s: Option<f64>, time_s: f64) -> Posture {
    let posture = Posture::walking(&soldier.walker, Soldier::HEIGHT_M, time_s);
    if !soldier.is_alive() {
        return posture
            .blend(Gesture::REEL, 1.0)
            .toppled(soldier.health.since_hurt_s(time_s) / FALL_S);
    }
    let pitch = (soldier.aim.pitch_deg.to_radians() - 0.6 * soldier.sprint_pose) as f32;
    let aiming = posture.blend(Gesture::gun(pitch, soldier.crouch_pose as f32), 1.0).nodding(pitch);
    won_s.map_or(aiming, |won_s| aiming.blend(Gesture::CHEER, won_s / FALL_S))
}

fn pose_enemy(enemy: &Enemy, time_s: f64) -> Posture {
    let pitch = Angles::toward(enemy.aim - enemy.muzzle()).pitch_deg.to_radians() as f32;
    let posture = Posture::walking(&enemy.walker, enemy.kind.stats().height_m as f32, time_s);
    let posture = posture.blend(Gesture::gun(pitch, 0.0), 1.0);
    let hurt_s = enemy.health.since_hurt_s(time_s);
    if enemy.health.is_alive() {
        posture.blend(Gesture::REEL, 0.3 - 1.5 * hurt_s)
    } else {
        posture.blend(Gesture::REEL, 0.3 + 4.0 * hurt_s).toppled(hurt_s / FALL_S)
    }
}

/// An enemy fades in when it spawns, glows before it fires, and goes dark when destroyed.
fn enemy_appearance(enemy: &Enemy, time_s: f64) -> DrawParams {
    let spawn_progress = ((time_s - enemy.spawned_at_s) / Enemy::SPAWN_S).clamp(0.0, 1.0);
    let (embers, opacity) = match enemy.health.is_alive() {
        true => (1.0 + 2.5 * enemy.charge, spawn_progress),
        false => {
            (0.03, (3.0 * (1.0 - enemy.health.since_hurt_s(time_s) / CORPSE_S)).clamp(0.0, 1.0))
        }
    };
    DrawParams {
        opacity: opacity as f32,
        flash: 0.5 * enemy.health.flash(time_s) + 2.0 * (1.0 - spawn_progress as f32),
        emissive: embers as f32,
        ..DrawParams::at(enemy.walker.feet())
    }
}
