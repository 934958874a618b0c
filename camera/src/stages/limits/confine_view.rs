//! Keeping all that the camera sees inside a polygon.

use glam::{DVec2, DVec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use crate::cues::Name;
use crate::lens::Lens;
use crate::math::{Damper, Pose, Response, Room, largest, turning_point};
use crate::report::{Fault, Meaning, Shape};
use crate::stages::check::{COORDINATE, LENGTH, POSITIVE, SECONDS, in_range};
use crate::stages::{Context, Invalid, Shot, Stage};

/// An area that must be squeezed to fit is left this much smaller than the room.
const SNUG: f64 = 1.0 - 1e-9;
/// The size that fits is found to one part in two to this power.
const HALVINGS: u32 = 24;

/// `confine_view`: slides the camera along a plane, so that all it sees of that plane is inside
/// some bounds, which may be concave. It allows for zoom, roll and tilt.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ConfineView {
    /// The bounds. Until the game publishes them, the camera is unconfined.
    pub bounds: Name,
    /// `ground`, where the bounds are (x, z), or `side`, where they are (x, y).
    pub plane: Plane,
    /// The plane's y, or its z.
    pub at: f64,
    /// Where the bounds are smaller than the view: `center` on that axis, or `shrink` the view.
    pub oversize: Oversize,
    /// Of a view that is larger than this, only this much about its middle is confined, so that it
    /// can still enter a side passage.
    #[cfg_attr(feature = "schema", schemars(with = "Option<[f64; 2]>"))]
    pub core: Option<DVec2>,
    /// With less room than this to move along an axis, the view stays in the middle. A rigid camera
    /// would cross so little in a frame or two, which looks like a jump.
    pub min_travel: f64,
    /// A view up to the horizon is taken to end this far away.
    pub max_distance: f64,
    /// How long the camera takes to round an inner corner.
    pub corner_s: f64,
    #[serde(skip)]
    room: Room,
    /// Where the view's middle was wanted, the view's size, and where it was put.
    #[serde(skip)]
    last: Option<[DVec2; 3]>,
    /// The distance that is left round a corner.
    #[serde(skip)]
    to_go: Damper<f64>,
}

/// The plane that bounds lie in.
#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Plane {
    /// Level, seen from above.
    Ground,
    /// Upright, seen along z.
    Side,
}

/// What to do where the view is bigger than its bounds.
#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Oversize {
    /// Show as much beyond one side as beyond the other.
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
            room: Room::default(),
            last: None,
            to_go: Damper::default(),
        }
    }
}

impl Plane {
    /// Swaps world axes with the plane's two and its normal. It is its own inverse.
    fn swap(self, vector: DVec3) -> DVec3 {
        if self == Self::Ground { vector.xzy() } else { vector }
    }
}

/// The middle and the size of the rectangle round some points.
fn extent(points: &[DVec2]) -> (DVec2, DVec2) {
    let (low, high) = (points.iter())
        .fold((DVec2::MAX, DVec2::MIN), |(low, high), at| (low.min(*at), high.max(*at)));
    (low.midpoint(high), high - low)
}

impl ConfineView {
    /// For a stage that confines itself, to bounds on the ground at the height `at`.
    pub(crate) fn of_ground(bounds: Name, at: f64) -> Self {
        Self { bounds, at, max_distance: 2000.0, ..Self::default() }
    }

    /// Whether what a camera sees is no wider and no longer than the bounds.
    pub(crate) fn has_room_for(&self, pose: Pose, lens: Lens, cx: &Context<'_>) -> bool {
        let outline = cx.cues().bounds(&self.bounds);
        outline.len() < 3
            || extent(&self.seen(pose, lens, cx)).1.cmple(extent(outline).1 * SNUG).all()
    }

    fn level(&self, cx: &Context<'_>) -> f64 {
        self.at + self.plane.swap(cx.authored(DVec3::ZERO)).z
    }

