//! Composing by sliding the camera, without turning it.

use glam::{DVec2, DVec3};
use serde::Deserialize;

use super::fit::Fit;
use super::trail::{Trail, per_axis};
use crate::math::{Angles, Pose, ReferenceFrame, Response};
use crate::report::{Fault, Meaning, Shape};
use crate::stages::check::{ANGLE, FRACTION, LENGTH, PITCH, POSITIVE, SCREEN, SECONDS, in_range};
use crate::stages::{Context, Invalid, Shot, Stage};

/// `frame`: faces one way, and slides to keep the goal at a place on the screen. It needs no aim
/// stage.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Frame {
    /// The way it faces: 0 is −Z, and positive turns left.
    pub yaw_deg: f64,
    /// The way it faces: positive looks up.
    pub pitch_deg: f64,
    /// How far ahead the goal is kept.
    pub distance: f64,
    /// Sets the distance so that the goal's sphere fills this part of the picture's narrower side.
    pub fit: Option<f64>,
    /// The least and greatest distance that `fit` may choose.
    pub range: [f64; 2],
    /// Where the goal belongs, from −1 to 1 with y up.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 2]"))]
    pub screen: DVec2,
    /// How far the goal may stray from there, across and up, before the camera moves.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 2]"))]
    pub dead_zone: DVec2,
    /// How far it may stray in depth, in metres.
    pub dead_depth: f64,
    /// How far damping may ever let it stray, across and up.
    #[cfg_attr(feature = "schema", schemars(with = "Option<[f64; 2]>"))]
    pub hard_limit: Option<DVec2>,
    /// Sideways, up and in depth; or one time for all three.
    #[serde(deserialize_with = "per_axis")]
    #[cfg_attr(feature = "schema", schemars(with = "super::trail::PerAxis"))]
    pub damping_s: DVec3,
    /// `exponential` or `spring`.
    pub response: Response,
    #[serde(skip)]
    motion: Motion,
}

#[derive(Clone, Debug, Default)]
struct Motion {
    /// The middle of the dead zone, which the goal drags along by its edges.
    anchor: Option<DVec3>,
    trail: Trail,
    fit: Fit,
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
        let metres = DVec2::new(cx.aspect(), 1.0) * shot.lens.half_height(distance);

        let dead = (self.dead_zone * metres).extend(self.dead_depth);
        let slack = goal.to_local(self.motion.anchor.unwrap_or(goal.position)).clamp(-dead, dead);
        let anchor = *self.motion.anchor.insert(goal.to_world(slack));
        let damping = (self.response, self.damping_s);
        let mut stray = slack
            + self.motion.trail.step(anchor, ReferenceFrame::Rotated(axes), damping, None, cx);
        let depth = (distance + stray.z).max(shot.lens.near);
        let place = shot.lens.unproject(self.screen, distance, cx.aspect());
        if let Some(limit) = self.hard_limit {
            let edge = |screen| place - shot.lens.unproject(screen, depth, cx.aspect());
            let (low, high) = (edge(self.screen + limit), edge(self.screen - limit));
            stray = stray.max(low).min(high).with_z(stray.z);
            self.motion.trail.set(stray - slack);
            cx.draw(Shape::ScreenBox(self.screen, limit), Meaning::Blocked);
        }
        cx.draw(Shape::ScreenBox(self.screen, self.dead_zone), Meaning::Clear);
        shot.pose = Pose::new(goal.to_world(stray - place), axes);
        Ok(())
    }

    fn reset(&mut self) {
        self.motion = Motion::default();
    }

    fn shift(&mut self, by: DVec3) {
        self.motion.anchor = self.motion.anchor.map(|anchor| anchor + by);
        self.motion.trail.shift(by);
    }

    fn needs_target(&self) -> bool {
        true
    }

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, yaw_deg: ANGLE; pitch_deg: PITCH; distance, range: POSITIVE; fit: 0.01..=1.0;
            screen: SCREEN; dead_zone, hard_limit: FRACTION; dead_depth: LENGTH; damping_s: SECONDS);
        Ok(())
    }
}
