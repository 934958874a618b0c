//! The state of a race: the cars, their laps and times, and who has won.

use std::cmp::Ordering;

use sightline_sim::tick::{Outcome, StateHash};

use super::car::Car;
use crate::kit::journal::Journal;
use crate::kit::ticks::Interpolate;

/// Players have the first cars, and rivals the rest.
pub(crate) const CARS: usize = 6;
/// When the lights go green.
pub(crate) const START_S: f64 = 4.0;
/// How long after the winner the others have to finish.
const GRACE_S: f64 = 25.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Happening {
    /// It struck something, and its speed changed by this much.
    Bumped {
        car: usize,
        speed: f32,
    },
    Landed {
        car: usize,
        speed: f32,
    },
}

/// One car's times.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Card {
    pub(crate) laps: u32,
    /// The race time at which this lap began.
    pub(crate) lap_from_s: f64,
    pub(crate) last_lap_s: Option<f64>,
    pub(crate) best_lap_s: Option<f64>,
    pub(crate) finish_s: Option<f64>,
    /// How long it has been trying to move, and not moving.
    pub(super) stuck_s: f64,
}

#[derive(Clone, Default)]
pub(crate) struct Race {
    pub(crate) time_s: f64,
    pub(crate) players: usize,
    pub(crate) laps: u32,
    pub(crate) cars: [Car; CARS],
    pub(crate) cards: [Card; CARS],
    /// When the last player finished, or ran out of time.
    pub(crate) ended_s: Option<f64>,
    pub(crate) journal: Journal<Happening>,
}

impl Race {
    /// The time since the lights went green, which is negative before.
    pub(crate) fn clock_s(&self) -> f64 {
        self.time_s - START_S
    }

    /// From 1 for the leader.
    pub(crate) fn place(&self, car: usize) -> usize {
        1 + (0..CARS).filter(|&other| self.compare(other, car).is_lt()).count()
    }

    fn compare(&self, a: usize, b: usize) -> Ordering {
        let [first, second] = [a, b].map(|car| self.cards[car].finish_s.unwrap_or(f64::MAX));
        let by_distance = self.cars[b].along_m.total_cmp(&self.cars[a].along_m);
        first.total_cmp(&second).then(by_distance).then(a.cmp(&b))
    }

    /// What is left of the time to finish in, once somebody has.
    pub(crate) fn grace_s(&self) -> Option<f64> {
        let winner_s = self.cards.iter().filter_map(|card| card.finish_s).reduce(f64::min)?;
        Some(winner_s + GRACE_S - self.clock_s())
    }

    pub(crate) fn outcome(&self, car: usize) -> Outcome {
        match (self.cards[car].finish_s, self.ended_s) {
            (None, None) => Outcome::Running,
            (Some(_), _) if self.place(car) == 1 => Outcome::Won,
            _ => Outcome::Lost,
        }
    }

    /// Notes a lap that `car` has finished on its way from `from_m`, during the last `dt`.
    pub(super) fn time_lap(&mut self, car: usize, from_m: f64, lap_m: f64, dt: f64) {
        let (now_s, to_m) = (self.clock_s(), self.cars[car].along_m);
        let is_shut_out = self.grace_s().is_some_and(|left_s| left_s < 0.0)
            || (car < self.players && self.ended_s.is_some());
        let card = &mut self.cards[car];
        let line_m = f64::from(card.laps + 1) * lap_m;
        if to_m < line_m || card.finish_s.is_some() || is_shut_out {
            return;
        }
        // The line was crossed within the tick, and a close finish is decided by when.
        let crossed_s = now_s - dt * ((to_m - line_m) / (to_m - from_m)).clamp(0.0, 1.0);
        let lap_s = crossed_s - std::mem::replace(&mut card.lap_from_s, crossed_s);
        card.laps += 1;
        card.last_lap_s = Some(lap_s);
        card.best_lap_s = Some(card.best_lap_s.map_or(lap_s, |best_s| best_s.min(lap_s)));
        card.finish_s = (card.laps == self.laps).then_some(crossed_s);
    }

    pub(super) fn end_if_decided(&mut self) {
        let all_home = self.cards[..self.players].iter().all(|card| card.finish_s.is_some());
        if all_home || self.grace_s().is_some_and(|left_s| left_s <= 0.0) {
            self.ended_s.get_or_insert(self.time_s);
        }
    }

    pub(super) fn hash(&self, hash: &mut StateHash) {
        hash.add_floats([self.time_s]);
        for (car, card) in self.cars.iter().zip(&self.cards) {
            car.hash(hash);
            hash.add(card.laps);
            hash.add_floats([card.lap_from_s, card.stuck_s]);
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
