//! Debris: one compute step for the frame, and a draw for each view.

use sightline_shaders::Features;

use super::recorder::Recorder;
use crate::gpu::{Compute, GpuError, Pass, Raster, Timestamps};
use crate::render::pipelines::Program;

/// Which set `shatter.wgsl` and `debris.wgsl` find a cloud in.
const SET: usize = 2;
const GROUP: u32 = 128;
const SHARD_VERTICES: u32 = 12;

impl Recorder<'_> {
    /// Between two ticks there is nothing to step.
    pub(super) fn step_debris(&mut self, clock: &mut Timestamps) -> Result<(), GpuError> {
        let clouds = self.clouds;
        let shown = clouds.shown.iter().map(|showing| (showing, &clouds.held[showing.cloud]));
        let mut steps =
            shown.filter_map(|(showing, cloud)| Some((cloud, showing.step(cloud)?))).peekable();
        if steps.peek().is_some() {
            let pipeline = self.pipelines.shatter()?;
            clock.time(self.commands, c"debris", 0, || {
                let compute = Compute::begin(self.commands, self.pipelines.layout.raw(), pipeline);
                for (cloud, step) in steps {
                    compute.dispatch((SET, cloud.set), &step, cloud.count.div_ceil(GROUP));
                }
            });
        }
        Ok(())
    }

    pub(super) fn draw_debris(&mut self, pass: &mut Pass<'_>) -> Result<(), GpuError> {
        for showing in &self.clouds.shown {
            let cloud = &self.clouds.held[showing.cloud];
            self.bind(pass, Program::Debris, Features::default())?;
            pass.raster(Raster { depth_write: true, ..Raster::OVERLAY });
            pass.set(SET, cloud.set);
            pass.push(&showing.draw(self.plan.instances.anchor));
            pass.draw(SHARD_VERTICES, 0..cloud.count);
        }
        Ok(())
    }
}
