//! What the game reads from its level: where to stand, and what to throw at from there.

use std::f64::consts::TAU;

use fastrand::Rng;
use glam::{DVec3, Vec3Swizzles};
use sightline_camera::Pose;
use sightline_camera::math::Angles;
use sightline_sim::level::{Level, Zone};

/// How far a lantern that moves strays from its marker, and how long it takes to come back.
const SWING_M: f64 = 1.5;
const SWING_S: f64 = 6.0;
/// A point this near a deck's height is on it.
const STEP_M: f64 = 0.3;

/// The game's level.
pub(crate) fn towers() -> Level {
    Level::from_toml(sightline_assets::TOWERS)
        .unwrap_or_else(|why| panic!("the built-in towers: {why}"))
}

#[derive(Clone, Copy)]
pub(crate) struct Lantern {
    home: DVec3,
    /// The two half axes of the ellipse that it flies.
    axes: [DVec3; 2],
    phase: f64,
}

impl Lantern {
    pub(crate) const RADIUS_M: f64 = 0.45;

    pub(crate) fn position(&self, time_s: f64) -> DVec3 {
        let (sin, cos) = (TAU * (time_s / SWING_S + self.phase)).sin_cos();
        self.home + self.axes[0] * sin + self.axes[1] * cos
    }
}

/// A place to throw from, and its lanterns.
#[derive(Clone)]
pub(crate) struct Station {
    spot: DVec3,
    pub(crate) yaw_deg: f64,
    pub(crate) is_lift: bool,
    pub(crate) lanterns: Vec<Lantern>,
}

impl Station {
    /// Where the player stands, and the way that they face.
    pub(crate) fn pose(&self, lift: DVec3) -> Pose {
        Pose::new(
            if self.is_lift { lift } else { self.spot },
            Angles::new(self.yaw_deg, 0.0).rotation(),
        )
    }
}

/// Somewhere to stand.
#[derive(Clone, Copy)]
pub(crate) struct Footing {
    pub(crate) at: DVec3,
    pub(crate) is_lift: bool,
}

#[derive(Clone)]
pub(crate) struct Course {
    pub(crate) stations: Vec<Station>,
    /// The lift's lowest and highest place.
    pub(crate) shaft: [DVec3; 2],
    decks: Vec<Zone>,
}

impl Course {
    /// The side of the lift's square.
    pub(crate) const LIFT_M: f64 = 3.0;

    /// Each lantern belongs to the station that the level lists before it.
    pub(super) fn read(level: &Level, seed: u64) -> Self {
        let (mut stations, mut shaft) = (Vec::<Station>::new(), [DVec3::ZERO; 2]);
        let mut rng = Rng::with_seed(seed);
        for marker in &level.markers {
            let (at, yaw_deg, name) = (marker.position, marker.yaw_deg, marker.name.as_str());
            let across = Angles::new(yaw_deg - 90.0, 0.0).forward() * SWING_M;
            let axes = match name {
                "station" | "lift" => {
                    let is_lift = name == "lift";
                    shaft[0] = if is_lift { at } else { shaft[0] };
                    stations.push(Station { spot: at, yaw_deg, is_lift, lanterns: Vec::new() });
                    continue;
                }
                "lift_top" => {
                    shaft[1] = at;
                    continue;
                }
                "lantern" => [DVec3::Y * 0.08, DVec3::ZERO],
                "swinging_lantern" => [across, DVec3::ZERO],
                "circling_lantern" => [across, DVec3::Y * SWING_M],
                _ => continue,
            };
            if let Some(station) = stations.last_mut() {
                station.lanterns.push(Lantern { home: at, axes, phase: rng.f64() });
            }
        }
        let decks = level.zones.iter().filter(|zone| zone.name == "deck").cloned().collect();
        Self { stations, shaft, decks }
    }

    /// The deck at `point`, or a step from it.
    pub(crate) fn footing(&self, point: DVec3, lift: DVec3) -> Option<Footing> {
        let is_level = |y: f64| (point.y - y).abs() <= STEP_M;
        if (point - lift).xz().abs().max_element() <= Self::LIFT_M / 2.0 && is_level(lift.y) {
            return Some(Footing { at: point.with_y(lift.y), is_lift: true });
        }
        let over = self.decks.iter().filter(|deck| deck.contains(point.with_y(deck.center.y)));
        let y = over.map(|deck| deck.center.y - deck.size.y / 2.0).find(|&y| is_level(y))?;
        Some(Footing { at: point.with_y(y), is_lift: false })
    }
}
