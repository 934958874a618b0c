//! The [`Host`] for one scene: it runs the warm-up, measures the frames and ends the run.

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

use super::args::{Args, Workload};
use crate::bench::FrameSampler;
use crate::{interrupt, terminal};

/// The last frames of the warm-up run at normal speed, so that the cameras settle.
const SETTLING_FRAMES: u32 = 15;
/// A hidden window or a sleeping headset draws nothing. An unattended run must not wait forever.
const DRAW_TIMEOUT: Duration = Duration::from_secs(60);

/// The device and settings that the frames were drawn with.
pub(super) struct Conditions {
    pub(super) device: DeviceInfo,
    pub(super) size: UVec2,
    pub(super) quality: Quality,
}

pub(super) struct BenchHost<'a> {
    bar: &'a ProgressBar,
    /// The warm-up frames that remain.
    warm_up: u32,
    fast_forwards: bool,
    needs_headset: bool,
    frames: usize,
    sampler: FrameSampler,
    conditions: Option<Conditions>,
    is_resized: bool,
    /// When the current run of undrawn frames began.
    undrawn_since: Option<Instant>,
    /// The last frame, if `--pictures` was given.
    last_frame: Option<RgbaImage>,
    wants_last_frame: bool,
}

impl<'a> BenchHost<'a> {
    pub(super) fn new(args: &Args, workload: &Workload, bar: &'a ProgressBar) -> Self {
        Self {
            bar,
            warm_up: args.warm_up,
            fast_forwards: matches!(workload, Workload::Game(_)) && !args.xr,
            needs_headset: args.xr,
            frames: args.frames as usize,
            sampler: FrameSampler::default(),
            conditions: None,
            is_resized: false,
            undrawn_since: None,
            last_frame: None,
            wants_last_frame: args.pictures.is_some(),
        }
    }

    pub(super) fn take_last_frame(&mut self) -> Option<RgbaImage> {
        self.last_frame.take()
    }

    pub(super) fn finish(self) -> Result<(FrameSampler, Conditions)> {
        ensure!(
            !self.has_timed_out(),
            "nothing could be drawn for a minute; keep the window visible, or the headset awake"
        );
        ensure!(!self.is_resized, "the window was resized");
        let conditions = self.conditions.filter(|_| self.sampler.frames() == self.frames);
        Ok((self.sampler, conditions.context("the window or the headset's session was closed")?))
    }

    fn has_timed_out(&self) -> bool {
        self.sampler.frames() < self.frames
            && self.undrawn_since.is_some_and(|since| since.elapsed() > DRAW_TIMEOUT)
    }
}

impl Host for BenchHost<'_> {
    fn update(&mut self, context: &mut HostContext<'_>) -> bool {
        // A stray key must not pause what is being measured.
        context.controls.grab = Grab::Everything;
        let is_fast = self.fast_forwards && self.warm_up > SETTLING_FRAMES;
        context.controls.time_scale = if is_fast { Requests::MAX_TIME_SCALE } else { 1.0 };
        let is_done = self.sampler.frames() == self.frames;
        if is_done || self.is_resized || self.has_timed_out() || interrupt::is_requested() {
            context.controls.command = Some(RunCommand::Leave);
        }
        self.undrawn_since.get_or_insert_with(Instant::now);
        false
    }

    fn statistics(&mut self, statistics: &FrameStatistics<'_>) {
        // While the headset skips frames, its spectator window is still drawn. Those do not count.
        if (self.needs_headset && statistics.pose_age.is_none())
            || self.sampler.frames() == self.frames
        {
            return;
        }
        self.undrawn_since = None;
        self.bar.inc(1);
        if self.warm_up > 0 {
            self.warm_up -= 1;
            return;
        }
        let &FrameStatistics { device, size, quality, .. } = statistics;
        let first = self.conditions.get_or_insert_with(|| Conditions {
            device: device.clone(),
            size,
            quality,
        });
        self.is_resized |= first.size != size;
        self.sampler.add(statistics);
    }

    fn wants_capture(&self, reason: CaptureReason) -> bool {
        matches!(reason, CaptureReason::End(_)) && self.wants_last_frame
    }

    fn capture(
        &mut self,
        _: CaptureReason,
        image: &RgbaImage,
    ) -> Result<Option<String>, HostError> {
        self.last_frame = Some(image.clone());
        Ok(None)
    }

    fn warn(&mut self, warning: &dyn Display) {
        self.bar.suspend(|| terminal::warning(warning));
    }
}
