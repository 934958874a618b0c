//! `sightline doctor`: what this machine has, and what it lacks.

use std::path::PathBuf;

use anyhow::{Result, bail};
use glam::UVec2;
use sightline_engine::gpu::{self, DeviceInfo, DeviceKind, Gpu, GpuOptions};
use sightline_engine::input::{Device, connected_pads};
use sightline_engine::render::Quality;
use sightline_engine::sound::describe_device;
use sightline_engine::window::check_display;
use sightline_engine::xr::describe_runtime;

use crate::interrupt;
use crate::output::{Force, OutputKind, Outputs};
use crate::self_test::{self, Check, Outcome, Plan};
use crate::terminal::print;
use crate::verdict::Verdict;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Draw known-answer scenes and a moment of each game on each tier, and check the pixels.
    #[arg(long)]
    self_test: bool,
    /// With --self-test: save the images and the device's details as a page, for a bug report.
    #[arg(long, value_name = "F.html", requires = "self_test")]
    report: Option<PathBuf>,
    /// With --self-test: use the GPU whose name contains this.
    #[arg(long, value_name = "NAME", requires = "self_test")]
    gpu: Option<String>,
    /// With --self-test: test only these tiers [default: all].
    #[arg(long, value_name = "TIER,…", value_delimiter = ',', requires = "self_test")]
    quality: Vec<Quality>,
    /// With --self-test: the size of the games' images.
    #[arg(long, value_name = "WxH", default_value = "640x360", value_parser = super::device::size, requires = "self_test")]
    size: UVec2,
    #[command(flatten)]
    force: Force,
}

/// A title, and the lines under it.
type Section = (&'static str, Vec<String>);

/// Without `--self-test`, it fails only if the machine has no usable GPU. The rest is optional.
pub(crate) fn run(args: &Args) -> Result<Verdict> {
    if args.self_test {
        return run_self_test(args);
    }
    let mut sections = describe_machine();
    sections.insert(2, ("Display", check_display().map_or_else(missing, |()| describe_display())));
    print_sections(&sections)?;
    if !gpu::devices().iter().flatten().any(|gpu| gpu.lacks.is_none()) {
        bail!(
            "this machine has no Vulkan 1.3 device to draw with; the report says what to install"
        );
    }
    Ok(Verdict::Passed)
}

fn run_self_test(args: &Args) -> Result<Verdict> {
    let mut outputs = Outputs::new(args.force);
    let report = outputs.claim("--report", args.report.as_deref(), OutputKind::SelfTestReport)?;
    let options = GpuOptions::new(args.gpu.as_deref(), gpu::has_validation_layer());
    let device = Gpu::headless(&options)?.info().clone();
    let mut sections = describe_machine();
    let (version, system) = (env!("CARGO_PKG_VERSION"), std::env::consts::OS);
    let tested =
        format!("Sightline {version} on {system} {}, with {}", std::env::consts::ARCH, device.name);
    sections.push(("Under test", vec![tested]));
    print_sections(&sections)?;

    interrupt::install_handler();
    let tiers = if args.quality.is_empty() { Quality::ALL.to_vec() } else { args.quality.clone() };
    let mut checks: Vec<Check> = Vec::new();
    self_test::run(&Plan { gpu: options, device, tiers, size: args.size }, &mut |check| {
        interrupt::check()?;
        if checks.last().is_none_or(|last| last.group != check.group) {
            print(&check.group)?;
        }
        let Check { name, outcome, .. } = checks.push_mut(check);
        print(format_args!("  {:<9}{name}: {}", outcome.label(), outcome.detail()))
    })?;
    print(self_test::totals(&checks))?;
    if let Some(report) = report {
        outputs.write(report, |out| self_test::html(out, &sections, &checks))?;
    }
    outputs.commit()?;
    let has_failed = checks.iter().any(|check| matches!(check.outcome, Outcome::Failed(_)));
    Ok(if has_failed { Verdict::Failed } else { Verdict::Passed })
}

/// All but the display, which a process can connect to only once.
fn describe_machine() -> Vec<Section> {
    vec![
        (
            "GPUs",
            gpu::devices().map_or_else(missing, |gpus| {
                list(gpus.iter().map(describe), gpu::GpuError::NoDriver)
            }),
        ),
        ("Validation layer", validation_layer()),
        ("Sound", describe_device().map_or_else(missing, |device| vec![device])),
        ("OpenXR runtime", describe_runtime().map_or_else(missing, |runtime| vec![runtime])),
        (
            "Pads",
            connected_pads().map_or_else(missing, |pads| {
                list(pads, "none is plugged in; more than two players need them")
            }),
        ),
    ]
}

fn describe_display() -> Vec<String> {
    let keys = Device::KEYBOARD_MOUSE.relabel("WASD");
    vec!["a window can be opened".to_owned(), format!("the keyboard's movement keys are {keys}")]
}

fn print_sections(sections: &[Section]) -> Result<()> {
    for (title, lines) in sections {
        print(title)?;
        for line in lines {
            print(format_args!("  {line}"))?;
        }
    }
    Ok(())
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
    let wait = if gpu.has_present_wait { "present wait" } else { "no present wait" };
    format!(
        "{name}: {kind}, Vulkan {vulkan_version}, {driver}, {memory_mib} MiB, {wait}, {verdict}"
    )
}

fn validation_layer() -> Vec<String> {
    if gpu::has_validation_layer() {
        vec!["installed".to_owned()]
    } else {
        missing("--validate needs it; on Debian, install vulkan-validationlayers")
    }
}
