//! `cargo xtask gallery`: renders the screenshots for the README, the manual and the hub.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::cargo;
use crate::packages::{self, Purpose};

/// Each line is a screenshot's name, then its arguments for `sightline play`.
const LIST: &str = "docs/images/gallery.txt";

/// The line that is rendered as an animation, for the top of the README.
const ANIMATION: &str = "comparison";
const TO_WEBP: &str = "-y -loglevel error -an -c:v libwebp_anim -quality 30 -loop 0";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Render only the screenshots whose names contain this.
    filter: Option<String>,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let path = cargo::root().join(LIST);
    let list = fs::read_to_string(&path).with_context(|| format!("cannot read {LIST}"))?;
    let pictures: Vec<_> = list
        .lines()
        .filter(|line| !line.starts_with('#'))
        .filter_map(|line| line.split_once(' '))
        .filter(|(name, _)| name.contains(args.filter.as_deref().unwrap_or_default()))
        .collect();
    ensure!(!pictures.is_empty(), "{LIST} has no such picture");

    packages::ensure(Purpose::Play)?;
    let sightline = cargo::build_sightline(false)?;
    let games = cargo::games()?;
    for (name, play_args) in pictures {
        let render = |options: &str, picture: PathBuf| {
            let mut play = Command::new(&sightline);
            play.arg("play").args(play_args.split_whitespace()).current_dir(cargo::root());
            play.args(["--demo", "--headless"]);
            cargo::run(play.args(options.split_whitespace()).arg(picture))
        };
        if name == ANIMATION {
            let video = cargo::root().join("target").join("comparison.mp4");
            render("--quality minimum --size 880x280 --fps 25 --video", video.clone())?;
            let mut ffmpeg = Command::new("ffmpeg");
            ffmpeg.arg("-i").arg(video).args(TO_WEBP.split_whitespace());
            cargo::run(ffmpeg.arg(path.with_file_name(format!("{name}.webp"))))?;
            continue;
        }
        if name != "tour" {
            render(
                "--quality full --size 1280x720 --screenshot",
                path.with_file_name(format!("{name}.png")),
            )?;
        }
        if name == "tour" || games.iter().any(|game| game == name) {
            render(
                "--quality full --size 640x360 --no-hud --screenshot",
                cargo::root().join(format!("genres/app/pictures/{name}.jpg")),
            )?;
        }
    }
    Ok(())
}
