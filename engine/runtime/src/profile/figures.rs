//! What one frame cost.

use std::time::Duration;

use glam::UVec2;

use super::zone::Zone;
use crate::gpu::{DeviceInfo, GpuTimings};
use crate::render::{FrameStats, Quality};
use crate::xr::XrSummary;

/// The time in each of a frame's zones.
#[derive(Clone, Copy, Debug, Default)]
pub struct Phases(pub(super) [Option<Duration>; Zone::ALL.len()]);

impl Phases {
    /// Each zone that ran, by name and in order.
    pub fn iter(&self) -> impl Iterator<Item = (&'static str, Duration)> {
        self.ran().map(|(zone, time)| (zone.name(), time))
    }

    /// Those of them that wait for the GPU, the display or a headset.
    pub fn waits(&self) -> impl Iterator<Item = &'static str> {
        self.ran().filter(|(zone, _)| zone.is_waiting()).map(|(zone, _)| zone.name())
    }

    /// Their sum, but for those that wait.
    pub fn cpu(&self) -> Duration {
        self.ran().filter(|(zone, _)| !zone.is_waiting()).map(|(_, time)| time).sum()
    }

    fn ran(&self) -> impl Iterator<Item = (Zone, Duration)> {
        Zone::ALL.iter().zip(self.0).filter_map(|(zone, time)| Some((*zone, time?)))
    }
}

/// What a frame that was drawn cost, and what it was drawn on.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct FrameStatistics<'a> {
    /// Wall time since the end of the frame before.
    pub length: Duration,
    /// Where that went.
    pub phases: Phases,
    /// The passes of an earlier frame, if the GPU has finished one since the last report.
    pub gpu: Option<&'a GpuTimings>,
    /// What it drew.
    pub stats: FrameStats,
    /// How many views it had. A pair of eyes is one.
    pub views: usize,
    /// What the renderer's buffers and images take.
    pub gpu_bytes: u64,
    /// The screen's size in pixels.
    pub size: UVec2,
    /// The renderer's tier.
    pub quality: Quality,
    /// The GPU.
    pub device: &'a DeviceInfo,
    /// The headset's run so far, with no states.
    pub headset: Option<&'a XrSummary>,
    /// How old the head's pose was when the frame was submitted.
    pub pose_age: Option<Duration>,
}
