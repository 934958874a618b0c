//! Descriptor sets.

use ash::vk;

use super::buffer::Buffer;
use super::device::Gpu;
use super::error::GpuError;
use super::image::{Access, Image};
use super::owned::Owned;

pub(super) const ALL_STAGES: vk::ShaderStageFlags = vk::ShaderStageFlags::from_raw(
    vk::ShaderStageFlags::VERTEX.as_raw()
        | vk::ShaderStageFlags::FRAGMENT.as_raw()
        | vk::ShaderStageFlags::COMPUTE.as_raw(),
);

/// A descriptor set layout, with one descriptor for each binding, numbered from 0.
pub(crate) struct DescriptorSetLayout {
    pub(super) handle: Owned<vk::DescriptorSetLayout>,
    kinds: &'static [vk::DescriptorType],
}

impl DescriptorSetLayout {
    pub(crate) fn new(
        gpu: &Gpu,
        name: &str,
        kinds: &'static [vk::DescriptorType],
    ) -> Result<Self, GpuError> {
        let binding = |(index, &kind)| {
            vk::DescriptorSetLayoutBinding::default()
                .binding(index)
                .descriptor_type(kind)
                .descriptor_count(1)
                .stage_flags(match kind {
                    vk::DescriptorType::SAMPLED_IMAGE | vk::DescriptorType::SAMPLER => {
                        vk::ShaderStageFlags::FRAGMENT
                    }
                    vk::DescriptorType::STORAGE_BUFFER => ALL_STAGES,
                    _ => vk::ShaderStageFlags::VERTEX | vk::ShaderStageFlags::FRAGMENT,
                })
        };
        let bindings: Vec<_> = (0..).zip(kinds).map(binding).collect();
        let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
        // SAFETY: `info` is complete and valid.
        let created = unsafe { gpu.device().create_descriptor_set_layout(&info, None) };
        Ok(Self { handle: Owned::new(gpu, name, created)?, kinds })
    }
}

/// The resource for one binding.
#[derive(Clone, Copy)]
pub(crate) enum Binding<'a> {
    /// A buffer, an offset and a length.
    Buffer(&'a Buffer, usize, usize),
    Image(&'a Image),
    Sampler(vk::Sampler),
}

/// A pool for a fixed number of descriptor sets, which are freed together.
pub(crate) struct DescriptorPool(Owned<vk::DescriptorPool>);

impl DescriptorPool {
    /// `capacity` gives the number of sets of each layout.
    pub(crate) fn new(
        gpu: &Gpu,
        name: &str,
        capacity: &[(&DescriptorSetLayout, usize)],
    ) -> Result<Self, GpuError> {
        let mut sizes = Vec::new();
        let mut sets = 0;
        for &(layout, count) in capacity {
            let descriptor_count = count.max(1) as u32;
            sizes.extend(
                layout.kinds.iter().map(|&ty| vk::DescriptorPoolSize { ty, descriptor_count }),
            );
            sets += descriptor_count;
        }
        let info = vk::DescriptorPoolCreateInfo::default().max_sets(sets).pool_sizes(&sizes);
        // SAFETY: `info` is complete, with no count of 0.
        Owned::new(gpu, name, unsafe { gpu.device().create_descriptor_pool(&info, None) }).map(Self)
    }

    /// Frees every set. The work that used them must have finished.
    pub(crate) fn reset(&mut self) -> Result<(), GpuError> {
        // SAFETY: no pending work uses the sets, as the caller has waited.
        unsafe { self.0.gpu().device().reset_descriptor_pool(self.0.raw(), Default::default()) }
            .map_err(GpuError::from_vk)
    }

    /// Allocates a set, and writes `bindings` to it in the layout's order.
    pub(crate) fn allocate<'a>(
        &self,
        layout: &DescriptorSetLayout,
        bindings: impl IntoIterator<Item = Binding<'a>>,
    ) -> Result<vk::DescriptorSet, GpuError> {
        let device = self.0.gpu().device();
        let layouts = [layout.handle.raw()];
        let info = vk::DescriptorSetAllocateInfo::default().descriptor_pool(self.0.raw());
        let mut set = vk::DescriptorSet::null();
        // ash's own wrapper returns a `Vec`, and this runs every frame.
        let allocate = device.fp_v1_0().allocate_descriptor_sets;
        // SAFETY: one layout is given, so one handle is written.
        unsafe { allocate(device.handle(), &info.set_layouts(&layouts), &mut set) }
            .result()
            .map_err(GpuError::from_vk)?;

        for ((index, &kind), binding) in (0..).zip(layout.kinds).zip(bindings) {
            let write = vk::WriteDescriptorSet::default().dst_set(set).dst_binding(index);
            let blank = vk::DescriptorImageInfo::default();
            let (buffers, images);
            let write = match binding {
                Binding::Buffer(buffer, offset, length) => {
                    let buffer = buffer.raw();
                    let offset = offset as u64;
                    let range = length as u64;
                    buffers = [vk::DescriptorBufferInfo { buffer, offset, range }];
                    write.buffer_info(&buffers)
                }
                Binding::Image(image) => {
                    images =
                        [blank.image_view(image.view()).image_layout(Access::Sampled.layout())];
                    write.image_info(&images)
                }
                Binding::Sampler(sampler) => {
                    images = [blank.sampler(sampler)];
                    write.image_info(&images)
                }
            };
            // SAFETY: the set is new, and the binding is of the kind that its layout names.
            unsafe { device.update_descriptor_sets(&[write.descriptor_type(kind)], &[]) };
        }
        Ok(set)
    }
}
