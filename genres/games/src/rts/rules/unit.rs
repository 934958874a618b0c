//! One machine or building.

use glam::{DVec2, DVec3, Vec2, Vec3, Vec3Swizzles};
use sightline_sim::tick::StateHash;

use super::kinds::Kind;
use crate::kit::health::Health;

/// A wreck lies this long before its slot can be used again. It outlasts a shell's flight.
pub(crate) const WRECK_S: f64 = 5.0;

/// Ten thousand of these are copied on every tick, so what is only drawn is `f32`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Unit {
    pub(crate) kind: Kind,
    pub(crate) side: u8,
    pub(crate) selected: bool,
    pub(crate) health: Health,
    /// Where it stands, on the ground.
    pub(crate) at: DVec3,
    /// The ways that its body and its gun point, as (x, z).
    pub(crate) facing: Vec2,
    pub(crate) aim: Vec2,
    /// From 0, still, to 1, at full speed; and how far it has gone, which swings its legs.
    pub(crate) pace: f32,
    pub(crate) walked_m: f32,
    /// When it last fired, and at where.
    pub(crate) fired_s: f64,
    pub(crate) shot_at: Vec3,
    /// Which of its side's plans it is carrying out.
    pub(super) plan: Option<u8>,
    /// Its own place in the formation. With no plan, the post that it does not stray far from.
    pub(super) spot: DVec2,
    pub(super) target: Option<u32>,
    /// Whether the straight ways to its spot and to its target were clear when it last looked.
    pub(super) sees_spot: bool,
    pub(super) sees_target: bool,
    pub(super) shell_is_flying: bool,
}

impl Unit {
    pub(super) fn new(kind: Kind, side: usize, at: DVec3) -> Self {
        let facing = (-at.xz().as_vec2()).normalize_or(Vec2::X);
        Self {
            kind,
            side: side as u8,
            selected: false,
            health: Health::full(kind.stats().health),
            at,
            facing,
            aim: facing,
            pace: 0.0,
            walked_m: (at.x + at.z).fract() as f32 * 9.0,
            fired_s: f64::MIN,
            shot_at: Vec3::ZERO,
            plan: None,
            spot: at.xz(),
            target: None,
            sees_spot: false,
            sees_target: false,
            shell_is_flying: false,
        }
    }

    /// A slot that has never been used.
    pub(super) fn vacant(side: usize) -> Self {
        Self { health: Health::full(0.0), ..Self::new(Kind::Strider, side, DVec3::ZERO) }
    }

    pub(crate) fn is_alive(&self) -> bool {
        self.health.is_alive()
    }

    /// Alive, and able to take orders.
    pub(crate) fn is_troop(&self) -> bool {
        self.is_alive() && !self.kind.is_building()
    }

    /// Whether there is nothing left of it. A building's ruin stays for good.
    pub(crate) fn is_gone(&self, time_s: f64) -> bool {
        !self.is_alive() && !self.kind.is_building() && self.health.since_hurt_s(time_s) > WRECK_S
    }

    /// What is shot at, and clicked on.
    pub(crate) fn middle(&self) -> DVec3 {
        self.at + DVec3::Y * if self.kind.is_building() { 2.5 } else { 1.0 }
    }

    pub(super) fn interpolate_from(&mut self, before: &Self, alpha: f64) {
        if before.is_alive() {
            let part = alpha as f32;
            self.at = before.at.lerp(self.at, alpha);
            self.facing = before.facing.lerp(self.facing, part);
            self.aim = before.aim.lerp(self.aim, part);
            self.walked_m = before.walked_m + (self.walked_m - before.walked_m) * part;
        }
    }

    pub(super) fn hash(&self, hash: &mut StateHash) {
        hash.add((self.kind, self.selected, self.plan, self.target));
        hash.add((self.sees_spot, self.sees_target, self.shell_is_flying));
        hash.add_floats([self.at.x, self.at.z, self.spot.x, self.spot.y, self.fired_s]);
        hash.add_floats([self.facing.x, self.facing.y, self.aim.x, self.aim.y, self.pace]);
        self.health.hash(hash);
    }
}