    /// The corners of what a camera sees of the plane.
    fn seen(&self, pose: Pose, lens: Lens, cx: &Context<'_>) -> [DVec2; 4] {
        let level = self.level(cx);
        let corners =
            |depth| lens.corners(depth, cx.aspect()).map(|at| self.plane.swap(pose.to_world(at)));
        let (from, to) = (corners(0.0), corners(self.max_distance));
        [0, 1, 2, 3].map(|corner| {
            let part = (level - from[corner].z) / (to[corner].z - from[corner].z);
            from[corner].lerp(to[corner], if part >= 0.0 { part.min(1.0) } else { 1.0 }).xy()
        })
    }

    /// The nearest allowed place jumps as it rounds an inner corner. This moves toward it as far as
    /// the camera was moved anyway, and damps the rest.
    fn eased(
        &mut self,
        [wanted, size, nearest]: [DVec2; 3],
        turn_from: impl Fn(DVec2) -> DVec2,
        dt: f64,
    ) -> DVec2 {
        let Some([last_wanted, last_size, last_place]) = self.last else { return nearest };
        let anyway = wanted.distance(last_wanted) + size.distance(last_size);
        let turn =
            if last_place.distance(nearest) > anyway { turn_from(last_place) } else { last_place };
        let last_leg = turn.distance(nearest);
        self.to_go.set_gap((last_place.distance(turn) + last_leg - anyway).max(0.0));
        let to_go = self.to_go.trail(0.0, Response::Spring.over(self.corner_s), dt).max(0.0);
        // glam's `move_towards` jumps the last 0.1 mm, which would undo every step shorter than that.
        let toward = |from: DVec2, to: DVec2, by: f64| from + (to - from).clamp_length_max(by);
        toward(toward(nearest, turn, to_go), last_place, (to_go - last_leg).max(0.0))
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
        let room_size = extent(outline).1 * SNUG;
        if self.oversize == Oversize::Shrink {
            let size = |scale| extent(&self.seen(shot.pose, shot.lens.scaled(scale), cx)).1;
            shot.lens =
                shot.lens.scaled(largest(HALVINGS, |scale| size(scale).cmple(room_size).all()));
        }
        // An area squeezed to the room's width has one place across it: the middle.
        let seen = self.seen(shot.pose, shot.lens, cx);
        let (wanted, size) = extent(&seen);
        let confined = size.min(self.core.unwrap_or(DVec2::MAX));
        let is_cramped = (confined + self.min_travel).cmpgt(room_size);
        let squeeze = DVec2::select(is_cramped, room_size, confined) / size.max(DVec2::splat(1e-9));
        let area = |scale: f64| seen.map(|corner| (corner - wanted) * squeeze * scale);
        let area =
            area(largest(HALVINGS, |scale| self.room.fit(outline, &area(scale), wanted).is_some()));

        let Some(nearest) = self.room.fit(outline, &area, wanted) else { return Ok(()) };
        let turn_from = |from| turning_point(outline, &area, from, nearest);
        let eased = self.eased([wanted, size, nearest], turn_from, cx.dt);
        let place = self.room.fit(outline, &area, eased).unwrap_or(nearest);
        self.last = Some([wanted, size, place]);
        shot.pose.position += self.plane.swap((place - wanted).extend(0.0));

        let level = self.level(cx);
        for (from, to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
            let [from, to] = [from, to].map(|end| self.plane.swap(end.extend(level)));
            cx.draw(Shape::Line(from, to), Meaning::Guide);
        }
        Ok(())
    }

    fn reset(&mut self) {
        (self.last, self.to_go) = Default::default();
    }

    fn shift(&mut self, by: DVec3) {
        let by = self.plane.swap(by).xy();
        self.last = self.last.map(|[wanted, size, place]| [wanted + by, size, place + by]);
    }

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, at: COORDINATE; core, max_distance: POSITIVE; min_travel: LENGTH; corner_s: SECONDS);
        Ok(())
    }
}
