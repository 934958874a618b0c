//! The length of a boom that walls press on: in at once, hold, and ease out.

use crate::math::{Damper, Response};

/// A wall that comes nearer by less than this part of the boom is rounding, not a new contact.
const ROUNDING: f64 = 1e-6;
/// A wall that draws back by less than this part of the boom is rough, and still in contact.
const ROUGH: f64 = 0.01;
/// A boom that is knocked back on its way out is among clutter, and waits this many times as long.
const WARY: f64 = 3.0;

/// The part of the boom that is out, from 0 to 1.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Arm {
    /// `None` until the first step, which is already settled.
    out: Option<Damper<f64>>,
    hold_left_s: f64,
}

impl Arm {
    pub(crate) fn part(&self) -> f64 {
        self.out.map_or(1.0, |out| out.value())
    }

    /// Steps with `free` of the boom clear, and gives the part that is out: never more than that.
    pub(crate) fn step(&mut self, free: f64, hold_s: f64, ease_s: f64, dt: f64) -> f64 {
        let out = self.out.get_or_insert(Damper::at(free));
        if free < out.value() - ROUNDING {
            let interrupted = self.hold_left_s == 0.0 && out.gap() < -ROUGH;
            let hold_s = if interrupted { hold_s * WARY } else { hold_s.max(self.hold_left_s) };
            (*out, self.hold_left_s) = (Damper::at(free), hold_s);
        } else if self.hold_left_s > 0.0 && free < (out.value() + ROUGH).min(1.0) {
            self.hold_left_s = hold_s.max(self.hold_left_s);
        } else {
            let easing_s = (dt - self.hold_left_s).max(0.0);
            self.hold_left_s = (self.hold_left_s - dt).max(0.0);
            if easing_s > 0.0 && out.approach(free, Response::Spring.over(ease_s), easing_s) > free
            {
                *out = Damper::at(free);
            }
        }
        out.value().min(free)
    }
}
