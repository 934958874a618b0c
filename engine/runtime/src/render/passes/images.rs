//! The intermediate render targets of a view. Each view has its own, at its pane's size, so blur
//! and bloom cannot leak between panes.

use ash::vk;
use glam::UVec2;

use crate::gpu::{Gpu, GpuError, Image, ImageDesc, Owned};
use crate::render::plan::ViewPlan;
use crate::render::quality::Settings;

pub(in crate::render) const SHADOW_FORMAT: vk::Format = vk::Format::D16_UNORM;
/// For an image of one fraction a pixel, such as SSAO.
pub(in crate::render) const MASK_FORMAT: vk::Format = vk::Format::R8_UNORM;
pub(in crate::render) const MOTION_FORMAT: vk::Format = vk::Format::R16G16_SFLOAT;

/// The HDR colour format and the sample count of the scene pass.
pub(in crate::render) struct SceneFormat {
    pub(in crate::render) color: vk::Format,
    pub(in crate::render) samples: u32,
}

impl SceneFormat {
    pub(in crate::render) fn new(gpu: &Gpu, settings: &Settings) -> Self {
        let color = match settings.compact_targets && gpu.has_packed_float() {
            true => vk::Format::B10G11R11_UFLOAT_PACK32,
            false => vk::Format::R16G16B16A16_SFLOAT,
        };
        let samples = match settings.multisample {
            false => 1,
            true if settings.compact_targets && gpu.has_two_samples() => 2,
            true => 4,
        };
        Self { color, samples }
    }
}

/// The properties that decide which images a view needs.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Requirements {
    size: UVec2,
    layers: u32,
    shadow_texels: u32,
    shadow_layers: u32,
    depth_of_field: bool,
    has_motion: bool,
    ssao: bool,
    shares_depth: bool,
}

pub(in crate::render) struct ViewImages {
    needs: Requirements,
    pub(super) shadow_layers: Vec<Owned<vk::ImageView>>,
    pub(super) shadows: Image,
    pub(super) hdr: Image,
    /// The MSAA colour attachment. It is resolved into `hdr`.
    pub(super) multisampled: Option<Image>,
    pub(super) depth: Image,
    /// With MSAA, sample 0 of `depth`, for later passes to read.
    pub(super) resolved_depth: Option<Image>,
    /// Depth of field and motion blur ping-pong between this and `hdr`.
    pub(super) ping_pong: Option<Image>,
    /// The widest foreground blur near each tile of 8×8 pixels.
    pub(super) near_blur: Option<Image>,
    /// The motion vectors of moving objects, in pixels.
    pub(super) motion: Option<Image>,
    /// The noisy result at half size, and its blurred copy at quarter size.
    pub(super) ssao: Option<[Image; 2]>,
    /// The bloom chain, from quarter size down.
    pub(super) bloom: Vec<Image>,
}

impl ViewImages {
    /// Creates images for `plan`, or returns `None` if `current` is enough. An effect's images are
    /// kept after it turns off, so that toggling it does not reallocate.
    pub(in crate::render) fn replacement(
        current: Option<&Self>,
        gpu: &Gpu,
        settings: &Settings,
        plan: &ViewPlan,
    ) -> Result<Option<Self>, GpuError> {
        let had = current.map(|images| images.needs);
        let needs = Requirements {
            size: plan.size,
            layers: plan.layers,
            shadow_texels: plan.lighting.shadow_texels,
            shadow_layers: plan.lighting.shadow_layers.max(had.map_or(0, |had| had.shadow_layers)),
            shares_depth: plan.shares_depth,
            depth_of_field: plan.depth_of_field || had.is_some_and(|had| had.depth_of_field),
            has_motion: plan.shutter > 0.0 || had.is_some_and(|had| had.has_motion),
            ssao: plan.ssao || had.is_some_and(|had| had.ssao),
        };
        (had != Some(needs)).then(|| Self::new(gpu, settings, needs)).transpose()
    }

    pub(super) fn readable_depth(&self) -> &Image {
        self.resolved_depth.as_ref().unwrap_or(&self.depth)
    }

    fn new(gpu: &Gpu, settings: &Settings, needs: Requirements) -> Result<Self, GpuError> {
        let SceneFormat { color, samples } = SceneFormat::new(gpu, settings);
        let blurs = needs.depth_of_field || needs.has_motion;
        let color = ImageDesc::attachment(needs.size, color, needs.layers);
        let mut depth = ImageDesc::attachment(needs.size, gpu.depth_format(), needs.layers);
        if needs.shares_depth {
            depth.usage |= vk::ImageUsageFlags::TRANSFER_SRC;
        }
        let ssao = |scale: u32| ImageDesc {
            size: (needs.size + 3) / 4 * scale,
            format: MASK_FORMAT,
            ..color
        };
        let multisampled =
            |desc: ImageDesc| if samples > 1 { desc.multisampled(samples) } else { desc };
        let optional =
            |wanted: bool, name, desc| wanted.then(|| Image::new(gpu, name, desc)).transpose();
        let bloom = |level: u32| {
            let size = needs.size.map(|side| side.div_ceil(4 << level));
            Image::new(gpu, "bloom", ImageDesc { size, ..color })
        };
        // The shaders' binding needs an image even when nothing casts a shadow.
        let side = if needs.shadow_layers == 0 { 1 } else { needs.shadow_texels };
        let shadows =
            ImageDesc::attachment(UVec2::splat(side), SHADOW_FORMAT, needs.shadow_layers.max(1));
        let shadows = Image::new(gpu, "shadow maps", shadows)?;
        let shadow_layers =
            (0..needs.shadow_layers).map(|layer| shadows.layer_view("shadow map", layer));
        Ok(Self {
            needs,
            hdr: Image::new(gpu, "HDR color", color)?,
            multisampled: optional(settings.multisample, "MSAA color", multisampled(color))?,
            depth: Image::new(gpu, "scene depth", multisampled(depth))?,
            resolved_depth: optional(
                settings.multisample && (blurs || needs.ssao || needs.shares_depth),
                "resolved depth",
                depth,
            )?,
            ping_pong: optional(blurs, "HDR ping-pong", color)?,
            near_blur: optional(
                needs.depth_of_field,
                "near blur",
                ImageDesc { size: (needs.size + 7) / 8, format: MASK_FORMAT, ..color },
            )?,
            motion: optional(
                needs.has_motion,
                "motion vectors",
                ImageDesc { format: MOTION_FORMAT, ..color },
            )?,
            ssao: optional(needs.ssao, "noisy SSAO", ssao(2))?
                .zip(optional(needs.ssao, "SSAO", ssao(1))?)
                .map(Into::into),
            bloom: (0..settings.bloom_levels).map(bloom).collect::<Result<_, _>>()?,
            shadow_layers: shadow_layers.collect::<Result<_, _>>()?,
            shadows,
        })
    }
}
