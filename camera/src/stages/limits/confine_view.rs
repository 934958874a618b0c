//! A 2D confiner: keeps everything that the camera sees of a plane inside a polygon.
//!
//! The frustum's corners are projected on to the plane, which gives a quadrilateral. Its four side
//! planes give the moves that keep the subjects on screen. [`ViewPlacer`] chooses a move from
//! those two, and [`ViewTransition`] eases any jump in it.

use glam::{DVec2, DVec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use crate::cues::{CueKind, Name};
use crate::lens::{CORNERS, Lens};
use crate::math::{
    Damper, HalfPlane, Outline, Pose, Region, Response, ViewArea, ViewPlacer, ViewTransition,
    Visibility, bisect,
};
use crate::report::{Fault, Meaning, Shape};
use crate::stages::check::{COORDINATE, LENGTH, POSITIVE, SECONDS, numbers};
use crate::stages::{Context, Reads, Shot, Stage};

/// An area that is scaled down to fit is left this much smaller than the bounds, for rounding.
const FIT_MARGIN: f64 = 1.0 - 1e-9;
/// Bisection steps for the widest lens that fits.
const BISECTION_STEPS: u32 = 24;
/// Margins between a subject and the screen's edge, as fractions of half its shorter side. The view
/// starts round a corner at the first, and shows what is beyond the bounds to keep the second. A
/// wall that is nearer to the subject than a margin replaces it.
const COMFORTABLE_MARGIN: f64 = 0.4;
const REQUIRED_MARGIN: f64 = 0.15;
/// A side of the view that meets the plane at a grazing angle needs a margin that is longer on the
/// plane, by up to this factor.
const MAX_FORESHORTENING: f64 = 4.0;
/// While the view eases, its focus stays this many metres inside the screen's edge.
const EASING_MARGIN: f64 = 0.05;
/// Only this many subjects are kept on screen, since each costs a few passes over the outline.
const MAX_SUBJECTS: usize = 8;

/// `confine_view`: moves the camera parallel to a plane, so that all it sees of that plane is
/// inside the bounds, which may be concave. It allows for zoom, roll and tilt. Where that would lose
/// a subject who is inside the bounds, as in a narrow shaft, it shows what is beyond them instead.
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
    /// Confines only a central area of this size, in metres, so that a wider screen scrolls like a
    /// narrow one. Too small shows a lot beyond the bounds; too large has no effect.
    #[cfg_attr(feature = "schema", schemars(with = "Option<[f64; 2]>"))]
    pub core: Option<DVec2>,
    /// With less room than this to move along an axis, the view stays centred on it. Too low and
    /// the camera crosses a small gap in a frame or two, which looks like a jump; too high and it
    /// ignores useful room.
    pub min_travel: f64,
    /// A view that reaches the horizon is treated as ending at this distance. Too low shows what is
    /// beyond the bounds; too high and a shallow view cannot move.
    pub max_distance: f64,
    /// How long the camera takes to go around a concave corner, or to new bounds. Too low looks like
    /// a jump; too high and the target stays at the screen's edge.
    pub corner_s: f64,
    #[serde(skip)]
    motion: Motion,
}

#[derive(Clone, Copy, Debug, Default)]
struct Motion {
    placer: ViewPlacer,
    transition: ViewTransition,
    /// The world's origin in the last step, plus every shift since. A warp makes it wrong.
    origin: DVec3,
    /// How far the focus was inside each side of the screen.
    focus_margins: Option<[f64; 4]>,
    /// For `shrink`: the size of the bounds, the lens's scale that fits them, and the excess over
    /// that scale which remains from a change of size.
    bounds_size: Option<DVec2>,
    scale: f64,
    scale_excess: Damper<f64>,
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
            motion: Motion::default(),
        }
    }
}

impl Plane {
    /// Converts world axes to the plane's two axes and its normal. It is its own inverse.
    fn swap(self, vector: DVec3) -> DVec3 {
        if self == Self::Ground { vector.xzy() } else { vector }
    }
}

/// The four sides of a camera's frustum, without what the HUD covers.
struct Frustum {
    plane: Plane,
    eye: DVec3,
    /// For each side, its inward normal and a point on it relative to the eye, in the plane's axes.
    sides: [(DVec3, DVec3); 4],
}

impl Frustum {
    fn new(plane: Plane, shot: &Shot, cx: &Context<'_>) -> Self {
        let corners = CORNERS.map(|corner| cx.safe_area().place(corner.into()));
        let [back, front] =
            [0.0, 1.0].map(|depth| corners.map(|at| shot.lens.unproject(at, depth, cx.aspect())));
        let to_plane = |vector| plane.swap(shot.pose.rotation * vector);
        let sides = [0, 1, 2, 3].map(|side| {
            let inward = (back[side] - front[side]).cross(front[(side + 1) % 4] - front[side]);
            (to_plane(inward.normalize_or_zero()), to_plane(front[side]))
        });
        Self { plane, eye: shot.pose.position, sides }
    }

