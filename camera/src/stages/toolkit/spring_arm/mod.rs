//! Boom collision that neither clips nor snaps.
//!
//! 1. **Predict** (`forecast`). The boom is cast where it will be over the next half second, and
//!    starts to shorten before a wall arrives.
//! 2. **Cast** (`line`). One sphere cast along the boom finds what is in its way now. The boom
//!    shortens to that at a limited speed, holds, and eases out. After two retractions in a short
//!    time it holds for longer (`pumping`).
//! 3. **Move as a body** (`body`). If the boom is still blocked, the camera leaves it, and slides
//!    along the wall or goes round its edge. Only if there is no way does it jump.
//!
//! The state advances on a fixed step, with the boom interpolated to each step, so that every frame
//! rate takes the same decisions. A frame that ends between steps takes one more, partial step on a
//! copy of the state. So look input acts at once, and the pose that is drawn is always tested.

mod body;
mod forecast;
mod line;
mod pumping;

use glam::DVec3;

use body::closing_speed;
pub(crate) use body::{BodyGoal, CameraBody};
use forecast::{Forecast, Plan, Present};
pub use line::{BoomCaster, BoomLine};
use line::{BoomHit, Extension, MAX_POLES};
use pumping::PumpingGuard;

use super::{BoomLength, FixedStep};

const STEP_S: f64 = 1.0 / 60.0;
/// The time between forecasts: four steps.
const FORECAST_S: f64 = 4.0 * STEP_S - 1e-9;
/// The time constant with which the boom takes up a forecast's speed.
const SPEED_LAG_S: f64 = 0.04;
/// A retraction that is faster than this ignores a forecast with this much more room, in metres.
const IGNORE_FROM_SPEED: f64 = 0.5;
const IGNORE_FROM_ROOM: f64 = 0.05;
/// It ignores this many in a row, and slows by this factor for each.
const MAX_IGNORED_FORECASTS: u32 = 3;
const IGNORED_SLOWING: f64 = 0.8;
/// The boom slows down as it arrives, with the first time constant, or if it is late the second.
const ARRIVAL_S: f64 = 0.1;
const BRAKING_S: f64 = 0.08;
/// It arrives at no more than this many metres a second.
const FINAL_SPEED: f64 = 0.5;
/// A retraction that is faster than this coasts to a stop with this time constant, but not to less
/// than this length.
const COAST_FROM_SPEED: f64 = 3.0;
const COAST_S: f64 = 0.04;
const COAST_MIN_LENGTH: f64 = 1.0;
/// A retraction that has slowed to this many metres a second stops.
const STOPPED_SPEED: f64 = 0.3;
/// How fast the shoulder offset shrinks, in metres a second: ahead of a wall, and once it is there.
const SHOULDER_SPEED: f64 = 1.15;
const BLOCKED_SHOULDER_SPEED: f64 = 3.0;
/// It slows down as it arrives, with this time constant, to this speed.
const SHOULDER_ARRIVAL_S: f64 = 0.15;
const SHOULDER_FINAL_SPEED: f64 = 0.05;
/// A camera this close to a wall rests on it.
const CONTACT_DISTANCE: f64 = 0.02;
/// A camera whose place moves further than this in one step has been flicked or teleported, and has
/// no path to follow. A jump of its place that is shorter than the second distance is not a cut.
const FLICK_DISTANCE: f64 = 1.3;
const CUT_DISTANCE: f64 = 0.3;
/// A pivot that moves faster than this, in metres a second, has been teleported.
const MAX_PIVOT_SPEED: f64 = 120.0;

/// The settings of a [`SpringArm`], and the world that it is in.
#[derive(Clone, Copy)]
pub struct ArmSettings<'a> {
    /// How to cast along the boom.
    pub caster: BoomCaster<'a>,
    /// How long the boom stays in after a contact.
    pub hold_s: f64,
    /// How long easing out then takes.
    pub ease_s: f64,
    /// A pole that blocks the view for this long is treated as a wall.
    pub pole_s: f64,
    /// The tangent of half the horizontal field of view. The camera cuts rather than stay so far
    /// from its boom that the pivot is off screen.
    pub half_width: f64,
    /// Whether to expect a turn about up to continue. It will not if walls stop the turn.
    pub predicts_yaw: bool,
    /// A prediction, which may be wrong, shortens the boom to no less than this. A wall still can.
    pub min_predicted_length: f64,
    /// A boom that is shorter than this does not hold after a contact.
    pub min_held_length: f64,
}

