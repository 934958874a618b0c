//! A dolly: a camera on a spline rail.
//!
//! Damping acts on the distance along the rail, so the camera never leaves the rail to cut a
//! corner.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::cues::Name;
use crate::math::{Damper, Response, Spline};
use crate::report::{Fault, Meaning, Shape};
use crate::stages::check::{COORDINATE, SECONDS, in_range};
use crate::stages::toolkit::PathSpline;
use crate::stages::{Context, Invalid, Shot, Stage};

/// `dolly`: moves the camera along a spline.
#[doc(alias("SplineDolly", "TrackedDolly", "CameraRig_Rail"))]
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Dolly {
    /// The points that the rail passes through. Too few and it swings wide of corners; unevenly
    /// spaced and it overshoots.
    #[cfg_attr(feature = "schema", schemars(with = "Vec<[f64; 3]>"))]
    pub points: Vec<DVec3>,
    /// A path that the game publishes, instead of `points`.
    pub path: Option<Name>,
    /// Whether the rail is a loop.
    pub closed: bool,
    /// What sets its position on the rail: `"nearest"` to the goal, `{ speed = 2 }` in metres a
    /// second from when the camera goes live, or `{ signal = "name" }` in metres.
    pub ride: Ride,
    /// An offset along the rail, in metres. Negative trails the target, and positive runs ahead of
    /// it; too far either way and the target looks small.
    pub lead: f64,
    /// How long it takes to catch up. Too low copies every step, and jumps where the rail bends;
    /// too high and the target gets away.
    pub damping_s: f64,
    /// The damping curve: `exponential` starts at once, and `spring` starts smoothly.
    pub response: Response,
    #[serde(skip)]
    spline: Spline,
    /// Whether `spline` is up to date. Comparing `points` on every step would be slow for a long rail,
    /// so code that edits them between steps must call `reset`.
    #[serde(skip)]
    is_spline_current: bool,
    #[serde(skip)]
    path_spline: PathSpline,
    #[serde(skip)]
    last_projection: Option<Projection>,
    /// The damped distance along the rail.
    #[serde(skip)]
    along: Damper<f64>,
    #[serde(skip)]
    elapsed_s: f64,
}

/// The last result of [`Spline::nearest`]. That search is slow only for a goal at the exact centre
/// of a circular rail, where every point ties. A goal that stands there reuses the result.
#[derive(Clone, Copy, Debug)]
struct Projection {
    goal: DVec3,
    path_revision: u64,
    distance: f64,
}

/// What sets a [`Dolly`]'s position on its rail.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ride {
    /// It follows the point of the rail that is nearest to the goal.
    #[default]
    Nearest,
    /// It moves at this many metres a second.
    Speed(f64),
    /// This signal is its distance along the rail.
    Signal(Name),
}

impl Stage for Dolly {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let (rail, origin) = if let Some(path) = &self.path {
            let rail = self.path_spline.get(cx.cues(), path, self.closed);
            (rail.ok_or_else(|| Fault::MissingPath(path.clone()))?, DVec3::ZERO)
        } else {
            if !self.is_spline_current {
                self.spline.set(&self.points, self.closed);
                self.is_spline_current = true;
            }
            (&self.spline, cx.authored(DVec3::ZERO))
        };
        self.elapsed_s += cx.dt;
        let mut wanted = match &self.ride {
            Ride::Nearest => {
                let goal = shot.goal()?.position - origin;
                let path_revision =
                    self.path.as_ref().map_or(0, |path| cx.cues().path_revision(path));
                let distance = match self.last_projection {
                    Some(last) if last.goal == goal && last.path_revision == path_revision => {
                        last.distance
                    }
                    _ => rail.nearest(goal),
                };
                self.last_projection = Some(Projection { goal, path_revision, distance });
                distance
            }
            Ride::Speed(speed) => speed * self.elapsed_s,
            Ride::Signal(signal) => cx.cues().signal(signal),
        };
        let lap = rail.length();
        if self.closed && self.ride == Ride::Nearest && lap > 0.0 {
            // Unwrap the distance, so that crossing the loop's seam is a small step and not a lap.
            wanted += lap * ((self.along.value() - wanted) / lap).round();
        }
        let along = self.along.follow(wanted, cx.smoothing(self.response, self.damping_s), cx.dt);
        shot.pose.position = origin + rail.at(along + self.lead);

        if cx.is_debugging() {
            let polyline = rail.polyline().map(|point| point + origin);
            for (from, to) in polyline.clone().zip(polyline.skip(1)) {
                cx.draw(Shape::Line(from, to), Meaning::Guide);
            }
        }
        Ok(())
    }

    fn reset(&mut self) {
        self.is_spline_current = false;
        self.last_projection = None;
        self.along = Damper::default();
        self.elapsed_s = 0.0;
    }

    fn inherit_state(&mut self, old: &Self) {
        // The next step rebuilds a spline only if its points have changed.
        self.spline.clone_from(&old.spline);
        self.path_spline.clone_from(&old.path_spline);
        self.along = old.along;
        self.elapsed_s = old.elapsed_s;
    }

    fn needs_target(&self) -> bool {
        self.ride == Ride::Nearest
    }

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, points, lead: COORDINATE; damping_s: SECONDS);
        if let Ride::Speed(speed) = self.ride {
            Invalid::unless(COORDINATE.contains(&speed), "ride", "needs a finite speed")?;
        }
        let one_rail =
            if self.path.is_some() { self.points.is_empty() } else { self.points.len() > 1 };
        Invalid::unless(one_rail, "points", "must be two or more, or else absent and `path` set")
    }
}
