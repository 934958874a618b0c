//! `--video`: one or more headless runs as an MP4 file, through ffmpeg.
//!
//! Frames are piped to one ffmpeg, which encodes them as they come. Each run's sound goes to a WAV
//! file. At the end, a second ffmpeg joins those and adds them, without encoding the video again.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, anyhow, ensure};
use glam::UVec2;
use image::RgbaImage;
use sightline_engine::frame::FrameTime;
use tempfile::TempDir;

use crate::output::{OutputId, OutputKind, Outputs};

/// H.264 in 4:2:0, which every player accepts. That needs an even width and height.
const ENCODE: &str = "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709,format=yuv420p \
    -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -c:v libx264 -crf 20";
const SILENT_FILE: &str = "silent.mp4";
const FINISHED_FILE: &str = "finished.mp4";
const LOG_FILE: &str = "ffmpeg.log";

/// A video that is being recorded. For each run, call [`begin_sound`](Self::begin_sound) once and
/// [`add_frame`](Self::add_frame) on every frame. All the runs must have its size and frame rate.
pub(super) struct Video {
    file: OutputId,
    encoder: Child,
    /// The newest frame. It is shown until the next one, so a run's last frame is never shown, and
    /// the video is exactly as long as the runs and their sound.
    held: Option<RgbaImage>,
    frames: u64,
    sounds: usize,
    folder: TempDir,
}

impl Video {
    /// Claims `path` and starts ffmpeg, so that either fails before the first run.
    pub(super) fn start(path: &Path, size: UVec2, fps: f64, outputs: &mut Outputs) -> Result<Self> {
        let file = outputs.claim("--video", Some(path), OutputKind::Video)?;
        let file = file.context("--video needs a path")?;
        let folder = outputs.scratch_folder(file)?;
        let UVec2 { x, y } = size;
        let input = format!("-f rawvideo -pix_fmt rgba -s {x}x{y} -framerate {fps} -i pipe:0");
        let encoder = ffmpeg(folder.path(), &format!("{input} {ENCODE} {SILENT_FILE}"))?;
        Ok(Self { file, encoder, held: None, frames: 0, sounds: 0, folder })
    }

    /// A file for the next run's sound. It can be read back too.
    pub(super) fn begin_sound(&mut self, outputs: &Outputs) -> Result<File> {
        self.sounds += 1;
        File::create_new(self.folder.path().join(format!("{}.wav", self.sounds)))
            .map_err(|error| outputs.error(self.file, &error))
    }

    pub(super) fn add_frame(&mut self, time: FrameTime, image: &RgbaImage) -> Result<()> {
        let Some(last) = self.held.replace(image.clone()).filter(|_| time.frame > 0) else {
            return Ok(());
        };
        let pipe = self.encoder.stdin.as_mut().context("ffmpeg has stopped")?;
        // If the pipe is broken, ffmpeg's own message says why.
        pipe.write_all(&last).or_else(|error| self.wait().and(Err(error.into())))?;
        self.frames += 1;
        Ok(())
    }

    /// Writes the output. The runs must have ended, so that their sound files are complete.
    pub(super) fn finish(mut self, outputs: &mut Outputs) -> Result<()> {
        ensure!(self.frames > 0, "the run was too short for --video to have a frame");
        self.wait()?;
        let mut words = format!("-i {SILENT_FILE}");
        if self.sounds > 0 {
            words.extend((1..=self.sounds).map(|number| format!(" -i {number}.wav")));
            words += " -filter_complex ";
            words.extend((1..=self.sounds).map(|number| format!("[{number}:a]")));
            words += &format!("concat=n={}:v=0:a=1[sound]", self.sounds);
            words += " -map 0:v -map [sound] -c:a aac -b:a 192k";
        }
        words += &format!(" -c:v copy -movflags +faststart {FINISHED_FILE}");
        self.encoder = ffmpeg(self.folder.path(), &words)?;
        self.wait()?;
        let finished = self.folder.path().join(FINISHED_FILE);
        outputs.write(self.file, |out| io::copy(&mut File::open(finished)?, out).map(drop))
    }

    /// Closes ffmpeg's input, and waits for it to end.
    fn wait(&mut self) -> Result<()> {
        let status = self.encoder.wait().context("cannot wait for ffmpeg")?;
        let log = fs::read_to_string(self.folder.path().join(LOG_FILE)).unwrap_or_default();
        ensure!(status.success(), "ffmpeg could not write the video ({status}): {}", log.trim());
        Ok(())
    }
}

impl Drop for Video {
    /// An ffmpeg that is still running would keep the folder from being removed.
    fn drop(&mut self) {
        self.encoder.kill().ok();
        self.encoder.wait().ok();
    }
}

/// Starts ffmpeg in `folder`. Its arguments name only files of ours, so no user's path needs quoting.
fn ffmpeg(folder: &Path, words: &str) -> Result<Child> {
    let mut command = Command::new("ffmpeg");
    command.args(["-loglevel", "error", "-nostdin"]).args(words.split_whitespace());
    let log = File::create(folder.join(LOG_FILE)).context("cannot create ffmpeg's log")?;
    command.current_dir(folder).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(log);
    // Ctrl+C must reach only this process, which then finishes the video.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    #[cfg(windows)]
    {
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        std::os::windows::process::CommandExt::creation_flags(
            &mut command,
            CREATE_NEW_PROCESS_GROUP,
        );
    }
    command.spawn().map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => anyhow!(
            "--video needs ffmpeg, which is not on the PATH; install it (on Debian, `apt install \
             ffmpeg`), or use --pictures and --audio"
        ),
        _ => anyhow!("--video needs ffmpeg, which cannot be started: {error}"),
    })
}
