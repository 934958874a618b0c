//! Refuses a level with too much ground, before much time is spent on it.
//!
//! The level's bounds alone cannot tell, because a small courtyard may stand on a huge plane that
//! nobody can reach. So a flood fill on a very coarse grid estimates the reachable area.

use std::collections::{HashSet, VecDeque};

use glam::{DVec3, IVec2, Vec3Swizzles};
use sightline_sim::physics::Physics;

use super::{SPACING_M, probe};
use crate::LabError;

/// A square of about 775 m, which holds the largest built-in level.
pub(super) const MAX_AREA_M2: f64 = 600_000.0;
/// The coarse grid's spacing, in steps of the fine one. Each link is checked step by step.
const STEPS: u32 = 48;
/// The estimate must exceed the limit by this factor. The full flood fill decides closer cases.
const MARGIN: f64 = 1.1;

pub(super) fn too_large() -> LabError {
    LabError::new(format!(
        "the reachable ground is over the limit of {MAX_AREA_M2} m²; check that the level is in \
         metres, or wall in or export the part to survey"
    ))
}

pub(super) fn check(physics: &Physics, start: DVec3) -> Result<(), LabError> {
    let Some((low, high)) = physics.bounds() else { return Ok(()) };
    if (high - low).xz().element_product() <= MAX_AREA_M2 {
        return Ok(());
    }
    let mut reached = HashSet::from([IVec2::ZERO]);
    let mut open = VecDeque::from([(IVec2::ZERO, start)]);
    while let Some((point, feet)) = open.pop_front() {
        for direction in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y] {
            if reached.contains(&(point + direction)) {
                continue;
            }
            let step = |feet: DVec3, _| {
                probe::open_step(physics, feet, feet.xz() + direction.as_dvec2() * SPACING_M)
            };
            if let Some(end) = (0..STEPS).try_fold(feet, step) {
                reached.insert(point + direction);
                open.push_back((point + direction, end));
            }
        }
        if reached.len() as f64 * (f64::from(STEPS) * SPACING_M).powi(2) > MARGIN * MAX_AREA_M2 {
            return Err(too_large());
        }
    }
    Ok(())
}
