//! The descriptor sets through which passes read images. Most are the same in every frame.

use std::collections::hash_map::Entry;

use ash::vk;
use fnv::FnvHashMap;

use super::MAX_VIEWS;
use super::panels::MAX_PICTURES;
use super::quality::MAX_BLOOM_LEVELS;
use crate::gpu::{Binding, DescriptorPool, Gpu, GpuError, Image, ImageId, SetLayout};

/// Both ways along the bloom chain, two for creases, two blurs, the sky, the composite and the HUD.
const SETS_A_VIEW: usize = 2 * MAX_BLOOM_LEVELS + 7;
const SETS_A_FRAME: usize = MAX_VIEWS * SETS_A_VIEW + MAX_PICTURES;
/// The composite reads the most.
const MAX_IMAGES: usize = 3;

/// Sets that are written once and then looked up. One whose image is gone is never asked for again,
/// and all are dropped when there are too many.
pub(super) struct InputSets {
    pool: DescriptorPool,
    written: FnvHashMap<([Option<ImageId>; MAX_IMAGES], vk::Sampler), vk::DescriptorSet>,
}

impl InputSets {
    pub(super) fn new(gpu: &Gpu, layout: &SetLayout) -> Result<Self, GpuError> {
        Ok(Self {
            pool: DescriptorPool::new(gpu, "pass inputs", &[(layout, 2 * SETS_A_FRAME)])?,
            written: FnvHashMap::with_capacity_and_hasher(2 * SETS_A_FRAME, Default::default()),
        })
    }

    /// Leaves room for all that a frame can ask for. The work that used the sets must have finished.
    pub(super) fn begin_frame(&mut self) -> Result<(), GpuError> {
        if self.written.len() > SETS_A_FRAME {
            self.written.clear();
            self.pool.reset()?;
        }
        Ok(())
    }

    /// The set that reads `images` through `sampler`, which must live as long as this does.
    pub(super) fn get<const N: usize>(
        &mut self,
        layout: &SetLayout,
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
                Ok(*entry.insert(self.pool.set(layout, bindings)?))
            }
        }
    }
}
