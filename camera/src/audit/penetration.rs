//! `penetration`: the near plane clips into geometry, so that the player sees through or into it.
//!
//! Method: an overlap test rejects most frames. Otherwise, rays are cast from the eye to the near
//! plane's corners and centre, and then along its edges and diagonals. The rendered pose is used,
//! shake included, and only visible geometry counts: entering an invisible blocker shows nothing.

use glam::DVec3;

use super::episodes::{Episodes, Measurement};
use super::kind::{Channel, Kind};
use super::limits::Limits;
use super::pop::POSITION;
use super::window::Cursor;
use crate::trace::TraceLine;
use crate::{Layer, WorldQuery};

pub(super) fn detect(
    line: &TraceLine,
    world: &dyn WorldQuery,
    limits: &Limits,
    episodes: &mut Episodes,
) {
    let lens = &line.lens;
    let eye = line.pose.position;
    let reach_m = lens.near_radius(line.aspect);
    // A ray that starts inside a solid hits it at once, which detects an eye deep inside one.
    let is_near = world.overlap(eye, reach_m, Layer::Sight).is_some()
        || world.ray(eye, eye + line.pose.forward() * reach_m, Layer::Sight).is_some();
    if !is_near {
        return;
    }

    // Geometry between the eye and the near plane is clipped, or shows its inside. An orthographic
    // view has no eye point, so only the plane itself is tested.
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
        let measurement = Measurement {
            channel: Channel::Position,
            value: depth_m,
            limit: limits.penetration_m,
            unit: "m",
        };
        episodes.record(Kind::Penetration, line.t, line.t, measurement);
    }
}

/// Detects tunneling: a fast camera is on one side of a wall in one frame, and beyond it in the
/// next. At a higher frame rate it would have clipped. A jump is excluded, because a boom rightly
/// jumps in front of a pillar.
pub(super) fn detect_tunneling(
    cursor: Cursor<'_>,
    world: &dyn WorldQuery,
    limits: &Limits,
    episodes: &mut Episodes,
) {
    let (now, Some(last)) = (cursor.now(), cursor.at(-1)) else { return };
    if !now.exempt.contains(Kind::Penetration)
        && let Some(hit) = world.ray(last.position, now.position, Layer::Sight)
        && POSITION.step(cursor, 1, limits.pop_m).is_none()
    {
        let value = last.position.distance(now.position) - hit.distance;
        if value > limits.penetration_m {
            let measurement = Measurement {
                channel: Channel::Position,
                value,
                limit: limits.penetration_m,
                unit: "m",
            };
            episodes.record(Kind::Penetration, now.t, now.t, measurement);
        }
    }
}
