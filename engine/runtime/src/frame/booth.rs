//! What a host's menus and tools may see of a run, and work.

use sightline_camera::report::{DebugShape, Shape};
use sightline_camera::{Brain, Look};

use super::preferences::Preferences;
use super::time::FrameTime;
use super::viewport::Viewport;
use crate::input::{Action, Source, Touch};

/// A host's place in a frame: after the devices are read, and before the game hears of them.
#[non_exhaustive]
pub struct HostContext<'a> {
    /// The frame's place in real time.
    pub time: FrameTime,
    /// Every press since the last frame.
    pub touches: &'a [Touch],
    /// The game's buttons.
    pub actions: &'static [Action],
    /// The brains, as the last frame left them.
    pub brains: &'a mut [Brain],
    /// What the last frame showed.
    pub viewports: &'a [Viewport],
    /// What the host can turn.
    pub controls: &'a mut RunControls,
    /// The players' settings.
    pub preferences: &'a mut Preferences,
    /// Each player's pad.
    pub(super) pads: &'a [Option<usize>],
}

impl HostContext<'_> {
    /// The player who holds `source`, or else the first.
    pub fn player_of(&self, source: Source) -> usize {
        self.pads.iter().position(|pad| pad.map(Source::Pad) == Some(source)).unwrap_or(0)
    }

    /// Whether anybody pressed one of `action`'s own controls.
    pub fn pressed(&self, action: Action) -> bool {
        self.touches.iter().any(|touch| touch.is(action))
    }
}

/// How a run is going on. Each stays as it is set, but for `order`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RunControls {
    /// Whether the pause screen is up.
    pub paused: bool,
    /// Game time runs at this times the game's own speed. At 0 it stands, with no pause screen.
    pub time_scale: f64,
    /// A limit to the frame rate, beside the one in the preferences.
    pub most_fps: Option<f64>,
    /// Whether brains measure their stages.
    pub measures: bool,
    /// What is drawn of the cameras' work.
    pub overlays: Overlays,
    /// Shows the camera of this brain from outside, with this input for the view that does so.
    pub observer: Option<(usize, Look)>,
    /// The input that the game does not get.
    pub grab: Grab,
    /// Something to do once.
    pub order: Option<RunCommand>,
}

impl Default for RunControls {
    fn default() -> Self {
        Self {
            paused: false,
            time_scale: 1.0,
            most_fps: None,
            measures: false,
            overlays: Overlays::default(),
            observer: None,
            grab: Grab::Nothing,
            order: None,
        }
    }
}

/// The input that a host keeps for its panels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Grab {
    /// None.
    Nothing,
    /// The mouse, whose pointer is then free.
    Mouse,
    /// All of it, and the engine's own keys too.
    Everything,
}

/// Something that a host has a run do once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RunCommand {
    /// Runs one tick, while the time scale is 0.
    Step,
    /// Starts the round again.
    Restart,
    /// Gives this player a camera to take photos with.
    PhotoMode(usize),
    /// Ends the run.
    Leave,
}

/// What is drawn of the cameras' work.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Overlays {
    /// Dead zones, soft zones and limits, on the screen.
    pub zones: bool,
    /// The lines that cut the picture in three.
    pub thirds: bool,
    /// Subjects, sweeps and paths, in the world.
    pub probes: bool,
    /// The rays that steer ahead of walls.
    pub whiskers: bool,
    /// Boxes that cameras are live in, or kept in.
    pub volumes: bool,
    /// What each camera sees, for an observer.
    pub frusta: bool,
}

impl Overlays {
    /// All that brains draw.
    pub(super) const SHAPES: Self = Self {
        zones: true,
        thirds: false,
        probes: true,
        whiskers: true,
        volumes: true,
        frusta: true,
    };

    pub(super) fn shows(self, debug: &DebugShape) -> bool {
        match debug.shape {
            Shape::ScreenBox(..) | Shape::ScreenEllipse(..) => self.zones,
            Shape::Cuboid(_) => self.volumes,
            _ if debug.stage == Some("Whiskers") => self.whiskers,
            _ => self.probes,
        }
    }
}
