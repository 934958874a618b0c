//! Scenarios: a script of the cues and input that a game would give its cameras, with expectations.

mod event;
mod expect;
mod file;
mod generated;
mod limits;
mod recorder;
mod references;
mod rig;
mod track;
mod validate;
mod warnings;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use sightline_camera::Rig;
use sightline_camera::file::{FileError, from_json_or_toml};
use sightline_camera::math::Cuboid;
use sightline_camera::rig::Registry;
use sightline_sim::level::{CameraRole, Collider, Level, Shape};
use sightline_sim::scene::FadeId;

pub(crate) use event::Event;
pub(crate) use expect::{AllowedFindings, Expect, FrameCheck, Range, TOLERANCE};
pub(crate) use file::FRAME_RATES;
pub use recorder::Recorder;
pub use rig::{built_in_name, find_rig, read_rig};
pub(crate) use track::{INSTANT_S, Key, TargetKey, Track};
pub(crate) use validate::in_range;
pub(crate) use warnings::first_warnings;

use crate::error::ValueError;
use crate::kind::{self, FileKind};
use crate::level::{LevelSource, load_level};
use crate::{BuiltInLevels, DEFAULT_SEED, LabError, LabLevel, text};
use event::{Block, BoxRole};
use file::File;
use validate::Validated;

/// The id of the first fadeable box. It is far above the ids that a level uses.
pub(crate) const FIRST_BOX_ID: u64 = 1 << 48;

/// A scenario with its rig and level loaded, ready to run.
#[derive(Clone)]
#[doc(alias("test", "fixture", "script"))]
pub struct Scenario {
    /// Its events are sorted by time. The first publishes the zones, groups, bounds and paths.
    pub(crate) file: File,
    pub(crate) rig: Rig,
    pub(crate) targets: Vec<(String, Track<TargetKey>)>,
    pub(crate) signals: Vec<(String, Track<f64>)>,
    /// The scenario of the brain that two co-op players share.
    pub(crate) shared_view: Option<Box<Scenario>>,
    target_indices: HashMap<String, usize>,
    /// The targets that it needs for itself, whether or not the rig reads them.
    helper_targets: HashSet<String>,
    level: Arc<LabLevel>,
    files: Vec<PathBuf>,
}

impl Scenario {
    /// Reads a scenario in JSON or TOML, and the files that it names.
    pub fn load(path: &Path, levels: BuiltInLevels<'_>) -> Result<Self, LabError> {
        Self::load_with(path, levels, &Registry::default())
    }

    /// As [`Self::load`], for a rig that may name stages of your own.
    pub fn load_with(
        path: &Path,
        levels: BuiltInLevels<'_>,
        registry: &Registry,
    ) -> Result<Self, LabError> {
        Self::parse_with(&kind::read_text(path, FileKind::Scenario)?, path, levels, registry)
    }

    /// Reads a scenario from `text`, as if that were the file at `path`.
    pub fn parse(text: &str, path: &Path, levels: BuiltInLevels<'_>) -> Result<Self, LabError> {
        Self::parse_with(text, path, levels, &Registry::default())
    }

    /// As [`Self::parse`], for a rig that may name stages of your own.
    pub fn parse_with(
        text: &str,
        path: &Path,
        levels: BuiltInLevels<'_>,
        registry: &Registry,
    ) -> Result<Self, LabError> {
        let file: File = from_json_or_toml(text)
            .map_err(|error| kind::parse_error(path, text, FileKind::Scenario, error))?;
        let folder = path.parent().unwrap_or(Path::new(""));
        let mut scenario = limits::check_counts(&file)
            .and_then(|()| build_level(&file, folder, levels))
            .and_then(|level| Self::build(file, folder, Arc::new(level), registry))
            .map_err(|error| {
                LabError::in_file(path, FileError::at_path(text, &error.path, error.message))
            })?;
        scenario.files.extend(scenario.level.files().map(Path::to_owned));
        scenario.files.push(path.to_owned());
        Ok(scenario)
    }

