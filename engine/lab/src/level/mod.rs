//! The level geometry that cameras are run in and audited against.

mod shells;

use std::path::{Path, PathBuf};

use glam::DVec3;
use sightline_camera::query::{Hit, Layer, Overlap, SolidId, WorldQuery};
use sightline_sim::gltf;
use sightline_sim::level::Level;
use sightline_sim::physics::CameraWorld;

use crate::kind::{self, FileKind};
use crate::{LabError, text};
use shells::Shells;

/// Builds a game's level from the game's name and a seed. The lab does not depend on the games.
pub type BuiltInLevels<'a> = &'a dyn Fn(&str, u64) -> Option<Level>;

/// The seed of a game and its level where none is given, in a scenario or on the command line.
pub const DEFAULT_SEED: u64 = 1;

/// A level, ready for cameras to be run in it and audited against it.
#[derive(Clone, Default)]
pub struct LabLevel {
    level: Level,
    notes: Vec<String>,
    files: Vec<PathBuf>,
    solids: Solids,
}

impl LabLevel {
    /// Builds the collision world of a level.
    pub fn new(mut level: Level) -> Self {
        level.scene = Default::default();
        let world = CameraWorld::new(&level);
        let solids = Solids { world, shells: Shells::new(&level) };
        Self { level, notes: Vec::new(), files: Vec::new(), solids }
    }

    /// Loads a game's level by name, or a glTF or level file by its path from `folder`.
    pub fn load(
        name: &Path,
        folder: &Path,
        seed: u64,
        built_in: BuiltInLevels<'_>,
    ) -> Result<Self, LabError> {
        load_level(name, folder, seed, built_in).map(Self::from_source)
    }

    /// Notes about the parts of its file that were ignored.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The level's file, and a glTF file's buffers and images. A game's level has none.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(PathBuf::as_path)
    }

    /// The world to audit against. A triangle mesh is hollow, so a camera deep inside a wall would
    /// touch nothing; here a closed mesh that faces outward is solid.
    pub fn solids(&self) -> &dyn WorldQuery {
        &self.solids
    }

    pub(crate) fn from_source(source: LevelSource) -> Self {
        Self { notes: source.notes, files: source.files, ..Self::new(source.level) }
    }

    /// The world that a game would give to a brain.
    pub(crate) fn world(&self) -> &dyn WorldQuery {
        &self.solids.world
    }

    pub(crate) fn geometry(&self) -> &Level {
        &self.level
    }
}

/// A collision world in which a ray that starts inside a closed mesh hits at once, as it does inside a
/// box.
#[derive(Clone, Default)]
struct Solids {
    world: CameraWorld,
    shells: Shells,
}

impl WorldQuery for Solids {
    fn sweep(&self, from: DVec3, to: DVec3, radius: f64, layer: Layer) -> Option<Hit> {
        self.world.sweep(from, to, radius, layer)
    }

    fn overlap(&self, center: DVec3, radius: f64, layer: Layer) -> Option<Overlap> {
        self.world.overlap(center, radius, layer)
    }

    fn fadeables(&self, from: DVec3, to: DVec3, radius: f64, found: &mut dyn FnMut(SolidId)) {
        self.world.fadeables(from, to, radius, found);
    }

    fn ray(&self, from: DVec3, to: DVec3, layer: Layer) -> Option<Hit> {
        if layer != Layer::Fadeable && self.shells.is_inside_solid(from) {
            return Some(Hit { distance: 0.0, normal: (from - to).normalize_or(DVec3::Y) });
        }
        self.world.ray(from, to, layer)
    }
}

/// A level as it was loaded, before its collision world is built.
#[derive(Default)]
pub(crate) struct LevelSource {
    pub(crate) level: Level,
    notes: Vec<String>,
    files: Vec<PathBuf>,
}

pub(crate) fn load_level(
    name: &Path,
    folder: &Path,
    seed: u64,
    built_in: BuiltInLevels<'_>,
) -> Result<LevelSource, LabError> {
    let path = folder.join(name);
    if let Some(level) =
        name.to_str().filter(|_| !path.is_file()).and_then(|name| built_in(name, seed))
    {
        return Ok(LevelSource { level, ..LevelSource::default() });
    }
    if !path.exists() {
        return Err(LabError::in_file(
            &path,
            "there is no such level file, nor a game of that name; check the path",
        ));
    }
    if text::has_extension(&path, &["toml"]) {
        let level = read_level_file(&path)?;
        return Ok(LevelSource { level, notes: Vec::new(), files: vec![path] });
    }
    // Only geometry is needed, so no texture or material can stop the lab.
    let import = gltf::load_geometry(&path).map_err(|error| match kind::kind_of(&path) {
        Ok(Some(FileKind::Level)) => {
            LabError::in_file(&path, "a level file's name must end in .toml")
        }
        Ok(Some(kind)) if kind != FileKind::Gltf => kind.instead_of(FileKind::Level, &path),
        _ => LabError::new(error),
    })?;
    let mut files = gltf::referenced_files(&path).map_err(LabError::new)?;
    files.push(path);
    Ok(LevelSource { level: import.level, notes: import.notes, files })
}

pub(crate) fn read_level_file(path: &Path) -> Result<Level, LabError> {
    let text = kind::read_text(path, FileKind::Level)?;
    Level::from_toml(&text).map_err(|error| kind::parse_error(path, &text, FileKind::Level, error))
}
