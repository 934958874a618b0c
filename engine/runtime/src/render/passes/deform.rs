//! Skinning and morphing, in one compute pass for all views and shadow maps.

use super::recorder::Recorder;
use crate::gpu::{Binding, ComputePass, GpuError, Timestamps};
use crate::render::pipelines::{PipelineKey, Program, STORAGE_SET_INDEX, WORKGROUP_SIZE};

impl Recorder<'_> {
    /// It records nothing if no instance is deformed.
    pub(in crate::render) fn deform(
        &mut self,
        timestamps: &mut Timestamps,
    ) -> Result<(), GpuError> {
        let deforms = &self.plan.instances.deforms;
        if deforms.jobs.is_empty() {
            return Ok(());
        }
        let pipeline = self.pipelines.get(PipelineKey::compute(Program::Deform))?;
        timestamps.time(self.commands, c"deform", 0, || {
            let compute = ComputePass::begin(self.commands, self.pipelines.layout(), pipeline);
            let lists = [&deforms.jobs, &deforms.previous_jobs];
            for (jobs, output) in lists.into_iter().zip(&self.buffers.deformed) {
                let buffers =
                    [&self.gpu_scene.deformers.buffer, &self.buffers.poses.buffer, output];
                let bindings = buffers.map(|buffer| Binding::Buffer(buffer, 0, buffer.size()));
                let set = self.view_sets.allocate(&self.pipelines.storage_set, bindings)?;
                for job in jobs {
                    let groups = job.vertex_count.div_ceil(WORKGROUP_SIZE);
                    compute.dispatch(STORAGE_SET_INDEX, set, job, groups);
                }
            }
            Ok(())
        })
    }
}
