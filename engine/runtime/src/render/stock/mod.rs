//! What is uploaded once: the renderer's own pictures, and a scene's meshes and materials.

mod materials;
mod meshes;
mod noise;
mod relief;

use ash::vk;
use glam::UVec2;
use sightline_sim::scene::{Environment, Light, Scene};

pub(super) use materials::{GpuMaterial, Materials};
pub(super) use meshes::Meshes;

use crate::gpu::{Gpu, GpuError, Image, Owned, Sampling, SetLayout, Uploader};
use crate::ui::ATLAS;

/// What every scene is drawn with.
pub(super) struct Fixtures {
    pub(super) atlas_image: Image,
    pub(super) clamped: Owned<vk::Sampler>,
    pub(super) tiled: Owned<vk::Sampler>,
    pub(super) shadow: Owned<vk::Sampler>,
    /// Made when a sky first has any.
    pub(super) clouds: Option<Image>,
}

impl Fixtures {
    pub(super) fn new(gpu: &Gpu) -> Result<Self, GpuError> {
        let tiled = Sampling { wrap: [vk::SamplerAddressMode::REPEAT; 2], ..Sampling::CLAMPED };
        let shadow =
            Sampling { compare: Some(vk::CompareOp::GREATER_OR_EQUAL), ..Sampling::CLAMPED };
        let (size, format) = (ATLAS.size(), vk::Format::R8_UNORM);
        Ok(Self {
            atlas_image: Uploader::new(gpu)?.texture("letters", size, format, &ATLAS.texels)?,
            clamped: Sampling::CLAMPED.create(gpu, "clamped")?,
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
            let (clouds, format) = (relief::clouds(), vk::Format::R8G8B8A8_UNORM);
            let size = UVec2::new(clouds.width, clouds.height);
            self.clouds =
                Some(Uploader::new(gpu)?.texture("clouds", size, format, &clouds.rgba)?);
        }
        Ok(())
    }
}

/// A scene, on the GPU.
pub(super) struct Stock {
    pub(super) meshes: Meshes,
    pub(super) materials: Materials,
    pub(super) lights: Vec<Light>,
    pub(super) environment: Environment,
}

impl Stock {
    pub(super) fn upload(
        gpu: &Gpu,
        layout: &SetLayout,
        scene: &Scene,
        anisotropy: u8,
    ) -> Result<Self, GpuError> {
        let mut uploader = Uploader::new(gpu)?;
        Ok(Self {
            meshes: Meshes::upload(&mut uploader, &scene.meshes)?,
            materials: Materials::upload(gpu, &mut uploader, layout, scene, anisotropy)?,
            lights: scene.lights.clone(),
            environment: scene.environment,
        })
    }
}
