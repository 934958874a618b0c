//! Debris: one compute step for the frame, and a draw for each view.

use sightline_shaders::Features;

use super::recorder::Recorder;
use crate::gpu::{ComputePass, GpuError, RasterState, RenderPass, Timestamps};
use crate::render::pipelines::{PipelineKey, Program, STORAGE_SET_INDEX, WORKGROUP_SIZE};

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
            let pipeline = self.pipelines.get(PipelineKey::compute(Program::Shatter))?;
            timestamps.time(self.commands, c"debris", 0, || {
                let compute = ComputePass::begin(self.commands, self.pipelines.layout(), pipeline);
                for (entry, step) in steps {
                    compute.dispatch(
                        STORAGE_SET_INDEX,
                        entry.set,
                        &step,
                        entry.count.div_ceil(WORKGROUP_SIZE),
                    );
                }
            });
        }
        Ok(())
    }

    pub(super) fn draw_debris(&mut self, pass: &mut RenderPass<'_>) -> Result<(), GpuError> {
        self.draw_pieces(pass, Program::Debris, SHARD_VERTICES)
    }

    /// Each piece is drawn where it is, and at both ends of the shutter's time.
    pub(super) fn draw_debris_motion(&mut self, pass: &mut RenderPass<'_>) -> Result<(), GpuError> {
        self.draw_pieces(pass, Program::DebrisMotion, 3 * SHARD_VERTICES)
    }

    fn draw_pieces(
        &mut self,
        pass: &mut RenderPass<'_>,
        program: Program,
        vertices: u32,
    ) -> Result<(), GpuError> {
        for draw in &self.debris_cache.draws {
            let entry = &self.debris_cache.entries[draw.slot];
            self.bind_pipeline(pass, program, Features::default())?;
            pass.set_raster(RasterState { depth_write: true, ..RasterState::OVERLAY });
            pass.bind_descriptor_set(STORAGE_SET_INDEX, entry.set);
            pass.push_constants(&draw.draw(self.plan.instances.anchor));
            pass.draw(vertices, 0..entry.count);
        }
        Ok(())
    }
}
