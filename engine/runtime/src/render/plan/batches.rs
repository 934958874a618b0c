//! What the instances of one draw share, and the state that drawing them takes.

use std::ops::Range;

use fnv::FnvHashMap;
use glam::Vec3A;
use sightline_shaders::Feature;
use sightline_sim::scene::{Instance, MaterialId, MeshId};

use crate::gpu::GpuError;
use crate::render::stock::Stock;

/// The state in which a view draws a mesh.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::render) struct Surface {
    pub(in crate::render) material: usize,
    pub(in crate::render) mirrored: bool,
    pub(in crate::render) weapon: bool,
    pub(in crate::render) dithered: bool,
}

/// The state in which a shadow map draws one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::render) struct Shadow {
    /// The material that cuts holes in it.
    pub(in crate::render) mask: Option<usize>,
    /// An open surface, such as a roof with no top, blocks light from either side.
    pub(in crate::render) is_closed: bool,
    pub(in crate::render) mirrored: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    mesh: MeshId,
    material: MaterialId,
    mirrored: bool,
    weapon: bool,
}

pub(super) struct Batch {
    key: Key,
    pub(super) center: Vec3A,
    pub(super) half_size: Vec3A,
    pub(super) is_blended: bool,
    pub(super) base_vertex: i32,
    pub(super) indices: Range<u32>,
    pub(super) surface: Surface,
    /// The first batch that has this `surface`.
    pub(super) same_surface: u32,
    pub(super) shadow_indices: Range<u32>,
    pub(super) shadow: Shadow,
    /// The first batch that has this `shadow`.
    pub(super) same_shadow: u32,
}

/// Every batch that the scene has needed so far. They are numbered in that order.
#[derive(Default)]
pub(super) struct Batches {
    list: Vec<Batch>,
    /// Each mesh's latest batch. Most have only one, which spares the hashing.
    by_mesh: Vec<Option<u32>>,
    by_key: FnvHashMap<Key, u32>,
    by_surface: FnvHashMap<Surface, u32>,
    by_shadow: FnvHashMap<Shadow, u32>,
}

impl Batches {
    pub(super) fn len(&self) -> usize {
        self.list.len()
    }

    #[inline]
    pub(super) fn get(&self, number: u32) -> &Batch {
        &self.list[number as usize]
    }

    /// The number of an instance's batch, which is made if it is new.
    #[inline]
    pub(super) fn number_of(
        &mut self,
        instance: &Instance,
        mirrored: bool,
        stock: &Stock,
    ) -> Result<u32, GpuError> {
        let &Instance { mesh, material, weapon, .. } = instance;
        let key = Key { mesh, material, mirrored, weapon };
        match self.by_mesh.get(mesh.index()) {
            Some(&Some(number)) if self.get(number).key == key => Ok(number),
            _ => self.look_up(key, stock),
        }
    }

    fn look_up(&mut self, key: Key, stock: &Stock) -> Result<u32, GpuError> {
        let number = match self.by_key.get(&key) {
            Some(&number) => number,
            None => self.add(key, stock)?,
        };
        self.by_mesh.resize(stock.meshes.parts.len(), None);
        self.by_mesh[key.mesh.index()] = Some(number);
        Ok(number)
    }

    #[cold]
    fn add(&mut self, key: Key, stock: &Stock) -> Result<u32, GpuError> {
        let Key { mirrored, weapon, .. } = key;
        let (mesh, material) = (key.mesh.index(), key.material.index());
        let (Some(mesh), Some(material)) =
            (stock.meshes.parts.get(mesh), stock.materials.list.get(material))
        else {
            return Err(GpuError::BadInput(format!(
                "an instance uses mesh {mesh} and material {material}, which the loaded scene does \
                 not both have; add them to the scene before loading it"
            )));
        };
        let mask = material.features.has(Feature::MASKED).then_some(material.original);
        let surface = Surface { material: material.original, mirrored, weapon, dithered: false };
        let shadow = Shadow { mask, is_closed: mesh.solid && mask.is_none(), mirrored };
        // A mask needs the texture coordinates that welding loses.
        let shadow_indices = if mask.is_some() { &mesh.indices } else { &mesh.shadow_indices };
        let number = self.list.len() as u32;
        self.by_key.insert(key, number);
        self.list.push(Batch {
            key,
            center: mesh.center,
            half_size: mesh.half_size,
            is_blended: material.features.has(Feature::BLENDED),
            base_vertex: mesh.base_vertex,
            indices: mesh.indices.clone(),
            surface,
            same_surface: *self.by_surface.entry(surface).or_insert(number),
            shadow_indices: shadow_indices.clone(),
            shadow,
            same_shadow: *self.by_shadow.entry(shadow).or_insert(number),
        });
        Ok(number)
    }
}
