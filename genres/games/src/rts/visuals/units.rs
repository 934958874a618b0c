//! Draws units and wells as jointed models. Their animation is procedural, from their state alone.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI, TAU};

use glam::{Affine3A, DVec2, Quat, Vec2, Vec3, Vec3Swizzles, vec3};
use sightline_assets::models;
use sightline_sim::scene::{Color, DrawList, Scene};

use crate::kit::model::{DrawParams, Model, Part};
use crate::rts::rules::{Terrain, Unit, UnitKind, WRECK_S, Well};

const HIP: Vec3 = vec3(0.36, 1.12, 0.0);
const THIGH_M: f32 = 0.62;
/// The backward bend of a strider's knees at rest, in radians.
const CROUCH: f32 = 0.6;
const STRIDER_CYCLE_M: f32 = 2.6;
const MORTAR_CYCLE_M: f32 = 1.7;
/// How long a gun takes to return after recoil.
const RECOIL_S: f64 = 0.35;
const BURNT_TINT: Color = Color::rgb(0.09, 0.08, 0.08);

/// The parts of every unit model, in one side's colour.
pub(super) struct UnitModels {
    strider: [Part; 3],
    tank: [Part; 3],
    mortar: [Part; 3],
    tower: Part,
    base: Part,
    well: [Part; 3],
}

/// The rotation about the vertical axis that points −Z along `direction`.
fn heading(direction: Vec2) -> Affine3A {
    Affine3A::from_rotation_y(f32::atan2(-direction.x, -direction.y))
}

fn translation(x: f32, y: f32, z: f32) -> Affine3A {
    Affine3A::from_translation(vec3(x, y, z))
}

/// The rotation that aligns up with the terrain's normal.
pub(super) fn slope(terrain: &Terrain, position: DVec2) -> Quat {
    let fall = |direction: DVec2| {
        (terrain.height(position - direction) - terrain.height(position + direction)) as f32
    };
    Quat::from_rotation_arc(Vec3::Y, vec3(fall(DVec2::X), 2.0, fall(DVec2::Y)).normalize())
}

impl UnitModels {
    pub(super) fn new(scene: &mut Scene, recolor: &[(&str, u32)]) -> Self {
        let model = Model::load(scene, models::MACHINES, recolor);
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
        let mut showing = DrawParams::at(unit.position);
        let first = list.instances.len();
        let recoil = (1.0 - (time_s - unit.fired_s) / RECOIL_S).clamp(0.0, 1.0).powi(2) as f32;
        let mut root = match unit.kind {
            UnitKind::Tank | UnitKind::Mortar => {
                Affine3A::from_quat(slope(terrain, unit.position.xz()))
            }
            _ => Affine3A::IDENTITY,
        };
        if unit.is_alive() {
            showing.flash =
                unit.health.flash(time_s) * if unit.kind.is_building() { 0.05 } else { 0.4 };
        } else {
            root *= collapse(unit, time_s);
            showing.emissive = 0.0;
        }
        let body = root * heading(unit.facing);
        let gun = root * heading(unit.aim);
        let mut put = |part: Part, pose| part.draw(list, &showing, pose);
        let put_gun = |put: &mut dyn FnMut(Part, Affine3A), height_m, size| {
            let mount =
                gun * translation(0.0, height_m, 0.0) * Affine3A::from_scale(Vec3::splat(size));
            put(self.tank[1], mount);
            put(self.tank[2], mount * translation(0.0, 0.0, 0.4 * recoil));
        };
        match unit.kind {
            UnitKind::Strider => {
                self.draw_strider(&mut put, unit, body, gun * translation(0.0, 0.0, 0.12 * recoil))
            }
            UnitKind::Mortar => self.draw_mortar(&mut put, unit, body, gun, recoil),
            UnitKind::Tank => {
                put(self.tank[0], body * Affine3A::from_rotation_x(0.05 * recoil));
                put_gun(&mut put, 0.74, 1.0);
            }
            UnitKind::Tower => {
                put(self.tower, body);
                put_gun(&mut put, 3.2, 1.6);
            }
            UnitKind::Base => {
                put(self.base, body);
                put_gun(&mut put, 4.5, 2.0);
            }
        }
        if !unit.is_alive() {
            for part in &mut list.instances[first..] {
                part.tint = part.tint * BURNT_TINT;
            }
        }
    }

