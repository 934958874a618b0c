//! `sightline tour`: bots play a chapter of each game, through a naive camera and through its own.

mod chapters;
mod guide;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::builder::PossibleValuesParser;
use sightline_engine::frame::{Display, Drawing, Platform, Players, Run, Summary};
use sightline_engine::sound::SoundOutput;
use sightline_games::GAMES;
use sightline_lab::DEFAULT_SEED;
use sightline_sim::tick::Setup;

use super::device::{DeviceArgs, ensure_display, number, validation_verdict};
use super::play::{self, FPS, HEADLESS_FPS, SECONDS};
use super::video::Video;
use crate::inspector::{Inspector, RigText};
use crate::menus::Autosave;
use crate::output::{Force, Outputs};
use crate::overlay_ui::OverlayUi;
use crate::settings::SettingsStore;
use crate::verdict::Verdict;
use crate::{interrupt, terminal};
use chapters::{CHAPTER_LENGTH, CHAPTERS, Chapter};
use guide::{Guide, Next};

#[derive(clap::Args, Default)]
pub(crate) struct Args {
    /// Start at this game's chapter.
    #[arg(long, value_name = "GAME", value_parser = PossibleValuesParser::new(CHAPTERS.map(|it| it.game)))]
    from: Option<String>,
    /// Open no window, and run as fast as possible.
    #[arg(long)]
    headless: bool,
    /// With --headless: end after this much of the tour.
    #[arg(long, value_name = "S", requires = "headless", allow_negative_numbers = true, value_parser = |text: &str| number(text, SECONDS))]
    seconds: Option<f64>,
    /// With --headless: do not use Vulkan at all.
    #[arg(long, requires = "headless", conflicts_with_all = ["video", "validate"])]
    no_render: bool,
    /// Frames per second: the exact rate with --headless [default: 60], or a limit in a window.
    #[arg(long, value_name = "HZ", allow_negative_numbers = true, value_parser = |text: &str| number(text, FPS))]
    fps: Option<f64>,
    /// With --headless: every frame and the sound, as a video at --fps. It needs ffmpeg.
    #[arg(long, value_name = "F.mp4", requires = "headless")]
    video: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    device: DeviceArgs,
}

pub(crate) fn run(args: &Args) -> Result<Verdict> {
    interrupt::install_handler();
    // A headless run ignores the user's settings, so that it is the same on every machine.
    let mut store = if args.headless { SettingsStore::default() } else { SettingsStore::open() };
    let summary = play_chapters(args, &Platform::default(), &mut store)?;
    ensure_display(&summary)?;
    Ok(validation_verdict(&summary))
}

/// Plays the tour in the hub's window.
pub(super) fn from_hub(
    device: &DeviceArgs,
    platform: &Platform,
    store: &mut SettingsStore,
) -> Result<Summary> {
    play_chapters(&Args { device: device.clone(), ..Args::default() }, platform, store)
}

/// Returns the last chapter's summary, with the validation messages of them all counted.
fn play_chapters(args: &Args, platform: &Platform, store: &mut SettingsStore) -> Result<Summary> {
    let first = CHAPTERS.iter().position(|it| Some(it.game) == args.from.as_deref());
    let mut index = first.unwrap_or(0);
    let mut remaining = args.seconds.map_or(Duration::MAX, Duration::from_secs_f64);
    let mut outputs = Outputs::new(args.force);
    let mut video = None;
    let mut validation_errors = 0;
    let summary = loop {
        let chapter = &CHAPTERS[index];
        let game = GAMES.iter().find(|game| game.name == chapter.game).context("no such game")?;
        let mut run = Run::new(Setup::new(1, DEFAULT_SEED), play::built_in_rig(game)?);
        run.compared = Some(play::with_naive(game)?);
        run.platform = platform.clone();
        run.preferences = store.settings.preferences(game.name);
        configure(&mut run, chapter, args, remaining);
        if let Some(path) = &args.video {
            let fps = args.fps.unwrap_or(HEADLESS_FPS);
            let video = match &mut video {
                Some(video) => video,
                None => video.insert(Video::start(path, run.size, fps, &mut outputs)?),
            };
            if SoundOutput::IS_BUILT {
                run.sound = SoundOutput::Wav(video.begin_sound(&outputs)?);
            }
        }

        let inspector = Inspector::new(RigText::built_in(game.name, game.rig_toml().unwrap_or("")));
        let overlay =
            OverlayUi::new(Autosave::new(store, game.name, run.preferences), inspector, None);
        let mut guide = Guide::new(chapter, overlay, video.as_mut(), !args.headless);
        let mut summary = game.play(run, &mut guide).map_err(anyhow::Error::msg)?;
        let next = guide.next();
        if let Some([own, naive]) = summary.findings {
            terminal::message(format_args!(
                "{}: {own} findings, and {naive} in the first attempt",
                game.name
            ));
        }
        validation_errors += summary.validation_errors;
        summary.validation_errors = validation_errors;
        remaining = remaining.saturating_sub(summary.length);
        index = match next {
            Next::Forward => index + 1,
            Next::Back => index.saturating_sub(1),
            Next::End => break summary,
        };
        if index == CHAPTERS.len() || summary.is_closed || remaining.is_zero() {
            break summary;
        }
    };
    if let Some(video) = video {
        video.finish(&mut outputs)?;
    }
    outputs.commit()?;
    Ok(summary)
}

fn configure(run: &mut Run, chapter: &Chapter, args: &Args, remaining: Duration) {
    args.device.apply(run);
    run.players = Players::Bots;
    run.setup.options.extend(chapter.switch.map(|name| (name.to_owned(), String::new())));
    run.skipped = Duration::from_secs(chapter.start_s);
    run.display = if args.headless {
        run.length = Some(remaining.min(CHAPTER_LENGTH));
        let drawing = if args.no_render { Drawing::Nothing } else { Drawing::Opening };
        Display::Headless { fps: args.fps.unwrap_or(HEADLESS_FPS), drawing }
    } else {
        Display::Window { title: format!("Sightline: tour, {}", chapter.game), fps: args.fps }
    };
}
