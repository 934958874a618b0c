//! Tests of the runtime, through its public interface.

#[path = "../../../../camera/tests/camera/allocator.rs"]
mod allocator;
mod frame;
mod render;
#[cfg(feature = "sound")]
mod sound;
