//! The geometry that a camera is tested among.

use std::path::Path;

use glam::Vec3;
use sightline_camera::WorldQuery;
use sightline_sim::gltf;
use sightline_sim::level::{Level, Shape};
use sightline_sim::physics::CameraWorld;

use crate::{LabError, text};

/// Gives a game's level from the game's name and a seed. The lab itself knows no games.
pub type BuiltInLevels<'a> = &'a dyn Fn(&str, u64) -> Option<Level>;

/// The seed of a game and its level where none is given, in a scenario or on the command line.
pub const DEFAULT_SEED: u64 = 1;

/// A closed mesh that is thicker than this every way might be a room, built inside out.
const THICKEST_WALL_M: f32 = 2.0;
/// Walls, slabs and pillars have few faces, and the test for them is quadratic.
const MOST_WALL_TRIANGLES: usize = 128;

/// A level, ready for cameras to be run in it and audited against it.
#[derive(Clone, Default)]
pub struct Stage {
    level: Level,
    notes: Vec<String>,
    world: CameraWorld,
    /// The world with its walls filled in, where it has hollow ones.
    filled: Option<CameraWorld>,
}

impl Stage {
    /// Readies a level.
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
        Self { level, notes: Vec::new(), world, filled }
    }

    /// Loads a game's level by name, or a glTF or level file by its path from `folder`.
    pub fn load(
        name: &Path,
        folder: &Path,
        seed: u64,
        built_in: BuiltInLevels<'_>,
    ) -> Result<Self, LabError> {
        let (level, notes) = load_level(name, folder, seed, built_in)?;
        Ok(Self::new(level).with_notes(notes))
    }

    /// What its file holds that was passed over.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The world to audit against. A mesh has no inside, so an eye deep within a wall would touch
    /// nothing; here such walls are solid.
    pub fn solids(&self) -> &dyn WorldQuery {
        self.filled.as_ref().unwrap_or(&self.world)
    }

    pub(crate) fn with_notes(self, notes: Vec<String>) -> Self {
        Self { notes, ..self }
    }

    /// The world as a game would show it to a brain.
    pub(crate) fn world(&self) -> &dyn WorldQuery {
        &self.world
    }

    pub(crate) fn level(&self) -> &Level {
        &self.level
    }
}

pub(crate) fn load_level(
    name: &Path,
    folder: &Path,
    seed: u64,
    built_in: BuiltInLevels<'_>,
) -> Result<(Level, Vec<String>), LabError> {
    let path = folder.join(name);
    if let Some(level) =
        name.to_str().filter(|_| !path.is_file()).and_then(|name| built_in(name, seed))
    {
        return Ok((level, Vec::new()));
    }
    if !path.exists() {
        return Err(LabError::in_file(
            &path,
            "there is no such level file, nor a game of that name; check the path",
        ));
    }
    if path.extension().is_some_and(|end| end.eq_ignore_ascii_case("toml")) {
        let level = Level::from_toml(&text::read(&path)?)
            .map_err(|error| LabError::in_file(&path, error))?;
        return Ok((level, Vec::new()));
    }
    gltf::load(&path).map(|import| (import.level, import.notes)).map_err(LabError::new)
}

/// Whether a mesh is closed, convex, faces outward, and is too thin to stand in.
fn is_wall(vertices: &[Vec3], indices: &[[u32; 3]]) -> bool {
    const FLAT_M: f32 = 1e-3;
    if indices.len() > MOST_WALL_TRIANGLES {
        return false;
    }
    let (mut openings, mut surface, mut thickness_m) = (Vec3::ZERO, 0.0, f32::INFINITY);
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
        (openings, surface) = (openings + area, surface + area.length());
    }
    openings.length() < 1e-4 * surface && (FLAT_M..=THICKEST_WALL_M + FLAT_M).contains(&thickness_m)
}
