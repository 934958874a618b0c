//! Draws egui's menus and tools over everything else.

use ash::vk;
use egui::TextureId;
use glam::{UVec2, Vec2};
use sightline_shaders::Features;
use smallvec::SmallVec;

use super::recorder::Recorder;
use crate::gpu::{DrawCall, GpuError, RenderPass};
use crate::render::pipelines::Program;
use crate::render::ui_meshes::MAX_UI_TEXTURES;

impl Recorder<'_> {
    pub(super) fn draw_ui(
        &mut self,
        pass: &mut RenderPass<'_>,
        encoding: Features,
        size: UVec2,
    ) -> Result<(), GpuError> {
        let ui = self.ui;
        if ui.draws.is_empty() {
            return Ok(());
        }
        let mut sets = SmallVec::<[(TextureId, vk::DescriptorSet); MAX_UI_TEXTURES]>::new();
        for (id, (image, _)) in &ui.textures {
            sets.push((*id, self.input_set([image], self.shared.clamped.raw())?));
        }
        self.bind_pipeline(pass, Program::Ui, encoding)?;
        pass.push_constants(&(size.as_vec2() / ui.pixels_per_point).to_array());
        pass.bind_vertex_buffer(0, &self.buffers.ui_vertices.buffer);
        pass.bind_index_buffer(&self.buffers.ui_indices.buffer);
        for draw in &ui.draws {
            let [min, max] = [draw.clip.min, draw.clip.max].map(|at| {
                (Vec2::new(at.x, at.y) * ui.pixels_per_point).round().as_uvec2().min(size)
            });
            if let Some((_, set)) = sets.iter().find(|(id, _)| *id == draw.texture) {
                pass.bind_descriptor_set(1, *set);
                pass.set_scissor(min, max.saturating_sub(min));
                pass.draw_indexed(DrawCall::new(draw.indices.clone(), draw.base_vertex, 0..1));
            }
        }
        Ok(())
    }
}
