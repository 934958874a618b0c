//! What a render pass draws to, and what it reads.

use ash::vk;

use super::barriers::Barriers;
use super::image::{Access, Image};

/// What an attachment holds when its pass begins.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Load {
    /// Opaque black, or the far end of reversed depth.
    Clear,
    /// What it held before.
    Keep,
    /// Anything: the pass covers every pixel.
    Overwrite,
}

#[derive(Clone, Copy)]
pub(crate) struct Attachment<'a> {
    pub(crate) image: &'a Image,
    /// A view of one layer. The caller then makes the image ready, once for all its layers.
    pub(crate) layer: Option<vk::ImageView>,
    pub(crate) load: Load,
    /// Whether anything reads it after the pass; on a tiled GPU, not storing saves bandwidth.
    pub(crate) store: bool,
    pub(crate) resolve: Option<&'a Image>,
}

impl<'a> Attachment<'a> {
    pub(crate) fn new(image: &'a Image, load: Load) -> Self {
        Self { image, layer: None, load, store: true, resolve: None }
    }

    /// `begun` says that another layer has just been drawn, and must not be discarded.
    pub(super) fn prepare(
        &self,
        barriers: &mut Barriers<'_>,
        access: Access,
        begun: bool,
    ) -> vk::RenderingAttachmentInfo<'static> {
        let mut ready = |image, keep| match keep || begun {
            true => barriers.transition(image, access),
            false => barriers.discard(image, access),
        };
        if self.layer.is_none() {
            ready(self.image, self.load == Load::Keep);
        }
        let info = vk::RenderingAttachmentInfo::default()
            .image_view(self.layer.unwrap_or(self.image.view()))
            .image_layout(access.layout())
            .clear_value(vk::ClearValue {
                color: vk::ClearColorValue { float32: [0.0, 0.0, 0.0, 1.0] },
            })
            .load_op(match self.load {
                Load::Clear => vk::AttachmentLoadOp::CLEAR,
                Load::Keep => vk::AttachmentLoadOp::LOAD,
                Load::Overwrite => vk::AttachmentLoadOp::DONT_CARE,
            })
            .store_op(match self.store {
                true => vk::AttachmentStoreOp::STORE,
                false => vk::AttachmentStoreOp::DONT_CARE,
            });
        let Some(resolved) = self.resolve else { return info };
        ready(resolved, false);
        let mode = match access {
            Access::Depth => vk::ResolveModeFlags::SAMPLE_ZERO,
            _ => vk::ResolveModeFlags::AVERAGE,
        };
        info.resolve_mode(mode)
            .resolve_image_view(resolved.view())
            .resolve_image_layout(access.layout())
    }
}

/// At least one attachment. If they have two layers, the pass is multiview.
#[derive(Clone, Copy)]
pub(crate) struct PassDesc<'a> {
    pub(crate) color: Option<Attachment<'a>>,
    pub(crate) depth: Option<Attachment<'a>>,
    /// What earlier passes drew, and this one samples.
    pub(crate) reads: &'a [&'a Image],
}

impl<'a> PassDesc<'a> {
    pub(super) fn first(self) -> Attachment<'a> {
        self.color.or(self.depth).expect("a pass has an attachment")
    }
}
