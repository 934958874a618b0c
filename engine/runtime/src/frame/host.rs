//! The program round a run, and what it hears of it.

use std::error::Error;

use image::RgbaImage;
use sightline_camera::clips::Clip;
use sightline_camera::{Brain, Frame, Look, Rig, View};

use super::booth::HostContext;
use super::time::FrameTime;
use crate::profile::FrameStatistics;

/// One viewport's share of a frame.
#[non_exhaustive]
pub struct ViewportFrame<'a> {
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
pub enum CaptureReason {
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

    /// Works the run, at the start of each frame. It says whether it has panels to show.
    fn operate(&mut self, _booth: &mut HostContext<'_>) -> bool {
        false
    }

    /// Makes the panels that go over a window, and hears what is done in them.
    fn panels(&mut self, _ui: &mut egui::Ui, _booth: &mut HostContext<'_>) {}

    /// Sees brain number `index`, with its cues, just before it is updated with `frame`.
    fn cues(&mut self, _index: usize, _brain: &Brain, _frame: &Frame<'_>) {}

    /// Hears each viewport of each frame.
    fn shot(&mut self, _shot: &ViewportFrame<'_>) -> Result<(), HostError> {
        Ok(())
    }

    /// Hears what each frame that was drawn cost.
    fn figures(&mut self, _figures: &FrameStatistics<'_>) {}

    /// Whether to take a picture now.
    fn wants_picture(&self, _occasion: CaptureReason) -> bool {
        false
    }

    /// Takes a picture that it wanted, and may give a line for the player to read.
    fn picture(
        &mut self,
        _occasion: CaptureReason,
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
