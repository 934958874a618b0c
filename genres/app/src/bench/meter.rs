//! Gathers frames' figures, and sums them up.

use std::time::Duration;

use sightline_engine::frame::{FrameStatistics, Phases};
use sightline_engine::render::FrameStats;

use super::results::{Headset, Limit, PerFrame, Scene, Spread};

/// A processor that is busy for this much of a frame is what limits it.
const SATURATED: f64 = 0.8;
/// Asking the system for the process's memory takes a while, so it is done on one frame in this many.
const MEMORY_INTERVAL: usize = 30;

#[derive(Default)]
pub(crate) struct Meter {
    times: PerFrame,
    phases: Vec<Phases>,
    /// Each pass's time on each frame that the GPU reported, summed over the views.
    passes: Vec<(&'static str, Vec<f64>)>,
    stats: Vec<FrameStats>,
    pose_ages_ms: Vec<f64>,
    views: usize,
    gpu_bytes: u64,
    memory_bytes: Option<u64>,
    /// With the frames that it had missed before these.
    headset: Option<(Headset, u64)>,
}

fn ms(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e6
}

/// The most memory that this process has had resident. Only Linux tells.
pub(crate) fn peak_memory_bytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let field = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    field.trim().strip_suffix(" kB")?.parse().ok().map(|kib: u64| kib << 10)
}

impl Meter {
    pub(crate) fn frames(&self) -> usize {
        self.phases.len()
    }

    pub(crate) fn add(&mut self, figures: &FrameStatistics<'_>) {
        if self.frames().is_multiple_of(MEMORY_INTERVAL) {
            let resident = memory_stats::memory_stats().map(|memory| memory.physical_mem as u64);
            self.memory_bytes = self.memory_bytes.max(resident);
        }
        self.times.frame_ms.push(ms(figures.length));
        self.times.cpu_ms.push(ms(figures.phases.cpu()));
        self.phases.push(figures.phases);
        self.stats.push(figures.stats);
        self.pose_ages_ms.extend(figures.pose_age.map(ms));
        (self.views, self.gpu_bytes) =
            (self.views.max(figures.views), self.gpu_bytes.max(figures.gpu_bytes));
        if let Some(passes) = figures.gpu.map(|gpu| &gpu.passes).filter(|passes| !passes.is_empty())
        {
            let earlier = self.times.gpu_ms.len();
            self.passes.iter_mut().for_each(|(_, times)| times.push(0.0));
            self.times.gpu_ms.push(0.0);
            for pass in passes {
                let known = self.passes.iter().position(|(name, _)| *name == pass.name);
                let place = known.unwrap_or_else(|| {
                    self.passes.push((pass.name, vec![0.0; earlier + 1]));
                    self.passes.len() - 1
                });
                let time_ms = pass.end_ns.saturating_sub(pass.start_ns) as f64 / 1e6;
                self.passes[place].1[earlier] += time_ms;
                self.times.gpu_ms[earlier] += time_ms;
            }
        }
        if let Some(xr) = figures.headset {
            let (headset, missed_before) = self.headset.get_or_insert_with(|| {
                let (runtime, headset) = (xr.runtime.clone(), xr.headset.clone());
                (
                    Headset {
                        runtime,
                        headset,
                        eye_size: xr.eye_size.into(),
                        ..Headset::default()
                    },
                    xr.missed_frames,
                )
            });
            headset.refresh_hz = xr.refresh.as_secs_f64().recip();
            headset.missed_frames = xr.missed_frames - *missed_before;
        }
    }

    /// `is_presented` says that the frames went to a window or a headset, which may have set their pace.
    pub(crate) fn sum_up(self, name: &str, is_presented: bool) -> Scene {
        let spread = |times: &[f64]| Spread::of(times.iter().copied());
        let (frame_ms, cpu_ms) = (spread(&self.times.frame_ms), spread(&self.times.cpu_ms));
        let (frame_ms, cpu_ms) = (frame_ms.unwrap_or_default(), cpu_ms.unwrap_or_default());
        let gpu_ms = spread(&self.times.gpu_ms);

        let fullest = self.phases.iter().max_by_key(|phases| phases.iter().count());
        let phases: Vec<_> =
            fullest.into_iter().flat_map(Phases::iter).map(|(name, _)| name).collect();
        let waits: Vec<_> = fullest.into_iter().flat_map(Phases::waits).collect();
        let work = phases.iter().copied().filter(|name| !waits.contains(name)).collect();
        let phase = |name: &&str| {
            let time =
                |phases: &Phases| phases.iter().find(|it| it.0 == *name).map_or(0.0, |it| ms(it.1));
            Some(((*name).to_owned(), Spread::of(self.phases.iter().map(time))?))
        };
        let pass = |(name, times): &(&str, Vec<f64>)| Some(((*name).to_owned(), spread(times)?));
        let median = |of: fn(&FrameStats) -> u64| {
            Spread::of(self.stats.iter().map(|stats| of(stats) as f64))
                .map_or(0, |it| it.p50 as u64)
        };
        let xr = self.headset.map(|(headset, _)| Headset {
            gpu_headroom: gpu_ms.map(|gpu| 1.0 - gpu.p95 * headset.refresh_hz / 1e3),
            pose_age_ms: spread(&self.pose_ages_ms).unwrap_or_default(),
            ..headset
        });
        Scene {
            name: name.to_owned(),
            count: None,
            views: self.views,
            frames: self.phases.len(),
            frame_ms,
            cpu_ms,
            gpu_ms,
            limit: limit(frame_ms.p50, cpu_ms.p50, gpu_ms.map(|gpu| gpu.p50), is_presented),
            phases_ms: phases.iter().filter_map(phase).collect(),
            passes_ms: self.passes.iter().filter_map(pass).collect(),
            order: [waits, work, self.passes.iter().map(|(name, _)| *name).collect()],
            draws: median(|stats| stats.draws),
            instances: median(|stats| stats.instances),
            triangles: median(|stats| stats.triangles),
            debris_pieces: median(|stats| stats.debris_pieces),
            upload_bytes: median(|stats| stats.upload_bytes),
            gpu_memory_bytes: self.gpu_bytes,
            memory_bytes: self.memory_bytes,
            xr,
            per_frame: self.times,
        }
    }
}

/// With no clock on the GPU, whatever the CPU waited for is put down to the GPU.
fn limit(frame_ms: f64, cpu_ms: f64, gpu_ms: Option<f64>, is_presented: bool) -> Limit {
    let gpu_ms = gpu_ms.unwrap_or(frame_ms - cpu_ms);
    if is_presented && cpu_ms.max(gpu_ms) < SATURATED * frame_ms {
        Limit::Presentation
    } else if gpu_ms > cpu_ms {
        Limit::Gpu
    } else {
        Limit::Cpu
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limit_is_whatever_fills_the_frame() {
        assert_eq!(limit(16.7, 2.0, Some(5.0), true), Limit::Presentation);
        assert_eq!(limit(16.7, 2.0, Some(16.0), true), Limit::Gpu);
        assert_eq!(limit(16.7, 16.0, Some(5.0), true), Limit::Cpu);
        assert_eq!(limit(16.7, 2.0, Some(5.0), false), Limit::Gpu);
        assert_eq!(limit(16.7, 2.0, None, false), Limit::Gpu);
    }
}