    fn build(
        mut file: File,
        folder: &Path,
        level: Arc<LabLevel>,
        registry: &Registry,
    ) -> Result<Self, ValueError> {
        let rig = file.rig.load(folder, registry)?;
        references::check_references(&file, &rig)?;
        let helper_targets = warnings::helper_targets(&file);

        let track_error = |table: &str, name: &str, cause| {
            ValueError::at(&[&table, &name], format!("{table}.{name}: {cause}"))
        };
        let mut targets = Vec::new();
        for ((name, keys), id) in std::mem::take(&mut file.targets).into_iter().zip(1..) {
            let track = Track::of_target(&keys, id)
                .map_err(|cause| track_error("targets", &name, cause))?;
            targets.push((name, track));
        }
        let mut signals = Vec::new();
        for (name, keys) in std::mem::take(&mut file.signals) {
            let track =
                Track::of_signal(&keys).map_err(|cause| track_error("signals", &name, cause))?;
            signals.push((name, track));
        }
        Track::pack(&mut targets);
        Track::pack(&mut signals);
        let target_indices = targets.iter().map(|(name, _)| name.clone()).zip(0..).collect();

        let opening = opening_event(&mut file, level.geometry());
        file.events.insert(0, Validated(opening));
        file.events.sort_by(|a, b| a.t.total_cmp(&b.t));

        let shared_view = file.shared_view.take().map(|shared| {
            Self::build_shared_view(*shared, folder, level.clone(), registry)
                .map(Box::new)
                .map_err(|error| error.within(&[&"shared_view"]))
        });
        let shared_view = shared_view.transpose()?;
        let rig_file = file.rig.name().map(|name| folder.join(name)).filter(|path| path.is_file());
        let mut files: Vec<PathBuf> = rig_file.into_iter().collect();
        files.extend(shared_view.iter().flat_map(|shared| shared.files.iter().cloned()));
        Ok(Self {
            file,
            rig,
            targets,
            signals,
            shared_view,
            target_indices,
            helper_targets,
            level,
            files,
        })
    }

    fn build_shared_view(
        file: File,
        folder: &Path,
        level: Arc<LabLevel>,
        registry: &Registry,
    ) -> Result<Self, ValueError> {
        for (key, is_given) in [
            ("shared_view", file.shared_view.is_some()),
            ("level", file.level.is_some()),
            ("boxes", !file.boxes.is_empty()),
            ("expect", *file.expect != Expect::default()),
        ] {
            if is_given {
                let message = format!("a `shared_view` cannot have its own `{key}`");
                return Err(ValueError::at(&[&key], message));
            }
        }
        limits::check_counts(&file)?;
        Self::build(file, folder, level, registry)
    }

    /// The same scenario under another rig. Events for cameras that this rig lacks are ignored.
    #[must_use]
    pub fn with_rig(mut self, rig: Rig) -> Self {
        if let Some(shared) = &mut self.shared_view {
            shared.rig = rig.clone();
        }
        Self { rig, ..self }
    }

    /// How long it runs, in real seconds.
    pub fn seconds(&self) -> f64 {
        self.file.seconds
    }

    /// Every file that it reads: its own, its rig, its level, and a glTF level's buffers and
    /// images.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(PathBuf::as_path)
    }

    /// Its level and boxes.
    pub fn level(&self) -> &LabLevel {
        &self.level
    }

    /// The index in `targets` of the target with this name.
    pub(crate) fn target_index(&self, name: &str) -> Option<usize> {
        self.target_indices.get(name).copied()
    }
}

/// Loads the scenario's `level`, and adds its `boxes`.
fn build_level(
    file: &File,
    folder: &Path,
    levels: BuiltInLevels<'_>,
) -> Result<LabLevel, ValueError> {
    let mut source = match &file.level {
        Some(name) => {
            load_level(&text::path(name), folder, file.seed.unwrap_or(DEFAULT_SEED), levels)
                .map_err(|error| ValueError::at(&[&"level"], error))?
        }
        None => LevelSource::default(),
    };
    let boxes = file.boxes.iter().zip(FIRST_BOX_ID..).map(|(block, id)| collider(block, id));
    source.level.colliders.extend(boxes);
    Ok(LabLevel::from_source(source))
}

/// An event that publishes the scenario's shapes and the level's volumes. Where both have a zone of
/// the same name, the scenario's is used.
fn opening_event(file: &mut File, level: &Level) -> Event {
    let mut event = Event::at(0.0);
    for zone in &level.zones {
        let cuboid = Cuboid { center: zone.center, size: zone.size, rotation: zone.rotation };
        event.zones.entry(zone.name.clone()).or_default().push(Validated(Block::of(&cuboid)));
    }
    event.zones.append(&mut file.zones);
    event.groups.append(&mut file.groups);
    event.bounds.append(&mut file.bounds);
    event.paths.append(&mut file.paths);
    event.comfort = Some(file.comfort);
    event.safe_area = file.safe_area.take();
    event
}

fn collider(block: &Block, id: u64) -> Collider {
    let role = match block.role {
        BoxRole::Solid => CameraRole::Solid,
        BoxRole::CameraBlocker => CameraRole::Blocker,
        BoxRole::Fadeable => CameraRole::Fadeable(FadeId(id)),
    };
    let Cuboid { center, size, rotation } = block.cuboid();
    Collider::new(Shape::Box(size.as_vec3()), center).rotated(rotation.as_quat()).with_role(role)
}
