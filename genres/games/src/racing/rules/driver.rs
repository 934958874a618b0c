//! Driving a lap: along the racing line, round whoever is in the way, and no faster than the next bend.

use fastrand::Rng;
use glam::{FloatExt, Vec3};

use super::car::Car;
use super::command::Command;
use super::handling::{DRIFT_PULL, most_pull};
use crate::racing::circuit::{Circuit, EDGE_M};

/// It steers for the point this far ahead, plus this many seconds' travel.
const SIGHT: (f64, f64) = (7.0, 0.36);
/// How hard it plans to brake, in m/s².
const BRAKING: f64 = 16.0;
/// The room that it leaves another car, across and along.
const BERTH_M: (f64, f64) = (2.9, 6.0);
const WIDEST_M: f64 = EDGE_M - 1.4;
/// How fast it moves off its line and back, in m/s.
const SWERVE: f64 = 7.0;
/// It starts a drift where the bend needs the first pull, in m/s², and holds it down to the second.
const DRIFTING: (f32, f32) = (16.0, 7.0);

#[derive(Clone, Copy, Default)]
pub(crate) struct Driver {
    /// The pull to the side that it dares, in m/s².
    nerve: f64,
    drifts: bool,
    /// How far right of the racing line it likes to be, and how far from there traffic has put it.
    habit_m: f64,
    dodge_m: f64,
}

impl Driver {
    pub(crate) fn new(nerve: f64, drifts: bool, rng: &mut Rng) -> Self {
        Self { nerve: nerve + rng.f64() - 0.5, drifts, habit_m: rng.f64() - 0.5, dodge_m: 0.0 }
    }

    pub(crate) fn command(
        &mut self,
        own: usize,
        cars: &[Car],
        circuit: &Circuit,
        dt: f64,
    ) -> Command {
        let car = &cars[own];
        let speed = f64::from(car.velocity.length());
        let mark = circuit.at(car.along_m + SIGHT.0 + SIGHT.1 * speed);
        let line_m = mark.line_m + self.habit_m;
        let (across_m, traffic_speed) = thread(own, cars, circuit, line_m);
        self.dodge_m += (across_m - line_m - self.dodge_m).clamp(-SWERVE * dt, SWERVE * dt);

        // The pull that would carry it round an arc to the mark.
        let mark = mark.point((line_m + self.dodge_m).clamp(-WIDEST_M, WIDEST_M), 0.0);
        let (to_mark, nose) = ((mark - car.position).as_vec3(), car.rotation * Vec3::NEG_Z);
        let way = (car.velocity + nose * 6.0).normalize_or(nose);
        let aside = way.cross(to_mark).dot(car.rotation * Vec3::Y);
        let pace = (speed as f32).max(3.0);
        let pull = 2.0 * pace * pace * aside / to_mark.length_squared();

        let ahead = (circuit.line_bend(car.along_m + 0.35 * speed) * speed * speed) as f32;
        let (drift, steer) = if way.dot(to_mark) < 0.0 {
            (false, aside.signum())
        } else if car.drift == 0.0 {
            let is_due = ahead.abs() > DRIFTING.0 && pull * ahead.signum() > DRIFTING.0 / 2.0;
            (self.drifts && is_due && car.slide == 0.0, pull / most_pull(pace))
        } else {
            let into = f32::inverse_lerp(DRIFT_PULL.0, DRIFT_PULL.1, pull * car.drift);
            ((pull.midpoint(ahead)) * car.drift > DRIFTING.1, (2.0 * into - 1.0) * car.drift)
        };
        let spare = self.safe_speed(car, circuit).min(traffic_speed) - speed;
        Command { steer, throttle: (0.5 + spare / 2.0) as f32, drift, recover: false }.bounded()
    }

    /// The fastest from which it can brake for every bend in sight.
    fn safe_speed(&self, car: &Car, circuit: &Circuit) -> f64 {
        let from = |ahead_m: f64| {
            self.nerve / circuit.line_bend(car.along_m + ahead_m).abs() + 2.0 * BRAKING * ahead_m
        };
        (0..14).map(|step| from(5.0 * f64::from(step))).fold(f64::MAX, f64::min).sqrt()
    }
}

/// The nearest place across the road to `wanted_m` that is clear, and the speed that traffic allows.
fn thread(own: usize, cars: &[Car], circuit: &Circuit, wanted_m: f64) -> (f64, f64) {
    let (car, half_lap_m) = (&cars[own], circuit.lap_m / 2.0);
    let (mut across_m, mut speed) = (wanted_m, f64::MAX);
    for (_, other) in cars.iter().enumerate().filter(|(index, _)| *index != own) {
        let ahead_m =
            (other.along_m - car.along_m + half_lap_m).rem_euclid(circuit.lap_m) - half_lap_m;
        let closing = f64::from(car.velocity.length() - other.velocity.length()).max(0.0);
        if !(-BERTH_M.1..BERTH_M.1 + 2.0 + 1.4 * closing).contains(&ahead_m) {
            continue;
        }
        // It keeps to the side that it is on, unless it is still behind and there is no room there.
        let mut side = (car.across_m - other.across_m).signum();
        if ahead_m > BERTH_M.1 * 0.8 && (other.across_m + side * BERTH_M.0).abs() > WIDEST_M + 0.5 {
            side = -other.across_m.signum();
        }
        let clear_m = other.across_m + side * BERTH_M.0;
        across_m = if side > 0.0 { across_m.max(clear_m) } else { across_m.min(clear_m) };
        if ahead_m > 2.0 && (car.across_m - other.across_m).abs() < 2.0 {
            let gap_m = (ahead_m - BERTH_M.1 * 0.8).max(0.0);
            speed = speed.min((f64::from(other.velocity.length()) + 2.0 * gap_m).max(6.0));
        }
    }
    (across_m, speed)
}
