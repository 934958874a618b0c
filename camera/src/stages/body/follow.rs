//! Keeping an offset from the goal.

use glam::{DQuat, DVec3};
use serde::{Deserialize, Serialize};

use super::trail::{Trail, per_axis};
use crate::cues::Target;
use crate::math::{Angles, Pose, ReferenceFrame, Response, RotationDamper};
use crate::report::Fault;
use crate::stages::check::{COORDINATE, LENGTH, SECONDS, in_range};
use crate::stages::{Context, Invalid, Shot, Stage};

/// `follow`: trails the goal at an offset.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Follow {
    /// From the goal to the camera: right, up and back.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 3]"))]
    pub offset: DVec3,
    /// What the offset and the damping are measured along: `world`, `heading` or `target`.
    pub axes: Axes,
    /// Sideways, up and in depth; or one time for all three.
    #[serde(deserialize_with = "per_axis")]
    #[cfg_attr(feature = "schema", schemars(with = "super::trail::PerAxis"))]
    pub damping_s: DVec3,
    /// How long the axes take to turn with the target.
    pub turn_damping_s: f64,
    /// `exponential` or `spring`.
    pub response: Response,
    /// The furthest that damping may leave the camera behind, in metres.
    pub max_lag: Option<f64>,
    #[serde(skip)]
    trail: Trail,
    #[serde(skip)]
    turn: RotationDamper,
}

/// The axes of an offset from a target.
#[derive(Clone, Copy, Debug, Default, Deserialize, Eq, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Axes {
    /// The world's, tipped to the game's up.
    #[default]
    World,
    /// Turned by the target's yaw alone.
    Heading,
    /// The target's own, pitch and roll included.
    Target,
}

impl Follow {
    /// At `offset` along the world's axes, with the same damping along each.
    pub fn new(offset: DVec3, damping_s: f64) -> Self {
        Self { offset, damping_s: DVec3::splat(damping_s), ..Self::default() }
    }

    #[inline(always)]
    fn place(
        &mut self,
        axes: ReferenceFrame,
        shot: &mut Shot,
        cx: &Context<'_>,
    ) -> Result<(), Fault> {
        let goal = shot.goal()?.position;
        let lag = self.trail.step(goal, axes, (self.response, self.damping_s), self.max_lag, cx);
        let offset = axes * (self.offset * shot.boom.scale);
        shot.pose.position = goal + offset + axes * lag;
        shot.heading = Some(-offset);
        Ok(())
    }

    #[inline(never)]
    fn turn_and_place(&mut self, shot: &mut Shot, cx: &Context<'_>) -> Result<(), Fault> {
        let axes = if self.axes == Axes::World {
            cx.up_frame()
        } else {
            let damping = cx.smoothing(self.response, self.turn_damping_s);
            ReferenceFrame::Rotated(self.turn.follow(
                self.undamped_axes(shot.goal()?, cx),
                damping,
                cx.dt,
            ))
        };
        self.place(axes, shot, cx)
    }

    fn undamped_axes(&self, goal: &Target, cx: &Context<'_>) -> DQuat {
        match self.axes {
            Axes::World => cx.up_frame().rotation(),
            Axes::Heading => cx.rotation(Angles::new(cx.facing(goal).yaw_deg, 0.0)),
            Axes::Target => goal.rotation.normalize(),
        }
    }
}

impl Stage for Follow {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        // Written apart, so that the commonest case compiles to no turning at all.
        match (self.axes, cx.up_frame()) {
            (Axes::World, ReferenceFrame::World) => self.place(ReferenceFrame::World, shot, cx),
            _ => self.turn_and_place(shot, cx),
        }
    }

    fn reset(&mut self) {
        (self.trail, self.turn) = Default::default();
    }

    fn shift(&mut self, by: DVec3) {
        self.trail.shift(by);
    }

    fn adopt(&mut self, pose: Pose, shot: &mut Shot, cx: &Context<'_>) {
        let Some(goal) = &shot.goal else { return };
        self.reset();
        let frame = Pose::new(goal.position, self.undamped_axes(goal, cx));
        self.trail.set(frame.to_local(pose.position) - self.offset * shot.boom.scale);
    }

    fn needs_target(&self) -> bool {
        true
    }

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, offset: COORDINATE; damping_s, turn_damping_s: SECONDS; max_lag: LENGTH);
        Ok(())
    }
}
