//! The interface of the application that runs a game.

use std::error::Error;

use image::RgbaImage;
use sightline_camera::clips::Clip;
use sightline_camera::trace::TraceLine;
use sightline_camera::{Brain, Frame, Look, Rig, View};

use super::controls::RunControls;
use super::preferences::Preferences;
use super::time::FrameTime;
use super::viewport::Viewport;
use crate::input::{Action, Press, Source};
use crate::profile::FrameStatistics;

/// The application that runs a game. It owns the files, the menus and the tools.
///
/// The methods are in the order in which a frame calls them, and each has a default.
#[doc(alias("Application", "GameInstance"))]
pub trait Host {
    /// Polled before each frame, for hot reload. Returns a new rig, or the error in an edited one.
    fn changed_rig(&mut self) -> Option<Result<Rig, String>> {
        None
    }

    /// The same for the [compared rig](super::run::ComparedRig).
    fn changed_compared_rig(&mut self) -> Option<Result<Rig, String>> {
        None
    }

    /// Polled before each frame. Returns whether a file that the setup names, such as the level, has
    /// changed. The game is then loaded again, unless it is a replay.
    fn has_changed_files(&mut self) -> bool {
        false
    }

    /// Called when the game has chosen a built-in rig, or with `None`, the run's own.
    fn rig_chosen(&mut self, _name: Option<&'static str>) {}

    /// Reads input and sets the run's controls. Returns whether the host has panels to show.
    ///
    /// It is called on every frame, even in a headless run or while the window is hidden, so
    /// [`RunCommand::Leave`](crate::frame::RunCommand::Leave) can end any run here.
    fn update(&mut self, _context: &mut HostContext<'_>) -> bool {
        false
    }

    /// Builds the host's egui panels. It is called only when there is a window.
    fn panels(&mut self, _ui: &mut egui::Ui, _context: &mut HostContext<'_>) {}

    /// Called when a round begins: on the first frame, and after each restart. The brains are new.
    fn begin_round(&mut self) {}

    /// Receives brain number `index`, with its cues, just before it is updated with `frame`.
    fn cues(&mut self, _index: usize, _brain: &Brain, _frame: &Frame<'_>) {}

    /// Receives the final view of each viewport, for example to write a camera trace.
    fn viewport_frame(&mut self, _viewport: &ViewportFrame<'_>) -> Result<(), HostError> {
        Ok(())
    }

    /// Receives the statistics of each frame that was rendered.
    fn statistics(&mut self, _statistics: &FrameStatistics<'_>) {}

    /// Receives a camera clip that a player asked to save. May return a message for the player.
    fn clip(&mut self, _clip: &Clip) -> Option<String> {
        None
    }

    /// Whether to take a screenshot now.
    fn wants_capture(&self, _reason: CaptureReason) -> bool {
        false
    }

    /// Receives a screenshot that it asked for. May return a message for the player.
    #[doc(alias = "screenshot")]
    fn capture(
        &mut self,
        _reason: CaptureReason,
        _image: &RgbaImage,
    ) -> Result<Option<String>, HostError> {
        Ok(None)
    }

    /// Receives a warning, at any time.
    fn warn(&mut self, _warning: &dyn std::fmt::Display) {}
}

/// An error of the host's own. It ends the run.
pub type HostError = Box<dyn Error + Send + Sync>;

/// What a host can read and change in a frame, after the devices are polled and before the game
/// gets their input.
#[non_exhaustive]
pub struct HostContext<'a> {
    /// The frame's number and real time.
    pub time: FrameTime,
    /// Every key and button press since the last frame.
    pub presses: &'a [Press],
    /// The game's actions.
    pub actions: &'static [Action],
    /// The brains, as of the last frame.
    pub brains: &'a mut [Brain],
    /// The last frame's viewports.
    pub viewports: &'a [Viewport],
    /// The host's controls over the run.
    pub controls: &'a mut RunControls,
    /// The players' settings.
    pub preferences: &'a mut Preferences,
    /// Each player's gamepad.
    pub(in crate::frame) pads: &'a [Option<usize>],
}

impl HostContext<'_> {
    /// The player who uses `source`, or else the first player.
    pub fn player_of(&self, source: Source) -> usize {
        self.pads.iter().position(|pad| pad.map(Source::Pad) == Some(source)).unwrap_or(0)
    }

    /// Whether any player pressed one of the default controls of `action`.
    pub fn pressed(&self, action: Action) -> bool {
        self.presses.iter().any(|press| press.is(action))
    }
}

/// What one viewport shows in one frame.
#[non_exhaustive]
pub struct ViewportFrame<'a> {
    /// The frame's number and real time.
    pub time: FrameTime,
    /// The viewport's index.
    pub viewport: usize,
    /// What it shows.
    pub view: &'a View,
    /// The brain that produced the view.
    pub brain: &'a Brain,
    /// That brain's look input.
    pub look: Look,
    /// Whether head tracking moves the view. A headset's view is taken from between the eyes, and
    /// is reported after the screen's viewports.
    pub tracked: bool,
    /// The caption on screen.
    pub caption: Option<&'a str>,
}

impl ViewportFrame<'_> {
    /// Overwrites `line` with this frame, for a camera trace or an audit.
    pub fn fill_trace_line(&self, line: &mut TraceLine) {
        line.frame = self.time.frame;
        line.view = self.viewport as u32;
        line.t = self.time.end.as_secs_f64();
        line.dt = self.time.length.as_secs_f64();
        line.look = Some(self.look);
        line.tracked = self.tracked;
        if self.tracked {
            line.set_view(self.view, "headset", &[]);
            line.up = None;
            line.look_locked = false;
        } else {
            line.set_from_brain(self.view, self.brain);
        }
    }
}

/// Why a screenshot is offered to the host.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CaptureReason {
    /// A frame has ended. Every frame is offered.
    Frame(FrameTime),
    /// The run has ended. This is its last frame.
    End(FrameTime),
    /// A player asked for it.
    Photo,
}
