//! `pop`: position or aim steps with no cut flagged.
//!
//! Two steps are honest. The player may swing the camera as abruptly as they like. And a collision
//! boom must pull in at once: it is told from a pop by going along its own axis, and either by the
//! wall behind it or, with no level to look at, by easing out again later.

use glam::DVec3;

use super::finding::{Episodes, Excess, Kind};
use super::limits::Limits;
use super::shot::{Moment, Sample, Steering};
use super::step::Signal;
use crate::{Layer, WorldQuery};

pub(super) const POSITION: Signal = Signal { read: |sample| sample.position, brisk_rate: 15.0 };
const AIM: Signal = Signal { read: |sample| sample.forward, brisk_rate: 10.0 };

/// The longest boom assumed when no subject shows it; beyond it the limit grows with distance.
const LONG_BOOM_M: f64 = 10.0;
/// A camera that sees nothing within this distance is not looking at the level.
const HORIZON_M: f64 = 5000.0;
/// How far off the line of sight a boom may lie, as with a shoulder offset or a low pivot.
const BOOM_CONE_DEG: f64 = 20.0;
/// The same where a wall is seen to have pushed the camera.
const PUSHED_CONE_DEG: f64 = 60.0;
/// A wall this close to the way that the camera came explains a pull-in.
const WALL_NEAR_M: f64 = 0.6;
/// A pull-in is vindicated when this share of it has been given back.
const GIVEN_BACK: f64 = 0.25;
/// A shot that ends sooner than this after a pull-in gave the boom no time to return.
const LONGEST_HOLD_S: f64 = 1.5;

#[derive(Debug, Default)]
pub(super) struct Pops {
    pull_in: Option<PullIn>,
}

/// A step along the boom that is a pop unless the camera backs out again.
#[derive(Debug)]
struct PullIn {
    t: f64,
    excess: Excess,
    /// The camera's pace along its axis just after the step: its subject's, we must assume.
    pace_mps: f64,
    /// How far the camera has backed out from its closest.
    backed_out_m: f64,
    held_s: f64,
}

impl Pops {
    pub(super) fn judge(
        &mut self,
        moment: Moment<'_>,
        world: Option<&dyn WorldQuery>,
        limits: &Limits,
        episodes: &mut Episodes,
    ) {
        let (now, Some(last)) = (moment.now(), moment.at(-1)) else { return };
        self.pull_in.take_if(|pull_in| pull_in.is_given_back(last, now));

        let limit = limits.pop_m * (now.boom_m().unwrap_or(0.0) / LONG_BOOM_M).max(1.0);
        let Some((step, frames)) = POSITION.step_at_any_rate(moment, limit) else {
            return judge_aim(moment, limits, episodes);
        };
        let Some(before) = moment.at(-frames) else { return };
        if moment.any_of_last(frames, |it| it.is_moved_by_hand() || it.exempt.contains(Kind::Pop))
            || is_swing(moment, frames, before, step.length() - limit)
            || world.is_some_and(|world| is_aloof(world, now, LONG_BOOM_M * step.length() / limit))
        {
            return;
        }

        let off_axis_deg = off_axis_deg(before, step);
        if off_axis_deg < PUSHED_CONE_DEG
            && world.is_some_and(|world| wall_behind(world, now, step))
        {
            return;
        }
        let excess = Excess { value: step.length(), limit, unit: "m" };
        if off_axis_deg > BOOM_CONE_DEG {
            episodes.note(Kind::Pop, now.t, now.t, excess);
        } else if self.pull_in.is_none() {
            let pace =
                |next: &Sample| (next.position - now.position).dot(now.forward) / (next.t - now.t);
            let pace_mps = moment.at(1).map_or(0.0, pace);
            self.pull_in =
                Some(PullIn { t: now.t, excess, pace_mps, backed_out_m: 0.0, held_s: 0.0 });
        }
    }

