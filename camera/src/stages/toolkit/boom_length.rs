//! The length of a boom (spring arm) under collision.

use crate::math::{Damper, Response};

/// A wall that comes nearer by less than this fraction of the boom is rounding, not a new contact.
const ROUNDING: f64 = 1e-6;
/// A wall that recedes by less than this fraction of the boom is a rough surface, still in contact.
const ROUGHNESS: f64 = 0.01;
/// A contact that interrupts a return suggests clutter, so the boom holds this many times as long.
const CLUTTER_HOLD_SCALE: f64 = 3.0;

/// How far a boom is extended, as a fraction from 0 to 1.
///
/// It shortens at once, so the camera never clips. It then holds (hysteresis), so it does not pump
/// between contacts, and finally eases out on a critically damped spring.
#[derive(Clone, Copy, Debug, Default)]
pub struct BoomLength {
    /// `None` until the first step, which starts at rest.
    extension: Option<Damper<f64>>,
    hold_left_s: f64,
    /// See [`Self::delay_return`].
    delay_s: f64,
}

impl BoomLength {
    /// The current extension. It is 1 before the first step.
    pub fn fraction(&self) -> f64 {
        self.extension.map_or(1.0, |extension| extension.value())
    }

    /// How much longer it will stay in, if nothing else touches it.
    pub fn hold_left_s(&self) -> f64 {
        self.hold_left_s
    }

    /// Shortens it to `fraction`, if it is longer, for a wall that has not arrived yet.
    pub fn retract(&mut self, fraction: f64, hold_s: f64) {
        if fraction < self.fraction() - ROUNDING {
            self.extension = Some(Damper::at(fraction));
            self.hold_left_s = self.hold_left_s.max(hold_s);
        }
    }

    /// Keeps it from easing out for `seconds` from now, whatever is left of its hold.
    pub fn delay_return(&mut self, seconds: f64) {
        self.delay_s = seconds;
    }

    /// Ends its hold and its delay, so that it eases out as soon as there is room.
    pub fn release(&mut self) {
        self.hold_left_s = 0.0;
        self.delay_s = 0.0;
    }

    /// Steps with the fraction `free` of the boom unobstructed. Returns the extension, which is never
    /// more than `free`. It stays in for `hold_s` after a contact, and then eases out over `ease_s`.
    pub fn step(&mut self, free: f64, hold_s: f64, ease_s: f64, dt: f64) -> f64 {
        // `hold_s` may have been lowered since the hold began.
        self.hold_left_s = self.hold_left_s.min(hold_s * CLUTTER_HOLD_SCALE);
        let delay_s = self.delay_s;
        self.delay_s = (delay_s - dt).max(0.0);
        if self.extension.is_none() && free < 1.0 {
            self.hold_left_s = hold_s;
        }
        let extension = self.extension.get_or_insert(Damper::at(free));
        if free < extension.value() - ROUNDING {
            let interrupted = self.hold_left_s == 0.0 && extension.gap() < -ROUGHNESS;
            self.hold_left_s = if interrupted {
                hold_s * CLUTTER_HOLD_SCALE
            } else {
                hold_s.max(self.hold_left_s)
            };
            *extension = Damper::at(free);
        } else if self.hold_left_s > 0.0 && free < (extension.value() + ROUGHNESS).min(1.0) {
            self.hold_left_s = hold_s.max(self.hold_left_s);
        } else {
            let easing_s = (dt - self.hold_left_s.max(delay_s)).max(0.0);
            self.hold_left_s = (self.hold_left_s - dt).max(0.0);
            let spring = Response::Spring.over(ease_s);
            if easing_s > 0.0 && extension.approach(free, spring, easing_s) > free {
                *extension = Damper::at(free);
            }
        }
        extension.value().min(free)
    }
}
