//! Material frames: a base colour texture that is a strip of square pictures, one of which shows.

use glam::{Affine2, Vec2};
use sightline_sim::scene::{Instance, MaterialId, Scene};

const MAX_FRAMES: u32 = 1024;

/// A material, and a copy of it for each of its frames.
#[derive(Clone)]
pub(super) struct Frames {
    original: MaterialId,
    frames: Vec<MaterialId>,
}

impl Frames {
    /// The frames of the material that `users` are drawn with. `None` if it has no strip.
    pub(super) fn new(scene: &mut Scene, users: &[Instance]) -> Option<Self> {
        let original = users.first()?.material;
        let material = *scene.material(original)?;
        let texture = &scene.textures[material.base_color_texture?.texture.index()];
        let (width, height) = (texture.width, texture.height);
        let count =
            Some(width.max(height) / width.min(height).max(1)).filter(|count| *count > 1)?;
        let axis = if height > width { Vec2::Y } else { Vec2::X };
        let step = axis / count as f32;

        // Texture coordinates may cover only the first frame, or run from 0 to 1 across whichever shows.
        let vertices = users.iter().flat_map(|user| &scene.meshes[user.mesh.index()].vertices);
        let along =
            vertices.map(|vertex| material.uv_transform.transform_point2(vertex.uv).dot(axis));
        let covers_strip = along.fold(0.0, f32::max) > 1.01 / count as f32;
        let scale = if covers_strip { Vec2::ONE - axis + step } else { Vec2::ONE };
        let frame = |index: u32| {
            let mut copy = material;
            let window = Affine2::from_scale_angle_translation(scale, 0.0, step * index as f32);
            copy.uv_transform = window * material.uv_transform;
            scene.add_material(copy)
        };
        Some(Self { original, frames: (0..count.min(MAX_FRAMES)).map(frame).collect() })
    }

    /// Shows `frame` on those of `instances` that have the material. Past the last frame, it wraps.
    pub(super) fn show(&self, frame: u32, instances: &mut [Instance]) {
        for instance in instances.iter_mut().filter(|instance| instance.material == self.original) {
            instance.material = self.frames[frame as usize % self.frames.len()];
        }
    }
}
