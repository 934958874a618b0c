//! A cache of the descriptor sets through which passes sample images. Most do not change between
//! frames.

use std::collections::hash_map::Entry;

use ash::vk;
use fnv::FnvHashMap;

use super::MAX_VIEWS;
use super::quality::MAX_BLOOM_LEVELS;
use super::ui_meshes::MAX_UI_TEXTURES;
use crate::gpu::{Binding, DescriptorPool, DescriptorSetLayout, Gpu, GpuError, Image, ImageId};

/// Bloom downsampling and upsampling, two for SSAO, motion vectors, two blurs, the sky, the composite
/// and the HUD.
const SETS_PER_VIEW: usize = 2 * MAX_BLOOM_LEVELS + 8;
const SETS_PER_FRAME: usize = MAX_VIEWS * SETS_PER_VIEW + MAX_UI_TEXTURES;
/// The most images that one pass samples (the composite).
const MAX_IMAGES: usize = 3;

/// Descriptor sets, keyed by their images and sampler. Image ids are never reused, so a stale set
/// is never returned. The whole cache is cleared when it is half full.
pub(super) struct DescriptorCache {
    pool: DescriptorPool,
    written: FnvHashMap<([Option<ImageId>; MAX_IMAGES], vk::Sampler), vk::DescriptorSet>,
}

impl DescriptorCache {
    pub(super) fn new(gpu: &Gpu, layout: &DescriptorSetLayout) -> Result<Self, GpuError> {
        Ok(Self {
            pool: DescriptorPool::new(gpu, "pass inputs", &[(layout, 2 * SETS_PER_FRAME)])?,
            written: FnvHashMap::with_capacity_and_hasher(2 * SETS_PER_FRAME, Default::default()),
        })
    }

    /// Makes sure that the pool has room for one frame's sets. The GPU must have finished with
    /// them.
    pub(super) fn begin_frame(&mut self) -> Result<(), GpuError> {
        if self.written.len() > SETS_PER_FRAME {
            self.written.clear();
            self.pool.reset()?;
        }
        Ok(())
    }

    /// Returns a set that samples `images` with `sampler`. The sampler must outlive this cache.
    pub(super) fn get<const N: usize>(
        &mut self,
        layout: &DescriptorSetLayout,
        images: [&Image; N],
        sampler: vk::Sampler,
    ) -> Result<vk::DescriptorSet, GpuError> {
        const { assert!(0 < N && N <= MAX_IMAGES) };
        let ids = std::array::from_fn(|index| images.get(index).map(|image| image.id));
        match self.written.entry((ids, sampler)) {
            Entry::Occupied(entry) => Ok(*entry.get()),
            Entry::Vacant(entry) => {
                let pair = |image| [Binding::Image(image), Binding::Sampler(sampler)];
                // Vulkan lets unread bindings stay empty, but lavapipe 22 crashes on them.
                let bindings = images.into_iter().flat_map(pair).cycle();
                Ok(*entry.insert(self.pool.allocate(layout, bindings)?))
            }
        }
    }
}
