//! Units and wells as jointed models, moved by nothing but their state.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI, TAU};

use glam::{Affine3A, DVec2, Quat, Vec2, Vec3, Vec3Swizzles, vec3};
use sightline_assets::models;
use sightline_sim::scene::{Color, DrawList, Scene};

use crate::kit::model::{Model, Part, Showing};
use crate::rts::rules::{Kind, Terrain, Unit, WRECK_S, Well};

const HIP: Vec3 = vec3(0.36, 1.12, 0.0);
const THIGH_M: f32 = 0.62;
/// A strider's knees bend backward, by this much at rest, in radians.
const CROUCH: f32 = 0.6;
const STRIDE_M: f32 = 2.6;
const SCUTTLE_M: f32 = 1.7;
/// A gun takes this long to run out again after a shot.
const RECOIL_S: f64 = 0.35;
const CHAR: Color = Color::rgb(0.09, 0.08, 0.08);

/// The parts of every machine, in one side's colour.
pub(super) struct Livery {
    strider: [Part; 3],
    tank: [Part; 3],
    mortar: [Part; 3],
    tower: Part,
    base: Part,
    well: [Part; 3],
}

/// The turn about the vertical that makes −Z point along `way`.
fn heading(way: Vec2) -> Affine3A {
    Affine3A::from_rotation_y(f32::atan2(-way.x, -way.y))
}

fn moved(x: f32, y: f32, z: f32) -> Affine3A {
    Affine3A::from_translation(vec3(x, y, z))
}

/// The tilt that lays something flat on the ground under it.
pub(super) fn slope(terrain: &Terrain, at: DVec2) -> Quat {
    let fall = |way: DVec2| (terrain.height(at - way) - terrain.height(at + way)) as f32;
    Quat::from_rotation_arc(Vec3::Y, vec3(fall(DVec2::X), 2.0, fall(DVec2::Y)).normalize())
}

impl Livery {
    pub(super) fn new(scene: &mut Scene, recolor: &[(&str, u32)]) -> Self {
        let model = Model::carve(scene, models::MACHINES, recolor);
        let parts = |names: [&str; 3]| names.map(|name| model.part(name));
        Self {
            strider: parts(["strider", "thigh", "shin"]),
            tank: parts(["tank", "turret", "cannon"]),
            mortar: parts(["mortar", "tube", "leg"]),
            tower: model.part("tower"),
            base: model.part("base"),
            well: parts(["well", "claw", "crystal"]),
        }
    }

    pub(super) fn draw(&self, list: &mut DrawList, unit: &Unit, terrain: &Terrain, time_s: f64) {
        let (mut showing, first) = (Showing::at(unit.at), list.instances.len());
        let recoil = (1.0 - (time_s - unit.fired_s) / RECOIL_S).clamp(0.0, 1.0).powi(2) as f32;
        let mut root = match unit.kind {
            Kind::Tank | Kind::Mortar => Affine3A::from_quat(slope(terrain, unit.at.xz())),
            _ => Affine3A::IDENTITY,
        };
        if unit.is_alive() {
            showing.flash =
                unit.health.flash(time_s) * if unit.kind.is_building() { 0.05 } else { 0.4 };
        } else {
            (root, showing.embers) = (root * collapse(unit, time_s), 0.0);
        }
        let (body, gun) = (root * heading(unit.facing), root * heading(unit.aim));
        let mut put = |part: Part, pose| part.draw(list, &showing, pose);
        let put_gun = |put: &mut dyn FnMut(Part, Affine3A), height_m, size| {
            let mount = gun * moved(0.0, height_m, 0.0) * Affine3A::from_scale(Vec3::splat(size));
            put(self.tank[1], mount);
            put(self.tank[2], mount * moved(0.0, 0.0, 0.4 * recoil));
        };
        match unit.kind {
            Kind::Strider => {
                self.stride(&mut put, unit, body, gun * moved(0.0, 0.0, 0.12 * recoil))
            }
            Kind::Mortar => self.scuttle(&mut put, unit, body, gun, recoil),
            Kind::Tank => {
                put(self.tank[0], body * Affine3A::from_rotation_x(0.05 * recoil));
                put_gun(&mut put, 0.74, 1.0);
            }
            Kind::Tower => {
                put(self.tower, body);
                put_gun(&mut put, 3.2, 1.6);
            }
            Kind::Base => {
                put(self.base, body);
                put_gun(&mut put, 4.5, 2.0);
            }
        }
        if !unit.is_alive() {
            list.instances[first..].iter_mut().for_each(|part| part.tint = part.tint * CHAR);
        }
    }

