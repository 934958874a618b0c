//! A third-person orbit camera on a boom (spring arm).
//!
//! Damping applies only to the goal's movement, in axes that turn with the yaw. Look input is never
//! damped, and orbiting never slides the subject across the screen. Collision is a separate stage,
//! `collide`.

use glam::{DVec2, DVec3};
use serde::Deserialize;

use crate::cues::Condition;
use crate::math::{Angles, Damper, Pose, Ramp, ReferenceFrame, Response, smoothstep};
use crate::report::Fault;
use crate::stages::check::{COORDINATE, HALF_TURN, LENGTH, SECONDS, numbers};
use crate::stages::toolkit::{FitDistance, PositionDamper, per_axis};
use crate::stages::{Context, Invalid, Reads, Shot, Stage};

/// The upward pitch at which the low-angle settings have their full effect.
const LOW_ANGLE_DEG: f64 = 55.0;
/// How long one wheel step takes.
const ZOOM_S: f64 = 0.4;
/// How long the lens takes to follow the pitch, which a mouse can change in one frame.
const LOW_ANGLE_LENS_S: f64 = 0.4;

/// `orbit`: places the camera on a boom behind the goal, facing the way that the player has turned
/// it. It needs no aim stage.
#[doc(alias("SpringArm", "OrbitalFollow", "FreeLook", "ThirdPersonFollow"))]
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Orbit {
    /// The boom's length. Too low and the character blocks the view; too high feels detached, and
    /// hits walls more often.
    pub distance: f64,
    /// The minimum and maximum length for the wheel or `fit`. With none, the length is fixed. Too
    /// low a minimum enters the character; too high a maximum shows too much of the level.
    pub range: Option<[f64; 2]>,
    /// The metres per wheel step. Too low needs a lot of scrolling; too high skips the length that
    /// the player wants.
    pub zoom_step: f64,
    /// Sets the length so that the goal's sphere fills this fraction of the screen's shorter side.
    /// Too low wastes the screen; too high leaves no margin.
    pub fit: Option<f64>,
    /// The over-the-shoulder offset, right and up. Too low and the character covers the crosshair;
    /// too high and the view feels lopsided.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 2]"))]
    pub shoulder: DVec2,
    /// The state or condition that moves the camera to the other shoulder.
    pub swap_when: Option<Condition>,
    /// How long changing shoulders takes. Too low looks like a cut; too high and the character
    /// blocks the aim meanwhile.
    pub swap_s: f64,
    /// The fraction of the boom that remains when looking up. Too low and the character fills the
    /// screen; too high and the camera hits the floor.
    pub low_angle_boom: f64,
    /// How much the field of view grows when looking up. Too low feels cramped; too high and
    /// pitching looks like a zoom.
    pub low_angle_widen_deg: f64,
    /// How long it takes to catch up: sideways, up and in depth, or one time for all three. Too low
    /// copies every step; too high feels floaty, and spoils aiming.
    #[serde(deserialize_with = "per_axis")]
    #[cfg_attr(feature = "schema", schemars(with = "crate::stages::toolkit::PerAxis"))]
    pub damping_s: DVec3,
    /// The damping curve: `exponential` starts at once, and `spring` starts smoothly.
    pub response: Response,
    /// The largest lag from damping, as a fraction of the boom's length. Too low feels like hitting
    /// the end of a rope; too high and a fast target leaves the screen.
    pub max_lag: Option<f64>,
    /// What the player has added to `distance`, which may itself be driven. A reset keeps it.
    #[serde(skip)]
    zoom: f64,
    #[serde(skip)]
    motion: Motion,
}

#[derive(Clone, Copy, Debug, Default)]
struct Motion {
    lag: PositionDamper,
    zoom: Damper<f64>,
    low_angle_lens: Damper<f64>,
    fit: FitDistance,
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
            zoom: 0.0,
            motion: Motion::default(),
        }
    }
}

impl Orbit {
    /// A boom of length `distance`, with the same damping on each axis.
    pub fn new(distance: f64, damping_s: f64) -> Self {
        Self { distance, damping_s: DVec3::splat(damping_s), ..Self::default() }
    }

