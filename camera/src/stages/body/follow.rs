//! A follow camera: keeps a fixed offset from the goal, with damping on each axis.

use glam::{DQuat, DVec3};
use serde::{Deserialize, Serialize};

use crate::cues::Target;
use crate::math::{
    Angles, Pose, ReferenceFrame, Response, RotationDamper, TurnSmoother, smoothstep,
};
use crate::report::Fault;
use crate::stages::check::{COORDINATE, LENGTH, SECONDS, numbers};
use crate::stages::toolkit::{PositionDamper, TrackLean, ease_turn, per_axis};
use crate::stages::{Context, Shot, Stage};

/// The sines of the pitches between which a goal's heading passes from its nose to its side: 60° and
/// 85°.
const STEEP: [f64; 2] = [0.866, 0.996];

/// `follow`: follows the goal at an offset.
#[doc(alias("Transposer", "CinemachineFollow", "CameraLag"))]
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Follow {
    /// The offset from the goal to the camera: right, up and back. Too short hides the
    /// surroundings; too long feels distant and slow.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 3]"))]
    pub offset: DVec3,
    /// The axes of the offset and the damping: `world`, `heading` or `target`.
    pub axes: Axes,
    /// How long it takes to catch up: sideways, up and in depth, or one time for all three. Too low
    /// copies every bump; too high feels floaty, and the target gets away.
    #[serde(deserialize_with = "per_axis")]
    #[cfg_attr(feature = "schema", schemars(with = "crate::stages::toolkit::PerAxis"))]
    pub damping_s: DVec3,
    /// How long the axes take to turn with the target. Too low and the world whips around; too high
    /// and the camera looks at its side after a turn.
    pub turn_damping_s: f64,
    /// The damping curve: `exponential` starts at once, and `spring` starts smoothly.
    pub response: Response,
    /// The largest lag from damping, in metres. Too low feels like hitting the end of a rope; too
    /// high and a fast target gets away.
    pub max_lag: Option<f64>,
    #[serde(skip)]
    lag: PositionDamper,
    #[serde(skip)]
    turn: RotationDamper,
    #[serde(skip)]
    jumps: TurnSmoother,
    /// The last horizontal direction of the `heading` axes, in the up frame.
    #[serde(skip)]
    heading: DVec3,
    #[serde(skip)]
    lean: TrackLean,
}

/// The axes of an offset from a target.
#[derive(Clone, Copy, Debug, Default, Deserialize, Eq, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Axes {
    /// The world's axes, aligned with the game's up vector.
    #[default]
    World,
    /// Axes that follow only the target's yaw, except that they lean with it on a steep track.
    Heading,
    /// The target's local axes, including pitch and roll.
    Target,
}

impl Follow {
    /// A body at `offset` on the world's axes, with the same damping on each.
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
        let lag = self.lag.step(goal, axes, self.response, self.damping_s, self.max_lag, cx);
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
            let wanted = self.undamped_axes(shot.goal()?, cx);
            let wanted = ease_turn(&mut self.jumps, wanted, cx);
            ReferenceFrame::Rotated(self.turn.follow(wanted, damping, cx.dt))
        };
        self.place(axes, shot, cx)
    }

    fn undamped_axes(&mut self, goal: &Target, cx: &Context<'_>) -> DQuat {
        match self.axes {
            Axes::World => cx.up_frame().rotation(),
            Axes::Heading => {
                self.heading = heading(cx.up_frame().conjugate() * goal.rotation, self.heading);
                let level = cx.rotation(Angles::new(Angles::toward(self.heading).yaw_deg, 0.0));
                self.lean.rotation(goal, cx) * level
            }
            Axes::Target => goal.rotation.normalize(),
        }
    }
}

/// The horizontal direction of a rotation, kept the same through a loop or a somersault.
fn heading(rotation: DQuat, last: DVec3) -> DVec3 {
    let forward = rotation * DVec3::NEG_Z;
    let nose = forward.with_y(0.0);
    // Over the top of a loop, the nose points back the way that it came.
    let is_over_the_top = (rotation * DVec3::Y).y < 0.0 && nose.dot(last) < 0.0;
    // Near the vertical the nose has no heading, but the side has.
    let from_side = DVec3::Y.cross(rotation * DVec3::X);
    let steepness = smoothstep(STEEP[0], STEEP[1], forward.y.abs());
    from_side * steepness + if is_over_the_top { -nose } else { nose }
}

impl Stage for Follow {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        // A separate fast path, so that the most common case compiles to no rotations at all.
        match (self.axes, cx.up_frame()) {
            (Axes::World, ReferenceFrame::World) => self.place(ReferenceFrame::World, shot, cx),
            _ => self.turn_and_place(shot, cx),
        }
    }

    fn reset(&mut self) {
        self.lag = PositionDamper::default();
        self.turn = RotationDamper::default();
        self.jumps = TurnSmoother::default();
        self.heading = DVec3::ZERO;
        self.lean = TrackLean::default();
    }

    fn shift(&mut self, by: DVec3) {
        self.lag.shift(by);
        // A warp is a cut, so a turn that comes with it needs no easing.
        self.jumps = TurnSmoother::default();
    }

    fn adopt(&mut self, pose: Pose, shot: &mut Shot, cx: &Context<'_>) {
        let Some(goal) = &shot.goal else { return };
        self.reset();
        let frame = Pose::new(goal.position, self.undamped_axes(goal, cx));
        self.lag.set_lag(frame.to_local(pose.position) - self.offset * shot.boom.scale);
    }

    fn inherit_state(&mut self, old: &Self) {
        self.lag = old.lag;
        if self.axes == old.axes {
            self.turn = old.turn;
            self.jumps = old.jumps;
            self.heading = old.heading;
            self.lean = old.lean;
        }
    }

    fn needs_target(&self) -> bool {
        true
    }

    numbers!(offset: COORDINATE; damping_s, turn_damping_s: SECONDS; max_lag: LENGTH);
}
