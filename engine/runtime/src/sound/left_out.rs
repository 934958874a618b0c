//! What takes the place of playback in a build without the `sound` feature.

use std::time::Duration;

use super::output::{SoundError, SoundFrame, SoundOutput};

/// It has no values, so a run never has one.
pub(crate) enum Playback {}

impl Playback {
    pub(crate) fn start(output: SoundOutput, _recipes: &str) -> Result<Option<Self>, SoundError> {
        match output {
            SoundOutput::Wav(_) => Err(SoundError::LeftOut),
            SoundOutput::Device | SoundOutput::Off => Ok(None),
        }
    }

    pub(crate) fn render_until(&mut self, _end: Duration) -> Result<(), SoundError> {
        match *self {}
    }

    pub(crate) fn update(&mut self, _frame: &SoundFrame<'_>) -> Option<SoundError> {
        match *self {}
    }

    pub(crate) fn finish(self) -> Result<(), SoundError> {
        match self {}
    }
}

/// The name and format of the device that a game would play on.
///
/// # Errors
///
/// Always, in this build.
pub fn describe_device() -> Result<String, SoundError> {
    Err(SoundError::LeftOut)
}