    /// The moves along the plane after which a world point is on screen.
    fn showing(&self, point: DVec3) -> Region {
        let point = self.plane.swap(point - self.eye);
        Region(self.sides.map(|(inward, on_side)| {
            let (normal, length) = inward.xy().normalize_and_length();
            // No move along the plane crosses a side that is parallel to it.
            if length < 1e-3 {
                return HalfPlane::EVERYWHERE;
            }
            HalfPlane { normal, offset: inward.dot(point - on_side) / length }
        }))
    }

    /// For each side, the distance along the plane that puts a point `margin` away from that side.
    fn on_plane(&self, margin: f64) -> [f64; 4] {
        self.sides.map(|(inward, _)| margin / inward.xy().length().max(1.0 / MAX_FORESHORTENING))
    }

    /// The moves that keep the shot's subjects on screen. It ignores any subject who is well outside
    /// the bounds, or off screen before confining, and is `None` if that leaves none.
    fn visibility(
        &self,
        outline: Outline<'_>,
        shot: &Shot,
        cx: &Context<'_>,
    ) -> Option<Visibility> {
        let subjects = shot.focus.iter().chain(cx.subjects()).take(MAX_SUBJECTS);
        let mut visibility = None;
        for subject in subjects {
            let local = shot.pose.to_local(*subject);
            if !shot.lens.is_on_screen(local, cx.aspect()) {
                continue;
            }
            let half_screen = shot.lens.half_height(-local.z) * cx.aspect().min(1.0);
            let at = self.plane.swap(*subject).xy();
            let inside = outline.nearest(at);
            if inside.distance(at) > REQUIRED_MARGIN * half_screen {
                continue;
            }
            let room = DVec2::AXES
                .map(|axis| if inside == at { outline.room_along(at, axis) } else { [0.0; 2] });
            let showing = self.showing(*subject + self.plane.swap((inside - at).extend(0.0)));
            let first = Visibility { comfortable: showing, required: showing, on_screen: showing };
            let Visibility { comfortable, required, on_screen } = visibility.get_or_insert(first);
            narrow(on_screen, &showing, room, [0.0; 4]);
            narrow(comfortable, &showing, room, self.on_plane(COMFORTABLE_MARGIN * half_screen));
            narrow(required, &showing, room, self.on_plane(REQUIRED_MARGIN * half_screen));
        }
        visibility
    }
}

/// Narrows `region` to the moves that show one subject with `margins`. `room` is the distance from
/// the subject to the bounds, backward and forward on each axis.
fn narrow(region: &mut Region, showing: &Region, room: [[f64; 2]; 2], margins: [f64; 4]) {
    for ((side, shown), margin) in region.0.iter_mut().zip(&showing.0).zip(margins) {
        let margin_on = |axis: usize| {
            let inward = shown.normal[axis];
            inward.abs() * room[axis][usize::from(inward < 0.0)].min(margin)
        };
        // It never asks for more margin than the unconfined camera has.
        let offset = (shown.offset - margin_on(0).max(margin_on(1))).max(shown.offset.min(0.0));
        side.offset = side.offset.min(offset);
    }
}

impl ConfineView {
    /// The area of the plane that a camera sees.
    pub fn visible_area(&self, pose: Pose, lens: Lens, cx: &Context<'_>) -> ViewArea {
        let plane_offset = self.plane_offset(cx);
        let corners =
            |depth| lens.corners(depth, cx.aspect()).map(|at| self.plane.swap(pose.to_world(at)));
        let from = corners(0.0);
        let to = corners(self.max_distance);
        ViewArea::new([0, 1, 2, 3].map(|corner| {
            let fraction = (plane_offset - from[corner].z) / (to[corner].z - from[corner].z);
            from[corner]
                .lerp(to[corner], if fraction >= 0.0 { fraction.min(1.0) } else { 1.0 })
                .xy()
        }))
    }

    fn is_within(&self, size: DVec2, pose: Pose, lens: Lens, cx: &Context<'_>) -> bool {
        self.visible_area(pose, lens, cx).size.cmple(size * FIT_MARGIN).all()
    }

    fn plane_offset(&self, cx: &Context<'_>) -> f64 {
        self.at + self.plane.swap(cx.authored(DVec3::ZERO)).z
    }

