//! `sightline clip`: works with keyframed camera clips.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde_json::{Map, Value, json};
use sightline_camera::clips::{Channel, Timeline};

use crate::verdict::{Verdict, say};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Print a camera's channels at one time, as a JSON object.
    Sample(SampleArgs),
}

#[derive(clap::Args)]
pub(crate) struct SampleArgs {
    /// A camera clip or a scene clip.
    file: PathBuf,
    /// The time. Past the clip's end, its last pose holds.
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    at: f64,
    /// Which of a scene clip's cameras, where it has several.
    #[arg(long, value_name = "NAME")]
    camera: Option<String>,
    /// Start again at the clip's end.
    #[arg(long = "loop")]
    looping: bool,
}

pub(super) fn run(Command::Sample(args): &Command) -> Result<Verdict> {
    let (clip, file) = (sightline_lab::read_clip(&args.file)?, args.file.display());
    clip.warnings().iter().for_each(|warning| say(format_args!("warning: {file}: {warning}")));
    let tracks =
        clip.camera(args.camera.as_deref()).with_context(|| format!("{file}: --camera"))?;

    let mut timeline = Timeline::new(clip.duration_s())?;
    timeline.set_looping(args.looping);
    timeline.seek(args.at).context("--at")?;
    let channels = tracks.sample(timeline.sample(1.0).unwrap_or_default());

    let value =
        |channel: &Channel| Some((channel.name().to_owned(), json!(channels.get(*channel)?)));
    let mut object: Map<_, _> = Channel::ALL.iter().filter_map(value).collect();
    object.insert("forward".to_owned(), json!(channels.forward()));
    writeln!(io::stdout(), "{}", Value::Object(object))?;
    Ok(Verdict::Passed)
}
