//! The options of every command that draws.

use std::ops::RangeInclusive;

use anyhow::{Result, ensure};
use glam::UVec2;
use sightline_engine::frame::{Run, Summary};
use sightline_engine::gpu::GpuOptions;
use sightline_engine::render::Quality;

use crate::verdict::Verdict;
use crate::{pipeline_cache, terminal};

const SIDE_PIXELS: RangeInclusive<u32> = 16..=16_384;

#[derive(clap::Args, Clone, Default)]
pub(crate) struct DeviceArgs {
    /// The image size in pixels [default: 1280x720, which a game's window scales with the desktop].
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<UVec2>,
    /// minimum, balanced, full or headset [default: to suit the GPU].
    #[arg(long, value_name = "TIER")]
    quality: Option<Quality>,
    /// Use the GPU whose name contains this; `sightline doctor` lists them.
    #[arg(long, value_name = "NAME")]
    gpu: Option<String>,
    /// Turn on Vulkan's validation, with synchronization checks. Any message fails the run.
    #[arg(long)]
    validate: bool,
}

impl DeviceArgs {
    pub(super) fn apply(&self, run: &mut Run) {
        run.size = self.size.unwrap_or(run.size);
        run.scales_with_desktop &= self.size.is_none();
        run.gpu = pipeline_cache::cached(GpuOptions::new(self.gpu.as_deref(), self.validate));
        run.preferences.quality = self.quality.or(run.preferences.quality);
    }

    pub(super) fn validates(&self) -> bool {
        self.validate
    }
}

/// A run whose display was lost has finished its files, but the command still fails.
pub(super) fn ensure_display(summary: &Summary) -> Result<()> {
    ensure!(!summary.is_display_lost, "the run ended early, because the display was lost");
    Ok(())
}

/// A run fails on any message from the validation layer.
pub(super) fn validation_verdict(Summary { validation_errors, .. }: &Summary) -> Verdict {
    if *validation_errors == 0 {
        return Verdict::Passed;
    }
    terminal::error(format_args!("Vulkan validation gave {validation_errors} messages"));
    Verdict::Failed
}

/// Parses an option's value as a number within `range`.
pub(super) fn number(text: &str, range: RangeInclusive<f64>) -> Result<f64, String> {
    let number = text.trim().parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| format!("give a number from {} to {}", range.start(), range.end()))
}

pub(super) fn size(text: &str) -> Result<UVec2, String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| SIDE_PIXELS.contains(side));
    let size =
        text.split_once(['x', 'X', '×']).and_then(|(x, y)| Some(UVec2::new(side(x)?, side(y)?)));
    let (min, max) = SIDE_PIXELS.into_inner();
    size.ok_or_else(|| format!("give a width and a height from {min} to {max}, as in 1280x720"))
}
