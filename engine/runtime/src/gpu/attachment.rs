//! The attachments of a render pass, and the images that it samples.

use ash::vk;

use super::barriers::Barriers;
use super::image::{Access, Image};

/// The load operation of an attachment.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LoadOp {
    /// Clear to opaque black, or to the far plane of reversed depth.
    Clear,
    /// Keep the previous contents.
    Keep,
    /// Leave the contents undefined, because the pass writes every pixel.
    DontCare,
}

#[derive(Clone, Copy)]
pub(crate) struct Attachment<'a> {
    pub(crate) image: &'a Image,
    /// A view of one layer, to draw to in place of the whole image.
    pub(crate) layer: Option<vk::ImageView>,
    pub(crate) load: LoadOp,
    /// Whether anything reads it after the pass; on a tiled GPU, not storing saves bandwidth.
    pub(crate) store: bool,
    pub(crate) resolve: Option<&'a Image>,
}

impl<'a> Attachment<'a> {
    pub(crate) fn new(image: &'a Image, load: LoadOp) -> Self {
        Self { image, layer: None, load, store: true, resolve: None }
    }

    /// Adds the barriers that the attachment needs. `begun` means that another layer has just been
    /// drawn, and must not be discarded.
    fn add_barriers(&self, barriers: &mut Barriers<'_>, access: Access, begun: bool) {
        let mut ready = |image, keep| match keep || begun {
            true => barriers.transition(image, access),
            false => barriers.discard(image, access),
        };
        ready(self.image, self.load == LoadOp::Keep);
        if let Some(resolved) = self.resolve {
            ready(resolved, false);
        }
    }

    pub(super) fn info(&self, access: Access) -> vk::RenderingAttachmentInfo<'static> {
        let info = vk::RenderingAttachmentInfo::default()
            .image_view(self.layer.unwrap_or(self.image.view()))
            .image_layout(access.layout())
            .clear_value(vk::ClearValue {
                color: vk::ClearColorValue { float32: [0.0, 0.0, 0.0, 1.0] },
            })
            .load_op(match self.load {
                LoadOp::Clear => vk::AttachmentLoadOp::CLEAR,
                LoadOp::Keep => vk::AttachmentLoadOp::LOAD,
                LoadOp::DontCare => vk::AttachmentLoadOp::DONT_CARE,
            })
            .store_op(match self.store {
                true => vk::AttachmentStoreOp::STORE,
                false => vk::AttachmentStoreOp::DONT_CARE,
            });
        let Some(resolved) = self.resolve else { return info };
        let mode = match access {
            Access::DepthResolve => vk::ResolveModeFlags::SAMPLE_ZERO,
            _ => vk::ResolveModeFlags::AVERAGE,
        };
        info.resolve_mode(mode)
            .resolve_image_view(resolved.view())
            .resolve_image_layout(access.layout())
    }
}

/// Describes a render pass. It needs at least one attachment, and is multiview if they have two
/// layers.
#[derive(Clone, Copy)]
pub(crate) struct PassDesc<'a> {
    pub(crate) color: Option<Attachment<'a>>,
    pub(crate) depth: Option<Attachment<'a>>,
    /// The images that earlier passes drew and this one samples.
    pub(crate) reads: &'a [&'a Image],
}

impl<'a> PassDesc<'a> {
    /// Adds the barriers that must come before the pass. `begun` is as for an attachment.
    pub(crate) fn add_barriers(self, barriers: &mut Barriers<'_>, begun: bool) {
        for image in self.reads {
            barriers.transition(image, Access::Sampled);
        }
        for (attachment, access) in self.attachments().into_iter().flatten() {
            attachment.add_barriers(barriers, access, begun);
        }
    }

    /// Its colour and depth attachments, and how it uses each.
    pub(super) fn attachments(self) -> [Option<(Attachment<'a>, Access)>; 2] {
        let resolves_depth = self.depth.is_some_and(|depth| depth.resolve.is_some());
        let depth_access = if resolves_depth { Access::DepthResolve } else { Access::Depth };
        [self.color.map(|it| (it, Access::Color)), self.depth.map(|it| (it, depth_access))]
    }

    pub(super) fn first(self) -> Attachment<'a> {
        self.color.or(self.depth).expect("a pass has an attachment")
    }
}
