//! A spacecraft docking with a spinning port.
//!
//! Everything is in the port's rotating frame. The roll rate, the radial error and the axial error
//! each decay along a smootherstep curve, so any instant has a closed form.

use glam::{DQuat, DVec3};
use sightline_camera::Pose;
use sightline_camera::math::wrap_deg;

/// The radial error reaches zero at this fraction of the approach, so that the end is straight.
const CENTERED_BY: f64 = 0.6;

/// Matches a port's spin, then approaches along its axis, in closed form.
///
/// The port spins about its own +Y. The craft comes up that axis from below, nose first. Once
/// docked, the craft's pose is the port's.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Docking {
    /// How fast the port spins.
    pub spin_rad_s: f64,
    /// How long the craft takes to match that spin.
    pub match_s: f64,
    /// How long the approach then takes.
    pub approach_s: f64,
    /// Where the craft starts, at rest, in the port's axes at that moment.
    pub start: DVec3,
    /// The craft's initial roll relative to the port.
    pub start_roll_rad: f64,
}

/// A pose and its velocity, in a port's rotating frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct DockingState {
    /// Relative to the port.
    pub pose: Pose,
    /// In metres a second.
    pub velocity: DVec3,
    /// The roll rate relative to the port.
    pub roll_rad_s: f64,
}

impl DockingState {
    /// The world pose, given the port's at the same instant.
    pub fn world_pose(&self, port: Pose) -> Pose {
        Pose::new(
            port.to_world(self.pose.position),
            (port.rotation * self.pose.rotation).normalize(),
        )
    }

    /// Whether it is docked exactly.
    pub fn is_locked(&self) -> bool {
        *self == Self::default()
    }
}

impl Docking {
    /// Within this distance in metres, the craft snaps to the port.
    pub(crate) const LOCK_DISTANCE_M: f64 = 1e-4;

    /// Starts at `start`, matches half a turn per second in 6.5 s, and approaches for 14.5 s.
    pub const fn new(start: DVec3, start_roll_rad: f64) -> Self {
        Self { spin_rad_s: 3.15, match_s: 6.5, approach_s: 14.5, start, start_roll_rad }
    }

    /// The craft's state at `time_s`. At negative times it is at rest while the port turns.
    pub fn at(&self, time_s: f64) -> DockingState {
        let (roll_rad, roll_rad_s) = self.roll(time_s);
        let rolled = DQuat::from_rotation_y(roll_rad);
        let (axial, axial_rate) = remaining(time_s - self.match_s, self.approach_s);
        let (radial, radial_rate) = remaining(time_s, self.match_s + CENTERED_BY * self.approach_s);
        // The radial offset turns with the craft's roll, so it is fixed in the world at first.
        let radial_offset =
            DQuat::from_rotation_y(roll_rad - self.start_roll_rad) * self.start.with_y(0.0);
        let axial_offset = DVec3::Y * self.start.y;
        let position = axial_offset * axial + radial_offset * radial;
        if time_s >= self.match_s && position.length() < Self::LOCK_DISTANCE_M {
            return DockingState::default();
        }
        let swing = DVec3::Y.cross(radial_offset) * (roll_rad_s * radial);
        let velocity = axial_offset * axial_rate + radial_offset * radial_rate + swing;
        DockingState { pose: Pose::new(position, rolled), velocity, roll_rad_s }
    }

    /// The craft's roll relative to the port, and its rate. It ends on a whole number of turns.
    fn roll(&self, time_s: f64) -> (f64, f64) {
        if time_s < 0.0 {
            return (self.start_roll_rad - self.spin_rad_s * time_s, -self.spin_rad_s);
        }
        let u = if time_s < self.match_s { time_s / self.match_s } else { 1.0 };
        let (unmatched, unmatched_rate) = remaining(time_s, self.match_s);
        // The integral of `unmatched`, which reaches one half.
        let lost_rad =
            self.spin_rad_s * self.match_s * u * (1.0 - u.powi(3) * (2.5 - 3.0 * u + u * u));
        let end_rad = self.start_roll_rad - self.spin_rad_s * self.match_s / 2.0;
        let trim_rad = wrap_deg(end_rad.to_degrees()).to_radians();
        let roll_rad = self.start_roll_rad - lost_rad - trim_rad * (1.0 - unmatched);
        (roll_rad, trim_rad * unmatched_rate - self.spin_rad_s * unmatched)
    }
}

/// One minus smootherstep over `length_s`, and its derivative: the fraction of an error that
/// remains at `time_s`. Speed and acceleration are zero at both ends.
fn remaining(time_s: f64, length_s: f64) -> (f64, f64) {
    if time_s <= 0.0 || time_s >= length_s {
        return (f64::from(time_s < length_s), 0.0);
    }
    let u = time_s / length_s;
    let done = u.powi(3) * (10.0 - 15.0 * u + 6.0 * u * u);
    (1.0 - done, -30.0 * (u * (1.0 - u)).powi(2) / length_s)
}
