//! Steps a brain through a scenario, one frame at a time.

use sightline_camera::directors::{CoopSplit, Panes};
use sightline_camera::stages::StageId;
use sightline_camera::trace::TraceLine;
use sightline_camera::{Brain, Frame, Look, Target, WorldQuery};

use super::clock::Clock;
use super::script::Script;
use super::shifted_world::ShiftedWorld;
use crate::scenario::INSTANT_S;
use crate::{LabError, Scenario};

/// A little over a day at 240 Hz.
const MAX_FRAMES: f64 = 25e6;

/// A scenario being played. Each [`step`](Self::step) gives one frame's trace line.
pub struct Run<'a> {
    scenario: &'a Scenario,
    clock: Clock,
    script: Script<'a>,
    brain: Brain,
    line: TraceLine,
    next_frame: u64,
    shared_view: Option<Box<SharedView<'a>>>,
    switched_off: Option<StageId>,
}

impl<'a> Run<'a> {
    /// A run that has not started yet. It may have up to 25 million frames.
    pub fn new(scenario: &'a Scenario, clock: Clock) -> Result<Self, LabError> {
        let frames = scenario.seconds() / clock.mean_frame_s();
        if frames > MAX_FRAMES {
            let remedy = "shorten the scenario or lower the frame rate";
            return Err(LabError::new(format!(
                "{frames:.0} frames are over the limit of {MAX_FRAMES}; {remedy}"
            )));
        }
        let shared_view = match &scenario.shared_view {
            Some(shared) => Some(Box::new(SharedView::new(Run::new(shared, clock.clone())?))),
            None => None,
        };
        Ok(Self {
            scenario,
            clock,
            script: Script::new(scenario),
            brain: Brain::new(&scenario.rig),
            line: TraceLine::default(),
            next_frame: 0,
            shared_view,
            switched_off: None,
        })
    }

    /// Runs one frame, or returns `None` after the scenario's end. Frame 0 has no length.
    ///
    /// Positions are in the scenario's own coordinates, wherever the origin has been shifted to.
    pub fn step(&mut self) -> Option<&TraceLine> {
        let start_t = self.line.t;
        let end_t = self.next_t();
        let is_first = self.next_frame == 0;
        if !is_first && start_t >= self.scenario.seconds() - INSTANT_S {
            return None;
        }

        // The frame is split into sub-steps at each event, so events act at their exact time.
        let mut t = start_t;
        let mut cut = false;
        let mut forced_cut = false;
        let mut input = Look::default();
        loop {
            // A tiny sub-step would be mostly rounding error, so an event that close is applied
            // now.
            let until_t = if is_first { INSTANT_S } else { t + 2.0 * INSTANT_S };
            self.script.apply_events(t, until_t, &mut self.brain);
            let inside = self.script.next_event_t().filter(|event_t| *event_t < end_t - INSTANT_S);
            let look = self.advance(t, inside.unwrap_or(end_t));
            cut |= self.brain.view().cut;
            forced_cut |= self.brain.view().forced_cut;
            input.mouse += look.mouse;
            input.zoom += look.zoom;
            input.stick = look.stick;
            let Some(event_t) = inside else { break };
            t = event_t;
        }

        let line = &mut self.line;
        line.set_from_brain(self.brain.view(), &self.brain);
        line.frame = self.next_frame;
        line.t = end_t;
        line.dt = end_t - start_t;
        line.cut = cut;
        line.forced_cut = forced_cut;
        line.look = Some(input);
        if let Some(shared_view) = &mut self.shared_view {
            shared_view.compose(&self.brain, self.scenario.level().world(), line);
        }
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

    /// The brain, for anything that the trace line does not hold.
    pub fn brain(&self) -> &Brain {
        &self.brain
    }

    /// One of the scenario's targets in the latest frame, unless it is unknown or despawned.
    pub fn target(&self, name: &str) -> Option<Target> {
        self.script.target(self.scenario.target_index(name)?, self.line.t)
    }

    /// Switches a stage off for the rest of the run.
    pub(super) fn switch_off(&mut self, stage: StageId) {
        if let Some(shared_view) = &mut self.shared_view {
            shared_view.run.switch_off(stage.clone());
        }
        self.switched_off = Some(stage);
    }

    /// When the next frame will end.
    pub(super) fn next_t(&self) -> f64 {
        self.clock.end_of(self.next_frame)
    }

    fn advance(&mut self, from_t: f64, to_t: f64) -> Look {
        // A `restart` event makes a new brain, which has every stage on.
        if let Some(stage) = &self.switched_off {
            self.brain.switch_stage(stage, false);
        }
        let look = self.script.publish(to_t, self.brain.cues_mut());
        let Script { time_scale, aspect, origin, .. } = self.script;
        let world = ShiftedWorld { world: self.scenario.level().world(), by: origin };
        let frame = Frame::new(to_t - from_t)
            .time_scale(time_scale)
            .aspect(aspect)
            .look(look)
            .world(&world);
        self.brain.update(&frame);
        look
    }
}

/// The co-op part of a run: the brain that both players share, and the split-screen director.
struct SharedView<'a> {
    run: Run<'a>,
    split: CoopSplit,
    /// How many `restart` events `split` has been reset for.
    restarts: u32,
}

impl<'a> SharedView<'a> {
    fn new(run: Run<'a>) -> Self {
        Self { run, split: CoopSplit::default(), restarts: 0 }
    }

    /// Steps the shared brain, and replaces `line`'s view with what the first player's pane shows.
    fn compose(&mut self, own: &Brain, world: &dyn WorldQuery, line: &mut TraceLine) {
        self.run.step();
        if self.restarts != self.run.script.restarts {
            self.restarts = self.run.script.restarts;
            self.split = CoopSplit::default();
        }
        let Some((left, right)) = self.run.target("split_left").zip(self.run.target("split_right"))
        else {
            return;
        };
        let shared = self.run.brain();
        self.split
            .hold_apart(shared.cues().all_states().any(|(name, on)| on && name == "hold_split"));
        self.split.update(left.position, right.position, &Frame::new(line.dt).world(world));
        match self.split.views(shared.view(), [own.view(); 2], world) {
            Panes::Shared(view) => {
                line.set_from_brain(&view, shared);
                line.cut |= self.run.line().cut;
                line.forced_cut |= self.run.line().forced_cut;
                line.look = self.run.line().look;
            }
            Panes::Split([view, _]) => line.set_from_brain(&view, own),
        }
    }
}
