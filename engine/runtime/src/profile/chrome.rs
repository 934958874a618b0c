//! Chrome trace events, which Perfetto and `chrome://tracing` show.

use std::fmt::Arguments;
use std::io::{self, BufWriter, Write};
use std::time::Instant;

use crate::gpu::GpuTimings;

/// An event's category, and the track that shows it.
#[derive(Clone, Copy)]
struct Category {
    name: &'static str,
    track: u32,
}

const CPU: Category = Category { name: "cpu", track: 1 };
const CAMERA: Category = Category { name: "camera", ..CPU };
const GPU: Category = Category { name: "gpu", track: 2 };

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
        self.zone(name, CPU, [start, end], format_args!(r#""frame":{frame}"#));
    }

    /// A camera or a stage. A viewer nests it in the zone that covers its time.
    pub(super) fn camera_zone(&mut self, name: &str, ends: [Instant; 2]) {
        self.zone(name, CAMERA, ends, format_args!(""));
    }

    /// A point on the plot called `name`.
    pub(super) fn counter(&mut self, name: &str, count: u32) {
        let rest = format_args!(r#""ph":"C","args":{{"count":{count}}}"#);
        self.event(name, CAMERA, Instant::now(), rest);
    }

    pub(super) fn gpu_zones(&mut self, timings: &GpuTimings) {
        for (pass, ends) in timings.on_cpu_clock() {
            self.zone(pass.name, GPU, ends, format_args!(r#""view":{}"#, pass.view));
        }
    }

    pub(super) fn finish(mut self) -> io::Result<()> {
        self.status?;
        self.out.write_all(b"\n]}\n")?;
        self.out.flush()
    }

    fn zone(&mut self, name: &str, category: Category, ends: [Instant; 2], args: Arguments<'_>) {
        let dur = (ends[1] - ends[0]).as_nanos() as f64 / 1e3;
        let rest = format_args!(r#""ph":"X","dur":{dur:.3},"args":{{{args}}}"#);
        self.event(name, category, ends[0], rest);
    }

    fn event(&mut self, name: &str, category: Category, at: Instant, rest: Arguments<'_>) {
        let ts = (at - self.epoch).as_nanos() as f64 / 1e3;
        let Category { name: cat, track } = category;
        let separator = std::mem::replace(&mut self.separator, ",\n");
        let mut write = || {
            write!(self.out, r#"{separator}{{"name":"#)?;
            // A camera's name is the user's text, so it is escaped.
            serde_json::to_writer(&mut self.out, name)?;
            write!(self.out, r#","cat":"{cat}","ts":{ts:.3},"pid":1,"tid":{track},{rest}}}"#)
        };
        if self.status.is_ok() {
            self.status = write();
        }
    }
}
