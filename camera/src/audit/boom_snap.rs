//! `boom_snap`: the camera's own motion closes on its subject by more than the limits in 1/60 s.
//!
//! Method: over 1/60 s, take the lesser of how far the camera moved toward its subject and how much
//! the distance between them shrank. So neither a camera that keeps up with a fast car, nor a subject
//! that runs at a still camera, counts. Short frames are interpolated to that span. In a longer
//! frame, what the neighbouring frames cannot explain is taken to have happened at once.
//!
//! The player's own zoom or pitch is not the camera's motion, and nor is the lag that a damped camera
//! loses when its subject stops dead. At those times only a jump counts: the part of the motion that
//! is not continuous. An authored cut is not a snap, and a cut that collision forced is.

use glam::DVec3;

use super::episodes::{Episodes, Measurement};
use super::kind::{Channel, Kind};
use super::limits::Limits;
use super::pop::{BOOM_CONE_DEG, POSITION, wall_behind};
use super::window::{Cursor, LookInput, SLOW_FRAME_S, Sample};
use crate::WorldQuery;
use crate::lens::slope;
use crate::trace::TraceLine;

const SPAN_S: f64 = 1.0 / 60.0;
/// The boom may ease for this long after the player zooms.
const ZOOM_EASE_S: f64 = 0.5;
/// A longer frame is a hitch.
const HITCH_S: f64 = 1.5 * SLOW_FRAME_S;
/// A frame may continue its neighbours' change of speed by this factor. That fits exponential damping.
const EXTRAPOLATION: f64 = 1.5;

#[derive(Debug, Default)]
pub(super) struct BoomSnapDetector {
    zoomed_t: Option<f64>,
}

/// A camera's position, and its subject's.
#[derive(Clone, Copy)]
struct Boom {
    camera: DVec3,
    subject: DVec3,
    /// How far behind the camera the sides of its view meet. It is 0 for a plain perspective lens.
    eye_behind_m: f64,
}

impl Boom {
    fn of(sample: &Sample) -> Option<Self> {
        let subject = sample.subject?;
        if sample.vfov_deg == 0.0 {
            // Every line of sight in an orthographic view is parallel, so a pan closes on nothing.
            let along = (sample.position - subject).project_onto_normalized(sample.forward);
            return Some(Self { camera: subject + along, subject, eye_behind_m: 0.0 });
        }
        let eye_behind_m = sample.ortho_height / 2.0 / slope(sample.vfov_deg);
        Some(Self { camera: sample.position, subject, eye_behind_m })
    }

    fn length_m(self) -> f64 {
        self.camera.distance(self.subject)
    }

    /// How far the camera's own motion has closed on the subject by `later`.
    fn closed_m(self, later: Self) -> f64 {
        self.length_m().min(self.camera.distance(later.subject)) - later.length_m()
    }

    fn limit_m(self, limits: &Limits) -> f64 {
        let apparent_m = self.length_m() + self.eye_behind_m;
        limits.boom_snap_m.max(apparent_m * limits.boom_snap_percent / 100.0)
    }
}

impl BoomSnapDetector {
    pub(super) fn detect(&mut self, cursor: Cursor<'_>, limits: &Limits, episodes: &mut Episodes) {
        let (now, Some(last)) = (cursor.now(), cursor.at(-1)) else { return };
        if now.is_moved_by_player() {
            self.zoomed_t = Some(now.t);
        }
        let closing =
            if now.t - last.t > SPAN_S { in_long_frame(cursor) } else { over_short_frames(cursor) };
        let Some((before, value)) = closing else { return };
        let limit = before.limit_m(limits);
        if value <= limit {
            return;
        }
        let is_expected = self.zoomed_t.is_some_and(|zoomed_t| now.t - zoomed_t < ZOOM_EASE_S)
            || value - pitched_m(cursor, cursor.slow_frame() + 1, before) <= limit
            || is_catching_up(cursor, value - limit);
        let value = if is_expected { value.min(jumped_m(cursor, before, limit)) } else { value };
        if value > limit {
            let measurement = Measurement { channel: Channel::Boom, value, limit, unit: "m" };
            episodes.record(Kind::BoomSnap, now.t, now.t, measurement);
        }
    }
}

/// How far a jump that ends now has closed on the subject, beyond what the player's input made it.
fn jumped_m(cursor: Cursor<'_>, before: Boom, limit: f64) -> f64 {
    let now = cursor.now();
    let (Some((step, frames)), Some(boom)) =
        (POSITION.step_at_any_rate(cursor, limit), Boom::of(now))
    else {
        return 0.0;
    };
    // A whole ease can fit in a hitch, and an engine may log input a frame before it acts.
    let is_hitch = now.t - cursor.toward(-1).t > HITCH_S;
    if is_hitch || cursor.any_of_last(frames + 1, Sample::is_moved_by_player) {
        return 0.0;
    }
    let without_jump = Boom { camera: boom.camera - step, ..boom };
    without_jump.closed_m(boom) - pitched_m(cursor, frames, before)
}

/// How far the mouse has swung the camera up or down in the last `frames`. An orbit's boom may depend
/// on its pitch, and must then change as fast as the player moves it.
fn pitched_m(cursor: Cursor<'_>, frames: isize, before: Boom) -> f64 {
    if !cursor.any_of_last(frames + 1, |sample| sample.mouse.y != 0.0) {
        return 0.0;
    }
    let pitch = |sample: &Sample| sample.forward.angle_between(sample.up_or_default());
    (pitch(cursor.now()) - pitch(cursor.toward(-frames))).abs() * before.length_m()
}

