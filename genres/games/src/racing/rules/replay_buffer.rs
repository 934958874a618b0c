//! A ring buffer of every car's state at every tick. The replay plays it back. Smoke and skid marks
//! are derived from it too, so they are the same live and in the replay.

use std::collections::VecDeque;

use glam::DVec3;

use super::race::{CAR_COUNT, Race};
use crate::kit::car::Car;
use crate::kit::ticks::Interpolate;

/// Three minutes of ticks. The replay of a longer race starts three minutes before its end.
const CAPACITY: usize = 180 * 60;
/// The number of ticks between skid samples.
const SKID_SAMPLE_TICKS: usize = 3;
/// The most skid samples for each car.
const SKID_SAMPLES: usize = 40;

/// Everything needed to draw one instant.
#[derive(Default)]
pub(crate) struct Snapshot {
    /// During a replay, the cars come from the buffer and the rest stays as the race ended.
    pub(crate) race: Race,
    /// How many times the replay has started. It is 0 while the race is live.
    pub(crate) replay_count: u32,
    /// The race time of the instant shown.
    pub(crate) shown_s: f64,
    pub(crate) skids: Vec<SkidSample>,
}

/// A moment at which a car was sliding or on sand.
#[derive(Clone, Copy)]
pub(crate) struct SkidSample {
    pub(crate) car: Car,
    /// The car's movement since the previous sample.
    pub(crate) travel: DVec3,
    pub(crate) age_s: f64,
    pub(crate) seed: u64,
}

pub(super) struct ReplayBuffer {
    frames: VecDeque<[Car; CAR_COUNT]>,
    /// The tick of the oldest frame.
    first: usize,
}

impl ReplayBuffer {
    pub(super) fn new() -> Self {
        Self { frames: VecDeque::with_capacity(CAPACITY), first: 0 }
    }

    pub(super) fn clear(&mut self) {
        self.frames.clear();
        self.first = 0;
    }

    pub(super) fn record(&mut self, cars: [Car; CAR_COUNT]) {
        if self.frames.len() == CAPACITY {
            self.frames.pop_front();
            self.first += 1;
        }
        self.frames.push_back(cars);
    }

    /// Sets the cars to their state `played_s` into the replay. The replay starts no earlier than
    /// `from_s`, and loops.
    pub(super) fn replay(&self, from_s: f64, played_s: f64, tick_s: f64, snapshot: &mut Snapshot) {
        let start = self.first.max((from_s / tick_s) as usize);
        let length = (self.first + self.frames.len() - 1 - start) as f64;
        let played = played_s / tick_s;
        let replay_tick = start as f64 + played % length;
        let Some((before, after)) =
            self.frame(replay_tick as usize).zip(self.frame(replay_tick as usize + 1))
        else {
            return;
        };
        snapshot.race.cars = *after;
        for (car, before) in snapshot.race.cars.iter_mut().zip(before) {
            car.interpolate_from(before, replay_tick.fract());
        }
        snapshot.replay_count = 1 + (played / length) as u32;
        snapshot.shown_s = replay_tick * tick_s;
    }

    pub(super) fn collect_skids(&self, tick_s: f64, snapshot: &mut Snapshot) {
        snapshot.skids.clear();
        snapshot.skids.reserve(SKID_SAMPLES * CAR_COUNT);
        let latest = (snapshot.shown_s / tick_s) as usize / SKID_SAMPLE_TICKS;
        for tick in (1..=latest).rev().take(SKID_SAMPLES).map(|sample| sample * SKID_SAMPLE_TICKS) {
            let Some((cars, before)) = self.frame(tick).zip(self.frame(tick - SKID_SAMPLE_TICKS))
            else {
                continue;
            };
            for (index, (&car, before)) in cars.iter().zip(before).enumerate() {
                let is_marking = car.is_grounded && (car.slide.abs() > 0.3 || car.is_off_road());
                if is_marking && car.recoveries == before.recoveries && car.velocity.length() > 4.0
                {
                    let travel = car.position - before.position;
                    let age_s = snapshot.shown_s - tick as f64 * tick_s;
                    snapshot.skids.push(SkidSample {
                        car,
                        travel,
                        age_s,
                        seed: (tick * CAR_COUNT + index) as u64,
                    });
                }
            }
        }
    }

    fn frame(&self, tick: usize) -> Option<&[Car; CAR_COUNT]> {
        self.frames.get(tick.checked_sub(self.first)?)
    }
}
