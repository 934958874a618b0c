//! A visitor meeting a port that spins.

use glam::{DQuat, DVec3};
use sightline_camera::Pose;
use sightline_camera::math::wrap_deg;

/// The sideways error is closed by this share of the approach, so that the last of it is straight.
const CENTERED_BY: f64 = 0.6;

/// Matches a port's spin, then closes on it along its axis. It has a closed form.
///
/// The port spins about its own +Y, and the visitor comes up that axis from below, nose first. Once
/// docked, the visitor's pose is the port's.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Docking {
    /// How fast the port spins.
    pub spin_rad_s: f64,
    /// How long the visitor takes to match that.
    pub match_s: f64,
    /// How long it then takes to close.
    pub approach_s: f64,
    /// Where the visitor starts, at rest, in the port's axes at that moment.
    pub start: DVec3,
    /// How far it is then rolled from the port.
    pub start_roll_rad: f64,
}

/// A pose, and how it changes, in a port's own turning frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Motion {
    /// From the port.
    pub pose: Pose,
    /// In metres a second.
    pub velocity: DVec3,
    /// How fast it rolls against the port.
    pub roll_rad_s: f64,
}

impl Motion {
    /// The world pose, given the port's at the same instant.
    pub fn beside(&self, port: Pose) -> Pose {
        Pose::new(
            port.to_world(self.pose.position),
            (port.rotation * self.pose.rotation).normalize(),
        )
    }

    /// Whether it rests on the port exactly.
    pub fn is_locked(&self) -> bool {
        *self == Self::default()
    }
}

impl Docking {
    /// The errors within which the port takes hold, in metres and radians.
    pub(crate) const LOCK: f64 = 1e-4;

    /// From `start`, with half a turn a second matched in 6.5 s and an approach of 14.5 s.
    pub const fn new(start: DVec3, start_roll_rad: f64) -> Self {
        Self { spin_rad_s: 3.15, match_s: 6.5, approach_s: 14.5, start, start_roll_rad }
    }

    /// The visitor, `time_s` after it began. Before that it waits, and the port turns past it.
    pub fn at(&self, time_s: f64) -> Motion {
        let (roll_rad, roll_rad_s) = self.roll(time_s);
        let rolled = DQuat::from_rotation_y(roll_rad);
        let (axial, axial_rate) = left(time_s - self.match_s, self.approach_s);
        let (radial, radial_rate) = left(time_s, self.match_s + CENTERED_BY * self.approach_s);
        // The sideways error turns with the visitor, which is at rest while the port turns past it.
        let aside = DQuat::from_rotation_y(roll_rad - self.start_roll_rad) * self.start.with_y(0.0);
        let along = DVec3::Y * self.start.y;
        let position = along * axial + aside * radial;
        if time_s >= self.match_s && position.length() < Self::LOCK {
            return Motion::default();
        }
        let swing = DVec3::Y.cross(aside) * (roll_rad_s * radial);
        let velocity = along * axial_rate + aside * radial_rate + swing;
        Motion { pose: Pose::new(position, rolled), velocity, roll_rad_s }
    }

    /// The visitor's roll against the port, and its rate. It ends on a whole number of turns.
    fn roll(&self, time_s: f64) -> (f64, f64) {
        if time_s < 0.0 {
            return (self.start_roll_rad - self.spin_rad_s * time_s, -self.spin_rad_s);
        }
        let u = if time_s < self.match_s { time_s / self.match_s } else { 1.0 };
        let (unmatched, unmatched_rate) = left(time_s, self.match_s);
        // The integral of `unmatched`, which is a half when it is done.
        let lost_rad =
            self.spin_rad_s * self.match_s * u * (1.0 - u.powi(3) * (2.5 - 3.0 * u + u * u));
        let end_rad = self.start_roll_rad - self.spin_rad_s * self.match_s / 2.0;
        let trim_rad = wrap_deg(end_rad.to_degrees()).to_radians();
        let roll_rad = self.start_roll_rad - lost_rad - trim_rad * (1.0 - unmatched);
        (roll_rad, trim_rad * unmatched_rate - self.spin_rad_s * unmatched)
    }
}

/// The share of an error that is left after `time_s` of `length_s`, and its rate. It has no speed
/// or acceleration at either end.
fn left(time_s: f64, length_s: f64) -> (f64, f64) {
    if time_s <= 0.0 || time_s >= length_s {
        return (f64::from(time_s < length_s), 0.0);
    }
    let u = time_s / length_s;
    let done = u.powi(3) * (10.0 - 15.0 * u + 6.0 * u * u);
    (1.0 - done, -30.0 * (u * (1.0 - u)).powi(2) / length_s)
}
