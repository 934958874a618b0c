//! Writes one brain's trace to a file.

use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter};
use std::path::Path;

use super::{Space, TraceLine, TraceReader, TraceWriter};
use crate::{Brain, Frame};

/// Writes a line to a trace file after each update of one brain.
///
/// Each line is flushed, so the trace is whole even if an editor kills the game.
#[derive(Debug)]
pub struct TraceRecorder {
    file: BufWriter<File>,
    line: TraceLine,
}

impl TraceRecorder {
    /// Starts a trace at `path`.
    ///
    /// # Errors
    ///
    /// Those of [`create_file`].
    pub fn create(path: impl AsRef<Path>) -> io::Result<Self> {
        Ok(Self { file: BufWriter::new(create_file(path)?), line: TraceLine::default() })
    }

    /// Adds the view that `brain` gave for `frame`.
    ///
    /// # Errors
    ///
    /// If the file cannot be written.
    pub fn record(&mut self, brain: &Brain, frame: &Frame<'_>) -> io::Result<()> {
        let line = &mut self.line;
        (line.dt, _) = frame.seconds();
        line.t += line.dt;
        line.look = Some(*frame.look.sanitized());
        line.set_from_brain(brain.view(), brain);
        let mut writer = TraceWriter::new(&mut self.file);
        writer.write(line)?;
        line.frame += 1;
        writer.finish().map(drop)
    }
}

/// Creates an empty file for a trace. It replaces an earlier trace.
///
/// # Errors
///
/// If the file cannot be created, or if `path` holds anything but a trace, which a mistyped path must
/// not destroy.
pub fn create_file(path: impl AsRef<Path>) -> io::Result<File> {
    let has_data = fs::metadata(&path).is_ok_and(|file| file.is_file() && file.len() > 0);
    let is_trace = |file| {
        let mut reader = TraceReader::new(BufReader::new(file), Space::Gltf);
        matches!(reader.read(), Ok(Some(_)))
    };
    if has_data && !File::open(&path).is_ok_and(is_trace) {
        let message = "it exists and is not a trace; choose another path";
        return Err(io::Error::new(io::ErrorKind::AlreadyExists, message));
    }
    File::create(path)
}
