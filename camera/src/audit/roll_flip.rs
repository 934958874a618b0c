//! `roll_flip`: the picture turns over.
//!
//! Two things can be mistaken for it. Turning while looking down twists the camera about its own
//! axis, but leaves the horizon level. Looping through vertical turns the horizon over, but does
//! not twist the camera. A flip does both, or else is the half turn that a look-at camera makes as
//! its subject passes under or over it.

use glam::{DQuat, DVec3};

use super::finding::{Episodes, Excess, Kind};
use super::limits::Limits;
use super::shot::{Moment, SLOW_FRAME_S, Steering};

/// Steeper than this, with the twist that goes with it in a slow frame, the pole is flipping the
/// view. The first pair is past any player's pitch limit; the second is past any player's wrist.
const POLE_PITCH_AND_TWIST_DEG: [(f64, f64); 2] = [(86.0, 45.0), (60.0, 120.0)];
/// However long a frame takes, this much roll in it is a flip.
const ALWAYS_A_FLIP_DEG: f64 = 150.0;

pub(super) fn judge(moment: Moment<'_>, limits: &Limits, episodes: &mut Episodes) {
    let frames = moment.slow_frame();
    let (now, Some(before)) = (moment.now(), moment.at(-frames)) else { return };
    let slow_frames = ((now.t - before.t) / SLOW_FRAME_S).max(1.0);
    let allowed = |deg: f64| (deg * slow_frames).min(ALWAYS_A_FLIP_DEG.max(deg));
    let limit = allowed(limits.roll_flip_deg);

    let turn = before.rotation.conjugate() * now.rotation;
    let twist_deg = 2.0 * turn.z.abs().atan2(turn.w.abs()).to_degrees();
    if twist_deg <= limit
        || moment
            .any_of_last(frames, |sample| sample.tracked || sample.exempt.contains(Kind::RollFlip))
    {
        return;
    }

    let tilt_deg = (horizon_deg(now.rotation) - horizon_deg(before.rotation)).abs();
    let rolled = tilt_deg.min(360.0 - tilt_deg) > limit
        && twist_deg > before.forward.angle_between(now.forward).to_degrees();
    let pitch_deg = now.forward.y.abs().max(before.forward.y.abs()).min(1.0).asin().to_degrees();
    let over_the_pole = !moment.any_of_last(frames, |sample| sample.steering == Steering::Abrupt)
        && POLE_PITCH_AND_TWIST_DEG
            .iter()
            .any(|&(pitch, twist)| pitch_deg > pitch && twist_deg > allowed(twist));
    if rolled || over_the_pole {
        episodes.note(
            Kind::RollFlip,
            now.t,
            now.t,
            Excess { value: twist_deg, limit, unit: "deg" },
        );
    }
}

/// The tilt of the horizon in the picture. Straight up or down there is none, and it reads 0.
fn horizon_deg(rotation: DQuat) -> f64 {
    let up = rotation.conjugate() * DVec3::Y;
    if up.truncate().length() < 1e-4 { 0.0 } else { up.x.atan2(up.y).to_degrees() }
}
