//! A stage in its place in a running brain, where it can be watched and switched off.

use super::{Context, Shot, Slot, Stage};
use crate::cues::Name;
use crate::report::Fault;

/// Names one stage of a rig.
#[derive(Clone, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub struct StageId {
    /// Its camera. The rig's own limits and effects have none.
    pub camera: Option<Name>,
    /// Its slot.
    pub slot: Slot,
    /// How many stages come before it in that slot.
    pub place: usize,
}

/// What one stage did to the shot, when it last ran with debugging on.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contribution {
    /// Which stage.
    pub id: StageId,
    /// Its [`Stage::name`].
    pub name: &'static str,
    /// Whether it runs.
    pub is_on: bool,
    /// How far it moved the goal or the camera. For a body, how far from the goal it put the camera.
    pub moved: f64,
    /// How far it turned the camera, or proposed to.
    pub turned_deg: f64,
    /// How much it added to the vertical field of view.
    pub widened_deg: f64,
}

#[derive(Clone, Debug)]
pub(crate) struct Fitted {
    pub(crate) stage: Box<dyn Stage>,
    pub(crate) did: Contribution,
}

impl Fitted {
    /// Copies of `stages`, which are `camera`'s or else the rig's own.
    pub(crate) fn all(camera: Option<&Name>, stages: &[(Slot, Box<dyn Stage>)]) -> Vec<Self> {
        let fit = |(index, (slot, stage)): (usize, &(Slot, Box<dyn Stage>))| {
            let place = stages[..index].iter().filter(|(other, _)| other == slot).count();
            let id = StageId { camera: camera.cloned(), slot: *slot, place };
            let (moved, turned_deg, widened_deg) = Default::default();
            let did = Contribution {
                id,
                name: stage.name(),
                is_on: true,
                moved,
                turned_deg,
                widened_deg,
            };
            Self { stage: stage.clone(), did }
        };
        stages.iter().enumerate().map(fit).collect()
    }

    /// A stage that comes back on starts settled.
    pub(crate) fn switch(&mut self, on: bool) {
        if std::mem::replace(&mut self.did.is_on, on) != on {
            self.stage.reset();
            (self.did.moved, self.did.turned_deg, self.did.widened_deg) = Default::default();
        }
    }

    #[inline]
    pub(crate) fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        if cx.notes.drawing || !self.did.is_on {
            return self.step_watched(shot, cx);
        }
        self.stage.step(shot, cx)
    }

    #[cold]
    fn step_watched(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let did = &mut self.did;
        if !did.is_on {
            // With no body, a camera stays where it was, and does not drop to the world's origin.
            if did.id.slot == Slot::Body {
                shot.pose = cx.setting.previous.copied().unwrap_or(shot.pose);
            }
            return Ok(());
        }
        let (before, shapes) = (*shot, cx.notes.shapes.len());
        self.stage.step(shot, cx)?;
        cx.notes.shapes[shapes..].iter_mut().for_each(|shape| shape.stage = Some(did.name));

        let goal = |shot: &Shot| shot.goal.map_or(shot.pose.position, |goal| goal.position);
        did.moved = match did.id.slot {
            Slot::Goal => goal(&before).distance(goal(shot)),
            Slot::Body => goal(shot).distance(shot.pose.position),
            _ => before.pose.position.distance(shot.pose.position),
        };
        did.turned_deg = before.pose.rotation.angle_between(shot.pose.rotation).to_degrees()
            + (shot.turn - before.turn).length_deg()
            + (shot.control - before.control).length_deg();
        did.widened_deg = shot.lens.vfov_deg - before.lens.vfov_deg;
        Ok(())
    }
}
