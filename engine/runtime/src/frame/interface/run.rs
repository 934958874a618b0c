//! A run's parameters, its summary and its errors.

use std::io::{self, Write};
use std::time::Duration;

use glam::UVec2;
use sightline_camera::Rig;
use sightline_camera::file::FileError;
use sightline_sim::motion::WaterReport;
use sightline_sim::tick::{Outcome, Recorder, Recording, RecordingError, Setup, SetupError};

use super::controls::RunControls;
use super::host::HostError;
use super::platform::Platform;
use super::preferences::Preferences;
use crate::gpu::{GpuError, GpuOptions};
use crate::headless::Drawing;
use crate::input::Source;
use crate::render::PipelineStats;
use crate::sound::{SoundError, SoundOutput};
use crate::window::DisplayError;
use crate::xr::{XrError, XrSummary};

/// The parameters of one run of a game. Start from [`new`](Self::new), and change the fields.
#[non_exhaustive]
#[doc(alias("RunConfig", "LaunchOptions"))]
pub struct Run {
    /// The players, seed, level and options of the match.
    pub setup: Setup,
    /// The rig that every brain uses.
    pub rig: Rig,
    /// A second rig, shown beside the first player's view.
    pub compared: Option<ComparedRig>,
    /// Who gives the commands.
    pub players: Players,
    /// A window, or a headless run.
    pub display: Display,
    /// Whether to render to a headset too. A headset also supplies the clock.
    pub headset: HeadsetUse,
    /// Where the sound goes.
    pub sound: SoundOutput,
    /// The image size in pixels.
    pub size: UVec2,
    /// Whether a window is larger than `size` by the desktop's scale factor, as far as it fits.
    pub scales_with_desktop: bool,
    /// Which GPU to use, and whether to enable validation.
    pub gpu: GpuOptions,
    /// The players' settings.
    pub preferences: Preferences,
    /// The host's controls, as they start.
    pub controls: RunControls,
    /// The window and the input devices, which can be shared with other runs.
    pub platform: Platform,
    /// Each player's input device. Players who are not listed get the remaining gamepads.
    pub seating: Vec<Source>,
    /// Advances time by exactly 1/this in each frame of a windowed run, so that it is repeatable.
    pub steady_fps: Option<f64>,
    /// How much of the match is simulated before the first frame, with no cameras or sound.
    pub skipped: Duration,
    /// The real time after which the run ends.
    pub length: Option<Duration>,
    /// Whether it also ends when the first round is decided.
    pub ends_at_outcome: bool,
    /// Records commands and look input.
    pub recorder: Option<Recorder>,
    /// Where to write the profiler's zones, as Chrome trace events.
    pub profile: Option<Box<dyn Write>>,
}

impl Run {
    /// A run for human players in a 1280×720 window, until they close it.
    pub fn new(setup: Setup, rig: Rig) -> Self {
        Self {
            setup,
            rig,
            compared: None,
            players: Players::People,
            display: Display::Window { title: "Sightline".to_owned(), fps: None },
            headset: HeadsetUse::Never,
            sound: SoundOutput::Device,
            size: UVec2::new(1280, 720),
            scales_with_desktop: true,
            gpu: GpuOptions::default(),
            preferences: Preferences::default(),
            controls: RunControls::default(),
            platform: Platform::default(),
            seating: Vec::new(),
            steady_fps: None,
            skipped: Duration::ZERO,
            length: None,
            ends_at_outcome: false,
            recorder: None,
            profile: None,
        }
    }
}

/// The text of a game's data files.
#[derive(Clone, Copy, Debug)]
pub(in crate::frame) struct GameFiles {
    pub(in crate::frame) sounds: &'static str,
    pub(in crate::frame) captions: &'static str,
}

/// A rig to show beside the game's own. It gets the same cues and look input, and its view is
/// number 1.
#[non_exhaustive]
pub struct ComparedRig {
    /// The second rig.
    pub rig: Rig,
    /// The labels over the game's own pane and over this one.
    pub labels: [String; 2],
}

impl ComparedRig {
    /// `rig`, with these labels.
    pub fn new(rig: Rig, labels: [String; 2]) -> Self {
        Self { rig, labels }
    }
}

/// Who gives a run's commands.
#[non_exhaustive]
pub enum Players {
    /// Human players, with a keyboard, a mouse and gamepads.
    People,
    /// The game's bots.
    Bots,
    /// A recording. The run ends with it.
    Replay(Recording),
}

/// Where a run renders to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Display {
    /// A window, in real time.
    Window {
        /// The window's title.
        title: String,
        /// A frame rate limit, which replaces vsync.
        fps: Option<f64>,
    },
    /// No window. Frames run as fast as possible.
    Headless {
        /// Each frame advances time by exactly 1/`fps`.
        fps: f64,
        /// Which frames are rendered.
        drawing: Drawing,
    },
}

/// Whether a run uses a headset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum HeadsetUse {
    /// OpenXR is never loaded.
    Never,
    /// If there is no headset, the host is warned and the game runs without one.
    IfPresent,
    /// If there is no headset, the run fails.
    Required,
}

/// The result of a run.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// The number of frames, including frame 0.
    pub frames: u64,
    /// The number of simulation ticks.
    pub ticks: u64,
    /// Real time at the last frame's end.
    pub length: Duration,
    /// Real time that was never simulated, because frames were too long.
    pub dropped: Duration,
    /// The first player's outcome in the first round that was decided.
    pub outcome: Outcome,
    /// The simulation's state hash after its last tick.
    pub state_hash: u64,
    /// How its simulated water behaved, if it had any.
    pub water: Option<WaterReport>,
    /// The number of messages from Vulkan's validation layer, including those during shutdown.
    pub validation_errors: u64,
    /// The text of the first few.
    pub validation_messages: Vec<String>,
    /// How many pipelines were made while loading, and how many stalled a frame.
    pub pipelines: PipelineStats,
    /// With a [`ComparedRig`], the audit's findings in the game's own view and in that one.
    pub findings: Option<[usize; 2]>,
    /// Whether the run ended because the window was closed or the display was lost.
    pub is_closed: bool,
    /// Whether the run ended because the connection to the display server was lost.
    pub is_display_lost: bool,
    /// The headset's statistics, if there was one.
    pub xr: Option<XrSummary>,
}

/// Why a run could not start or continue.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RunError {
    /// The game rejected its setup.
    #[error(transparent)]
    Setup(SetupError),
    /// There is no display.
    #[error(transparent)]
    Display(#[from] DisplayError),
    /// There is no usable GPU, or the device was lost.
    #[error(transparent)]
    Gpu(#[from] GpuError),
    /// The OpenXR runtime is missing, or failed.
    #[error(transparent)]
    Xr(#[from] XrError),
    /// A recording could not be written or played.
    #[error(transparent)]
    Recording(#[from] RecordingError),
    /// The game's sound file is invalid, or the sound could not be written.
    #[error(transparent)]
    Sound(#[from] SoundError),
    /// The game's caption file is invalid.
    #[error("the game's captions are invalid: {0}")]
    Captions(FileError),
    /// The profile could not be written.
    #[error("cannot write the profile: {0}; check that the disk has room")]
    Profile(io::Error),
    /// The host failed.
    #[error(transparent)]
    Host(HostError),
}
