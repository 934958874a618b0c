//! Steps at a fixed rate, inside frames of any length.

/// A step that is due this soon after a frame's end is taken in that frame, whatever the rounding.
const EPSILON_S: f64 = 1e-7;
/// A very long frame takes only its last few steps. The first of those is longer than the rest.
const MAX_STEPS: f64 = 16.0;

/// A fixed-timestep accumulator.
///
/// A stage that branches on world queries takes different branches at different frame rates. If it
/// decides only on these steps, with its inputs interpolated to them, it takes the same ones.
#[derive(Clone, Copy, Debug, Default)]
pub struct FixedStep {
    remainder_s: f64,
}

/// One step of a [`FixedStep`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Tick {
    /// Seconds since the step before.
    pub dt: f64,
    /// How far through the frame it falls, from 0 to 1. Interpolate its inputs by this.
    pub fraction: f64,
}

impl FixedStep {
    /// The steps, `step_s` apart, that fall in a frame of `dt`.
    pub fn advance(&mut self, dt: f64, step_s: f64) -> impl Iterator<Item = Tick> + use<> {
        let total_s = self.remainder_s + dt;
        let due = ((total_s + EPSILON_S) / step_s).floor();
        let taken = due.min(MAX_STEPS);
        self.remainder_s = total_s - due * step_s;
        let last_step_s = dt - self.remainder_s;
        (1..=taken as u32).map(move |step| {
            let steps = if step == 1 { 1.0 + due - taken } else { 1.0 };
            let at_s = last_step_s - (taken - f64::from(step)) * step_s;
            let fraction = if dt > 0.0 { (at_s / dt).clamp(0.0, 1.0) } else { 1.0 };
            Tick { dt: steps * step_s, fraction }
        })
    }

    /// The time from the last step to the end of the frame. It is 0 if they coincide.
    pub fn remainder_s(&self) -> f64 {
        if self.remainder_s > EPSILON_S { self.remainder_s } else { 0.0 }
    }
}
