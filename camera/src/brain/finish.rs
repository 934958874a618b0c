//! The rig's own limits and effects, on the blended shot.

use glam::DVec3;

use crate::math::Pose;
use crate::report::Fault;
use crate::rig::Rig;
use crate::stages::probe::Probe;
use crate::stages::{Context, Shot, Slot, Stage};

#[derive(Clone, Debug)]
pub(super) struct Finish {
    limits: Vec<Box<dyn Stage>>,
    effects: Vec<Box<dyn Stage>>,
}

impl Finish {
    pub(super) fn new(rig: &Rig) -> Self {
        let of = |slot| {
            let stages = rig.parts().stages.iter().filter(|(own, _)| *own == slot);
            stages.map(|(_, stage)| stage.clone()).collect()
        };
        Self { limits: of(Slot::Limits), effects: of(Slot::Effects) }
    }

    /// Finishes a shot, and gives its pose before the effects.
    #[inline]
    pub(super) fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Pose {
        run(&mut self.limits, shot, cx);
        let unshaken = shot.pose;
        run(&mut self.effects, shot, cx);
        if shot.pose.position != unshaken.position {
            // A turn stays inside the probe, but a move may use only the room that is left.
            let probe = Probe::for_lens(cx.world(), &shot.lens, cx.aspect());
            shot.pose.position = probe.reach(unshaken.position, shot.pose.position);
        }
        unshaken
    }

    pub(super) fn shift(&mut self, by: DVec3) {
        self.limits.iter_mut().chain(&mut self.effects).for_each(|stage| stage.shift(by));
    }
}

/// A stage that faults is passed over, so that the cameras' own work still shows.
#[inline]
fn run(stages: &mut [Box<dyn Stage>], shot: &mut Shot, cx: &mut Context<'_>) {
    for stage in stages {
        let (pose, lens) = (shot.pose, shot.lens);
        let mut result = stage.step(shot, cx);
        if !shot.is_drawable() {
            stage.reset();
            result = Err(Fault::Undrawable);
        }
        if let Err(fault) = result {
            (shot.pose, shot.lens) = (pose, lens);
            cx.report(fault);
        }
    }
}
