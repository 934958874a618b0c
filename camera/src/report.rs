//! Faults, events and debug shapes from a brain, as plain data that any host can show.

use std::f64::consts::TAU;
use std::fmt;

use glam::{DVec2, DVec3};

use crate::cues::Name;
use crate::math::Cuboid;
use crate::query::SolidId;
use crate::view::View;

/// Why a camera cannot do what its rig asks.
#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The game has not published this target, or has removed it.
    #[error("the target `{0}` is missing")]
    MissingTarget(Name),
    /// The game published a NaN or an infinity for this target.
    #[error("the target `{0}` is not finite")]
    NonFiniteTarget(Name),
    /// This group has no members.
    #[error("the group `{0}` is empty")]
    EmptyGroup(Name),
    /// The game has not published this path.
    #[error("the path `{0}` is missing, or has fewer than two points")]
    MissingPath(Name),
    /// A stage needs a target, and the camera names none.
    #[error("a stage needs a target: set `follow` or `look_at`")]
    NoTarget,
    /// A stage gave a pose or lens that cannot be drawn.
    #[error("its stages gave a pose or lens that cannot be drawn")]
    Undrawable,
    /// There is no room for the near plane. A camera with no good pose to hold shows black.
    #[error("there is no room for the near plane here")]
    NoRoom,
    /// In one-shot mode, a blend found no way round a wall.
    #[error("the blend found no way round, and fades through the wall")]
    NoRoute,
    /// Every camera is off, or waits for a state or zone.
    #[error("no camera is a candidate, so the last one stays live")]
    NoCandidate,
}

/// A fault that a camera has this frame.
#[derive(Clone, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// The camera's name.
    pub camera: Name,
    /// The fault.
    pub fault: Fault,
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "camera `{}`: {}", self.camera, self.fault)
    }
}

/// Something that a brain did in this frame.
#[derive(Clone, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// This camera went live.
    Live(Name),
    /// The view jumped.
    Cut,
    /// The last blend ended, and only the live camera contributes to the view.
    BlendEnded,
}

/// A fadeable occluder that hides the subject, or is still fading back in.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Faded {
    /// The occluder.
    pub id: SolidId,
    /// Its opacity, from 0 to 1.
    pub opacity: f64,
}

/// Something to draw that shows what a stage is doing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DebugShape {
    /// Its geometry.
    pub shape: Shape,
    /// What it represents.
    pub meaning: Meaning,
    /// The `kind` of the stage that drew it, or `None` if the brain did.
    pub stage: Option<&'static str>,
}

/// The geometry of a [`DebugShape`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// A line between two world points.
    Line(DVec3, DVec3),
    /// A sphere's centre and radius.
    Sphere(DVec3, f64),
    /// A box.
    Cuboid(Cuboid),
    /// A rectangle on the screen: its centre and half its size, from −1 to 1.
    ScreenBox(DVec2, DVec2),
    /// An ellipse on the screen: its centre and half its size, from −1 to 1.
    ScreenEllipse(DVec2, DVec2),
}

/// What a [`DebugShape`] represents.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub enum Meaning {
    /// A point that the camera follows or frames.
    Subject,
    /// A probe that found nothing, or a dead zone.
    Clear,
    /// A probe that found something, or a hard limit.
    Blocked,
    /// A zone, path or soft limit.
    Guide,
}

impl Meaning {
    /// A colour for it, as linear red, green and blue.
    pub const fn color(self) -> [f32; 3] {
        match self {
            Self::Subject => [1.0, 0.8, 0.1],
            Self::Clear => [0.1, 1.0, 0.3],
            Self::Blocked => [1.0, 0.1, 0.1],
            Self::Guide => [0.1, 0.6, 1.0],
        }
    }
}

impl Shape {
    /// Calls `line` with world-space segments that draw this shape in `view`, for a host that has
    /// only debug lines. Screen shapes lie just beyond the near plane.
    pub fn lines(&self, view: &View, mut line: impl FnMut(DVec3, DVec3)) {
        const CIRCLE_SEGMENTS: u32 = 24;
        let on_screen = |point| view.unproject(point, view.lens.near * 1.1);
        let mut ring = |sides: u32, place: &dyn Fn(DVec2) -> DVec3| {
            let corner =
                |i| place(DVec2::from_angle(TAU * (f64::from(i) + 0.5) / f64::from(sides)));
            (0..sides).for_each(|i| line(corner(i), corner(i + 1)));
        };
        match *self {
            Self::Line(from, to) => line(from, to),
            Self::Sphere(center, radius) => {
                ring(CIRCLE_SEGMENTS, &|p| center + DVec3::new(p.x, p.y, 0.0) * radius);
                ring(CIRCLE_SEGMENTS, &|p| center + DVec3::new(p.x, 0.0, p.y) * radius);
                ring(CIRCLE_SEGMENTS, &|p| center + DVec3::new(0.0, p.x, p.y) * radius);
            }
            Self::Cuboid(cuboid) => {
                let corner = |p: DVec3| cuboid.pose().to_world(p.signum() * cuboid.size / 2.0);
                for side in [-1.0, 1.0] {
                    ring(4, &|p| corner(DVec3::new(p.x, p.y, side)));
                    ring(4, &|p| corner(DVec3::new(side, p.x, p.y)));
                }
            }
            Self::ScreenBox(center, half) => ring(4, &|p| on_screen(center + p.signum() * half)),
            Self::ScreenEllipse(center, half) => {
                ring(CIRCLE_SEGMENTS, &|p| on_screen(center + p * half))
            }
        }
    }
}
