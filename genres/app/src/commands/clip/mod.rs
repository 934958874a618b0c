//! `sightline clip`: works with keyframed camera clips, and with animated glTF cameras.

mod film;

use std::io::{self, Write};
use std::path::{PathBuf, absolute};

use anyhow::{Context, Result};
use serde_json::{Map, Value, json};
use sightline_camera::clips::{Channel, Timeline};
use sightline_games::Preview;
use sightline_sim::tick::Setup;

use super::play::{self, ShowArgs};
use crate::verdict::Verdict;
use film::{Film, FilmArgs};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Print a camera's channels at one time, as a JSON object.
    Sample(SampleArgs),
    /// Watch a clip, and pause, scrub and speed it.
    Play(Box<PlayArgs>),
}

#[derive(clap::Args)]
pub(crate) struct SampleArgs {
    #[command(flatten)]
    film: FilmArgs,
    /// The time. Past the clip's end, its last pose holds.
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    at: f64,
}

#[derive(clap::Args)]
pub(crate) struct PlayArgs {
    #[command(flatten)]
    film: FilmArgs,
    /// Show it in this glTF level, whose nodes a scene clip's bones move [default: a glTF file's own
    /// scene, or a plain yard].
    #[arg(long, value_name = "F.glb")]
    level: Option<PathBuf>,
    #[command(flatten)]
    show: ShowArgs,
}

pub(super) fn run(command: &Command) -> Result<Verdict> {
    match command {
        Command::Sample(args) => sample(args),
        Command::Play(args) => preview(args),
    }
}

fn sample(args: &SampleArgs) -> Result<Verdict> {
    let film = Film::open(&args.film, false)?;
    let mut timeline = Timeline::new(film.duration_s)?;
    timeline.set_looping(args.film.looping);
    timeline.seek(args.at).context("--at")?;
    let channels = film.sample(timeline.sample(1.0).unwrap_or_default());

    let value =
        |channel: &Channel| Some((channel.name().to_owned(), json!(channels.get(*channel)?)));
    let mut object: Map<_, _> = Channel::ALL.iter().filter_map(value).collect();
    object.insert("forward".to_owned(), json!(channels.forward()));
    writeln!(io::stdout(), "{}", Value::Object(object))?;
    Ok(Verdict::Passed)
}

fn preview(args: &PlayArgs) -> Result<Verdict> {
    let film = Film::open(&args.film, true)?;
    let mut setup = Setup::new(1, 0);
    let own_level = film.clip.is_none().then_some(&args.film.file);
    setup.level = args.level.as_ref().or(own_level).map(absolute).transpose()?;
    setup.spawn = Some(film.start());
    setup.options.insert(Preview::SECONDS.to_owned(), film.duration_s.to_string());
    setup.options.extend(film.clip.as_ref().map(|clip| (Preview::CLIP.to_owned(), clip.to_json())));
    if args.film.looping {
        setup = setup.with_switch(Preview::LOOP);
    }
    play::show(&Preview::GAME, setup, film.rig()?, &args.film.file, &args.show)
}
