//! Combining the pulls of several attractors.

use glam::DVec3;

/// The weighted sum of some offsets, and their total weight.
///
/// If the weights add up to more than 1, both results are normalised. So one pull fades in with its
/// weight, and several together are no stronger than one.
pub fn combine_pulls(pulls: impl Iterator<Item = (DVec3, f64)>) -> (DVec3, f64) {
    let mut sum = DVec3::ZERO;
    let mut total = 0.0;
    for (offset, weight) in pulls {
        if weight > 0.0 {
            sum += offset * weight;
            total += weight;
        }
    }
    (sum / total.max(1.0), total.min(1.0))
}
