//! What stages that ride with a target share: its rotation without jumps, and its contact with a
//! track.

use glam::{DQuat, DVec2, DVec3};

use crate::cues::Target;
use crate::math::TurnSmoother;
use crate::query::Layer;
use crate::stages::Context;

/// The ray for the track starts this far above the target's position, and ends this far below it.
/// An earlier stage may have raised that position.
const TRACK_RAY: [f64; 2] = [0.3, 2.5];
/// The cosine of the largest angle between a target and the track that it drives on: 18°.
const ON_TRACK_COS: f64 = 0.95;

/// Returns a target's `rotation` with any one-step jump eased, over a time that the player's
/// `smoothing` setting scales. Nothing is eased in a step with mouse input, since a game may turn
/// its character with the mouse.
pub fn ease_turn(smoother: &mut TurnSmoother, rotation: DQuat, cx: &Context<'_>) -> DQuat {
    let mut threshold = TurnSmoother::TARGET;
    if cx.look().mouse != DVec2::ZERO {
        threshold.size = f64::INFINITY;
    }
    smoother.step(rotation, threshold, cx.comfort().smoothing, cx.dt)
}

/// Whether a target is on the ground, and lies flat on a solid surface. That tells a vehicle in a
/// loop or on a wall from one that is rolling over. It costs one ray cast.
pub fn is_on_track(target: &Target, cx: &Context<'_>) -> bool {
    let own_up = target.rotation * DVec3::Y;
    let [above, below] = TRACK_RAY;
    let from = target.position + own_up * above;
    let to = target.position - own_up * below;
    target.grounded
        && cx
            .world()
            .ray(from, to, Layer::Solid)
            .is_some_and(|hit| hit.normal.dot(own_up) > ON_TRACK_COS)
}
