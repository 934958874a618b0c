//! Sun, sky and fog: a level's time of day.

use glam::Vec3;

use super::color::Color;

/// The one directional light.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sun {
    /// From the ground towards the sun.
    pub direction: Vec3,
    /// Its colour.
    pub color: Color,
    /// The brightness of a white matte surface that faces it. At 0 there is no sun and no shadow.
    pub intensity: f32,
    /// How far from the eye its shadows reach; 0 turns them off.
    pub shadow_distance_m: f32,
    /// Whether a view that has only part of the screen gets smaller shadow maps.
    pub shrinks_in_panes: bool,
}

/// The backdrop, and the soft light that comes from all round.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sky {
    /// The backdrop straight up.
    pub zenith: Color,
    /// The backdrop at the horizon.
    pub horizon: Color,
    /// The light on surfaces that face up: the colour of shadows.
    pub light: Color,
    /// The light on surfaces that face down, bounced from the ground.
    pub bounce: Color,
    /// How much of the sky is cloud, 0 to 1.
    pub clouds: f32,
    /// How bright the stars are; 0 by day.
    pub stars: f32,
}

/// Haze that thickens with distance.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fog {
    /// What distant things fade to, and the backdrop below the horizon.
    pub color: Color,
    /// Nearer than this, the air is clear.
    pub start_m: f32,
    /// Each further stretch of this length hides half of what is left. Infinity is no fog.
    pub half_distance_m: f32,
}

/// A level's light and air. Start from a preset and set what differs.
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
    /// How much light above 1 spills into its surroundings; 0 is none.
    pub bloom: f32,
    /// How far corners and creases darken, from 0 to 1.
    pub creases: f32,
    /// Whether a tier with no multisampling filters edges in the finished picture.
    pub smooth_edges: bool,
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
        creases: 0.9,
        smooth_edges: true,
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

    /// No sun, sky light, fog or effects: a plain `backdrop`, to which lights are added one by one.
    pub const fn plain(backdrop: Color) -> Self {
        let (light, bounce) = (Color::BLACK, Color::BLACK);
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
            creases: 0.0,
            smooth_edges: true,
        }
    }
}

impl Default for Environment {
    fn default() -> Self {
        Self::DAY
    }
}
