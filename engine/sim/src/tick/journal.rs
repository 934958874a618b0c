//! Simulation events: hits, landings, explosions and the like.
//!
//! The rules [`push`](Journal::push) events to a journal that is part of their snapshot. It is read
//! in two ways:
//!
//! - [`Journal::new_events`] gives each event on exactly one frame. Use it for one-shot effects:
//!   camera shake, rumble and sound.
//! - [`Journal::iter`] gives all recent events. Draw sparks and damage numbers from their ages, so
//!   that the image depends only on the snapshot, and not on the frame rate or on skipped frames.

use glam::DVec3;
use smallvec::SmallVec;

/// How many events a journal keeps.
const CAPACITY: usize = 32;

/// Something that happened in the simulation. `T` is the game's own enum of events.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Event<T> {
    /// Its number in the journal, counting from 1.
    pub serial: u64,
    /// When it happened, on the game's own clock.
    pub time_s: f64,
    /// Where it happened, in world space.
    pub position: DVec3,
    /// What happened.
    pub kind: T,
}

/// The last 32 events, oldest first. Start each round with an empty journal, and list it in
/// [`Rules::journals`](super::Rules::journals).
///
/// A full journal drops its oldest event, even one that no frame has seen. Give frequent events,
/// such as gunshots, a journal of their own, so that they cannot push out rare ones.
#[derive(Clone, Debug)]
#[doc(alias = "EventQueue", alias = "EventLog")]
pub struct Journal<T> {
    events: SmallVec<[Event<T>; CAPACITY]>,
    /// Events with a higher serial are new in this frame. It is set only in a snapshot.
    delivered: Option<u64>,
}

impl<T> Default for Journal<T> {
    fn default() -> Self {
        Self { events: SmallVec::new(), delivered: None }
    }
}

impl<T> Journal<T> {
    /// Adds an event.
    pub fn push(&mut self, time_s: f64, position: DVec3, kind: T) {
        let serial = self.last_serial() + 1;
        if self.events.len() == CAPACITY {
            self.events.remove(0);
        }
        self.events.push(Event { serial, time_s, position, kind });
    }

    /// All the events that it holds, oldest first.
    pub fn iter(&self) -> impl Iterator<Item = &Event<T>> {
        self.events.iter()
    }

    /// The events since the previous frame's [`Moment`](super::Moment), oldest first.
    ///
    /// Reading does not consume them, so every camera and every player gets the same events. There
    /// are none unless [`Rules::journals`](super::Rules::journals) lists this journal.
    pub fn new_events(&self) -> impl Iterator<Item = &Event<T>> {
        let delivered = self.delivered.unwrap_or(u64::MAX);
        self.events.iter().filter(move |event| event.serial > delivered)
    }

    /// Marks the events after `cursor` as new, and moves `cursor` to the last event.
    pub(super) fn deliver(&mut self, cursor: &mut u64) {
        self.delivered = Some(*cursor);
        *cursor = self.last_serial();
    }

    fn last_serial(&self) -> u64 {
        self.events.last().map_or(0, |event| event.serial)
    }
}
