//! The camera state that passes from stage to stage.

use glam::{DQuat, DVec3};
use serde::{Deserialize, Serialize};

use super::check::{AMOUNT, Settings, numbers};
use crate::cues::Target;
use crate::lens::Lens;
use crate::math::{Angles, Pose};
use crate::report::Fault;

/// One virtual camera's state in this frame, as far as its stages have computed it.
///
/// It is rebuilt from the rig and the cues on every frame. State that must last belongs in a stage.
#[doc(alias("CameraState", "FMinimalViewInfo"))]
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shot {
    /// The camera's position and rotation.
    pub pose: Pose,
    /// The camera's lens.
    pub lens: Lens,
    /// What the body follows. It starts as the camera's `follow` target.
    pub goal: Option<Target>,
    /// The point that the aim looks at, and that must stay on screen. It starts as the position of
    /// the `look_at` target, or else of the `follow` target.
    pub focus: Option<DVec3>,
    /// The root of the boom. Collision keeps a clear line from here to the camera, and pulls the
    /// camera toward it.
    pub pivot: Option<DVec3>,
    /// The yaw and pitch that the player has turned the camera to (the control rotation).
    pub control: Angles,
    /// The direction in which "forward" moves the player, if it is not the camera's own. It need not
    /// be horizontal.
    pub heading: Option<DVec3>,
    /// Set by a stage that jumps on purpose.
    pub cut: bool,
    /// How stages influence the control rotation.
    pub steering: Steering,
    /// The shape of the boom.
    pub boom: Boom,
    /// How the host should draw this shot.
    pub display: Display,
    /// Where the audio listener stands.
    pub hearing: Hearing,
    /// What the camera's own effects add to `pose`, in its local space. The brain applies it with the
    /// rig's effects, so that collision and picking do not see it.
    pub noise: Option<Pose>,
    /// How strongly the rig's effects apply to this camera.
    pub amounts: Amounts,
    /// Conditions that stages report to the brain and to the audit.
    pub status: Status,
}

/// How stages influence the control rotation.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Steering {
    /// The turn that steering stages propose. It is applied only while there is no look input.
    pub turn: Angles,
    /// Scales the next frame's mouse input. It applies one frame late on purpose, because the
    /// player reacts to the last image that they saw.
    pub mouse_scale: f64,
    /// Scales the next frame's look stick input.
    pub stick_scale: f64,
    /// How far the image is rolled to the left of the control rotation. The next frame's look input
    /// is rotated by it, so that the camera turns along the image's axes.
    pub roll_deg: f64,
}

/// The shape of the boom (spring arm) between the pivot and the camera.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Boom {
    /// Multiplies the length that the body would use. Goal stages set it.
    pub scale: f64,
    /// The sideways part of the camera's offset, in world space. Collision removes it first.
    pub shoulder: DVec3,
    /// Whether collision shortens the boom before a wall arrives. A body that cuts to another
    /// position when it is blocked turns this off, so that its camera stays still until then.
    pub predicts_walls: bool,
}

/// How the host should draw a shot. These values are copied to the [`View`](crate::View).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Display {
    /// The opacity of the player's character, from 0 to 1.
    pub avatar_opacity: f64,
    /// The fraction of the screen's height that black bars cover.
    pub letterbox: f64,
    /// How far the player is aiming down sights, from 0 to 1.
    pub sights: f64,
    /// The world point under the crosshair.
    pub aim_point: Option<DVec3>,
}

/// Where the view's [`Listener`](crate::Listener) stands, on the line from the camera to its subject.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hearing {
    /// From 0, at the camera, to 1, at the subject. It starts as the camera's `listener` key.
    pub toward_subject: f64,
    /// The subject, if it is not the pivot: for example, the ground that a map camera looks at.
    pub subject: Option<DVec3>,
}

/// Conditions that stages report to the brain and to the audit.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Status {
    /// The focus is out of sight on purpose.
    pub blind_spot: bool,
    /// The camera has nothing left to show, as when a lock-on target dies. It stops being a
    /// candidate until its state is turned on again, or its zone is entered again.
    pub resigns: bool,
    /// The player dragged the view directly in this step, so abrupt motion is not a fault.
    pub dragged: bool,
    /// The camera has found no free space since it started, so it may be inside a wall. Draw black.
    pub walled_in: bool,
    /// The focus is only the centre of the other subjects. It is not a subject while a wall hides it.
    pub focus_is_group_center: bool,
    /// Collision had no way to move the camera clear, so it jumped. [`Shot::cut`] is set too.
    pub forced_cut: bool,
    /// A clip places the camera, so the player is not steering by this view.
    pub plays_clip: bool,
    /// How far stages have rolled the view to the left on purpose. The audit does not count that as a
    /// tilted horizon.
    pub intended_roll_deg: f64,
}

