//! The trait that built-in and custom stages share.

use std::any::Any;
use std::fmt;

use glam::DVec3;

use super::check::Number;
use super::{Context, Driven, Invalid, Reads, Shot};
use crate::cues::{Cues, Name};
use crate::math::Pose;
use crate::report::Fault;

/// One step of a virtual camera's pipeline.
///
/// A stage is one struct that holds both its settings and its running state. Each brain runs its
/// own clone.
#[doc(alias("CinemachineComponent", "CinemachineExtension", "CameraModifier", "driver"))]
pub trait Stage: Any + CloneStage + fmt::Debug + Send + Sync {
    /// Updates the shot for one frame.
    ///
    /// # Errors
    ///
    /// On a fault, the camera holds its last good pose and the brain reports why.
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault>;

    /// A second pass for a steering stage, after the camera's limits, when its position is final.
    /// It may turn the shot and change its lens. It must not move the shot, or enlarge the sphere
    /// round its near plane, since collision has already run.
    fn reframe(&mut self, _shot: &mut Shot, _cx: &mut Context<'_>) {}

    /// Clears the running state, so that the next step starts at rest, with no lag.
    fn reset(&mut self) {}

    /// Moves any world positions in the running state, after a warp or an origin shift.
    fn shift(&mut self, _by: DVec3) {}

    /// For a stage that frames several targets: takes a warp of one of them, in place of
    /// [`Self::shift`]. Returns the share of the warp by which the camera moves, from 0 to 1.
    ///
    /// With `None`, the camera moves by the whole warp of its `follow` target, and by no other.
    fn share_warp(&mut self, _warp: &Warp<'_>) -> Option<f64> {
        None
    }

    /// Sets the running state so that the next step gives a pose as close to `pose` as it can.
    fn adopt(&mut self, _pose: Pose, _shot: &mut Shot, _cx: &Context<'_>) {}

    /// Copies the running state, but not the settings, from the stage that this one replaces.
    ///
    /// [`Brain::swap_rig`](crate::Brain::swap_rig) calls it, so that lag, zoom and timers survive a
    /// change of settings. A stage that does not implement it starts again as after a reset.
    fn inherit_state(&mut self, _old: &Self)
    where
        Self: Sized,
    {
    }

    /// Lists the names that this stage reads from the cues, for the rig's
    /// [contract](crate::Rig::contract). Its driven values and its weight are listed for it.
    ///
    /// Implement it even if there are none. Otherwise the tools must assume that the stage may read
    /// anything, and they stop warning of names that nothing reads.
    fn reads(&self, reads: &mut Reads) {
        reads.is_unlisted = true;
    }

    /// Whether this stage reads [`Shot::control`]. A camera takes look input only if one does.
    fn uses_control(&self) -> bool {
        false
    }

    /// Whether the player moves this stage directly, on real time. Its camera then keeps stepping
    /// while the game is paused, with a `dt` of 0.
    fn runs_on_real_time(&self) -> bool {
        false
    }

    /// Whether this stage requires a goal or a focus. A rig that gives it neither is refused. Every
    /// stage in the goal slot is assumed to require one, unless it provides one.
    fn needs_target(&self) -> bool {
        false
    }

    /// Whether this stage provides its own goal or focus, so that its camera needs no `follow`.
    fn gives_target(&self) -> bool {
        false
    }

    /// The label in debugging tools for a custom stage that was added in code. The default is the
    /// name of its type. Built-in stages, and those from a rig file, are labelled with their `kind`.
    fn name(&self) -> &'static str {
        let path = std::any::type_name::<Self>();
        path.split('<').next().and_then(|path| path.rsplit("::").next()).unwrap_or(path)
    }

    /// Its numeric keys, counted from 0, with their ranges. Implement it with
    /// [`numbers!`](super::check::numbers). A rig may drive these, so they can change before any step.
    fn number(&mut self, _index: usize) -> Option<Number<'_>> {
        None
    }

    /// Called after driven values have been written, for a stage that caches something which it
    /// derives from its numbers.
    fn refresh(&mut self) {}

    /// A driven value from 0 to 1 that the brain evaluates for this stage, which reads it as
    /// [`Context::weight`]. A stage that only fades something in and out then needs no state. It is
    /// asked for again whenever one of the stage's numbers is driven, so it must not allocate.
    fn weight(&self) -> Option<Driven> {
        None
    }

    /// Validates the rules between its settings, once, when a rig is built.
    ///
    /// # Errors
    ///
    /// Names the first setting that is wrong.
    fn check(&self) -> Result<(), Invalid> {
        Ok(())
    }
}

/// A target's teleport, as [`Stage::share_warp`] gets it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Warp<'a> {
    /// The target's name.
    pub target: &'a Name,
    /// Its displacement.
    pub by: DVec3,
    /// Whether it is the target that the camera's goal starts from.
    pub is_followed: bool,
    /// This frame's cues, in which the target is already at its new position.
    pub cues: &'a Cues,
}

/// The operations on a boxed [`Stage`] that need its concrete type. It is implemented for every
/// stage that is `Clone`.
pub trait CloneStage {
    /// A copy that includes the running state.
    fn clone_stage(&self) -> Box<dyn Stage>;

    /// Calls [`Stage::inherit_state`] if `old` has the same type as this stage.
    fn inherit_state_of(&mut self, _old: &dyn Stage) {}
}

impl<T: Stage + Clone> CloneStage for T {
    fn clone_stage(&self) -> Box<dyn Stage> {
        Box::new(self.clone())
    }

    fn inherit_state_of(&mut self, old: &dyn Stage) {
        if let Some(old) = (old as &dyn Any).downcast_ref() {
            self.inherit_state(old);
        }
    }
}

impl Clone for Box<dyn Stage> {
    fn clone(&self) -> Self {
        (**self).clone_stage()
    }
}

/// Where in the pipeline a stage runs. The slots are listed in running order.
#[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
#[non_exhaustive]
pub enum Slot {
    /// Adjusts the point that the camera follows.
    Goal,
    /// Proposes turns of the control rotation.
    Steer,
    /// Positions the camera. A camera has at most one.
    Body,
    /// Rotates the camera. A camera has at most one.
    Aim,
    /// Changes the lens.
    Lens,
    /// Constrains the pose: collision and bounds. A rig has its own too, for the blended pose.
    Limits,
    /// Adds shake and other motion to the final pose. A rig has these, and so may a camera.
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
