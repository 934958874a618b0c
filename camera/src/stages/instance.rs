//! A brain's own copy of a stage, which debugging tools can measure and switch off.

use std::collections::BTreeMap;

use glam::DVec3;

use super::driven::{Driver, PitchSource};
use super::kinds::built_in_kind;
use super::{Context, Driven, Drives, Invalid, Shot, Slot, Stage};
use crate::cues::Name;
use crate::math::Pose;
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
    /// That movement, in world space.
    pub offset: DVec3,
    /// How far it turned the goal or the camera, or proposed to.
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
    pub(crate) drives: Drives,
}

impl StageEntry {
    /// A stage that is added in code.
    pub(crate) fn new(slot: Slot, stage: impl Stage) -> Self {
        let kind = built_in_kind(&stage).unwrap_or(stage.name());
        Self { slot, kind, stage: Box::new(stage), drives: Drives::default() }
    }

    /// Its `kind`, unless it is a custom stage. One of those may have taken a built-in kind's name.
    pub(crate) fn built_in_kind(&self) -> Option<&'static str> {
        built_in_kind(&*self.stage)
    }

    /// Validates its settings.
    pub(crate) fn check(&mut self) -> Result<(), Invalid> {
        self.drives.check(&mut *self.stage)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct StageInstance {
    pub(crate) stage: Box<dyn Stage>,
    pub(crate) contribution: Contribution,
    /// It is on, and has nothing to drive, so it can take the fast path.
    is_plain: bool,
    drives: Drives,
    /// See [`Stage::weight`].
    weight: Option<Driven>,
    weight_driver: Driver,
    pitch: PitchSource,
}

impl StageInstance {
    /// Instantiates `stages`, which belong to `camera` or else to the rig itself. `pitch` is for
    /// those that run before the pose is known.
    pub(crate) fn all(
        camera: Option<&Name>,
        stages: &[StageEntry],
        pitch: PitchSource,
    ) -> Vec<Self> {
        let mut counts = BTreeMap::new();
        let instantiate = |StageEntry { slot, kind, stage, drives }: &StageEntry| {
            let count = counts.entry(*slot).or_insert(0);
            let id = StageId { camera: camera.cloned(), slot: *slot, place: *count };
            *count += 1;
            let contribution = Contribution {
                id,
                name: kind,
                is_on: true,
                moved: 0.0,
                offset: DVec3::ZERO,
                turned_deg: 0.0,
                widened_deg: 0.0,
            };
            let weight = stage.weight();
            Self {
                stage: stage.clone(),
                contribution,
                is_plain: drives.is_empty() && weight.is_none(),
                drives: drives.clone(),
                weight,
                weight_driver: Driver::default(),
                pitch: if *slot > Slot::Aim { PitchSource::Pose } else { pitch },
            }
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
                let old = unpaired.remove(index);
                instance.drives.inherit_state(&old.drives, &mut *instance.stage);
                instance.weight_driver = old.weight_driver;
                instance.stage.inherit_state_of(&*old.stage);
            }
        }
    }

    pub(crate) fn slot(&self) -> Slot {
        self.contribution.id.slot
    }

    /// Clears the running state of the stage and of its driven values.
    pub(crate) fn reset(&mut self) {
        self.stage.reset();
        self.drives.reset();
        self.weight_driver = Driver::default();
    }

    /// Calls [`Stage::adopt`], with this step's driven values.
    pub(crate) fn adopt(&mut self, pose: Pose, shot: &mut Shot, cx: &mut Context<'_>) {
        // The step that follows will take the time.
        let dt = std::mem::take(&mut cx.dt);
        self.drives.apply(&mut *self.stage, self.pitch, shot, cx);
        cx.dt = dt;
        self.stage.adopt(pose, shot, cx);
    }

    /// Switches the stage on or off. A change resets it.
    pub(crate) fn switch(&mut self, on: bool) {
        if self.contribution.is_on != on {
            self.reset();
            self.is_plain = on && self.drives.is_empty() && self.weight.is_none();
            let contribution = &mut self.contribution;
            contribution.is_on = on;
            contribution.moved = 0.0;
            contribution.offset = DVec3::ZERO;
            contribution.turned_deg = 0.0;
            contribution.widened_deg = 0.0;
        }
    }

    #[inline]
    pub(crate) fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        if cx.report.is_observed || !self.is_plain {
            return self.step_with_extras(shot, cx);
        }
        self.stage.step(shot, cx)
    }

    #[inline(never)]
    fn step_with_extras(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        cx.frame.zone(self.contribution.name, || {
            if cx.is_debugging() || !self.contribution.is_on {
                return self.step_and_measure(shot, cx);
            }
            self.drive_and_step(shot, cx)
        })
    }

    /// Updates the stage's driven numbers and its weight, and then steps it.
    #[inline]
    fn drive_and_step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        if !self.drives.is_empty() {
            self.drives.apply(&mut *self.stage, self.pitch, shot, cx);
            self.stage.refresh();
            if self.weight.is_some() {
                self.weight = self.stage.weight();
            }
        }
        if let Some(weight) = &self.weight {
            cx.weight = self.weight_driver.step(weight, [0.0, 1.0], self.pitch, shot, cx);
        }
        let result = self.stage.step(shot, cx);
        cx.weight = 1.0;
        result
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
        self.drive_and_step(shot, cx)?;

        let contribution = &mut self.contribution;
        for shape in &mut cx.report.shapes[first_shape..] {
            shape.stage = Some(contribution.name);
        }
        let goal = |shot: &Shot| shot.goal.map_or(shot.pose.position, |goal| goal.position);
        contribution.offset = match slot {
            Slot::Goal => goal(shot) - goal(&before),
            Slot::Body => shot.pose.position - goal(shot),
            _ => shot.pose.position - before.pose.position,
        };
        contribution.moved = contribution.offset.length();
        let rotation = |shot: &Shot| match shot.goal {
            Some(goal) if slot == Slot::Goal => goal.rotation,
            _ => shot.pose.rotation,
        };
        contribution.turned_deg = rotation(&before).angle_between(rotation(shot)).to_degrees()
            + (shot.steering.turn - before.steering.turn).length_deg()
            + (shot.control - before.control).length_deg();
        contribution.widened_deg = shot.lens.vfov_deg - before.lens.vfov_deg;
        Ok(())
    }
}
