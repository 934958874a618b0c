//! `jitter`: the camera, or its subject on screen, oscillates quickly.
//!
//! Method: peak counting on velocity. Each axis of motion is split into swings, in which the
//! velocity only rises or only falls, with a little hysteresis. A stop or a landing is one swing, a
//! pop is two, and head bob has slow swings. Jitter is three full cycles of quick swings that last
//! for at least 0.25 s. Their mean change of velocity times their mean duration gives the amplitude,
//! which is corrected for the frame rate and converted to pixels. An episode stays open while swings
//! of half the limit go on.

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
/// A swing ends when the velocity has gone back by this share of it. So a steady speed between two
/// reversals belongs to the swing, as it would at a lower frame rate.
const HYSTERESIS: f64 = 0.1;
/// A swing counts as at most this many times as long as the one before. A spike that is followed by
/// steady motion is then two short swings.
const MAX_SPAN_RATIO: f64 = 2.5;
/// The correction for the frame rate stops growing at this phase, which suits motion that reverses on
/// every frame.
const MAX_HALF_FRAME_PHASE: f64 = 1.25;
/// A swing that is under the limit counts only beside swings of up to this many times its size.
const MAX_UNEVENNESS: f64 = 2.0;
/// Motion that stands still for longer than this, and then goes on, is hit-stop.
const HIT_STOP_S: f64 = 0.04;
/// In a trace with no `look`, faster turning is assumed to be mouse input, which is never smooth.
const MANUAL_TURN_DEG_PER_S: f64 = 60.0;

/// Rounded times can make a swing seem this many times as large as the rounding.
const ROUNDING_GAIN: f64 = 2.0;

/// Three of translation, three of rotation, zoom, and the motion across the view and along it of a
/// group's first member and of the subject.
const AXES: usize = 11;
const MEMBER_AXES: std::ops::Range<usize> = AXES - 4..AXES - 2;

#[derive(Debug, Default)]
pub(super) struct JitterDetector {
    axes: [Axis; AXES],
    /// Whether any time so far has had a fraction of a millisecond.
    has_fine_times: bool,
    /// When a group's first member last jittered.
    member_jitter_t: Option<f64>,
}

impl JitterDetector {
    pub(super) fn detect(&mut self, cursor: Cursor<'_>, limits: &Limits, episodes: &mut Episodes) {
        let (now, Some(last)) = (cursor.now(), cursor.at(-1)) else { return };
        let is_even = now.mouse == last.mouse && now.mouse != DVec2::ZERO;
        let is_rough = now.look_input == LookInput::Abrupt && !is_even;
        if is_rough
            || now.tracked
            || now.is_moved_by_player()
            || now.exempt.contains(Kind::Jitter)
            || ends_hit_stop(cursor)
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
        let drift = drift_of(last, now, |sample| sample.subject);
        let member_drift = drift_of(last, now, |sample| sample.member);
        let away_px_per_m = level_px_per_m * foreshortening(now, depth_m);
        let changes: [(Channel, f64, f64); AXES] = [
            (Channel::Position, travel.x, level_px_per_m),
            (Channel::Position, travel.y, px_per_m),
            (Channel::Position, travel.z, level_px_per_m),
            (Channel::Aim, turn.x, px_per_rad),
            (Channel::Aim, turn.y, px_per_rad),
            (Channel::Roll, turn.z, HALF_SCREEN_PX),
            (Channel::Lens, zoom, px_per_m),
            (Channel::Subject, member_drift.x, level_px_per_m),
            (Channel::Subject, member_drift.y, away_px_per_m),
            (Channel::Subject, drift.x, level_px_per_m),
            (Channel::Subject, drift.y, away_px_per_m),
        ];

        let dt = now.t - last.t;
        self.has_fine_times |= ((now.t * 1e3).round() - now.t * 1e3).abs() > 1e-4;
        let rounding_s = if self.has_fine_times { 0.0 } else { 1e-3 };
        for (index, (channel, change, px_per_unit)) in changes.into_iter().enumerate() {
            let axis = &mut self.axes[index];
            let swing = axis.advance(now.t - dt / 2.0, change / dt, px_per_unit, limits);
            // Times in whole milliseconds make steady motion seem uneven by this much.
            let blur_px = (change / dt).abs() * rounding_s * px_per_unit;
            let swing = swing.filter(|swing| swing.size.travel_px() > ROUNDING_GAIN * blur_px);
            // Mouse input varies in speed, but does not keep reversing.
            let swing = swing.filter(|swing| swing.reverses || !is_manual_turn);
            let is_quick = |swing: Swing| swing.size.span_s * limits.jitter_min_hz < 0.5;
            let swing = swing.filter(|swing| swing.size.travel_px() > limits.jitter_px / 2.0);
            if swing.is_some_and(is_quick) {
                episodes.keep_open(Kind::Jitter, now.t);
            }
            let Some((since_t, value)) = swing.and_then(|swing| axis.count(swing, limits)) else {
                continue;
            };
            // A camera that jitters against a group moves both its centre and its members. The centre
            // alone swings when members speed up by turns, and a member alone when it shuffles.
            let is_center = channel == Channel::Subject && now.member.is_some();
            if MEMBER_AXES.contains(&index) {
                self.member_jitter_t = Some(now.t);
            } else if !is_center || self.member_jitter_t.is_some_and(|t| t >= since_t) {
                let measurement =
                    Measurement { channel, value, limit: limits.jitter_px, unit: "px" };
                episodes.record(Kind::Jitter, since_t, now.t, measurement);
            }
        }
    }
}

