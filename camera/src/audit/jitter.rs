//! `jitter`: the camera, or its subject on screen, oscillates quickly.
//!
//! Method: peak counting on velocity. Each axis of motion is split into swings, in which the
//! velocity only rises or only falls. A swing's change of velocity times its duration gives its
//! amplitude at any frame rate, and that is converted to pixels. A stop or a landing is one swing,
//! a pop is two, and head bob has slow swings. Jitter is three full cycles of quick swings that
//! last for at least 0.25 s. Its episode stays open while swings of half the limit go on.

use std::f64::consts::PI;

use glam::{DVec2, DVec3};

use super::episodes::{Episodes, Measurement};
use super::kind::{Channel, Kind};
use super::limits::Limits;
use super::window::{Cursor, HALF_SCREEN_PX, LookInput, Sample};

/// How far a character's head and feet are from its middle. They move on screen as it nears.
const SUBJECT_HALF_HEIGHT_M: f64 = 0.9;
/// Seven velocity peaks span three cycles.
const MIN_SWINGS: usize = 7;
/// Jitter lasts longer than the noise within one flick or impact.
const SUSTAINED_S: f64 = 0.25;
/// In a trace with no `look`, faster turning is assumed to be mouse input, which is never smooth.
const MANUAL_TURN_DEG_PER_S: f64 = 60.0;

/// Three of translation, three of rotation, zoom, and the subject's motion across the view and along it.
const AXES: usize = 9;

#[derive(Debug, Default)]
pub(super) struct JitterDetector {
    axes: [Axis; AXES],
    /// Whether any time so far has had a fraction of a millisecond.
    has_fine_times: bool,
}

impl JitterDetector {
    pub(super) fn detect(&mut self, cursor: Cursor<'_>, limits: &Limits, episodes: &mut Episodes) {
        let (now, Some(last)) = (cursor.now(), cursor.at(-1)) else { return };
        let is_even = now.mouse == last.mouse && now.mouse != DVec2::ZERO;
        let is_rough = now.look_input == LookInput::Abrupt && !is_even;
        if is_rough || now.tracked || now.is_moved_by_player() || now.exempt.contains(Kind::Jitter)
        {
            *self = Self::default();
            return;
        }
        let is_manual_turn = now.look_input == LookInput::Unknown && is_turning_fast(cursor);
        let depth_m = now.depth_m();
        let half_height_m = now.half_height_m(depth_m);
        let px_per_m = HALF_SCREEN_PX / half_height_m;
        let px_per_rad = px_per_m * depth_m;

        let travel = now.position - last.position;
        let turn = last.rotation.conjugate() * now.rotation;
        let turn = turn.xyz() * 2.0_f64.copysign(turn.w);
        let zoom = half_height_m - last.half_height_m(depth_m);
        // Uneven mouse input moves an orbiting camera unevenly in the horizontal plane, so ignore
        // that.
        let level_px_per_m = if is_manual_turn { 0.0 } else { px_per_m };
        let drift = subject_drift(last, now);
        let changes: [(Channel, f64, f64); AXES] = [
            (Channel::Position, travel.x, level_px_per_m),
            (Channel::Position, travel.y, px_per_m),
            (Channel::Position, travel.z, level_px_per_m),
            (Channel::Aim, turn.x, px_per_rad),
            (Channel::Aim, turn.y, px_per_rad),
            (Channel::Roll, turn.z, HALF_SCREEN_PX),
            (Channel::Lens, zoom, px_per_m),
            (Channel::Subject, drift.x, level_px_per_m),
            (Channel::Subject, drift.y, level_px_per_m * foreshortening(now, depth_m)),
        ];

        let dt = now.t - last.t;
        self.has_fine_times |= ((now.t * 1e3).round() - now.t * 1e3).abs() > 1e-4;
        let rounding_s = if self.has_fine_times { 0.0 } else { 1e-3 };
        for (axis, (channel, change, px_per_unit)) in self.axes.iter_mut().zip(changes) {
            let swing = axis.advance(now.t - dt / 2.0, change / dt, px_per_unit);
            // Times in whole milliseconds make steady motion seem uneven by this much.
            let blur_px = (change / dt).abs() * rounding_s * px_per_unit;
            let swing = swing.filter(|swing| swing.travel_px > blur_px);
            // Mouse input varies in speed, but does not keep reversing.
            let swing = swing.filter(|swing| swing.reverses || !is_manual_turn);
            let is_quick = |swing: Swing| swing.span_s * limits.jitter_min_hz < 0.5;
            if swing.is_some_and(|it| is_quick(it) && it.travel_px > limits.jitter_px / 2.0) {
                episodes.keep_open(Kind::Jitter, now.t);
            }
            if let Some((since_t, value)) = swing.and_then(|swing| axis.count(swing, limits)) {
                let measurement =
                    Measurement { channel, value, limit: limits.jitter_px, unit: "px" };
                episodes.record(Kind::Jitter, since_t, now.t, measurement);
            }
        }
    }
}

