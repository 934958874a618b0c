//! `--screenshot`, and the series of images from `--pictures`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use image::RgbaImage;
use sightline_engine::frame::CaptureReason;

use super::args::FileArgs;
use crate::output::{OutputId, OutputKind, Outputs};
use crate::terminal;

pub(super) struct Screenshots {
    last_frame: Option<OutputId>,
    series: Option<Series>,
}

struct Series {
    game: &'static str,
    folder: PathBuf,
    interval: Duration,
    next_due: Duration,
    last_saved: Option<PathBuf>,
    count: u32,
}

impl Screenshots {
    pub(super) fn claim(
        game: &'static str,
        args: &FileArgs,
        outputs: &mut Outputs,
    ) -> Result<Self> {
        let last_frame =
            outputs.claim("--screenshot", args.screenshot.as_deref(), OutputKind::Image)?;
        let series = args.pictures.clone().map(|folder| Series {
            game,
            folder,
            interval: Duration::from_secs_f64(args.pictures_every),
            next_due: Duration::ZERO,
            last_saved: None,
            count: 0,
        });
        if let Some(series) = &series {
            let is_written = |name: &str| series.has_name(name);
            outputs.prepare_folder("--pictures", &series.folder, OutputKind::Image, is_written)?;
        }
        Ok(Self { last_frame, series })
    }

    pub(super) fn wants(&self, reason: CaptureReason) -> bool {
        match reason {
            CaptureReason::Frame(time) => {
                self.series.as_ref().is_some_and(|series| time.end >= series.next_due)
            }
            CaptureReason::End(_) => self.last_frame.is_some() || self.series.is_some(),
            _ => false,
        }
    }

    pub(super) fn save(
        &mut self,
        reason: CaptureReason,
        image: &RgbaImage,
        outputs: &mut Outputs,
    ) -> Result<()> {
        if let CaptureReason::Frame(time) | CaptureReason::End(time) = reason
            && let Some(series) = &mut self.series
        {
            series.save(time.end, image, outputs)?;
        }
        if let CaptureReason::End(_) = reason
            && let Some(file) = self.last_frame
        {
            outputs.write_image(file, image)?;
        }
        Ok(())
    }

    /// Tells the user where the series is.
    pub(super) fn report(&self) {
        if let Some(Series { folder, count, .. }) = &self.series {
            terminal::message(format_args!("{count} pictures are in {}", folder.display()));
        }
    }
}

impl Series {
    /// The time is padded with zeros, so that the names sort in order.
    fn path(&self, time: Duration) -> PathBuf {
        self.folder.join(format!("{}-{:08.2}s.png", self.game, time.as_secs_f64()))
    }

    /// Whether [`path`](Self::path) could give this file name.
    fn has_name(&self, name: &str) -> bool {
        let time =
            name.strip_prefix(&format!("{}-", self.game)).and_then(|it| it.strip_suffix("s.png"));
        time.is_some_and(|time| time.parse::<f64>().is_ok())
    }

    fn save(&mut self, time: Duration, image: &RgbaImage, outputs: &mut Outputs) -> Result<()> {
        while self.next_due <= time {
            self.next_due += self.interval;
        }
        // Two frames within 0.01 s share a name, such as the last one due and the end of the run.
        let path = self.path(time);
        if self.last_saved.as_ref() != Some(&path) {
            outputs.write_series_image("--pictures", &path, image)?;
            self.last_saved = Some(path);
            self.count += 1;
        }
        Ok(())
    }
}
