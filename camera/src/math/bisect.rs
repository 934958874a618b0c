//! Finding a threshold by bisection.

/// The largest value from 0 to 1 that `passes`, to within 2^−`steps`. It assumes that every value
/// below the threshold passes, and returns 0 if none that it tries does.
pub fn bisect(steps: u32, mut passes: impl FnMut(f64) -> bool) -> f64 {
    if passes(1.0) {
        return 1.0;
    }
    let mut low: f64 = 0.0;
    let mut high = 1.0;
    for _ in 0..steps {
        let middle = low.midpoint(high);
        if passes(middle) {
            low = middle;
        } else {
            high = middle;
        }
    }
    low
}
