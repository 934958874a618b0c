//! `pop`: position, aim or roll jumps, and no cut is flagged.
//!
//! Method: [`Signal::step`] finds the discontinuities, and then two legitimate kinds are excluded.
//! The player may orbit the camera at any speed. And a pull-in of a collision boom (spring arm) is
//! left to `boom_snap`, which has its own limits. A pull-in is recognised by moving along the boom,
//! together with either a wall behind the camera or, if there is no level, a later move back out.

use glam::DVec3;

use super::episodes::{Episodes, Measurement};
use super::kind::{Channel, Kind};
use super::limits::Limits;
use super::step::Signal;
use super::window::{Cursor, LookInput, Sample};
use crate::{Layer, WorldQuery};

pub(super) const POSITION: Signal = Signal { read: |sample| sample.position, edge_rate: 15.0 };
const AIM: Signal = Signal { read: |sample| sample.forward, edge_rate: 10.0 };
const RIGHT: Signal = Signal { read: |sample| sample.rotation * DVec3::X, edge_rate: 10.0 };

/// The boom length that is assumed when there is no subject. Beyond it, the limit grows with
/// distance.
const LONG_BOOM_M: f64 = 10.0;
/// If a ray this long hits nothing, the camera is not looking at the level.
const HORIZON_M: f64 = 5000.0;
/// The greatest angle between a boom and the line of sight, as with a shoulder offset or a low
/// pivot.
pub(super) const BOOM_CONE_DEG: f64 = 20.0;
/// The same angle, when the level has a wall that could have pushed the camera.
const PUSHED_CONE_DEG: f64 = 60.0;
/// A wall this close to the camera's path explains a pull-in.
const WALL_NEAR_M: f64 = 0.6;
/// A pull-in is not a pop once the boom has recovered this share of it.
const RECOVERED_SHARE: f64 = 0.25;
/// A shot that ends sooner than this after a pull-in gave the boom no time to return.
const MAX_HOLD_S: f64 = 1.5;

#[derive(Debug, Default)]
pub(super) struct PopDetector {
    pull_in: Option<PullIn>,
}

/// A jump along the boom. It is a pop unless the camera moves back out.
#[derive(Debug)]
struct PullIn {
    t: f64,
    measurement: Measurement,
    /// The camera's speed along its axis just after the jump. With no subject in the trace, this is
    /// assumed to be the subject's speed.
    speed_mps: f64,
    /// How far the camera has backed out from its closest.
    backed_out_m: f64,
    held_s: f64,
}

impl PopDetector {
    pub(super) fn detect(
        &mut self,
        cursor: Cursor<'_>,
        world: Option<&dyn WorldQuery>,
        limits: &Limits,
        episodes: &mut Episodes,
    ) {
        let (now, Some(last)) = (cursor.now(), cursor.at(-1)) else { return };
        self.pull_in.take_if(|pull_in| pull_in.has_recovered(last, now));

        // A long lens brings a far subject near again.
        let apparent_m = now.boom_m().unwrap_or(0.0) * now.lens_scale();
        let limit = limits.pop_m * (apparent_m / LONG_BOOM_M).max(1.0);
        let Some((step, frames)) = POSITION.step_at_any_rate(cursor, limit) else {
            return detect_rotation_pop(cursor, limits, episodes);
        };
        let Some(before) = cursor.at(-frames) else { return };
        if cursor.any_of_last(frames, |it| it.is_moved_by_player() || it.exempt.contains(Kind::Pop))
            || is_player_orbit(cursor, frames, before, step.length() - limit)
            || world.is_some_and(|world| {
                is_far_from_level(world, now, LONG_BOOM_M * step.length() / limit)
            })
        {
            return;
        }

        let off_axis_deg = off_axis_deg(before, step);
        if off_axis_deg < PUSHED_CONE_DEG
            && world.is_some_and(|world| wall_behind(world, now, step))
        {
            return;
        }
        let measurement =
            Measurement { channel: Channel::Position, value: step.length(), limit, unit: "m" };
        if off_axis_deg > BOOM_CONE_DEG {
            episodes.record(Kind::Pop, now.t, now.t, measurement);
        } else if self.pull_in.is_none() {
            let speed =
                |next: &Sample| (next.position - now.position).dot(now.forward) / (next.t - now.t);
            let speed_mps = cursor.at(1).map_or(0.0, speed);
            self.pull_in =
                Some(PullIn { t: now.t, measurement, speed_mps, backed_out_m: 0.0, held_s: 0.0 });
        }
    }

    pub(super) fn end_shot(&mut self, episodes: &mut Episodes) {
        if let Some(pull_in) = self.pull_in.take().filter(|pull_in| pull_in.held_s > MAX_HOLD_S) {
            episodes.record(Kind::Pop, pull_in.t, pull_in.t, pull_in.measurement);
        }
    }
}

impl PullIn {
    fn has_recovered(&mut self, last: &Sample, now: &Sample) -> bool {
        let lengthened_m = match last.boom_m().zip(now.boom_m()) {
            Some((was_m, is_m)) => is_m - was_m,
            None => {
                self.speed_mps * (now.t - last.t) - (now.position - last.position).dot(now.forward)
            }
        };
        self.backed_out_m = (self.backed_out_m + lengthened_m).max(0.0);
        self.held_s = now.t - self.t;
        self.backed_out_m > RECOVERED_SHARE * self.measurement.value
    }
}

