//! Times each step of a frame, for a Chrome trace file and, with the `tracy` feature, for Tracy.

mod chrome;
#[cfg(any(feature = "tracy", feature = "tracy-remote"))]
mod tracy;
mod zone;

use std::io::{self, Write};
use std::time::Instant;

use chrome::ChromeTrace;
pub(crate) use zone::Zone;

use crate::gpu::GpuTimings;

/// Sends zones to whoever listens. With no listener, a zone costs one branch.
pub(crate) struct Profiler {
    chrome: Option<ChromeTrace>,
    #[cfg(any(feature = "tracy", feature = "tracy-remote"))]
    tracy: tracy::Tracy,
    frame: u64,
    /// The number of the first submission whose GPU times have not been passed on.
    next_gpu_frame: u64,
}

impl Profiler {
    /// A profiler that writes Chrome trace events to `out`, if there is one.
    pub(crate) fn new(out: Option<Box<dyn Write>>) -> Self {
        Self {
            chrome: out.map(ChromeTrace::new),
            #[cfg(any(feature = "tracy", feature = "tracy-remote"))]
            tracy: tracy::Tracy::start(),
            frame: 0,
            next_gpu_frame: 0,
        }
    }

    /// Runs `step` as `zone`.
    pub(crate) fn zone<T>(&mut self, zone: Zone, step: impl FnOnce() -> T) -> T {
        #[cfg(any(feature = "tracy", feature = "tracy-remote"))]
        let _span = self.tracy.span(zone);
        let Some(chrome) = &mut self.chrome else { return step() };
        let start = Instant::now();
        let result = step();
        chrome.cpu_zone(zone.name(), self.frame, start, Instant::now());
        result
    }

    /// Passes on the times of a frame that the GPU has finished, once.
    pub(crate) fn gpu_zones(&mut self, timings: &GpuTimings) {
        if timings.frame < self.next_gpu_frame {
            return;
        }
        self.next_gpu_frame = timings.frame + 1;
        #[cfg(any(feature = "tracy", feature = "tracy-remote"))]
        self.tracy.gpu_zones(&timings.passes);
        if let Some(chrome) = &mut self.chrome {
            chrome.gpu_zones(&timings.passes);
        }
    }

    pub(crate) fn end_frame(&mut self) {
        #[cfg(any(feature = "tracy", feature = "tracy-remote"))]
        self.tracy.frame_mark();
        self.frame += 1;
    }

    /// Closes the trace file, and reports the first write that failed.
    pub(crate) fn finish(&mut self) -> io::Result<()> {
        self.chrome.take().map_or(Ok(()), ChromeTrace::finish)
    }
}