/// Whether the subject has just slowed by enough to explain `surplus_m` of closing. A damped camera
/// runs on when its subject stops dead, and that is the subject's doing.
fn is_catching_up(cursor: Cursor<'_>, surplus_m: f64) -> bool {
    let now = cursor.now();
    let away = now.subject.map_or(DVec3::ZERO, |it| (it - now.position).normalize_or_zero());
    let frames = cursor.slow_frame();
    let speed_mps = |offset: isize| {
        let from = cursor.at(offset - frames)?;
        let to = cursor.at(offset)?;
        // A change of subject is not motion.
        if (0..frames).any(|back| cursor.at(offset - back).is_some_and(|it| it.changed)) {
            return None;
        }
        Some(((to.subject? - from.subject?).dot(away) / (to.t - from.t)).max(0.0))
    };
    let fastest_mps = (0..).map_while(|back| speed_mps(-back)).fold(0.0, f64::max);
    let latest_mps = frame(cursor, 0)
        .map_or(0.0, |(from, to, dt)| ((to.subject - from.subject).dot(away) / dt).max(0.0));
    (fastest_mps - latest_mps) * SPAN_S >= surplus_m
}

/// The boom at both ends of the frame that ends `offset` frames from now, if it has one subject.
fn frame(cursor: Cursor<'_>, offset: isize) -> Option<(Boom, Boom, f64)> {
    let from = cursor.at(offset - 1)?;
    let to = cursor.at(offset).filter(|to| !to.exempt.contains(Kind::BoomSnap))?;
    let changes_projection = (from.vfov_deg == 0.0) != (to.vfov_deg == 0.0);
    if changes_projection || (to.changed && !to.has_subject_of(from)) {
        return None;
    }
    Some((Boom::of(from)?, Boom::of(to)?, to.t - from.t))
}

/// The boom 1/60 s ago, and how far it has closed since.
fn over_short_frames(cursor: Cursor<'_>) -> Option<(Boom, f64)> {
    let (mut before, now, _) = frame(cursor, 0)?;
    let mut left_s = SPAN_S;
    for (from, to, dt) in (0..).map_while(|back| frame(cursor, -back)) {
        let share = (left_s / dt).min(1.0);
        before.camera = to.camera.lerp(from.camera, share);
        before.subject = to.subject.lerp(from.subject, share);
        left_s -= dt;
        if left_s <= 0.0 {
            break;
        }
    }
    Some((before, before.closed_m(now)))
}

/// The boom at the start of a frame longer than 1/60 s, and the most that it closed in any 1/60 s.
fn in_long_frame(cursor: Cursor<'_>) -> Option<(Boom, f64)> {
    let (before, now, dt) = frame(cursor, 0)?;
    let speed_mps = before.closed_m(now) / dt;
    let neighbour_mps = |offset| {
        frame(cursor, offset).map_or(0.0, |(from, to, dt)| (from.closed_m(to) / dt).max(0.0))
    };
    let expected_mps = |side: isize| {
        let near_mps = neighbour_mps(side);
        near_mps + EXTRAPOLATION * (near_mps - neighbour_mps(2 * side)).max(0.0)
    };
    let smooth_mps = expected_mps(-1).max(expected_mps(1)).min(speed_mps);
    // A whole ease can fit in a hitch, so there the surplus is spread out.
    let sudden_m = (speed_mps - smooth_mps) * dt.min(SLOW_FRAME_S);
    Some((before, smooth_mps * SPAN_S + sudden_m))
}

/// Reports a cut that collision forced, and returns whether this is one.
///
/// A trace may say so with `forced_cut`. Otherwise it is a cut within one camera that closes on the
/// same subject, and either keeps to the boom's line or ends against a wall as the player turns.
pub(super) fn detect_forced_cut(
    line: &TraceLine,
    [last, now]: [&Sample; 2],
    world: Option<&dyn WorldQuery>,
    limits: &Limits,
    episodes: &mut Episodes,
) -> bool {
    let booms = Boom::of(last).zip(Boom::of(now));
    let closed_m = booms.map_or(0.0, |(before, after)| before.closed_m(after));
    let limit = booms.map_or(limits.boom_snap_m, |(before, _)| before.limit_m(limits));

    let looks_forced = || {
        let is_on_boom = last.forward.angle_between(now.forward).to_degrees() < BOOM_CONE_DEG;
        let is_at_wall = world.is_some_and(|world| wall_behind(world, now, now.forward * closed_m));
        // With no camera names, only a wall tells this from a cut to a closer camera.
        (is_on_boom && (is_at_wall || !line.camera.is_empty()))
            || (is_at_wall && now.look_input == LookInput::Abrupt)
    };
    let is_forced = line.forced_cut
        || (closed_m > limit && !now.changed && now.has_subject_of(last) && looks_forced());
    if is_forced && !now.exempt.contains(Kind::BoomSnap) {
        let value = closed_m.max(last.position.distance(now.position));
        let measurement = Measurement { channel: Channel::Boom, value, limit, unit: "m" };
        episodes.record(Kind::BoomSnap, now.t, now.t, measurement);
    }
    is_forced
}
