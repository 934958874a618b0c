//! Where a frame is in real time.

use std::time::Duration;

/// A frame's place in real time. Frame 0 ends at 0 and has no length.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FrameTime {
    /// The frame's number.
    pub frame: u64,
    /// When it ends.
    pub end: Duration,
    /// How long it is.
    pub length: Duration,
}
