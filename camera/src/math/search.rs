//! Finding a threshold by bisection.

/// The largest value from 0 to 1 that `passes`, to within `halvings` halvings of that range.
pub(crate) fn largest(halvings: u32, mut passes: impl FnMut(f64) -> bool) -> f64 {
    if passes(1.0) {
        return 1.0;
    }
    let halve = |(low, high): (f64, f64), _| match low.midpoint(high) {
        middle if passes(middle) => (middle, high),
        middle => (low, middle),
    };
    (0..halvings).fold((0.0, 1.0), halve).0
}
