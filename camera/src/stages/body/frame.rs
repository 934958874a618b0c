//! Framing by moving the camera, with a fixed rotation: side-scrolling, top-down and isometric
//! views.
//!
//! The goal drags a dead zone (a camera window) by its edges. The camera follows the centre of that
//! zone with damping, and a hard limit then clamps the total offset on screen.

use glam::{DVec2, DVec3};
use serde::Deserialize;

use crate::math::{Angles, Pose, ReferenceFrame, Response};
use crate::report::{Fault, Meaning, Shape};
use crate::stages::check::{ANGLE, FRACTION, LENGTH, PITCH, POSITIVE, SCREEN, SECONDS, numbers};
use crate::stages::toolkit::{FitDistance, PositionDamper, per_axis};
use crate::stages::{Context, Shot, Stage};

/// `frame`: faces one direction, and moves to keep the goal at a screen position. It needs no aim
/// stage.
#[doc(alias("PositionComposer", "FramingTransposer", "CameraWindow"))]
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Frame {
    /// The direction that it faces: 0 is −Z, and positive turns left. 45 gives an isometric look.
    pub yaw_deg: f64,
    /// The pitch: positive looks up. Too flat and objects hide each other; too steep and heights
    /// are hard to judge.
    pub pitch_deg: f64,
    /// The distance to the goal. Too low gives no warning of what is coming; too high and
    /// characters are hard to read.
    pub distance: f64,
    /// Sets the distance so that the goal's sphere fills this fraction of the screen's shorter
    /// side. Too low wastes the screen; too high leaves no margin.
    pub fit: Option<f64>,
    /// The minimum and maximum distance for `fit`. Too narrow and a spread group is cropped; too
    /// wide and the scale keeps changing.
    pub range: [f64; 2],
    /// The goal's screen position, from −1 to 1 with y up. Off centre shows more of the other side;
    /// too far and it is blind on one side.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 2]"))]
    pub screen: DVec2,
    /// How far the goal may move from `screen`, across and up, before the camera follows. Too low
    /// and every step moves the view; too high and the player runs near the edge.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 2]"))]
    pub dead_zone: DVec2,
    /// The dead zone in depth, in metres. Too low and the scale of the scene pumps; too high and
    /// the target's size varies.
    pub dead_depth: f64,
    /// The furthest that the goal may ever be from `screen`, across and up. Too low cuts the
    /// damping short with a jerk; too high and a fast target reaches the edge.
    #[cfg_attr(feature = "schema", schemars(with = "Option<[f64; 2]>"))]
    pub hard_limit: Option<DVec2>,
    /// How long it takes to catch up: sideways, up and in depth, or one time for all three. Too low
    /// jerks at the dead zone's edge; too high feels floaty.
    #[serde(deserialize_with = "per_axis")]
    #[cfg_attr(feature = "schema", schemars(with = "crate::stages::toolkit::PerAxis"))]
    pub damping_s: DVec3,
    /// The damping curve: `exponential` starts at once, and `spring` starts smoothly.
    pub response: Response,
    #[serde(skip)]
    motion: Motion,
}

#[derive(Clone, Copy, Debug, Default)]
struct Motion {
    /// The world position of the dead zone's centre.
    window_center: Option<DVec3>,
    lag: PositionDamper,
    fit: FitDistance,
}

impl Default for Frame {
    fn default() -> Self {
        Self {
            yaw_deg: 0.0,
            pitch_deg: 0.0,
            distance: 10.0,
            fit: None,
            range: [2.0, 50.0],
            screen: DVec2::ZERO,
            dead_zone: DVec2::ZERO,
            dead_depth: 0.0,
            hard_limit: None,
            damping_s: DVec3::ZERO,
            response: Response::Exponential,
            motion: Motion::default(),
        }
    }
}

impl Stage for Frame {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let axes = cx.rotation(Angles::new(self.yaw_deg, self.pitch_deg));
        let goal = Pose::new(shot.goal()?.position, axes);
        let distance = match self.fit {
            Some(fill) => self.motion.fit.step(fill, self.range, shot, cx)?,
            None => self.distance * shot.boom.scale,
        };
        let half_size = DVec2::new(cx.aspect(), 1.0) * shot.lens.half_height(distance);
        let clear = cx.safe_area();
        let screen = clear.place(self.screen);
        let dead_zone = self.dead_zone * clear.size();

        let dead = (dead_zone * half_size).extend(self.dead_depth);
        let in_dead_zone =
            goal.to_local(self.motion.window_center.unwrap_or(goal.position)).clamp(-dead, dead);
        let window_center = *self.motion.window_center.insert(goal.to_world(in_dead_zone));
        let frame = ReferenceFrame::Rotated(axes);
        let lag =
            self.motion.lag.step(window_center, frame, self.response, self.damping_s, None, cx);
        let mut offset = in_dead_zone + lag;
        let depth = (distance + offset.z).max(shot.lens.near);
        let in_view = shot.lens.unproject(screen, distance, cx.aspect());
        if let Some(limit) = self.hard_limit.map(|limit| limit * clear.size()) {
            let edge = |screen| in_view - shot.lens.unproject(screen, depth, cx.aspect());
            let low = edge(screen + limit);
            let high = edge(screen - limit);
            offset = offset.max(low).min(high).with_z(offset.z);
            self.motion.lag.set_lag(offset - in_dead_zone);
            cx.draw(Shape::ScreenBox(screen, limit), Meaning::Blocked);
        }
        cx.draw(Shape::ScreenBox(screen, dead_zone), Meaning::Clear);
        shot.pose = Pose::new(goal.to_world(offset - in_view), axes);
        // With a fixed rotation, nothing looks at a group's centre. It may be inside a wall.
        shot.status.focus_is_group_center = !cx.subjects().is_empty() && shot.goal()?.height == 0.0;
        Ok(())
    }

    fn reset(&mut self) {
        self.motion = Motion::default();
    }

    fn shift(&mut self, by: DVec3) {
        self.motion.window_center = self.motion.window_center.map(|center| center + by);
        self.motion.lag.shift(by);
    }

    fn inherit_state(&mut self, old: &Self) {
        self.motion = old.motion;
    }

    fn needs_target(&self) -> bool {
        true
    }

    numbers!(yaw_deg: ANGLE; pitch_deg: PITCH; distance, range: POSITIVE; fit: 0.01..=1.0;
        screen: SCREEN; dead_zone, hard_limit: FRACTION; dead_depth: LENGTH; damping_s: SECONDS);
}
