//! A camera on a rail.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::cues::Name;
use crate::math::{Damper, Response, Spline};
use crate::report::{Fault, Meaning, Shape};
use crate::stages::check::{COORDINATE, SECONDS, in_range};
use crate::stages::{Context, Invalid, Shot, Stage};

/// `dolly`: rides a spline.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Dolly {
    /// The points that the rail passes through.
    #[cfg_attr(feature = "schema", schemars(with = "Vec<[f64; 3]>"))]
    pub points: Vec<DVec3>,
    /// A path that the game publishes, in place of `points`.
    pub path: Option<Name>,
    /// Whether the rail is a loop.
    pub closed: bool,
    /// What moves it: `"nearest"` to the goal, `{ speed = 2 }` metres a second from when the camera
    /// goes live, or `{ signal = "name" }` metres along.
    pub ride: Ride,
    /// Metres further along the rail than that.
    pub lead: f64,
    /// How long it takes to get there.
    pub damping_s: f64,
    /// `exponential` or `spring`.
    pub response: Response,
    #[serde(skip)]
    rail: Spline,
    #[serde(skip)]
    along: Damper<f64>,
    #[serde(skip)]
    elapsed_s: f64,
}

/// What moves a [`Dolly`] along its rail.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ride {
    /// It stays as near to the goal as it can.
    #[default]
    Nearest,
    /// It moves at this many metres a second.
    Speed(f64),
    /// This signal is its distance along the rail.
    Signal(Name),
}

impl Dolly {
    /// Brings the rail up to date, and gives the world position of its origin.
    fn lay(&mut self, cx: &Context<'_>) -> Result<DVec3, Fault> {
        let Some(name) = &self.path else {
            self.rail.set(&self.points, self.closed);
            return Ok(cx.authored(DVec3::ZERO));
        };
        let points = cx.cues().path(name);
        if points.len() < 2 || !points.iter().all(|point| point.is_finite()) {
            return Err(Fault::MissingPath(name.clone()));
        }
        self.rail.set(points, self.closed);
        Ok(DVec3::ZERO)
    }
}

impl Stage for Dolly {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let origin = self.lay(cx)?;
        self.elapsed_s += cx.dt;
        let mut wanted = match &self.ride {
            Ride::Nearest => self.rail.nearest(shot.goal()?.position - origin),
            Ride::Speed(speed) => speed * self.elapsed_s,
            Ride::Signal(signal) => cx.cues().signal(signal),
        };
        let lap = self.rail.length();
        if self.closed && self.ride == Ride::Nearest && lap > 0.0 {
            // Crossing the join is a small step, not a lap backwards.
            wanted += lap * ((self.along.value() - wanted) / lap).round();
        }
        let along = self.along.follow(wanted, cx.smoothing(self.response, self.damping_s), cx.dt);
        shot.pose.position = origin + self.rail.at(along + self.lead);

        let outline = self.rail.outline().map(|point| point + origin);
        if cx.is_debugging() {
            for (from, to) in outline.clone().zip(outline.skip(1)) {
                cx.draw(Shape::Line(from, to), Meaning::Guide);
            }
        }
        Ok(())
    }

    fn reset(&mut self) {
        (self.along, self.elapsed_s) = Default::default();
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
