//! What passes from stage to stage.

use glam::{DQuat, DVec3};
use serde::{Deserialize, Serialize};

use crate::cues::Target;
use crate::lens::Lens;
use crate::math::{Angles, Pose};
use crate::report::Fault;

/// One camera's work so far in this frame. It starts afresh each frame, from the rig and the cues.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shot {
    /// Where the camera is.
    pub pose: Pose,
    /// What it sees.
    pub lens: Lens,
    /// What the body follows: at first, the camera's `follow` target.
    pub goal: Option<Target>,
    /// What the aim looks at, and the shot must keep in frame: at first, the position of the
    /// `look_at` target, or else of the `follow` target.
    pub focus: Option<DVec3>,
    /// The point that the camera must have a clear line to, and is pulled toward when it has not.
    pub pivot: Option<DVec3>,
    /// The direction that the player has turned the camera to.
    pub control: Angles,
    /// The turn that steering stages propose. It is made only while the player is idle.
    pub turn: Angles,
    /// Scales the mouse's next input. A player acts on the picture that they last saw.
    pub mouse_scale: f64,
    /// The same for the look stick.
    pub stick_scale: f64,
    /// How far the sights are up, from 0 to 1.
    pub sights: f64,
    /// Scales the length of a boom.
    pub reach: f64,
    /// The part of the camera's offset that is to one side, and is given up first at a wall.
    pub shoulder: DVec3,
    /// Where "forward" leads the player, if not where the camera faces. It need not be level.
    pub heading: Option<DVec3>,
    /// What the crosshair is on.
    pub aim_point: Option<DVec3>,
    /// How much of the avatar to draw.
    pub avatar_opacity: f64,
    /// The fraction of the picture's height under black bars.
    pub letterbox: f64,
    /// How much of each of the rig's effects this camera takes.
    pub amounts: Amounts,
    /// Set by a stage that has lost sight of the focus on purpose.
    pub blind_spot: bool,
    /// Set by a stage that jumps on purpose.
    pub cut: bool,
    /// Set by a stage that has nothing left to show. The camera is then no candidate, until its
    /// state is turned on again or its zone entered again.
    pub resigns: bool,
    /// The player's hand has moved the view in this step, as abruptly as it liked.
    pub dragged: bool,
    /// The camera has found no room since it started, so its pose may be inside a wall: show black.
    pub walled_in: bool,
}

impl Default for Shot {
    #[inline]
    fn default() -> Self {
        Self {
            pose: const { Pose::new(DVec3::ZERO, DQuat::IDENTITY) },
            lens: Lens::default(),
            goal: None,
            focus: None,
            pivot: None,
            control: Angles::ZERO,
            turn: Angles::ZERO,
            mouse_scale: 1.0,
            stick_scale: 1.0,
            sights: 0.0,
            reach: 1.0,
            shoulder: DVec3::ZERO,
            heading: None,
            aim_point: None,
            avatar_opacity: 1.0,
            letterbox: 0.0,
            amounts: Amounts::default(),
            blind_spot: false,
            cut: false,
            resigns: false,
            dragged: false,
            walled_in: false,
        }
    }
}

impl Shot {
    /// The goal, for a stage that cannot do without one.
    ///
    /// # Errors
    ///
    /// [`Fault::NoTarget`] if the camera follows nothing.
    pub fn goal(&self) -> Result<&Target, Fault> {
        self.goal.as_ref().ok_or(Fault::NoTarget)
    }

    /// The focus, for a stage that cannot do without one.
    ///
    /// # Errors
    ///
    /// [`Fault::NoTarget`] if the camera neither looks at nor follows anything.
    pub fn focus(&self) -> Result<DVec3, Fault> {
        self.focus.ok_or(Fault::NoTarget)
    }

    /// How far ahead the focus is, and at least as far as the near plane.
    pub(crate) fn focus_depth(&self) -> Result<f64, Fault> {
        Ok((-self.pose.to_local(self.focus()?).z).max(self.lens.near))
    }

    pub(crate) fn move_goal(&mut self, by: DVec3) {
        if let Some(goal) = &mut self.goal {
            goal.position += by;
        }
    }

    /// Turns the goal about its own axes.
    pub(crate) fn turn_goal(&mut self, by: DQuat) {
        if let Some(goal) = &mut self.goal {
            goal.rotation *= by;
        }
    }

    pub(crate) fn shift(&mut self, by: DVec3) {
        self.pose.position += by;
        self.move_goal(by);
        for point in [&mut self.focus, &mut self.pivot, &mut self.aim_point].into_iter().flatten() {
            *point += by;
        }
    }

    #[inline]
    pub(crate) fn is_drawable(&self) -> bool {
        let control = self.control.yaw_deg + self.control.pitch_deg;
        self.pose.is_finite() && self.lens.is_drawable() && control.is_finite()
    }
}

/// How much of each of the rig's effects a camera takes.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Amounts {
    /// Of `shake`, `impulses` and `recoil`.
    pub shake: f64,
    /// Of `bob` and `dip`.
    pub bob: f64,
    /// Of `handheld`, and the sway of `wield`.
    pub sway: f64,
}

impl Default for Amounts {
    fn default() -> Self {
        Self { shake: 1.0, bob: 1.0, sway: 1.0 }
    }
}
