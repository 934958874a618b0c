//! `KHR_lights_punctual`: point, spot and directional lights.
//!
//! Point and spot intensities are in candela, and directional ones in lux. Files use values from
//! about 1 to over 100,000, and glTF has no exposure, so the importer chooses one as auto-exposure
//! would: it scales all point and spot lights by one factor, at most 1, so that the brightest does
//! not wash out the scene. The factor is continuous in every intensity, so similar files look alike.
//!
//! The sun is scaled separately, up to the default daylight. The sky's ambient light does not come
//! from the file, and a sun that was dimmed to match a bright lamp would not match the sky.

use std::f32::consts::FRAC_PI_4;
use std::f64::consts::PI;

use glam::{DAffine3, DVec3, Vec3};

use super::error::{Notes, Result, refuse};
use super::hierarchy::{Hierarchy, rotation_of};
use super::schema::{self, Document};
use crate::scene::{Color, Light, Scene, Sun};

/// The most that a point or spot light has after exposure. It equals daylight at about 2.4 m.
const MAX_EXPOSED_CANDELA: f64 = 20.0;
/// A directional light of this illuminance or more is full daylight. It is glTF's default.
const FULL_SUN_LUX: f64 = 1.0;
/// A light with no `range` ends where its brightness falls to this.
const CUTOFF_BRIGHTNESS: f32 = 0.005;
const MAX_RANGE_M: f32 = 10_000.0;
/// A view shows this many lights on any quality tier.
const FEW_LIGHTS: usize = 4;

/// A light, with the world transform of the node that uses it.
struct PlacedLight<'a> {
    source: &'a schema::Light,
    world: &'a DAffine3,
}

/// Adds the default scene's lights to `scene`, and notes the exposure that it chose.
pub(super) fn place(
    document: &Document,
    hierarchy: &Hierarchy,
    scene: &mut Scene,
    notes: &mut Notes,
) -> Result<()> {
    let mut local_lights = Vec::new();
    let mut sun = None;
    for &node in &hierarchy.scene {
        let Some(index) = document.nodes[node].extensions.punctual.light else { continue };
        let source = &document.extensions.punctual.lights[index];
        let light = PlacedLight { source, world: &hierarchy.nodes[node].world };
        match source.kind.as_str() {
            "point" | "spot" => local_lights.push(light),
            "directional" if sun.is_none() => sun = Some(light),
            "directional" => notes.add("directional lights after the first are ignored"),
            other => {
                refuse!("light {index} has the type `{other}`; use point, spot or directional")
            }
        }
    }

    let brightest_cd = local_lights.iter().map(PlacedLight::intensity).fold(0.0, f64::max);
    let mut exposure = (MAX_EXPOSED_CANDELA / brightest_cd).min(1.0);
    if let Some(sun) = sun {
        // Lamps must not be brighter, relative to the sun, than the file says.
        let daylight_lux = PI * f64::from(scene.environment.sun.intensity);
        exposure = exposure.min(daylight_lux / sun.intensity());
        sun.apply_to_sun(&mut scene.environment.sun, notes);
    }
    if !local_lights.is_empty() {
        let exposure_ev = exposure.log2();
        notes.add(format!(
            "point and spot lights are read in candela; the brightest is {brightest_cd} cd, and \
             they are shown at an exposure of {exposure_ev:.2} EV"
        ));
    }
    scene.uses_light_grid = local_lights.len() > FEW_LIGHTS;
    scene.lights.extend(local_lights.iter().map(|light| light.to_local_light(exposure)));
    Ok(())
}

impl PlacedLight<'_> {
    /// In candela, or in lux for a directional light.
    fn intensity(&self) -> f64 {
        match self.source.intensity {
            Some(intensity) if intensity > 0.0 => intensity,
            Some(_) => 0.0,
            None => 1.0,
        }
    }

    fn color(&self) -> Color {
        let [r, g, b] = self.source.color.unwrap_or([1.0; 3]).map(|value| value.clamp(0.0, 1.0));
        Color::rgb(r, g, b)
    }

    fn direction(&self) -> Vec3 {
        (rotation_of(self.world) * DVec3::NEG_Z).as_vec3()
    }

    fn apply_to_sun(&self, sun: &mut Sun, notes: &mut Notes) {
        let lux = self.intensity();
        let fraction = (lux / FULL_SUN_LUX).min(1.0);
        sun.direction = -self.direction();
        sun.color = self.color();
        sun.intensity *= fraction as f32;
        notes.add(format!(
            "the directional light of {lux} lux is the sun, shown at an exposure that gives \
             {:.0}% of daylight",
            100.0 * fraction
        ));
    }

    fn to_local_light(&self, exposure: f64) -> Light {
        // A white Lambertian surface 1 m from a light of I candela has a luminance of I / π.
        let intensity = (self.intensity() * exposure / PI) as f32;
        let stated_range_m = self.source.range.filter(|&range| range > 0.0);
        let range_m = stated_range_m.unwrap_or((intensity / CUTOFF_BRIGHTNESS).sqrt());
        let point =
            Light::point(self.world.translation, self.color(), intensity, range_m.min(MAX_RANGE_M));
        if self.source.kind != "spot" {
            return point;
        }
        let cone = &self.source.spot;
        let outer_deg = cone.outer_cone_angle.unwrap_or(FRAC_PI_4).to_degrees().clamp(0.1, 90.0);
        let inner_deg = cone.inner_cone_angle.to_degrees().clamp(0.0, outer_deg);
        point.spot(self.direction(), inner_deg, outer_deg)
    }
}