/// How strongly each of the rig's effects applies to one camera. 1 is the effect as the rig defines
/// it, and 0 turns it off.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Amounts {
    /// Scales `shake`, `impulses` and `recoil`. Too low and hits have no weight; too high and the
    /// player cannot aim, above all through a long lens.
    pub shake: f64,
    /// Scales `bob` and `dip`. Too low and walking feels like gliding; too high causes motion
    /// sickness.
    pub bob: f64,
    /// Scales `handheld`, and the sway of `wield`. Too low looks like a tripod; too high looks drunk.
    pub sway: f64,
}

impl Default for Amounts {
    fn default() -> Self {
        Self { shake: 1.0, bob: 1.0, sway: 1.0 }
    }
}

impl Settings for Amounts {
    numbers!(shake, bob, sway: AMOUNT);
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
            heading: None,
            cut: false,
            steering: Steering {
                turn: Angles::ZERO,
                mouse_scale: 1.0,
                stick_scale: 1.0,
                roll_deg: 0.0,
            },
            boom: Boom { scale: 1.0, shoulder: DVec3::ZERO, predicts_walls: true },
            display: Display { avatar_opacity: 1.0, letterbox: 0.0, sights: 0.0, aim_point: None },
            hearing: Hearing { toward_subject: 1.0, subject: None },
            noise: None,
            amounts: Amounts::default(),
            status: Status::default(),
        }
    }
}

impl Shot {
    /// The goal, for a stage that requires one.
    ///
    /// # Errors
    ///
    /// [`Fault::NoTarget`] if the camera follows nothing.
    pub fn goal(&self) -> Result<&Target, Fault> {
        self.goal.as_ref().ok_or(Fault::NoTarget)
    }

    /// The focus, for a stage that requires one.
    ///
    /// # Errors
    ///
    /// [`Fault::NoTarget`] if the camera neither looks at nor follows anything.
    pub fn focus(&self) -> Result<DVec3, Fault> {
        self.focus.ok_or(Fault::NoTarget)
    }

    /// The depth of the focus along the view direction. It is never less than the near plane's.
    ///
    /// # Errors
    ///
    /// As [`Self::focus`].
    pub fn focus_depth(&self) -> Result<f64, Fault> {
        Ok((-self.pose.to_local(self.focus()?).z).max(self.lens.near))
    }

    /// Moves the goal, if there is one, by a world offset.
    pub fn move_goal(&mut self, by: DVec3) {
        if let Some(goal) = &mut self.goal {
            goal.position += by;
        }
    }

    /// Rotates the goal, if there is one, about its local axes.
    pub fn turn_goal(&mut self, by: DQuat) {
        if let Some(goal) = &mut self.goal {
            goal.rotation *= by;
        }
    }

    /// The far end of the listener's line. A shot of nothing is heard from the camera.
    #[inline]
    pub(crate) fn heard_subject(&self) -> DVec3 {
        self.hearing.subject.or(self.pivot).or(self.focus).unwrap_or(self.pose.position)
    }

    /// Moves [`Self::noise`] into the pose.
    pub(crate) fn apply_noise(&mut self) {
        if let Some(noise) = self.noise.take() {
            let position = self.pose.to_world(noise.position);
            self.pose = Pose::new(position, self.pose.rotation * noise.rotation);
        }
    }

    /// Moves every world position in the shot.
    pub(crate) fn shift(&mut self, by: DVec3) {
        self.pose.position += by;
        self.move_goal(by);
        let Self { focus, pivot, display, hearing, .. } = self;
        let points = [focus, pivot, &mut display.aim_point, &mut hearing.subject];
        for point in points.into_iter().flatten() {
            *point += by;
        }
    }

    /// Whether the pose, the lens and the control rotation are all finite and in range.
    #[inline]
    pub(crate) fn is_drawable(&self) -> bool {
        let control = self.control.yaw_deg + self.control.pitch_deg;
        self.pose.is_finite() && self.lens.is_drawable() && control.is_finite()
    }
}
