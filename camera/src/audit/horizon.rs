//! `tilted_horizon`: the horizon stays tilted or inverted.
//!
//! Method: the tilt is the angle on screen between the trace's `up` and the screen's own. A timer
//! runs while it is over the limit. The timer starts again when the tilt or the pitch moves on, as in
//! a barrel roll or a loop. A trace with no `up` may have a banking vehicle or changing gravity, so
//! there the tilt must be held nearly still, and a tilt through a turn (a bank) is allowed.

use glam::DVec3;

use super::episodes::{Episodes, Measurement};
use super::kind::{Channel, Kind};
use super::limits::Limits;
use super::window::Sample;
use crate::math::wrap_deg;

/// How far the tilt may be from its mean and still be one tilt: with `up`, and without it.
const TILT_BAND_DEG: f64 = 25.0;
const STILL_TILT_BAND_DEG: f64 = 3.0;
/// With `up`, a tilt that rocks is also one tilt while it stays this near to where it began.
const ROCKING_BAND_DEG: f64 = 45.0;
const PITCH_BAND_DEG: f64 = 30.0;
/// A view steeper than this shows no horizon.
const MAX_PITCH_DEG: f64 = 75.0;
/// A turn of this much makes the tilt a bank.
const BANKED_TURN_DEG: f64 = 20.0;

#[derive(Debug, Default)]
pub(super) struct HorizonDetector {
    held: Option<HeldTilt>,
}

/// The start of a tilt, its mean, and how far the view has turned left by itself since.
#[derive(Debug)]
struct HeldTilt {
    t: f64,
    tilt_deg: f64,
    mean_tilt_deg: f64,
    pitch_deg: f64,
    turned_deg: f64,
}

impl HorizonDetector {
    pub(super) fn detect(
        &mut self,
        last: &Sample,
        now: &Sample,
        limits: &Limits,
        episodes: &mut Episodes,
    ) {
        let up = now.rotation.conjugate() * now.up.unwrap_or(DVec3::Y);
        let tilt_deg = up.x.atan2(up.y).to_degrees();
        let pitch_deg = (-up.z).atan2(up.truncate().length()).to_degrees();
        if tilt_deg.abs() <= limits.tilt_deg
            || pitch_deg.abs() > MAX_PITCH_DEG
            || now.tracked
            || now.exempt.contains(Kind::TiltedHorizon)
        {
            self.held = None;
            return;
        }

        let band_deg = if now.up.is_some() { TILT_BAND_DEG } else { STILL_TILT_BAND_DEG };
        self.held.take_if(|held| {
            if now.up.is_none() && !now.has_turn_input() {
                held.turned_deg += now.heading_change_deg(last).unwrap_or(0.0);
            }
            let deviation_deg = wrap_deg(tilt_deg - held.mean_tilt_deg);
            held.mean_tilt_deg += deviation_deg * (now.t - last.t) / (now.t - held.t);
            let is_rocking =
                now.up.is_some() && wrap_deg(tilt_deg - held.tilt_deg).abs() <= ROCKING_BAND_DEG;
            (deviation_deg.abs() > band_deg && !is_rocking)
                || (pitch_deg - held.pitch_deg).abs() > PITCH_BAND_DEG
                || (tilt_deg.abs() < 90.0 && held.turned_deg.abs() > BANKED_TURN_DEG)
        });
        let held = self.held.get_or_insert(HeldTilt {
            t: now.t,
            tilt_deg,
            mean_tilt_deg: tilt_deg,
            pitch_deg,
            turned_deg: 0.0,
        });
        if now.t - held.t > limits.tilt_s {
            let measurement = Measurement {
                channel: Channel::Roll,
                value: tilt_deg.abs(),
                limit: limits.tilt_deg,
                unit: "deg",
            };
            episodes.record(Kind::TiltedHorizon, held.t, now.t, measurement);
        }
    }
}
