//! The inputs that a host passes to its brain on each frame.

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use crate::query::{EmptyWorld, WorldQuery};

/// A movement stick closer to its centre than this counts as released.
const RELEASE_RADIUS: f64 = 0.2;
/// A movement stick that rotates by more than this counts as a new direction.
const NEW_DIRECTION_DEG: f64 = 30.0;

/// The time that a camera runs on.
#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Clock {
    /// Game time, which follows slow motion and pauses.
    Game,
    /// Real time, which continues during a pause.
    Real,
}

/// The player's camera input during one frame. Pass it to the brain with [`Frame::look`].
#[doc(alias("LookInput", "InputAxisController"))]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Look {
    /// The look stick, before any dead zone: x right, y up, each from −1 to 1.
    pub stick: DVec2,
    /// Mouse counts since the last frame: x right, y down. They are never scaled by time.
    pub mouse: DVec2,
    /// Wheel steps since the last frame; positive is in.
    pub zoom: f64,
    /// The movement stick: x right, y forward. While it is held, it keeps its direction in the
    /// world through a cut. It also flies a free camera.
    pub movement: DVec2,
    /// Moves a free camera up or down: from −1 to 1.
    pub rise: f64,
    /// Rolls a free camera: from −1 to 1, positive leaning left.
    pub roll: f64,
    /// The pointer, from −1 to 1 with y up, while it is over this view and not over the UI.
    pub cursor: Option<DVec2>,
}

impl Look {
    /// A stick held at `stick`, and nothing else.
    pub fn stick(stick: DVec2) -> Self {
        Self { stick, ..Self::default() }
    }

    /// A mouse moved by `mouse` counts, and nothing else.
    pub fn mouse(mouse: DVec2) -> Self {
        Self { mouse, ..Self::default() }
    }

    /// This input, or no input if any part of it is NaN or infinite.
    #[inline]
    pub(crate) fn sanitized(&self) -> &Self {
        const NONE: Look = Look {
            stick: DVec2::ZERO,
            mouse: DVec2::ZERO,
            zoom: 0.0,
            movement: DVec2::ZERO,
            rise: 0.0,
            roll: 0.0,
            cursor: None,
        };
        let sum = self.stick + self.mouse + self.movement + (self.zoom + self.rise + self.roll);
        if sum.element_sum().is_finite() { self } else { &NONE }
    }

    /// Whether the movement stick is still at `held`: neither released nor rotated.
    pub fn is_movement_held(&self, held: DVec2) -> bool {
        self.movement.length().min(held.length()) > RELEASE_RADIUS
            && held.angle_to(self.movement).abs() <= NEW_DIRECTION_DEG.to_radians()
    }

    /// The movement of a free camera, in camera space: right, up and back.
    pub fn flight_movement(&self) -> DVec3 {
        DVec3::new(self.movement.x, self.rise, -self.movement.y)
    }
}

/// A host's profiler, which times the zones that a brain names. The camera crate reads no clock.
///
/// Each running camera has a zone under its name, and inside that each stage has one under its
/// `kind`. Every zone ends before the update returns.
pub trait Profiler {
    /// Starts a zone, inside any that is open.
    fn begin_zone(&self, name: &str);
    /// Ends the innermost open zone.
    fn end_zone(&self);
}

/// One frame's time, aspect ratio, input and world.
#[doc(alias("FrameInput", "deltaTime"))]
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Frame<'a> {
    /// Real seconds since the last frame.
    pub dt: f64,
    /// Game seconds per real second; 0 is paused.
    pub time_scale: f64,
    /// The viewport's width ÷ its height.
    pub aspect: f64,
    /// The player's input.
    pub look: Look,
    /// The world's geometry.
    pub world: &'a dyn WorldQuery,
    /// Receives a brain's zones. A `Solo` has none.
    pub profiler: Option<&'a dyn Profiler>,
}

impl<'a> Frame<'a> {
    /// A 16:9 frame of `dt` seconds at normal speed, with no input, in an empty world.
    #[inline]
    pub fn new(dt: f64) -> Self {
        Self {
            dt,
            time_scale: 1.0,
            aspect: 16.0 / 9.0,
            look: Look::default(),
            world: &EmptyWorld,
            profiler: None,
        }
    }

    /// Sets the game's speed.
    pub fn time_scale(self, time_scale: f64) -> Self {
        Self { time_scale, ..self }
    }

    /// Sets the aspect ratio.
    pub fn aspect(self, aspect: f64) -> Self {
        Self { aspect, ..self }
    }

    /// Sets the player's input.
    pub fn look(self, look: Look) -> Self {
        Self { look, ..self }
    }

    /// Sets the profiler.
    pub fn profiler(self, profiler: Option<&'a dyn Profiler>) -> Self {
        Self { profiler, ..self }
    }

    /// The real and game time that pass, clamped to between 0 and a minute. Everything has come to
    /// rest by then.
    #[inline]
    pub(crate) fn seconds(&self) -> (f64, f64) {
        let clamped = |seconds: f64| match seconds {
            60.0.. => 60.0,
            0.0.. => seconds,
            _ => 0.0,
        };
        (clamped(self.dt), clamped(clamped(self.dt) * self.time_scale))
    }

    /// The aspect ratio, or `last` if it is unusable, as in a minimised window.
    #[inline]
    pub(crate) fn aspect_or(&self, last: f64) -> f64 {
        if (1e-3..1e3).contains(&self.aspect) { self.aspect } else { last }
    }

    /// Sets the world that collision queries.
    pub fn world(self, world: &'a dyn WorldQuery) -> Self {
        Self { world, ..self }
    }
}
