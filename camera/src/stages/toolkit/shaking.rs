//! Rotation noise and recoil, for effect stages.

use glam::DQuat;

use crate::cues::Cue;
use crate::math::{Angles, noise3};
use crate::stages::{Context, Shot};

/// A narrower lens magnifies rotation, so the noise is scaled down for it.
const NORMAL_VFOV_DEG: f64 = 60.0;

/// Rotates a shot by up to `max_deg` of [`noise3`], about all three axes. `phase` is the elapsed time
/// multiplied by the frequency.
pub fn add_rotation_noise(shot: &mut Shot, max_deg: f64, seed: u64, phase: f64) {
    if max_deg > 0.0 {
        let narrow = (shot.lens.vfov_deg / NORMAL_VFOV_DEG).min(1.0);
        let scale = if shot.lens.is_orthographic() { 1.0 } else { narrow };
        let turn = noise3(seed, phase).clamp_length_max(1.0) * (max_deg * scale).to_radians();
        shot.pose.rotation *= DQuat::from_scaled_axis(turn);
    }
}

/// The sum of the recoil kicks that the game sent in this frame.
pub fn total_recoil(cx: &Context<'_>) -> Angles {
    cx.cues().events().iter().fold(Angles::ZERO, |sum, event| match event {
        Cue::Recoil(kick) => sum + *kick,
        _ => sum,
    })
}
