//! One camera's moves, from a clip or from a glTF file.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use glam::DVec3;
use sightline_camera::clips::{Channels, Clip, Play, Tracks};
use sightline_camera::stages::{Slot, aim, body};
use sightline_camera::{Camera, Pose, Rig};
use sightline_games::Preview;
use sightline_lab::FileKind;
use sightline_sim::gltf::{self, Flight};

use crate::verdict::say;

/// Where a clip's camera stands along an axis that has no track.
const STANDING: DVec3 = DVec3::new(0.0, 1.7, 0.0);

#[derive(clap::Args)]
pub(super) struct FilmArgs {
    /// A camera clip, a scene clip, or a glTF file with a camera.
    pub(super) file: PathBuf,
    /// Which of the file's cameras, where it has several. A glTF file's also go by number, from 0.
    #[arg(long, value_name = "NAME")]
    camera: Option<String>,
    /// Start again at the clip's end.
    #[arg(long = "loop")]
    pub(super) looping: bool,
}

pub(super) struct Film {
    pub(super) duration_s: f64,
    /// There is none if it came from a glTF file.
    pub(super) clip: Option<Clip>,
    moves: Moves,
}

enum Moves {
    Keyed(Tracks),
    Flown(Flight),
}

impl Film {
    /// With `any_camera`, a file that has several or none will do: the first shows, or a still one.
    pub(super) fn open(args: &FilmArgs, any_camera: bool) -> Result<Self> {
        let (file, wanted) = (args.file.display(), args.camera.as_deref());
        match sightline_lab::kind_of(&args.file) {
            Ok(Some(FileKind::Gltf)) => {
                return Self::fly(&gltf::load(&args.file)?, wanted)
                    .with_context(|| file.to_string());
            }
            Ok(Some(FileKind::Clip) | None) | Err(_) => {}
            // A scene clip with nothing but `cameras` has only that key, and so does a rig.
            Ok(Some(FileKind::Rig)) if sightline_lab::read_rig(&args.file).is_err() => {}
            Ok(Some(kind)) => {
                bail!("{file} is a {kind}; give a clip, or a glTF file with a camera")
            }
        }
        let clip = sightline_lab::read_clip(&args.file)?;
        clip.warnings().iter().for_each(|warning| say(format_args!("warning: {file}: {warning}")));
        let tracks = match clip.camera(wanted) {
            Err(why) if any_camera && wanted.is_none() => {
                let first = clip.camera_names().next();
                say(format_args!("note: {why}; showing {}", first.unwrap_or("a still camera")));
                clip.camera(first).cloned().unwrap_or_default()
            }
            found => found.with_context(|| format!("{file}: --camera"))?.clone(),
        };
        Ok(Self { duration_s: clip.duration_s(), clip: Some(clip), moves: Moves::Keyed(tracks) })
    }

    fn fly(import: &gltf::Import, wanted: Option<&str>) -> Result<Self> {
        let is_wanted = |(index, camera): &(usize, &gltf::Camera)| {
            let names = [&camera.name, &import.nodes[camera.node].name, &index.to_string()];
            wanted.is_none_or(|name| names.iter().any(|own| *own == name))
        };
        let Some((_, camera)) = import.cameras.iter().enumerate().find(is_wanted) else {
            let name = |(index, camera): (usize, &gltf::Camera)| match camera.name.as_str() {
                "" => format!("`{index}`"),
                name => format!("`{name}`"),
            };
            let names: Vec<_> = import.cameras.iter().enumerate().map(name).collect();
            match wanted.filter(|_| !names.is_empty()) {
                Some(name) => bail!(
                    "--camera: there is no camera `{name}`: the file has {}",
                    names.join(", ")
                ),
                None => {
                    bail!("it has no camera; add one in the editor, and export cameras with it")
                }
            }
        };
        let moves = Moves::Flown(Flight::new(import, camera, Preview::TIME));
        Ok(Self { duration_s: import.animation.duration_s(), clip: None, moves })
    }

    pub(super) fn sample(&self, time_s: f64) -> Channels {
        match &self.moves {
            Moves::Keyed(tracks) => tracks.sample(time_s),
            Moves::Flown(flight) => Channels::of(flight.pose(time_s)),
        }
    }

    pub(super) fn start(&self) -> DVec3 {
        self.sample(0.0).pose(Pose { position: STANDING, ..Pose::default() }).position
    }

    /// A rig of one camera, which shows this at the preview's time.
    pub(super) fn rig(&self) -> Result<Rig> {
        let camera = match &self.moves {
            Moves::Keyed(tracks) => {
                // A clip with no angles faces +Z, as `clip sample` says that it does.
                let mut aim = aim::Fixed::default();
                aim.yaw_deg = 180.0;
                let standing = Camera::new("clip").stage(Slot::Body, body::Fixed::at(STANDING));
                standing.stage(Slot::Aim, aim).stage(Slot::Lens, Play::new(tracks, Preview::TIME))
            }
            Moves::Flown(flight) => Camera::new("clip").stage(Slot::Body, flight.clone()),
        };
        Ok(Rig::builder().camera(camera).build()?)
    }
}
