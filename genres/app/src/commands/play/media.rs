//! `--audio` and `--video`.

use std::fs::File;
use std::io::{self, Seek};

use anyhow::{Result, ensure};
use image::RgbaImage;
use sightline_engine::frame::{CaptureReason, Display, Run};
use sightline_engine::sound::{SoundError, SoundOutput};

use super::args::FileArgs;
use crate::commands::video::Video;
use crate::output::{OutputId, OutputKind, Outputs};

#[derive(Default)]
pub(super) struct Media {
    /// A WAV's header is written last, and the output may be a pipe. So the engine writes this
    /// file, which is then copied.
    audio: Option<(OutputId, File)>,
    video: Option<Video>,
}

impl Media {
    /// Claims both outputs, and sends the sound of `run` to them.
    pub(super) fn claim(args: &FileArgs, run: &mut Run, outputs: &mut Outputs) -> Result<Self> {
        let Display::Headless { fps, .. } = run.display else { return Ok(Self::default()) };
        ensure!(SoundOutput::IS_BUILT || args.audio.is_none(), SoundError::LeftOut);
        let audio = outputs.claim("--audio", args.audio.as_deref(), OutputKind::Sound)?;
        let video = args.video.as_deref().map(|path| Video::start(path, run.size, fps, outputs));
        let mut media = Self { audio: None, video: video.transpose()? };
        let wav = match (&mut media.video, audio) {
            (Some(video), _) if SoundOutput::IS_BUILT => video.begin_sound(outputs)?,
            (_, Some(audio)) => outputs.scratch_file(audio)?,
            _ => return Ok(media),
        };
        ensure!(
            run.length.is_none_or(|length| length <= SoundOutput::LONGEST_WAV),
            "--audio and --video hold {} seconds at most; lower --seconds",
            SoundOutput::LONGEST_WAV.as_secs()
        );
        if let Some(audio) = audio {
            let handle = wav.try_clone().map_err(|error| outputs.error(audio, &error))?;
            media.audio = Some((audio, handle));
        }
        run.sound = SoundOutput::Wav(wav);
        Ok(media)
    }

    pub(super) fn wants(&self, reason: CaptureReason) -> bool {
        self.video.is_some() && matches!(reason, CaptureReason::Frame(_))
    }

    pub(super) fn add(&mut self, reason: CaptureReason, image: &RgbaImage) -> Result<()> {
        match (&mut self.video, reason) {
            (Some(video), CaptureReason::Frame(time)) => video.add_frame(time, image),
            _ => Ok(()),
        }
    }

    /// Writes what the run has played. Call it after the run has ended.
    pub(super) fn write(&mut self, outputs: &mut Outputs) -> Result<()> {
        let audio = self.audio.take().map_or(Ok(()), |(audio, mut wav)| {
            outputs
                .write(audio, |out| wav.rewind().and_then(|()| io::copy(&mut wav, out)).map(drop))
        });
        audio.and(self.video.take().map_or(Ok(()), |video| video.finish(outputs)))
    }
}