    pub(super) fn draw_well(&self, list: &mut DrawList, well: &Well, time_s: f64) {
        let [foot, claw, crystal] = self.well;
        let showing = DrawParams::at(well.position);
        foot.draw(list, &showing, Affine3A::IDENTITY);
        for third in [0.0, 1.0, 2.0] {
            claw.draw(list, &showing, Affine3A::from_rotation_y(third * TAU / 3.0));
        }
        let spin = (time_s % f64::from(TAU)) as f32;
        let hover = translation(0.0, 2.4 + 0.2 * (2.0 * spin).sin(), 0.0);
        crystal.draw(list, &showing, hover * Affine3A::from_rotation_y(spin));
    }

    fn draw_strider(
        &self,
        put: &mut dyn FnMut(Part, Affine3A),
        unit: &Unit,
        body: Affine3A,
        gun: Affine3A,
    ) {
        let [pod, thigh, shin] = self.strider;
        let phase = unit.walked_m / STRIDER_CYCLE_M * TAU;
        let hip_y = HIP.y + 0.06 * unit.speed_fraction * (2.0 * phase).cos();
        put(
            pod,
            gun * translation(0.0, hip_y, 0.0)
                * Affine3A::from_rotation_z(0.08 * unit.speed_fraction * phase.sin()),
        );
        for (side, phase) in [(1.0, phase), (-1.0, phase + PI)] {
            // A leg bends while it swings forward, and straightens as it pushes back.
            let swing = 0.55 * unit.speed_fraction * phase.sin();
            let fold = CROUCH + 0.4 * unit.speed_fraction * phase.cos().max(0.0);
            let hip = body
                * translation(side * HIP.x, hip_y, 0.0)
                * Affine3A::from_rotation_x(swing - fold);
            put(thigh, hip);
            put(
                shin,
                hip * translation(0.0, -THIGH_M, 0.0) * Affine3A::from_rotation_x(2.0 * fold),
            );
        }
    }

    fn draw_mortar(
        &self,
        put: &mut dyn FnMut(Part, Affine3A),
        unit: &Unit,
        body: Affine3A,
        gun: Affine3A,
        recoil: f32,
    ) {
        let [shell, tube, leg] = self.mortar;
        let phase = unit.walked_m / MORTAR_CYCLE_M * TAU;
        let squat = translation(0.0, 0.72 - 0.2 * recoil, 0.0);
        put(shell, body * squat);
        put(
            tube,
            gun * squat
                * translation(0.0, 0.4, 0.1)
                * Affine3A::from_rotation_x(-0.65)
                * translation(0.0, -0.4 * recoil, 0.0),
        );
        // Diagonally opposite legs move together.
        for (quarter, beat, side) in
            [(0.0, 1.0, -1.0), (1.0, -1.0, -1.0), (2.0, 1.0, 1.0), (3.0, -1.0, 1.0)]
        {
            let swing = FRAC_PI_4
                + quarter * FRAC_PI_2
                + 0.35 * unit.speed_fraction * beat * side * phase.sin();
            let lift = 0.25 * unit.speed_fraction * (beat * phase.cos()).max(0.0);
            put(
                leg,
                body * translation(0.0, 0.72, 0.0)
                    * Affine3A::from_rotation_y(swing)
                    * Affine3A::from_rotation_x(lift),
            );
        }
    }
}

/// The death animation. A vehicle tips over and sinks; a building collapses and stays.
fn collapse(unit: &Unit, time_s: f64) -> Affine3A {
    let age_s = unit.health.since_hurt_s(time_s);
    let fallen = (age_s / 0.4).clamp(0.0, 1.0).powi(2) as f32;
    if unit.kind.is_building() {
        return Affine3A::from_rotation_z(0.08 * fallen)
            * Affine3A::from_scale(vec3(1.0, 1.0 - 0.65 * fallen, 1.0));
    }
    let tilt = if unit.kind == UnitKind::Strider { 1.4 } else { 0.3 };
    let sunk_m = (age_s - (WRECK_S - 1.5)).max(0.0) as f32;
    let axis = vec3(unit.facing.x, 0.0, unit.facing.y).normalize_or(Vec3::X);
    translation(0.0, -sunk_m, 0.0) * Affine3A::from_axis_angle(axis, tilt * fallen)
}
