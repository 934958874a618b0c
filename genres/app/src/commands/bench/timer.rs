//! The host of one scene: it warms the scene up, measures it and leaves.

use std::fmt::Display;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use glam::UVec2;
use image::RgbaImage;
use indicatif::ProgressBar;
use sightline_engine::frame::{
    CaptureReason, FrameStatistics, Grab, Host, HostContext, HostError, Requests, RunCommand,
};
use sightline_engine::gpu::DeviceInfo;
use sightline_engine::render::Quality;

use super::args::{Args, Subject};
use crate::bench::Meter;
use crate::output::{Output, png};
use crate::verdict::say;

/// The last frames of a warm-up are at the game's own speed, so that its cameras settle.
const SETTLING_FRAMES: u32 = 15;
/// Nobody may be there to see that a window is hidden, or that a headset has gone to sleep.
const PATIENCE: Duration = Duration::from_secs(60);

/// What the frames were drawn on.
pub(super) struct Conditions {
    pub(super) device: DeviceInfo,
    pub(super) size: UVec2,
    pub(super) quality: Quality,
}

pub(super) struct Timer<'a> {
    bar: &'a ProgressBar,
    /// The frames of the warm-up that are left.
    warm_up: u32,
    hurries: bool,
    needs_headset: bool,
    frames: usize,
    meter: Meter,
    conditions: Option<Conditions>,
    is_resized: bool,
    /// Since when frames have gone by with none of them drawn.
    blind_since: Option<Instant>,
    picture: Option<Output>,
}

impl<'a> Timer<'a> {
    pub(super) fn new(
        args: &Args,
        subject: &Subject,
        bar: &'a ProgressBar,
        picture: Option<Output>,
    ) -> Self {
        Self {
            bar,
            warm_up: args.warm_up,
            hurries: matches!(subject, Subject::Game(_)) && !args.xr,
            needs_headset: args.xr,
            frames: args.frames as usize,
            meter: Meter::default(),
            conditions: None,
            is_resized: false,
            blind_since: None,
            picture,
        }
    }

    pub(super) fn finish(self) -> Result<(Meter, Conditions)> {
        ensure!(
            !self.has_given_up(),
            "nothing could be drawn for a minute; keep the window in sight, or the headset awake"
        );
        ensure!(!self.is_resized, "the window changed its size on the way");
        let conditions = self.conditions.filter(|_| self.meter.frames() == self.frames);
        Ok((self.meter, conditions.context("the window or the headset's session was closed")?))
    }

    fn has_given_up(&self) -> bool {
        self.meter.frames() < self.frames
            && self.blind_since.is_some_and(|since| since.elapsed() > PATIENCE)
    }
}

impl Host for Timer<'_> {
    fn operate(&mut self, booth: &mut HostContext<'_>) -> bool {
        // A stray key must not pause what is being measured.
        booth.controls.grab = Grab::Everything;
        let hurries = self.hurries && self.warm_up > SETTLING_FRAMES;
        booth.controls.time_scale = if hurries { Requests::MAX_TIME_SCALE } else { 1.0 };
        if self.meter.frames() == self.frames || self.is_resized || self.has_given_up() {
            booth.controls.order = Some(RunCommand::Leave);
        }
        self.blind_since.get_or_insert_with(Instant::now);
        false
    }

    fn figures(&mut self, figures: &FrameStatistics<'_>) {
        // Beside a headset that wants no picture, a window still gets its own.
        if (self.needs_headset && figures.pose_age.is_none()) || self.meter.frames() == self.frames
        {
            return;
        }
        self.blind_since = None;
        self.bar.inc(1);
        if self.warm_up > 0 {
            self.warm_up -= 1;
            return;
        }
        let &FrameStatistics { device, size, quality, .. } = figures;
        let first = self.conditions.get_or_insert_with(|| Conditions {
            device: device.clone(),
            size,
            quality,
        });
        self.is_resized |= first.size != size;
        self.meter.add(figures);
    }

    fn wants_picture(&self, occasion: CaptureReason) -> bool {
        matches!(occasion, CaptureReason::End(_)) && self.picture.is_some()
    }

    fn picture(
        &mut self,
        _: CaptureReason,
        picture: &RgbaImage,
    ) -> Result<Option<String>, HostError> {
        self.picture.take().map(|output| output.write(&png(picture)?)).transpose()?;
        Ok(None)
    }

    fn warn(&mut self, warning: &dyn Display) {
        self.bar.suspend(|| say(format_args!("warning: {warning}")));
    }
}
