//! A brain's own copy of a stage, which debugging tools can measure and switch off.

use std::collections::BTreeMap;

use super::kinds::kind_of;
use super::{Context, Shot, Slot, Stage};
use crate::cues::Name;
use crate::report::Fault;

/// Identifies one stage of a rig.
#[derive(Clone, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub struct StageId {
    /// Its camera. The rig's own limits and effects have none.
    pub camera: Option<Name>,
    /// Its slot.
    pub slot: Slot,
    /// Its index within that slot.
    pub place: usize,
}

/// How one stage changed the shot, when it last ran with debugging on.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contribution {
    /// Which stage.
    pub id: StageId,
    /// Its `kind` in a rig file, or [`Stage::name`] for a custom stage that was added in code.
    pub name: &'static str,
    /// Whether it runs.
    pub is_on: bool,
    /// How far it moved the goal or the camera. For a body, the distance from the goal to the camera.
    pub moved: f64,
    /// How far it turned the camera, or proposed to.
    pub turned_deg: f64,
    /// How much it added to the vertical field of view.
    pub widened_deg: f64,
}

/// A stage as a rig stores it, before any brain has run it.
#[derive(Clone, Debug)]
pub(crate) struct StageEntry {
    pub(crate) slot: Slot,
    /// See [`Contribution::name`].
    pub(crate) kind: &'static str,
    pub(crate) stage: Box<dyn Stage>,
}

impl StageEntry {
    /// A stage that is added in code.
    pub(crate) fn new(slot: Slot, stage: impl Stage) -> Self {
        Self { slot, kind: kind_of(&stage), stage: Box::new(stage) }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct StageInstance {
    pub(crate) stage: Box<dyn Stage>,
    pub(crate) contribution: Contribution,
}

impl StageInstance {
    /// Instantiates `stages`, which belong to `camera` or else to the rig itself.
    pub(crate) fn all(camera: Option<&Name>, stages: &[StageEntry]) -> Vec<Self> {
        let mut counts = BTreeMap::new();
        let instantiate = |StageEntry { slot, kind, stage }: &StageEntry| {
            let count = counts.entry(*slot).or_insert(0);
            let id = StageId { camera: camera.cloned(), slot: *slot, place: *count };
            *count += 1;
            let contribution = Contribution {
                id,
                name: kind,
                is_on: true,
                moved: 0.0,
                turned_deg: 0.0,
                widened_deg: 0.0,
            };
            Self { stage: stage.clone(), contribution }
        };
        stages.iter().map(instantiate).collect()
    }

    /// Passes running state from the `old` stages to the `new` ones. Stages are paired by slot and
    /// kind, in order, so adding or removing one does not disturb the others.
    pub(crate) fn inherit_all<'a>(
        new: impl Iterator<Item = &'a mut Self>,
        old: impl Iterator<Item = &'a Self>,
    ) {
        let mut unpaired: Vec<_> = old.collect();
        let key = |instance: &Self| (instance.slot(), instance.contribution.name);
        for instance in new {
            if let Some(index) = unpaired.iter().position(|old| key(old) == key(instance)) {
                instance.stage.inherit_state_of(&*unpaired.remove(index).stage);
            }
        }
    }

    pub(crate) fn slot(&self) -> Slot {
        self.contribution.id.slot
    }

    /// Switches the stage on or off. A change resets it.
    pub(crate) fn switch(&mut self, on: bool) {
        let contribution = &mut self.contribution;
        if contribution.is_on != on {
            self.stage.reset();
            contribution.is_on = on;
            contribution.moved = 0.0;
            contribution.turned_deg = 0.0;
            contribution.widened_deg = 0.0;
        }
    }

    #[inline]
    pub(crate) fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        if cx.is_debugging() || !self.contribution.is_on {
            return self.step_and_measure(shot, cx);
        }
        self.stage.step(shot, cx)
    }

    /// The slow path, for a stage that is switched off or is being measured.
    #[cold]
    fn step_and_measure(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let slot = self.slot();
        if !self.contribution.is_on {
            // With its body off, a camera stays where it was instead of moving to the world origin.
            if slot == Slot::Body {
                shot.pose = cx.previous_pose().copied().unwrap_or(shot.pose);
            }
            return Ok(());
        }
        let before = *shot;
        let first_shape = cx.report.shapes.len();
        self.stage.step(shot, cx)?;

        let contribution = &mut self.contribution;
        for shape in &mut cx.report.shapes[first_shape..] {
            shape.stage = Some(contribution.name);
        }
        let goal = |shot: &Shot| shot.goal.map_or(shot.pose.position, |goal| goal.position);
        contribution.moved = match slot {
            Slot::Goal => goal(&before).distance(goal(shot)),
            Slot::Body => goal(shot).distance(shot.pose.position),
            _ => before.pose.position.distance(shot.pose.position),
        };
        contribution.turned_deg =
            before.pose.rotation.angle_between(shot.pose.rotation).to_degrees()
                + (shot.steering.turn - before.steering.turn).length_deg()
                + (shot.control - before.control).length_deg();
        contribution.widened_deg = shot.lens.vfov_deg - before.lens.vfov_deg;
        Ok(())
    }
}
