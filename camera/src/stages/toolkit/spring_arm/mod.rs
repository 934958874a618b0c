//! Boom collision that neither clips nor snaps.
//!
//! 1. **Predict** (`forecast`). The boom is cast where it will be over the next 0.4 s, and where it
//!    is now (`line`).
//! 2. **Shorten** (`length`). Each wall that those casts hit pulls the boom in like a spring, in time
//!    to clear it. The boom then stays in (`hold`), and eases out.
//! 3. **Move as a body** (`body`). If the boom is still blocked, the camera leaves it, and slides
//!    along the wall or goes round its edge. Only if there is no way does it jump.
//!
//! The state advances on a fixed step, with the boom interpolated to each step, so that every frame
//! rate takes the same decisions. A frame that ends between steps takes one more, partial step on a
//! copy of the state. So look input acts at once, and the pose that is drawn is always tested.

mod body;
mod forecast;
mod hold;
mod length;
mod line;

use glam::DVec3;

use body::closing_speed;
pub(crate) use body::{BodyGoal, CameraBody};
use forecast::{Forecast, HORIZONS};
use length::{BoomLength, LengthSettings, Room, least_room};
pub use line::{BoomCaster, BoomLine};
use line::{BoomHit, Extension, MAX_POLES};

use super::FixedStep;

const STEP_S: f64 = 1.0 / 60.0;
/// [`LengthSettings::start_speeds`] of the axis.
const START_FROM_SPEED: f64 = 2.3;
const START_BY_SPEED: f64 = 5.5;
/// The fastest that the shoulder offset shrinks, in metres a second: ahead of a wall, and at one.
const SHOULDER_SPEED: f64 = 1.15;
const BLOCKED_SHOULDER_SPEED: f64 = 3.0;
/// It aims to be this much early, and this many metres clear. A shoulder that is late blocks the boom.
const SHOULDER_LEAD_S: f64 = 0.1;
const SHOULDER_GAP: f64 = 0.005;
/// A wall that changes the boom's speed by no more than this, in metres a second, pushes the camera
/// straight along it. So does one that faces it this squarely. The subject then keeps its place on screen.
const MAX_CONTACT_SPEED: f64 = 3.0;
const HEAD_ON_COS: f64 = 0.8;
/// A boom that is shortening faster than this, in metres a second, is expected to get where it is
/// going. It does not pass behind a pole that it would then run into.
const RETRACTING_SPEED: f64 = 3.0;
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
    /// Its place on the boom. It is away from there only while a wall is in its way.
    pub on_boom: DVec3,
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
            state.update_forecast(settings);
            Some(())
        });
        let mut drawn = *state;
        let remainder_s = self.clock.remainder_s();
        let is_on_step = dt > 0.0 && remainder_s == 0.0;
        if ticked.is_some() && (is_on_step || drawn.advance(line, settings, remainder_s).is_some())
        {
            return drawn.pose(false);
        }

        let offset = state.body.position() - state.line.camera(state.extension());
        let expected = line.camera(state.extension()) + offset;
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
    body: CameraBody,
    forecast: Forecast,
    /// How much of the axis was clear at this step.
    clear: f64,
    behind_pole_s: f64,
}

impl ArmState {
    /// The camera in front of every wall and pole, with `lengths` shortened to fit.
    fn at_rest(line: &BoomLine, settings: &ArmSettings<'_>, lengths: [BoomLength; 2]) -> Self {
        let ArmSettings { caster, hold_s, .. } = *settings;
        let fits = caster.fit(line, 0.0, &mut 0);
        let [mut axis, mut shoulder] = lengths;
        let mut stop_within = |limit: Extension| {
            axis.stop_within(limit.axis, hold_s);
            shoulder.stop_within(limit.shoulder, hold_s);
            Extension { axis: axis.fraction(), shoulder: shoulder.fraction() }
        };
        let mut extension = stop_within(fits);
        let camera = line.camera(extension);
        if line.has_shoulder()
            && let Some(wall) = caster.cast(line.pivot, camera, 0.0, 0).wall
        {
            let clear = wall.distance / camera.distance(line.pivot).max(1e-9);
            let Extension { axis, shoulder } = extension;
            extension = stop_within(Extension { axis: axis * clear, shoulder: shoulder * clear });
        }
        Self {
            line: *line,
            axis,
            shoulder,
            body: CameraBody::new(line.pivot, line.camera(extension)),
            forecast: Forecast::new(*line, fits),
            clear: fits.axis,
            behind_pole_s: 0.0,
        }
    }