/// How far a subject moved relative to the camera: across the view, and away along the ground.
/// Vertical motion is ignored: a character on stairs bounces, and the camera should not follow that.
fn drift_of(last: &Sample, now: &Sample, subject: fn(&Sample) -> Option<DVec3>) -> DVec2 {
    let offset = |sample: &Sample| {
        let offset = subject(sample)? - sample.position;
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

/// Whether this frame ends a freeze of the camera and its subject, and the motion then goes on. A
/// camera that updates too seldom freezes too, but moves for only one frame in between.
fn ends_hit_stop(cursor: Cursor<'_>) -> bool {
    let is_frozen = |offset: isize| {
        cursor.at(offset - 1).zip(cursor.at(offset)).is_some_and(|(from, to)| {
            (from.position, from.rotation, from.subject) == (to.position, to.rotation, to.subject)
        })
    };
    if is_frozen(0) || is_frozen(1) {
        return false;
    }
    let frames = (1..).take_while(|back| is_frozen(-back)).last().unwrap_or(0);
    cursor.toward(-1).t - cursor.toward(-1 - frames).t > HIT_STOP_S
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
    rising: bool,
    /// Whether the motion itself changed direction.
    reverses: bool,
    size: SwingSize,
}

#[derive(Clone, Copy, Debug, Default)]
struct SwingSize {
    change_px_per_s: f64,
    span_s: f64,
    frame_s: f64,
}

impl SwingSize {
    fn mean(sizes: [Self; MIN_SWINGS]) -> Self {
        let mean = |of: fn(Self) -> f64| sizes.map(of).iter().sum::<f64>() / MIN_SWINGS as f64;
        Self {
            change_px_per_s: mean(|size| size.change_px_per_s),
            span_s: mean(|size| size.span_s),
            frame_s: mean(|size| size.frame_s),
        }
    }

    /// How far a sine wave with this swing travels, peak to peak.
    ///
    /// Half a cycle of a sine that travels D changes velocity by Dω, and takes π/ω. Frames flatten
    /// that twice, each time by a sinc: they average the velocity, and they miss its peaks.
    fn travel_px(self) -> f64 {
        let phase = (PI / 2.0 * self.frame_s / self.span_s).min(MAX_HALF_FRAME_PHASE);
        self.change_px_per_s * self.span_s / PI * (phase / phase.sin()).powi(2)
    }
}

/// The swing in progress.
#[derive(Clone, Copy, Debug)]
struct OpenSwing {
    start_t: f64,
    start_velocity: f64,
    extreme_velocity: f64,
    last_t: f64,
    last_velocity: f64,
    /// How many frames it has lasted.
    frames: u32,
    /// How long the swing before it took.
    earlier_span_s: f64,
}

#[derive(Clone, Copy, Debug, Default)]
struct Axis {
    open: Option<OpenSwing>,
    /// The end time and the size of the latest swings that counted, oldest first.
    counted: [(f64, SwingSize); MIN_SWINGS],
    /// How many swings have counted in a row, the time of the first, and the direction of the last.
    run: usize,
    run_t: f64,
    rising: bool,
}

impl Axis {
    /// Takes a frame's velocity, and returns the swing that it ends, if that was quick enough to count.
    fn advance(
        &mut self,
        t: f64,
        velocity: f64,
        px_per_unit: f64,
        limits: &Limits,
    ) -> Option<Swing> {
        let open = self.open.get_or_insert(OpenSwing {
            start_t: t,
            start_velocity: velocity,
            extreme_velocity: velocity,
            last_t: t,
            last_velocity: velocity,
            frames: 0,
            earlier_span_s: f64::INFINITY,
        });
        let ended = *open;
        open.last_t = t;
        open.last_velocity = velocity;
        open.frames += 1;

        let change = ended.extreme_velocity - ended.start_velocity;
        let retreat = (ended.extreme_velocity - velocity) * change.signum();
        let span_s = ended.last_t - ended.start_t;
        let is_quick = change != 0.0 && span_s * limits.jitter_min_hz <= 0.75;
        if is_quick && retreat <= HYSTERESIS * change.abs() {
            if retreat < 0.0 {
                open.extreme_velocity = velocity;
            }
            return None;
        }

        *open = OpenSwing {
            start_t: ended.last_t,
            start_velocity: if is_quick { ended.extreme_velocity } else { ended.last_velocity },
            extreme_velocity: velocity,
            frames: 1,
            earlier_span_s: if is_quick { span_s } else { f64::INFINITY },
            ..*open
        };
        is_quick.then(|| Swing {
            t: ended.last_t,
            rising: change > 0.0,
            reverses: ended.start_velocity * ended.extreme_velocity < -0.1 * change * change,
            size: SwingSize {
                change_px_per_s: change.abs() * px_per_unit,
                span_s: span_s.min(MAX_SPAN_RATIO * ended.earlier_span_s),
                frame_s: span_s / f64::from(ended.frames),
            },
        })
    }

    /// Adds a swing to the run. If the run is now jitter, returns its start time and amplitude.
    fn count(&mut self, swing: Swing, limits: &Limits) -> Option<(f64, f64)> {
        let period_s = 1.0 / limits.jitter_min_hz;
        if self.run == 0 || swing.t - self.counted[MIN_SWINGS - 1].0 > 1.5 * period_s {
            self.run = 0;
            self.run_t = swing.t - swing.size.span_s;
        } else if swing.rising == self.rising {
            return None;
        }
        self.counted.rotate_left(1);
        self.counted[MIN_SWINGS - 1] = (swing.t, swing.size);
        self.run += 1;
        self.rising = swing.rising;

        let is_quick = swing.t - self.counted[0].0 <= 3.0 * period_s;
        if self.run < MIN_SWINGS || !is_quick || swing.t - self.run_t < SUSTAINED_S {
            return None;
        }
        // A few large swings among small ones are lively motion. Only what they all reach is jitter.
        let sizes = self.counted.map(|(_, size)| size);
        let smallest_px = sizes.map(SwingSize::travel_px).into_iter().fold(f64::MAX, f64::min);
        let mean_px = SwingSize::mean(sizes).travel_px();
        let travel_px = if mean_px < MAX_UNEVENNESS * smallest_px { mean_px } else { smallest_px };
        (travel_px > limits.jitter_px).then_some((self.counted[0].0, travel_px))
    }
}
