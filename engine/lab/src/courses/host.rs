//! Plays a course as a game would: one update a frame, which is never split at input.

use std::cell::Cell;

use glam::DVec3;
use sightline_camera::query::{Hit, Overlap, SolidId};
use sightline_camera::{Brain, Frame, Layer, Look, Rig, View, WorldQuery};

use super::Course;

/// One frame of a run.
pub(super) struct Sample {
    pub(super) view: View,
    pub(super) feet: DVec3,
    /// The world queries that its update made.
    pub(super) queries: u32,
}

/// Every frame of `course` at `fps`, with the player's `assists` setting.
pub(super) fn play(
    course: &Course,
    rig: &Rig,
    world: &dyn WorldQuery,
    fps: f64,
    assists: f64,
) -> Vec<Sample> {
    let mut brain = Brain::new(rig);
    brain.comfort_mut().assists = assists;
    let world = CountingWorld { world, queries: Cell::new(0) };
    let sample = |frame: u32| {
        let (hero, stick) = course.at(f64::from(frame) / fps);
        brain.cues_mut().set_target("player", hero);
        let dt = if frame == 0 { 0.0 } else { fps.recip() };
        let view = *brain.update(&Frame::new(dt).look(Look::stick(stick)).world(&world));
        Sample { view, feet: hero.position, queries: world.queries.take() }
    };
    let frames = (course.seconds() * fps).round() as u32;
    (0..=frames).take_while(|_| !course.keys.is_empty()).map(sample).collect()
}

/// Counts the queries of every kind that pass through it.
struct CountingWorld<'a> {
    world: &'a dyn WorldQuery,
    queries: Cell<u32>,
}

impl CountingWorld<'_> {
    fn counted(&self) -> &dyn WorldQuery {
        self.queries.set(self.queries.get() + 1);
        self.world
    }
}

impl WorldQuery for CountingWorld<'_> {
    fn sweep(&self, from: DVec3, to: DVec3, radius: f64, layer: Layer) -> Option<Hit> {
        self.counted().sweep(from, to, radius, layer)
    }

    fn overlap(&self, center: DVec3, radius: f64, layer: Layer) -> Option<Overlap> {
        self.counted().overlap(center, radius, layer)
    }

    fn ray(&self, from: DVec3, to: DVec3, layer: Layer) -> Option<Hit> {
        self.counted().ray(from, to, layer)
    }

    fn fadeables(&self, from: DVec3, to: DVec3, radius: f64, found: &mut dyn FnMut(SolidId)) {
        self.counted().fadeables(from, to, radius, found);
    }
}
