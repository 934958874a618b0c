//! A 2D confiner: keeps everything that the camera sees of a plane inside a polygon.
//!
//! The frustum's corners are projected on to the plane, which gives a quadrilateral. If that is too
//! large for the bounds, it is scaled down. [`PolygonFitter`] then finds the nearest position where
//! it fits. That position jumps at a concave corner, so the camera eases around the corner instead.

use glam::{DVec2, DVec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use crate::cues::Name;
use crate::lens::Lens;
use crate::math::{Damper, PolygonFitter, Pose, Response, bisect, corner_waypoint};
use crate::report::{Fault, Meaning, Shape};
use crate::stages::check::{COORDINATE, LENGTH, POSITIVE, SECONDS, in_range};
use crate::stages::{Context, Invalid, Shot, Stage};

/// An area that is scaled down to fit is left this much smaller than the bounds, for rounding.
const FIT_MARGIN: f64 = 1.0 - 1e-9;
/// Bisection steps for the largest area that fits.
const BISECTION_STEPS: u32 = 24;

/// `confine_view`: moves the camera parallel to a plane, so that all it sees of that plane is
/// inside the bounds, which may be concave. It allows for zoom, roll and tilt.
#[doc(alias("Confiner2D"))]
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ConfineView {
    /// The bounds. Until the game publishes them, the camera is unconfined.
    pub bounds: Name,
    /// The plane: `ground`, where the bounds are (x, z), or `side`, where they are (x, y).
    pub plane: Plane,
    /// The plane's y for `ground`, or its z for `side`. Too far from the camera and the level's
    /// edge is out of reach; too near shows what is beyond it.
    pub at: f64,
    /// What to do where the bounds are smaller than the view: `center` on that axis, or `shrink`
    /// the view.
    pub oversize: Oversize,
    /// Confines only a central area of this size, in metres, so that a larger view can still enter
    /// a side passage. Too small shows a lot beyond the bounds; too large cannot enter.
    #[cfg_attr(feature = "schema", schemars(with = "Option<[f64; 2]>"))]
    pub core: Option<DVec2>,
    /// With less room than this to move along an axis, the view stays centred on it. Too low and
    /// the camera crosses a small gap in a frame or two, which looks like a jump; too high and it
    /// ignores useful room.
    pub min_travel: f64,
    /// A view that reaches the horizon is treated as ending at this distance. Too low shows what is
    /// beyond the bounds; too high and a shallow view cannot move.
    pub max_distance: f64,
    /// How long the camera takes to go around a concave corner. Too low looks like a jump; too high
    /// and the target leaves the screen.
    pub corner_s: f64,
    #[serde(skip)]
    fitter: PolygonFitter,
    #[serde(skip)]
    last: Option<Placement>,
    /// The remaining distance around a corner.
    #[serde(skip)]
    remaining: Damper<f64>,
}

/// The area in view, in the plane's coordinates.
#[derive(Clone, Copy, Debug)]
struct Placement {
    /// Its centre before confining.
    wanted: DVec2,
    size: DVec2,
    /// Its centre after confining.
    confined: DVec2,
}

/// The plane that the bounds lie in.
#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Plane {
    /// Horizontal, seen from above.
    Ground,
    /// Vertical, seen along z.
    Side,
}

/// What to do where the view is larger than its bounds.
#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Oversize {
    /// Show an equal amount beyond each side.
    Center,
    /// Zoom in until it fits.
    Shrink,
}

impl Default for ConfineView {
    fn default() -> Self {
        Self {
            bounds: "level".into(),
            plane: Plane::Ground,
            at: 0.0,
            oversize: Oversize::Center,
            core: None,
            min_travel: 0.0,
            max_distance: 500.0,
            corner_s: 1.0,
            fitter: PolygonFitter::default(),
            last: None,
            remaining: Damper::default(),
        }
    }
}

impl Plane {
    /// Converts world axes to the plane's two axes and its normal. It is its own inverse.
    fn swap(self, vector: DVec3) -> DVec3 {
        if self == Self::Ground { vector.xzy() } else { vector }
    }
}

/// The centre and the size of the points' bounding rectangle.
fn extent(points: &[DVec2]) -> (DVec2, DVec2) {
    let low = points.iter().copied().fold(DVec2::MAX, DVec2::min);
    let high = points.iter().copied().fold(DVec2::MIN, DVec2::max);
    (low.midpoint(high), high - low)
}

impl ConfineView {
    /// Whether the area that a camera would see is no wider and no longer than the bounds.
    pub fn has_room_for(&self, pose: Pose, lens: Lens, cx: &Context<'_>) -> bool {
        let outline = cx.cues().bounds(&self.bounds);
        if outline.len() < 3 {
            return true;
        }
        let (_, view_size) = extent(&self.visible_area(pose, lens, cx));
        let (_, bounds_size) = extent(outline);
        view_size.cmple(bounds_size * FIT_MARGIN).all()
    }