    pub(super) fn end_shot(&mut self, episodes: &mut Episodes) {
        if let Some(pull_in) = self.pull_in.take().filter(|pull_in| pull_in.held_s > LONGEST_HOLD_S)
        {
            episodes.note(Kind::Pop, pull_in.t, pull_in.t, pull_in.excess);
        }
    }
}

impl PullIn {
    fn is_given_back(&mut self, last: &Sample, now: &Sample) -> bool {
        let lengthened_m = match last.boom_m().zip(now.boom_m()) {
            Some((was_m, is_m)) => is_m - was_m,
            None => {
                self.pace_mps * (now.t - last.t) - (now.position - last.position).dot(now.forward)
            }
        };
        self.backed_out_m = (self.backed_out_m + lengthened_m).max(0.0);
        self.held_s = now.t - self.t;
        self.backed_out_m > GIVEN_BACK * self.excess.value
    }
}

/// Whether the player swung the camera far enough round its boom to move it by `moved_m`.
fn is_swing(moment: Moment<'_>, frames: isize, before: &Sample, moved_m: f64) -> bool {
    // Unmarked input gets the benefit of the doubt once it takes more than a frame, as a hand does.
    let steered = moment.any_of_last(frames, |sample| sample.steering == Steering::Abrupt)
        || (frames > 1 && moment.now().steering == Steering::Unknown);
    let boom_m = before.boom_m().map_or(LONG_BOOM_M, |boom_m| 1.5 * boom_m + 1.0);
    steered && moved_m <= before.rotation.angle_between(moment.now().rotation) * boom_m
}

/// Whether a shot with no subject to give it a scale sees the level, but nothing nearer than
/// `distance_m`. In perspective, a step shifts the picture only as much as it does the nearest thing.
fn is_aloof(world: &dyn WorldQuery, now: &Sample, distance_m: f64) -> bool {
    now.subject.is_none()
        && now.ortho_height == 0.0
        && world.ray(now.position, now.position + now.forward * HORIZON_M, Layer::Sight).is_some()
        && world.overlap(now.position, distance_m, Layer::Sight).is_none()
}

/// The angle between a step and the boom; a half turn if the step is longer than the boom.
fn off_axis_deg(before: &Sample, step: DVec3) -> f64 {
    if step.length() > before.boom_m().unwrap_or(LONG_BOOM_M) {
        return 180.0;
    }
    let to_subject = before.subject.map_or(before.forward, |subject| subject - before.position);
    step.angle_between(before.forward).min(step.angle_between(to_subject)).to_degrees()
}

fn wall_behind(world: &dyn WorldQuery, now: &Sample, step: DVec3) -> bool {
    world.overlap(now.position, WALL_NEAR_M, Layer::Solid).is_some()
        || world.sweep(now.position, now.position - step, WALL_NEAR_M, Layer::Solid).is_some()
}

/// A snap of the aim is a fault only where it cannot have been a mouse: the trace says that there
/// was none, or the camera is aimed at a subject rather than by hand.
fn judge_aim(moment: Moment<'_>, limits: &Limits, episodes: &mut Episodes) {
    let now = moment.now();
    let automatic = match now.steering {
        Steering::Steady => true,
        Steering::Unknown => now.subject.is_some(),
        Steering::Abrupt => false,
    };
    let chord = 2.0 * (limits.pop_deg.min(180.0).to_radians() / 2.0).sin();
    if automatic
        && !now.tracked
        && !now.exempt.contains(Kind::Pop)
        && let Some(step) = AIM.step(moment, 1, chord)
    {
        let value = 2.0 * (step.length() / 2.0).min(1.0).asin().to_degrees();
        episodes.note(
            Kind::Pop,
            now.t,
            now.t,
            Excess { value, limit: limits.pop_deg, unit: "deg" },
        );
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

    /// The pops in a sideways step of 0.5 m, by a camera `height_m` over a floor.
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
