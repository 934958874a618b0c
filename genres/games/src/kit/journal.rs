//! What has just happened, for cameras to shake at and for sparks to fly from.
//!
//! It is part of the simulation's state, so effects are a function of a snapshot alone: they are the
//! same at any frame rate, and in a frame that is drawn after many that were not.

use glam::DVec3;
use smallvec::SmallVec;

/// The oldest entry makes way when there are this many.
const CAPACITY: usize = 32;

/// One thing that happened.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry<T> {
    /// Counts up from 1 within a round.
    pub(crate) serial: u64,
    pub(crate) time_s: f64,
    pub(crate) at: DVec3,
    pub(crate) what: T,
}

/// The latest entries, oldest first.
#[derive(Clone, Debug)]
pub(crate) struct Journal<T>(SmallVec<[Entry<T>; CAPACITY]>);

impl<T> Default for Journal<T> {
    fn default() -> Self {
        Self(SmallVec::new())
    }
}

impl<T> Journal<T> {
    pub(crate) fn note(&mut self, time_s: f64, at: DVec3, what: T) {
        let serial = self.latest() + 1;
        if self.0.len() == CAPACITY {
            self.0.remove(0);
        }
        self.0.push(Entry { serial, time_s, at, what });
    }

    /// The serial of the last entry, or 0.
    pub(crate) fn latest(&self) -> u64 {
        self.0.last().map_or(0, |entry| entry.serial)
    }

    /// The entries that a reader has not had yet. `read` is the last one that it has.
    pub(crate) fn unread<'a>(
        &'a self,
        read: &mut u64,
    ) -> impl Iterator<Item = &'a Entry<T>> + use<'a, T> {
        self.since(std::mem::replace(read, self.latest()))
    }

    /// The entries that came after the one numbered `serial`.
    pub(crate) fn since(&self, serial: u64) -> impl Iterator<Item = &Entry<T>> {
        self.0.iter().filter(move |entry| entry.serial > serial)
    }
}
