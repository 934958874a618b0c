//! How far the game may run ahead of the display under vsync.
//!
//! A fast GPU fills the swapchain's queue, and each frame in it adds a refresh of input lag. So a
//! frame does not begin until at most one earlier frame is still waiting to be shown. With none, the
//! CPU and the GPU would take turns, and one slow frame would always miss its refresh.

const MAX_QUEUED_FRAMES: u32 = 1;

/// With present wait: the frame that must be on screen before the next one begins, given how many
/// have been presented. Frames are numbered from 1.
pub(crate) fn frame_to_await(presented: u64) -> Option<u64> {
    presented.checked_sub(MAX_QUEUED_FRAMES.into()).filter(|frame| *frame > 0)
}

/// How many images to ask for, given the surface's minimum. Without present wait, the wait for a
/// free image is the limit: one is on screen, one is queued, and one is being drawn.
pub(crate) fn image_count(min: u32, vsync: bool) -> u32 {
    if vsync { min.max(MAX_QUEUED_FRAMES + 2) } else { min + 1 }
}