/// Where a [`SpringArm`] puts the camera in one frame.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ArmPose {
    /// A position at which the probe is clear of every wall.
    pub position: DVec3,
    /// How much of the boom's length is out, from 0 to 1.
    pub extension: f64,
    /// The camera had no way to move here, and has jumped.
    pub jumped: bool,
}

/// A boom that collides. See the `collide` stage for how to use one.
#[derive(Clone, Copy, Debug, Default)]
pub struct SpringArm {
    clock: FixedStep,
    /// The state at the last fixed step, and the boom at the end of the last frame.
    running: Option<(ArmState, BoomLine)>,
}

impl SpringArm {
    /// Steps to the end of a frame of `dt`, at which the boom would be `line` if there were no walls.
    pub fn step(&mut self, line: &BoomLine, settings: &ArmSettings<'_>, dt: f64) -> ArmPose {
        let Some((state, last_line)) = &mut self.running else {
            let state = ArmState::at_rest(line, settings, Default::default());
            self.running = Some((state, *line));
            return state.pose(false);
        };
        let last_line = std::mem::replace(last_line, *line);
        let mut ticks = self.clock.advance(dt, STEP_S);
        let ticked = ticks.try_for_each(|tick| {
            state.advance(&last_line.lerp(line, tick.fraction), settings, tick.dt)?;
            state.update_plan(settings, tick.dt);
            Some(())
        });
        let mut drawn = *state;
        let remainder_s = self.clock.remainder_s();
        let is_on_step = dt > 0.0 && remainder_s == 0.0;
        if ticked.is_some() && (is_on_step || drawn.advance(line, settings, remainder_s).is_some())
        {
            return drawn.pose(false);
        }

        let expected = line.camera(state.extension()) + state.body_offset();
        *state = ArmState::at_rest(line, settings, [state.axis, state.shoulder]);
        state.pose(state.body.position().distance(expected) > CUT_DISTANCE)
    }

