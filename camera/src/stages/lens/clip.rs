//! Drives the camera from keyframed channels that the game publishes as signals.

use glam::DVec3;
use serde::Deserialize;

use crate::cues::{Channel, Channels, CueKind, Name};
use crate::report::Fault;
use crate::stages::{Context, Reads, Shot, Stage};

/// `clip`: overrides the camera with the channels that the game publishes. A channel with no track
/// keeps the value from the body, the aim and the lens.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(from = "ClipSettings")]
pub struct Clip([Name; Channel::ALL.len()]);

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
struct ClipSettings {
    /// The name that the game publishes the clip under.
    name: String,
}

impl Default for ClipSettings {
    fn default() -> Self {
        Self { name: "clip".to_owned() }
    }
}

impl From<ClipSettings> for Clip {
    fn from(settings: ClipSettings) -> Self {
        Self::new(&settings.name)
    }
}

impl Clip {
    /// Plays the clip that is published under `name`, as the signals `NAME.x`, `NAME.yaw` and so
    /// on.
    pub fn new(name: &str) -> Self {
        Self(std::array::from_fn(|index| Channel::ALL[index].signal(name)))
    }

    /// Overrides the shot's pose and lens with every channel that has a value.
    pub fn apply_channels(channels: &Channels, shot: &mut Shot, cx: &Context<'_>) {
        // A clip's positions are in the world as it was before any origin shift.
        let origin = cx.authored(DVec3::ZERO);
        let before = shot.pose;
        shot.pose.position -= origin;
        shot.pose = channels.pose(shot.pose);
        shot.lens = channels.lens(shot.lens);
        shot.pose.position += origin;
        if shot.pose.position.distance_squared(before.position) > 1e-12
            || shot.pose.rotation != before.rotation
        {
            // The clip has moved the camera, so the shot no longer frames the target.
            shot.focus = None;
            shot.pivot = None;
            shot.heading = None;
            shot.status.plays_clip = true;
        }
    }
}

impl Stage for Clip {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let mut channels = Channels::default();
        for (channel, signal) in Channel::ALL.iter().zip(&self.0) {
            if let Some(value) = cx.cues().try_signal(signal) {
                channels.set(*channel, value);
            }
        }
        Self::apply_channels(&channels, shot, cx);
        Ok(())
    }

    fn reads(&self, reads: &mut Reads) {
        for signal in &self.0 {
            reads.add(CueKind::Signal, signal);
        }
    }
}
