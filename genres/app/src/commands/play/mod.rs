//! `sightline play`.

mod args;
mod compare;
mod files;
mod host;
mod media;

mod screenshots;
mod setup;
mod watcher;

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use sightline_camera::Rig;
use sightline_camera::rig::Registry;
use sightline_engine::frame::{Display, Drawing, Game, HeadsetUse, Run, RunError, Summary};
use sightline_engine::input::Source;
use sightline_engine::sound::SoundError;
use sightline_lab::{built_in_name, find_rig};
use sightline_sim::tick::{Outcome, RecordingError, Setup};

use super::device::{DeviceArgs, ensure_display, validation_verdict};
use super::tools;
use crate::inspector::{Inspector, RigText};
use crate::menus::Autosave;
use crate::overlay_ui::OverlayUi;
use crate::settings::SettingsStore;
use crate::verdict::Verdict;
use crate::{interrupt, terminal};
pub(crate) use args::{Args, RunArgs};
use args::{DisplayArgs, FileArgs};
pub(super) use args::{FPS, SECONDS};
pub(super) use compare::with_naive;
use files::{Inputs, RunFiles};
use host::AppHost;
use watcher::Watcher;

/// How long the hub's attract mode shows each game.
const ATTRACT_MODE_S: f64 = 30.0;
pub(super) const HEADLESS_FPS: f64 = 60.0;
/// A headless run has no window to close, so one that reaches no outcome ends after this long.
const HEADLESS_LIMIT: Duration = Duration::from_secs(300);

pub(crate) fn run(args: &Args) -> Result<Verdict> {
    let game = args.game;
    let rig_name = args.rig.as_deref().and_then(|rig| built_in_name(rig, Path::new("")));
    let rig_file = args.rig.as_deref().filter(|_| rig_name.is_none());
    // The watcher starts before the read, so that a save in between is not missed.
    let rig_watcher = rig_file.map(Watcher::of_file);
    let compared_file = args.compare.as_deref().and_then(compare::file);
    let rig_watchers = [rig_watcher, compared_file.map(Watcher::of_file)];
    let rig = match &args.rig {
        Some(rig) => find_rig(rig, Path::new(""), &Registry::default())?,
        None => built_in_rig(game)?,
    };
    let (setup, players) = setup::choose(args, rig_name)?;
    let mut run = Run::new(setup, rig);
    run.players = players;
    let compared =
        args.compare.as_deref().map(|name| compare::choose(game, name, args.rig.as_deref()));
    run.compared = compared.transpose()?;
    if args.share_keyboard {
        run.seating = vec![Source::KeyboardMouse, Source::HalfKeyboard];
    }
    let inputs = Inputs {
        rig_file,
        rig_name,
        compared_file,
        replay: args.replay.as_deref(),
        ..Inputs::default()
    };
    Launch { game, args: &args.run, inputs, rig_watchers, is_attract_mode: false }.run_command(run)
}

/// Plays the clip in `file`, using `game` as its viewer.
pub(super) fn preview_clip(
    game: &Game,
    setup: Setup,
    rig: Rig,
    file: &Path,
    args: &RunArgs,
) -> Result<Verdict> {
    let FileArgs { record, scenario, .. } = &args.files;
    ensure!(
        record.is_none() && scenario.is_none(),
        "a clip has no input to record; leave out --record and --scenario"
    );
    let inputs = Inputs { clip: Some(file), ..Inputs::default() };
    let launch = Launch { game, args, inputs, rig_watchers: [None, None], is_attract_mode: false };
    launch.run_command(Run::new(setup, rig))
}

/// Plays a game in the hub's window.
pub(super) fn from_hub(
    game: &Game,
    run: Run,
    device: &DeviceArgs,
    store: &mut SettingsStore,
    is_attract_mode: bool,
) -> Result<Summary> {
    let mut args =
        RunArgs { seconds: is_attract_mode.then_some(ATTRACT_MODE_S), ..RunArgs::default() };
    args.display.device = device.clone();
    Launch {
        game,
        args: &args,
        inputs: Inputs::default(),
        rig_watchers: [None, None],
        is_attract_mode,
    }
    .play(run, store)
}

pub(super) fn built_in_rig(game: &Game) -> Result<Rig> {
    game.rig().with_context(|| format!("{} has no built-in rig; give --rig", game.name))
}

/// A game, and the options for running it.
struct Launch<'a> {
    game: &'a Game,
    args: &'a RunArgs,
    inputs: Inputs<'a>,
    /// For the files of `--rig` and `--compare`.
    rig_watchers: [Option<Watcher>; 2],
    /// Bots play until the user presses something.
    is_attract_mode: bool,
}