/// Whether the player orbited the camera far enough to move it by `moved_m`.
fn is_player_orbit(cursor: Cursor<'_>, frames: isize, before: &Sample, moved_m: f64) -> bool {
    // With no `look` in the trace, a move that takes several frames is assumed to be player input.
    let had_abrupt_input = cursor
        .any_of_last(frames, |sample| sample.look_input == LookInput::Abrupt)
        || (frames > 1 && cursor.now().look_input == LookInput::Unknown);
    let boom_m = before.boom_m().map_or(LONG_BOOM_M, |boom_m| 1.5 * boom_m + 1.0);
    had_abrupt_input && moved_m <= before.rotation.angle_between(cursor.now().rotation) * boom_m
}

/// Whether a perspective shot with no subject sees the level, but nothing nearer than `distance_m`.
/// The nearest geometry sets how much a jump moves the image (parallax).
fn is_far_from_level(world: &dyn WorldQuery, now: &Sample, distance_m: f64) -> bool {
    now.subject.is_none()
        && now.ortho_height == 0.0
        && world.ray(now.position, now.position + now.forward * HORIZON_M, Layer::Sight).is_some()
        && world.overlap(now.position, distance_m, Layer::Sight).is_none()
}

/// The angle between a jump and the boom, or 180° if the jump is longer than the boom.
fn off_axis_deg(before: &Sample, step: DVec3) -> f64 {
    if step.length() > before.boom_m().unwrap_or(LONG_BOOM_M) {
        return 180.0;
    }
    let to_subject = before.subject.map_or(before.forward, |subject| subject - before.position);
    step.angle_between(before.forward).min(step.angle_between(to_subject)).to_degrees()
}

pub(super) fn wall_behind(world: &dyn WorldQuery, now: &Sample, step: DVec3) -> bool {
    world.overlap(now.position, WALL_NEAR_M, Layer::Solid).is_some()
        || world.sweep(now.position, now.position - step, WALL_NEAR_M, Layer::Solid).is_some()
}

/// A jump in rotation is a fault only if it cannot have been the mouse: either the trace says that
/// there was no input, or the camera is tracking a subject.
fn detect_rotation_pop(cursor: Cursor<'_>, limits: &Limits, episodes: &mut Episodes) {
    let now = cursor.now();
    let chord = |deg: f64| 2.0 * (deg.min(180.0).to_radians() / 2.0).sin();
    let angle_deg = |chord: f64| 2.0 * (chord / 2.0).min(1.0).asin().to_degrees();
    let aim = || {
        let limit = limits.pop_deg * now.lens_scale();
        let (step, frames) = AIM.step_at_any_rate(cursor, chord(limit))?;
        Some((Channel::Aim, angle_deg(step.length()), limit, frames))
    };
    // A roll looks the same through any lens. A large one is a `roll_flip` instead.
    let roll = || {
        let (step, frames) = RIGHT.step_at_any_rate(cursor, chord(limits.pop_deg))?;
        let value = angle_deg(step.reject_from_normalized(now.forward).length());
        let is_pop = value > limits.pop_deg && value <= limits.roll_flip_deg;
        is_pop.then_some((Channel::Roll, value, limits.pop_deg, frames))
    };
    let Some((channel, value, limit, frames)) = aim().or_else(roll) else { return };
    let may_be_input = |sample: &Sample| match sample.look_input {
        LookInput::Steady => false,
        LookInput::Unknown => sample.subject.is_none() || frames > 1,
        LookInput::Abrupt => true,
    };
    if !cursor.any_of_last(frames, |it| may_be_input(it) || it.exempt.contains(Kind::Pop)) {
        let measurement = Measurement { channel, value, limit, unit: "deg" };
        episodes.record(Kind::Pop, now.t, now.t, measurement);
    }
}

#[cfg(test)]
mod tests {
    use super::super::Auditor;
    use super::*;
    use crate::math::{Angles, Cuboid};
    use crate::query::Blocks;
    use crate::trace::TraceLine;
    use crate::{Lens, Pose};

    /// The number of pops when a camera `height_m` above a floor jumps 0.5 m sideways.
    fn pops(height_m: f64, pitch_deg: f64, lens: Lens) -> usize {
        let floor = Blocks::new([Cuboid::new(DVec3::NEG_Y, DVec3::new(900.0, 2.0, 900.0))]);
        let mut auditor = Auditor::default();
        for frame in 0..60 {
            let position = DVec3::new(if frame < 30 { 0.0 } else { 0.5 }, height_m, 0.0);
            let pose = Pose::new(position, Angles::new(0.0, pitch_deg).rotation());
            auditor
                .push(&TraceLine::new(f64::from(frame) / 60.0, pose, lens), Some(&floor))
                .unwrap();
        }
        auditor.finish(Some(&floor)).count(Kind::Pop)
    }

    #[test]
    fn with_no_subject_the_limit_grows_with_the_distance_to_the_level() {
        // 0.5 m at 50 m is 0.1 m at 10 m.
        assert_eq!(
            [2.0, 49.0, 51.0].map(|height_m| pops(height_m, -60.0, Lens::default())),
            [1, 1, 0]
        );
        assert_eq!(pops(51.0, -60.0, Lens::orthographic(20.0)), 1);
        assert_eq!(pops(51.0, 30.0, Lens::default()), 1);
    }
}
