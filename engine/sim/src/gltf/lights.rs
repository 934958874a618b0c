//! Punctual lights.

use std::f32::consts::{FRAC_PI_4, PI};

use glam::DVec3;

use super::error::{Result, refuse};
use super::hierarchy::{Tree, rotation_of};
use super::schema::Document;
use crate::scene::{Color, Light, Scene};

/// A file whose brightest light is over this is in true candela and lux, and not in the unitless
/// values near 1 that many exporters write. Nothing else in a file tells the two apart.
const PHOTOMETRIC_ABOVE: f32 = 200.0;
const LUMENS_PER_WATT: f32 = 683.0;
/// A light with no range reaches as far as it is brighter than this.
const FAINTEST: f32 = 0.005;
const BRIGHTEST: f32 = 10_000.0;
const LONGEST_RANGE_M: f32 = 10_000.0;

pub(super) fn place(document: &Document, tree: &Tree, scene: &mut Scene) -> Result<()> {
    let lights = &document.extensions.punctual.lights;
    let is_photometric = lights.iter().any(|light| light.intensity > Some(PHOTOMETRIC_ABOVE));
    let white_at_1_m = if is_photometric { PI * LUMENS_PER_WATT } else { PI };

    // Backwards, so that of several directional lights the first is the sun.
    for &node in tree.scene.iter().rev() {
        let Some(index) = document.nodes[node].extensions.punctual.light else { continue };
        let (light, world) = (&lights[index], &tree.nodes[node].world);
        let direction = (rotation_of(world) * DVec3::NEG_Z).as_vec3();
        let [r, g, b] = light.color.unwrap_or([1.0; 3]).map(|channel| channel.clamp(0.0, 1.0));
        let color = Color::rgb(r, g, b);
        let intensity = (light.intensity.unwrap_or(1.0) / white_at_1_m).clamp(0.0, BRIGHTEST);
        let range_m =
            light.range.filter(|&range| range > 0.0).unwrap_or((intensity / FAINTEST).sqrt());
        let point = Light::point(world.translation, color, intensity, range_m.min(LONGEST_RANGE_M));
        match light.kind.as_str() {
            "point" => scene.lights.push(point),
            "spot" => {
                let outer_deg =
                    light.spot.outer_cone_angle.unwrap_or(FRAC_PI_4).to_degrees().clamp(0.1, 90.0);
                let inner_deg = light.spot.inner_cone_angle.to_degrees().clamp(0.0, outer_deg);
                scene.lights.push(point.spot(direction, inner_deg, outer_deg));
            }
            // The sun keeps the strength that the sky and the exposure were chosen for.
            "directional" => {
                let sun = &mut scene.environment.sun;
                (sun.direction, sun.color) = (-direction, color);
            }
            other => {
                refuse!("light {index} has the type `{other}`; use point, spot or directional")
            }
        }
    }
    scene.lights.reverse();
    Ok(())
}
