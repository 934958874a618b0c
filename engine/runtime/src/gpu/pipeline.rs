//! Graphics pipelines for dynamic rendering.

use ash::vk;

use super::descriptors::{ALL_STAGES, DescriptorSetLayout};
use super::device::Gpu;
use super::error::GpuError;
use super::owned::Owned;
use super::pipeline_cache::{Compiled, PipelineCache};

/// The push constant size that Vulkan guarantees.
const PUSH_CONSTANT_BYTES: u32 = 128;

/// The attachment formats that a pipeline draws to. `UNDEFINED` means no attachment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct AttachmentFormats {
    pub(crate) color: vk::Format,
    pub(crate) depth: vk::Format,
    pub(crate) samples: u32,
    /// The layers of a multiview pass, or 0.
    pub(crate) view_mask: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Blend {
    Replace,
    /// Premultiplied alpha blending. With an alpha of 0 it is additive.
    Premultiplied,
}

/// One vertex buffer binding. An attribute is a format and an offset. Locations are numbered
/// consecutively across bindings.
pub(crate) struct VertexBinding {
    pub(crate) stride: usize,
    pub(crate) per_instance: bool,
    pub(crate) attributes: &'static [(vk::Format, usize)],
}

/// Viewport, culling and depth testing are dynamic, so they are not here.
pub(crate) struct PipelineDesc<'a> {
    pub(crate) name: &'a str,
    pub(crate) vertex: &'a [u32],
    pub(crate) fragment: Option<&'a [u32]>,
    /// The value of specialization constant 0.
    pub(crate) features: u32,
    pub(crate) streams: &'a [VertexBinding],
    pub(crate) blend: Blend,
    /// The slope-scaled depth bias of a shadow pass. It also enables depth clamping, which flattens
    /// casters in front of the near plane onto it (shadow pancaking).
    pub(crate) shadow_bias: Option<f32>,
    pub(crate) formats: AttachmentFormats,
}

impl Owned<vk::PipelineLayout> {
    pub(crate) fn pipeline_layout(
        gpu: &Gpu,
        name: &str,
        sets: &[&DescriptorSetLayout],
    ) -> Result<Self, GpuError> {
        let sets: Vec<_> = sets.iter().map(|set| set.handle.raw()).collect();
        let push = [vk::PushConstantRange {
            stage_flags: ALL_STAGES,
            offset: 0,
            size: PUSH_CONSTANT_BYTES,
        }];
        let info =
            vk::PipelineLayoutCreateInfo::default().set_layouts(&sets).push_constant_ranges(&push);
        // SAFETY: the set layouts are live, and within Vulkan's guaranteed limits.
        Owned::new(gpu, name, unsafe { gpu.device().create_pipeline_layout(&info, None) })
    }
}