    /// Zooms in until the view is no larger than the bounds.
    fn shrink_lens(&mut self, bounds_size: DVec2, shot: &mut Shot, cx: &Context<'_>) {
        let scale = bisect(BISECTION_STEPS, |scale| {
            self.is_within(bounds_size, shot.pose, shot.lens.scaled(scale), cx)
        });
        let last_size = self.motion.bounds_size.replace(bounds_size);
        // Only a change of the bounds is eased. The camera's own zoom is limited at once.
        if last_size.is_some_and(|last| !last.abs_diff_eq(bounds_size, 1e-6)) {
            let excess = self.motion.scale_excess.gap() + self.motion.scale - scale;
            self.motion.scale_excess.set_gap(excess);
        }
        self.motion.scale = scale;
        let damping = Response::Spring.over(self.corner_s);
        shot.lens = shot.lens.scaled(scale + self.motion.scale_excess.trail(0.0, damping, cx.dt));
    }

    /// The part of the view that must be inside the bounds. An area that is scaled to the bounds'
    /// width has only one position on that axis: the centre.
    fn confined_area(&self, visible: &ViewArea, bounds_size: DVec2) -> ViewArea {
        let size = visible.size.min(self.core.unwrap_or(DVec2::MAX));
        let room = bounds_size * FIT_MARGIN;
        visible.resized(DVec2::select((size + self.min_travel).cmpgt(room), room, size))
    }

    /// The moves that an easing view may make: none takes the focus off screen, or further off.
    fn allowed_while_easing(&self, showing: &Region, target: DVec2) -> Region {
        let Some(last_margins) = self.motion.focus_margins else { return Region::EVERYWHERE };
        let mut allowed = *showing;
        for (side, last_margin) in allowed.0.iter_mut().zip(last_margins) {
            side.offset -= EASING_MARGIN.min(last_margin).min(side.depth(target));
        }
        allowed
    }

    fn draw(&self, outline: Outline<'_>, cx: &mut Context<'_>) {
        let plane_offset = self.plane_offset(cx);
        for edge in outline.edges() {
            let [from, to] = edge.map(|end| self.plane.swap(end.extend(plane_offset)));
            cx.draw(Shape::Line(from, to), Meaning::Guide);
        }
    }
}

impl Stage for ConfineView {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        // The bounds stay behind in a warp, so the last placement means nothing after one.
        let origin = cx.authored(DVec3::ZERO);
        if shot.cut || !origin.abs_diff_eq(self.motion.origin, 1e-3) {
            self.reset();
        }
        self.motion.origin = origin;

        let outline = Outline::new(cx.cues().bounds(&self.bounds));
        let bounds_size = outline.map_or(DVec2::MAX, Outline::size);
        if self.oversize == Oversize::Shrink {
            self.shrink_lens(bounds_size, shot, cx);
        }
        let visible = self.visible_area(shot.pose, shot.lens, cx);
        let area = self.confined_area(&visible, bounds_size);
        let frustum = Frustum::new(self.plane, shot, cx);
        let target = outline.map_or(DVec2::ZERO, |outline| {
            let subjects = frustum.visibility(outline, shot, cx);
            self.motion.placer.place(outline, &area, subjects.as_ref())
        });

        let showing = shot.focus.map(|focus| frustum.showing(focus));
        let allowed =
            showing.map_or(Region::EVERYWHERE, |region| self.allowed_while_easing(&region, target));
        // A new size of the bounds must not count as the camera's own zoom.
        let area = ViewArea { size: visible.size, ..area };
        let damping = Response::Spring.over(self.corner_s);
        let by = self.motion.transition.step(outline, &area, target, &allowed, damping, cx.dt);
        self.motion.focus_margins = showing.map(|region| region.0.map(|side| side.depth(by)));
        shot.pose.position += self.plane.swap(by.extend(0.0));

        if let Some(outline) = outline.filter(|_| cx.is_debugging()) {
            self.draw(outline, cx);
        }
        Ok(())
    }

    fn reads(&self, reads: &mut Reads) {
        reads.add(CueKind::Bounds, &self.bounds);
    }

    fn reset(&mut self) {
        self.motion = Motion::default();
    }

    fn shift(&mut self, by: DVec3) {
        self.motion.origin += by;
        self.motion.placer.shift(self.plane.swap(by).xy());
        self.motion.transition.shift(self.plane.swap(by).xy());
    }

    fn inherit_state(&mut self, old: &Self) {
        // The state is in the plane's coordinates.
        if self.plane == old.plane {
            self.motion = old.motion;
        }
    }

    numbers!(at: COORDINATE; core, max_distance: POSITIVE; min_travel: LENGTH; corner_s: SECONDS);
}
