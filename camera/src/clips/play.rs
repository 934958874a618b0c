//! A clip as a virtual camera.

use std::sync::Arc;

use crate::clips::Tracks;
use crate::cues::{CueKind, Name};
use crate::report::Fault;
use crate::stages::{Context, Reads, Shot, Stage, lens};

/// A stage that overrides its camera with a clip, so that the brain blends into and out of a
/// cutscene as with any other camera. Put it in [`Slot::Lens`](crate::stages::Slot::Lens): a
/// channel with no track then keeps the value from the body and aim stages.
#[derive(Clone, Debug)]
pub struct Play {
    tracks: Arc<Tracks>,
    signal: Name,
}

impl Play {
    /// Shows `tracks` at the time in a signal. Publish
    /// [`Timeline::sample`](crate::clips::Timeline::sample) as that signal.
    pub fn new(tracks: &Tracks, signal: &str) -> Self {
        Self { tracks: Arc::new(tracks.clone()), signal: signal.into() }
    }
}

impl Stage for Play {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        lens::Clip::apply_channels(&self.tracks.sample(cx.cues().signal(&self.signal)), shot, cx);
        Ok(())
    }

    fn reads(&self, reads: &mut Reads) {
        reads.add(CueKind::Signal, &self.signal);
    }
}
