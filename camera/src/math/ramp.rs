//! A weight that takes a set time to come on and go off.

/// 0 up to `from`, 1 from `to`, and an S between. `from` may be the larger.
pub fn smoothstep(from: f64, to: f64, value: f64) -> f64 {
    if from == to {
        return f64::from(value >= to);
    }
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// A reversible weight from 0 to 1. Unlike a damper, it arrives. By default it starts at whichever
/// end it is first asked for.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Ramp(Option<f64>);

impl Ramp {
    pub(crate) const OFF: Self = Self(Some(0.0));

    /// Moves toward 1 if `on`, or else 0, crossing the whole way in `seconds`. Returns the weight.
    pub(crate) fn step(&mut self, on: bool, seconds: f64, dt: f64) -> f64 {
        let end = f64::from(on);
        let progress = self
            .0
            .filter(|_| seconds > 0.0)
            .map_or(end, |progress| progress + (end - progress).clamp(-dt / seconds, dt / seconds));
        self.0 = Some(progress);
        self.weight()
    }

    /// The weight, eased at both ends.
    pub(crate) fn weight(&self) -> f64 {
        smoothstep(0.0, 1.0, self.0.unwrap_or(0.0))
    }
}
