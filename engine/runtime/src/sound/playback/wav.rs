//! Offline output: mixes as fast as the run goes, into a WAV file.

use std::fs::File;
use std::io::{self, BufWriter};
use std::time::Duration;

use hound::{SampleFormat, WavSpec, WavWriter};
use kira::backend::Renderer;

use crate::sound::output::{SoundError, SoundOutput};

pub(super) const SAMPLE_RATE: u32 = 48_000;
const CHANNELS: u16 = 2;
/// The file's last 10 ms fade out, so that it does not end with a click.
const TAIL_SAMPLES: usize = SAMPLE_RATE as usize / 100 * CHANNELS as usize;

pub(super) struct WavFile {
    writer: WavWriter<BufWriter<File>>,
    renderer: Renderer,
    /// How many pairs of samples have been mixed.
    frames: usize,
    /// Samples that are mixed and not yet written, because they may turn out to be the tail.
    pending: Vec<f32>,
}

impl WavFile {
    pub(super) fn new(file: File, renderer: Renderer) -> Result<Self, SoundError> {
        let spec = WavSpec {
            channels: CHANNELS,
            sample_rate: SAMPLE_RATE,
            bits_per_sample: 16,
            sample_format: SampleFormat::Int,
        };
        let writer = WavWriter::new(BufWriter::new(file), spec).map_err(write_error)?;
        Ok(Self { writer, renderer, frames: 0, pending: Vec::new() })
    }

    /// The length comes from the run's clock, so rounding does not add up from frame to frame.
    pub(super) fn render_until(&mut self, end: Duration) -> Result<(), SoundError> {
        // The last frame may end up to a second after the run.
        if end > SoundOutput::LONGEST_WAV + Duration::from_secs(1) {
            return Err(SoundError::Wav(io::ErrorKind::FileTooLarge.into()));
        }
        let frames =
            ((end.as_secs_f64() * f64::from(SAMPLE_RATE)).round() as usize).max(self.frames);
        let start = self.pending.len();
        self.pending.resize(start + (frames - self.frames) * usize::from(CHANNELS), 0.0);
        self.frames = frames;
        self.renderer.on_start_processing();
        self.renderer.process(&mut self.pending[start..], CHANNELS);
        self.write(self.pending.len().saturating_sub(TAIL_SAMPLES))
    }

    pub(super) fn finish(mut self) -> Result<(), SoundError> {
        for (from_end, sample) in self.pending.iter_mut().rev().enumerate() {
            *sample *= from_end as f32 / TAIL_SAMPLES as f32;
        }
        self.write(self.pending.len())?;
        self.writer.finalize().map_err(write_error)
    }

    fn write(&mut self, count: usize) -> Result<(), SoundError> {
        for sample in self.pending.drain(..count) {
            let sample = (sample * f32::from(i16::MAX)).round() as i16;
            self.writer.write_sample(sample).map_err(write_error)?;
        }
        Ok(())
    }
}

fn write_error(error: hound::Error) -> SoundError {
    SoundError::Wav(match error {
        hound::Error::IoError(error) => error,
        other => io::Error::other(other),
    })
}
