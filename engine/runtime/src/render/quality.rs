//! The three quality tiers, and what each turns on.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::gpu::{DeviceInfo, DeviceKind};

/// How much work goes into a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Quality {
    /// For software drivers and the weakest GPUs.
    Minimum,
    /// For integrated GPUs and headsets.
    Balanced,
    /// For discrete GPUs.
    Full,
}

/// A name that is no [`Quality`].
#[derive(Debug, thiserror::Error)]
#[error("`{0}` is not a quality; use minimum, balanced or full")]
pub struct UnknownQuality(String);

/// What a [`Quality`] stands for. A benchmark can start from one and change it; values are held to
/// the ranges given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// 4× MSAA.
    pub multisample: bool,
    /// A cheaper filter that smooths edges in the finished picture.
    pub smooth_edges: bool,
    /// Ambient occlusion in creases.
    pub creases: bool,
    /// Whether views that ask for motion blur get it.
    pub motion_blur: bool,
    /// Sun cascades, 0 to 4.
    pub cascades: u32,
    /// The side of each shadow map for a view that fills its target, 64 to 4096.
    pub shadow_size: u32,
    /// How finely shadows and blurs are filtered, 0 to 3. At 0, a shadow is one bilinear tap.
    pub filter: u32,
    /// The most point and spot lights in a view, 0 to 16.
    pub lights: u32,
    /// How many of those may cast shadows, 0 to 4.
    pub spot_shadows: u32,
    /// Steps in the bloom chain, 0 to 6.
    pub bloom_levels: u32,
    /// Anisotropic filtering, 1 to 16.
    pub anisotropy: u8,
    /// The share of a large burst of debris that is kept, 1 to 100.
    pub debris_percent: u32,
    /// How many ticks distant debris takes in one step, 1 to 8. Each tick is still run.
    pub distant_debris_ticks: u32,
}

pub(super) const MAX_CASCADES: usize = 4;
pub(super) const MAX_LIGHTS: usize = 16;
pub(super) const MAX_SPOT_SHADOWS: usize = 4;
pub(super) const MAX_BLOOM_LEVELS: usize = 6;

impl Quality {
    /// From least to most.
    pub const ALL: [Self; 3] = [Self::Minimum, Self::Balanced, Self::Full];

    /// The tier that suits a device.
    pub fn default_for(device: &DeviceInfo) -> Self {
        match device.kind {
            DeviceKind::Discrete => Self::Full,
            DeviceKind::Integrated | DeviceKind::Other => Self::Balanced,
            DeviceKind::Software => Self::Minimum,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Minimum => "minimum",
            Self::Balanced => "balanced",
            Self::Full => "full",
        }
    }
}

impl From<Quality> for Settings {
    fn from(quality: Quality) -> Self {
        let tier = quality as usize;
        Self {
            multisample: [false, true, true][tier],
            smooth_edges: [true, false, false][tier],
            creases: true,
            motion_blur: [false, true, true][tier],
            cascades: [2, 3, 4][tier],
            shadow_size: [1024, 1536, 2048][tier],
            filter: [1, 2, 3][tier],
            lights: [4, 8, 16][tier],
            spot_shadows: [1, 2, 4][tier],
            bloom_levels: [3, 4, 5][tier],
            anisotropy: [1, 4, 16][tier],
            debris_percent: [25, 50, 100][tier],
            distant_debris_ticks: [4, 2, 1][tier],
        }
    }
}

impl Settings {
    pub(super) fn within_limits(self) -> Self {
        let lights = self.lights.min(MAX_LIGHTS as u32);
        Self {
            cascades: self.cascades.min(MAX_CASCADES as u32),
            shadow_size: self.shadow_size.clamp(64, 4096),
            filter: self.filter.min(3),
            lights,
            spot_shadows: self.spot_shadows.min(MAX_SPOT_SHADOWS as u32).min(lights),
            bloom_levels: self.bloom_levels.min(MAX_BLOOM_LEVELS as u32),
            anisotropy: self.anisotropy.clamp(1, 16),
            debris_percent: self.debris_percent.clamp(1, 100),
            distant_debris_ticks: self.distant_debris_ticks.clamp(1, 8),
            ..self
        }
    }
}

impl fmt::Display for Quality {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Quality {
    type Err = UnknownQuality;

    fn from_str(text: &str) -> Result<Self, UnknownQuality> {
        let found = Self::ALL.into_iter().find(|tier| tier.name().eq_ignore_ascii_case(text));
        found.ok_or_else(|| UnknownQuality(text.into()))
    }
}
