//! `roll_flip`: the view rolls suddenly, or flips at a pole.
//!
//! Method: a swing-twist decomposition gives the rotation about the view axis within 1/30 s, which
//! is compared with the change in the horizon's tilt. Turning while looking down has twist, but
//! keeps the horizon level. Looping through vertical turns the horizon over, but has no twist. A
//! flip has both. The half turn that a look-at camera makes as its subject passes under or over it
//! (gimbal flip) is also reported. A quick roll that carries on past half a turn is a barrel roll.

use glam::{DQuat, DVec3};

use super::episodes::{Episodes, Measurement};
use super::kind::{Channel, Kind};
use super::limits::Limits;
use super::window::{Cursor, LookInput, SLOW_FRAME_S, Sample};

/// A pitch and a twist in one slow frame that together mean a flip at the pole.
struct PoleFlip {
    min_pitch_deg: f64,
    min_twist_deg: f64,
}

const POLE_FLIPS: [PoleFlip; 2] = [
    // Steeper than any game lets the player pitch.
    PoleFlip { min_pitch_deg: 86.0, min_twist_deg: 45.0 },
    // Faster than any player can turn.
    PoleFlip { min_pitch_deg: 60.0, min_twist_deg: 120.0 },
];
/// This much roll in one frame is a flip, however long the frame is.
const ALWAYS_A_FLIP_DEG: f64 = 150.0;
/// A barrel roll turns further than this within the window, at no more than this many times the limit.
const BARREL_ROLL_DEG: f64 = 200.0;
const BARREL_ROLL_SPEED_RATIO: f64 = 2.5;

pub(super) fn detect(cursor: Cursor<'_>, limits: &Limits, episodes: &mut Episodes) {
    let frames = cursor.slow_frame();
    let (now, Some(before)) = (cursor.now(), cursor.at(-frames)) else { return };
    let slow_frames = ((now.t - before.t) / SLOW_FRAME_S).max(1.0);
    let allowed = |deg: f64| (deg * slow_frames).min(ALWAYS_A_FLIP_DEG.max(deg));
    let limit = allowed(limits.roll_flip_deg);

    let twist_deg = twist_deg(before, now).abs();
    if twist_deg <= limit
        || (twist_deg <= BARREL_ROLL_SPEED_RATIO * limit && is_barrel_roll(cursor))
        || cursor
            .any_of_last(frames, |sample| sample.tracked || sample.exempt.contains(Kind::RollFlip))
    {
        return;
    }

    let tilt_deg = (horizon_deg(now.rotation) - horizon_deg(before.rotation)).abs();
    let rolled = tilt_deg.min(360.0 - tilt_deg) > limit
        && twist_deg > before.forward.angle_between(now.forward).to_degrees();
    let pitch_deg = now.forward.y.abs().max(before.forward.y.abs()).min(1.0).asin().to_degrees();
    let over_the_pole = !cursor
        .any_of_last(frames, |sample| sample.look_input == LookInput::Abrupt)
        && POLE_FLIPS
            .iter()
            .any(|flip| pitch_deg > flip.min_pitch_deg && twist_deg > allowed(flip.min_twist_deg));
    if rolled || over_the_pole {
        episodes.record(
            Kind::RollFlip,
            now.t,
            now.t,
            Measurement { channel: Channel::Roll, value: twist_deg, limit, unit: "deg" },
        );
    }
}

/// The rotation about the view axis from one sample to another.
fn twist_deg(from: &Sample, to: &Sample) -> f64 {
    let turn = from.rotation.conjugate() * to.rotation;
    2.0 * (turn.z * turn.w.signum()).atan2(turn.w.abs()).to_degrees()
}

fn is_barrel_roll(cursor: Cursor<'_>) -> bool {
    let twist_at = |offset: isize| Some(twist_deg(cursor.at(offset - 1)?, cursor.at(offset)?));
    let earlier = (0..).map_while(|back| twist_at(-back));
    earlier.chain((1..).map_while(twist_at)).sum::<f64>().abs() > BARREL_ROLL_DEG
}

/// The tilt of the horizon on screen. It is 0 when looking straight up or down.
fn horizon_deg(rotation: DQuat) -> f64 {
    let up = rotation.conjugate() * DVec3::Y;
    if up.truncate().length() < 1e-4 { 0.0 } else { up.x.atan2(up.y).to_degrees() }
}
