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
use sightline_engine::input::Source;
use sightline_sim::tick::{Outcome, RecordingError, Setup};

use super::device::{DeviceArgs, judge_validation};
use crate::deck::Deck;
use crate::inspector::{Inspector, RigText};
use crate::menus::Keeper;
use crate::settings::Store;
use crate::verdict::{Verdict, say};
pub(crate) use args::{Args, ShowArgs};
use args::{DisplayArgs, FileArgs};
use files::{Files, Inputs};
use rig_file::RigFile;

/// How long bots show one game for, when nobody is at the hub.
const ATTRACTION_S: f64 = 30.0;
const HEADLESS_FPS: f64 = 60.0;
/// Nobody can close a headless run, so one that nothing decides ends after this long.
const HEADLESS_LIMIT: Duration = Duration::from_secs(300);

pub(crate) fn run(args: &Args) -> Result<Verdict> {
    let game = args.game;
    let (rig_file, rig) = match &args.rig {
        Some(path) => RigFile::open(path).map(|(file, rig)| (Some(file), rig))?,
        None => (None, own_rig(game)?),
    };
    let (setup, players) = setup::choose(args)?;
    let mut run = Run::new(setup, rig);
    run.players = players;
    if args.share_keyboard {
        run.seating = vec![Source::Desk, Source::HalfKeyboard];
    }
    let inputs = Inputs { rig: args.rig.as_deref(), replay: args.replay.as_deref(), clip: None };
    let mut store = store_for(&args.show);
    let showing = Showing { game, args: &args.show, inputs, rig_file, is_attraction: false };
    showing.start(run, &mut store).map(|(verdict, _)| verdict)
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
    let inputs = Inputs { clip: Some(file), ..Inputs::default() };
    let showing = Showing { game, args, inputs, rig_file: None, is_attraction: false };
    showing.start(Run::new(setup, rig), &mut store_for(args)).map(|(verdict, _)| verdict)
}

/// Plays in the hub's window, and says as well whether that has been closed.
pub(super) fn from_hub(
    game: &Game,
    run: Run,
    device: &DeviceArgs,
    store: &mut Store,
    is_attraction: bool,
) -> Result<(Verdict, bool)> {
    let mut args =
        ShowArgs { seconds: is_attraction.then_some(ATTRACTION_S), ..ShowArgs::default() };
    args.display.device = device.clone();
    Showing { game, args: &args, inputs: Inputs::default(), rig_file: None, is_attraction }
        .start(run, store)
}

pub(super) fn own_rig(game: &Game) -> Result<Rig> {
    game.rig().with_context(|| format!("{} has no built-in rig; give --rig", game.name))
}

/// A run that nobody sees is the same on every machine, so it takes nobody's settings.
fn store_for(args: &ShowArgs) -> Store {
    if args.display.headless && !args.display.xr { Store::default() } else { Store::open() }
}

/// A game, and all that the command line says of how to show it.
struct Showing<'a> {
    game: &'a Game,
    args: &'a ShowArgs,
    inputs: Inputs<'a>,
    rig_file: Option<RigFile>,
    /// Bots play it until somebody comes.
    is_attraction: bool,
}

impl Showing<'_> {
    fn start(self, mut run: Run, store: &mut Store) -> Result<(Verdict, bool)> {
        let Self { game, args, inputs, .. } = self;
        run.preferences = store.settings.preferences(game.name);
        self.plan(&mut run)?;
        let rig = match inputs.rig {
            Some(path) => RigText::in_file(game.name, path),
            None => RigText::built_in(game.name, game.rig_toml().unwrap_or_default()),
        };
        let keeper = Keeper::new(store, game.name, run.preferences);
        let deck = Deck::new(keeper, Inspector::new(rig), self.is_attraction.then_some(game.name));
        let mut files = Files::open(game.name, args, inputs, self.rig_file, deck, &mut run)?;
        match game.play(run, &mut files) {
            Ok(summary) => {
                files.finish(&summary)?;
                Ok((report(game.name, &summary), summary.is_closed))
            }
            Err(error) => {
                files.abandon();
                explain(error, &args.files, inputs.replay).map(|verdict| (verdict, false))
            }
        }
    }

    fn plan(&self, run: &mut Run) -> Result<()> {
        let Self { game, args, .. } = self;
        let display = &args.display;
        if !self.is_attraction {
            run.headset = headset_use(game, display)?;
        }
        display.device.apply(run);
        run.length = args.seconds.map(Duration::from_secs_f64);
        if display.headless {
            let fps = display.fps.unwrap_or(HEADLESS_FPS);
            run.display = Display::Headless { fps, drawing: drawing(args) };
            run.ends_at_outcome = run.length.is_none();
            run.length.get_or_insert(HEADLESS_LIMIT);
        } else {
            let title = format!("Sightline: {}", game.name);
            run.display = Display::Window { title, fps: display.fps };
        }
        Ok(())
    }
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
    } else if args.display.device.validates() {
        Drawing::Every(args.display.fps.unwrap_or(HEADLESS_FPS).ceil() as u64)
    } else {
        Drawing::Opening
    }
}

fn report(game: &str, summary: &Summary) -> Verdict {
    let Summary { frames, ticks, state_hash, .. } = summary;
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
    judge_validation(summary)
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
