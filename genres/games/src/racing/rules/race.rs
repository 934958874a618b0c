//! The state of a race: the cars, their laps and times, and who has won.

use std::cmp::Ordering;

use sightline_sim::tick::{Journal, Outcome, StateHash};

use crate::kit::car::Car;
use crate::kit::ticks::Interpolate;

/// Players have the first cars, and rivals have the rest.
pub(crate) const CAR_COUNT: usize = 6;
/// The time at which the start lights turn green.
pub(crate) const START_S: f64 = 4.0;
/// How long the others have to finish after the winner.
const TIME_TO_FINISH_S: f64 = 25.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum GameEvent {
    /// The car hit something, and its velocity changed by `speed`.
    Collided {
        car: usize,
        speed: f32,
    },
    Landed {
        car: usize,
        speed: f32,
    },
}

/// One car's lap count and times.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct LapTimes {
    pub(crate) laps: u32,
    /// The race time at which this lap began.
    pub(crate) lap_start_s: f64,
    pub(crate) last_lap_s: Option<f64>,
    pub(crate) best_lap_s: Option<f64>,
    pub(crate) finish_s: Option<f64>,
    /// How long the car has had throttle on without moving.
    pub(super) stuck_s: f64,
}

#[derive(Clone, Default)]
pub(crate) struct Race {
    pub(crate) time_s: f64,
    pub(crate) players: usize,
    pub(crate) laps: u32,
    pub(crate) cars: [Car; CAR_COUNT],
    pub(crate) lap_times: [LapTimes; CAR_COUNT],
    /// When the last player finished, or ran out of time.
    pub(crate) ended_s: Option<f64>,
    pub(crate) journal: Journal<GameEvent>,
}

impl Race {
    /// The time since the start. It is negative during the countdown.
    pub(crate) fn clock_s(&self) -> f64 {
        self.time_s - START_S
    }

    /// A car's race position. The leader's is 1.
    pub(crate) fn place(&self, car: usize) -> usize {
        1 + (0..CAR_COUNT).filter(|&other| self.compare(other, car).is_lt()).count()
    }

    fn compare(&self, a: usize, b: usize) -> Ordering {
        let [first, second] = [a, b].map(|car| self.lap_times[car].finish_s.unwrap_or(f64::MAX));
        let by_distance = self.cars[b].along_m.total_cmp(&self.cars[a].along_m);
        first.total_cmp(&second).then(by_distance).then(a.cmp(&b))
    }

    /// The time left to finish in, once any car has finished.
    pub(crate) fn time_to_finish_s(&self) -> Option<f64> {
        let winner_s = self.lap_times.iter().filter_map(|times| times.finish_s).reduce(f64::min)?;
        Some(winner_s + TIME_TO_FINISH_S - self.clock_s())
    }

    pub(crate) fn outcome(&self, car: usize) -> Outcome {
        match (self.lap_times[car].finish_s, self.ended_s) {
            (None, None) => Outcome::Running,
            (Some(_), _) if self.place(car) == 1 => Outcome::Won,
            _ => Outcome::Lost,
        }
    }

    /// Records a lap if `car` crossed the line while moving from `from_m` during the last `dt`.
    pub(super) fn update_lap_times(&mut self, car: usize, from_m: f64, lap_m: f64, dt: f64) {
        let now_s = self.clock_s();
        let to_m = self.cars[car].along_m;
        let is_out_of_time = self.time_to_finish_s().is_some_and(|left_s| left_s < 0.0)
            || (car < self.players && self.ended_s.is_some());
        let times = &mut self.lap_times[car];
        let finish_line_m = f64::from(times.laps + 1) * lap_m;
        if to_m < finish_line_m || times.finish_s.is_some() || is_out_of_time {
            return;
        }
        // Interpolate the crossing time within the tick, which decides a close finish.
        let crossed_s = now_s - dt * ((to_m - finish_line_m) / (to_m - from_m)).clamp(0.0, 1.0);
        let lap_s = crossed_s - std::mem::replace(&mut times.lap_start_s, crossed_s);
        times.laps += 1;
        times.last_lap_s = Some(lap_s);
        times.best_lap_s = Some(times.best_lap_s.map_or(lap_s, |best_s| best_s.min(lap_s)));
        times.finish_s = (times.laps == self.laps).then_some(crossed_s);
    }

    pub(super) fn end_if_decided(&mut self) {
        let all_finished =
            self.lap_times[..self.players].iter().all(|times| times.finish_s.is_some());
        if all_finished || self.time_to_finish_s().is_some_and(|left_s| left_s <= 0.0) {
            self.ended_s.get_or_insert(self.time_s);
        }
    }

    pub(super) fn hash(&self, hash: &mut StateHash) {
        hash.add_floats([self.time_s]);
        for (car, times) in self.cars.iter().zip(&self.lap_times) {
            car.hash(hash);
            hash.add(times.laps);
            hash.add_floats([times.lap_start_s, times.stuck_s]);
        }
    }
}

impl Interpolate for Race {
    fn interpolate_from(&mut self, before: &Self, alpha: f64) {
        self.time_s = before.time_s + (self.time_s - before.time_s) * alpha;
        for (car, before) in self.cars.iter_mut().zip(&before.cars) {
            car.interpolate_from(before, alpha);
        }
    }
}
