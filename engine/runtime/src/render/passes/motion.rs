//! The motion vectors of a view's moving instances and debris.

use sightline_shaders::Features;

use super::recorder::{Recorder, ViewContext};
use crate::gpu::{Attachment, GpuError, Image, LoadOp, PassDesc, RasterState};
use crate::render::pipelines::Program;

impl Recorder<'_> {
    pub(super) fn motion_vectors(
        &mut self,
        view: ViewContext<'_>,
        output: &Image,
    ) -> Result<(), GpuError> {
        let depth = view.images.readable_depth();
        let depth_set = self.input_set([depth], self.shared.clamped.raw())?;
        let color = Some(Attachment::new(output, LoadOp::Clear));
        self.pass(PassDesc { color, depth: None, reads: &[depth] }, |this, pass| {
            pass.bind_descriptor_set(0, view.set);
            pass.bind_descriptor_set(1, depth_set);
            this.draw_debris_motion(pass)?;
            for run in &this.plan.draws.surfaces[view.plan.moving.clone()] {
                this.bind_pipeline(pass, Program::MeshMotion, Features::default())?;
                let state = run.state;
                this.bind_meshes(pass, state.deformed);
                let [_, previous] = &this.buffers.deformed;
                let vertices = &this.gpu_scene.meshes.vertices;
                pass.bind_vertex_buffer(3, if state.deformed { previous } else { vertices });
                let cull = this.gpu_scene.materials.list[state.material].cull();
                pass.set_raster(RasterState {
                    cull,
                    mirrored: state.mirrored,
                    ..RasterState::OVERLAY
                });
                this.draw_run(pass, run.calls.clone());
            }
            Ok(())
        })
    }
}
