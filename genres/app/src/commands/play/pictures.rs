//! The pictures of a run: the screenshot, a series, and the photos that players take.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, anyhow};
use image::RgbaImage;
use sightline_engine::frame::CaptureReason;

use super::args::FileArgs;
use crate::output::{Output, jpeg, keep, png};

pub(super) struct Pictures {
    game: &'static str,
    screenshot: Option<Output>,
    series: Option<Series>,
}

struct Series {
    folder: PathBuf,
    interval: Duration,
    next: Duration,
    last: Option<Duration>,
    saved: u32,
}

impl Pictures {
    pub(super) fn check(game: &'static str, args: &FileArgs) -> Result<Self> {
        let screenshot = args.screenshot.as_deref().map(Output::check).transpose()?;
        let series = args.pictures.clone().map(|folder| Series {
            folder,
            interval: Duration::from_secs_f64(args.pictures_every),
            next: Duration::ZERO,
            last: None,
            saved: 0,
        });
        if let Some(series @ Series { folder, .. }) = &series {
            fs::create_dir_all(folder).map_err(|error| {
                anyhow!(
                    "cannot make the folder {}: {error}; choose a path that you can write to",
                    folder.display()
                )
            })?;
            Output::check(&series.path(game, Duration::ZERO))?;
        }
        Ok(Self { game, screenshot, series })
    }

    pub(super) fn wants(&self, occasion: CaptureReason) -> bool {
        match occasion {
            CaptureReason::Frame(time) => {
                self.series.as_ref().is_some_and(|series| time.end >= series.next)
            }
            CaptureReason::End(_) => self.screenshot.is_some() || self.series.is_some(),
            _ => true,
        }
    }

    /// Saves a picture, and gives a line for the player who asked for it.
    pub(super) fn save(
        &mut self,
        occasion: CaptureReason,
        picture: &RgbaImage,
    ) -> Result<Option<String>> {
        let png = png(picture)?;
        let (CaptureReason::Frame(time) | CaptureReason::End(time)) = occasion else {
            return Ok(Some(keep(self.game, "photo", "png", &png)));
        };
        if let Some(series) = &mut self.series {
            series.save(self.game, time.end, &png)?;
        }
        if let Some(screenshot) =
            self.screenshot.take_if(|_| matches!(occasion, CaptureReason::End(_)))
        {
            let bytes = if screenshot.is_jpeg() { jpeg(picture)? } else { png };
            screenshot.write(&bytes)?;
        }
        Ok(None)
    }

    /// Where the series went.
    pub(super) fn report(&self) -> Option<String> {
        let Series { folder, saved, .. } = self.series.as_ref()?;
        Some(format!("{saved} pictures are in {}", folder.display()))
    }
}

impl Series {
    /// The names sort by time.
    fn path(&self, game: &str, at: Duration) -> PathBuf {
        self.folder.join(format!("{game}-{:08.2}s.png", at.as_secs_f64()))
    }

    fn save(&mut self, game: &str, at: Duration, png: &[u8]) -> Result<()> {
        // The last frame may be one that the series has already.
        if self.last.replace(at) == Some(at) {
            return Ok(());
        }
        Output::check(&self.path(game, at))?.write(png)?;
        self.saved += 1;
        while self.next <= at {
            self.next += self.interval;
        }
        Ok(())
    }
}
