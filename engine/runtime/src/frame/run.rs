//! What goes into a run, and what comes out.

use std::io::{self, Write};
use std::time::Duration;

use glam::UVec2;
use sightline_camera::Rig;
use sightline_sim::tick::{Outcome, Recorder, Recording, RecordingError, Setup, SetupError};

use super::console::Platform;
use super::host::HostError;
use super::preferences::Preferences;
use crate::gpu::{GpuError, GpuOptions};
use crate::headless::Drawing;
use crate::input::Source;
use crate::window::DisplayError;
use crate::xr::{XrError, XrSummary};

/// One run of a game. [`new`](Self::new) gives people a window; change the fields for all else.
#[non_exhaustive]
pub struct Run {
    /// What the match starts from.
    pub setup: Setup,
    /// The cameras of every brain.
    pub rig: Rig,
    /// Who gives the commands.
    pub players: Players,
    /// Where the frames go.
    pub display: Display,
    /// Whether they go to a headset too, which then has the clock.
    pub headset: HeadsetUse,
    /// The picture's size in pixels.
    pub size: UVec2,
    /// Which device, and whether to validate.
    pub gpu: GpuOptions,
    /// What the players have chosen.
    pub preferences: Preferences,
    /// The window and the pads, which another run may share.
    pub console: Platform,
    /// What each player plays with. Those beyond its end take the pads that are left.
    pub seating: Vec<Source>,
    /// Makes each frame in a window 1/this long, whatever it took, so that a run can be repeated.
    pub steady_fps: Option<f64>,
    /// The real time after which the run ends.
    pub length: Option<Duration>,
    /// Whether it also ends when the first round is decided.
    pub ends_at_outcome: bool,
    /// Takes down commands and look input.
    pub recorder: Option<Recorder>,
    /// Where the profiler's zones go, as Chrome trace events.
    pub profile: Option<Box<dyn Write>>,
}

impl Run {
    /// People play in a 1280×720 window until they close it.
    pub fn new(setup: Setup, rig: Rig) -> Self {
        Self {
            setup,
            rig,
            players: Players::People,
            display: Display::Window { title: "Sightline".to_owned(), fps: None },
            headset: HeadsetUse::Never,
            size: UVec2::new(1280, 720),
            gpu: GpuOptions::default(),
            preferences: Preferences::default(),
            console: Platform::default(),
            seating: Vec::new(),
            steady_fps: None,
            length: None,
            ends_at_outcome: false,
            recorder: None,
            profile: None,
        }
    }
}

/// Who gives a run's commands.
#[non_exhaustive]
pub enum Players {
    /// People, with a keyboard, a mouse and pads.
    People,
    /// The game's bots.
    Bots,
    /// A recording, until it runs out.
    Replay(Recording),
}

/// Where a run's frames go.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Display {
    /// A window, in real time.
    Window {
        /// What the title bar says.
        title: String,
        /// A limit to the frame rate, in place of the display's own.
        fps: Option<f64>,
    },
    /// Nowhere, as fast as the machine allows.
    Headless {
        /// Each frame advances time by exactly 1/`fps`.
        fps: f64,
        /// Which frames are drawn.
        drawing: Drawing,
    },
}

/// Whether a run uses a headset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum HeadsetUse {
    /// OpenXR is never loaded.
    Never,
    /// With none, the host is warned and the game goes on without.
    IfPresent,
    /// With none, the run fails.
    Required,
}

/// How a run went.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// Frames, frame 0 included.
    pub frames: u64,
    /// Simulation ticks.
    pub ticks: u64,
    /// Real time at the last frame's end.
    pub length: Duration,
    /// Real time that was never simulated, because frames were too long.
    pub dropped: Duration,
    /// How the first round to be decided went for the first player.
    pub outcome: Outcome,
    /// The fingerprint of the simulation after its last tick.
    pub state_hash: u64,
    /// Messages from Vulkan's validation layer, those of the teardown included.
    pub validation_errors: u64,
    /// Whether it ended because the window was closed.
    pub is_closed: bool,
    /// How it went in the headset, if there was one.
    pub xr: Option<XrSummary>,
}

/// Why a run could not start, or could not go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RunError {
    /// The game refused its setup.
    #[error(transparent)]
    Setup(SetupError),
    /// There is no display.
    #[error(transparent)]
    Display(#[from] DisplayError),
    /// The device is missing, or was lost.
    #[error(transparent)]
    Gpu(#[from] GpuError),
    /// The headset's runtime is missing, or failed.
    #[error(transparent)]
    Xr(#[from] XrError),
    /// A recording could not be written or played.
    #[error(transparent)]
    Recording(#[from] RecordingError),
    /// The profile could not be written.
    #[error("cannot write the profile: {0}; check that the disk has room")]
    Profile(io::Error),
    /// The host failed.
    #[error(transparent)]
    Host(HostError),
}
