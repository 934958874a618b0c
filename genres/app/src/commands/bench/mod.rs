//! `sightline bench`.

mod args;
mod host;

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;
use sightline_camera::Rig;
use sightline_camera::rig::Registry;
use sightline_engine::frame::{Display, Drawing, HeadsetUse, Platform, Players, Run};
use sightline_engine::gpu::DeviceKind;
use sightline_engine::sound::SoundOutput;
use sightline_lab::find_rig;

use super::device::validation_verdict;
use super::play::built_in_rig;
use crate::bench::{MIN_FRAMES, Results, compare, cpu_model, html, peak_memory_bytes, table};
use crate::interrupt;
use crate::output::{OutputKind, Outputs, with_gltf_resources};
use crate::terminal::{self, print};
use crate::verdict::Verdict;
pub(crate) use args::Args;
use args::Workload;
use host::{BenchHost, Conditions};

/// Game time advances at this fixed rate, whatever a frame takes, so every run does the same work.
const FIXED_FPS: f64 = 60.0;

pub(crate) fn run(args: &Args) -> Result<Verdict> {
    let workloads = args.workloads()?;
    let baseline = read_baseline(args, &workloads)?;
    let rig = args.rig.as_deref().map(|rig| find_rig(rig, Path::new(""), &Registry::default()));
    let rig = rig.transpose()?;

    let mut outputs = Outputs::new(args.force);
    outputs.protect("--compare", &args.compare);
    outputs.protect("--rig", &args.rig);
    outputs.protect("--level", with_gltf_resources(args.level.as_deref()));
    let json_file = outputs.claim("--json", args.json.as_deref(), OutputKind::BenchResults)?;
    let report_file = outputs.claim("--report", args.report.as_deref(), OutputKind::BenchReport)?;
    if let Some(folder) = &args.pictures {
        let is_written = |name: &str| workloads.iter().any(|it| image_name(it) == name);
        outputs.prepare_folder("--pictures", folder, OutputKind::Image, is_written)?;
    }
    interrupt::install_handler();
    outputs.keep_data_on_failure();

    let frames = workloads.len() as u64 * u64::from(args.warm_up + args.frames);
    let style = ProgressStyle::with_template("{msg:11}{wide_bar} {pos}/{len} frames, {eta} left")?;
    let mut runner = Runner {
        args,
        rig,
        platform: Platform::default(),
        bar: ProgressBar::new(frames).with_style(style),
        outputs: &mut outputs,
        results: None,
        verdict: Verdict::Passed,
    };
    // If a scene fails, those before it are still reported, but they replace no file.
    let measured = workloads.iter().try_for_each(|workload| runner.measure(workload));
    let Runner { bar, results, verdict, .. } = runner;
    bar.finish_and_clear();
    let Some(mut results) = results else { return measured.map(|()| verdict) };
    results.peak_memory_bytes = peak_memory_bytes();

    let comparison = baseline.map(|baseline| compare(&baseline, &results, args.tolerance / 100.0));
    let comparison = comparison.unwrap_or_default();
    for line in table(&results).to_string().split('\n') {
        print(line)?;
    }
    for line in &comparison.lines {
        print(line)?;
    }
    let json = json_file.map_or(Ok(()), |file| {
        outputs.write(file, |out| Ok(serde_json::to_writer_pretty(out, &results)?))
    });
    let report = report_file.map_or(Ok(()), |file| {
        outputs.write(file, |out| write!(out, "{}", html(&results, &comparison.lines)))
    });
    measured.and(json).and(report)?;
    outputs.commit()?;
    if let regressions @ 1.. = comparison.regressions {
        terminal::error(format_args!("{regressions} of the figures grew by more than their noise"));
        return Ok(Verdict::Failed);
    }
    Ok(verdict)
}

/// Reads the results that `--compare` names, and checks that this run can be compared with them.
fn read_baseline(args: &Args, workloads: &[Workload]) -> Result<Option<Results>> {
    let Some(path) = &args.compare else { return Ok(None) };
    let baseline = Results::read(path)?;
    let has = |workload: &Workload| baseline.scenes.iter().any(|it| it.name == workload.name());
    ensure!(workloads.iter().any(has), "the results to compare with have none of these scenes");
    let frames = baseline.scenes.iter().map(|scene| scene.frames).chain([args.frames as usize]);
    ensure!(
        frames.min() >= Some(MIN_FRAMES),
        "both runs need --frames {MIN_FRAMES} or more, to estimate the noise"
    );
    Ok(Some(baseline))
}