/// How far the subject moved relative to the camera: across the view, and away along the ground.
/// Vertical motion is ignored: a character on stairs bounces, and the camera should not follow that.
fn subject_drift(last: &Sample, now: &Sample) -> DVec2 {
    let offset = |sample: &Sample| {
        let offset = sample.subject? - sample.position;
        let right = sample.rotation * DVec3::X;
        Some(DVec2::new(offset.dot(right), offset.dot(sample.up_or_default().cross(right))))
    };
    offset(now).zip(offset(last)).map_or(DVec2::ZERO, |(is, was)| is - was)
}

/// How much of a subject's motion away along the ground shows on screen. It rises in a view that looks
/// down, and it shrinks in perspective.
fn foreshortening(now: &Sample, depth_m: f64) -> f64 {
    let rise = now.forward.dot(now.up_or_default()).abs();
    if now.vfov_deg == 0.0 { rise } else { rise.max(SUBJECT_HALF_HEIGHT_M / depth_m) }
}

/// A frame averages the velocity over its length, which flattens a swing of few frames. This undoes
/// that (the inverse of a box filter's sinc response) for frames longer than 1/60 s, so that they
/// measure what 60 Hz would.
fn blur_gain(frame_s: f64, swing_s: f64) -> f64 {
    let gain = |frame_s: f64| {
        let phase = (PI / 2.0 * frame_s / swing_s).clamp(1e-6, PI / 2.0);
        phase / phase.sin()
    };
    if frame_s < 0.017 || swing_s == 0.0 { 1.0 } else { gain(frame_s) / gain(1.0 / 60.0) }
}

fn is_turning_fast(cursor: Cursor<'_>) -> bool {
    // The span is long enough that strong jitter is not mistaken for a turn.
    let reach = 6 * cursor.slow_frame();
    let from = cursor.toward(-reach);
    let to = cursor.toward(reach);
    from.forward.distance(to.forward).to_degrees()
        > MANUAL_TURN_DEG_PER_S * (to.t - from.t).max(0.4)
}

/// A period in which the velocity only rose or only fell.
#[derive(Clone, Copy, Debug)]
struct Swing {
    t: f64,
    span_s: f64,
    rising: bool,
    /// Whether the motion itself changed direction.
    reverses: bool,
    travel_px: f64,
}

#[derive(Clone, Copy, Debug, Default)]
struct Axis {
    /// Time and velocity at the start of the current swing, and at the last frame.
    ends: Option<[(f64, f64); 2]>,
    /// Time and amplitude of the latest swings that counted, oldest first.
    counted: [(f64, f64); MIN_SWINGS],
    /// How many swings have counted in a row, the time of the first, and the direction of the last.
    run: usize,
    run_t: f64,
    rising: bool,
}

impl Axis {
    /// Takes a frame's velocity, and returns the swing that it ends, if any.
    fn advance(&mut self, t: f64, velocity: f64, px_per_unit: f64) -> Option<Swing> {
        let [start, last] = self.ends.unwrap_or([(t, velocity); 2]);
        let so_far = last.1 - start.1;
        let next = velocity - last.1;
        let goes_on = so_far * next > 0.0;
        self.ends = Some([if goes_on { start } else { last }, (t, velocity)]);
        let span_s = last.0 - start.0;
        let reverses = start.1 * last.1 < -0.1 * so_far * so_far;
        // Half a cycle of a sine that travels D changes velocity by Dω, and takes π/ω.
        let travel_px = so_far.abs() * span_s / PI * px_per_unit * blur_gain(t - last.0, span_s);
        (!goes_on).then_some(Swing { t: last.0, span_s, rising: so_far > 0.0, reverses, travel_px })
    }

    /// Adds a swing to the run. If the run is now jitter, returns its start time and median
    /// amplitude.
    fn count(&mut self, swing: Swing, limits: &Limits) -> Option<(f64, f64)> {
        let period_s = 1.0 / limits.jitter_min_hz;
        if swing.travel_px <= limits.jitter_px || swing.span_s > 0.75 * period_s {
            return None;
        }
        if self.run == 0 || swing.t - self.counted[MIN_SWINGS - 1].0 > 1.5 * period_s {
            self.run = 0;
            self.run_t = swing.t - swing.span_s;
        } else if swing.rising == self.rising {
            return None;
        }
        self.counted.rotate_left(1);
        self.counted[MIN_SWINGS - 1] = (swing.t, swing.travel_px);
        self.run += 1;
        self.rising = swing.rising;

        let is_quick = swing.t - self.counted[0].0 <= 3.0 * period_s;
        (self.run >= MIN_SWINGS && is_quick && swing.t - self.run_t >= SUSTAINED_S).then(|| {
            let mut travels_px = self.counted.map(|(_, travel_px)| travel_px);
            travels_px.sort_unstable_by(f64::total_cmp);
            (self.counted[0].0, travels_px[MIN_SWINGS / 2])
        })
    }
}
