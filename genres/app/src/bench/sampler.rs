//! Collects each frame's statistics, and summarizes them.

use std::time::Duration;

use sightline_engine::frame::{FrameStatistics, Phases};
use sightline_engine::render::{FrameStats, PipelineStats};
use sysinfo::{CpuRefreshKind, RefreshKind, System};

use super::hitches;
use super::results::{
    Bottleneck, HeadsetResults, PerFrame, Percentiles, PipelineResults, RowOrder, SceneResults,
};

/// A processor that is busy for this fraction of a frame is the bottleneck.
const SATURATED: f64 = 0.8;
/// Querying the process's memory is slow, so it is done once in this many frames.
const MEMORY_INTERVAL: usize = 30;

#[derive(Default)]
pub(crate) struct FrameSampler {
    times: PerFrame,
    phases: Vec<Phases>,
    /// Each pass's time on each frame that the GPU reported, summed over the views.
    passes: Vec<(&'static str, Vec<f64>)>,
    stats: Vec<FrameStats>,
    pose_ages_ms: Vec<f64>,
    pipelines: PipelineStats,
    views: usize,
    gpu_bytes: u64,
    memory_bytes: Option<u64>,
    /// The headset's results, and its count of missed frames when sampling began.
    headset: Option<(HeadsetResults, u64)>,
}

fn ms(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e6
}

/// The process's peak resident memory. Only Linux reports it.
pub(crate) fn peak_memory_bytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let field = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    field.trim().strip_suffix(" kB")?.parse().ok().map(|kib: u64| kib << 10)
}

pub(crate) fn cpu_model() -> Option<String> {
    let system =
        System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()))
            .ok()?;
    Some(system.cpus().first()?.brand().trim().to_owned()).filter(|model| !model.is_empty())
}

impl FrameSampler {
    pub(crate) fn frames(&self) -> usize {
        self.phases.len()
    }

    pub(crate) fn add(&mut self, statistics: &FrameStatistics<'_>) {
        if self.frames().is_multiple_of(MEMORY_INTERVAL) {
            let resident = memory_stats::memory_stats().map(|memory| memory.physical_mem as u64);
            self.memory_bytes = self.memory_bytes.max(resident);
        }
        self.times.frame_ms.push(ms(statistics.length));
        self.times.cpu_ms.push(ms(statistics.phases.cpu()));
        self.phases.push(statistics.phases);
        self.stats.push(statistics.stats);
        self.pose_ages_ms.extend(statistics.pose_age.map(ms));
        self.pipelines = statistics.pipelines;
        self.views = self.views.max(statistics.views);
        self.gpu_bytes = self.gpu_bytes.max(statistics.gpu_bytes);
        if let Some(passes) =
            statistics.gpu.map(|gpu| &gpu.passes).filter(|passes| !passes.is_empty())
        {
            let frame = self.times.gpu_ms.len();
            for (_, times) in &mut self.passes {
                times.push(0.0);
            }
            self.times.gpu_ms.push(0.0);
            for pass in passes {
                let known = self.passes.iter().position(|(name, _)| *name == pass.name);
                let index = known.unwrap_or_else(|| {
                    self.passes.push((pass.name, vec![0.0; frame + 1]));
                    self.passes.len() - 1
                });
                let time_ms = pass.end_ns.saturating_sub(pass.start_ns) as f64 / 1e6;
                self.passes[index].1[frame] += time_ms;
                self.times.gpu_ms[frame] += time_ms;
            }
        }
        if let Some(xr) = statistics.headset {
            let (headset, missed_before) = self.headset.get_or_insert_with(|| {
                let results = HeadsetResults {
                    runtime: xr.runtime.clone(),
                    headset: xr.headset.clone(),
                    eye_size: xr.eye_size.into(),
                    ..HeadsetResults::default()
                };
                (results, xr.missed_frames)
            });
            headset.refresh_hz = xr.refresh.as_secs_f64().recip();
            headset.missed_frames = xr.missed_frames - *missed_before;
        }
    }

