//! The level geometry that cameras are run in and audited against.

use std::path::{Path, PathBuf};

use glam::Vec3;
use sightline_camera::WorldQuery;
use sightline_sim::gltf;
use sightline_sim::level::{Level, Shape};
use sightline_sim::physics::CameraWorld;

use crate::kind::{self, FileKind};
use crate::{LabError, text};

/// Builds a game's level from the game's name and a seed. The lab does not depend on the games.
pub type BuiltInLevels<'a> = &'a dyn Fn(&str, u64) -> Option<Level>;

/// The seed of a game and its level where none is given, in a scenario or on the command line.
pub const DEFAULT_SEED: u64 = 1;

/// A closed mesh that is thicker than this in every direction might be a room, not a wall.
const MAX_WALL_THICKNESS_M: f32 = 2.0;
/// Walls, slabs and pillars have few faces, and the test for them is quadratic.
const MAX_WALL_TRIANGLES: usize = 128;

/// A level, ready for cameras to be run in it and audited against it.
#[derive(Clone, Default)]
pub struct LabLevel {
    level: Level,
    notes: Vec<String>,
    files: Vec<PathBuf>,
    world: CameraWorld,
    /// The same world with wall meshes replaced by solid convex hulls, if it has any.
    filled: Option<CameraWorld>,
}

impl LabLevel {
    /// Builds the collision world of a level.
    pub fn new(mut level: Level) -> Self {
        level.scene = Default::default();
        let world = CameraWorld::new(&level);
        let mut is_changed = false;
        for collider in &mut level.colliders {
            if let Shape::Triangles { vertices, indices } = &mut collider.shape
                && is_wall(vertices, indices)
            {
                collider.shape = Shape::Hull(std::mem::take(vertices));
                is_changed = true;
            }
        }
        let filled = is_changed.then(|| CameraWorld::new(&level));
        Self { level, notes: Vec::new(), files: Vec::new(), world, filled }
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
    /// touch nothing; here simple walls are solid.
    pub fn solids(&self) -> &dyn WorldQuery {
        self.filled.as_ref().unwrap_or(&self.world)
    }

    pub(crate) fn from_source(source: LevelSource) -> Self {
        Self { notes: source.notes, files: source.files, ..Self::new(source.level) }
    }

    /// The world that a game would give to a brain.
    pub(crate) fn world(&self) -> &dyn WorldQuery {
        &self.world
    }

    pub(crate) fn geometry(&self) -> &Level {
        &self.level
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

/// Whether a mesh is closed, convex, faces outward, and is too thin to be a room.
///
/// The area vectors of a closed surface sum to zero. A mesh is convex if no vertex is in front of
/// any face, and its thickness is the least depth behind a face.
fn is_wall(vertices: &[Vec3], indices: &[[u32; 3]]) -> bool {
    const FLAT_M: f32 = 1e-3;
    if indices.len() > MAX_WALL_TRIANGLES {
        return false;
    }
    let mut area_sum = Vec3::ZERO;
    let mut surface = 0.0;
    let mut thickness_m = f32::INFINITY;
    for triangle in indices {
        let [Some(a), Some(b), Some(c)] = triangle.map(|index| vertices.get(index as usize)) else {
            return false;
        };
        let area = (b - a).cross(c - a);
        let Some(normal) = area.try_normalize() else { continue };
        let depths = vertices.iter().map(|vertex| (a - vertex).dot(normal));
        if depths.clone().any(|depth_m| depth_m < -FLAT_M) {
            return false;
        }
        thickness_m = thickness_m.min(depths.fold(0.0, f32::max));
        area_sum += area;
        surface += area.length();
    }
    area_sum.length() < 1e-4 * surface
        && (FLAT_M..=MAX_WALL_THICKNESS_M + FLAT_M).contains(&thickness_m)
}