impl PipelineDesc<'_> {
    pub(crate) fn create(
        &self,
        layout: &Owned<vk::PipelineLayout>,
        cache: &PipelineCache,
    ) -> Result<Compiled, GpuError> {
        let gpu = layout.gpu();
        let vertex = shader_module(gpu, self.name, self.vertex)?;
        let fragment = self.fragment.map(|code| shader_module(gpu, self.name, code)).transpose()?;
        let entries = [vk::SpecializationMapEntry { constant_id: 0, offset: 0, size: 4 }];
        let features = self.features.to_ne_bytes();
        let constants = vk::SpecializationInfo::default().map_entries(&entries).data(&features);
        let stage = |(stage, module): (_, &Owned<vk::ShaderModule>)| {
            let info =
                vk::PipelineShaderStageCreateInfo::default().stage(stage).module(module.raw());
            info.name(c"main").specialization_info(&constants)
        };
        let mut stages = vec![stage((vk::ShaderStageFlags::VERTEX, &vertex))];
        stages.extend(
            fragment.as_ref().map(|module| stage((vk::ShaderStageFlags::FRAGMENT, module))),
        );

        let (bindings, attributes) = self.vertex_layout();
        let vertex_input = vk::PipelineVertexInputStateCreateInfo::default()
            .vertex_binding_descriptions(&bindings)
            .vertex_attribute_descriptions(&attributes);
        let assembly = vk::PipelineInputAssemblyStateCreateInfo::default()
            .topology(vk::PrimitiveTopology::TRIANGLE_LIST);
        let viewport =
            vk::PipelineViewportStateCreateInfo::default().viewport_count(1).scissor_count(1);
        let raster = vk::PipelineRasterizationStateCreateInfo::default()
            .line_width(1.0)
            .depth_clamp_enable(self.shadow_bias.is_some())
            .depth_bias_enable(self.shadow_bias.is_some())
            .depth_bias_slope_factor(self.shadow_bias.unwrap_or(0.0));
        let multisample = vk::PipelineMultisampleStateCreateInfo::default()
            .rasterization_samples(vk::SampleCountFlags::from_raw(self.formats.samples));
        let depth = vk::PipelineDepthStencilStateCreateInfo::default()
            .depth_test_enable(self.formats.depth != vk::Format::UNDEFINED);
        let colors = usize::from(self.formats.color != vk::Format::UNDEFINED);
        let blends = [self.blend_state()];
        let color_formats = [self.formats.color];
        let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&blends[..colors]);
        let dynamic = vk::PipelineDynamicStateCreateInfo::default().dynamic_states(&[
            vk::DynamicState::VIEWPORT,
            vk::DynamicState::SCISSOR,
            vk::DynamicState::CULL_MODE,
            vk::DynamicState::FRONT_FACE,
            vk::DynamicState::DEPTH_WRITE_ENABLE,
            vk::DynamicState::DEPTH_COMPARE_OP,
        ]);
        let mut rendering = vk::PipelineRenderingCreateInfo::default()
            .view_mask(self.formats.view_mask)
            .color_attachment_formats(&color_formats[..colors])
            .depth_attachment_format(self.formats.depth);
        let info = vk::GraphicsPipelineCreateInfo::default()
            .stages(&stages)
            .vertex_input_state(&vertex_input)
            .input_assembly_state(&assembly)
            .viewport_state(&viewport)
            .rasterization_state(&raster)
            .multisample_state(&multisample)
            .depth_stencil_state(&depth)
            .color_blend_state(&blend)
            .dynamic_state(&dynamic)
            .layout(layout.raw())
            .push_next(&mut rendering);
        create_pipeline(gpu, self.name, |feedback| {
            let info = info.push_next(feedback);
            // SAFETY: all that `info` points to is live, and the shaders match the layout.
            unsafe { gpu.device().create_graphics_pipelines(cache.raw(), &[info], None) }
        })
    }

    fn vertex_layout(
        &self,
    ) -> (Vec<vk::VertexInputBindingDescription>, Vec<vk::VertexInputAttributeDescription>) {
        let mut bindings = Vec::new();
        let mut attributes = Vec::new();
        for (binding, stream) in (0..).zip(self.streams) {
            let input_rate = match stream.per_instance {
                true => vk::VertexInputRate::INSTANCE,
                false => vk::VertexInputRate::VERTEX,
            };
            let stride = stream.stride as u32;
            bindings.push(vk::VertexInputBindingDescription { binding, stride, input_rate });
            for &(format, offset) in stream.attributes {
                let location = attributes.len() as u32;
                let offset = offset as u32;
                attributes.push(vk::VertexInputAttributeDescription {
                    location,
                    binding,
                    format,
                    offset,
                });
            }
        }
        (bindings, attributes)
    }

    fn blend_state(&self) -> vk::PipelineColorBlendAttachmentState {
        vk::PipelineColorBlendAttachmentState::default()
            .color_write_mask(vk::ColorComponentFlags::RGBA)
            .blend_enable(self.blend == Blend::Premultiplied)
            .src_color_blend_factor(vk::BlendFactor::ONE)
            .dst_color_blend_factor(vk::BlendFactor::ONE_MINUS_SRC_ALPHA)
            .src_alpha_blend_factor(vk::BlendFactor::ONE)
            .dst_alpha_blend_factor(vk::BlendFactor::ONE_MINUS_SRC_ALPHA)
    }
}

/// Calls `create`, which must chain its argument to the create-info of one pipeline.
pub(super) fn create_pipeline(
    gpu: &Gpu,
    name: &str,
    create: impl FnOnce(
        &mut vk::PipelineCreationFeedbackCreateInfo<'_>,
    ) -> Result<Vec<vk::Pipeline>, (Vec<vk::Pipeline>, vk::Result)>,
) -> Result<Compiled, GpuError> {
    use vk::PipelineCreationFeedbackFlags as Flags;
    let mut feedback = vk::PipelineCreationFeedback::default();
    let request = vk::PipelineCreationFeedbackCreateInfo::default();
    let created = create(&mut request.pipeline_creation_feedback(&mut feedback));
    let created = created.map(|pipelines| pipelines[0]).map_err(|(_, error)| error);
    Ok(Compiled {
        pipeline: Owned::new(gpu, name, created)?,
        was_cached: feedback.flags.contains(Flags::VALID | Flags::APPLICATION_PIPELINE_CACHE_HIT),
    })
}

pub(super) fn shader_module(
    gpu: &Gpu,
    name: &str,
    code: &[u32],
) -> Result<Owned<vk::ShaderModule>, GpuError> {
    let info = vk::ShaderModuleCreateInfo::default().code(code);
    // SAFETY: the code was validated when the shader crate was built.
    Owned::new(gpu, name, unsafe { gpu.device().create_shader_module(&info, None) })
}
