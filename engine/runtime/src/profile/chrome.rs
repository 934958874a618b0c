//! Chrome trace events, which Perfetto and `chrome://tracing` show.

use std::fmt::Arguments;
use std::io::{self, BufWriter, Write};
use std::time::Instant;

use crate::gpu::GpuTimings;

const CPU_TRACK: u32 = 1;
const GPU_TRACK: u32 = 2;

/// Streams events out as they happen, so that a long run costs no memory.
pub(super) struct ChromeTrace {
    out: BufWriter<Box<dyn Write>>,
    epoch: Instant,
    separator: &'static str,
    /// Zones cannot return an error, so the first one is kept for [`finish`](Self::finish).
    status: io::Result<()>,
}

impl ChromeTrace {
    pub(super) fn new(out: Box<dyn Write>) -> Self {
        let mut out = BufWriter::new(out);
        let status = out.write_all(br#"{"traceEvents":["#);
        Self { out, epoch: Instant::now(), separator: "\n", status }
    }

    pub(super) fn cpu_zone(&mut self, name: &str, frame: u64, start: Instant, end: Instant) {
        self.event(name, CPU_TRACK, [start, end], format_args!(r#""frame":{frame}"#));
    }

    pub(super) fn gpu_zones(&mut self, timings: &GpuTimings) {
        for (pass, ends) in timings.on_cpu_clock() {
            self.event(pass.name, GPU_TRACK, ends, format_args!(r#""view":{}"#, pass.view));
        }
    }

    pub(super) fn finish(mut self) -> io::Result<()> {
        self.status?;
        self.out.write_all(b"\n]}\n")?;
        self.out.flush()
    }

    fn event(&mut self, name: &str, track: u32, [start, end]: [Instant; 2], args: Arguments<'_>) {
        let ts = (start - self.epoch).as_nanos() as f64 / 1e3;
        let dur = (end - start).as_nanos() as f64 / 1e3;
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
