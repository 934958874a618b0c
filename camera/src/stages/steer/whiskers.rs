//! Whiskers: steers the camera away from a wall before it hides the target.
//!
//! Four horizontal sphere casts fan out from the pivot, two on each side of the boom. Each hit
//! pushes toward the other side, more strongly the nearer it is. The sum drives a yaw offset,
//! which decays, so that a wall leaves no lasting change in the view.
//!
//! One whisker is cast on each fixed step, in turn, so the cost and the result are the same at any
//! frame rate.

use glam::DVec3;
use serde::Deserialize;

use crate::math::{Angles, Damper, Response, smoothstep};
use crate::report::{Fault, Meaning, Shape};
use crate::stages::check::{HALF_TURN, LENGTH, POSITIVE, SECONDS, numbers};
use crate::stages::probe::{POLE_WIDTH, Probe};
use crate::stages::toolkit::FixedStep;
use crate::stages::{Context, Shot, Stage};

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
const STEP_S: f64 = 1.0 / 30.0;
/// The time constant with which the yaw offset decays.
const DECAY_S: f64 = 2.0;
const PROBE_RADIUS: f64 = 0.05;

/// `whiskers`: while the target moves, probes for walls on each side of the boom, and turns the
/// camera toward the open side. It turns back once the wall has passed.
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
    state: WhiskerState,
}

#[derive(Clone, Copy, Debug, Default)]
struct WhiskerState {
    clock: FixedStep,
    /// How much of each whisker was blocked when it was last cast, from 0 to 1.
    blocked: [f64; FAN.len()],
    next_whisker: usize,
    /// The turn at the last fixed step.
    turn: Turn,
    /// The offset that has been proposed so far.
    proposed_deg: f64,
    last_frame: Option<LastFrame>,
}

#[derive(Clone, Copy, Debug)]
struct LastFrame {
    pivot: DVec3,
    /// The control yaw at its start, without the offset.
    base_yaw_deg: f64,
    dt: f64,
}

#[derive(Clone, Copy, Debug, Default)]
struct Turn {
    wanted_deg_s: f64,
    /// Its gap is the rate of turn, in degrees a second.
    rate: Damper<f64>,
    offset_deg: f64,
}

impl Turn {
    fn after(mut self, dt: f64, damping_s: f64) -> Self {
        let before = self.rate.gap();
        self.rate.set_gap(before - self.wanted_deg_s);
        let after = self.rate.trail(0.0, Response::Spring.over(damping_s), dt) + self.wanted_deg_s;
        self.rate.set_gap(after);
        let half_decay = (-dt / (2.0 * DECAY_S)).exp();
        self.offset_deg = (self.offset_deg * half_decay + before.midpoint(after) * dt) * half_decay;
        self
    }
}

impl Default for Whiskers {
    fn default() -> Self {
        Self {
            length: 4.0,
            spread_deg: 30.0,
            turn_deg_s: 50.0,
            pole_width: POLE_WIDTH,
            damping_s: 0.8,
            state: WhiskerState::default(),
        }
    }
}

impl Whiskers {
    fn direction(&self, whisker: usize, yaw_deg: f64, cx: &Context<'_>) -> DVec3 {
        // The whiskers are horizontal, because yaw cannot avoid a floor or a ceiling.
        cx.rotation(Angles::new(yaw_deg + FAN[whisker].across * self.spread_deg, 0.0)) * DVec3::Z
    }

    /// Casts the next whisker. Returns the steering direction, from −1 to 1, which is positive when
    /// there is more wall on the boom's left.
    fn cast_next(&mut self, pivot: DVec3, yaw_deg: f64, cx: &Context<'_>) -> f64 {
        let whisker = self.state.next_whisker;
        self.state.next_whisker = (whisker + 1) % FAN.len();
        let probe = Probe { world: cx.world(), radius: PROBE_RADIUS };
        let direction = self.direction(whisker, yaw_deg, cx);
        let wall = probe.sweep(pivot, pivot + direction * self.length).filter(|hit| {
            probe.distance_past_pole(pivot, direction, *hit, self.pole_width, cx.up()).is_none()
        });
        self.state.blocked[whisker] = wall.map_or(0.0, |hit| 1.0 - hit.distance / self.length);
        let pushes = FAN.iter().zip(self.state.blocked);
        pushes.map(|(whisker, blocked)| -whisker.across.signum() * whisker.weight * blocked).sum()
    }

    fn draw(&self, pivot: DVec3, yaw_deg: f64, cx: &mut Context<'_>) {
        for (whisker, blocked) in self.state.blocked.into_iter().enumerate() {
            let tip = pivot + self.direction(whisker, yaw_deg, cx) * self.length * (1.0 - blocked);
            let meaning = if blocked > 0.0 { Meaning::Blocked } else { Meaning::Clear };
            cx.draw(Shape::Line(pivot, tip), meaning);
        }
    }
}

impl Stage for Whiskers {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let dt = cx.assist_dt(0.0);
        if dt == 0.0 && cx.dt > 0.0 {
            // Wherever the player leaves the camera is its new yaw, with no offset.
            self.reset();
            return Ok(());
        }
        let pivot = shot.pivot.ok_or(Fault::NoTarget)?;
        let speed = cx.horizontal(shot.goal()?.velocity).length();
        let top_rate_deg_s = self.turn_deg_s * smoothstep(0.0, FULL_EFFECT_SPEED, speed);
        let base_yaw_deg = shot.control.yaw_deg - self.state.proposed_deg;
        let this_frame = LastFrame { pivot, base_yaw_deg, dt };
        let last = self.state.last_frame.replace(this_frame).unwrap_or(this_frame);
        // Other assists turn the camera in this frame too, at about the rate that they did in the last.
        let drift_deg =
            if last.dt > 0.0 { (base_yaw_deg - last.base_yaw_deg) * dt / last.dt } else { 0.0 };

        for tick in self.state.clock.advance(dt, STEP_S) {
            let mut turn = self.state.turn.after(tick.dt, self.damping_s);
            let yaw_deg = base_yaw_deg + drift_deg * tick.fraction + turn.offset_deg;
            turn.wanted_deg_s = if top_rate_deg_s > 0.0 {
                top_rate_deg_s * self.cast_next(last.pivot.lerp(pivot, tick.fraction), yaw_deg, cx)
            } else {
                self.state.blocked = Default::default();
                0.0
            };
            self.state.turn = turn;
        }
        let now = self.state.turn.after(self.state.clock.remainder_s(), self.damping_s);
        shot.steering.turn.yaw_deg += now.offset_deg - self.state.proposed_deg;
        self.state.proposed_deg = now.offset_deg;
        if cx.is_debugging() {
            self.draw(pivot, shot.control.yaw_deg, cx);
        }
        Ok(())
    }

    fn reset(&mut self) {
        self.state = WhiskerState::default();
    }

    fn shift(&mut self, by: DVec3) {
        if let Some(last) = &mut self.state.last_frame {
            last.pivot += by;
        }
    }

    fn inherit_state(&mut self, old: &Self) {
        self.state = old.state;
    }

    fn needs_target(&self) -> bool {
        true
    }

    numbers!(length: POSITIVE; spread_deg: HALF_TURN; turn_deg_s, pole_width: LENGTH; damping_s: SECONDS);
}
