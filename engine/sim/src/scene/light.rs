//! Point and spot lights.

use glam::{DVec3, Vec3};

use super::color::Color;

/// The cone of a spot light.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cone {
    /// Where it points.
    pub direction: Vec3,
    /// Up to this angle from the axis, the light is at full strength.
    pub inner_deg: f32,
    /// Beyond this angle from the axis, there is none.
    pub outer_deg: f32,
}

/// A point or spot light.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Light {
    /// Where it is.
    pub position: DVec3,
    /// Its colour.
    pub color: Color,
    /// The brightness of a white matte surface that faces it from 1 m; daylight is about 1.
    pub intensity: f32,
    /// The inverse-square falloff is windowed to reach 0 at this distance.
    pub range_m: f32,
    /// The cone of a spot light. `None` is a point light.
    pub cone: Option<Cone>,
    /// Whether a spot light casts shadows. Point lights never do.
    pub casts_shadow: bool,
}

impl Light {
    /// A point light.
    pub const fn point(position: DVec3, color: Color, intensity: f32, range_m: f32) -> Self {
        Self { position, color, intensity, range_m, cone: None, casts_shadow: false }
    }

    /// Makes it a spot light.
    pub const fn spot(self, direction: Vec3, inner_deg: f32, outer_deg: f32) -> Self {
        Self { cone: Some(Cone { direction, inner_deg, outer_deg }), ..self }
    }

    /// Makes a spot light cast shadows.
    pub const fn shadowed(self) -> Self {
        Self { casts_shadow: true, ..self }
    }
}
