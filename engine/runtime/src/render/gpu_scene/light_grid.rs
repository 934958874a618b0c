//! A grid in the world that lists the static lights that reach each cell.
//!
//! It is built once, and does not depend on a view. So any number of lights can be on, and none ever
//! pops as the camera moves. A pixel pays for the lights of its own cell.

use glam::{DVec3, UVec3};
use sightline_sim::scene::Light;

use super::gpu_light::{GpuLight, emits_light};

/// The most cells along any side.
const MAX_SIDE: f64 = 48.0;
const MIN_CELL_M: f64 = 1.0;
/// A cell that more lights reach keeps those that are brightest in it.
const MAX_LIGHTS_PER_CELL: usize = 64;
/// A larger scene gets larger cells, so that building the grid takes about this many tests at most.
const MAX_TESTS: f64 = 2e7;
const HEADER_WORDS: usize = 3;
const LIGHT_WORDS: usize = size_of::<GpuLight>() / 4;

pub(in crate::render) struct LightGrid {
    pub(in crate::render) corner: DVec3,
    pub(in crate::render) cell_m: f64,
    /// Laid out as `light_grid` in `lighting.wgsl`.
    pub(super) words: Vec<u32>,
}

impl LightGrid {
    /// `None` if no light gives any.
    pub(super) fn new(lights: &[Light]) -> Option<Self> {
        let is_usable = |light: &&Light| emits_light(light) && light.position.is_finite();
        let lights: Vec<&Light> = lights.iter().filter(is_usable).collect();
        let range_m = |light: &Light| f64::from(light.range_m.min(1e6));
        let corner = lights.iter().map(|it| it.position - range_m(it)).reduce(DVec3::min)?;
        let far = lights.iter().map(|it| it.position + range_m(it)).reduce(DVec3::max)?;
        let volume: f64 = lights.iter().map(|light| (2.0 * range_m(light)).powi(3)).sum();
        let cell_m = ((far - corner).max_element() / MAX_SIDE).max((volume / MAX_TESTS).cbrt());
        let cell_m = cell_m.max(MIN_CELL_M);
        let cell_of = |point: DVec3| ((point - corner) / cell_m).as_uvec3();
        let cells = cell_of(far) + 1;

        let mut lists = vec![Vec::new(); cells.element_product() as usize];
        for (index, light) in lights.iter().enumerate() {
            let [first, last] = [-1.0, 1.0].map(|it| cell_of(light.position + it * range_m(light)));
            let rows = (first.z..=last.z).flat_map(|z| (first.y..=last.y).map(move |y| (y, z)));
            for cell in rows.flat_map(|(y, z)| (first.x..=last.x).map(move |x| UVec3::new(x, y, z)))
            {
                let low = corner + cell.as_dvec3() * cell_m;
                let distance_m = light.position.clamp(low, low + cell_m).distance(light.position);
                if distance_m < range_m(light) {
                    let brightness = light.intensity / (distance_m + cell_m / 2.0).powi(2) as f32;
                    let list = (cell.z * cells.y + cell.y) * cells.x + cell.x;
                    lists[list as usize].push((brightness, index as u32));
                }
            }
        }
        for list in &mut lists {
            list.sort_by(|a, b| b.0.total_cmp(&a.0));
            list.truncate(MAX_LIGHTS_PER_CELL);
        }

        let mut words = cells.to_array().to_vec();
        let mut next = (HEADER_WORDS + lists.len() + 1) as u32;
        for list in &lists {
            words.push(next);
            next += list.len() as u32;
        }
        words.push(next);
        words.extend(lists.iter().flatten().map(|(_, index)| next + index * LIGHT_WORDS as u32));
        for light in lights {
            words.extend(bytemuck::cast_slice(&[GpuLight::new(light, corner)]));
        }
        Some(Self { corner, cell_m, words })
    }
}
