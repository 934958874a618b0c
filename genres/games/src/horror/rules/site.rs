//! The mansion as the rules know it: where there is room to walk, and what can be seen from where.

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
/// How near anyone comes to a wall.
pub(super) const RADIUS_M: f64 = 0.3;
/// What is wholly above or below these heights is in nobody's way.
const IN_THE_WAY_M: (f64, f64) = (0.1, 1.9);
/// Sight is judged at this height, which is above tables and pews.
const EYE_M: f64 = 1.4;
/// A route is straightened over this many cells.
const LOOK_AHEAD: u32 = 16;

pub(crate) struct Site {
    pub(crate) plan: Plan,
    pub(crate) level: Level,
    pub(crate) furniture: Model,
    /// Nothing moves in it: it is only asked what can be seen.
    pub(super) physics: Physics,
    /// It changes as doors open.
    pub(crate) floor: Grid,
    pub(super) spawn: DVec2,
    /// A guest who starts elsewhere than the hall could be locked in, so the inner doors stand open.
    pub(super) is_unlocked: bool,
}

impl Site {
    pub(super) fn survey(setup: &Setup, tick_s: f64) -> Result<Self, SetupError> {
        if setup.level.is_some() {
            return Err(
                "horror's shots are composed for its own mansion, so it takes no --level; \
                 `sightline play adventure --level FILE` roams any level"
                    .into(),
            );
        }
        let plan = Plan::mansion();
        let (level, furniture) = house::build(&plan);
        let (physics, floor) = (Physics::new(&level, tick_s), lay_floor(&plan, &level));
        let spawn = setup.spawn.map_or(plan.spawn, Ground::flat);
        let mut way_out = FlowField::new(&floor);
        way_out.lead_to(&floor, [plan.spawn]);
        if !spawn.is_finite() || way_out.distance_m(&floor, spawn).is_none() {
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

    /// Whether no wall, shut door or tall furniture is between two places.
    pub(crate) fn is_in_sight(&self, from: DVec2, to: DVec2) -> bool {
        let eye = |at: DVec2| DVec3::from_flat(at).with_y(EYE_M);
        let hides = |door: &Door| !self.floor.is_open(door.at) && door.is_between(from, to);
        !self.plan.doors.iter().any(hides)
            && self.physics.camera_world().ray(eye(from), eye(to), Layer::Sight).is_none()
    }

    /// Where a step ends.
    pub(super) fn slide(&self, from: DVec3, to: DVec3) -> DVec3 {
        DVec3::from_flat(self.floor.slide(from.flat(), to.flat()))
    }

    /// The direction in which `route` leads from `at`, with the grid's corners cut.
    pub(crate) fn way(&self, route: &FlowField, at: DVec2) -> Option<DVec2> {
        let next = |&from: &DVec2| Some(from + route.direction(&self.floor, from)? * CELL_M);
        let ahead = std::iter::successors(next(&at), next).take(LOOK_AHEAD as usize);
        let furthest = ahead.take_while(|point| self.floor.is_clear(at, *point)).last();
        furthest.and_then(|to| (to - at).try_normalize()).or(route.direction(&self.floor, at))
    }
}

/// Opens the rooms, and closes each cell from any part of which a body would touch a collider.
fn lay_floor(plan: &Plan, level: &Level) -> Grid {
    let areas = plan.rooms.iter().map(|room| room.area());
    let (min, max) = areas
        .fold((DVec2::MAX, DVec2::MIN), |(min, max), area| (min.min(area.min), max.max(area.max)));
    let cells = ((max - min) / CELL_M).ceil().as_uvec2();
    let mut floor = Grid::new(min, cells, CELL_M, |at| plan.room_at(at).is_some());
    for collider in &level.colliders {
        let Shape::Box(size) = collider.shape else { continue };
        let (center, half) = (collider.position, size.as_dvec3() / 2.0);
        if center.y + half.y > IN_THE_WAY_M.0 && center.y - half.y < IN_THE_WAY_M.1 {
            floor.set_open(center.flat(), half.flat() + RADIUS_M + CELL_M / 2.0, false);
        }
    }
    floor
}
