//! Sun, sky and fog: a level's time of day.

use glam::Vec3;

use super::color::Color;

/// The one directional light.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sun {
    /// The direction towards the sun.
    pub direction: Vec3,
    /// Its colour.
    pub color: Color,
    /// The brightness of a white matte surface that faces it. At 0 there is no sun and no shadow.
    pub intensity: f32,
    /// The shadow distance, from the eye. 0 turns shadows off.
    pub shadow_distance_m: f32,
    /// Whether a split-screen view gets smaller shadow maps.
    pub shrinks_in_panes: bool,
}

/// The sky's gradient, and its hemisphere ambient light.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sky {
    /// The sky's colour straight up.
    pub zenith: Color,
    /// The sky's colour at the horizon.
    pub horizon: Color,
    /// The ambient light on surfaces that face up. It is the colour of shadows.
    pub light: Color,
    /// The ambient light on surfaces that face down, bounced from the ground.
    pub bounce: Color,
    /// How much of the sky is cloud, 0 to 1.
    pub clouds: f32,
    /// How bright the stars are; 0 by day.
    pub stars: f32,
}

/// Exponential distance fog.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fog {
    /// The fog's colour, which is also the sky's colour below the horizon.
    pub color: Color,
    /// The distance at which fog starts.
    pub start_m: f32,
    /// The distance over which transmittance halves. Infinity turns fog off.
    pub half_distance_m: f32,
}

/// A level's lighting, fog and post-processing. Start from a preset and set what differs.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Environment {
    /// The sun or moon.
    pub sun: Sun,
    /// The sky.
    pub sky: Sky,
    /// The fog.
    pub fog: Fog,
    /// Multiplies all light before the tone map.
    pub exposure: f32,
    /// Bloom strength, for light above 1. 0 turns it off.
    pub bloom: f32,
    /// The strength of screen-space ambient occlusion (SSAO), from 0 to 1.
    #[doc(alias = "ambient_occlusion")]
    pub ssao_strength: f32,
    /// Whether a quality tier without MSAA applies FXAA-style anti-aliasing.
    pub fxaa: bool,
}

impl Environment {
    /// A clear late morning.
    pub const DAY: Self = Self {
        sun: Sun {
            direction: Vec3::new(0.5, 0.72, 0.48),
            color: Color::hex(0xFFF1D8),
            intensity: 1.15,
            shadow_distance_m: 80.0,
            shrinks_in_panes: true,
        },
        sky: Sky {
            zenith: Color::hex(0x3A7BD8),
            horizon: Color::hex(0xBFDFF5),
            light: Color::hex(0x9FB6DE),
            bounce: Color::hex(0x998E78),
            clouds: 0.45,
            stars: 0.0,
        },
        fog: Fog { color: Color::hex(0xC4DCEE), start_m: 20.0, half_distance_m: 170.0 },
        exposure: 1.0,
        bloom: 0.5,
        ssao_strength: 0.9,
        fxaa: true,
    };

    /// A low, warm sun with long blue shadows.
    pub const GOLDEN_HOUR: Self = Self {
        sun: Sun {
            direction: Vec3::new(-0.72, 0.46, 0.52),
            color: Color::hex(0xFFD6A0),
            intensity: 1.55,
            ..Self::DAY.sun
        },
        sky: Sky {
            zenith: Color::hex(0x3F74C8),
            horizon: Color::hex(0xFBD9B5),
            light: Color::hex(0xA0B3E4),
            bounce: Color::hex(0xAB9078),
            ..Self::DAY.sky
        },
        fog: Fog { color: Color::hex(0xCBD0E4), start_m: 20.0, half_distance_m: 150.0 },
        ..Self::DAY
    };

    /// Moonlight and stars.
    pub const NIGHT: Self = Self {
        sun: Sun { color: Color::hex(0xA8C0FF), intensity: 0.22, ..Self::DAY.sun },
        sky: Sky {
            zenith: Color::hex(0x070B1E),
            horizon: Color::hex(0x232F55),
            light: Color::hex(0x2F3A60),
            bounce: Color::hex(0x191B28),
            clouds: 0.25,
            stars: 1.0,
        },
        fog: Fog { color: Color::hex(0x1C2644), start_m: 8.0, half_distance_m: 60.0 },
        ..Self::DAY
    };

    /// A flat `backdrop` colour, with no sun, ambient light, fog or effects. Add lights to it.
    pub const fn plain(backdrop: Color) -> Self {
        let light = Color::BLACK;
        let bounce = Color::BLACK;
        Self {
            sun: Sun { color: Color::WHITE, intensity: 0.0, ..Self::DAY.sun },
            sky: Sky {
                zenith: backdrop,
                horizon: backdrop,
                light,
                bounce,
                clouds: 0.0,
                stars: 0.0,
            },
            fog: Fog { color: backdrop, start_m: 0.0, half_distance_m: f32::INFINITY },
            exposure: 1.0,
            bloom: 0.0,
            ssao_strength: 0.0,
            fxaa: true,
        }
    }
}

impl Default for Environment {
    fn default() -> Self {
        Self::DAY
    }
}
