//! Input for the benchmarks of one camera update.

use glam::DVec3;

/// Frames of uneven length, with a target on a circle, so that nothing can be worked out once.
pub fn uneven_frames() -> impl FnMut() -> (f64, DVec3) {
    let frame = |n: u32| {
        let angle = f64::from(n) * std::f64::consts::TAU / 1024.0;
        (0.016 + 0.002 * (angle * 97.0).sin(), DVec3::new(angle.cos(), 0.0, angle.sin()) * 20.0)
    };
    let (frames, mut next): (Vec<_>, usize) = ((0..1024).map(frame).collect(), 0);
    move || {
        next = (next + 1) % 1024;
        frames[next]
    }
}
