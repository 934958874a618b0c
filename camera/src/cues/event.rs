//! Things that happen once.

use glam::DVec3;

use super::Name;
use crate::math::Angles;

/// Something that happened since the last frame. The brain's next update takes it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Cue {
    /// A target was teleported.
    Warp {
        /// Which.
        target: Name,
        /// How far.
        by: DVec3,
    },
    /// A target was moved to where the server says it is.
    Correction {
        /// Which.
        target: Name,
        /// How far.
        by: DVec3,
    },
    /// The whole world was moved by this much.
    OriginShift(DVec3),
    /// Shake was added.
    Trauma(f64),
    /// The camera was kicked.
    Impulse(Impulse),
    /// A shot turned the picture by this much, at its height.
    Recoil(Angles),
}

/// A kick in one direction, such as a landing or a blast.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impulse {
    /// The camera's furthest displacement, in metres along the world's axes.
    pub kick: DVec3,
    /// How long it lasts.
    pub seconds: f64,
    /// Its shape over that time.
    pub envelope: Envelope,
    /// Where it comes from. With no source it is felt in full everywhere.
    pub source: Option<DVec3>,
    /// The distance from the source at which it has faded to nothing.
    pub range: f64,
    /// One bit for each channel that it is sent on.
    pub channels: u32,
}

/// The shape of an [`Impulse`] over time.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq, serde::Deserialize, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Envelope {
    /// Out and back, evenly.
    #[default]
    Bump,
    /// Out fast, and back slowly.
    Recoil,
    /// To and fro, dying away.
    Rumble,
}

impl Impulse {
    /// A bump on channel 1 that is felt everywhere.
    pub const fn new(kick: DVec3, seconds: f64) -> Self {
        Self { kick, seconds, envelope: Envelope::Bump, source: None, range: 0.0, channels: 1 }
    }

    /// With another shape.
    pub const fn shaped(self, envelope: Envelope) -> Self {
        Self { envelope, ..self }
    }

    /// Coming from `source`, and felt within `range` of it.
    pub const fn from_source(self, source: DVec3, range: f64) -> Self {
        Self { source: Some(source), range, ..self }
    }

    /// On other channels.
    pub const fn on_channels(self, channels: u32) -> Self {
        Self { channels, ..self }
    }
}
