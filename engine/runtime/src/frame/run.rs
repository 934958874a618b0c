//! What goes into a run, what a host sees of it, and what comes out.

use std::error::Error;
use std::io::{self, Write};
use std::time::Duration;

use glam::UVec2;
use image::RgbaImage;
use sightline_camera::clips::Clip;
use sightline_camera::{Brain, Frame, Look, Rig, View};
use sightline_sim::tick::{Outcome, Recorder, Recording, RecordingError, Setup, SetupError};

use crate::gpu::{GpuError, GpuOptions};
use crate::headless::Drawing;
use crate::render::Quality;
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
    /// `None` suits the quality to the device.
    pub quality: Option<Quality>,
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
            quality: None,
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

/// A frame's place in real time. Frame 0 ends at 0 and has no length.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FrameTime {
    /// The frame's number.
    pub frame: u64,
    /// When it ends.
    pub end: Duration,
    /// How long it is.
    pub length: Duration,
}

/// One viewport's share of a frame.
#[non_exhaustive]
pub struct Shot<'a> {
    /// When it was taken.
    pub time: FrameTime,
    /// The viewport's place in the list.
    pub viewport: usize,
    /// What it shows.
    pub view: &'a View,
    /// The brain behind it.
    pub brain: &'a Brain,
    /// The input that steered that brain.
    pub look: Look,
    /// Whether a head moves it. A headset's is from between the eyes, and comes after the viewports.
    pub tracked: bool,
}

/// Why a picture of a frame is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Occasion {
    /// Any frame, once it is over.
    Frame(FrameTime),
    /// The last frame of the run.
    End(FrameTime),
    /// A player asked for it.
    Photo,
}

/// A host's own error, which ends the run.
pub type HostError = Box<dyn Error + Send + Sync>;

/// The program round a run: it owns the files, and hears what it wants to write in them.
pub trait Host {
    /// Asked before each frame: a new rig, or why the edited one cannot be used.
    fn changed_rig(&mut self) -> Option<Result<Rig, String>> {
        None
    }

    /// Sees brain number `index`, with its cues, just before it is updated with `frame`.
    fn cues(&mut self, _index: usize, _brain: &Brain, _frame: &Frame<'_>) {}

    /// Hears each viewport of each frame.
    fn shot(&mut self, _shot: &Shot<'_>) -> Result<(), HostError> {
        Ok(())
    }

    /// Whether to take a picture now.
    fn wants_picture(&self, _occasion: Occasion) -> bool {
        false
    }

    /// Takes a picture that it wanted, and may give a line for the player to read.
    fn picture(
        &mut self,
        _occasion: Occasion,
        _picture: &RgbaImage,
    ) -> Result<Option<String>, HostError> {
        Ok(None)
    }

    /// Takes a clip that a player wants kept, and may give a line for them to read.
    fn clip(&mut self, _clip: &Clip) -> Option<String> {
        None
    }

    /// Hears of something that is wrong, but not enough to stop for.
    fn warn(&mut self, _warning: &dyn std::fmt::Display) {}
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
