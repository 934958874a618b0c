//! One-shot events: warps, shake, impulses and recoil.

use glam::DVec3;

use super::Name;
use crate::math::Angles;

/// An event since the last frame. The brain's next update consumes it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Cue {
    /// A target was teleported.
    Warp {
        /// The target's name.
        target: Name,
        /// Its displacement.
        by: DVec3,
    },
    /// A target was moved to where the server says it is.
    Correction {
        /// The target's name.
        target: Name,
        /// Its displacement.
        by: DVec3,
    },
    /// The whole world was moved by this much.
    OriginShift(DVec3),
    /// Trauma, which drives shake, was added.
    Trauma(f64),
    /// The camera was pushed.
    Impulse(Impulse),
    /// Peak view rotation from weapon recoil.
    Recoil(Angles),
}

/// A brief push in one direction, as from a landing or an explosion.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impulse {
    /// The camera's furthest displacement, in metres along the world's axes.
    pub kick: DVec3,
    /// How long it lasts.
    pub seconds: f64,
    /// Its shape over that time.
    pub envelope: Envelope,
    /// Its origin in the world. With no source, it has full strength everywhere.
    pub source: Option<DVec3>,
    /// The distance from the source at which its strength is zero.
    pub range: f64,
    /// One bit for each channel that it is sent on.
    pub channels: u32,
}

/// The shape of an [`Impulse`] over time.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq, serde::Deserialize, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Envelope {
    /// It rises and falls symmetrically.
    #[default]
    Bump,
    /// It rises quickly and falls slowly.
    Recoil,
    /// It oscillates and decays.
    Rumble,
}

impl Impulse {
    /// A bump on channel 1, with full strength everywhere.
    pub const fn new(kick: DVec3, seconds: f64) -> Self {
        Self { kick, seconds, envelope: Envelope::Bump, source: None, range: 0.0, channels: 1 }
    }

    /// Sets its envelope.
    pub const fn shaped(self, envelope: Envelope) -> Self {
        Self { envelope, ..self }
    }

    /// Sets its source, and the range over which it falls off.
    pub const fn from_source(self, source: DVec3, range: f64) -> Self {
        Self { source: Some(source), range, ..self }
    }

    /// Sets the channels that it is sent on.
    pub const fn on_channels(self, channels: u32) -> Self {
        Self { channels, ..self }
    }
}
