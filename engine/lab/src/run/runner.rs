//! Steps a brain through a scenario, a frame at a time.

use sightline_camera::trace::TraceLine;
use sightline_camera::{Brain, Frame, Look, Target};

use super::clock::Clock;
use super::script::Script;
use super::shifted::Shifted;
use crate::scenario::INSTANT_S;
use crate::{LabError, Scenario};

/// A little over a day at 240 Hz.
const MOST_FRAMES: f64 = 25e6;

/// A scenario being played. Each [`step`](Self::step) gives one frame's trace line.
pub struct Run<'a> {
    scenario: &'a Scenario,
    clock: Clock,
    script: Script<'a>,
    brain: Brain,
    line: TraceLine,
    next_frame: u64,
}

impl<'a> Run<'a> {
    /// A run that has yet to take its first frame. It may have up to 25 million.
    pub fn new(scenario: &'a Scenario, clock: Clock) -> Result<Self, LabError> {
        let frames = scenario.seconds() / clock.mean_frame_s();
        if frames > MOST_FRAMES {
            let remedy = "shorten the scenario or lower the frame rate";
            return Err(LabError::new(format!(
                "{frames:.0} frames are over the limit of {MOST_FRAMES}; {remedy}"
            )));
        }
        Ok(Self {
            scenario,
            clock,
            script: Script::new(scenario),
            brain: Brain::new(&scenario.rig),
            line: TraceLine::default(),
            next_frame: 0,
        })
    }

    /// Plays a frame, unless the last one reached the scenario's end. Frame 0 has no length.
    ///
    /// Positions are in the scenario's own coordinates, wherever the origin has been shifted to.
    pub fn step(&mut self) -> Option<&TraceLine> {
        let (start_t, end_t) = (self.line.t, self.next_t());
        let is_first = self.next_frame == 0;
        if !is_first && start_t >= self.scenario.seconds() - INSTANT_S {
            return None;
        }

        let (mut t, mut cut, mut input) = (start_t, false, Look::default());
        loop {
            // A sliver of a step would be all rounding, so what comes that soon happens now.
            let until_t = if is_first { INSTANT_S } else { t + 2.0 * INSTANT_S };
            self.script.act(t, until_t, &mut self.brain);
            let inside = self.script.next_event_t().filter(|event_t| *event_t < end_t - INSTANT_S);
            let look = self.advance(t, inside.unwrap_or(end_t));
            cut |= self.brain.view().cut;
            (input.mouse, input.zoom) = (input.mouse + look.mouse, input.zoom + look.zoom);
            input.stick = look.stick;
            let Some(event_t) = inside else { break };
            t = event_t;
        }

        let line = &mut self.line;
        line.set_view(self.brain.view(), self.brain.camera(), self.brain.subjects());
        (line.frame, line.t, line.dt) = (self.next_frame, end_t, end_t - start_t);
        (line.cut, line.look) = (cut, Some(input));
        let poses = std::iter::once(&mut line.pose).chain(&mut line.unshaken);
        for point in poses.map(|pose| &mut pose.position).chain(&mut line.subjects) {
            *point -= self.script.origin;
        }
        self.next_frame += 1;
        Some(line)
    }

    /// The latest frame's line.
    pub fn line(&self) -> &TraceLine {
        &self.line
    }

    /// The brain, for all else that it can tell.
    pub fn brain(&self) -> &Brain {
        &self.brain
    }

    /// One of the scenario's targets in the latest frame, if it is there.
    pub fn target(&self, name: &str) -> Option<Target> {
        self.script.target(self.script.place_of(name)?, self.line.t)
    }

    /// When the next frame will end.
    pub(super) fn next_t(&self) -> f64 {
        self.clock.end_of(self.next_frame)
    }

    fn advance(&mut self, from_t: f64, to_t: f64) -> Look {
        let look = self.script.publish(to_t, self.brain.cues_mut());
        let Script { time_scale, aspect, origin, .. } = self.script;
        let world = Shifted { world: self.scenario.stage().world(), by: origin };
        let frame = Frame::new(to_t - from_t)
            .time_scale(time_scale)
            .aspect(aspect)
            .look(look)
            .world(&world);
        self.brain.update(&frame);
        look
    }
}
