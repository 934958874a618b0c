//! Whiskers: steers the camera away from a wall before it hides the target.
//!
//! Four horizontal sphere casts fan out from the pivot, two on each side of the boom. Each hit
//! pushes toward the other side, more strongly the nearer it is. The sum sets a damped yaw rate.

use glam::DVec3;
use serde::Deserialize;

use crate::math::{Angles, Damper, Response, smoothstep};
use crate::report::{Fault, Meaning, Shape};
use crate::stages::check::{HALF_TURN, LENGTH, POSITIVE, SECONDS, in_range};
use crate::stages::probe::{POLE_WIDTH, Probe};
use crate::stages::{Context, Invalid, Shot, Stage};

struct Whisker {
    /// Its angle from the boom, as a fraction of the spread.
    across: f64,
    weight: f64,
}

/// Inner whiskers weigh more, because their walls are nearer to hiding the target.
const FAN: [Whisker; 4] = [
    Whisker { across: -1.0, weight: 0.4 },
    Whisker { across: -0.5, weight: 0.6 },
    Whisker { across: 0.5, weight: 0.6 },
    Whisker { across: 1.0, weight: 0.4 },
];
/// The target's speed, in metres a second, at which whiskers have their full effect.
const FULL_EFFECT_SPEED: f64 = 2.0;

/// `whiskers`: while the target moves, probes for walls on each side of the boom, and turns the
/// camera toward the open side.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Whiskers {
    /// Their length from the pivot: about the boom's. Too low and they react too late; too high and
    /// distant walls steer the camera.
    pub length: f64,
    /// The angle from the boom to the outermost whisker. Too low gives no warning of a corner; too
    /// high and they react to walls that are not in the way.
    pub spread_deg: f64,
    /// The fastest turn. Too low and the boom hits the wall anyway; too high takes control from the
    /// player.
    pub turn_deg_s: f64,
    /// Upright obstacles up to this width are poles, and are ignored. Too low swerves at every
    /// post; too high ignores pillars.
    pub pole_width: f64,
    /// How long the turn takes to start and stop. Too low twitches; too high keeps turning after
    /// the wall has passed.
    pub damping_s: f64,
    #[serde(skip)]
    rate: Damper<f64>,
}

impl Default for Whiskers {
    fn default() -> Self {
        Self {
            length: 4.0,
            spread_deg: 30.0,
            turn_deg_s: 50.0,
            pole_width: POLE_WIDTH,
            damping_s: 0.8,
            rate: Damper::at(0.0),
        }
    }
}

impl Whiskers {
    /// The steering direction, from −1 to 1. It is positive when there is more wall on the boom's
    /// left.
    fn cast(&self, shot: &Shot, cx: &mut Context<'_>) -> Result<f64, Fault> {
        let pivot = shot.pivot.ok_or(Fault::NoTarget)?;
        let probe = Probe { world: cx.world(), radius: 0.05 };
        let mut push = 0.0;
        for Whisker { across, weight } in FAN {
            // The whiskers are horizontal, because yaw cannot avoid a floor or a ceiling.
            let angles = Angles::new(shot.control.yaw_deg + across * self.spread_deg, 0.0);
            let direction = cx.rotation(angles) * DVec3::Z;
            let wall = probe.sweep(pivot, pivot + direction * self.length).filter(|hit| {
                probe.distance_past_pole(pivot, direction, *hit, self.pole_width, cx.up()).is_none()
            });
            let free = wall.map_or(self.length, |hit| hit.distance);
            let meaning = if wall.is_some() { Meaning::Blocked } else { Meaning::Clear };
            cx.draw(Shape::Line(pivot, pivot + direction * free), meaning);
            push -= across.signum() * weight * (1.0 - free / self.length);
        }
        Ok(push)
    }
}

impl Stage for Whiskers {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let dt = cx.assist_dt(0.0);
        if dt == 0.0 && cx.dt > 0.0 {
            self.reset();
            return Ok(());
        }
        let moving =
            smoothstep(0.0, FULL_EFFECT_SPEED, cx.horizontal(shot.goal()?.velocity).length());
        let push = if moving > 0.0 || cx.is_debugging() { self.cast(shot, cx)? } else { 0.0 };
        let before = self.rate.value();
        let damping = Response::Spring.over(self.damping_s);
        let after = self.rate.follow(push * moving * self.turn_deg_s, damping, dt);
        shot.steering.turn.yaw_deg += before.midpoint(after) * dt;
        Ok(())
    }

    fn reset(&mut self) {
        self.rate = Damper::at(0.0);
    }

    fn inherit_state(&mut self, old: &Self) {
        self.rate = old.rate;
    }

    fn needs_target(&self) -> bool {
        true
    }

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, length: POSITIVE; spread_deg: HALF_TURN; turn_deg_s, pole_width: LENGTH; damping_s: SECONDS);
        Ok(())
    }
}
