//! `sightline play`.

mod args;
mod files;
mod pictures;
mod rig_file;
mod setup;

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use sightline_camera::Rig;
use sightline_engine::frame::{Display, Drawing, Game, HeadsetUse, Run, RunError, Summary};
use sightline_sim::tick::{Outcome, RecordingError, Setup};

use crate::verdict::{Verdict, say};
pub(crate) use args::{Args, ShowArgs};
use args::{DisplayArgs, FileArgs};
use files::{Files, Inputs};
use rig_file::RigFile;

const HEADLESS_FPS: f64 = 60.0;
/// Nobody can close a headless run, so one that nothing decides ends after this long.
const HEADLESS_LIMIT: Duration = Duration::from_secs(300);

pub(crate) fn run(args: &Args) -> Result<Verdict> {
    let name = args.game.name;
    let (rig_file, rig) = match &args.rig {
        Some(path) => RigFile::open(path).map(|(file, rig)| (Some(file), rig))?,
        None => (
            None,
            Rig::builtin(name)
                .with_context(|| format!("{name} has no built-in rig; give --rig"))?,
        ),
    };
    let (setup, players) = setup::choose(args)?;
    let mut run = Run::new(setup, rig);
    run.players = players;
    let inputs = Inputs { rig: args.rig.as_deref(), replay: args.replay.as_deref(), clip: None };
    start(args.game, run, rig_file, inputs, &args.show)
}

/// Shows what is no game of the registry's: the clip in `file`.
pub(super) fn show(
    game: &Game,
    setup: Setup,
    rig: Rig,
    file: &Path,
    args: &ShowArgs,
) -> Result<Verdict> {
    let FileArgs { record, scenario, .. } = &args.files;
    ensure!(
        record.is_none() && scenario.is_none(),
        "a clip is its own record: leave out --record and --scenario"
    );
    start(game, Run::new(setup, rig), None, Inputs { clip: Some(file), ..Inputs::default() }, args)
}

fn start(
    game: &Game,
    run: Run,
    rig_file: Option<RigFile>,
    inputs: Inputs<'_>,
    args: &ShowArgs,
) -> Result<Verdict> {
    let mut run = plan(game, run, args)?;
    let mut files = Files::open(game.name, args, inputs, rig_file, &mut run)?;
    match game.play(run, &mut files) {
        Ok(summary) => {
            files.finish(&summary)?;
            Ok(report(game.name, &summary))
        }
        Err(error) => {
            files.abandon();
            explain(error, &args.files, inputs.replay)
        }
    }
}

fn plan(game: &Game, mut run: Run, args: &ShowArgs) -> Result<Run> {
    let display = &args.display;
    run.headset = headset_use(game, display)?;
    (run.size, run.quality) = (display.size, display.quality);
    (run.gpu.name, run.gpu.validate) = (display.gpu.clone(), display.validate);
    run.length = args.seconds.map(Duration::from_secs_f64);
    if display.headless {
        run.display =
            Display::Headless { fps: display.fps.unwrap_or(HEADLESS_FPS), drawing: drawing(args) };
        run.ends_at_outcome = run.length.is_none();
        run.length.get_or_insert(HEADLESS_LIMIT);
    } else {
        run.display =
            Display::Window { title: format!("Sightline: {}", game.name), fps: display.fps };
    }
    Ok(run)
}

fn headset_use(game: &Game, display: &DisplayArgs) -> Result<HeadsetUse> {
    ensure!(
        game.is_for_headset || !display.xr,
        "{} is not for a headset; leave out --xr, or play vr",
        game.name
    );
    Ok(if display.xr {
        HeadsetUse::Required
    } else if game.is_for_headset && !display.headless {
        HeadsetUse::IfPresent
    } else {
        HeadsetUse::Never
    })
}

fn drawing(args: &ShowArgs) -> Drawing {
    if args.display.no_render {
        Drawing::Nothing
    } else if args.display.draw_all || args.files.profile.is_some() {
        Drawing::Everything
    } else if args.display.validate {
        Drawing::Samples
    } else {
        Drawing::Opening
    }
}

fn report(game: &str, summary: &Summary) -> Verdict {
    let Summary { frames, ticks, state_hash, validation_errors, .. } = summary;
    let outcome = match summary.outcome {
        Outcome::Running => "undecided",
        Outcome::Won => "won",
        Outcome::Lost => "lost",
    };
    let seconds = summary.length.as_secs_f64();
    say(format_args!(
        "{game}: {outcome}; {seconds:.1} s, {frames} frames, {ticks} ticks, state hash {state_hash:016x}"
    ));
    if let Some(xr) = &summary.xr {
        say(format_args!(
            "{}: {} frames shown, {} missed",
            xr.runtime, xr.frames, xr.missed_frames
        ));
    }
    if !summary.dropped.is_zero() {
        let dropped_s = summary.dropped.as_secs_f64();
        say(format_args!(
            "note: frames were too long for the simulation, which dropped {dropped_s:.2} s"
        ));
    }
    if *validation_errors == 0 {
        return Verdict::Passed;
    }
    say(format_args!("error: Vulkan validation gave {validation_errors} messages"));
    Verdict::Failed
}

/// Adds the file that the engine cannot name. A replay that parts from its recording is a failed
/// comparison, and not bad input.
fn explain(error: RunError, files: &FileArgs, replay: Option<&Path>) -> Result<Verdict> {
    let path = match &error {
        RunError::Recording(RecordingError::Write(_)) => files.record.as_deref(),
        RunError::Recording(_) => replay,
        RunError::Profile(_) => files.profile.as_deref(),
        _ => None,
    };
    let place = path.map(|path| format!("{}: ", path.display())).unwrap_or_default();
    if matches!(error, RunError::Recording(RecordingError::Mismatch { .. })) {
        say(format_args!("error: {place}{error}"));
        return Ok(Verdict::Failed);
    }
    anyhow::bail!("{place}{error}")
}
