//! egui's output (menus and tools): meshes and textures, drawn over the whole first target.

use std::collections::BTreeMap;
use std::ops::Range;

use ash::vk;
use egui::epaint::{ImageDelta, Primitive, Vertex};
use egui::{ClippedPrimitive, ColorImage, ImageData, Rect, TextureId};
use glam::UVec2;

use crate::gpu::{Gpu, GpuError, Image, Uploader};

/// The most egui textures, including the font atlas.
pub(super) const MAX_UI_TEXTURES: usize = 32;

/// One indexed draw, with one texture and one scissor rectangle.
pub(super) struct UiDraw {
    /// In points.
    pub(super) clip: Rect,
    pub(super) texture: TextureId,
    pub(super) indices: Range<u32>,
    pub(super) base_vertex: i32,
}

#[derive(Default)]
pub(super) struct UiMeshes {
    pub(super) vertices: Vec<Vertex>,
    pub(super) indices: Vec<u32>,
    pub(super) draws: Vec<UiDraw>,
    pub(super) pixels_per_point: f32,
    /// Each has a CPU copy, because egui sends only the region that changed.
    pub(super) textures: BTreeMap<TextureId, (Image, ColorImage)>,
}

impl UiMeshes {
    pub(super) fn refill(&mut self, primitives: &[ClippedPrimitive], pixels_per_point: f32) {
        self.pixels_per_point = pixels_per_point;
        self.vertices.clear();
        self.indices.clear();
        self.draws.clear();
        for ClippedPrimitive { clip_rect, primitive } in primitives {
            let Primitive::Mesh(mesh) = primitive else { continue };
            let first = self.indices.len() as u32;
            let base_vertex = self.vertices.len() as i32;
            self.vertices.extend(&mesh.vertices);
            self.indices.extend(&mesh.indices);
            let indices = first..self.indices.len() as u32;
            self.draws.push(UiDraw {
                clip: *clip_rect,
                texture: mesh.texture_id,
                indices,
                base_vertex,
            });
        }
    }

    /// Applies egui's `changes` to a texture. No frame in flight may be using it.
    pub(super) fn update_texture(
        &mut self,
        gpu: &Gpu,
        id: TextureId,
        changes: &[ImageDelta],
    ) -> Result<(), GpuError> {
        let mut whole = self.textures.remove(&id).map(|(_, copy)| copy).unwrap_or_default();
        if self.textures.len() == MAX_UI_TEXTURES {
            return Err(GpuError::BadInput(format!(
                "the UI may use at most {MAX_UI_TEXTURES} textures"
            )));
        }
        for ImageDelta { image: ImageData::Color(part), pos, .. } in changes {
            let Some([x, y]) = *pos else {
                whole = ColorImage::clone(part);
                continue;
            };
            let rows = whole.pixels.chunks_mut(whole.size[0].max(1)).skip(y);
            for (row, fresh) in rows.zip(part.pixels.chunks(part.width().max(1))) {
                for (pixel, fresh) in row.iter_mut().skip(x).zip(fresh) {
                    *pixel = *fresh;
                }
            }
        }
        let size = UVec2::from(whole.size.map(|it| it as u32));
        let format = vk::Format::R8G8B8A8_UNORM;
        let image = Uploader::new(gpu)?.texture("UI texture", size, format, whole.as_raw())?;
        self.textures.insert(id, (image, whole));
        Ok(())
    }
}