fn image_name(workload: &Workload) -> String {
    format!("{}.png", workload.name())
}

/// Measures scenes one after another, in one window.
struct Runner<'a> {
    args: &'a Args,
    /// Replaces each game's own.
    rig: Option<Rig>,
    platform: Platform,
    bar: ProgressBar,
    outputs: &'a mut Outputs,
    /// `None` until the first scene has shown which device is in use.
    results: Option<Results>,
    verdict: Verdict,
}

impl Runner<'_> {
    fn measure(&mut self, workload: &Workload) -> Result<()> {
        let args = self.args;
        let name = workload.name();
        let game = workload.game();
        self.bar.set_message(name);
        let rig = self.rig.clone().map_or_else(|| built_in_rig(game), Ok)?;
        let mut run = Run::new(workload.setup(args), rig);
        args.device.apply(&mut run);
        run.scales_with_desktop = false;
        run.players = Players::Bots;
        run.platform = self.platform.clone();
        run.sound = SoundOutput::Off;
        run.steady_fps = Some(FIXED_FPS);
        run.preferences.vsync = args.vsync;
        run.headset = if args.xr { HeadsetUse::Required } else { HeadsetUse::Never };
        run.display = if args.windowed {
            Display::Window { title: format!("Sightline: bench {name}"), fps: None }
        } else {
            Display::Headless { fps: FIXED_FPS, drawing: Drawing::Everything }
        };

        let mut host = BenchHost::new(args, workload, &self.bar);
        let summary = game.play(run, &mut host).map_err(|error| anyhow!("{name}: {error}"))?;
        interrupt::check()?;
        let last_frame = host.take_last_frame();
        let (sampler, conditions) =
            host.finish().with_context(|| format!("{name} was not measured"))?;

        let mut scene = sampler.summarize(name, args.windowed || args.xr);
        scene.count = workload.count(args);
        self.results.get_or_insert_with(|| new_results(args, conditions)).scenes.push(scene);
        self.verdict = self.verdict.max(validation_verdict(&summary));
        if let Some((folder, image)) = args.pictures.as_ref().zip(last_frame) {
            let path = folder.join(image_name(workload));
            self.outputs.write_series_image("--pictures", &path, &image)?;
        }
        Ok(())
    }
}

fn new_results(args: &Args, Conditions { device, size, quality }: Conditions) -> Results {
    let mut results = Results::new(device.name, device.driver, size.into());
    results.cpu = cpu_model();
    let display = match (args.xr, args.windowed) {
        (true, true) => "headset and window",
        (true, false) => "headset",
        (false, true) => "window",
        (false, false) => "headless",
    };
    let settings = [
        ("sightline", json!(env!("CARGO_PKG_VERSION"))),
        ("build", json!(if cfg!(debug_assertions) { "dev, which is slower" } else { "release" })),
        ("tracy", json!(cfg!(any(feature = "tracy", feature = "tracy-remote")))),
        ("system", json!(format!("{} {}", std::env::consts::OS, std::env::consts::ARCH))),
        ("threads", json!(std::thread::available_parallelism().map_or(0, usize::from))),
        ("software_driver", json!(device.kind == DeviceKind::Software)),
        ("quality", json!(quality)),
        ("display", json!(display)),
        ("vsync", json!(args.vsync)),
        ("validation", json!(args.device.validates())),
        ("players", json!(args.players)),
        ("seed", json!(args.seed)),
        ("warm_up", json!(args.warm_up)),
        ("frames", json!(args.frames)),
    ];
    results.settings.extend(settings.map(|(name, value)| (name.to_owned(), value)));
    for (name, path) in [("rig", &args.rig), ("level", &args.level)] {
        let path = path.as_ref().map(|path| json!(path.to_string_lossy()));
        results.settings.extend(path.map(|path| (name.to_owned(), path)));
    }
    results
}
