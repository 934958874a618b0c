//! Per-frame timings and rendering statistics.

use std::time::Duration;

use glam::UVec2;

use super::zone::Zone;
use crate::gpu::{DeviceInfo, GpuTimings};
use crate::render::{FrameStats, PipelineStats, Quality};
use crate::xr::XrSummary;

/// The time spent in each of a frame's profiler zones.
#[derive(Clone, Copy, Debug, Default)]
pub struct Phases(pub(super) [Option<Duration>; Zone::ALL.len()]);

impl Phases {
    /// Each zone that ran, by name and in order.
    pub fn iter(&self) -> impl Iterator<Item = (&'static str, Duration)> {
        self.ran().map(|(zone, time)| (zone.name(), time))
    }

    /// The names of those that block on the GPU, the display or a headset.
    pub fn waits(&self) -> impl Iterator<Item = &'static str> {
        self.ran().filter(|(zone, _)| zone.is_waiting()).map(|(zone, _)| zone.name())
    }

    /// CPU time: the sum of the zones that do not block.
    pub fn cpu(&self) -> Duration {
        self.ran().filter(|(zone, _)| !zone.is_waiting()).map(|(_, time)| time).sum()
    }

    fn ran(&self) -> impl Iterator<Item = (Zone, Duration)> {
        Zone::ALL.iter().zip(self.0).filter_map(|(zone, time)| Some((*zone, time?)))
    }
}

/// The timings and statistics of one rendered frame.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct FrameStatistics<'a> {
    /// Wall time since the end of the previous frame.
    pub length: Duration,
    /// That time, by zone.
    pub phases: Phases,
    /// The GPU pass times of an earlier frame, if the GPU has finished one since the last report.
    pub gpu: Option<&'a GpuTimings>,
    /// Draw calls, instances, triangles and uploads.
    pub stats: FrameStats,
    /// The pipelines made so far.
    pub pipelines: PipelineStats,
    /// The sweeps, rays and overlaps that all the cameras made.
    pub world_queries: u32,
    /// The number of views. A stereo pair counts as one.
    pub views: usize,
    /// The GPU memory in the renderer's buffers and images.
    pub gpu_bytes: u64,
    /// The screen's size in pixels.
    pub size: UVec2,
    /// The renderer's quality tier.
    pub quality: Quality,
    /// The GPU.
    pub device: &'a DeviceInfo,
    /// The headset's statistics so far, without the list of session states.
    pub headset: Option<&'a XrSummary>,
    /// The age of the head pose when the frame was submitted.
    pub pose_age: Option<Duration>,
}