impl Launch<'_> {
    /// Plays the game as a command of its own, outside the hub.
    fn run_command(self, run: Run) -> Result<Verdict> {
        interrupt::install_handler();
        // A headless run ignores the user's settings, so that it is the same on every machine.
        let DisplayArgs { headless, xr, .. } = self.args.display;
        let reads_settings = !headless || xr;
        let mut store =
            if reads_settings { SettingsStore::open() } else { SettingsStore::default() };
        let settings = SettingsStore::user_path().filter(|_| reads_settings);
        let inputs = Inputs { settings: settings.as_deref(), ..self.inputs };
        let launch = Launch { inputs, ..self };
        match launch.play(run, &mut store) {
            Ok(summary) => {
                ensure_display(&summary)?;
                Ok(validation_verdict(&summary))
            }
            // A replay that diverges from its recording is a failed comparison, not bad input.
            Err(error) if error.downcast_ref().is_some_and(is_replay_mismatch) => {
                terminal::error(error);
                Ok(Verdict::Failed)
            }
            Err(error) => Err(error),
        }
    }

    fn play(self, mut run: Run, store: &mut SettingsStore) -> Result<Summary> {
        let Self { game, args, inputs, .. } = self;
        run.preferences = store.settings.preferences(game.name);
        self.configure(&mut run)?;
        let built_in = inputs.rig_name.and_then(Rig::builtin_toml).or(game.rig_toml());
        let rig = match inputs.rig_file {
            Some(path) => RigText::in_file(game.name, path),
            None => RigText::built_in(game.name, built_in.unwrap_or_default()),
        };
        let autosave = Autosave::new(store, game.name, run.preferences);
        let overlay = OverlayUi::new(
            autosave,
            Inspector::new(rig),
            self.is_attract_mode.then_some(game.name),
        );
        let models = setup::gltf_files(game, &run.setup);
        let model_watcher = Watcher::new(models.iter().flat_map(|(_, files)| files.clone()));
        let mut files = RunFiles::open(game.name, args, inputs, models, &mut run)?;
        if game.is_for_headset && args.files.scenario.is_some() {
            terminal::warning("a scenario holds no head tracking, so its rerun shows only the rig");
        }
        let level = run.setup.level.clone();
        let played = game.play(
            run,
            &mut AppHost::new(game.name, overlay, self.rig_watchers, model_watcher, &mut files),
        );
        match played {
            Ok(summary) => {
                files.commit(&summary)?;
                print_summary(game.name, &summary);
                Ok(summary)
            }
            Err(error) => {
                files.abandon();
                let level = level.filter(|_| matches!(error, RunError::Setup(_)));
                let wrong_kind = level.and_then(|level| tools().explain_not_gltf(&level));
                Err(wrong_kind.unwrap_or_else(|| name_file(error, &args.files, inputs.replay)))
            }
        }
    }

    fn configure(&self, run: &mut Run) -> Result<()> {
        let Self { game, args, .. } = self;
        let display = &args.display;
        if !self.is_attract_mode {
            run.headset = headset_use(game, display)?;
        }
        display.device.apply(run);
        run.controls.shows_hud = !display.no_hud;
        run.controls.shows_captions = !display.no_hud && !display.no_captions;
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

/// Which frames a headless run draws.
fn drawing(args: &RunArgs) -> Drawing {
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

fn print_summary(game: &str, summary: &Summary) {
    let Summary { frames, ticks, state_hash, .. } = summary;
    let outcome = match summary.outcome {
        Outcome::Running => "undecided",
        Outcome::Won => "won",
        Outcome::Lost => "lost",
    };
    let seconds = summary.length.as_secs_f64();
    terminal::message(format_args!(
        "{game}: {outcome}; {seconds:.1} s, {frames} frames, {ticks} ticks, state hash {state_hash:016x}"
    ));
    if let Some([own, compared]) = summary.findings {
        terminal::message(format_args!("Findings: {own} in view 0, and {compared} in view 1"));
    }
    if let Some(xr) = &summary.xr {
        terminal::message(format_args!(
            "{}: {} frames shown, {} missed",
            xr.runtime, xr.frames, xr.missed_frames
        ));
    }
    if !summary.dropped.is_zero() {
        let dropped_s = summary.dropped.as_secs_f64();
        terminal::note(format_args!(
            "frames were too long for the simulation, which dropped {dropped_s:.2} s"
        ));
    }
}

fn is_replay_mismatch(error: &RunError) -> bool {
    matches!(error, RunError::Recording(RecordingError::Mismatch { .. }))
}

/// Adds the file's name to an error. The engine has only a reader or a writer, and cannot name it.
fn name_file(error: RunError, files: &FileArgs, replay: Option<&Path>) -> anyhow::Error {
    let path = match &error {
        RunError::Recording(RecordingError::Write(_)) => files.record.as_deref(),
        RunError::Recording(_) => replay,
        RunError::Profile(_) => files.profile.as_deref(),
        RunError::Sound(SoundError::Wav(_)) => files.audio.as_deref().or(files.video.as_deref()),
        _ => None,
    };
    // `msg` hides the error's sources, which its own message already includes.
    let error = anyhow::Error::msg(error);
    match path {
        Some(path) => error.context(path.display().to_string()),
        None => error,
    }
}
