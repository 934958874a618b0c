//! `jitter`: the camera, or its subject on screen, trembles.
//!
//! Each axis of motion is cut into swings: stretches in which its velocity only rises or only
//! falls. A swing's change of velocity times its length gives how far it went, whatever the frame
//! rate. A stop or a landing is one swing, a step is two, and head bob swings slowly; a tremor is
//! three whole cycles of quick ones, kept up for a while.

use std::f64::consts::PI;

use glam::{DVec2, DVec3};

use super::finding::{Episodes, Excess, Kind};
use super::limits::Limits;
use super::shot::{Moment, Sample, Steering};

const HALF_PICTURE_PX: f64 = 540.0;
/// The depth at which movement is turned into pixels when there is no subject.
const ASSUMED_DEPTH_M: f64 = 4.0;
/// A subject nearer than this is on the lens, and says nothing of how the scene moves.
const NEAREST_DEPTH_M: f64 = 2.0;
/// Seven turning points span three cycles.
const TURNS: usize = 7;
/// A tremor lasts longer than the roughness within one flick or impact.
const SUSTAINED_S: f64 = 0.25;
/// Unmarked turning faster than this is taken to be a hand on a mouse, which is never smooth.
const HAND_TURN_DEG_PER_S: f64 = 60.0;

/// Three of travel, three of turn, zoom, and the subject across the screen.
const AXES: usize = 8;

#[derive(Debug, Default)]
pub(super) struct Jitter {
    axes: [Axis; AXES],
    /// Whether any time so far has been finer than a whole millisecond.
    has_fine_times: bool,
}

impl Jitter {
    pub(super) fn judge(&mut self, moment: Moment<'_>, limits: &Limits, episodes: &mut Episodes) {
        let (now, Some(last)) = (moment.now(), moment.at(-1)) else { return };
        let is_even = now.mouse == last.mouse && now.mouse != DVec2::ZERO;
        let is_rough = now.steering == Steering::Abrupt && !is_even;
        if is_rough || now.tracked || now.is_moved_by_hand() || now.exempt.contains(Kind::Jitter) {
            return *self = Self::default();
        }
        let is_by_hand = now.steering == Steering::Unknown && is_turning_fast(moment);
        let depth_m = now.boom_m().map_or(ASSUMED_DEPTH_M, |boom_m| boom_m.max(NEAREST_DEPTH_M));
        let half_height_m = now.half_height_m(depth_m);
        let px_per_m = HALF_PICTURE_PX / half_height_m;
        let px_per_rad = px_per_m * depth_m;

        let travel = now.position - last.position;
        let turn = last.rotation.conjugate() * now.rotation;
        let turn = turn.xyz() * 2.0_f64.copysign(turn.w);
        let zoom = half_height_m - last.half_height_m(depth_m);
        // A rough hand makes an orbiting camera lurch along its level path, and its subject with it.
        let level_px_per_m = if is_by_hand { 0.0 } else { px_per_m };
        let changes: [(f64, f64); AXES] = [
            (travel.x, level_px_per_m),
            (travel.y, px_per_m),
            (travel.z, level_px_per_m),
            (turn.x, px_per_rad),
            (turn.y, px_per_rad),
            (turn.z, HALF_PICTURE_PX),
            (zoom, px_per_m),
            (subject_drift_m(last, now), level_px_per_m),
        ];

        let dt = now.t - last.t;
        self.has_fine_times |= ((now.t * 1e3).round() - now.t * 1e3).abs() > 1e-4;
        let rounding_s = if self.has_fine_times { 0.0 } else { 1e-3 };
        for (axis, (change, px_per_unit)) in self.axes.iter_mut().zip(changes) {
            let swing = axis.advance(now.t - dt / 2.0, change / dt, px_per_unit);
            // A clock that is rounded makes steady motion seem to hurry and falter by this much.
            let blur_px = (change / dt).abs() * rounding_s * px_per_unit;
            let swing = swing.filter(|swing| swing.travel_px > blur_px);
            // It hurries and falters, but does not go back and forth.
            let swing = swing.filter(|swing| swing.reverses || !is_by_hand);
            if let Some((since_t, value)) = swing.and_then(|swing| axis.count(swing, limits)) {
                let excess = Excess { value, limit: limits.jitter_px, unit: "px" };
                episodes.note(Kind::Jitter, since_t, now.t, excess);
            }
        }
    }
}

/// How far the subject moved across the view. Up and down is left out: a figure on stairs bounces
/// there, and a camera that does not bounce with it is doing its job.
fn subject_drift_m(last: &Sample, now: &Sample) -> f64 {
    let across = |sample: &Sample| {
        sample.subject.map(|subject| (subject - sample.position).dot(sample.rotation * DVec3::X))
    };
    across(now).zip(across(last)).map_or(0.0, |(is, was)| is - was)
}

fn is_turning_fast(moment: Moment<'_>) -> bool {
    // Long enough that even a violent tremor does not pass for a turn.
    let reach = 6 * moment.slow_frame();
    let (from, to) = (moment.toward(-reach), moment.toward(reach));
    from.forward.distance(to.forward).to_degrees() > HAND_TURN_DEG_PER_S * (to.t - from.t).max(0.4)
}

/// A stretch in which velocity changed one way only.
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
    /// Time and velocity where the present swing began, and at the last frame.
    ends: Option<[(f64, f64); 2]>,
    /// Time and travel of the latest swings that counted, oldest first.
    counted: [(f64, f64); TURNS],
    /// How many have counted in a row, the time of the first, and the direction of the last.
    run: usize,
    run_t: f64,
    rising: bool,
}

impl Axis {
    /// Takes a frame's velocity, and returns the swing that it ended.
    fn advance(&mut self, t: f64, velocity: f64, px_per_unit: f64) -> Option<Swing> {
        let [start, last] = self.ends.unwrap_or([(t, velocity); 2]);
        let (so_far, next) = (last.1 - start.1, velocity - last.1);
        let goes_on = so_far * next > 0.0;
        self.ends = Some([if goes_on { start } else { last }, (t, velocity)]);
        let span_s = last.0 - start.0;
        let reverses = start.1 * last.1 < -0.1 * so_far * so_far;
        // Half a cycle of a sine that travels D changes velocity by Dω, and takes π/ω.
        let travel_px = so_far.abs() * span_s / PI * px_per_unit;
        (!goes_on).then_some(Swing { t: last.0, span_s, rising: so_far > 0.0, reverses, travel_px })
    }

    /// Adds a swing to the run; if that makes a tremor, returns when it began and its usual travel.
    fn count(&mut self, swing: Swing, limits: &Limits) -> Option<(f64, f64)> {
        let period_s = 1.0 / limits.jitter_min_hz;
        if swing.travel_px <= limits.jitter_px || swing.span_s > 0.75 * period_s {
            return None;
        }
        if self.run == 0 || swing.t - self.counted[TURNS - 1].0 > 1.5 * period_s {
            (self.run, self.run_t) = (0, swing.t - swing.span_s);
        } else if swing.rising == self.rising {
            return None;
        }
        self.counted.rotate_left(1);
        self.counted[TURNS - 1] = (swing.t, swing.travel_px);
        (self.run, self.rising) = (self.run + 1, swing.rising);

        let is_quick = swing.t - self.counted[0].0 <= 3.0 * period_s;
        (self.run >= TURNS && is_quick && swing.t - self.run_t >= SUSTAINED_S).then(|| {
            let mut travels_px = self.counted.map(|(_, travel_px)| travel_px);
            travels_px.sort_unstable_by(f64::total_cmp);
            (self.counted[0].0, travels_px[TURNS / 2])
        })
    }
}
