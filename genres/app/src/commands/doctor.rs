//! `sightline doctor`: what this machine has, and what it lacks.

use anyhow::{Result, bail};
use sightline_engine::gpu::{self, DeviceInfo, DeviceKind};
use sightline_engine::input::connected_pads;
use sightline_engine::render::Quality;
use sightline_engine::sound::describe_device;
use sightline_engine::window::check_display;
use sightline_engine::xr::describe_runtime;

use crate::terminal::print;
use crate::verdict::Verdict;

/// Fails only if the machine has no usable GPU. Everything else is optional.
pub(crate) fn run() -> Result<Verdict> {
    let gpus = gpu::devices();
    let can_draw = gpus.iter().flatten().any(|gpu| gpu.lacks.is_none());
    let sections = [
        (
            "GPUs",
            gpus.map_or_else(missing, |gpus| {
                list(gpus.iter().map(describe), gpu::GpuError::NoDriver)
            }),
        ),
        ("Validation layer", validation_layer()),
        (
            "Display",
            check_display().map_or_else(missing, |()| vec!["a window can be opened".to_owned()]),
        ),
        ("Sound", describe_device().map_or_else(missing, |device| vec![device])),
        ("OpenXR runtime", describe_runtime().map_or_else(missing, |runtime| vec![runtime])),
        (
            "Pads",
            connected_pads().map_or_else(missing, |pads| {
                list(pads, "none is plugged in; more than two players need them")
            }),
        ),
    ];
    for (title, lines) in sections {
        print(title)?;
        for line in lines {
            print(format_args!("  {line}"))?;
        }
    }
    if !can_draw {
        bail!(
            "this machine has no Vulkan 1.3 device to draw with; the report says what to install"
        );
    }
    Ok(Verdict::Passed)
}

fn missing(why: impl ToString) -> Vec<String> {
    vec![format!("missing: {}", why.to_string())]
}

fn list(lines: impl IntoIterator<Item = String>, if_none: impl ToString) -> Vec<String> {
    let lines: Vec<_> = lines.into_iter().collect();
    if lines.is_empty() { missing(if_none) } else { lines }
}

fn describe(gpu: &DeviceInfo) -> String {
    let kind = match gpu.kind {
        DeviceKind::Discrete => "discrete",
        DeviceKind::Integrated => "integrated",
        DeviceKind::Software => "software",
        _ => "other",
    };
    let verdict = match gpu.lacks {
        Some(what) => format!("unusable, since it lacks {what}; update its driver"),
        None => format!("default quality {}", Quality::default_for(gpu)),
    };
    let DeviceInfo { name, vulkan_version, driver, .. } = gpu;
    let memory_mib = gpu.memory_bytes >> 20;
    format!("{name}: {kind}, Vulkan {vulkan_version}, {driver}, {memory_mib} MiB, {verdict}")
}

fn validation_layer() -> Vec<String> {
    if gpu::has_validation_layer() {
        vec!["installed".to_owned()]
    } else {
        missing("--validate needs it; on Debian, install vulkan-validationlayers")
    }
}
