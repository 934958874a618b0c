//! The images that a view is drawn through. Each view has its own, exactly its pane's size, so no
//! blur or glow can leak from one pane into the next.

use ash::vk;
use glam::UVec2;

use crate::gpu::{Gpu, GpuError, Image, ImageDesc, Owned};
use crate::render::plan::ViewPlan;
use crate::render::quality::Settings;

const HDR: vk::Format = vk::Format::R16G16B16A16_SFLOAT;
/// Vulkan guarantees 4.
const SAMPLES: u32 = 4;

/// What a view's images must allow for.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Needs {
    size: UVec2,
    layers: u32,
    shadow_texels: u32,
    shadow_layers: u32,
    blurs: bool,
    creases: bool,
    shares_depth: bool,
}

pub(in crate::render) struct ViewImages {
    needs: Needs,
    pub(super) shadow_layers: Vec<Owned<vk::ImageView>>,
    pub(super) shadows: Image,
    pub(super) light: Image,
    /// What the scene is drawn to under MSAA, and resolved from into `light`.
    pub(super) multisampled: Option<Image>,
    pub(super) depth: Image,
    /// One sample of `depth`, for later passes to read under MSAA.
    pub(super) resolved_depth: Option<Image>,
    /// Lens effects go back and forth between this and `light`.
    pub(super) spare: Option<Image>,
    /// Noisy at half the size, and averaged at a quarter.
    pub(super) creases: Option<[Image; 2]>,
    /// From a quarter of the size down.
    pub(super) bloom: Vec<Image>,
}

impl ViewImages {
    /// New images for `plan`, unless `current` will do. What was needed once is kept, so that an
    /// effect that comes and goes does not reallocate each time.
    pub(in crate::render) fn replacement(
        current: Option<&Self>,
        gpu: &Gpu,
        settings: &Settings,
        plan: &ViewPlan,
    ) -> Result<Option<Self>, GpuError> {
        let had = current.map(|images| images.needs);
        let needs = Needs {
            size: plan.size,
            layers: plan.layers,
            shadow_texels: plan.lighting.shadow_texels,
            shadow_layers: plan.lighting.shadow_layers.max(had.map_or(0, |had| had.shadow_layers)),
            shares_depth: plan.shares_depth,
            blurs: plan.blurs() || had.is_some_and(|had| had.blurs),
            creases: plan.creases || had.is_some_and(|had| had.creases),
        };
        (had != Some(needs)).then(|| Self::new(gpu, settings, needs)).transpose()
    }

    pub(super) fn readable_depth(&self) -> &Image {
        self.resolved_depth.as_ref().unwrap_or(&self.depth)
    }

    fn new(gpu: &Gpu, settings: &Settings, needs: Needs) -> Result<Self, GpuError> {
        let color = ImageDesc::attachment(needs.size, HDR, needs.layers);
        let mut depth = ImageDesc::attachment(needs.size, gpu.depth_format(), needs.layers);
        if needs.shares_depth {
            depth.usage |= vk::ImageUsageFlags::TRANSFER_SRC;
        }
        let creases = |scale: u32| ImageDesc {
            size: (needs.size + 3) / 4 * scale,
            format: vk::Format::R8_UNORM,
            ..color
        };
        let multisampled = |desc: ImageDesc| {
            let usage = desc.usage & !vk::ImageUsageFlags::SAMPLED;
            if settings.multisample { ImageDesc { samples: SAMPLES, usage, ..desc } } else { desc }
        };
        let optional =
            |wanted: bool, name, desc| wanted.then(|| Image::new(gpu, name, desc)).transpose();
        let bloom = |level: u32| {
            let size = needs.size.map(|side| side.div_ceil(4 << level));
            Image::new(gpu, "bloom", ImageDesc { size, ..color })
        };
        // The shaders' binding needs an image even when nothing casts a shadow.
        let side = if needs.shadow_layers == 0 { 1 } else { needs.shadow_texels };
        let shadows = ImageDesc::attachment(
            UVec2::splat(side),
            vk::Format::D16_UNORM,
            needs.shadow_layers.max(1),
        );
        let shadows = Image::new(gpu, "shadow maps", shadows)?;
        let shadow_layers =
            (0..needs.shadow_layers).map(|layer| shadows.layer_view("shadow map", layer));
        Ok(Self {
            needs,
            light: Image::new(gpu, "scene light", color)?,
            multisampled: optional(
                settings.multisample,
                "multisampled light",
                multisampled(color),
            )?,
            depth: Image::new(gpu, "scene depth", multisampled(depth))?,
            resolved_depth: optional(
                settings.multisample && (needs.blurs || needs.creases || needs.shares_depth),
                "resolved depth",
                depth,
            )?,
            spare: optional(needs.blurs, "blurred light", color)?,
            creases: optional(needs.creases, "noisy creases", creases(2))?
                .zip(optional(needs.creases, "creases", creases(1))?)
                .map(Into::into),
            bloom: (0..settings.bloom_levels).map(bloom).collect::<Result<_, _>>()?,
            shadow_layers: shadow_layers.collect::<Result<_, _>>()?,
            shadows,
        })
    }
}
