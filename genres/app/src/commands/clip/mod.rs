//! `sightline clip`: works with keyframed camera clips, and with animated glTF cameras.

mod animation;

use std::path::{PathBuf, absolute};

use anyhow::{Context, Result};
use serde_json::{Map, Value, json};
use sightline_camera::clips::{Channel, Timeline};
use sightline_games::Preview;
use sightline_sim::tick::Setup;

use super::play::{self, RunArgs};
use crate::terminal::print;
use crate::verdict::Verdict;
use animation::{AnimationArgs, CameraAnimation};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Print a camera's channels at one time, as a JSON object.
    Sample(SampleArgs),
    /// Play a clip, with pause, scrubbing and speed controls.
    Play(Box<PlayArgs>),
}

#[derive(clap::Args)]
pub(crate) struct SampleArgs {
    #[command(flatten)]
    animation: AnimationArgs,
    /// The time. Past the clip's end, its last pose holds.
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    at: f64,
}

#[derive(clap::Args)]
pub(crate) struct PlayArgs {
    #[command(flatten)]
    animation: AnimationArgs,
    /// Show it in this glTF level, whose nodes a scene clip's bones move [default: a glTF file's own
    /// scene, or a plain courtyard].
    #[arg(long, value_name = "F.glb")]
    level: Option<PathBuf>,
    #[command(flatten)]
    run: RunArgs,
}

pub(super) fn run(command: &Command) -> Result<Verdict> {
    match command {
        Command::Sample(args) => sample(args),
        Command::Play(args) => preview(args),
    }
}

fn sample(args: &SampleArgs) -> Result<Verdict> {
    let animation = CameraAnimation::open(&args.animation, false)?;
    let mut timeline = Timeline::new(animation.duration_s)?;
    timeline.set_looping(args.animation.looping);
    timeline.seek(args.at).context("--at")?;
    let channels = animation.sample(timeline.sample(1.0).unwrap_or_default());

    let value =
        |channel: &Channel| Some((channel.name().to_owned(), json!(channels.get(*channel)?)));
    let mut object: Map<_, _> = Channel::ALL.iter().filter_map(value).collect();
    object.insert("forward".to_owned(), json!(channels.forward()));
    print(Value::Object(object))?;
    Ok(Verdict::Passed)
}

fn preview(args: &PlayArgs) -> Result<Verdict> {
    let animation = CameraAnimation::open(&args.animation, true)?;
    let mut setup = Setup::new(1, 0);
    let gltf_scene = animation.clip.is_none().then_some(&args.animation.file);
    setup.level = args.level.as_ref().or(gltf_scene).map(absolute).transpose()?;
    setup.spawn = Some(animation.start_position());
    setup.options.insert(Preview::SECONDS.to_owned(), animation.duration_s.to_string());
    if let Some(clip) = &animation.clip {
        setup.options.insert(Preview::CLIP.to_owned(), clip.to_json());
    }
    if args.animation.looping {
        setup = setup.with_switch(Preview::LOOP);
    }
    play::preview_clip(&Preview::GAME, setup, animation.rig()?, &args.animation.file, &args.run)
}