    pub(super) fn draw_well(&self, list: &mut DrawList, well: &Well, time_s: f64) {
        let ([foot, claw, crystal], showing) = (self.well, Showing::at(well.at));
        foot.draw(list, &showing, Affine3A::IDENTITY);
        for third in [0.0, 1.0, 2.0] {
            claw.draw(list, &showing, Affine3A::from_rotation_y(third * TAU / 3.0));
        }
        let spin = (time_s % f64::from(TAU)) as f32;
        let hover = moved(0.0, 2.4 + 0.2 * (2.0 * spin).sin(), 0.0);
        crystal.draw(list, &showing, hover * Affine3A::from_rotation_y(spin));
    }

    fn stride(
        &self,
        put: &mut dyn FnMut(Part, Affine3A),
        unit: &Unit,
        body: Affine3A,
        gun: Affine3A,
    ) {
        let ([pod, thigh, shin], phase) = (self.strider, unit.walked_m / STRIDE_M * TAU);
        let hip_y = HIP.y + 0.06 * unit.pace * (2.0 * phase).cos();
        put(
            pod,
            gun * moved(0.0, hip_y, 0.0)
                * Affine3A::from_rotation_z(0.08 * unit.pace * phase.sin()),
        );
        for (side, phase) in [(1.0, phase), (-1.0, phase + PI)] {
            // A leg folds while it swings forward, and straightens as it pushes back.
            let (swing, fold) =
                (0.55 * unit.pace * phase.sin(), CROUCH + 0.4 * unit.pace * phase.cos().max(0.0));
            let hip =
                body * moved(side * HIP.x, hip_y, 0.0) * Affine3A::from_rotation_x(swing - fold);
            put(thigh, hip);
            put(shin, hip * moved(0.0, -THIGH_M, 0.0) * Affine3A::from_rotation_x(2.0 * fold));
        }
    }

    fn scuttle(
        &self,
        put: &mut dyn FnMut(Part, Affine3A),
        unit: &Unit,
        body: Affine3A,
        gun: Affine3A,
        recoil: f32,
    ) {
        let ([shell, tube, leg], phase) = (self.mortar, unit.walked_m / SCUTTLE_M * TAU);
        let squat = moved(0.0, 0.72 - 0.2 * recoil, 0.0);
        put(shell, body * squat);
        put(
            tube,
            gun * squat
                * moved(0.0, 0.4, 0.1)
                * Affine3A::from_rotation_x(-0.65)
                * moved(0.0, -0.4 * recoil, 0.0),
        );
        // Opposite legs move together.
        for (quarter, beat, side) in
            [(0.0, 1.0, -1.0), (1.0, -1.0, -1.0), (2.0, 1.0, 1.0), (3.0, -1.0, 1.0)]
        {
            let swing =
                FRAC_PI_4 + quarter * FRAC_PI_2 + 0.35 * unit.pace * beat * side * phase.sin();
            let lift = 0.25 * unit.pace * (beat * phase.cos()).max(0.0);
            put(
                leg,
                body * moved(0.0, 0.72, 0.0)
                    * Affine3A::from_rotation_y(swing)
                    * Affine3A::from_rotation_x(lift),
            );
        }
    }
}

/// A machine keels over and sinks away. A building slumps, and stays.
fn collapse(unit: &Unit, time_s: f64) -> Affine3A {
    let age_s = unit.health.since_hurt_s(time_s);
    let fallen = (age_s / 0.4).clamp(0.0, 1.0).powi(2) as f32;
    if unit.kind.is_building() {
        return Affine3A::from_rotation_z(0.08 * fallen)
            * Affine3A::from_scale(vec3(1.0, 1.0 - 0.65 * fallen, 1.0));
    }
    let tilt = if unit.kind == Kind::Strider { 1.4 } else { 0.3 };
    let sunk_m = (age_s - (WRECK_S - 1.5)).max(0.0) as f32;
    let axis = vec3(unit.facing.x, 0.0, unit.facing.y).normalize_or(Vec3::X);
    moved(0.0, -sunk_m, 0.0) * Affine3A::from_axis_angle(axis, tilt * fallen)
}
