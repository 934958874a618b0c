//! Smooth, seeded noise.

use glam::DVec3;

use super::smoothstep;

/// Three unrelated smooth curves between −1 and 1, which take a new direction about once per unit
/// of `phase`. They are as lively after a day as after a second.
pub(crate) fn noise3(seed: u64, phase: f64) -> DVec3 {
    DVec3::from_array([0_u32, 1, 2].map(|axis| {
        // Staggered, so that the axes never come to rest together.
        let phase = phase + f64::from(axis) / 3.0;
        let stream = hash(seed.wrapping_mul(3).wrapping_add(axis.into()));
        let knot = |index: f64| {
            let bits = hash(stream.wrapping_add(index as i64 as u64));
            bits as f64 / u64::MAX as f64 * 2.0 - 1.0
        };
        let (from, to) = (knot(phase.floor()), knot(phase.floor() + 1.0));
        from + (to - from) * smoothstep(0.0, 1.0, phase - phase.floor())
    }))
}

/// SplitMix64.
fn hash(index: u64) -> u64 {
    let x = index.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let x = (x ^ (x >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let x = (x ^ (x >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    x ^ (x >> 31)
}
