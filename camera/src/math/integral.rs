//! The running total of a rate that may change, such as a driven speed or frequency.

/// Integrates a rate over time, by the trapezoid rule. `rate × elapsed time` would instead jump
/// whenever the rate changed. For a constant rate the two are equal, bit for bit.
#[derive(Clone, Copy, Debug, Default)]
pub struct Integral {
    rate: Option<f64>,
    elapsed_s: f64,
    /// The total, less `rate × elapsed_s`.
    correction: f64,
}

impl Integral {
    /// Adds a step that ends at `rate`. Returns the total.
    pub fn step(&mut self, rate: f64, dt: f64) -> f64 {
        let last_rate = self.rate.replace(rate).unwrap_or(rate);
        self.correction += (last_rate - rate) * (self.elapsed_s + dt / 2.0);
        self.elapsed_s += dt;
        rate * self.elapsed_s + self.correction
    }
}
