//! Traces: files for `sightline audit`.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter};

use sightline_camera::trace::{Space, TraceLine, TraceReader, TraceWriter};

use crate::brain::Brain;
use crate::pointers::{Handle, Out, Text};
use crate::status::{Error, Result, Status, guard};

/// A trace file that is being written.
pub struct Trace {
    path: String,
    writer: TraceWriter<BufWriter<File>>,
    lines: PaneLines,
}

/// A trace line for each pane, which keeps that pane's clock.
#[derive(Default)]
pub(crate) struct PaneLines(BTreeMap<u32, TraceLine>);

impl PaneLines {
    /// The line for a brain's last update. A pane's first line is at 0 s.
    pub(crate) fn next(&mut self, brain: &Brain, pane: u32) -> Result<&TraceLine> {
        let dt = brain.last_dt.ok_or_else(|| {
            Status::BadValue.because("the brain has no view to record; update it first")
        })?;
        let is_first = !self.0.contains_key(&pane);
        let line = self.0.entry(pane).or_default();
        if !is_first {
            line.frame += 1;
            line.t += dt;
            line.dt = dt;
        }
        line.view = pane;
        line.look = Some(brain.last_look);
        line.set_from_brain(brain.inner.view(), &brain.inner);
        Ok(line)
    }
}

fn cannot_write(path: &str, error: &io::Error) -> Error {
    Status::Io.because(format_args!("cannot write {path}: {error}"))
}

/// Whether `path` holds something that is not a trace, which a mistyped path must not destroy.
fn holds_other_data(path: &str) -> bool {
    let has_data = fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > 0);
    let is_trace = |file| {
        let mut reader = TraceReader::new(BufReader::new(file), Space::Gltf);
        matches!(reader.read(), Ok(Some(_)))
    };
    has_data && !File::open(path).is_ok_and(is_trace)
}

/// Starts a trace file. It replaces an earlier trace at `path`, and refuses to replace any other file.
/// The trace is in glTF's space, so audit it with no `--space`.
#[unsafe(no_mangle)]
pub extern "C" fn sightline_trace_open(path: Text, trace: Out<Handle<Trace>>) -> Status {
    let open = || {
        let path = path.get("path")?.to_owned();
        if holds_other_data(&path) {
            let message = format!("{path} exists and is not a trace; choose another path");
            return Err(Status::Io.because(message));
        }
        let file = File::create(&path).map_err(|error| cannot_write(&path, &error))?;
        Ok(Trace {
            path,
            writer: TraceWriter::new(BufWriter::new(file)),
            lines: Default::default(),
        })
    };
    guard(|| trace.create("trace", open))
}

/// Adds a brain's last view. Call it once after each update. `pane` tells split-screen views apart,
/// and is otherwise 0.
#[unsafe(no_mangle)]
pub extern "C" fn sightline_trace_write(
    trace: Handle<Trace>,
    brain: Handle<Brain>,
    pane: u32,
) -> Status {
    guard(|| {
        let Trace { path, writer, lines } = &mut *trace.lock("trace")?;
        let line = lines.next(&*brain.lock("brain")?, pane)?;
        writer.write(line).map_err(|error| cannot_write(path, &error))
    })
}

/// Writes what is buffered, and frees the trace even if that fails.
#[unsafe(no_mangle)]
pub extern "C" fn sightline_trace_close(trace: Handle<Trace>) -> Status {
    guard(|| {
        let Some(Trace { path, writer, .. }) = trace.take("trace")? else { return Ok(()) };
        writer.finish().map(drop).map_err(|error| cannot_write(&path, &error))
    })
}
