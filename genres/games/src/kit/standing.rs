//! Finding somewhere to stand in a level that was not made for the game.

use glam::{DVec3, Vec3Swizzles};
use sightline_camera::math::Angles;
use sightline_sim::level::Marker;
use sightline_sim::physics::{Character, Physics};

use super::navigation::walk;

/// The level is searched in a grid of this many columns to a side, and this many floors deep.
const COLUMNS: u32 = 15;
const FLOORS: usize = 8;
/// Room is measured by walks of these lengths, in eight directions.
const WALKS_M: [f64; 3] = [1.0, 2.0, 4.0];
/// A place from which fewer of those walks can be made is a perch, not a floor.
const LEAST_ROOM: usize = 5;
/// How many walks' worth of room it costs to be at the top of the level, or at its edge.
const HEIGHT_COST: f64 = 16.0;
const EDGE_COST: f64 = 3.0;
/// What it costs to be among the backs of triangles, which is most likely inside something.
const INSIDE_COST: f64 = 30.0;

/// The ground at or below `point`, if `body` has room there or a little higher.
pub(crate) fn below(physics: &Physics, body: &Character, point: DVec3) -> Option<DVec3> {
    let (low, high) = physics.bounds()?;
    // However far overhead it is, the way down starts just above the level.
    let is_over_it = point.is_finite() && point.xz() == point.xz().clamp(low.xz(), high.xz());
    let point = is_over_it.then(|| point.with_y(point.y.clamp(low.y - 2.0, high.y)))?;
    (0..4).find_map(|lift| {
        let from = point + DVec3::Y * (0.05 + f64::from(lift) * f64::from(body.step_m));
        Some(body.footing(physics, from, (from.y - low.y).max(0.0) as f32 + 1.0)?.feet)
    })
}

/// A roomy place on a low floor near the middle of the level, facing the longest view.
pub(crate) fn search(physics: &Physics, body: &Character) -> Option<Marker> {
    let (low, high) = physics.bounds()?;
    let size = (high - low).max(DVec3::ONE);
    let columns = (0..COLUMNS * COLUMNS).map(|cell| {
        let across = |index: u32| (f64::from(index) + 0.5) / f64::from(COLUMNS);
        low + (high - low) * DVec3::new(across(cell % COLUMNS), 1.0, across(cell / COLUMNS))
    });
    let surfaces = columns.flat_map(|top| {
        let next = move |from: DVec3| physics.cast_ray(from, from.with_y(low.y - 1.0));
        std::iter::successors(next(top + DVec3::Y), move |hit| next(hit.point - DVec3::Y * 0.05))
            .take(FLOORS)
    });
    let scored = surfaces.filter_map(|surface| {
        let feet = body.footing(physics, surface.point + DVec3::Y * 0.2, 0.4)?.feet;
        let room = Some(room(physics, feet)).filter(|&room| room >= LEAST_ROOM)?;
        let ceiling = physics.cast_ray(feet + DVec3::Y, feet.with_y(high.y + 1.0));
        let backs =
            [Some(surface), ceiling].into_iter().flatten().filter(|hit| hit.from_behind).count();
        let cost = INSIDE_COST * backs as f64 / 2.0
            + HEIGHT_COST * (feet.y - low.y) / size.y
            + EDGE_COST * ((feet - low.midpoint(high)) / size).xz().length();
        Some((room as f64 - cost, feet))
    });
    let (_, feet) = scored.max_by(|a, b| a.0.total_cmp(&b.0))?;
    Some(Marker::new("spawn", feet, longest_view(physics, feet, size.length())))
}

fn compass() -> impl DoubleEndedIterator<Item = Angles> {
    (0..8).map(|point| Angles::new(45.0 * f64::from(point), 0.0))
}

fn room(physics: &Physics, feet: DVec3) -> usize {
    let reaches = |way: Angles| {
        let arrives =
            move |length_m: &f64| walk(physics, feet, feet + way.forward() * *length_m).is_some();
        WALKS_M.into_iter().take_while(arrives).count()
    };
    compass().map(reaches).sum()
}

/// The yaw that sees furthest, among those that leave a camera room behind.
fn longest_view(physics: &Physics, feet: DVec3, far_m: f64) -> f64 {
    const BOOM_M: f64 = 4.0;
    let eye = feet + DVec3::Y * 1.5;
    let seen_m =
        |way: DVec3| physics.cast_ray(eye, eye + way * far_m).map(|hit| hit.point.distance(eye));
    let worth = |way: &Angles| {
        // Empty sky is no view, but it is good to have behind one.
        let (ahead, behind) = (seen_m(way.forward()), seen_m(-way.forward()));
        ahead.unwrap_or(BOOM_M) * behind.unwrap_or(BOOM_M).min(BOOM_M)
    };
    compass().rev().max_by(|a, b| worth(a).total_cmp(&worth(b))).unwrap_or_default().yaw_deg
}
