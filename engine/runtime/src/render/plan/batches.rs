//! Batches: groups of instances that share a mesh, a level of detail and a material, and so one
//! instanced draw.

use std::ops::Range;

use fnv::FnvHashMap;
use glam::Vec3A;
use sightline_shaders::Feature;
use sightline_sim::scene::{Instance, MaterialId, MeshId};

use crate::gpu::GpuError;
use crate::render::gpu_scene::GpuScene;

/// Which of its material's pipelines an instance needs. Each does all that those before it do.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::render) enum Shading {
    /// No point or spot light reaches it.
    SunOnly,
    Lights,
    /// A spot light that has a shadow map reaches it.
    ShadowedLights,
    /// It is dithered, or in the first-person pass. This shader discards, which disables early depth testing.
    Special,
}

impl Shading {
    pub(in crate::render) const ALL: [Self; 4] =
        [Self::SunOnly, Self::Lights, Self::ShadowedLights, Self::Special];
}

/// The render state of a draw in the scene pass.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::render) struct SurfaceState {
    pub(in crate::render) material: usize,
    pub(in crate::render) mirrored: bool,
    pub(in crate::render) weapon: bool,
    pub(in crate::render) shading: Shading,
    /// Its vertices are in the frame's deformed buffer.
    pub(in crate::render) deformed: bool,
}

/// The render state of a draw in a shadow pass.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::render) struct ShadowState {
    /// The material, if it is alpha-tested.
    pub(in crate::render) mask: Option<usize>,
    /// Only a closed mesh has its back faces culled. An open one, such as a plane, blocks light
    /// from both sides.
    pub(in crate::render) is_closed: bool,
    pub(in crate::render) deformed: bool,
    pub(in crate::render) mirrored: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct BatchDesc {
    mesh: MeshId,
    material: MaterialId,
    mirrored: bool,
    weapon: bool,
    deformed: bool,
}

pub(super) struct Batch {
    desc: BatchDesc,
    pub(super) center: Vec3A,
    pub(super) half_size: Vec3A,
    pub(super) is_blended: bool,
    /// The squared size of the largest feature that the next batch lacks. That one is this batch's
    /// next level of detail; after the last level, this is infinite.
    next_feature_squared: f32,
    pub(super) base_vertex: i32,
    pub(super) indices: Range<u32>,
    pub(super) surface: SurfaceState,
    /// The first batch that has this `surface`.
    pub(super) same_surface: u32,
    pub(super) shadow_indices: Range<u32>,
    pub(super) shadow: ShadowState,
    /// The first batch that has this `shadow`.
    pub(super) same_shadow: u32,
}

/// All batches that have been used so far, numbered in order of first use.
#[derive(Default)]
pub(super) struct Batches {
    list: Vec<Batch>,
    /// The last batch used with each mesh. Most meshes have only one, so this avoids a hash lookup.
    by_mesh: Vec<Option<u32>>,
    by_desc: FnvHashMap<BatchDesc, u32>,
    by_surface: FnvHashMap<SurfaceState, u32>,
    by_shadow: FnvHashMap<ShadowState, u32>,
}

impl Batches {
    pub(super) fn len(&self) -> usize {
        self.list.len()
    }

    #[inline]
    pub(super) fn get(&self, index: u32) -> &Batch {
        &self.list[index as usize]
    }

    /// The coarsest level of the batch `index` that keeps every feature whose squared size, in the
    /// mesh's own units, is over `feature_squared`.
    #[inline]
    pub(super) fn coarsest(&self, mut index: u32, feature_squared: f32) -> u32 {
        while self.get(index).next_feature_squared < feature_squared {
            index += 1;
        }
        index
    }

    /// Returns the index of an instance's finest batch, and creates its batches if they are new.
    #[inline]
    pub(super) fn index_of(
        &mut self,
        instance: &Instance,
        mirrored: bool,
        deformed: bool,
        gpu_scene: &GpuScene,
    ) -> Result<u32, GpuError> {
        let &Instance { mesh, material, weapon, .. } = instance;
        let desc = BatchDesc { mesh, material, mirrored, weapon, deformed };
        match self.by_mesh.get(mesh.index()) {
            Some(&Some(index)) if self.get(index).desc == desc => Ok(index),
            _ => self.look_up(desc, gpu_scene),
        }
    }

    fn look_up(&mut self, desc: BatchDesc, gpu_scene: &GpuScene) -> Result<u32, GpuError> {
        let index = match self.by_desc.get(&desc) {
            Some(&index) => index,
            None => self.add(desc, gpu_scene)?,
        };
        self.by_mesh.resize(gpu_scene.meshes.parts.len(), None);
        self.by_mesh[desc.mesh.index()] = Some(index);
        Ok(index)
    }

    #[cold]
    fn add(&mut self, desc: BatchDesc, gpu_scene: &GpuScene) -> Result<u32, GpuError> {
        let BatchDesc { mirrored, weapon, deformed, .. } = desc;
        let mesh = desc.mesh.index();
        let material = desc.material.index();
        let (Some(mesh), Some(material)) =
            (gpu_scene.meshes.parts.get(mesh), gpu_scene.materials.list.get(material))
        else {
            return Err(GpuError::BadInput(format!(
                "an instance uses mesh {mesh} and material {material}, which the loaded scene does \
                 not both have; add them to the scene before loading it"
            )));
        };
        let mask = material.features.has(Feature::MASKED).then_some(material.original);
        let surface = SurfaceState {
            material: material.original,
            mirrored,
            weapon,
            shading: Shading::SunOnly,
            deformed,
        };
        let shadow =
            ShadowState { mask, is_closed: mesh.is_closed && mask.is_none(), mirrored, deformed };
        // A pose moves only the mesh's own vertices.
        let levels = if deformed { &mesh.levels[..1] } else { &mesh.levels };
        let index = self.list.len() as u32;
        self.by_desc.insert(desc, index);
        for (number, level) in levels.iter().enumerate() {
            let next_feature = levels.get(number + 1).map_or(f32::INFINITY, |it| it.feature_size);
            // Welding loses texture coordinates, and joins vertices that a pose may part.
            let shadow_indices =
                if mask.is_some() || deformed { &level.indices } else { &level.shadow_indices };
            self.list.push(Batch {
                desc,
                center: mesh.center,
                half_size: mesh.half_size,
                is_blended: material.features.has(Feature::BLENDED),
                next_feature_squared: next_feature * next_feature,
                base_vertex: level.base_vertex,
                indices: level.indices.clone(),
                surface,
                same_surface: *self.by_surface.entry(surface).or_insert(index),
                shadow_indices: shadow_indices.clone(),
                shadow,
                same_shadow: *self.by_shadow.entry(shadow).or_insert(index),
            });
        }
        Ok(index)
    }
}