    fn plane_offset(&self, cx: &Context<'_>) -> f64 {
        self.at + self.plane.swap(cx.authored(DVec3::ZERO)).z
    }

    /// The corners of the area of the plane that a camera sees.
    fn visible_area(&self, pose: Pose, lens: Lens, cx: &Context<'_>) -> [DVec2; 4] {
        let plane_offset = self.plane_offset(cx);
        let corners =
            |depth| lens.corners(depth, cx.aspect()).map(|at| self.plane.swap(pose.to_world(at)));
        let from = corners(0.0);
        let to = corners(self.max_distance);
        [0, 1, 2, 3].map(|corner| {
            let fraction = (plane_offset - from[corner].z) / (to[corner].z - from[corner].z);
            from[corner]
                .lerp(to[corner], if fraction >= 0.0 { fraction.min(1.0) } else { 1.0 })
                .xy()
        })
    }

    /// Smooths the jump of the nearest allowed position at a concave corner. The camera moves
    /// freely by as much as the unconfined view moved, and the remaining distance is damped.
    fn eased(&mut self, next: Placement, waypoint_from: impl Fn(DVec2) -> DVec2, dt: f64) -> DVec2 {
        let nearest = next.confined;
        let Some(last) = self.last else { return nearest };
        let last_position = last.confined;
        let free_travel = next.wanted.distance(last.wanted) + next.size.distance(last.size);
        let waypoint = if last_position.distance(nearest) > free_travel {
            waypoint_from(last_position)
        } else {
            last_position
        };
        let last_leg = waypoint.distance(nearest);
        self.remaining
            .set_gap((last_position.distance(waypoint) + last_leg - free_travel).max(0.0));
        let remaining =
            self.remaining.trail(0.0, Response::Spring.over(self.corner_s), dt).max(0.0);
        // glam's `move_towards` snaps over the last 0.1 mm, which would undo any shorter step.
        let toward = |from: DVec2, to: DVec2, by: f64| from + (to - from).clamp_length_max(by);
        toward(toward(nearest, waypoint, remaining), last_position, (remaining - last_leg).max(0.0))
    }
}

impl Stage for ConfineView {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let outline = cx.cues().bounds(&self.bounds);
        if shot.cut || outline.len() < 3 {
            self.reset();
        }
        if outline.len() < 3 {
            return Ok(());
        }
        let bounds_size = extent(outline).1 * FIT_MARGIN;
        if self.oversize == Oversize::Shrink {
            let size = |scale| extent(&self.visible_area(shot.pose, shot.lens.scaled(scale), cx)).1;
            shot.lens = shot
                .lens
                .scaled(bisect(BISECTION_STEPS, |scale| size(scale).cmple(bounds_size).all()));
        }
        // An area that is scaled to the bounds' width has only one position on that axis: the
        // centre.
        let visible_area = self.visible_area(shot.pose, shot.lens, cx);
        let (wanted, size) = extent(&visible_area);
        let confined = size.min(self.core.unwrap_or(DVec2::MAX));
        let is_cramped = (confined + self.min_travel).cmpgt(bounds_size);
        let shrink =
            DVec2::select(is_cramped, bounds_size, confined) / size.max(DVec2::splat(1e-9));
        let area = |scale: f64| visible_area.map(|corner| (corner - wanted) * shrink * scale);
        let area = area(bisect(BISECTION_STEPS, |scale| {
            self.fitter.fit(outline, &area(scale), wanted).is_some()
        }));

        let Some(nearest) = self.fitter.fit(outline, &area, wanted) else { return Ok(()) };
        let waypoint_from = |from| corner_waypoint(outline, &area, from, nearest);
        let eased = self.eased(Placement { wanted, size, confined: nearest }, waypoint_from, cx.dt);
        let position = self.fitter.fit(outline, &area, eased).unwrap_or(nearest);
        self.last = Some(Placement { wanted, size, confined: position });
        shot.pose.position += self.plane.swap((position - wanted).extend(0.0));

        let plane_offset = self.plane_offset(cx);
        for (from, to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
            let [from, to] = [from, to].map(|end| self.plane.swap(end.extend(plane_offset)));
            cx.draw(Shape::Line(from, to), Meaning::Guide);
        }
        Ok(())
    }

    fn reset(&mut self) {
        self.last = None;
        self.remaining = Damper::default();
    }

    fn shift(&mut self, by: DVec3) {
        let by = self.plane.swap(by).xy();
        if let Some(last) = &mut self.last {
            last.wanted += by;
            last.confined += by;
        }
    }

    fn inherit_state(&mut self, old: &Self) {
        // The state is in the plane's coordinates.
        if self.plane == old.plane {
            self.last = old.last;
            self.remaining = old.remaining;
        }
    }

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, at: COORDINATE; core, max_distance: POSITIVE; min_travel: LENGTH; corner_s: SECONDS);
        Ok(())
    }
}
