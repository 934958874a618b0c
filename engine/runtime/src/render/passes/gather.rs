//! The compute pass that turns the frame's visible instances into a vertex stream.

use super::recorder::Recorder;
use crate::gpu::{Binding, ComputePass, GpuError, Timestamps};
use crate::render::pipelines::{PipelineKey, Program, STORAGE_SET_INDEX, WORKGROUP_SIZE};
use crate::render::plan::{GpuInstance, MAX_INSTANCES};

impl Recorder<'_> {
    pub(in crate::render) fn gather(
        &mut self,
        timestamps: &mut Timestamps,
    ) -> Result<(), GpuError> {
        let entries = &self.plan.draws.entries;
        if entries.is_empty() {
            return Ok(());
        }
        let pipeline = self.pipelines.get(PipelineKey::compute(Program::Gather))?;
        let instances = &self.buffers.instances.buffer;
        timestamps.time(self.commands, c"gather", 0, || {
            let compute = ComputePass::begin(self.commands, self.pipelines.layout(), pipeline);
            // A binding holds no more than this many.
            for (index, chunk) in entries.chunks(MAX_INSTANCES).enumerate() {
                let part = |buffer, stride: usize| {
                    Binding::Buffer(buffer, index * MAX_INSTANCES * stride, chunk.len() * stride)
                };
                let bindings = [
                    part(&self.buffers.entries.buffer, size_of::<u32>()),
                    Binding::Buffer(instances, 0, instances.size()),
                    part(&self.buffers.gathered, size_of::<GpuInstance>()),
                ];
                let set = self.view_sets.allocate(&self.pipelines.storage_set, bindings)?;
                let count = chunk.len() as u32;
                compute.dispatch(STORAGE_SET_INDEX, set, &count, count.div_ceil(WORKGROUP_SIZE));
            }
            Ok(())
        })
    }
}
