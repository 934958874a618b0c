//! What stages that ride with a target share: its rotation without jumps, and its contact with a
//! track.

use glam::{DQuat, DVec2, DVec3};

use crate::cues::Target;
use crate::math::{Ramp, TurnSmoother, smoothstep};
use crate::query::Layer;
use crate::stages::Context;

/// The ray for the track starts this far above the target's position, and ends this far below it.
/// An earlier stage may have raised that position.
const TRACK_RAY: [f64; 2] = [0.3, 2.5];
/// The cosine of the largest angle between a target and the track that it drives on: 18°.
const ON_TRACK_COS: f64 = 0.95;
/// The cosines of the tilts at which a camera starts to lean with a vehicle, and leans fully: 25° and
/// 55°.
const LEAN_COS: [f64; 2] = [0.906, 0.574];
/// How long the lean takes to come or go, when a tilted vehicle meets or leaves the track.
const LEAN_S: f64 = 0.8;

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

/// Leans a camera's offset with a vehicle that drives on a steep track. In a loop, an offset along the
/// game's up would point through the track. Call one of its methods on each step.
#[derive(Clone, Copy, Debug, Default)]
pub struct TrackLean {
    on_track: Ramp,
    /// From the game's up to the vehicle's, by parallel transport, so that it has no pole.
    tilt: DQuat,
}

impl TrackLean {
    /// How far to lean, from 0 to 1.
    pub fn weight(&mut self, vehicle: &Target, cx: &Context<'_>) -> f64 {
        let lean = smoothstep(LEAN_COS[0], LEAN_COS[1], (vehicle.rotation * DVec3::Y).dot(cx.up()));
        if lean == 0.0 {
            *self = Self::default();
            return 0.0;
        }
        lean * self.on_track.step(is_on_track(vehicle, cx), LEAN_S, cx.dt)
    }

    /// The rotation that leans an offset in world space.
    pub fn rotation(&mut self, vehicle: &Target, cx: &Context<'_>) -> DQuat {
        let weight = self.weight(vehicle, cx);
        if weight == 0.0 {
            return DQuat::IDENTITY;
        }
        let [from, to] = [self.tilt * cx.up(), vehicle.rotation * DVec3::Y].map(DVec3::normalize);
        self.tilt = (DQuat::from_rotation_arc(from, to) * self.tilt).normalize();
        DQuat::IDENTITY.slerp(self.tilt, weight)
    }
}
