//! Smoothstep, and a weight that fades in and out over a fixed time.

/// 0 at `from`, 1 at `to`, and a Hermite S-curve between. It is clamped outside. `from` may be the
/// larger.
pub fn smoothstep(from: f64, to: f64, value: f64) -> f64 {
    if from == to {
        return f64::from(value >= to);
    }
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// A reversible, eased weight from 0 to 1. Unlike a damper, it reaches its end in a fixed time.
///
/// A default ramp starts at whichever end its first step asks for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ramp(Option<f64>);

impl Ramp {
    /// A ramp that starts at 0, so that it fades in.
    pub const OFF: Self = Self(Some(0.0));

    /// Moves toward 1 if `on`, or else toward 0. The full range takes `seconds`. Returns the
    /// weight.
    pub fn step(&mut self, on: bool, seconds: f64, dt: f64) -> f64 {
        let end = f64::from(on);
        let progress = self
            .0
            .filter(|_| seconds > 0.0)
            .map_or(end, |progress| progress + (end - progress).clamp(-dt / seconds, dt / seconds));
        self.0 = Some(progress);
        self.weight()
    }

    /// The weight, eased at both ends.
    pub fn weight(&self) -> f64 {
        smoothstep(0.0, 1.0, self.0.unwrap_or(0.0))
    }
}
