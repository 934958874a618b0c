//! Chrome trace events, which Perfetto and `chrome://tracing` show.

use std::fmt::Arguments;
use std::io::{self, BufWriter, Write};
use std::time::Instant;

use crate::gpu::PassTiming;

const CPU_TRACK: u32 = 1;
const GPU_TRACK: u32 = 2;

/// Streams events out as they happen, so that a long run costs no memory.
pub(super) struct ChromeTrace {
    out: BufWriter<Box<dyn Write>>,
    epoch: Instant,
    /// Add this to a GPU timestamp to get a time on the CPU's clock.
    gpu_offset_ns: Option<i128>,
    separator: &'static str,
    /// Zones cannot return an error, so the first one is kept for [`finish`](Self::finish).
    status: io::Result<()>,
}

impl ChromeTrace {
    pub(super) fn new(out: Box<dyn Write>) -> Self {
        let mut out = BufWriter::new(out);
        let status = out.write_all(br#"{"traceEvents":["#);
        Self { out, epoch: Instant::now(), gpu_offset_ns: None, separator: "\n", status }
    }

    pub(super) fn cpu_zone(&mut self, name: &str, frame: u64, start: Instant, end: Instant) {
        let [start_ns, end_ns] = [start, end].map(|at| (at - self.epoch).as_nanos() as i128);
        self.event(name, CPU_TRACK, start_ns, end_ns, format_args!(r#""frame":{frame}"#));
    }

    /// The CPU and GPU clocks have no common origin, so the first frame is assumed to have ended
    /// just now. Durations and gaps on the GPU track are exact, but the track is up to two frames
    /// late.
    pub(super) fn gpu_zones(&mut self, passes: &[PassTiming]) {
        let Some(last) = passes.last() else { return };
        let now_ns = self.epoch.elapsed().as_nanos() as i128;
        let offset_ns = *self.gpu_offset_ns.get_or_insert(now_ns - i128::from(last.end_ns));
        for pass in passes {
            let [start_ns, end_ns] =
                [pass.start_ns, pass.end_ns].map(|ns| i128::from(ns) + offset_ns);
            self.event(
                pass.name,
                GPU_TRACK,
                start_ns,
                end_ns,
                format_args!(r#""view":{}"#, pass.view),
            );
        }
    }

    pub(super) fn finish(mut self) -> io::Result<()> {
        self.status?;
        self.out.write_all(b"\n]}\n")?;
        self.out.flush()
    }

    fn event(&mut self, name: &str, track: u32, start_ns: i128, end_ns: i128, args: Arguments<'_>) {
        let ts = start_ns as f64 / 1e3;
        let dur = (end_ns - start_ns) as f64 / 1e3;
        let category = if track == GPU_TRACK { "gpu" } else { "cpu" };
        let separator = std::mem::replace(&mut self.separator, ",\n");
        if self.status.is_ok() {
            self.status = write!(
                self.out,
                r#"{separator}{{"name":"{name}","cat":"{category}","ph":"X","ts":{ts:.3},"dur":{dur:.3},"pid":1,"tid":{track},"args":{{{args}}}}}"#
            );
        }
    }
}
