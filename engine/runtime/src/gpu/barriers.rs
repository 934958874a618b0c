//! Image memory barriers and layout transitions.

use ash::vk;
use smallvec::SmallVec;

use super::command_buffer::CommandBuffer;
use super::image::{Access, Image};

/// A batch of image barriers, recorded as one command on drop so that the GPU stalls once. They are
/// unordered, so an image may appear only once.
pub(crate) struct Barriers<'a> {
    commands: &'a CommandBuffer,
    /// The scene passes use up to five images of each of eight views.
    list: SmallVec<[vk::ImageMemoryBarrier2<'static>; 64]>,
}

impl<'a> Barriers<'a> {
    pub(crate) fn new(commands: &'a CommandBuffer) -> Self {
        Self { commands, list: SmallVec::new() }
    }

    /// Transitions `image` for its `next` use, and keeps its contents.
    pub(super) fn transition(&mut self, image: &Image, next: Access) {
        let last = image.last_access.get();
        if (last, next) != (Access::Sampled, Access::Sampled) {
            self.add(image, image.desc.whole(), last, last.layout(), next);
        }
    }

    /// Transitions `image` from the undefined layout, which discards its contents. It still waits
    /// for the last use, which may be in the previous frame.
    pub(crate) fn discard(&mut self, image: &Image, next: Access) {
        self.add(
            image,
            image.desc.whole(),
            image.last_access.get(),
            vk::ImageLayout::UNDEFINED,
            next,
        );
    }

    fn add(
        &mut self,
        image: &Image,
        range: vk::ImageSubresourceRange,
        last: Access,
        from: vk::ImageLayout,
        next: Access,
    ) {
        image.last_access.set(next);
        let before = last.scope();
        let after = next.scope();
        self.list.push(
            vk::ImageMemoryBarrier2::default()
                .image(image.raw)
                .subresource_range(range)
                .src_queue_family_index(vk::QUEUE_FAMILY_IGNORED)
                .dst_queue_family_index(vk::QUEUE_FAMILY_IGNORED)
                .src_stage_mask(before.0)
                .src_access_mask(before.1)
                .dst_stage_mask(after.0)
                .dst_access_mask(after.1)
                .old_layout(from)
                .new_layout(next.layout()),
        );
    }
}

impl Drop for Barriers<'_> {
    fn drop(&mut self) {
        if !self.list.is_empty() {
            let info = vk::DependencyInfo::default().image_memory_barriers(&self.list);
            // SAFETY: the buffer is recording, outside a pass, and each image tracks its own layout.
            unsafe { self.commands.device().cmd_pipeline_barrier2(self.commands.raw, &info) }
        }
    }
}

/// Single barriers.
impl CommandBuffer {
    /// As [`Barriers::transition`].
    pub(crate) fn transition(&self, image: &Image, next: Access) {
        Barriers::new(self).transition(image, next);
    }

    /// As [`Barriers::discard`].
    pub(crate) fn discard(&self, image: &Image, next: Access) {
        Barriers::new(self).discard(image, next);
    }

    /// Transitions one mip level from transfer destination to transfer source. The image's
    /// `last_access` is correct again only after every level has been transitioned.
    pub(super) fn transition_mip_to_source(&self, image: &Image, level: u32) {
        let range = image.desc.whole().base_mip_level(level).level_count(1);
        let written = Access::TransferDst;
        Barriers::new(self).add(image, range, written, written.layout(), Access::TransferSrc);
    }
}
