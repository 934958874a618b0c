//! What a game would tell its cameras, written down, with what they should do about it.

mod event;
mod expect;
mod file;
mod recorder;
mod rig;
mod sound;
mod track;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use sightline_camera::Rig;
use sightline_camera::math::Cuboid;
use sightline_sim::level::{CameraRole, Collider, Level, Shape};
use sightline_sim::scene::FadeId;

pub(crate) use event::Event;
pub(crate) use expect::{Allowance, Expect, FrameCheck, Range, TOLERANCE};
pub(crate) use file::FRAME_RATES;
pub use recorder::Recorder;
pub use rig::{find_rig, read_rig};
pub(crate) use sound::in_range;
pub(crate) use track::{INSTANT_S, Stance, Track};

use crate::error::unknown;
use crate::stage::load_level;
use crate::text::Fault;
use crate::{BuiltInLevels, DEFAULT_SEED, LabError, Stage, text};
use event::{Block, Role};
use file::File;
use sound::Sound;

/// Fadeable boxes are numbered from here, clear of any level's own.
pub(crate) const FIRST_BOX_ID: u64 = 1 << 48;

/// A scenario with its rig and level loaded, ready to run.
#[derive(Clone)]
pub struct Scenario {
    /// Its events are in order of time, and open with one that publishes the zones and the like.
    pub(crate) file: File,
    pub(crate) rig: Rig,
    pub(crate) targets: Vec<(String, Track<Stance>)>,
    pub(crate) signals: Vec<(String, Track<f64>)>,
    stage: Arc<Stage>,
    files: Vec<PathBuf>,
}

impl Scenario {
    /// Reads a scenario in JSON or TOML, and the files that it names.
    pub fn load(path: &Path, levels: BuiltInLevels<'_>) -> Result<Self, LabError> {
        Self::parse(&text::read(path)?, path, levels)
    }

    /// Reads a scenario from `text`, as if that were the file at `path`.
    pub fn parse(text: &str, path: &Path, levels: BuiltInLevels<'_>) -> Result<Self, LabError> {
        let mut file: File = text::parse(text).map_err(|error| LabError::in_file(path, error))?;
        let placed = |fault: Fault| LabError::in_file(path, fault.place(text));
        let folder = path.parent().unwrap_or(Path::new(""));

        let rig = file.rig.load(folder).map_err(placed)?;
        check_names(&file, &rig).map_err(placed)?;
        let of = |table, name: &str, cause| {
            Fault::near([table, name], format!("{table}.{name}: {cause}"))
        };
        let targets =
            std::mem::take(&mut file.targets).into_iter().zip(1..).map(|((name, keys), id)| {
                Track::of_target(&keys, id)
                    .map_err(|cause| of("targets", &name, cause))
                    .map(|track| (name, track))
            });
        let targets = targets.collect::<Result<_, _>>().map_err(placed)?;
        let signals = std::mem::take(&mut file.signals).into_iter().map(|(name, keys)| {
            Track::of_signal(&keys)
                .map_err(|cause| of("signals", &name, cause))
                .map(|track| (name, track))
        });
        let signals = signals.collect::<Result<_, _>>().map_err(placed)?;

        let level_name = file.level.as_deref().map(text::path);
        let level = level_name
            .as_ref()
            .map(|name| load_level(name, folder, file.seed.unwrap_or(DEFAULT_SEED), levels));
        let (mut level, notes) = level
            .transpose()
            .map_err(|error| placed(Fault::near(["level"], error)))?
            .unwrap_or_default();
        level
            .colliders
            .extend(file.boxes.iter().zip(FIRST_BOX_ID..).map(|(block, id)| collider(block, id)));
        let opening = opening_event(&mut file, &level);
        file.events.insert(0, Sound(opening));
        file.events.sort_by(|a, b| a.t.total_cmp(&b.t));
        let named =
            file.rig.name().into_iter().chain(level_name.as_deref()).map(|name| folder.join(name));
        let files = named.filter(|file| file.is_file()).chain([path.to_owned()]).collect();
        Ok(Self {
            file,
            rig,
            targets,
            signals,
            stage: Arc::new(Stage::new(level).with_notes(notes)),
            files,
        })
    }

    /// The same scenario under another rig. An event does nothing to a camera that the rig lacks.
    #[must_use]
    pub fn with_rig(self, rig: Rig) -> Self {
        Self { rig, ..self }
    }

    /// How long it runs, in real seconds.
    pub fn seconds(&self) -> f64 {
        self.file.seconds
    }

    /// Its own file, and those of its rig and level.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(PathBuf::as_path)
    }

    /// Its level and boxes.
    pub fn stage(&self) -> &Stage {
        &self.stage
    }
}

/// A misspelt name would otherwise do nothing, and let a scenario pass that tests nothing.
fn check_names(file: &File, rig: &Rig) -> Result<(), Fault> {
    let (events, checks) = (|| file.events.iter(), || file.expect.frames.iter());
    let mut targets = (events().flat_map(|event| event.targets()))
        .chain(file.groups.values().flatten())
        .chain(checks().flat_map(|check| &check.target));
    if let Some(name) = targets.find(|name| !file.targets.contains_key(*name)) {
        return Err(Fault::near(
            [name.as_str()],
            unknown("target", name, file.targets.keys().map(String::as_str)),
        ));
    }

    let known: Vec<&str> = rig.cameras().iter().map(|camera| camera.name()).collect();
    let mut cameras = (events().flat_map(|event| event.cameras()))
        .chain(checks().flat_map(|check| &check.camera));
    if let Some(name) = cameras.find(|name| !known.contains(&name.as_str())) {
        return Err(Fault::near([name.as_str()], unknown("camera", name, known.iter().copied())));
    }

    let boxes = file.boxes.len();
    if let Some(ranges) = checks().map(|check| check.box_opacity.len()).find(|&it| it > boxes) {
        let cause =
            format!("box_opacity has more ranges ({ranges}) than there are boxes ({boxes})");
        return Err(Fault::near(["box_opacity"], cause));
    }

    match checks().filter_map(|check| check.at.or(check.from)).find(|t| *t > file.seconds) {
        Some(t) => Err(Fault::near(
            ["expect", "frames"],
            format!("something is expected at {t} s, after the end at {} s", file.seconds),
        )),
        None => Ok(()),
    }
}

/// Publishes the scenario's shapes, and the level's volumes where it gives none of the same name.
fn opening_event(file: &mut File, level: &Level) -> Event {
    let mut event = Event::at(0.0);
    for zone in &level.zones {
        let cuboid = Cuboid { center: zone.center, size: zone.size, rotation: zone.rotation };
        event.zones.entry(zone.name.clone()).or_default().push(Sound(Block::of(&cuboid)));
    }
    event.zones.append(&mut file.zones);
    event.groups.append(&mut file.groups);
    event.bounds.append(&mut file.bounds);
    event.paths.append(&mut file.paths);
    event.comfort = Some(file.comfort);
    event
}

fn collider(block: &Block, id: u64) -> Collider {
    let role = match block.role {
        Role::Solid => CameraRole::Solid,
        Role::CameraBlocker => CameraRole::Blocker,
        Role::Fadeable => CameraRole::Fadeable(FadeId(id)),
    };
    let Cuboid { center, size, rotation } = block.cuboid();
    Collider::new(Shape::Box(size.as_vec3()), center).rotated(rotation.as_quat()).with_role(role)
}
