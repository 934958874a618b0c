//! Decides where a view goes inside an outline. Showing the subjects comes before hiding what is
//! beyond the outline.
//!
//! 1. If the view can fit at a place that shows its subjects well, it takes the nearest such place.
//! 2. If not, it takes the nearest place where it fits, and moves out from there by as much as it
//!    needs to keep the subjects on screen. This happens in a round room, or at a passage's mouth.
//! 3. The further it has to move out, the more it blends toward passage framing: on each axis, the
//!    view stays within the nearby part of the outline, and is centred on it if that is narrower.

use glam::DVec2;

use super::outline::Outline;
use super::polygon_fit::PolygonFit;
use super::region::Region;
use crate::math::smoothstep;

/// The moves out of the bounds, as fractions of the view's size, at which passage framing starts
/// and is complete. Too short a range makes the camera overtake its subject abruptly.
const PASSAGE_BLEND: [f64; 2] = [0.05, 0.6];
/// A search region is grown by this much, to tell a move that a wall decided from one that the
/// region's own edge decided.
const SEARCH_MARGIN: f64 = 1e-3;

/// The part of a plane that must stay inside the bounds, where the unconfined camera has it.
#[derive(Clone, Copy, Debug)]
pub struct ViewArea {
    /// The centre of its bounding rectangle.
    pub center: DVec2,
    /// The size of that rectangle.
    pub size: DVec2,
    /// Its corners in order, relative to `center`.
    pub corners: [DVec2; 4],
}

impl ViewArea {
    /// The convex quadrilateral with these corners.
    pub fn new(corners: [DVec2; 4]) -> Self {
        let low = corners.into_iter().fold(DVec2::MAX, DVec2::min);
        let high = corners.into_iter().fold(DVec2::MIN, DVec2::max);
        let center = low.midpoint(high);
        Self { center, size: high - low, corners: corners.map(|corner| corner - center) }
    }

    /// This area, scaled about its centre on each axis.
    pub fn resized(&self, size: DVec2) -> Self {
        let scale = size / self.size.max(DVec2::splat(1e-9));
        Self { center: self.center, size, corners: self.corners.map(|corner| corner * scale) }
    }
}

/// The moves of a view that keep its subjects on screen.
#[derive(Clone, Copy, Debug)]
pub struct Visibility {
    /// With room around them.
    pub comfortable: Region,
    /// With the least margin that is acceptable.
    pub required: Region,
    /// With no margin.
    pub on_screen: Region,
}

/// Places a view inside an outline, frame after frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct ViewPlacer {
    /// The view's centre at the last place where it fitted, while that is still near.
    last_fit: Option<DVec2>,
}

impl ViewPlacer {
    /// How far to move the view. `subjects` is `None` if it has none inside the outline.
    pub fn place(
        &mut self,
        outline: Outline<'_>,
        area: &ViewArea,
        subjects: Option<&Visibility>,
    ) -> DVec2 {
        let fit = PolygonFit::new(outline, area.center, area.corners);
        let shows_subjects = match subjects {
            Some(subjects) => fit_within(&fit, &subjects.comfortable),
            None => fit.fits(DVec2::ZERO).then_some(DVec2::ZERO),
        };
        if let Some(by) = shows_subjects {
            self.last_fit = Some(area.center + by);
            return by;
        }

        let in_passage = passage_move(outline, area);
        let nearest = self.nearest_fit(&fit, area, in_passage);
        self.last_fit = nearest.map(|by| area.center + by);
        let Some(subjects) = subjects else { return nearest.unwrap_or(in_passage) };
        let in_passage = subjects.comfortable.clamp(in_passage);
        let Some(nearest) = nearest else { return in_passage };

        // A subject who is about to leave by one side may be seen from round a corner.
        let mut leaving = subjects.on_screen;
        for (side, comfortable) in leaving.0.iter_mut().zip(subjects.comfortable.0) {
            if comfortable.depth(nearest) < -SEARCH_MARGIN {
                *side = comfortable;
            }
        }
        if let Some(by) = fit_within(&fit, &leaving) {
            return by;
        }

        let moved_out = subjects.required.clamp(nearest);
        let views_out = ((moved_out - nearest) / area.size).length();
        let weight = smoothstep(PASSAGE_BLEND[0], PASSAGE_BLEND[1], views_out);
        if weight == 1.0 {
            self.last_fit = None;
        }
        moved_out.lerp(in_passage, weight)
    }

    /// Moves the stored position with the origin.
    pub fn shift(&mut self, by: DVec2) {
        self.last_fit = self.last_fit.map(|center| center + by);
    }

    /// The least move that fits, among those that cover the last fit's centre or that of `guess`.
    fn nearest_fit(&self, fit: &PolygonFit<'_>, area: &ViewArea, guess: DVec2) -> Option<DVec2> {
        let search_from = |by: DVec2| fit.least_move(&fit.covering(by));
        let near_last = self.last_fit.and_then(|center| search_from(center - area.center));
        let near_guess = search_from(guess).map(|by| match near_last {
            Some(_) => by,
            // The best place may be just beyond the first search's reach.
            None => search_from(by).unwrap_or(by),
        });
        let found = near_last.into_iter().chain(near_guess);
        found.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
    }
}

/// The least move in `allowed` that fits, unless the region's own edge decides it. Such a move would
/// slide the view along a curved wall, until the subject was in a corner of the screen.
fn fit_within(fit: &PolygonFit<'_>, allowed: &Region) -> Option<DVec2> {
    let least = fit.least_move(&allowed.grown(SEARCH_MARGIN));
    least.filter(|by| allowed.grown(SEARCH_MARGIN / 2.0).contains(*by))
}

/// The move that keeps the view within the nearby part of the outline on each axis.
fn passage_move(outline: Outline<'_>, area: &ViewArea) -> DVec2 {
    let start = outline.nearest(area.center);
    let half = area.size / 2.0;
    let along = |axis: usize| {
        let window = half + DVec2::AXES[axis] * half;
        let Some([low, high]) = outline.range_in(start, window, axis) else { return 0.0 };
        if high - low > area.size[axis] {
            0.0_f64.max(low + half[axis]).min(high - half[axis])
        } else {
            low.midpoint(high)
        }
    };
    start - area.center + DVec2::new(along(0), along(1))
}
