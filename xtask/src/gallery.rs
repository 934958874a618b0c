//! `cargo xtask gallery`: renders the screenshots for the README, the manual and the hub.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::cargo;
use crate::packages::{self, Purpose};

/// Each line is a screenshot's name, then its arguments for `sightline play`.
const LIST: &str = "docs/images/gallery.txt";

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
        let render = |size: &str, picture: PathBuf| {
            let mut play = Command::new(&sightline);
            play.arg("play").args(play_args.split_whitespace()).current_dir(cargo::root());
            play.args([
                "--demo",
                "--headless",
                "--quality",
                "full",
                "--size",
                size,
                "--screenshot",
            ]);
            cargo::run(play.arg(picture))
        };
        render("1280x720", path.with_file_name(format!("{name}.png")))?;
        if games.iter().any(|game| game == name) {
            render("640x360", cargo::root().join(format!("genres/app/pictures/{name}.jpg")))?;
        }
    }
    Ok(())
}
