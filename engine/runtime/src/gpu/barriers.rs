//! Moving images from one use to the next.

use ash::vk;
use smallvec::SmallVec;

use super::commands::Commands;
use super::image::{Access, Image};

/// Barriers that are recorded as one command on drop, so that the GPU drains once for them all.
/// They are in no order, so no image may change twice.
pub(super) struct Barriers<'a> {
    commands: &'a Commands,
    /// The composite reads up to three images of each of eight views.
    list: SmallVec<[vk::ImageMemoryBarrier2<'static>; 32]>,
}

impl<'a> Barriers<'a> {
    pub(super) fn new(commands: &'a Commands) -> Self {
        Self { commands, list: SmallVec::new() }
    }

    /// Makes `image` ready for its `next` use, keeping its contents.
    pub(super) fn transition(&mut self, image: &Image, next: Access) {
        let last = image.last_use.get();
        if (last, next) != (Access::Sampled, Access::Sampled) {
            self.add(image, image.desc.whole(), last, last.layout(), next);
        }
    }

    /// Makes `image` ready to be overwritten. It still waits for the last use, which may be the
    /// previous frame's.
    pub(super) fn discard(&mut self, image: &Image, next: Access) {
        self.add(image, image.desc.whole(), image.last_use.get(), vk::ImageLayout::UNDEFINED, next);
    }

    fn add(
        &mut self,
        image: &Image,
        range: vk::ImageSubresourceRange,
        last: Access,
        from: vk::ImageLayout,
        next: Access,
    ) {
        image.last_use.set(next);
        let (before, after) = (last.scope(), next.scope());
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

/// Barriers that stand alone.
impl Commands {
    /// As [`Barriers::transition`].
    pub(crate) fn transition(&self, image: &Image, next: Access) {
        Barriers::new(self).transition(image, next);
    }

    /// As [`Barriers::discard`].
    pub(crate) fn discard(&self, image: &Image, next: Access) {
        Barriers::new(self).discard(image, next);
    }

    /// Makes a mip level that was just written ready to be copied from. The image's last use is true
    /// of all of it again once every level has had this.
    pub(super) fn finish_level(&self, image: &Image, level: u32) {
        let range = image.desc.whole().base_mip_level(level).level_count(1);
        let written = Access::CopyTo;
        Barriers::new(self).add(image, range, written, written.layout(), Access::CopyFrom);
    }
}
