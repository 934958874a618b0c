//! Swinging away from a wall before it hides the target.

use glam::DVec3;
use serde::Deserialize;

use crate::math::{Angles, Damper, Response, smoothstep};
use crate::report::{Fault, Meaning, Shape};
use crate::stages::check::{HALF_TURN, LENGTH, POSITIVE, SECONDS, in_range};
use crate::stages::probe::{POLE_WIDTH, Probe};
use crate::stages::{Context, Invalid, Shot, Stage};

/// Each whisker's angle as a fraction of the spread. Those nearer the boom matter more.
const FAN: [(f64, f64); 4] = [(-1.0, 0.4), (-0.5, 0.6), (0.5, 0.6), (1.0, 0.4)];
/// The target's speed, in metres a second, from which whiskers act in full.
const WALKING: f64 = 2.0;

/// `whiskers`: while the target moves, feels for walls on each side of the boom, and turns the
/// camera toward the open side.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Whiskers {
    /// How far they reach from the pivot: about the boom's length.
    pub length: f64,
    /// The angle from the boom to the outermost.
    pub spread_deg: f64,
    /// The fastest turn.
    pub turn_deg_s: f64,
    /// Upright things up to this wide are poles, and are not steered round.
    pub pole_width: f64,
    /// How long the turn takes to build and to die away.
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
    /// From −1 to 1: positive where there is more wall to the boom's left than to its right.
    fn feel(&self, shot: &Shot, cx: &mut Context<'_>) -> Result<f64, Fault> {
        let pivot = shot.pivot.ok_or(Fault::NoTarget)?;
        let probe = Probe { world: cx.world(), radius: 0.05 };
        let mut push = 0.0;
        for (across, weight) in FAN {
            // Level whiskers take no notice of floors and ceilings, which turning would not cure.
            let angles = Angles::new(shot.control.yaw_deg + across * self.spread_deg, 0.0);
            let direction = cx.rotation(angles) * DVec3::Z;
            let wall = probe.sweep(pivot, pivot + direction * self.length).filter(|hit| {
                probe.past_pole(pivot, direction, *hit, self.pole_width, cx.up()).is_none()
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
        let moving = smoothstep(0.0, WALKING, cx.horizontal(shot.goal()?.velocity).length());
        let push = if moving > 0.0 || cx.is_debugging() { self.feel(shot, cx)? } else { 0.0 };
        let before = self.rate.value();
        let damping = Response::Spring.over(self.damping_s);
        let after = self.rate.follow(push * moving * self.turn_deg_s, damping, dt);
        shot.steering.turn.yaw_deg += before.midpoint(after) * dt;
        Ok(())
    }

    fn reset(&mut self) {
        self.rate = Damper::at(0.0);
    }

    fn needs_target(&self) -> bool {
        true
    }

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, length: POSITIVE; spread_deg: HALF_TURN; turn_deg_s, pole_width: LENGTH; damping_s: SECONDS);
        Ok(())
    }
}
