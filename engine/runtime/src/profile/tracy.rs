//! Zones, frame marks, GPU zones and plots for the Tracy profiler.

use tracy_client::{Client, GpuContext, GpuContextType, Span, plot_name};

use super::statistics::FrameStatistics;
use super::zone::Zone;
use crate::gpu::PassTiming;

/// GPU times arrive in nanoseconds already.
const NS_PER_GPU_TICK: f32 = 1.0;

pub(super) struct Tracy {
    client: Client,
    gpu: Option<GpuContext>,
}

impl Tracy {
    pub(super) fn start() -> Self {
        Self { client: Client::start(), gpu: None }
    }

    pub(super) fn span(&self, zone: Zone) -> Span {
        self.client.clone().span(zone.location(), 0)
    }

    pub(super) fn frame_mark(&self) {
        self.client.frame_mark();
    }

    pub(super) fn plot(&self, statistics: &FrameStatistics<'_>) {
        for (name, value) in [
            (plot_name!("draws"), statistics.stats.draws),
            (plot_name!("instances"), statistics.stats.instances),
            (plot_name!("triangles"), statistics.stats.triangles),
            (plot_name!("upload bytes"), statistics.stats.upload_bytes),
            (plot_name!("GPU bytes"), statistics.gpu_bytes),
        ] {
            self.client.plot(name, value as f64);
        }
    }

    /// The first frame is assumed to have ended just now, which aligns the GPU's clock with
    /// Tracy's.
    pub(super) fn gpu_zones(&mut self, passes: &[PassTiming]) {
        let Some(last) = passes.last().filter(|_| Client::is_connected()) else { return };
        if self.gpu.is_none() {
            let client = self.client.clone();
            let now = last.end_ns as i64;
            self.gpu = client
                .new_gpu_context(Some("GPU"), GpuContextType::Vulkan, now, NS_PER_GPU_TICK)
                .ok();
        }
        let Some(gpu) = &self.gpu else { return };
        for pass in passes {
            if let Ok(mut span) = gpu.span_alloc(pass.name, "record", file!(), line!()) {
                span.end_zone();
                span.upload_timestamp_start(pass.start_ns as i64);
                span.upload_timestamp_end(pass.end_ns as i64);
            }
        }
    }
}
