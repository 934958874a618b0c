//! Where everything is at any time, in closed form.

use std::f64::consts::FRAC_PI_2;

use glam::{DQuat, DVec3};
use sightline_camera::Pose;
use sightline_sim::motion::{Docking, Orientation, Phases, Staging, Travel, vibration};

/// The middle of the pad. An `f32` has steps of 3 cm out here.
pub(super) const PAD: DVec3 = DVec3::new(300_000.0, 0.0, -400_000.0);
/// The ship is placed by its nose, which starts this high.
const NOSE_M: f64 = 38.5;
/// The booster's middle is this far behind the nose.
const BOOSTER_M: f64 = 23.0;
/// The climb is a quarter of a circle, from straight up to level.
const ARC_M: f64 = 120_000.0;
/// The roll and the trembling on the pad, each with the height by which it is gone.
const ROLL: (f64, f64) = (0.8, 2000.0);
const TREMOR: (f64, f64) = (0.035, 30_000.0);
const TREMOR_HZ: f64 = 13.0;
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

/// One instant of it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Fix {
    /// The ship's nose, on its trajectory.
    pub(super) ship: Pose,
    pub(super) velocity: DVec3,
    pub(super) booster: Pose,
    /// The station's docking port.
    pub(super) port: Pose,
    /// How far the ship is drawn from its trajectory. No camera is told.
    pub(super) tremor: DVec3,
    pub(super) height_m: f64,
}

impl Flight {
    pub(super) fn new(seed: u64) -> Self {
        // It creeps for 5 s, gathers speed for 11 s, ever harder, and brakes for 8 s.
        let climb = Travel::default().to_speed(10.0, 5.0).to_speed(70.0, 2.5).to_speed(900.0, 2.5);
        let climb = climb.stopping_at(ARC_M * FRAC_PI_2, 6.0, 8.0);
        Self { seed, climb, staging: Staging::new(seed) }
    }

    pub(super) fn at(&self, time_s: f64) -> Fix {
        let (along_m, speed) = self.climb.at(PHASES.since_s(Phase::Climb, time_s));
        let climbed = on_arc(along_m);
        let height_m = climbed.position.y - NOSE_M - PAD.y;
        let fading = |(size, gone_m): (f64, f64)| size * (1.0 - height_m / gone_m).max(0.0).powi(2);
        let rolled = climbed.rotation * DQuat::from_rotation_y(fading(ROLL));
        let stack = Pose::new(climbed.position, rolled);

        let (docking_s, orbit) = (PHASES.since_s(Phase::Match, time_s), on_arc(ARC_M * FRAC_PI_2));
        let spun = Orientation::Local(orbit.rotation).spun(DOCKING.spin_rad_s * docking_s);
        let port = Pose::new(orbit.to_world(-DOCKING.start), spun);
        let (ship, velocity) = if docking_s < 0.0 {
            (stack, stack.up() * speed)
        } else {
            let visitor = DOCKING.at(docking_s);
            let carried = DVec3::Y.cross(visitor.pose.position) * DOCKING.spin_rad_s;
            (visitor.beside(port), spun * (visitor.velocity + carried))
        };

        let adrift = self.staging.at(PHASES.since_s(Phase::Staging, time_s));
        let middle = stack.to_world(adrift.position - DVec3::Y * BOOSTER_M);
        let booster = Pose::new(middle, stack.rotation * adrift.rotation);
        let tremor = vibration(self.seed, TREMOR_HZ, time_s) * fading(TREMOR) * time_s.min(1.0);
        Fix { ship, velocity, booster, port, tremor, height_m }
    }
}

/// The nose, `along_m` up the climb. It points along the path's derivative.
fn on_arc(along_m: f64) -> Pose {
    let (sin, cos) = (along_m / ARC_M).sin_cos();
    let (out, ahead) = (DVec3::new(0.0, sin, cos), DVec3::new(0.0, cos, -sin));
    let position = PAD + DVec3::Y * NOSE_M + (out - DVec3::Z) * ARC_M;
    Pose::new(position, Orientation::Tangent { ahead, out }.rotation())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_jumps_where_one_phase_hands_over_to_the_next() {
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
    fn the_published_velocity_is_the_slope_and_the_nose_follows_it_on_the_climb() {
        let flight = Flight::new(3);
        for time_s in (13..630).map(|tenth| f64::from(tenth) / 10.0 + 0.03) {
            let [before, now, after] =
                [time_s - 1e-4, time_s, time_s + 1e-4].map(|it| flight.at(it));
            let slope = (after.ship.position - before.ship.position) / 2e-4;
            assert!(slope.distance(now.velocity) < 0.01, "{time_s}: {slope}, {}", now.velocity);
            assert!(time_s > 25.0 || slope.angle_between(now.ship.up()) < 1e-4, "{time_s}");
        }
    }

    #[test]
    fn it_ends_on_the_port_at_rest() {
        let end = Flight::new(3).at(PHASES.duration_s());
        assert_eq!(
            (end.ship.position, end.velocity, end.tremor),
            (end.port.position, DVec3::ZERO, DVec3::ZERO)
        );
        assert!(end.ship.rotation.abs_diff_eq(end.port.rotation, 1e-15));
    }
}