    fn length(&mut self, shot: &Shot, cx: &Context<'_>) -> Result<f64, Fault> {
        let Some([min, max]) = self.range else {
            return Ok((self.distance + self.zoom).max(0.0));
        };
        if let Some(fill) = self.fit {
            return self.motion.fit.step(fill, [min, max], shot, cx);
        }
        let distance = self.unzoomed_length();
        self.zoom =
            (self.zoom - cx.look().zoom * self.zoom_step).clamp(min - distance, max - distance);
        let zoom =
            self.motion.zoom.approach(self.zoom, Response::Spring.over(ZOOM_S), cx.real_dt());
        Ok((distance + zoom).max(0.0))
    }

    fn unzoomed_length(&self) -> f64 {
        self.range.map_or(self.distance, |[min, max]| self.distance.clamp(min, max))
    }

    fn shoulder(&mut self, cx: &Context<'_>, dt: f64) -> DVec2 {
        let swapped = self.swap_when.as_ref().is_some_and(|when| when.is_true(cx.cues()));
        self.shoulder * DVec2::new(1.0 - 2.0 * self.motion.swap.step(swapped, self.swap_s, dt), 1.0)
    }

    /// The low-angle weight, and the boom's scale from that and from the goal stages.
    fn boom_scale(&self, shot: &Shot) -> (f64, f64) {
        let low = smoothstep(0.0, LOW_ANGLE_DEG, shot.control.pitch_deg);
        (low, shot.boom.scale * (1.0 + (self.low_angle_boom - 1.0) * low))
    }
}

impl Stage for Orbit {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let goal = shot.goal()?.position;
        let (low, boom_scale) = self.boom_scale(shot);
        if self.low_angle_widen_deg != 0.0 {
            let damping = Response::Spring.over(LOW_ANGLE_LENS_S);
            let weight = self.motion.low_angle_lens.follow(low, damping, cx.dt);
            shot.lens.widen(self.low_angle_widen_deg * weight * cx.comfort().fov_effects);
        }
        let boom = self.shoulder(cx, cx.dt).extend(self.length(shot, cx)? * boom_scale);

        let axes = cx.rotation(Angles::new(shot.control.yaw_deg, 0.0));
        let max_lag = self.max_lag.map(|fraction| fraction * boom.z);
        let lag = self.motion.lag.step(
            goal,
            ReferenceFrame::Rotated(axes),
            self.response,
            self.damping_s,
            max_lag,
            cx,
        );
        let rotation = cx.rotation(shot.control);
        shot.pose = Pose::new(goal + axes * lag + rotation * boom, rotation);
        shot.boom.shoulder = axes * DVec3::X * boom.x;
        shot.heading = Some(axes * DVec3::NEG_Z);
        Ok(())
    }

    fn reads(&self, reads: &mut Reads) {
        reads.condition(&self.swap_when);
    }

    fn reset(&mut self) {
        self.motion = Motion::default();
    }

    fn shift(&mut self, by: DVec3) {
        self.motion.lag.shift(by);
    }

    fn adopt(&mut self, pose: Pose, shot: &mut Shot, cx: &Context<'_>) {
        let Some(goal) = shot.goal else { return };
        self.reset();
        let offset = pose.position - goal.position;
        let shoulder = self.shoulder(cx, 0.0);
        let length = (offset.length_squared() - shoulder.length_squared()).max(0.0).sqrt();
        shot.control = cx.placing(-offset, -shoulder.extend(length)).nearest_to(shot.control);
        self.zoom = length / self.boom_scale(shot).1 - self.unzoomed_length();
        self.motion.zoom = Damper::at(self.zoom);
        shot.control += cx.look_turn();
    }

    fn inherit_state(&mut self, old: &Self) {
        self.motion = old.motion;
        // A new `distance` replaces the player's zoom.
        if self.distance == old.distance && self.range.is_some() == old.range.is_some() {
            self.zoom = old.zoom;
        }
    }

    fn uses_control(&self) -> bool {
        true
    }

    fn needs_target(&self) -> bool {
        true
    }

    numbers!(distance, range, zoom_step, max_lag: LENGTH; fit, low_angle_boom: 0.01..=1.0;
        shoulder: COORDINATE; swap_s, damping_s: SECONDS; low_angle_widen_deg: HALF_TURN);

    fn check(&self) -> Result<(), Invalid> {
        Invalid::unless(self.fit.is_none() || self.range.is_some(), "fit", "needs a `range` too")
    }
}
