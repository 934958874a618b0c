//! A dolly: a camera on a spline rail.
//!
//! Damping acts on the distance along the rail, so the camera never leaves the rail to cut a
//! corner. Where the nearest point of the rail jumps, see [`NearestOnRail`]. Where the rail itself
//! does, see [`Relocation`].

use std::ops::RangeInclusive;

use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::cues::{CueKind, Name};
use crate::math::{Damper, Integral, JumpDetector, JumpThreshold, Response, Spline};
use crate::report::{Fault, Meaning, Shape};
use crate::stages::check::{COORDINATE, Numbers, SECONDS, numbers};
use crate::stages::toolkit::{NearestOnRail, PathSpline, Relocation};
use crate::stages::{Context, Invalid, Reads, Shot, Stage};

/// With no damping, a signal that moves the camera this suddenly makes a cut. It is in metres.
const SIGNAL_JUMP: JumpThreshold = JumpThreshold { speed: 30.0, size: 0.2 };

/// `dolly`: moves the camera along a spline. When its target crosses to a distant part of the rail,
/// it cuts there.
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
    /// How long it takes to catch up. Too low copies every step;
    /// too high and the target gets away.
    pub damping_s: f64,
    /// The damping curve: `exponential` starts at once, and `spring` starts smoothly.
    pub response: Response,
    #[serde(skip)]
    spline: Spline,
    /// Whether `spline` is up to date. Comparing `points` on every step would be slow for a long rail,
    /// so code that edits them between steps must call `refresh`.
    #[serde(skip)]
    is_spline_current: bool,
    #[serde(skip)]
    path_spline: PathSpline,
    #[serde(skip)]
    motion: Motion,
    #[serde(skip)]
    travel: Integral,
}

#[derive(Clone, Copy, Debug, Default)]
struct Motion {
    /// The damped distance along the rail.
    along: Damper<f64>,
    nearest: NearestOnRail,
    /// The last point on the rail, and the revision of its path.
    last: Option<(DVec3, u64)>,
    relocation: Relocation,
    signal_jumps: JumpDetector,
}

impl Motion {
    /// Follows a change of the rail's points. Returns how far the camera's place jumps.
    fn follow_rail(&mut self, rail: &Spline, revision: u64, lead: f64, dt: f64) -> DVec3 {
        let Some((last, last_revision)) = self.last else { return DVec3::ZERO };
        if revision == last_revision {
            self.relocation.is_jump(0.0, dt);
            return DVec3::ZERO;
        }
        let moved = |along: Damper<f64>| rail.at(along.value() + lead) - last;
        let jumped = self.relocation.is_jump(moved(self.along).length(), dt);
        self.along.shift(self.nearest.change_rail(rail, jumped));
        if jumped { moved(self.along) } else { DVec3::ZERO }
    }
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

impl Numbers for Ride {
    fn within(&self, key: &'static str, range: RangeInclusive<f64>) -> Result<(), Invalid> {
        if let Self::Speed(speed) = self { speed.within(key, range) } else { Ok(()) }
    }

    fn for_each_mut(&mut self, visit: &mut dyn FnMut(&mut f64)) {
        if let Self::Speed(speed) = self {
            visit(speed);
        }
    }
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
        let motion = &mut self.motion;
        let revision = self.path.as_ref().map_or(0, |path| cx.cues().path_revision(path));
        let jump = motion.follow_rail(rail, revision, self.lead, cx.dt);

        let place = |along: f64| origin + rail.at(along + self.lead);
        let (wanted, is_cut) = match &self.ride {
            Ride::Nearest => {
                let from = motion.along.value();
                let makes_a_cut = |to| Relocation::makes_a_cut(place(from), place(to), shot);
                motion.nearest.step(rail, origin, shot.goal()?.position, cx.dt, makes_a_cut)
            }
            Ride::Speed(speed) => (self.travel.step(*speed, cx.dt), false),
            Ride::Signal(signal) => {
                let wanted = cx.cues().signal(signal);
                let is_undamped = self.damping_s == 0.0 && motion.last.is_some();
                let moved = if is_undamped {
                    place(wanted).distance(place(motion.along.value()))
                } else {
                    0.0
                };
                (wanted, motion.signal_jumps.step(moved, SIGNAL_JUMP, cx.dt))
            }
        };
        if self.ride == Ride::Nearest && motion.last.is_none() {
            // Lag from an earlier rig may be whole laps away.
            let value = motion.along.value();
            motion.along.shift(rail.unwrapped(value, wanted) - value);
        }
        if is_cut {
            motion.along = Damper::at(wanted);
            shot.cut = true;
        }
        let along = motion.along.follow(wanted, cx.smoothing(self.response, self.damping_s), cx.dt);
        motion.last = Some((rail.at(along + self.lead), revision));
        motion.relocation.place(place(along), jump, shot, cx);

        if cx.is_debugging() {
            let polyline = rail.polyline().map(|point| point + origin);
            for (from, to) in polyline.clone().zip(polyline.skip(1)) {
                cx.draw(Shape::Line(from, to), Meaning::Guide);
            }
        }
        Ok(())
    }

    fn reads(&self, reads: &mut Reads) {
        reads.add(CueKind::Path, &self.path);
        if let Ride::Signal(signal) = &self.ride {
            reads.add(CueKind::Signal, signal);
        }
    }

    fn reset(&mut self) {
        self.is_spline_current = false;
        self.motion = Motion::default();
        self.travel = Integral::default();
    }

    fn shift(&mut self, by: DVec3) {
        // The frame is a cut already, whether or not the rail moves too.
        self.motion.last = None;
        self.motion.nearest.shift(by);
    }

    fn inherit_state(&mut self, old: &Self) {
        // The next step rebuilds a spline only if its points have changed.
        self.spline.clone_from(&old.spline);
        self.path_spline.clone_from(&old.path_spline);
        let is_same_rail =
            self.points == old.points && self.path == old.path && self.closed == old.closed;
        if is_same_rail && self.ride == old.ride {
            self.motion = old.motion;
        } else {
            // The brain eases the change of rig.
            self.motion.along = old.motion.along;
        }
        self.travel = old.travel;
    }

    fn needs_target(&self) -> bool {
        self.ride == Ride::Nearest
    }

    fn refresh(&mut self) {
        self.is_spline_current = false;
    }

    numbers!(points, ride, lead: COORDINATE; damping_s: SECONDS);

    fn check(&self) -> Result<(), Invalid> {
        let one_rail =
            if self.path.is_some() { self.points.is_empty() } else { self.points.len() > 1 };
        Invalid::unless(one_rail, "points", "must be two or more, or else absent and `path` set")
    }
}
