//! Plays a clip through a rig file's `clip` stage.

use super::tracks::Tracks;
use crate::cues::{Channel, Cues, Name};

/// One camera's tracks, published as signals. The rig then decides when the clip is live and how
/// it is blended, and a recording of the cues includes the clip.
#[derive(Clone, Debug)]
pub struct Feed {
    tracks: Tracks,
    signals: Vec<(Channel, Name)>,
}

impl Feed {
    /// Feeds `tracks` to each stage `{ kind = "clip", name = NAME }`.
    pub fn new(tracks: &Tracks, name: &str) -> Self {
        let signals = tracks.0.iter().map(|(channel, _)| (*channel, channel.signal(name)));
        Self { signals: signals.collect(), tracks: tracks.clone() }
    }

    /// Publishes the clip as it is at `time_s`.
    pub fn publish(&self, cues: &mut Cues, time_s: f64) {
        let channels = self.tracks.sample(time_s);
        for (channel, signal) in &self.signals {
            cues.set_signal(signal.as_str(), channels.get(*channel).unwrap_or_default());
        }
    }
}
