//! The mansion as the rules use it: a navigation grid, and line-of-sight queries.

use glam::{DVec2, DVec3};
use sightline_camera::{Layer, WorldQuery};
use sightline_sim::level::{Level, Shape};
use sightline_sim::physics::Physics;
use sightline_sim::tick::{Setup, SetupError};

use crate::horror::house::{self, Door, Plan};
use crate::kit::grid::{FlowField, Grid};
use crate::kit::model::Model;
use crate::kit::steering::Ground;

const CELL_M: f64 = 0.25;
/// The characters' collision radius.
pub(super) const RADIUS_M: f64 = 0.3;
/// A collider blocks movement only if it overlaps this range of heights.
const OBSTACLE_MIN_Y: f64 = 0.1;
const OBSTACLE_MAX_Y: f64 = 1.9;
/// Line of sight is tested at this height, which is above tables and pews.
const EYE_M: f64 = 1.4;
/// Path smoothing (string pulling) looks this many cells ahead.
const LOOK_AHEAD: u32 = 16;

pub(crate) struct Layout {
    pub(crate) plan: Plan,
    pub(crate) level: Level,
    pub(crate) furniture: Model,
    /// Static geometry, used only for line-of-sight queries.
    pub(super) physics: Physics,
    /// The navigation grid. It changes when doors open.
    pub(crate) floor: Grid,
    pub(super) spawn: DVec2,
    /// With `--spawn`, a survivor could start locked in, so the inner doors start open.
    pub(super) is_unlocked: bool,
}

impl Layout {
    pub(super) fn build(setup: &Setup, tick_s: f64) -> Result<Self, SetupError> {
        if setup.level.is_some() {
            return Err(
                "horror's shots are composed for its own mansion, so it takes no --level; \
                 `sightline play adventure --level FILE` roams any level"
                    .into(),
            );
        }
        let plan = Plan::mansion();
        let (level, furniture) = house::build(&plan);
        let physics = Physics::new(&level, tick_s);
        let floor = build_navigation_grid(&plan, &level);
        let spawn = setup.spawn.map_or(plan.spawn, Ground::flat);
        let mut to_hall = FlowField::new(&floor);
        to_hall.compute(&floor, [plan.spawn]);
        if !spawn.is_finite() || to_hall.distance_m(&floor, spawn).is_none() {
            let DVec2 { x, y: z } = plan.spawn;
            let remedy = format!("the usual start is {x},0,{z}, in the hall");
            return Err(format!("--spawn is not on the mansion's open floor; {remedy}").into());
        }
        let is_unlocked = setup.spawn.is_some();
        Ok(Self { plan, level, furniture, physics, floor, spawn, is_unlocked })
    }

    pub(super) fn set_open(&mut self, door: usize, open: bool) {
        let half_m = Door::WIDTH_M / 2.0 - RADIUS_M - CELL_M / 2.0;
        self.floor.set_open(self.plan.doors[door].at, DVec2::splat(half_m), open);
    }

    /// Whether no wall, closed door or tall furniture is between two points.
    pub(crate) fn has_line_of_sight(&self, from: DVec2, to: DVec2) -> bool {
        let eye = |at: DVec2| DVec3::from_flat(at).with_y(EYE_M);
        let blocks_sight =
            |door: &Door| !self.floor.is_open(door.at) && door.is_crossed_by(from, to);
        !self.plan.doors.iter().any(blocks_sight)
            && self.physics.camera_world().ray(eye(from), eye(to), Layer::Sight).is_none()
    }

    /// The end of a move from `from` toward `to`, sliding along walls.
    pub(super) fn slide(&self, from: DVec3, to: DVec3) -> DVec3 {
        DVec3::from_flat(self.floor.slide(from.flat(), to.flat()))
    }

    /// The direction of `route` at `at`, smoothed by aiming at the furthest directly reachable
    /// point on it.
    pub(crate) fn route_direction(&self, route: &FlowField, at: DVec2) -> Option<DVec2> {
        let next = |&from: &DVec2| Some(from + route.direction(&self.floor, from)? * CELL_M);
        let ahead = std::iter::successors(next(&at), next).take(LOOK_AHEAD as usize);
        let furthest = ahead.take_while(|point| self.floor.is_clear(at, *point)).last();
        furthest.and_then(|to| (to - at).try_normalize()).or(route.direction(&self.floor, at))
    }
}

/// Marks the rooms' cells as walkable, then blocks every cell in which a character could touch a
/// collider.
fn build_navigation_grid(plan: &Plan, level: &Level) -> Grid {
    let areas = plan.rooms.iter().map(|room| room.area());
    let (min, max) = areas
        .fold((DVec2::MAX, DVec2::MIN), |(min, max), area| (min.min(area.min), max.max(area.max)));
    let cells = ((max - min) / CELL_M).ceil().as_uvec2();
    let mut floor = Grid::new(min, cells, CELL_M, |at| plan.room_at(at).is_some());
    for collider in &level.colliders {
        let Shape::Box(size) = collider.shape else { continue };
        let center = collider.position;
        let half = size.as_dvec3() / 2.0;
        if center.y + half.y > OBSTACLE_MIN_Y && center.y - half.y < OBSTACLE_MAX_Y {
            floor.set_open(center.flat(), half.flat() + RADIUS_M + CELL_M / 2.0, false);
        }
    }
    floor
}