    /// `is_presented` means that the frames went to a window or a headset, which may have limited the
    /// frame rate.
    pub(crate) fn summarize(mut self, name: &str, is_presented: bool) -> SceneResults {
        let percentiles = |times: &[f64]| Percentiles::of(times.iter().copied());
        let frame_ms = percentiles(&self.times.frame_ms).unwrap_or_default();
        let cpu_ms = percentiles(&self.times.cpu_ms).unwrap_or_default();
        let gpu_ms = percentiles(&self.times.gpu_ms);

        // A frame that is not drawn skips some phases, so the names come from the frame with most.
        let fullest = self.phases.iter().max_by_key(|phases| phases.iter().count());
        let phases: Vec<_> =
            fullest.into_iter().flat_map(Phases::iter).map(|(name, _)| name).collect();
        let waits: Vec<_> = fullest.into_iter().flat_map(Phases::waits).collect();
        let work = phases.iter().copied().filter(|name| !waits.contains(name)).collect();
        let phase = |name: &&str| {
            let time =
                |phases: &Phases| phases.iter().find(|it| it.0 == *name).map_or(0.0, |it| ms(it.1));
            ((*name).to_owned(), self.phases.iter().map(time).collect())
        };
        self.times.phases_ms = phases.iter().map(phase).collect();
        let phase = |(name, times): (&String, &Vec<f64>)| Some((name.clone(), percentiles(times)?));
        let hitch_frames = hitches::find(&self.times);
        let pass =
            |(name, times): &(&str, Vec<f64>)| Some(((*name).to_owned(), percentiles(times)?));
        let median = |of: fn(&FrameStats) -> u64| {
            Percentiles::of(self.stats.iter().map(|stats| of(stats) as f64))
                .map_or(0, |it| it.p50 as u64)
        };
        let xr = self.headset.map(|(headset, _)| HeadsetResults {
            gpu_headroom: gpu_ms.map(|gpu| 1.0 - gpu.p95 * headset.refresh_hz / 1e3),
            pose_age_ms: percentiles(&self.pose_ages_ms).unwrap_or_default(),
            ..headset
        });
        SceneResults {
            name: name.to_owned(),
            count: None,
            views: self.views,
            frames: self.phases.len(),
            frame_ms,
            cpu_ms,
            gpu_ms,
            limit: bottleneck(frame_ms.p50, cpu_ms.p50, gpu_ms.map(|gpu| gpu.p50), is_presented),
            hitches: hitch_frames.len(),
            hitch_frames,
            phases_ms: self.times.phases_ms.iter().filter_map(phase).collect(),
            passes_ms: self.passes.iter().filter_map(pass).collect(),
            order: RowOrder {
                waits,
                work,
                passes: self.passes.iter().map(|(name, _)| *name).collect(),
            },
            draws: median(|stats| stats.draws),
            instances: median(|stats| stats.instances),
            triangles: median(|stats| stats.triangles),
            debris_pieces: median(|stats| stats.debris_pieces),
            upload_bytes: median(|stats| stats.upload_bytes),
            gpu_memory_bytes: self.gpu_bytes,
            memory_bytes: self.memory_bytes,
            xr,
            pipelines: Some(PipelineResults {
                ahead: self.pipelines.ahead,
                cached: self.pipelines.cached,
                ahead_ms: ms(self.pipelines.ahead_time),
                late: self.pipelines.late,
                late_ms: ms(self.pipelines.late_time),
            }),
            per_frame: self.times,
        }
    }
}

/// Without GPU timestamps, all the time that the CPU waited is attributed to the GPU.
fn bottleneck(frame_ms: f64, cpu_ms: f64, gpu_ms: Option<f64>, is_presented: bool) -> Bottleneck {
    let gpu_ms = gpu_ms.unwrap_or(frame_ms - cpu_ms);
    if is_presented && cpu_ms.max(gpu_ms) < SATURATED * frame_ms {
        Bottleneck::Presentation
    } else if gpu_ms > cpu_ms {
        Bottleneck::Gpu
    } else {
        Bottleneck::Cpu
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bottleneck_is_whatever_fills_the_frame() {
        assert_eq!(bottleneck(16.7, 2.0, Some(5.0), true), Bottleneck::Presentation);
        assert_eq!(bottleneck(16.7, 2.0, Some(16.0), true), Bottleneck::Gpu);
        assert_eq!(bottleneck(16.7, 16.0, Some(5.0), true), Bottleneck::Cpu);
        assert_eq!(bottleneck(16.7, 2.0, Some(5.0), false), Bottleneck::Gpu);
        assert_eq!(bottleneck(16.7, 2.0, None, false), Bottleneck::Gpu);
    }
}
