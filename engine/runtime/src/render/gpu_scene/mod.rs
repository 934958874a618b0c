//! Static GPU data: a scene's meshes and materials, and the renderer's own textures and samplers.

mod deformers;
mod gpu_light;
mod light_grid;
mod materials;
mod meshes;
mod noise;
mod patterns;
mod simplify;

use ash::vk;
use glam::UVec2;
use sightline_sim::scene::{Environment, Light, Scene};

pub(super) use deformers::{GpuDeformer, MAX_STORAGE_BYTES};
pub(super) use gpu_light::{GpuLight, emits_light};
pub(super) use materials::{GpuMaterial, Materials};
pub(super) use meshes::Meshes;

use self::deformers::Deformers;
use self::light_grid::LightGrid;
use crate::gpu::{Buffer, DescriptorSetLayout, Gpu, GpuError, Image, Owned, SamplerDesc, Uploader};
use crate::ui::ATLAS;

/// The textures and samplers that all scenes share.
pub(super) struct SharedResources {
    pub(super) atlas_image: Image,
    pub(super) clamped: Owned<vk::Sampler>,
    pub(super) tiled: Owned<vk::Sampler>,
    pub(super) shadow: Owned<vk::Sampler>,
    /// The sky's cloud texture. It is generated when a sky first has clouds.
    pub(super) clouds: Option<Image>,
}

impl SharedResources {
    pub(super) fn new(gpu: &Gpu) -> Result<Self, GpuError> {
        let tiled =
            SamplerDesc { wrap: [vk::SamplerAddressMode::REPEAT; 2], ..SamplerDesc::CLAMPED };
        let shadow =
            SamplerDesc { compare: Some(vk::CompareOp::GREATER_OR_EQUAL), ..SamplerDesc::CLAMPED };
        let size = ATLAS.size();
        let format = vk::Format::R8_UNORM;
        Ok(Self {
            atlas_image: Uploader::new(gpu)?.texture("font atlas", size, format, &ATLAS.texels)?,
            clamped: SamplerDesc::CLAMPED.create(gpu, "clamped")?,
            tiled: tiled.create(gpu, "tiled")?,
            shadow: shadow.create(gpu, "shadow")?,
            clouds: None,
        })
    }

    pub(super) fn prepare_for(
        &mut self,
        gpu: &Gpu,
        environment: &Environment,
    ) -> Result<(), GpuError> {
        if environment.sky.clouds > 0.0 && self.clouds.is_none() {
            let clouds = patterns::bake_clouds();
            let format = vk::Format::R8G8B8A8_UNORM;
            let size = UVec2::new(clouds.width, clouds.height);
            self.clouds =
                Some(Uploader::new(gpu)?.texture("clouds", size, format, &clouds.rgba)?);
        }
        Ok(())
    }
}

/// A [`Scene`] that has been uploaded.
pub(super) struct GpuScene {
    pub(super) meshes: Meshes,
    pub(super) materials: Materials,
    pub(super) deformers: Deformers,
    /// The static lights that are not in the grid.
    pub(super) lights: Vec<Light>,
    pub(super) light_grid: Option<LightGrid>,
    pub(super) light_grid_buffer: Buffer,
    pub(super) environment: Environment,
}

impl GpuScene {
    pub(super) fn upload(
        gpu: &Gpu,
        layout: &DescriptorSetLayout,
        scene: &Scene,
        anisotropy: u8,
    ) -> Result<Self, GpuError> {
        let mut uploader = Uploader::new(gpu)?;
        let is_in_grid = |light: &Light| scene.uses_light_grid && !light.casts_shadow;
        let (in_grid, lights): (Vec<_>, _) = scene.lights.iter().copied().partition(is_in_grid);
        let mut light_grid = LightGrid::new(&in_grid);
        let words = light_grid.as_mut().map_or(vec![0], |grid| std::mem::take(&mut grid.words));
        let (grid_bytes, usage) =
            (bytemuck::cast_slice(&words), vk::BufferUsageFlags::STORAGE_BUFFER);
        let has_grid = light_grid.is_some();
        Ok(Self {
            meshes: Meshes::upload(&mut uploader, scene)?,
            materials: Materials::upload(gpu, &mut uploader, layout, scene, anisotropy, has_grid)?,
            deformers: Deformers::upload(&mut uploader, scene)?,
            lights,
            light_grid,
            light_grid_buffer: uploader.buffer("light grid", grid_bytes, usage)?,
            environment: scene.environment,
        })
    }
}
