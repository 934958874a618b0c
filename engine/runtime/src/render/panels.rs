//! Menus and tools, as triangles and pictures that go over the whole of the first target.

use std::collections::BTreeMap;
use std::ops::Range;

use ash::vk;
use egui::epaint::{ImageDelta, Primitive, Vertex};
use egui::{ClippedPrimitive, ColorImage, ImageData, Rect, TextureId};
use glam::UVec2;

use crate::gpu::{Gpu, GpuError, Image, Uploader};

/// The most pictures that panels can show, the letters' among them.
pub(super) const MAX_PICTURES: usize = 32;

/// Triangles that share a picture and are cut to one rectangle.
pub(super) struct Patch {
    /// In points.
    pub(super) clip: Rect,
    pub(super) picture: TextureId,
    pub(super) indices: Range<u32>,
    pub(super) base_vertex: i32,
}

#[derive(Default)]
pub(super) struct Panels {
    pub(super) vertices: Vec<Vertex>,
    pub(super) indices: Vec<u32>,
    pub(super) patches: Vec<Patch>,
    pub(super) pixels_per_point: f32,
    /// Each with a copy in memory, since egui sends only the part that has changed.
    pub(super) pictures: BTreeMap<TextureId, (Image, ColorImage)>,
}

impl Panels {
    pub(super) fn refill(&mut self, primitives: &[ClippedPrimitive], pixels_per_point: f32) {
        self.pixels_per_point = pixels_per_point;
        self.vertices.clear();
        self.indices.clear();
        self.patches.clear();
        for ClippedPrimitive { clip_rect, primitive } in primitives {
            let Primitive::Mesh(mesh) = primitive else { continue };
            let (first, base_vertex) = (self.indices.len() as u32, self.vertices.len() as i32);
            self.vertices.extend(&mesh.vertices);
            self.indices.extend(&mesh.indices);
            let indices = first..self.indices.len() as u32;
            self.patches.push(Patch {
                clip: *clip_rect,
                picture: mesh.texture_id,
                indices,
                base_vertex,
            });
        }
    }

    /// No frame may be using the picture.
    pub(super) fn repaint(
        &mut self,
        gpu: &Gpu,
        id: TextureId,
        changes: &[ImageDelta],
    ) -> Result<(), GpuError> {
        let mut whole = self.pictures.remove(&id).map(|(_, copy)| copy).unwrap_or_default();
        if self.pictures.len() == MAX_PICTURES {
            return Err(GpuError::BadInput(format!("panels may show {MAX_PICTURES} pictures")));
        }
        for ImageDelta { image: ImageData::Color(part), pos, .. } in changes {
            let Some([x, y]) = *pos else {
                whole = ColorImage::clone(part);
                continue;
            };
            let rows = whole.pixels.chunks_mut(whole.size[0].max(1)).skip(y);
            for (row, fresh) in rows.zip(part.pixels.chunks(part.width().max(1))) {
                row.iter_mut().skip(x).zip(fresh).for_each(|(pixel, fresh)| *pixel = *fresh);
            }
        }
        let (size, format) =
            (UVec2::from(whole.size.map(|it| it as u32)), vk::Format::R8G8B8A8_UNORM);
        let image =
            Uploader::new(gpu)?.texture("a panel's picture", size, format, whole.as_raw())?;
        self.pictures.insert(id, (image, whole));
        Ok(())
    }
}
