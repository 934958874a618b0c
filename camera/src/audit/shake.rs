//! `endless_shake`: shake does not end.
//!
//! Method: the difference between the rendered pose and `unshaken` is converted to pixels on each
//! axis, and its reversals are found with hysteresis. A timer runs while quick cycles keep coming. Head
//! bob and handheld sway are too slow or too small to count, and a firefight has breaks.

use super::episodes::{Episodes, Measurement, Timer};
use super::kind::{Channel, Kind};
use super::limits::Limits;
use super::window::{HALF_SCREEN_PX, Sample};
use crate::trace::TraceLine;

/// The two kinds of shake: quick, or slower and far larger than any head bob.
const BANDS: [Band; 2] =
    [Band { max_cycle_s: 0.22, size_ratio: 1.0 }, Band { max_cycle_s: 0.5, size_ratio: 12.0 }];
/// The shake has ended after this long with no quick cycle.
const BREAK_S: f64 = 0.4;

/// Three of translation, and three of rotation.
const AXES: usize = 6;

struct Band {
    max_cycle_s: f64,
    /// The smallest motion that counts, as a multiple of the limit.
    size_ratio: f64,
}

#[derive(Debug, Default)]
pub(super) struct ShakeDetector {
    axes: [[Axis; AXES]; BANDS.len()],
    /// When the latest quick cycle ended.
    shaken_t: Option<f64>,
    timer: Timer,
}

#[derive(Clone, Copy, Debug, Default)]
struct Axis {
    /// The furthest that it has gone since it last reversed.
    extreme_px: f64,
    is_rising: bool,
    /// When it last began to fall, and to rise.
    reversed_t: [Option<f64>; 2],
}

impl ShakeDetector {
    pub(super) fn detect(
        &mut self,
        line: &TraceLine,
        now: &Sample,
        limits: &Limits,
        episodes: &mut Episodes,
    ) {
        if now.exempt.contains(Kind::EndlessShake) {
            *self = Self::default();
            return;
        }
        let mut is_shaking = false;
        if line.unshaken.is_some() {
            let px_per_m = now.px_per_m();
            let px_per_rad = px_per_m * now.depth_m();
            let moved = now.rotation.conjugate() * (line.pose.position - now.position) * px_per_m;
            let turn = now.rotation.conjugate() * line.pose.rotation;
            let turn = turn.xyz() * 2.0_f64.copysign(turn.w);
            let offsets_px = [
                moved.x,
                moved.y,
                moved.z,
                turn.x * px_per_rad,
                turn.y * px_per_rad,
                turn.z * HALF_SCREEN_PX,
            ];
            for (axes, band) in self.axes.iter_mut().zip(&BANDS) {
                for (axis, offset_px) in axes.iter_mut().zip(offsets_px) {
                    let cycle_s = axis.advance(now.t, offset_px, limits.shake_px * band.size_ratio);
                    is_shaking |= cycle_s.is_some_and(|cycle_s| cycle_s < band.max_cycle_s);
                }
            }
        }
        if is_shaking {
            self.shaken_t = Some(now.t);
        }
        let is_shaking = self.shaken_t.is_some_and(|shaken_t| now.t - shaken_t < BREAK_S);
        if let Some(since_t) = self.timer.update(now.t, is_shaking, limits.shake_s) {
            let limit = limits.shake_s;
            let measurement =
                Measurement { channel: Channel::Effects, value: now.t - since_t, limit, unit: "s" };
            episodes.record(Kind::EndlessShake, since_t, now.t, measurement);
        }
    }
}

impl Axis {
    /// Takes a frame's offset, and returns the length of any cycle of over `limit_px` that it ends.
    fn advance(&mut self, t: f64, offset_px: f64, limit_px: f64) -> Option<f64> {
        let beyond_px =
            if self.is_rising { offset_px - self.extreme_px } else { self.extreme_px - offset_px };
        let reverses = beyond_px < -limit_px;
        if reverses || beyond_px > 0.0 {
            self.extreme_px = offset_px;
        }
        if !reverses {
            return None;
        }
        self.is_rising = !self.is_rising;
        let cycle_t = self.reversed_t[usize::from(self.is_rising)].replace(t);
        cycle_t.map(|cycle_t| t - cycle_t)
    }
}
