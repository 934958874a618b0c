//! Where the search for reachable ground starts.

use glam::DVec3;
use sightline_sim::level::Level;
use sightline_sim::physics::{Physics, spawn};

use super::ground::probe::BODY;
use crate::LabError;

/// The height below which a player respawns: that of the level's `abyss` marker, if it has one
/// under every start.
pub(super) fn kill_plane_y(level: &Level, starts: &[DVec3]) -> f64 {
    let marked_y = level.markers_named("abyss").map(|marker| marker.position.y).next();
    marked_y.filter(|y| starts.iter().all(|start| *y < start.y)).unwrap_or(f64::NEG_INFINITY)
}

/// The ground under `chosen`, or else under each of the level's spawns, or else a free spot.
pub(super) fn find(
    physics: &Physics,
    level: &Level,
    chosen: Option<DVec3>,
) -> Result<Vec<DVec3>, LabError> {
    let Some((low, high)) = physics.bounds() else {
        return Err(LabError::new(
            "the level has no ground: nothing in it is solid to a character; add a floor",
        ));
    };
    let advice = format!(
        "give --spawn a point over a floor with {} m of headroom. The level reaches from {low:.1} \
         to {high:.1}, and should be in metres with +Y up",
        BODY.height_m
    );
    let (points, source) = match chosen {
        Some(point) => (vec![point], "--spawn"),
        None => (level.spawns.iter().map(|marker| marker.position).collect(), "the level's spawn"),
    };
    let Some(&DVec3 { x, y, z }) = points.first() else {
        let found = spawn::search(physics, &BODY).map(|marker| vec![marker.position]);
        return found.ok_or_else(|| {
            LabError::new(format!("found no ground that a character can walk on; {advice}"))
        });
    };
    let starts: Vec<DVec3> =
        points.iter().filter_map(|point| spawn::ground_below(physics, &BODY, *point)).collect();
    if starts.is_empty() {
        return Err(LabError::new(format!(
            "there is no ground to stand on at or below {source}, {x},{y},{z}; {advice}"
        )));
    }
    Ok(starts)
}
