//! `sightline bench`.

mod args;
mod timer;

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;
use sightline_engine::frame::{Display, Drawing, HeadsetUse, Platform, Players, Run};
use sightline_engine::gpu::DeviceKind;

use super::device::judge_validation;
use super::play::own_rig;
use crate::bench::{FEWEST_FRAMES, Results, compare, html, peak_memory_bytes, table};
use crate::output::{Output, check_distinct, given};
use crate::verdict::{Verdict, say};
pub(crate) use args::Args;
use args::Subject;
use timer::{Conditions, Timer};

/// Game time advances by 1/this a frame, whatever the frame took, so that every run does the same work.
const STEADY_FPS: f64 = 60.0;

pub(crate) fn run(args: &Args) -> Result<Verdict> {
    let subjects = args.subjects()?;
    let earlier = args.compare.as_deref().map(Results::read).transpose()?;
    if let Some(earlier) = &earlier {
        let has = |subject: &Subject| earlier.scenes.iter().any(|it| it.name == subject.name());
        ensure!(subjects.iter().any(has), "the results to compare with have none of these scenes");
        let frames = earlier.scenes.iter().map(|scene| scene.frames).chain([args.frames as usize]);
        ensure!(
            frames.min() >= Some(FEWEST_FRAMES),
            "both runs need --frames {FEWEST_FRAMES} or more, or noise cannot be told from a change"
        );
    }
    let [json, report] = check_outputs(args)?;

    let frames = subjects.len() as u64 * u64::from(args.warm_up + args.frames);
    let style = ProgressStyle::with_template("{msg:11}{wide_bar} {pos}/{len} frames, {eta} left")?;
    let (bar, console) = (ProgressBar::new(frames).with_style(style), Platform::default());
    let (mut results, mut verdict) = (None, Verdict::Passed);
    for subject in &subjects {
        let measured = measure(args, subject, &console, &bar, &mut results);
        verdict = verdict.max(measured.inspect_err(|_| bar.finish_and_clear())?);
    }
    bar.finish_and_clear();
    let mut results = results.context("there is no scene to measure")?;
    results.peak_memory_bytes = peak_memory_bytes();

    let comparison = earlier.map(|earlier| compare(&earlier, &results, args.tolerance / 100.0));
    let lines = comparison.as_ref().map_or(&[][..], |comparison| &comparison.lines);
    json.map(|output| output.write(&serde_json::to_vec_pretty(&results)?)).transpose()?;
    report.map(|output| output.write(html(&results, lines).to_string().as_bytes())).transpose()?;
    let mut out = io::stdout().lock();
    writeln!(out, "{}", table(&results))?;
    lines.iter().try_for_each(|line| writeln!(out, "{line}"))?;
    if let Some(regressions @ 1..) = comparison.map(|comparison| comparison.regressions) {
        say(format_args!("error: {regressions} of the times grew by more than their noise"));
        verdict = Verdict::Failed;
    }
    Ok(verdict)
}

/// Tries each file before minutes are spent on measuring.
fn check_outputs(args: &Args) -> Result<[Option<Output>; 2]> {
    let outputs = given([("--json", args.json.as_deref()), ("--report", args.report.as_deref())]);
    check_distinct(&given([("--compare", args.compare.as_deref())]), &outputs)?;
    if let Some(folder) = &args.pictures {
        fs::create_dir_all(folder)
            .with_context(|| format!("cannot make the folder {}", folder.display()))?;
    }
    let check = |path: &Option<PathBuf>| path.as_deref().map(Output::check).transpose();
    Ok([check(&args.json)?, check(&args.report)?])
}

/// Plays one scene, and adds it to the results, which the first one starts.
fn measure(
    args: &Args,
    subject: &Subject,
    console: &Platform,
    bar: &ProgressBar,
    results: &mut Option<Results>,
) -> Result<Verdict> {
    let (name, game) = (subject.name(), subject.game());
    bar.set_message(name);
    let mut run = Run::new(subject.setup(args), own_rig(game)?);
    args.device.apply(&mut run);
    (run.players, run.console, run.steady_fps) = (Players::Bots, console.clone(), Some(STEADY_FPS));
    run.preferences.vsync = args.vsync;
    run.headset = if args.xr { HeadsetUse::Required } else { HeadsetUse::Never };
    run.display = match args.windowed {
        true => Display::Window { title: format!("Sightline: bench {name}"), fps: None },
        false => Display::Headless { fps: STEADY_FPS, drawing: Drawing::Everything },
    };
    let picture =
        args.pictures.as_ref().map(|folder| Output::check(&folder.join(format!("{name}.png"))));
    let mut timer = Timer::new(args, subject, bar, picture.transpose()?);
    let summary = game.play(run, &mut timer).map_err(|error| anyhow!("{name}: {error}"))?;
    let (meter, conditions) = timer.finish().with_context(|| format!("{name} was not measured"))?;

    let mut scene = meter.sum_up(name, args.windowed || args.xr);
    scene.count = subject.count(args);
    results.get_or_insert_with(|| begin_results(args, conditions)).scenes.push(scene);
    Ok(judge_validation(&summary))
}

fn begin_results(args: &Args, Conditions { device, size, quality }: Conditions) -> Results {
    let mut results = Results::new(device.name, device.driver, size.into());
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
    results
}
