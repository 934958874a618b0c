//! The poses of the ship, the booster and the station, as closed-form functions of time.

use std::f64::consts::FRAC_PI_2;

use glam::{DQuat, DVec3};
use sightline_camera::Pose;
use sightline_sim::motion::{Docking, Orientation, Phases, Staging, Travel, vibration};

/// The centre of the launch pad. At this distance from the origin, an `f32` has steps of 3 cm.
pub(super) const PAD: DVec3 = DVec3::new(300_000.0, 0.0, -400_000.0);
/// The starting height of the ship's nose, which is the ship's origin.
const NOSE_M: f64 = 38.5;
/// The distance from the nose back to the booster's centre.
const BOOSTER_M: f64 = 23.0;
/// The climb is a quarter circle, from vertical to horizontal.
const ARC_RADIUS_M: f64 = 120_000.0;
/// The ship's roll on the pad, and the height at which it has faded to zero.
const ROLL_RAD: f64 = 0.8;
const ROLL_FADE_M: f64 = 2000.0;
/// The vibration's amplitude on the pad, and the height at which it has faded to zero.
const VIBRATION_M: f64 = 0.035;
const VIBRATION_FADE_M: f64 = 30_000.0;
const VIBRATION_HZ: f64 = 13.0;
pub(super) const DOCKING: Docking = Docking::new(DVec3::new(5.0, -44.0, 3.0), 0.0);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    Hold,
    Climb,
    Staging,
    Match,
    Approach,
    Docked,
    Burst,
}

pub(super) const PHASES: Phases<Phase> = Phases::new(&[
    (Phase::Hold, 1.2),
    (Phase::Climb, 24.0),
    (Phase::Staging, 6.0),
    (Phase::Match, DOCKING.match_s),
    (Phase::Approach, DOCKING.approach_s),
    (Phase::Docked, 2.5),
    (Phase::Burst, 9.0),
]);

/// The whole flight.
pub(super) struct Flight {
    pub(super) seed: u64,
    climb: Travel,
    staging: Staging,
}

/// The flight's state at one instant.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct FlightState {
    /// The ship's nose, on its trajectory.
    pub(super) ship: Pose,
    pub(super) velocity: DVec3,
    pub(super) booster: Pose,
    /// The station's docking port.
    pub(super) port: Pose,
    /// Added to the ship's position only for drawing, so that the cameras do not shake with it.
    pub(super) vibration_offset: DVec3,
    pub(super) height_m: f64,
}

impl Flight {
    pub(super) fn new(seed: u64) -> Self {
        // A slow start for 5 s, increasing acceleration for 11 s, then braking for 8 s.
        let climb = Travel::default().to_speed(10.0, 5.0).to_speed(70.0, 2.5).to_speed(900.0, 2.5);
        let climb = climb.stopping_at(ARC_RADIUS_M * FRAC_PI_2, 6.0, 8.0);
        Self { seed, climb, staging: Staging::new(seed) }
    }

    pub(super) fn at(&self, time_s: f64) -> FlightState {
        let (along_m, speed) = self.climb.at(PHASES.since_s(Phase::Climb, time_s));
        let climbed = on_arc(along_m);
        let height_m = climbed.position.y - NOSE_M - PAD.y;
        let fade_with_height = |size: f64, fade_height_m: f64| {
            size * (1.0 - height_m / fade_height_m).max(0.0).powi(2)
        };
        let rolled =
            climbed.rotation * DQuat::from_rotation_y(fade_with_height(ROLL_RAD, ROLL_FADE_M));
        let stack = Pose::new(climbed.position, rolled);

        let docking_s = PHASES.since_s(Phase::Match, time_s);
        let orbit = on_arc(ARC_RADIUS_M * FRAC_PI_2);
        let spun = Orientation::Local(orbit.rotation).spun(DOCKING.spin_rad_s * docking_s);
        let port = Pose::new(orbit.to_world(-DOCKING.start), spun);
        let (ship, velocity) = if docking_s < 0.0 {
            (stack, stack.up() * speed)
        } else {
            let approach = DOCKING.at(docking_s);
            let spin_velocity = DVec3::Y.cross(approach.pose.position) * DOCKING.spin_rad_s;
            (approach.world_pose(port), spun * (approach.velocity + spin_velocity))
        };

        let separation = self.staging.at(PHASES.since_s(Phase::Staging, time_s));
        let middle = stack.to_world(separation.position - DVec3::Y * BOOSTER_M);
        let booster = Pose::new(middle, stack.rotation * separation.rotation);
        let vibration_offset = vibration(self.seed, VIBRATION_HZ, time_s)
            * fade_with_height(VIBRATION_M, VIBRATION_FADE_M)
            * time_s.min(1.0);
        FlightState { ship, velocity, booster, port, vibration_offset, height_m }
    }
}

/// The nose's pose at `along_m` along the climb. It points along the path's tangent.
fn on_arc(along_m: f64) -> Pose {
    let (sin, cos) = (along_m / ARC_RADIUS_M).sin_cos();
    let out = DVec3::new(0.0, sin, cos);
    let ahead = DVec3::new(0.0, cos, -sin);
    let position = PAD + DVec3::Y * NOSE_M + (out - DVec3::Z) * ARC_RADIUS_M;
    Pose::new(position, Orientation::Tangent { ahead, out }.rotation())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn poses_and_velocity_are_continuous_between_phases() {
        let flight = Flight::new(3);
        for (phase, start_s) in PHASES.starts() {
            let [before, after] = [start_s - 1e-6, start_s + 1e-6].map(|it| flight.at(it));
            for (from, to) in [(before.ship, after.ship), (before.booster, after.booster)] {
                assert!(from.position.distance(to.position) < 1e-4, "{phase:?}");
                assert!(from.rotation.angle_between(to.rotation) < 1e-4, "{phase:?}");
            }
            assert!(before.velocity.distance(after.velocity) < 0.01, "{phase:?}");
        }
    }

    #[test]
    fn the_velocity_is_the_derivative_of_position_and_the_nose_follows_it_on_the_climb() {
        let flight = Flight::new(3);
        for time_s in (13..630).map(|tenth| f64::from(tenth) / 10.0 + 0.03) {
            let [before, now, after] =
                [time_s - 1e-4, time_s, time_s + 1e-4].map(|it| flight.at(it));
            let derivative = (after.ship.position - before.ship.position) / 2e-4;
            assert!(
                derivative.distance(now.velocity) < 0.01,
                "{time_s}: {derivative}, {}",
                now.velocity
            );
            assert!(time_s > 25.0 || derivative.angle_between(now.ship.up()) < 1e-4, "{time_s}");
        }
    }

    #[test]
    fn it_ends_on_the_port_at_rest() {
        let end = Flight::new(3).at(PHASES.duration_s());
        assert_eq!(
            (end.ship.position, end.velocity, end.vibration_offset),
            (end.port.position, DVec3::ZERO, DVec3::ZERO)
        );
        assert!(end.ship.rotation.abs_diff_eq(end.port.rotation, 1e-15));
    }
}
