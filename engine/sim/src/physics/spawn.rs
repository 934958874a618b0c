//! Finds a spawn point in an imported level that has none.
//!
//! Rays are cast down a grid of columns to find floors. Each floor point is scored by how far a
//! character can walk from it, less penalties for being high, near the edge or inside a mesh.

use glam::{DVec3, Vec3Swizzles};
use sightline_camera::math::Angles;

use super::walking::walk;
use super::{Character, Physics};
use crate::level::Marker;

/// The number of columns on each side of the grid, and the most floors found in one column.
const COLUMNS: u32 = 15;
const FLOORS: usize = 8;
/// Free space is measured by counting the walks of these lengths that succeed, in eight directions.
const WALKS_M: [f64; 3] = [1.0, 2.0, 4.0];
/// A point with fewer successful walks is a ledge, and is rejected.
const MIN_FREE_WALKS: usize = 5;
/// The score penalties, in walks, for being at the top of the level and at its edge.
const HEIGHT_COST: f64 = 16.0;
const EDGE_COST: f64 = 3.0;
/// The penalty for back faces above and below, which probably means that the point is inside a
/// mesh.
const INSIDE_COST: f64 = 30.0;

/// The ground at or below `point`, if `body` fits there or slightly higher.
pub fn ground_below(physics: &Physics, body: &Character, point: DVec3) -> Option<DVec3> {
    let (low, high) = physics.bounds()?;
    // For a point far above the level, start the cast at the top of its bounds.
    let is_in_bounds = point.is_finite() && point.xz() == point.xz().clamp(low.xz(), high.xz());
    let point = is_in_bounds.then(|| point.with_y(point.y.clamp(low.y - 2.0, high.y)))?;
    (0..4).find_map(|lift| {
        let from = point + DVec3::Y * (0.05 + f64::from(lift) * f64::from(body.step_m));
        Some(body.find_ground(physics, from, (from.y - low.y).max(0.0) as f32 + 1.0)?.feet)
    })
}

/// An open spot on a low floor near the centre of the level, facing the longest view.
pub fn search(physics: &Physics, body: &Character) -> Option<Marker> {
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
        let feet = body.find_ground(physics, surface.point + DVec3::Y * 0.2, 0.4)?.feet;
        let free_walks =
            Some(free_walks(physics, feet)).filter(|&free_walks| free_walks >= MIN_FREE_WALKS)?;
        let ceiling = physics.cast_ray(feet + DVec3::Y, feet.with_y(high.y + 1.0));
        let back_faces =
            [Some(surface), ceiling].into_iter().flatten().filter(|hit| hit.from_behind).count();
        let cost = INSIDE_COST * back_faces as f64 / 2.0
            + HEIGHT_COST * (feet.y - low.y) / size.y
            + EDGE_COST * ((feet - low.midpoint(high)) / size).xz().length();
        Some((free_walks as f64 - cost, feet))
    });
    let (_, feet) = scored.max_by(|a, b| a.0.total_cmp(&b.0))?;
    Some(Marker::new("spawn", feet, longest_view(physics, feet, size.length())))
}

fn compass() -> impl DoubleEndedIterator<Item = Angles> {
    (0..8).map(|point| Angles::new(45.0 * f64::from(point), 0.0))
}

fn free_walks(physics: &Physics, feet: DVec3) -> usize {
    let reaches = |direction: Angles| {
        let arrives = move |length_m: &f64| {
            walk(physics, feet, feet + direction.forward() * *length_m).is_some()
        };
        WALKS_M.into_iter().take_while(arrives).count()
    };
    compass().map(reaches).sum()
}

/// The yaw with the longest view, weighted by the space behind it for a camera boom.
fn longest_view(physics: &Physics, feet: DVec3, far_m: f64) -> f64 {
    const BOOM_M: f64 = 4.0;
    let eye = feet + DVec3::Y * 1.5;
    let seen_m = |direction: DVec3| {
        physics.cast_ray(eye, eye + direction * far_m).map(|hit| hit.point.distance(eye))
    };
    let score = |direction: &Angles| {
        // Open sky counts as a short view ahead, and as full space behind.
        let ahead = seen_m(direction.forward());
        let behind = seen_m(-direction.forward());
        ahead.unwrap_or(BOOM_M) * behind.unwrap_or(BOOM_M).min(BOOM_M)
    };
    compass().rev().max_by(|a, b| score(a).total_cmp(&score(b))).unwrap_or_default().yaw_deg
}
