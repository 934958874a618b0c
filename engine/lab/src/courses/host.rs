//! Plays a course as a game would: one update a frame, which is never split at input.

use glam::DVec3;
use sightline_camera::query::CountingWorld;
use sightline_camera::{Brain, Frame, Look, Rig, View, WorldQuery};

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
    let world = CountingWorld::new(world);
    let sample = |frame: u32| {
        let (hero, stick) = course.at(f64::from(frame) / fps);
        brain.cues_mut().set_target("player", hero);
        let dt = if frame == 0 { 0.0 } else { fps.recip() };
        let view = *brain.update(&Frame::new(dt).look(Look::stick(stick)).world(&world));
        Sample { view, feet: hero.position, queries: world.take_count() }
    };
    let frames = (course.seconds() * fps).round() as u32;
    (0..=frames).take_while(|_| !course.keys.is_empty()).map(sample).collect()
}
