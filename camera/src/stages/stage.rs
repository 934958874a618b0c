//! The trait that built-in and custom stages share.

use std::fmt;

use glam::DVec3;

use super::{Context, Invalid, Shot};
use crate::math::Pose;
use crate::report::Fault;

/// One step of a camera.
///
/// A stage holds its settings and its running state. Each brain runs its own clone.
pub trait Stage: CloneStage + fmt::Debug + Send + Sync {
    /// Does this stage's part for one frame.
    ///
    /// # Errors
    ///
    /// On a fault, the camera holds its last good pose and the brain reports why.
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault>;

    /// Forgets the past, so that the next step is already settled.
    fn reset(&mut self) {}

    /// Moves any world positions in the running state, after a warp or an origin shift.
    fn shift(&mut self, _by: DVec3) {}

    /// Sets the running state so that the step that follows comes as near to `pose` as it can.
    fn adopt(&mut self, _pose: Pose, _shot: &mut Shot, _cx: &Context<'_>) {}

    /// Whether this stage reads [`Shot::control`]. Only such a camera takes look input.
    fn uses_control(&self) -> bool {
        false
    }

    /// Whether this stage can do nothing without a goal or a focus. A rig that gives it neither is
    /// refused. Every stage in the goal slot is taken to need one, unless it gives one.
    fn needs_target(&self) -> bool {
        false
    }

    /// Whether this stage finds a goal or a focus of its own, so that its camera needs no `follow`.
    fn gives_target(&self) -> bool {
        false
    }

    /// What a debugger calls it: by default, the name of its type.
    fn name(&self) -> &'static str {
        let path = std::any::type_name::<Self>();
        path.split('<').next().and_then(|path| path.rsplit("::").next()).unwrap_or(path)
    }

    /// Checks the settings, once, when a rig is made.
    ///
    /// # Errors
    ///
    /// Names the first setting that is out of range.
    fn check(&self) -> Result<(), Invalid> {
        Ok(())
    }
}

/// Lets a boxed [`Stage`] be cloned. Every stage that is `Clone` has it.
pub trait CloneStage {
    /// A copy, running state and all.
    fn clone_stage(&self) -> Box<dyn Stage>;
}

impl<T: Stage + Clone + 'static> CloneStage for T {
    fn clone_stage(&self) -> Box<dyn Stage> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn Stage> {
    fn clone(&self) -> Self {
        (**self).clone_stage()
    }
}

/// Stages, each with its slot.
pub(crate) type Stages = Vec<(Slot, Box<dyn Stage>)>;

/// Where a stage runs. The slots are in running order.
#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
#[non_exhaustive]
pub enum Slot {
    /// Decides what to follow.
    Goal,
    /// Proposes turns.
    Steer,
    /// Places the camera. A camera has at most one.
    Body,
    /// Turns the camera. A camera has at most one.
    Aim,
    /// Changes the lens.
    Lens,
    /// Keeps the camera where it may be. A rig has its own too, for the blended pose.
    Limits,
    /// Shakes the final pose. Only a rig has these.
    Effects,
}

impl Slot {
    /// Its key in a rig file.
    pub const fn key(self) -> &'static str {
        match self {
            Self::Goal => "goal",
            Self::Steer => "steer",
            Self::Body => "body",
            Self::Aim => "aim",
            Self::Lens => "lens_stages",
            Self::Limits => "limits",
            Self::Effects => "effects",
        }
    }
}
