//! One vehicle or building.

use glam::{DVec2, DVec3, Vec2, Vec3, Vec3Swizzles};
use sightline_sim::tick::StateHash;

use super::kinds::UnitKind;
use crate::kit::health::Health;

/// A wreck keeps its slot for this long, which is longer than a shell's flight.
pub(crate) const WRECK_S: f64 = 5.0;

/// Ten thousand of these can be copied on every tick, so values that need little precision are
/// `f32`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Unit {
    pub(crate) kind: UnitKind,
    pub(crate) side: u8,
    pub(crate) selected: bool,
    pub(crate) health: Health,
    /// Its position on the ground.
    pub(crate) position: DVec3,
    /// The directions of its body and its gun, as (x, z).
    pub(crate) facing: Vec2,
    pub(crate) aim: Vec2,
    /// Its speed, from 0 to 1 at top speed.
    pub(crate) speed_fraction: f32,
    /// The distance that it has moved, which drives the walk animation.
    pub(crate) walked_m: f32,
    /// When it last fired.
    pub(crate) fired_s: f64,
    pub(crate) last_aim_point: Vec3,
    /// The index of the order that it is following, in its side's table.
    pub(super) group_order: Option<u8>,
    /// Its place in the formation. With no order, it stays near here.
    pub(super) formation_position: DVec2,
    pub(super) target: Option<u32>,
    /// Whether the straight paths to its formation position and its target were clear at its last
    /// scan.
    pub(super) sees_formation_position: bool,
    pub(super) sees_target: bool,
    pub(super) shell_is_flying: bool,
}

impl Unit {
    pub(super) fn new(kind: UnitKind, side: usize, position: DVec3) -> Self {
        let facing = (-position.xz().as_vec2()).normalize_or(Vec2::X);
        Self {
            kind,
            side: side as u8,
            selected: false,
            health: Health::full(kind.stats().health),
            position,
            facing,
            aim: facing,
            speed_fraction: 0.0,
            walked_m: (position.x + position.z).fract() as f32 * 9.0,
            fired_s: f64::MIN,
            last_aim_point: Vec3::ZERO,
            group_order: None,
            formation_position: position.xz(),
            target: None,
            sees_formation_position: false,
            sees_target: false,
            shell_is_flying: false,
        }
    }

    /// A slot that has never been used.
    pub(super) fn vacant(side: usize) -> Self {
        Self { health: Health::full(0.0), ..Self::new(UnitKind::Strider, side, DVec3::ZERO) }
    }

    pub(crate) fn is_alive(&self) -> bool {
        self.health.is_alive()
    }

    /// Whether it is alive and mobile.
    pub(crate) fn is_troop(&self) -> bool {
        self.is_alive() && !self.kind.is_building()
    }

    /// Whether it is dead and its wreck has gone. A building's ruin never goes.
    pub(crate) fn is_gone(&self, time_s: f64) -> bool {
        !self.is_alive() && !self.kind.is_building() && self.health.since_hurt_s(time_s) > WRECK_S
    }

    /// The point used for aiming and for mouse picking.
    pub(crate) fn center(&self) -> DVec3 {
        self.position + DVec3::Y * if self.kind.is_building() { 2.5 } else { 1.0 }
    }

    pub(super) fn interpolate_from(&mut self, before: &Self, alpha: f64) {
        if before.is_alive() {
            let fraction = alpha as f32;
            self.position = before.position.lerp(self.position, alpha);
            self.facing = before.facing.lerp(self.facing, fraction);
            self.aim = before.aim.lerp(self.aim, fraction);
            self.walked_m = before.walked_m + (self.walked_m - before.walked_m) * fraction;
        }
    }

    pub(super) fn hash(&self, hash: &mut StateHash) {
        hash.add((self.kind, self.selected, self.group_order, self.target));
        hash.add((self.sees_formation_position, self.sees_target, self.shell_is_flying));
        hash.add_floats([
            self.position.x,
            self.position.z,
            self.formation_position.x,
            self.formation_position.y,
            self.fired_s,
        ]);
        hash.add_floats([
            self.facing.x,
            self.facing.y,
            self.aim.x,
            self.aim.y,
            self.speed_fraction,
        ]);
        self.health.hash(hash);
    }
}
