//! Moving platforms and hazards. Each position is a function of time alone, so a frame can show any
//! instant and the bot can predict it.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, dvec2};

/// A platform that oscillates between two points. Positions are the centre of its top surface.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MovingPlatform {
    pub(super) from: DVec2,
    pub(super) to: DVec2,
    /// Its starting phase, from 0 to 1.
    pub(super) phase: f64,
}

impl MovingPlatform {
    pub(super) const HALF_WIDTH_M: f64 = 1.5;
    const TOP_SPEED: f64 = 5.5;

    pub(crate) fn position(&self, time_s: f64) -> DVec2 {
        let period_s = PI * self.from.distance(self.to) / Self::TOP_SPEED;
        self.from.lerp(self.to, 0.5 - 0.5 * (TAU * (time_s / period_s + self.phase)).cos())
    }

    /// Whether its path comes near `x`.
    pub(super) fn can_reach(&self, x: f64) -> bool {
        (self.from.x - 2.0 * Self::HALF_WIDTH_M..self.to.x + 2.0 * Self::HALF_WIDTH_M).contains(&x)
    }
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum HazardKind {
    /// Walks back and forth, and can be stomped.
    Crab,
    /// Floats up and down.
    Jelly,
    /// An arm of flames that rotates about its hub.
    Wheel,
}

/// A moving object that costs a life on contact.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hazard {
    pub(crate) kind: HazardKind,
    /// The centre of its path.
    pub(crate) home: DVec2,
    pub(super) phase: f64,
}

impl Hazard {
    /// No part of a hazard is further than this from `home` horizontally.
    pub(super) const REACH_M: f64 = 3.5;
    pub(super) const RADIUS_M: f64 = 0.4;
    const CRAB_WALK_M: f64 = 2.0;
    const JELLY_RISE_M: f64 = 2.0;
    const FLAME_GAP_M: f64 = 0.8;

    /// The centre of each of its damaging parts.
    pub(crate) fn parts(&self, time_s: f64) -> impl Iterator<Item = DVec2> + use<> {
        let turn = |period_s: f64| DVec2::from_angle(TAU * (time_s / period_s + self.phase));
        let (count, step) = match self.kind {
            HazardKind::Crab => (1, dvec2(Self::CRAB_WALK_M * turn(4.5).y, 0.0)),
            HazardKind::Jelly => (1, dvec2(0.0, Self::JELLY_RISE_M * turn(3.4).y)),
            HazardKind::Wheel => (3, turn(3.0) * Self::FLAME_GAP_M),
        };
        let home = self.home;
        (1..=count).map(move |part| home + step * f64::from(part))
    }
}
