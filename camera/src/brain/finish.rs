//! The rig's own limits and effects, on the blended shot.

use glam::DVec3;

use crate::math::Pose;
use crate::report::Fault;
use crate::rig::Rig;
use crate::stages::probe::Probe;
use crate::stages::{Context, Fitted, Shot, Slot};

#[derive(Clone, Debug)]
pub(super) struct Finish {
    limits: Vec<Fitted>,
    effects: Vec<Fitted>,
    shot: Shot,
    unshaken: Pose,
}

impl Finish {
    pub(super) fn new(rig: &Rig) -> Self {
        let stages = Fitted::all(None, &rig.parts().stages).into_iter();
        let (limits, effects) = stages.partition(|fitted| fitted.did.id.slot == Slot::Limits);
        let (shot, unshaken) = Default::default();
        Self { limits, effects, shot, unshaken }
    }

    /// Gives the finished shot, and its pose before the effects.
    #[inline]
    pub(super) fn step<'s>(
        &'s mut self,
        mixed: &'s Shot,
        cut: bool,
        mut cx: Context<'_>,
    ) -> (&'s Shot, &'s Pose) {
        if self.limits.is_empty() && self.effects.is_empty() {
            return (mixed, &mixed.pose);
        }
        self.shot = Shot { cut, ..*mixed };
        self.run(&mut cx);
        (&self.shot, &self.unshaken)
    }

    #[inline(never)]
    fn run(&mut self, cx: &mut Context<'_>) {
        let shot = &mut self.shot;
        cx.last_position = cx.setting.previous.map(|pose| pose.position);
        run(&mut self.limits, shot, cx);
        (self.unshaken, cx.unshaken) = (shot.pose, Some(shot.pose.position));
        run(&mut self.effects, shot, cx);
        if shot.pose.position != self.unshaken.position {
            // A turn stays inside the probe, but a move may use only the room that is left.
            let probe = Probe::for_lens(cx.world(), &shot.lens, cx.aspect());
            shot.pose.position = probe.reach(self.unshaken.position, shot.pose.position);
        }
    }

    pub(super) fn shift(&mut self, by: DVec3) {
        self.stages_mut().for_each(|fitted| fitted.stage.shift(by));
    }

    pub(super) fn stages(&self) -> impl Iterator<Item = &Fitted> {
        self.limits.iter().chain(&self.effects)
    }

    pub(super) fn stages_mut(&mut self) -> impl Iterator<Item = &mut Fitted> {
        self.limits.iter_mut().chain(&mut self.effects)
    }
}

/// A stage that faults is passed over, so that the cameras' own work still shows.
fn run(stages: &mut [Fitted], shot: &mut Shot, cx: &mut Context<'_>) {
    for fitted in stages {
        let (pose, lens) = (shot.pose, shot.lens);
        let mut result = fitted.step(shot, cx);
        if !shot.is_drawable() {
            fitted.stage.reset();
            result = Err(Fault::Undrawable);
        }
        if let Err(fault) = result {
            (shot.pose, shot.lens) = (pose, lens);
            cx.report(fault);
        }
    }
}
