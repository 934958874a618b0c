//! The quality tiers, and what each turns on.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::gpu::{DeviceInfo, DeviceKind};

/// A rendering quality tier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Quality {
    /// For software drivers and the weakest GPUs.
    Minimum,
    /// For headsets, which have many pixels and little time: it keeps MSAA, in far less memory.
    Headset,
    /// For integrated GPUs.
    Balanced,
    /// For discrete GPUs.
    Full,
}

/// The error for a name that is not a [`Quality`].
#[derive(Debug, thiserror::Error)]
#[error("`{0}` is not a quality; use minimum, balanced, full or headset")]
pub struct UnknownQuality(String);

/// The renderer settings of a [`Quality`]. A benchmark can start from a tier and change them.
/// Values are clamped to the ranges given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// MSAA, with four samples.
    pub multisample: bool,
    /// Makes the scene's images smaller, where the device can: colour takes 32 bits and not 64, and
    /// MSAA has two samples.
    pub compact_targets: bool,
    /// FXAA-style post-process anti-aliasing, which is cheaper than MSAA.
    pub fxaa: bool,
    /// Screen-space ambient occlusion (SSAO).
    #[doc(alias = "ambient_occlusion")]
    pub ssao: bool,
    /// Whether views that ask for motion blur get it.
    pub motion_blur: bool,
    /// The number of sun shadow cascades, 0 to 4.
    pub cascades: u32,
    /// The side of each shadow map for a view that fills its target, 64 to 4096.
    pub shadow_size: u32,
    /// The filter quality of shadows (PCF), SSAO and blurs, 0 to 3. At 0, a shadow is one bilinear
    /// tap.
    pub filter: u32,
    /// The most point and spot lights in a view, 0 to 16.
    pub lights: u32,
    /// How many of those may cast shadows, 0 to 4.
    pub spot_shadows: u32,
    /// Steps in the bloom chain, 0 to 6.
    pub bloom_levels: u32,
    /// Anisotropic filtering, 1 to 16.
    pub anisotropy: u8,
    /// The percentage of a large explosion's pieces that is drawn, 1 to 100.
    pub debris_percent: u32,
    /// How many ticks of distant debris one dispatch simulates, 1 to 8. No tick is skipped.
    pub distant_debris_ticks: u32,
}

pub(super) const MAX_CASCADES: usize = 4;
pub(super) const MAX_LIGHTS: usize = 16;
pub(super) const MAX_SPOT_SHADOWS: usize = 4;
pub(super) const MAX_BLOOM_LEVELS: usize = 6;

impl Quality {
    /// All tiers, from lowest to highest.
    pub const ALL: [Self; 4] = [Self::Minimum, Self::Headset, Self::Balanced, Self::Full];

    /// The default tier for a device that draws to a screen.
    pub fn default_for(device: &DeviceInfo) -> Self {
        match device.kind {
            DeviceKind::Discrete => Self::Full,
            DeviceKind::Integrated | DeviceKind::Other => Self::Balanced,
            DeviceKind::Software => Self::Minimum,
        }
    }

    /// The default tier for a device that draws to a headset.
    pub fn default_for_headset(device: &DeviceInfo) -> Self {
        Self::default_for(device).min(Self::Headset)
    }

    /// Its name on the command line and in files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Minimum => "minimum",
            Self::Headset => "headset",
            Self::Balanced => "balanced",
            Self::Full => "full",
        }
    }
}

impl From<Quality> for Settings {
    fn from(quality: Quality) -> Self {
        let tier = quality as usize;
        Self {
            multisample: [false, true, true, true][tier],
            compact_targets: quality == Quality::Headset,
            fxaa: [true, false, false, false][tier],
            ssao: [true, false, true, true][tier],
            motion_blur: [false, false, true, true][tier],
            cascades: [2, 3, 3, 4][tier],
            shadow_size: [1024, 1536, 1536, 2048][tier],
            filter: [1, 1, 2, 3][tier],
            lights: [4, 8, 8, 16][tier],
            spot_shadows: [1, 1, 2, 4][tier],
            bloom_levels: [3, 3, 4, 5][tier],
            anisotropy: [1, 8, 4, 16][tier],
            debris_percent: [25, 50, 50, 100][tier],
            distant_debris_ticks: [4, 2, 2, 1][tier],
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
