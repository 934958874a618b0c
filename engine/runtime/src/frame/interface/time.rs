//! A frame's number and real time.

use std::time::Duration;

/// A frame's number and real time. Frame 0 ends at time 0 and has zero length.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FrameTime {
    /// The frame's number.
    pub frame: u64,
    /// When it ends, counted from the start of the run.
    pub end: Duration,
    /// Real time since the previous frame.
    pub length: Duration,
}
