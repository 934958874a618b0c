//! Seeded 1D value noise, for camera shake.
//!
//! Each whole number of the phase is hashed to a random value, and smoothstep interpolates between
//! them. There is no table and no state, so the noise never repeats or degrades in a long run.

use glam::DVec3;

use super::smoothstep;

/// Three independent noise curves between −1 and 1. Each changes direction about once per unit of
/// `phase`.
pub fn noise3(seed: u64, phase: f64) -> DVec3 {
    DVec3::from_array([0_u32, 1, 2].map(|axis| {
        // Offset each axis, so that the three never have zero velocity at the same time.
        let phase = phase + f64::from(axis) / 3.0;
        let stream = hash(seed.wrapping_mul(3).wrapping_add(axis.into()));
        let knot = |index: f64| {
            let bits = hash(stream.wrapping_add(index as i64 as u64));
            bits as f64 / u64::MAX as f64 * 2.0 - 1.0
        };
        let from = knot(phase.floor());
        let to = knot(phase.floor() + 1.0);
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
