//! A boom that the player swings round the goal.

use glam::{DVec2, DVec3};
use serde::Deserialize;

use super::fit::Fit;
use super::trail::{Trail, per_axis};
use crate::cues::Name;
use crate::math::{Angles, Damper, Pose, Ramp, ReferenceFrame, Response, smoothstep};
use crate::report::Fault;
use crate::stages::check::{COORDINATE, HALF_TURN, LENGTH, SECONDS, in_range};
use crate::stages::{Context, Invalid, Shot, Stage};

/// Looking up by this much is a low angle in full.
const LOW_ANGLE_DEG: f64 = 55.0;
/// How long a wheel step takes.
const ZOOM_S: f64 = 0.4;

/// `orbit`: rides a boom behind the goal, and faces the way that the player has turned it. It
/// needs no aim stage.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Orbit {
    /// The boom's length.
    pub distance: f64,
    /// The shortest and longest that the wheel, or `fit`, may make it. With none, neither does.
    pub range: Option<[f64; 2]>,
    /// Metres for each wheel step.
    pub zoom_step: f64,
    /// Sets the length so that the goal's sphere fills this part of the picture's narrower side.
    pub fit: Option<f64>,
    /// Moves the camera right and up, to look over a shoulder.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 2]"))]
    pub shoulder: DVec2,
    /// The state that moves it to the other shoulder.
    pub swap_when: Option<Name>,
    /// How long changing shoulders takes.
    pub swap_s: f64,
    /// The part of the boom that is left when looking up from low down.
    pub low_angle_boom: f64,
    /// How much the lens opens when looking up from low down.
    pub low_angle_widen_deg: f64,
    /// Sideways, up and in depth; or one time for all three.
    #[serde(deserialize_with = "per_axis")]
    #[cfg_attr(feature = "schema", schemars(with = "super::trail::PerAxis"))]
    pub damping_s: DVec3,
    /// `exponential` or `spring`.
    pub response: Response,
    /// The furthest that damping may leave the camera behind, as a part of the boom's length.
    pub max_lag: Option<f64>,
    /// The length that the player has chosen, which outlasts a reset.
    #[serde(skip)]
    zoom: Option<f64>,
    #[serde(skip)]
    motion: Motion,
}

#[derive(Clone, Debug, Default)]
struct Motion {
    trail: Trail,
    length: Damper<f64>,
    fit: Fit,
    swap: Ramp,
}

impl Default for Orbit {
    fn default() -> Self {
        Self {
            distance: 4.0,
            range: None,
            zoom_step: 0.25,
            fit: None,
            shoulder: DVec2::ZERO,
            swap_when: None,
            swap_s: 0.2,
            low_angle_boom: 1.0,
            low_angle_widen_deg: 0.0,
            damping_s: DVec3::ZERO,
            response: Response::Exponential,
            max_lag: None,
            zoom: None,
            motion: Motion::default(),
        }
    }
}

impl Orbit {
    /// A boom `distance` long, with the same damping along each axis.
    pub fn new(distance: f64, damping_s: f64) -> Self {
        Self { distance, damping_s: DVec3::splat(damping_s), ..Self::default() }
    }

    fn length(&mut self, shot: &Shot, cx: &Context<'_>) -> Result<f64, Fault> {
        let Some([least, most]) = self.range else {
            return Ok(self.zoom.unwrap_or(self.distance));
        };
        if let Some(fill) = self.fit {
            return self.motion.fit.step(fill, [least, most], shot, cx);
        }
        let zoom = self.zoom.unwrap_or(self.distance) - cx.look().zoom * self.zoom_step;
        let zoom = *self.zoom.insert(zoom.clamp(least, most));
        Ok(self.motion.length.approach(zoom, Response::Spring.over(ZOOM_S), cx.dt))
    }

    fn shoulder(&mut self, cx: &Context<'_>, dt: f64) -> DVec2 {
        let swapped = self.swap_when.as_ref().is_some_and(|state| cx.cues().state(state));
        self.shoulder * DVec2::new(1.0 - 2.0 * self.motion.swap.step(swapped, self.swap_s, dt), 1.0)
    }

    /// How much of a low angle this is, and what that and the shot's reach do to the boom.
    fn stretch(&self, shot: &Shot) -> (f64, f64) {
        let low = smoothstep(0.0, LOW_ANGLE_DEG, shot.control.pitch_deg);
        (low, shot.boom.scale * (1.0 + (self.low_angle_boom - 1.0) * low))
    }
}

impl Stage for Orbit {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let goal = shot.goal()?.position;
        let (low, stretch) = self.stretch(shot);
        shot.lens.widen(self.low_angle_widen_deg * low * cx.comfort().fov_effects);
        let boom = self.shoulder(cx, cx.dt).extend(self.length(shot, cx)? * stretch);

        let axes = cx.rotation(Angles::new(shot.control.yaw_deg, 0.0));
        let max_lag = self.max_lag.map(|part| part * boom.z);
        let lag = self.motion.trail.step(
            goal,
            ReferenceFrame::Rotated(axes),
            (self.response, self.damping_s),
            max_lag,
            cx,
        );
        let rotation = cx.rotation(shot.control);
        shot.pose = Pose::new(goal + axes * lag + rotation * boom, rotation);
        shot.boom.shoulder = axes * DVec3::X * boom.x;
        shot.heading = Some(axes * DVec3::NEG_Z);
        Ok(())
    }

    fn reset(&mut self) {
        self.motion = Motion::default();
    }

    fn shift(&mut self, by: DVec3) {
        self.motion.trail.shift(by);
    }

    fn adopt(&mut self, pose: Pose, shot: &mut Shot, cx: &Context<'_>) {
        let Some(goal) = shot.goal else { return };
        self.reset();
        let (offset, shoulder) = (pose.position - goal.position, self.shoulder(cx, 0.0));
        let length = (offset.length_squared() - shoulder.length_squared()).max(0.0).sqrt();
        shot.control = cx.placing(-offset, -shoulder.extend(length)).nearest_to(shot.control);
        self.motion.length = Damper::at(*self.zoom.insert(length / self.stretch(shot).1));
    }

    fn uses_control(&self) -> bool {
        true
    }

    fn needs_target(&self) -> bool {
        true
    }

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, distance, range, zoom_step, max_lag: LENGTH; fit, low_angle_boom: 0.01..=1.0;
            shoulder: COORDINATE; swap_s, damping_s: SECONDS; low_angle_widen_deg: HALF_TURN);
        Invalid::unless(self.fit.is_none() || self.range.is_some(), "fit", "needs a `range` too")
    }
}
