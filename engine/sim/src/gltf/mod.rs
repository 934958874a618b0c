//! Imports glTF 2.0 (`.glb` and `.gltf`) as a [`Level`]: the scene to draw, collision from the same
//! meshes, and the spawns, camera blockers, fadeable occluders and camera volumes that are marked
//! in it.
//!
//! ```no_run
//! let import = sightline_sim::gltf::load("keep.glb".as_ref())?;
//! for note in &import.notes {
//!     eprintln!("note: {note}");
//! }
//! println!("{} colliders", import.level.colliders.len());
//! # Ok::<(), sightline_sim::gltf::GltfError>(())
//! ```
//!
//! The file is untrusted input. Every index and range is checked, sizes are checked against fixed
//! limits before memory is allocated, and other files are opened only by relative paths.

mod accessors;
mod animation;
mod cameras;
mod compression;
mod container;
mod error;
mod flight;
mod geometry_only;
mod hierarchy;
mod images;
mod lights;
mod limits;
mod marks;
mod materials;
mod meshes;
mod placement;
mod resources;
mod schema;
mod skins;

use std::path::{Path, PathBuf};

use glam::DAffine3;

pub use animation::Animation;
pub(crate) use animation::Property;
pub use cameras::{Camera, Projection};
pub use container::is_gltf;
pub use error::GltfError;
pub use flight::Flight;
pub use hierarchy::Node;
pub(crate) use hierarchy::Trs;
pub(crate) use skins::Skin;

use crate::level::Level;
use accessors::Accessors;
use error::{Notes, Result, refuse};
use hierarchy::Hierarchy;
use schema::Document;

/// The supported extensions. A file may use others, but must not require them.
const EXTENSIONS: [&str; 12] = [
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_animation_pointer",
    "KHR_draco_mesh_compression",
    "KHR_meshopt_compression",
    "KHR_texture_basisu",
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
];

/// The result of importing a glTF file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Import {
    /// The file's default scene.
    pub level: Level,
    /// Every node, at its index in the file.
    pub nodes: Vec<Node>,
    /// The cameras in the scene.
    pub cameras: Vec<Camera>,
    /// All the animations, played together. If two animate the same property, the first wins.
    pub animation: Animation,
    /// Each animation alone.
    pub animations: Vec<Animation>,
    /// The name of each of the file's materials, which are the first in the scene.
    pub material_names: Vec<String>,
    pub(crate) skins: Vec<Skin>,
    /// Each instance's node, and its transform relative to that node.
    pub(crate) placements: Vec<(usize, DAffine3)>,
    /// Messages for the file's author: what was ignored, and the exposure chosen for its lights.
    pub notes: Vec<String>,
}

/// Imports a `.glb` or `.gltf` file. The content decides the format, not the file's extension.
pub fn load(path: &Path) -> std::result::Result<Import, GltfError> {
    with_file(path, |bytes, folder| import(bytes, Some(folder), Content::Everything))
}

/// Like [`load`], but imports no materials, textures or lights, and opens no image. Use it where
/// nothing is drawn: a missing image or an unsupported texture format is then not an error.
pub fn load_geometry(path: &Path) -> std::result::Result<Import, GltfError> {
    with_file(path, |bytes, folder| import(bytes, Some(folder), Content::GeometryOnly))
}

/// Lists the buffer and image files that a glTF file refers to, without opening them.
///
/// The list is sorted, and includes files that are missing or that no material uses. It does not
/// include `path` itself.
pub fn referenced_files(path: &Path) -> std::result::Result<Vec<PathBuf>, GltfError> {
    with_file(path, |bytes, folder| {
        let (document, _) = container::open(bytes)?;
        Ok(resources::referenced_files(&document, folder))
    })
}

/// Imports a file that is in memory. Its buffers and images must be embedded in it.
pub fn from_slice(bytes: &[u8]) -> std::result::Result<Import, GltfError> {
    import(bytes, None, Content::Everything).map_err(|cause| GltfError::new(None, cause))
}

/// How much of a file to import.
#[derive(Clone, Copy, PartialEq)]
enum Content {
    Everything,
    GeometryOnly,
}

/// Calls `parse` with the file's bytes and its folder, and adds the path to any error.
fn with_file<T>(
    path: &Path,
    parse: impl FnOnce(&[u8], &Path) -> Result<T>,
) -> std::result::Result<T, GltfError> {
    let folder = path.parent().unwrap_or(Path::new(""));
    resources::read_file(path)
        .and_then(|bytes| parse(&bytes, folder))
        .map_err(|cause| GltfError::new(Some(path), cause))
}

fn import(bytes: &[u8], folder: Option<&Path>, content: Content) -> Result<Import> {
    let (mut document, binary) = container::open(bytes)?;
    if content == Content::GeometryOnly {
        geometry_only::strip(&mut document);
    }
    let mut notes = Notes::default();
    check_extensions(&document, &mut notes)?;

    let mut hierarchy = Hierarchy::new(&document)?;
    placement::check_volume_count(&document, &hierarchy)?;
    compression::skip_fallback_buffers(&mut document);
    let mut buffers = resources::buffers(&document, binary, folder)?;
    accessors::check_counts(&document)?;
    // First on the declared sizes, so that nothing too large is decompressed, and then on the real ones.
    meshes::check_sizes(&document, &hierarchy)?;
    compression::decompress(&mut document, &mut buffers)?;
    let accessors = Accessors::new(&document, &buffers)?;
    meshes::check_sizes(&document, &hierarchy)?;

    let mut level = Level::default();
    let material_table =
        materials::load(&document, &accessors, folder, &mut level.scene, &mut notes)?;
    let models =
        meshes::load(&document, &accessors, &material_table, &mut level.scene, &mut notes)?;
    let skins = skins::load(&document, &accessors)?;
    let placements = placement::place(
        &document,
        &accessors,
        &mut hierarchy,
        &models,
        &skins,
        &mut level,
        &mut notes,
    )?;
    lights::place(&document, &hierarchy, &mut level.scene, &mut notes)?;
    let cameras = cameras::load(&document, &hierarchy, &mut notes)?;
    let animations = animation::load(&document, &accessors, &mut notes)?;
    if !(animations.is_empty() && level.scene.deformers.is_empty()) {
        notes.add(
            "animations, skins and morph targets play in `clip play` and as a `--character`; in a \
             level, every mesh stays in its bind pose",
        );
    }
    let name = |material: schema::Material| material.name.unwrap_or_default();
    Ok(Import {
        level,
        nodes: hierarchy.nodes,
        cameras,
        animation: Animation::together(&animations),
        animations,
        material_names: document.materials.into_iter().map(name).collect(),
        skins,
        placements,
        notes: notes.into_list(),
    })
}

fn check_extensions(document: &Document, notes: &mut Notes) -> Result<()> {
    let unknown = |name: &&String| !EXTENSIONS.contains(&name.as_str());
    if let Some(name) = document.extensions_required.iter().find(unknown) {
        refuse!(
            "it requires the extension {name}, which is not supported; export it again without it"
        );
    }
    for name in document.extensions_used.iter().filter(unknown) {
        notes.add(format!("the optional extension {name} is ignored"));
    }
    Ok(())
}
