//! The enemy waves and their spawn timing.

use super::enemy::EnemyKind::{self, Drone, Juggernaut, Marksman, Trooper};

pub(crate) const WAVES: [&[EnemyKind]; 5] = [
    &[Trooper, Trooper, Trooper, Trooper, Trooper, Trooper],
    &[Drone, Trooper, Drone, Trooper, Drone, Drone, Trooper, Drone, Trooper],
    &[Marksman, Trooper, Marksman, Trooper, Drone, Trooper, Marksman, Drone, Trooper, Drone],
    &[Drone, Drone, Trooper, Marksman, Trooper, Drone, Trooper, Drone, Marksman, Trooper, Drone],
    &[Juggernaut, Trooper, Drone, Marksman, Drone, Trooper, Drone, Trooper],
];
/// The pause before a wave, and the time between spawns.
const WAVE_DELAY_S: f64 = 4.0;
const SPAWN_INTERVAL_S: f64 = 1.3;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Waves {
    /// The index in [`WAVES`], and when the previous wave was cleared.
    pub(crate) index: usize,
    pub(crate) started_at_s: f64,
    /// The number of enemies spawned so far, and when the next may spawn.
    pub(super) spawned: usize,
    pub(super) next_at_s: f64,
}

impl Waves {
    /// The number of enemies still to spawn, when the wave is repeated `copies` times.
    pub(crate) fn remaining(&self, copies: usize) -> usize {
        WAVES[self.index].len() * copies - self.spawned
    }

    /// The next enemy to spawn, if one is due.
    pub(super) fn spawn_next(&mut self, copies: usize, time_s: f64) -> Option<EnemyKind> {
        if time_s < self.next_at_s || self.remaining(copies) == 0 {
            return None;
        }
        let wave = WAVES[self.index];
        self.spawned += 1;
        self.next_at_s = time_s + SPAWN_INTERVAL_S;
        Some(wave[(self.spawned - 1) % wave.len()])
    }

    /// Starts the next wave. Returns false if there is none.
    pub(super) fn advance(&mut self, time_s: f64) -> bool {
        let index = self.index + 1;
        if index < WAVES.len() {
            *self =
                Self { index, started_at_s: time_s, spawned: 0, next_at_s: time_s + WAVE_DELAY_S };
        }
        index < WAVES.len()
    }
}
