//! Where a character ends up when it tries to move one grid step.
//!
//! A ray finds the floor, and a shape cast shows whether the way is clear. The cast leaves out the
//! legs, so that it passes over anything low enough to step on. If it hits a wall it slides along
//! it, and so finds doorways that the grid does not line up with. Steep stairs and slopes are walked
//! with the games' character controller, which is exact but far slower.

use glam::{DVec2, DVec3, Vec3Swizzles};
use sightline_sim::physics::{Character, CharacterPosition, Physics};

/// The hero of `adventure`.
pub(in crate::survey) const BODY: Character = Character::new(0.35, 1.8);
pub(in crate::survey) const STEP_HEIGHT_M: f64 = BODY.step_m as f64;
/// The gap that a slide leaves to a wall, and the most walls that it follows.
const SKIN_M: f64 = 0.015;
const MAX_SLIDES: usize = 4;
/// The cosine of 50°, which is the steepest slope that the controller climbs.
const MIN_FLOOR_NORMAL_Y: f32 = 0.643;
/// A floor that is this much higher or lower in one grid step is left to the controller.
const STEEP_M: std::ops::Range<f64> = 0.15..0.9;
/// The controller's longest move, and the most moves in one grid step.
const MOVE_M: f64 = 0.17;
const MAX_MOVES: usize = 6;
/// A longer fall counts as leaving the level.
const MAX_DROP_M: f64 = 20.0;
/// How far the character moves out from a ledge before it falls straight down.
const DROP_REACH_M: f64 = 1.0;
/// A narrower gap in a floor, such as a seam between two meshes, is not a hole.
const SEAM_M: f64 = 0.05;
const TOLERANCE_M: f64 = 0.005;

/// Where a step from `feet` towards `goal` ends on foot. A wall may stop it short, or deflect it.
pub(super) fn step(physics: &Physics, feet: DVec3, goal: DVec2) -> Option<DVec3> {
    open_step(physics, feet, goal).or_else(|| {
        let floor = floor_within(physics, DVec3::new(goal.x, feet.y, goal.y), STEEP_M.end);
        let is_steep = floor.is_some_and(|floor| STEEP_M.contains(&(floor.y - feet.y).abs()));
        let end = if is_steep { walk(physics, feet, goal)? } else { slide(physics, feet, goal) };
        // A capsule can hang over an edge, but only ground under its centre counts.
        let floor = [0.0, SEAM_M, -SEAM_M].into_iter().find_map(|offset_m| {
            floor_within(physics, end + DVec3::new(offset_m, 0.0, offset_m), STEP_HEIGHT_M)
        })?;
        Some(end.with_y(floor.y))
    })
}

/// The floor at `goal`, if it is within a step's height of `feet` and nothing is in the way.
pub(super) fn open_step(physics: &Physics, feet: DVec3, goal: DVec2) -> Option<DVec3> {
    let floor = floor_within(physics, DVec3::new(goal.x, feet.y, goal.y), STEP_HEIGHT_M)?;
    BODY.cast_body(physics, feet, floor - feet).is_none().then_some(floor)
}

/// Where the character lands if it walks off a ledge along the unit vector `direction`.
pub(super) fn drop_off(physics: &Physics, feet: DVec3, direction: DVec2) -> Option<DVec3> {
    let out = DVec3::new(direction.x, 0.0, direction.y) * DROP_REACH_M;
    let start = feet + out + DVec3::Y * STEP_HEIGHT_M;
    let below = physics.cast_ray(start, feet + out - DVec3::Y * MAX_DROP_M)?;
    if feet.y - below.point.y <= STEP_HEIGHT_M || BODY.cast_body(physics, feet, out).is_some() {
        return None;
    }
    let landing = BODY.find_ground(physics, feet + out, MAX_DROP_M as f32)?;
    floor_within(physics, landing.feet, STEP_HEIGHT_M)
}

/// The character standing at a point that [`step`] or [`drop_off`] gave.
pub(in crate::survey) fn stand(physics: &Physics, floor: DVec3) -> Option<CharacterPosition> {
    // On a slope or beside a step, the capsule rests above the floor at its centre.
    [TOLERANCE_M, STEP_HEIGHT_M / 2.0, STEP_HEIGHT_M].into_iter().find_map(|lift_m| {
        BODY.find_ground(physics, floor + DVec3::Y * lift_m, (lift_m + STEP_HEIGHT_M) as f32)
    })
}

/// Collide-and-slide, at one height.
fn slide(physics: &Physics, mut feet: DVec3, goal: DVec2) -> DVec3 {
    let mut by = DVec3::new(goal.x - feet.x, 0.0, goal.y - feet.z);
    for _ in 0..MAX_SLIDES {
        let Some((free, normal)) = BODY.cast_body(physics, feet, by) else { return feet + by };
        let Some(away) = normal.as_dvec3().with_y(0.0).try_normalize() else { break };
        feet += by * free + away * SKIN_M;
        by = (by * (1.0 - free)).reject_from_normalized(away);
        if by.length() < SKIN_M {
            break;
        }
    }
    feet
}

/// Moves with the character controller. `None` if the character falls.
fn walk(physics: &Physics, feet: DVec3, goal: DVec2) -> Option<DVec3> {
    let mut position = stand(physics, feet)?;
    for _ in 0..MAX_MOVES {
        let before = position.feet.xz();
        let by = (goal - before).clamp_length_max(MOVE_M);
        position = BODY.move_by(physics, position, DVec3::new(by.x, 0.0, by.y));
        position.ground?;
        let after = position.feet.xz();
        if after.distance(before).min(after.distance(goal)) < TOLERANCE_M {
            break;
        }
    }
    Some(position.feet)
}

/// A walkable surface within `reach_m` of `point`, straight above or below it.
fn floor_within(physics: &Physics, point: DVec3, reach_m: f64) -> Option<DVec3> {
    let reach = DVec3::Y * (reach_m + TOLERANCE_M);
    let hit = physics.cast_ray(point + reach, point - reach)?;
    (hit.normal.y >= MIN_FLOOR_NORMAL_Y).then_some(hit.point)
}
