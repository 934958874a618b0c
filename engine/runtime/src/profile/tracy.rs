//! Zones, frame marks, GPU zones and plots for the Tracy profiler.

use std::time::Instant;

use tracy_client::{Client, GpuContext, GpuContextType, Span, plot_name};

use super::statistics::FrameStatistics;
use super::zone::Zone;
use crate::gpu::GpuTimings;

/// GPU times arrive in nanoseconds already.
const NS_PER_GPU_TICK: f32 = 1.0;

pub(super) struct Tracy {
    client: Client,
    gpu: Option<GpuContext>,
    /// GPU times are sent as nanoseconds since this.
    epoch: Instant,
}

impl Tracy {
    pub(super) fn start() -> Self {
        Self { client: Client::start(), gpu: None, epoch: Instant::now() }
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
            (plot_name!("world queries"), statistics.world_queries.into()),
            (plot_name!("GPU bytes"), statistics.gpu_bytes),
        ] {
            self.client.plot(name, value as f64);
        }
    }

    /// The times are on the CPU's clock already, so "now" on the GPU's track is known exactly.
    pub(super) fn gpu_zones(&mut self, timings: &GpuTimings) {
        if !Client::is_connected() {
            return;
        }
        let epoch = self.epoch;
        let ns = |at: Instant| (at - epoch).as_nanos() as i64;
        if self.gpu.is_none() {
            let client = self.client.clone();
            let now = ns(Instant::now());
            self.gpu = client
                .new_gpu_context(Some("GPU"), GpuContextType::Vulkan, now, NS_PER_GPU_TICK)
                .ok();
        }
        let Some(gpu) = &self.gpu else { return };
        gpu.sync_gpu_time(ns(Instant::now()));
        for (pass, [start, end]) in timings.on_cpu_clock() {
            if let Ok(mut span) = gpu.span_alloc(pass.name, "record", file!(), line!()) {
                span.end_zone();
                span.upload_timestamp_start(ns(start));
                span.upload_timestamp_end(ns(end));
            }
        }
    }
}
