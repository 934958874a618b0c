//! Debris: one compute step for the frame, and a draw for each view.

use sightline_shaders::Features;

use super::recorder::Recorder;
use crate::gpu::{ComputePass, GpuError, RasterState, RenderPass, Timestamps};
use crate::render::pipelines::{PipelineKey, Program};

/// The descriptor set index of the debris buffers in `shatter.wgsl` and `debris.wgsl`.
const SET: usize = 2;
const WORKGROUP_SIZE: u32 = 128;
const SHARD_VERTICES: u32 = 12;

impl Recorder<'_> {
    /// Dispatches the debris simulation. It records nothing on a frame that crosses no tick.
    pub(in crate::render) fn step_debris(
        &mut self,
        timestamps: &mut Timestamps,
    ) -> Result<(), GpuError> {
        let debris_cache = self.debris_cache;
        let draws = debris_cache.draws.iter().map(|draw| (draw, &debris_cache.entries[draw.slot]));
        let mut steps =
            draws.filter_map(|(draw, entry)| Some((entry, draw.step(entry)?))).peekable();
        if steps.peek().is_some() {
            let pipeline = self.pipelines.get(PipelineKey::shatter())?;
            timestamps.time(self.commands, c"debris", 0, || {
                let compute = ComputePass::begin(self.commands, self.pipelines.layout(), pipeline);
                for (entry, step) in steps {
                    compute.dispatch(SET, entry.set, &step, entry.count.div_ceil(WORKGROUP_SIZE));
                }
            });
        }
        Ok(())
    }

    pub(super) fn draw_debris(&mut self, pass: &mut RenderPass<'_>) -> Result<(), GpuError> {
        for draw in &self.debris_cache.draws {
            let entry = &self.debris_cache.entries[draw.slot];
            self.bind_pipeline(pass, Program::Debris, Features::default())?;
            pass.set_raster(RasterState { depth_write: true, ..RasterState::OVERLAY });
            pass.bind_descriptor_set(SET, entry.set);
            pass.push_constants(&draw.draw(self.plan.instances.anchor));
            pass.draw(SHARD_VERTICES, 0..entry.count);
        }
        Ok(())
    }
}