    fn extension(&self) -> Extension {
        Extension { axis: self.axis.fraction(), shoulder: self.shoulder.fraction() }
    }

    fn pose(&self, jumped: bool) -> ArmPose {
        let on_boom = self.line.camera(self.extension());
        ArmPose { position: self.body.position(), on_boom, extension: self.axis.fraction(), jumped }
    }

    /// The room for the axis: as it is forecast, and as it is now.
    fn axis_rooms(&self) -> [Room; HORIZONS + 1] {
        with_present(self.forecast.rooms(|fits| fits.axis), self.clear)
    }

    /// The distance from the pivot within which a pole may pass, for a camera at `extension`.
    fn pole_range(&self, extension: f64, settings: &ArmSettings<'_>) -> f64 {
        let length = self.line.length();
        if self.behind_pole_s >= settings.pole_s {
            0.0
        } else if self.behind_pole_s == 0.0 && self.axis.rate() * length < -RETRACTING_SPEED {
            extension.min(least_room(&self.forecast.rooms(|fits| fits.axis))) * length
        } else {
            extension * length
        }
    }

    fn update_forecast(&mut self, settings: &ArmSettings<'_>) {
        let pole_range = self.pole_range(self.axis.fraction(), settings);
        let Some(since_s) = self.forecast.update(&self.line, pole_range, settings) else { return };
        let Extension { axis, shoulder } = self.extension();
        let axis_room = least_room(&self.axis_rooms());
        let shoulder_room = least_room(&self.forecast.rooms(|fits| fits.shoulder));
        self.axis.hold.watch(axis, axis_room, settings.hold_s, since_s);
        self.shoulder.hold.watch(shoulder, shoulder_room, settings.hold_s, since_s);
    }

    /// Advances by `dt` to `line`. If the camera must jump, returns `None` and changes nothing.
    fn advance(&mut self, line: &BoomLine, settings: &ArmSettings<'_>, dt: f64) -> Option<()> {
        let mut next = Self { line: *line, ..*self };
        let before = self.extension();
        let axis = self.axis_settings(line, settings, dt);
        next.step_lengths(&axis, dt);
        let (position, hit) = next.cast_boom(before.axis, settings, &axis, dt);

        let goal = BodyGoal { pivot: line.pivot, position, hit, boom_length: axis.length };
        let pivot_step = (line.pivot - self.line.pivot).clamp_length_max(MAX_PIVOT_SPEED * dt);
        let jump = line.camera(before).distance(self.line.camera(before) + pivot_step);
        if jump > FLICK_DISTANCE * (dt / STEP_S).max(1.0) {
            if goal.is_blocked() {
                return None;
            }
            next.body = CameraBody::new(line.pivot, position);
        }
        next.body.step(settings.caster.probe, &goal, dt)?;
        // The boom takes over what a wall did to the camera's distance, so the two never pull apart.
        if let Some(push) = next.body.take_distance_offset() {
            next.axis.push(push.gap() / axis.length, push.velocity() / axis.length, &axis);
        }

        // A pole that has become a wall stays one until the camera is in front of it.
        let is_behind_pole = hit.passed_pole || (goal.is_blocked() && self.behind_pole_s > 0.0);
        next.behind_pole_s = if is_behind_pole { self.behind_pole_s + dt } else { 0.0 };
        *self = next;
        Some(())
    }

