//! The games, played through the registry with no window and no GPU.

mod adventure;
#[path = "../../../../camera/tests/camera/allocator.rs"]
mod allocator;
mod arpg;
mod captions;
mod fighting;
mod fps;
mod horror;
mod launch;
mod memory;
mod moba;
mod platformer;
mod racing;
mod replays;
mod rts;
mod sandbox;
mod screens;
mod standards;
mod tools;
mod trace_log;
mod vr;
