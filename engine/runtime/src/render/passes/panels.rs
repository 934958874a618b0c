//! Menus and tools, over everything else.

use ash::vk;
use egui::TextureId;
use glam::{UVec2, Vec2};
use sightline_shaders::Features;
use smallvec::SmallVec;

use super::recorder::Recorder;
use crate::gpu::{DrawCall, GpuError, Pass};
use crate::render::panels::MAX_PICTURES;
use crate::render::pipelines::Program;

impl Recorder<'_> {
    pub(super) fn draw_panels(
        &mut self,
        pass: &mut Pass<'_>,
        encoding: Features,
        size: UVec2,
    ) -> Result<(), GpuError> {
        let panels = self.panels;
        if panels.patches.is_empty() {
            return Ok(());
        }
        let mut sets = SmallVec::<[(TextureId, vk::DescriptorSet); MAX_PICTURES]>::new();
        for (id, (image, _)) in &panels.pictures {
            sets.push((*id, self.inputs([image], self.fixtures.clamped.raw())?));
        }
        self.bind(pass, Program::Panel, encoding)?;
        pass.push(&(size.as_vec2() / panels.pixels_per_point).to_array());
        pass.vertices(0, &self.streams.panel_vertices.buffer);
        pass.indices(&self.streams.panel_indices.buffer);
        for patch in &panels.patches {
            let [least, most] = [patch.clip.min, patch.clip.max].map(|at| {
                (Vec2::new(at.x, at.y) * panels.pixels_per_point).round().as_uvec2().min(size)
            });
            if let Some((_, set)) = sets.iter().find(|(id, _)| *id == patch.picture) {
                pass.set(1, *set);
                pass.scissor(least, most.saturating_sub(least));
                pass.draw_indexed(DrawCall::new(patch.indices.clone(), patch.base_vertex, 0..1));
            }
        }
        Ok(())
    }
}