    /// Moves its world positions, after a warp or an origin shift.
    pub fn shift(&mut self, by: DVec3) {
        if let Some((state, last_line)) = &mut self.running {
            last_line.pivot += by;
            state.line.pivot += by;
            state.body.shift(by);
            state.forecast.shift(by);
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct ArmState {
    line: BoomLine,
    axis: BoomLength,
    shoulder: BoomLength,
    pumping: PumpingGuard,
    body: CameraBody,
    forecast: Forecast,
    plan: Plan,
    /// How many forecasts in a row have been ignored.
    ignored_forecasts: u32,
    /// How fast the plan is shortening the boom, in metres a second.
    speed: f64,
    /// The normal of the wall that the camera rests on, or zero.
    contact: DVec3,
    is_blocked: bool,
    /// How fast the boom shortened in the last step, for any reason, while the pivot was moving.
    retraction_speed: f64,
    is_coasting: bool,
    behind_pole_s: f64,
}

impl ArmState {
    /// The camera in front of every wall and pole, with `lengths` shortened to fit.
    fn at_rest(line: &BoomLine, settings: &ArmSettings<'_>, lengths: [BoomLength; 2]) -> Self {
        let ArmSettings { caster, hold_s, ease_s, .. } = *settings;
        let (fits, contact) = caster.fit(line, 0.0, &mut 0);
        let [mut axis, mut shoulder] = lengths;
        let mut extension = Extension {
            axis: axis.step(fits.axis, hold_s, ease_s, 0.0),
            shoulder: shoulder.step(fits.shoulder, hold_s, ease_s, 0.0),
        };
        let camera = line.camera(extension);
        if line.has_shoulder()
            && let Some(wall) = caster.cast(line.pivot, camera, 0.0, 0).wall
        {
            let clear = wall.distance / camera.distance(line.pivot).max(1e-9);
            extension.axis = axis.step(extension.axis * clear, hold_s, ease_s, 0.0);
            extension.shoulder = shoulder.step(extension.shoulder * clear, hold_s, ease_s, 0.0);
        }
        Self {
            line: *line,
            axis,
            shoulder,
            pumping: PumpingGuard::default(),
            body: CameraBody::new(line.pivot, line.camera(extension)),
            forecast: Forecast::new(*line),
            plan: Plan { fits, speed: 0.0 },
            ignored_forecasts: 0,
            speed: 0.0,
            contact,
            is_blocked: false,
            retraction_speed: 0.0,
            is_coasting: false,
            behind_pole_s: 0.0,
        }
    }

    fn extension(&self) -> Extension {
        Extension { axis: self.axis.fraction(), shoulder: self.shoulder.fraction() }
    }

    fn body_offset(&self) -> DVec3 {
        self.body.position() - self.line.camera(self.extension())
    }

    fn pose(&self, jumped: bool) -> ArmPose {
        ArmPose { position: self.body.position(), extension: self.axis.fraction(), jumped }
    }

    fn update_plan(&mut self, settings: &ArmSettings<'_>, dt: f64) {
        self.forecast.age_s += dt;
        if self.forecast.age_s >= FORECAST_S {
            let present = Present {
                line: self.line,
                extension: self.axis.fraction(),
                contact: self.contact,
                passes_poles: self.behind_pole_s < settings.pole_s,
                predicts_yaw: settings.predicts_yaw,
                min_length: settings.min_predicted_length,
            };
            let plan = self.forecast.plan(&settings.caster, &present);
            // Among uneven walls, one forecast misses what the last one hit. A retraction that is under way
            // outlasts such a miss, or it would stop and start.
            let has_lost_wall = self.speed > IGNORE_FROM_SPEED
                && plan.fits.axis > self.plan.fits.axis + IGNORE_FROM_ROOM / self.line.length();
            if has_lost_wall && self.ignored_forecasts < MAX_IGNORED_FORECASTS {
                self.ignored_forecasts += 1;
                self.plan.speed *= IGNORED_SLOWING;
            } else {
                self.ignored_forecasts = 0;
                self.plan = plan;
            }
        }
    }

    /// Advances by `dt` to `line`. If the camera must jump, returns `None` and changes nothing.
    fn advance(&mut self, line: &BoomLine, settings: &ArmSettings<'_>, dt: f64) -> Option<()> {
        let mut next = Self { line: *line, ..*self };
        let before = self.extension();
        let shortest = before.axis * self.line.length() - closing_speed(line.length()) * dt;
        let least_extension = (shortest / line.length()).min(before.axis);
        let (position, hit) = next.step_lengths(settings, least_extension, dt);

        let distance = position.distance(line.pivot);
        let goal = BodyGoal {
            pivot: line.pivot,
            position,
            hit,
            boom_length: line.length(),
            half_width: settings.half_width,
        };
        let is_blocked = goal.is_blocked();
        let pivot_step = (line.pivot - self.line.pivot).clamp_length_max(MAX_PIVOT_SPEED * dt);
        let jump = line.camera(before).distance(self.line.camera(before) + pivot_step);
        if jump > FLICK_DISTANCE * (dt / STEP_S).max(1.0) {
            if is_blocked {
                return None;
            }
            next.body = CameraBody::new(line.pivot, position);
        }
        next.body.step(settings.caster.probe, &goal, dt)?;

        // A pole that has become a wall stays one until the camera is in front of it.
        let is_behind_pole = hit.passed_pole || (is_blocked && self.behind_pole_s > 0.0);
        next.behind_pole_s = if is_behind_pole { self.behind_pole_s + dt } else { 0.0 };
        let touched = hit.wall.filter(|wall| (wall.distance - distance).abs() < CONTACT_DISTANCE);
        next.contact = touched.map_or(DVec3::ZERO, |wall| wall.normal);
        next.is_blocked = is_blocked;
        // With the pivot at rest, the wall's distance is final, and the boom stops exactly on it.
        let retracted = (before.axis - next.axis.fraction()) * line.length();
        next.retraction_speed = if pivot_step == DVec3::ZERO { 0.0 } else { retracted / dt };
        if settings.hold_s > 0.0 {
            next.axis.delay_return(next.pumping.step(next.axis.fraction(), line.length(), dt));
        }
        if next.axis.fraction() * line.length() < settings.min_held_length {
            next.axis.release();
        }
        *self = next;
        Some(())
    }

    /// Shortens or extends the boom, but not below `least_extension`. Returns the camera's place on
    /// it, and the cast that tested that place.
    fn step_lengths(
        &mut self,
        settings: &ArmSettings<'_>,
        least_extension: f64,
        dt: f64,
    ) -> (DVec3, BoomHit) {
        let ArmSettings { caster, hold_s, ease_s, pole_s, .. } = *settings;
        let line = self.line;
        let max_poles = if self.behind_pole_s < pole_s { MAX_POLES } else { 0 };
        let camera_distance = least_extension * line.length();
        let cast = |to: DVec3| caster.cast(line.pivot, to, camera_distance, max_poles);
        let planned = self.planned_extension(dt);
        let planned = self.coast(planned, dt).max(least_extension);
        self.axis.retract(planned, hold_s);
        // The hold runs from the last time that a wall was seen, so an old plan does not renew it.
        let is_plan_old = self.forecast.age_s > 0.0 && self.axis.hold_left_s() > dt;
        let planned = if is_plan_old { 1.0 } else { planned };

        if !line.has_shoulder() {
            self.shoulder = BoomLength::default();
            let hit = cast(line.camera(Extension::FULL));
            let free = hit.wall.map_or(1.0, |wall| wall.distance / line.length());
            let axis = self.axis.step(planned.min(free).max(least_extension), hold_s, ease_s, dt);
            return (line.camera(Extension { axis, shoulder: 1.0 }), hit);
        }

        // The line to a shoulder camera turns as the boom shortens, so only its own place is tested.
        let excess = (self.shoulder.fraction() - self.plan.fits.shoulder).max(0.0);
        let arriving = excess * line.shoulder.length() / SHOULDER_ARRIVAL_S + SHOULDER_FINAL_SPEED;
        let speed =
            if self.is_blocked { BLOCKED_SHOULDER_SPEED } else { arriving.min(SHOULDER_SPEED) };
        let narrowest = self.shoulder.fraction() - speed * dt / line.shoulder.length();
        self.shoulder.retract(self.plan.fits.shoulder.max(narrowest), hold_s);
        self.shoulder.step(self.plan.fits.shoulder.max(narrowest), hold_s, ease_s, dt);
        let axis = self.axis.step(planned, hold_s, ease_s, dt);
        let position = line.camera(self.extension());
        let hit = cast(position);
        let Some(wall) = hit.wall else { return (position, hit) };
        let clear =
            (wall.distance / position.distance(line.pivot)).max(least_extension / axis).min(1.0);
        self.axis.retract(axis * clear, hold_s);
        (line.pivot.lerp(position, clear), hit)
    }

    /// Lets a fast retraction run on past `planned`, since a dead stop from speed reads as a jolt.
    fn coast(&mut self, planned: f64, dt: f64) -> f64 {
        let speed = self.retraction_speed * (-dt / COAST_S).exp();
        if speed <= if self.is_coasting { FINAL_SPEED } else { COAST_FROM_SPEED } {
            self.is_coasting = false;
            return planned;
        }
        let extension = self.axis.fraction();
        let length = self.line.length();
        let coasted =
            ((extension * length - speed * dt).max(COAST_MIN_LENGTH) / length).min(extension);
        self.is_coasting = coasted < planned;
        planned.min(coasted)
    }

    /// The most that the plan lets the boom be extended after `dt`.
    fn planned_extension(&mut self, dt: f64) -> f64 {
        let length = self.line.length();
        let excess = (self.axis.fraction() - self.plan.fits.axis) * length;
        // A retraction keeps its speed until it arrives. Each new forecast would make it stutter.
        let kept = self.speed.min(excess / ARRIVAL_S);
        let braking_limit = excess.max(0.0) / BRAKING_S + FINAL_SPEED;
        let wanted = self.plan.speed.min(braking_limit).max(kept).clamp(0.0, closing_speed(length));
        let decay = (-dt / SPEED_LAG_S).exp();
        let moved = wanted * dt + (self.speed - wanted) * SPEED_LAG_S * (1.0 - decay);
        self.speed = (wanted + (self.speed - wanted) * decay).min(braking_limit);
        if self.speed.max(wanted) < STOPPED_SPEED {
            self.speed = 0.0;
        }
        (self.axis.fraction() - moved / length).max(self.plan.fits.axis)
    }
}