    /// How the axis moves in a step of `dt` to `line`.
    fn axis_settings(
        &self,
        line: &BoomLine,
        settings: &ArmSettings<'_>,
        dt: f64,
    ) -> LengthSettings {
        let length = line.length();
        // If the whole boom is shortening too, as in a zoom, that uses up some of the speed.
        let shortened = (self.line.length() - length).max(0.0) * self.axis.fraction();
        let holds = self.axis.fraction() * length >= settings.min_held_length;
        LengthSettings {
            length,
            max_speed: (closing_speed(length) - shortened / dt.max(1e-9)).max(0.0),
            start_speeds: [START_FROM_SPEED, START_BY_SPEED],
            hold_s: if holds { settings.hold_s } else { 0.0 },
            ease_s: settings.ease_s,
            // With the pivot at rest, a wall's distance is final.
            stops_exactly: line.pivot == self.line.pivot,
        }
    }

    /// The room for the shoulder. No cast tells that now, so it is what was forecast for now.
    fn shoulder_rooms(&self) -> [Room; HORIZONS + 1] {
        let gap = SHOULDER_GAP / self.line.shoulder.length();
        let with_gap = |fraction: f64| if fraction < 1.0 { (fraction - gap).max(0.0) } else { 1.0 };
        let ahead = self.forecast.rooms(|fits| with_gap(fits.shoulder));
        let ahead = ahead.map(|room| Room { in_s: room.in_s - SHOULDER_LEAD_S, ..room });
        with_present(ahead, with_gap(self.forecast.passed_shoulder()).max(self.shoulder.fraction()))
    }

    fn step_lengths(&mut self, axis: &LengthSettings, dt: f64) {
        self.axis.step(&self.axis_rooms(), axis, dt);
        if self.line.has_shoulder() {
            let shoulder = LengthSettings {
                length: self.line.shoulder.length(),
                stops_exactly: true,
                max_speed: if self.clear < 1.0 { BLOCKED_SHOULDER_SPEED } else { SHOULDER_SPEED },
                start_speeds: [0.0, 1e-3],
                ..*axis
            };
            self.shoulder.step(&self.shoulder_rooms(), &shoulder, dt);
        } else {
            self.shoulder = BoomLength::default();
        }
        self.forecast.age_s += dt;
    }

    /// Casts along the boom as it is now. `before` of it was out at the last step. A wall that it
    /// meets gently shortens it. Returns the camera's place on the boom, and the cast.
    fn cast_boom(
        &mut self,
        before: f64,
        settings: &ArmSettings<'_>,
        axis: &LengthSettings,
        dt: f64,
    ) -> (DVec3, BoomHit) {
        let line = self.line;
        let extension = self.extension();
        let least_extension = before - axis.max_speed * dt / axis.length;
        // The line to a shoulder camera turns as the boom shortens, so only its own place is tested.
        let tested = if line.has_shoulder() { extension } else { Extension::FULL };
        let end = line.camera(tested);
        let pole_range = self.pole_range(least_extension, settings);
        let hit = settings.caster.cast(line.pivot, end, pole_range, MAX_POLES);
        let fraction = |distance: f64| tested.axis * distance / end.distance(line.pivot).max(1e-9);
        self.clear = hit.wall.map_or(1.0, |wall| fraction(wall.distance));

        let position = line.camera(extension);
        let excess = extension.axis.min(before) - self.clear;
        let is_head_on =
            hit.wall.is_some_and(|wall| -wall.normal.dot(line.axis) > HEAD_ON_COS * axis.length);
        let is_gentle = self.body.is_on_boom()
            && self.clear >= least_extension
            && (is_head_on || excess * axis.length <= MAX_CONTACT_SPEED * dt);
        if self.clear < extension.axis && dt > 0.0 && (is_gentle || self.clear >= before) {
            self.axis.rest_on(self.clear, before, axis.hold_s, dt);
            return (line.pivot.lerp(position, self.clear / extension.axis), hit);
        }
        (position, hit)
    }
}

/// The rooms `ahead`, and one for the `fraction` that fits now.
fn with_present(ahead: [Room; HORIZONS], fraction: f64) -> [Room; HORIZONS + 1] {
    std::array::from_fn(|index| ahead.get(index).copied().unwrap_or(Room { in_s: 0.0, fraction }))
}
