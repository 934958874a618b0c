//! What the game reads from its level: the stations, their lanterns, the decks and the lift.

use std::f64::consts::TAU;

use fastrand::Rng;
use glam::{DVec3, Vec3Swizzles};
use sightline_camera::Pose;
use sightline_camera::math::Angles;
use sightline_sim::level::{Level, Zone};

/// The amplitude and period of a moving lantern.
const SWING_M: f64 = 1.5;
const SWING_S: f64 = 6.0;
/// A point within this height of a deck counts as on it.
const STEP_M: f64 = 0.3;

/// The built-in level.
pub(crate) fn towers_level() -> Level {
    Level::from_toml(sightline_assets::TOWERS)
        .unwrap_or_else(|error| panic!("the built-in towers: {error}"))
}

#[derive(Clone, Copy)]
pub(crate) struct Lantern {
    home: DVec3,
    /// The two semi-axes of the ellipse that it moves along.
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
    position: DVec3,
    pub(crate) yaw_deg: f64,
    pub(crate) is_lift: bool,
    pub(crate) lanterns: Vec<Lantern>,
}

impl Station {
    /// The player's position and heading at this station.
    pub(crate) fn pose(&self, lift: DVec3) -> Pose {
        Pose::new(
            if self.is_lift { lift } else { self.position },
            Angles::new(self.yaw_deg, 0.0).rotation(),
        )
    }
}

/// A point on a deck or on the lift.
#[derive(Clone, Copy)]
pub(crate) struct FloorPoint {
    pub(crate) at: DVec3,
    pub(crate) is_lift: bool,
}

#[derive(Clone)]
pub(crate) struct Layout {
    pub(crate) stations: Vec<Station>,
    /// The lift's lowest and highest positions.
    pub(crate) lift_ends: [DVec3; 2],
    decks: Vec<Zone>,
}

impl Layout {
    /// The side length of the square lift.
    pub(crate) const LIFT_M: f64 = 3.0;

    /// Each lantern belongs to the last station listed before it in the level.
    pub(super) fn from_level(level: &Level, seed: u64) -> Self {
        let mut stations = Vec::<Station>::new();
        let mut lift_ends = [DVec3::ZERO; 2];
        let mut rng = Rng::with_seed(seed);
        for marker in &level.markers {
            let at = marker.position;
            let yaw_deg = marker.yaw_deg;
            let name = marker.name.as_str();
            let across = Angles::new(yaw_deg - 90.0, 0.0).forward() * SWING_M;
            let axes = match name {
                "station" | "lift" => {
                    let is_lift = name == "lift";
                    lift_ends[0] = if is_lift { at } else { lift_ends[0] };
                    stations.push(Station { position: at, yaw_deg, is_lift, lanterns: Vec::new() });
                    continue;
                }
                "lift_top" => {
                    lift_ends[1] = at;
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
        Self { stations, lift_ends, decks }
    }

    /// The floor under `point`, if it is within one step of a deck or the lift.
    pub(crate) fn floor_at(&self, point: DVec3, lift: DVec3) -> Option<FloorPoint> {
        let is_at_height = |y: f64| (point.y - y).abs() <= STEP_M;
        if (point - lift).xz().abs().max_element() <= Self::LIFT_M / 2.0 && is_at_height(lift.y) {
            return Some(FloorPoint { at: point.with_y(lift.y), is_lift: true });
        }
        let over = self.decks.iter().filter(|deck| deck.contains(point.with_y(deck.center.y)));
        let y = over.map(|deck| deck.center.y - deck.size.y / 2.0).find(|&y| is_at_height(y))?;
        Some(FloorPoint { at: point.with_y(y), is_lift: false })
    }
}
