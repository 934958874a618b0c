//! `penetration`: the near plane is in geometry, so that the player sees through or into it.
//!
//! It is judged on the pose that is drawn, shake included, and against what is drawn: an invisible
//! blocker shows nothing when the camera enters it.

use glam::DVec3;

use super::finding::{Episodes, Excess, Kind};
use super::limits::Limits;
use super::pop::POSITION;
use super::shot::Moment;
use crate::trace::TraceLine;
use crate::{Layer, WorldQuery};

pub(super) fn judge(
    line: &TraceLine,
    world: &dyn WorldQuery,
    limits: &Limits,
    episodes: &mut Episodes,
) {
    let (lens, eye) = (&line.lens, line.pose.position);
    let reach_m = lens.near_radius(line.aspect);
    // A ray that starts inside a solid hits it at once; that catches the eye being deep in one.
    let is_near = world.overlap(eye, reach_m, Layer::Sight).is_some()
        || world.ray(eye, eye + line.pose.forward() * reach_m, Layer::Sight).is_some();
    if !is_near {
        return;
    }

    // Whatever a ray from the eye to the plane meets is clipped away, or shows its inside. An
    // orthographic view has no eye, and only the plane itself counts.
    let [a, b, c, d] =
        lens.corners(lens.near, line.aspect).map(|corner| line.pose.to_world(corner));
    let middle = a.midpoint(c);
    let hub = if lens.is_orthographic() { middle } else { eye };
    let beyond_m = |(from, to): (DVec3, DVec3)| {
        world.ray(from, to, Layer::Sight).map_or(0.0, |hit| from.distance(to) - hit.distance)
    };
    let mut depth_m =
        [a, b, c, d, middle].map(|to| beyond_m((hub, to))).into_iter().fold(0.0, f64::max);
    if depth_m == 0.0 {
        // A thin pole or the edge of a wall can pass between the corners.
        let across = [(a, b), (b, c), (c, d), (d, a), (a, c), (b, d)];
        depth_m = across
            .map(|(a, b)| beyond_m((a, b)).min(beyond_m((b, a))))
            .into_iter()
            .fold(0.0, f64::max);
    }
    if depth_m > limits.penetration_m {
        let excess = Excess { value: depth_m, limit: limits.penetration_m, unit: "m" };
        episodes.note(Kind::Penetration, line.t, line.t, excess);
    }
}

/// A fast camera can be on one side of a wall in one frame and beyond it in the next. That is the
/// same fault at a lower frame rate, unless it stepped there, as a boom does in front of a pillar.
pub(super) fn judge_passage(
    moment: Moment<'_>,
    world: &dyn WorldQuery,
    limits: &Limits,
    episodes: &mut Episodes,
) {
    let (now, Some(last)) = (moment.now(), moment.at(-1)) else { return };
    if !now.exempt.contains(Kind::Penetration)
        && let Some(hit) = world.ray(last.position, now.position, Layer::Sight)
        && POSITION.step(moment, 1, limits.pop_m).is_none()
    {
        let value = last.position.distance(now.position) - hit.distance;
        if value > limits.penetration_m {
            let excess = Excess { value, limit: limits.penetration_m, unit: "m" };
            episodes.note(Kind::Penetration, now.t, now.t, excess);
        }
    }
}
