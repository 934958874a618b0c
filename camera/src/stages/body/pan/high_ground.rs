//! Lets a `pan` view pass its bounds, where they would keep high ground off the screen.
//!
//! The bounds are measured on the floor, but a hilltop near their edge appears beyond that edge.
//! While the player pushes against the bounds, a grid of sphere casts finds the high points between
//! the view and the edge. The view may go on until it reaches as far, at each point's height, as
//! that point is. It stops before the screen's centre passes the point.
//!
//! The grid is anchored to the edge, and the view is taken to rest on the grid's lowest ground. So
//! the result does not depend on the view's own height, which would make it oscillate. Its casts are
//! large, so after the first step only one column is cast again on each fixed step.

use glam::{DVec3, Vec3Swizzles};

use super::map_view::MapView;
use super::{Pan, ground};
use crate::lens::{CORNERS, Lens};
use crate::math::{Outline, smoothstep};
use crate::stages::Context;
use crate::stages::toolkit::FixedStep;

const COLUMNS: usize = 5;
const ROWS: usize = 4;
const STEP_S: f64 = 1.0 / 60.0;
/// The grid's spacing, in half screens, and its spheres' radius as a fraction of that.
const SPACING: f64 = 0.8;
const RADIUS: f64 = 0.7;
/// The first row is this fraction of the spacing inside the edge.
const FIRST_ROW: f64 = 0.2;
/// The heights above the floor at which ground starts to count as high, and counts in full.
const HIGH_GROUND: [f64; 2] = [0.5, 2.0];
/// A unit of this height on the ground must be on screen. The ground's own height is scaled by
/// `HEIGHT_MARGIN`, so that the unit is not at the very edge.
const UNIT_HEIGHT: f64 = 1.8;
const HEIGHT_MARGIN: f64 = 1.25;
/// The view's centre stops this fraction of its distance short of a point. A point may be on a
/// plateau's rim, and a centre beyond that would drop to the ground below.
const CENTER_MARGIN: f64 = 0.15;
/// The view passes the bounds by at most this many times the ground's height.
const MAX_OVERSHOOT_RATIO: f64 = 4.0;

/// The high points between a view and the edge that it is pushed against.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct HighGround {
    /// The highest point of each cell, if it has ground inside the bounds.
    grid: Option<[[Option<DVec3>; ROWS]; COLUMNS]>,
    clock: FixedStep,
    next_column: usize,
}

impl HighGround {
    /// How far a `view` that rests against the bounds may go on, along the unit vector `outward`.
    pub(super) fn overshoot(
        &mut self,
        pan: &Pan,
        view: &MapView,
        lens: &Lens,
        outward: DVec3,
        cx: &Context<'_>,
    ) -> f64 {
        let outline = Outline::new(cx.cues().bounds(&pan.bounds)).filter(|_| pan.follow_ground);
        let Some(outline) = outline else { return 0.0 };
        let floor = cx.authored(DVec3::Y * pan.floor).y;
        let on_floor = MapView { center: view.center.with_y(floor), ..*view };
        let sample = |column| sample_column(column, outline, &on_floor, lens, outward, cx);
        let grid = self.grid.get_or_insert_with(|| std::array::from_fn(sample));
        for _ in self.clock.advance(cx.real_dt(), STEP_S).take(COLUMNS) {
            grid[self.next_column] = sample(self.next_column);
            self.next_column = (self.next_column + 1) % COLUMNS;
        }
        let points = || grid.iter().flatten().flatten();
        let lowest = points().map(|point| point.y).fold(f64::MAX, f64::min).max(floor);
        let resting = MapView { center: view.center.with_y(lowest), ..*view };

        let overshoots = points().filter(|point| point.y > floor + HIGH_GROUND[0]).map(|point| {
            let height = point.y - floor;
            let unit_top = point.with_y(lowest + (point.y - lowest) * HEIGHT_MARGIN + UNIT_HEIGHT);
            let needed = move_to_show(unit_top, pan, &resting, lens, outward, cx);
            needed.min(MAX_OVERSHOOT_RATIO * height)
                * smoothstep(HIGH_GROUND[0], HIGH_GROUND[1], height)
        });
        overshoots.fold(0.0, f64::max)
    }
}

fn sample_column(
    column: usize,
    outline: Outline<'_>,
    view: &MapView,
    lens: &Lens,
    outward: DVec3,
    cx: &Context<'_>,
) -> [Option<DVec3>; ROWS] {
    let spacing = SPACING * lens.half_height(view.distance());
    let across = column as f64 - (COLUMNS - 1) as f64 / 2.0;
    let start = view.center + outward.cross(DVec3::Y) * (across * spacing);
    if !outline.contains(start.xz()) {
        return [None; ROWS];
    }
    let [_, to_edge] = outline.room_along(start.xz(), outward.xz());
    std::array::from_fn(|row| {
        let cell = start + outward * (to_edge - (row as f64 + FIRST_ROW) * spacing);
        let point = cell.is_finite().then(|| ground::highest_near(cell, RADIUS * spacing, cx))?;
        point.filter(|point| outline.contains(point.xz()))
    })
}

/// How far the view must move along `outward`, until some part of the screen reaches `point`.
fn move_to_show(
    point: DVec3,
    pan: &Pan,
    view: &MapView,
    lens: &Lens,
    outward: DVec3,
    cx: &Context<'_>,
) -> f64 {
    let pose = view.pose(pan);
    let corners = CORNERS
        .into_iter()
        .filter_map(|corner| ground::at_height(pose, lens, corner.into(), point.y, cx));
    let near_center = view.center + outward * (CENTER_MARGIN * view.distance());
    let reached = corners.chain([near_center]).map(|corner| (point - corner).dot(outward));
    reached.fold(f64::MAX, f64::min).max(0.0)
}
