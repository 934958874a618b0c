//! The bounds of a `pan` view.
//!
//! A confiner gives the nearest allowed position, and the view may be a limited distance beyond it.
//! That distance is normally 0. It is more where high ground could not otherwise be seen. When the
//! bounds change, it starts at the view's distance from them, and a spring takes it back.

use glam::{DVec2, DVec3, FloatExt, Vec3Swizzles};

use super::Pan;
use super::high_ground::HighGround;
use super::map_view::MapView;
use crate::lens::Lens;
use crate::math::{Damper, Outline, Response, bisect};
use crate::stages::limits::ConfineView;
use crate::stages::{Context, Shot, Stage};

/// A view that reaches the horizon is treated as ending at this distance.
const MAX_VIEW_DISTANCE: f64 = 2000.0;
/// Bisection steps for the furthest zoom that fits in the bounds.
const BISECTION_STEPS: u32 = 30;
/// How long the view takes to return inside the bounds.
const RETURN_S: f64 = 1.0;
/// The view's own motion takes it outside by at most this many times as far as its corners moved.
const MAX_OWN_EXCESS: f64 = 2.0;
/// A smaller distance is rounding.
const TOLERANCE: f64 = 1e-6;

#[derive(Clone, Debug)]
pub(super) struct MapBounds {
    confiner: ConfineView,
    /// Confines the place that a following view is heading for.
    destination: ConfineView,
    /// The corners of the ground in view after the last step.
    last_corners: Option<[DVec2; 4]>,
    /// Its gap is how far the view was beyond the nearest allowed position.
    excess: Damper<f64>,
    high_ground: HighGround,
    /// The size of the bounds in the last step.
    last_size: Option<DVec2>,
    /// The bounds have shrunk, and the zoom is still on its way to the new limit.
    is_zooming_in: bool,
    /// The bounds pushed the view forward in the last step.
    is_at_near_edge: bool,
}

impl MapBounds {
    pub(super) fn new(pan: &Pan) -> Self {
        let mut confiner = ConfineView::default();
        confiner.bounds = pan.bounds.clone();
        confiner.at = pan.floor;
        confiner.max_distance = MAX_VIEW_DISTANCE;
        Self {
            high_ground: HighGround::default(),
            destination: confiner.clone(),
            confiner,
            last_corners: None,
            excess: Damper::default(),
            last_size: None,
            is_zooming_in: false,
            is_at_near_edge: false,
        }
    }

    /// A copy of this state for new settings.
    pub(super) fn with_settings(&self, pan: &Pan) -> Self {
        let Self { mut confiner, mut destination, .. } = Self::new(pan);
        confiner.inherit_state(&self.confiner);
        destination.inherit_state(&self.destination);
        Self { confiner, destination, ..*self }
    }

    pub(super) fn shift(&mut self, by: DVec3) {
        self.confiner.shift(by);
        self.destination.shift(by);
        self.high_ground = HighGround::default();
        self.last_corners = self.last_corners.map(|corners| corners.map(|at| at + by.xz()));
    }

    /// Whether the player is pushing against the edge at the bottom of the screen.
    pub(super) fn is_at_near_edge(&self) -> bool {
        self.is_at_near_edge
    }

    /// The furthest zoom at which the view fits in the bounds.
    pub(super) fn furthest_zoom(
        &mut self,
        pan: &Pan,
        view: &MapView,
        lens: &Lens,
        cx: &Context<'_>,
    ) -> f64 {
        let size = Outline::new(cx.cues().bounds(&pan.bounds)).map_or(DVec2::MAX, Outline::size);
        let last_size = self.last_size.replace(size);
        self.is_zooming_in |= last_size.is_some_and(|last| !last.abs_diff_eq(size, TOLERANCE));

        let [near, far] = pan.zoom_limits();
        let fits = |fraction| {
            let pose = MapView { zoom: near.lerp(far, fraction), ..*view }.pose(pan);
            let area = self.confiner.visible_area(pose, *lens, cx);
            !pan.fit_bounds || area.size.cmplt(size).all()
        };
        near.lerp(far, bisect(BISECTION_STEPS, fits)).max(near)
    }

    /// The hard limit on the zoom in this step. It is `furthest`, except after the bounds change.
    pub(super) fn zoom_limit(&mut self, furthest: f64, last_zoom: f64) -> f64 {
        self.is_zooming_in &= last_zoom > furthest + TOLERANCE;
        if self.is_zooming_in { last_zoom } else { furthest }
    }

    /// The move that the bounds require of a shot of the followed target. It eases, unless the shot
    /// is a cut.
    pub(super) fn destination_correction(&mut self, shot: Shot, cx: &mut Context<'_>) -> DVec3 {
        confine(&mut self.destination, shot, cx)
    }

    /// The move that the bounds require of `shot`, which shows `view`. The player has `panned` it
    /// by that much in this step, unless it is following a target.
    pub(super) fn correction(
        &mut self,
        pan: &Pan,
        view: &MapView,
        shot: Shot,
        panned: Option<DVec3>,
        cx: &mut Context<'_>,
    ) -> DVec3 {
        // Only following can cross a concave corner, which is when the confiner needs its easing.
        if panned.is_some() {
            self.confiner.reset();
        }
        let (inward, outside) = confine(&mut self.confiner, shot, cx).normalize_and_length();
        let area = self.confiner.visible_area(shot.pose, shot.lens, cx);
        let corners = area.corners.map(|corner| area.center + corner);

        let mut for_high_ground = 0.0;
        if let Some(panned) = panned.filter(|_| outside > TOLERANCE) {
            if self.have_bounds_moved(outside, corners) {
                self.excess.set_gap(outside);
            }
            let confined = MapView { center: view.center + inward * outside, ..*view };
            for_high_ground = self.high_ground.overshoot(pan, &confined, &shot.lens, -inward, cx);
            // The view's own rise over that ground must not push it back.
            let before_panning = outside + panned.dot(inward).min(0.0);
            self.excess.set_gap(self.excess.gap().max(before_panning.min(for_high_ground)));
        } else {
            self.high_ground = HighGround::default();
        }
        self.excess.set_gap(self.excess.gap().min(outside) - for_high_ground);
        let remaining = self.excess.trail(0.0, Response::Spring.over(RETURN_S), cx.dt);
        let excess = outside.min((for_high_ground + remaining).max(0.0));
        self.excess.set_gap(excess);

        let correction = inward * (outside - excess);
        self.is_at_near_edge = correction.dot(shot.pose.forward()) > TOLERANCE;
        self.last_corners = Some(corners.map(|corner| corner + correction.xz()));
        correction
    }

    /// Whether the view is further outside the bounds than its own motion can explain.
    fn have_bounds_moved(&self, outside: f64, corners: [DVec2; 4]) -> bool {
        self.last_corners.is_some_and(|last| {
            let moves = last.iter().zip(corners).map(|(from, to)| from.distance(to));
            outside > self.excess.gap() + MAX_OWN_EXCESS * moves.fold(0.0, f64::max) + TOLERANCE
        })
    }
}

/// How far a confiner moves a shot.
fn confine(confiner: &mut ConfineView, mut shot: Shot, cx: &mut Context<'_>) -> DVec3 {
    let wanted = shot.pose.position;
    confiner.step(&mut shot, cx).map_or(DVec3::ZERO, |()| shot.pose.position - wanted)
}
