//! Times each step of a frame, for a Chrome trace file and, with the `tracy` feature, for Tracy.

mod camera;
mod chrome;
mod statistics;
#[cfg(any(feature = "tracy", feature = "tracy-remote"))]
mod tracy;
mod zone;

use std::io::{self, Write};
use std::time::{Duration, Instant};

pub(crate) use camera::CameraProfiler;
use chrome::ChromeTrace;
pub use statistics::{FrameStatistics, Phases};
pub(crate) use zone::Zone;

use crate::gpu::GpuTimings;

/// Times zones, and sends them to the Chrome trace and to Tracy.
pub(crate) struct Profiler {
    chrome: Option<ChromeTrace>,
    #[cfg(any(feature = "tracy", feature = "tracy-remote"))]
    tracy: tracy::Tracy,
    camera: CameraProfiler,
    frame: u64,
    phases: Phases,
    frame_start: Instant,
    /// The number of the first GPU frame whose times have not been reported.
    next_gpu_frame: u64,
}

impl Profiler {
    /// A profiler that writes Chrome trace events to `out`, if there is one.
    pub(crate) fn new(out: Option<Box<dyn Write>>) -> Self {
        Self {
            camera: CameraProfiler::new(out.is_some()),
            chrome: out.map(ChromeTrace::new),
            #[cfg(any(feature = "tracy", feature = "tracy-remote"))]
            tracy: tracy::Tracy::start(),
            frame: 0,
            phases: Phases::default(),
            frame_start: Instant::now(),
            next_gpu_frame: 0,
        }
    }

    /// Runs `step`, and times it as `zone`.
    pub(crate) fn zone<T>(&mut self, zone: Zone, step: impl FnOnce() -> T) -> T {
        self.time(zone, |_| step())
    }

    /// Runs `step` as the `camera` zone. It can report the zones inside that.
    pub(crate) fn camera_zone<T>(&mut self, step: impl FnOnce(&CameraProfiler) -> T) -> T {
        let result = self.time(Zone::Camera, step);
        self.camera.flush(self.chrome.as_mut());
        result
    }

    fn time<T>(&mut self, zone: Zone, step: impl FnOnce(&CameraProfiler) -> T) -> T {
        #[cfg(any(feature = "tracy", feature = "tracy-remote"))]
        let _span = self.tracy.span(zone);
        let start = Instant::now();
        let result = step(&self.camera);
        let end = Instant::now();
        *self.phases.0[zone as usize].get_or_insert_default() += end - start;
        if let Some(chrome) = &mut self.chrome {
            chrome.cpu_zone(zone.name(), self.frame, start, end);
        }
        result
    }

    /// Reports the times of a frame that the GPU has finished. Returns whether they are new.
    pub(crate) fn gpu_zones(&mut self, timings: &GpuTimings) -> bool {
        if timings.frame < self.next_gpu_frame {
            return false;
        }
        self.next_gpu_frame = timings.frame + 1;
        #[cfg(any(feature = "tracy", feature = "tracy-remote"))]
        self.tracy.gpu_zones(timings);
        if let Some(chrome) = &mut self.chrome {
            chrome.gpu_zones(timings);
        }
        true
    }

    /// The world queries that the cameras made in this frame.
    pub(crate) fn world_queries(&self) -> u32 {
        self.camera.world_queries()
    }

    /// Plots the statistics in Tracy.
    pub(crate) fn plot(&self, _statistics: &FrameStatistics<'_>) {
        #[cfg(any(feature = "tracy", feature = "tracy-remote"))]
        self.tracy.plot(_statistics);
    }

    /// Returns the frame's length and the time in each zone.
    pub(crate) fn end_frame(&mut self) -> (Duration, Phases) {
        #[cfg(any(feature = "tracy", feature = "tracy-remote"))]
        self.tracy.frame_mark();
        self.frame += 1;
        let start = std::mem::replace(&mut self.frame_start, Instant::now());
        (self.frame_start - start, std::mem::take(&mut self.phases))
    }

    /// Closes the trace file, and reports the first write that failed.
    pub(crate) fn finish(&mut self) -> io::Result<()> {
        self.chrome.take().map_or(Ok(()), ChromeTrace::finish)
    }
}
