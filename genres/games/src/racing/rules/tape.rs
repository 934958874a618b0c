//! Every car at every tick. The replay plays it, and smoke and skid marks are read from it, so that
//! they are the same live and in the replay.

use std::collections::VecDeque;

use glam::DVec3;

use super::car::Car;
use super::race::{CARS, Race};
use crate::kit::ticks::Interpolate;

/// Three minutes of ticks. The replay of a longer race starts that long before its end.
const CAPACITY: usize = 180 * 60;
/// A wake has a trace for every so many ticks, and so many traces.
const TRACE_TICKS: usize = 3;
const TRACES: usize = 40;

/// Everything that is shown of one instant.
#[derive(Default)]
pub(crate) struct Snapshot {
    /// In a replay its cars are the tape's, and all else is as the race ended.
    pub(crate) race: Race,
    /// How many times the replay has begun: 0 while the race is live.
    pub(crate) showing: u32,
    /// The race's time at the instant that is shown.
    pub(crate) shown_s: f64,
    pub(crate) wake: Vec<Trace>,
}

/// A moment at which a car was sliding, or in the sand.
#[derive(Clone, Copy)]
pub(crate) struct Trace {
    pub(crate) car: Car,
    /// How far it had come since the trace before.
    pub(crate) travel: DVec3,
    pub(crate) age_s: f64,
    pub(crate) seed: u64,
}

pub(super) struct Tape {
    frames: VecDeque<[Car; CARS]>,
    /// The tick of the first frame.
    first: usize,
}

impl Tape {
    pub(super) fn new() -> Self {
        Self { frames: VecDeque::with_capacity(CAPACITY), first: 0 }
    }

    pub(super) fn clear(&mut self) {
        self.frames.clear();
        self.first = 0;
    }

    pub(super) fn record(&mut self, cars: [Car; CARS]) {
        if self.frames.len() == CAPACITY {
            self.frames.pop_front();
            self.first += 1;
        }
        self.frames.push_back(cars);
    }

    /// Puts the cars where a replay has them after `played_s`. It starts no earlier than `from_s`, and
    /// goes round for ever.
    pub(super) fn replay(&self, from_s: f64, played_s: f64, tick_s: f64, snapshot: &mut Snapshot) {
        let start = self.first.max((from_s / tick_s) as usize);
        let (length, played) =
            ((self.first + self.frames.len() - 1 - start) as f64, played_s / tick_s);
        let at = start as f64 + played % length;
        let Some((before, after)) = self.frame(at as usize).zip(self.frame(at as usize + 1)) else {
            return;
        };
        snapshot.race.cars = *after;
        for (car, before) in snapshot.race.cars.iter_mut().zip(before) {
            car.interpolate_from(before, at.fract());
        }
        (snapshot.showing, snapshot.shown_s) = (1 + (played / length) as u32, at * tick_s);
    }

    pub(super) fn trace_wake(&self, tick_s: f64, snapshot: &mut Snapshot) {
        snapshot.wake.clear();
        snapshot.wake.reserve(TRACES * CARS);
        let latest = (snapshot.shown_s / tick_s) as usize / TRACE_TICKS;
        for tick in (1..=latest).rev().take(TRACES).map(|trace| trace * TRACE_TICKS) {
            let Some((cars, before)) = self.frame(tick).zip(self.frame(tick - TRACE_TICKS)) else {
                continue;
            };
            for (index, (&car, before)) in cars.iter().zip(before).enumerate() {
                let is_marking = car.is_grounded && (car.slide.abs() > 0.3 || car.is_on_verge());
                if is_marking && car.recoveries == before.recoveries && car.velocity.length() > 4.0
                {
                    let (travel, age_s) =
                        (car.position - before.position, snapshot.shown_s - tick as f64 * tick_s);
                    snapshot.wake.push(Trace {
                        car,
                        travel,
                        age_s,
                        seed: (tick * CARS + index) as u64,
                    });
                }
            }
        }
    }

    fn frame(&self, tick: usize) -> Option<&[Car; CARS]> {
        self.frames.get(tick.checked_sub(self.first)?)
    }
}
