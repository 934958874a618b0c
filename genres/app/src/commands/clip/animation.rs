//! One camera's animation, from a clip or from a glTF file.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use glam::DVec3;
use sightline_camera::clips::{Channels, Clip, Play, Tracks};
use sightline_camera::stages::{Slot, aim, body};
use sightline_camera::{Camera, Pose, Rig};
use sightline_games::Preview;
use sightline_lab::FileKind;
use sightline_sim::gltf::{self, Flight};

use crate::terminal;

/// The camera's position on any axis that has no track.
const DEFAULT_POSITION: DVec3 = DVec3::new(0.0, 1.7, 0.0);

#[derive(clap::Args)]
pub(super) struct AnimationArgs {
    /// A camera clip, a scene clip, or a glTF file with a camera.
    pub(super) file: PathBuf,
    /// The camera to use, if the file has several. A glTF camera can also be given by index, from 0.
    #[arg(long, value_name = "NAME")]
    camera: Option<String>,
    /// Start again at the clip's end.
    #[arg(long = "loop")]
    pub(super) looping: bool,
}

pub(super) struct CameraAnimation {
    pub(super) duration_s: f64,
    /// `None` for a glTF file.
    pub(super) clip: Option<Clip>,
    source: Source,
}

enum Source {
    Clip(Tracks),
    Gltf(Flight),
}

impl CameraAnimation {
    /// With `any_camera`, a clip with several cameras gives its first, and one with none gives a
    /// static camera. Otherwise both are errors, unless `--camera` picks one.
    pub(super) fn open(args: &AnimationArgs, any_camera: bool) -> Result<Self> {
        let file = args.file.display();
        let wanted = args.camera.as_deref();
        match sightline_lab::kind_of(&args.file) {
            Ok(Some(FileKind::Gltf)) => {
                return Self::from_gltf(&gltf::load(&args.file)?, wanted)
                    .with_context(|| file.to_string());
            }
            Ok(Some(FileKind::Clip) | None) | Err(_) => {}
            // A scene clip whose only key is `cameras` is detected as a rig.
            Ok(Some(FileKind::Rig))
                if sightline_lab::read_rig(&args.file, &Default::default()).is_err() => {}
            Ok(Some(kind)) => {
                bail!("{file} is a {kind}; give a clip, or a glTF file with a camera")
            }
        }
        let clip = sightline_lab::read_clip(&args.file)?;
        for warning in clip.warnings() {
            terminal::warning(format_args!("{file}: {warning}"));
        }
        let tracks = match clip.camera(wanted) {
            Err(why) if any_camera && wanted.is_none() => {
                let first = clip.camera_names().next();
                terminal::note(format_args!(
                    "{why}; showing {}",
                    first.unwrap_or("a still camera")
                ));
                clip.camera(first).cloned().unwrap_or_default()
            }
            found => found.with_context(|| format!("{file}: --camera"))?.clone(),
        };
        Ok(Self { duration_s: clip.duration_s(), clip: Some(clip), source: Source::Clip(tracks) })
    }

    fn from_gltf(import: &gltf::Import, wanted: Option<&str>) -> Result<Self> {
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
        let source = Source::Gltf(Flight::new(import, camera, Preview::TIME));
        Ok(Self { duration_s: import.animation.duration_s(), clip: None, source })
    }

    pub(super) fn sample(&self, time_s: f64) -> Channels {
        match &self.source {
            Source::Clip(tracks) => tracks.sample(time_s),
            Source::Gltf(flight) => Channels::of(flight.pose(time_s)),
        }
    }

    pub(super) fn start_position(&self) -> DVec3 {
        self.sample(0.0).pose(Pose { position: DEFAULT_POSITION, ..Pose::default() }).position
    }

    /// A rig with one camera, which plays this animation at the preview's time.
    pub(super) fn rig(&self) -> Result<Rig> {
        let camera = match &self.source {
            Source::Clip(tracks) => {
                // A clip with no angles faces +Z, to agree with `clip sample`.
                let mut aim = aim::Fixed::default();
                aim.yaw_deg = 180.0;
                let fixed =
                    Camera::new("clip").stage(Slot::Body, body::Fixed::at(DEFAULT_POSITION));
                fixed.stage(Slot::Aim, aim).stage(Slot::Lens, Play::new(tracks, Preview::TIME))
            }
            Source::Gltf(flight) => Camera::new("clip").stage(Slot::Body, flight.clone()),
        };
        Ok(Rig::builder().camera(camera).build()?)
    }
}
