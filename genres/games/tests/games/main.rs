//! The games, played through the registry with no window and no GPU.

mod adventure;
mod launch;
mod racing;
mod fps;
mod fighting;
mod platformer;
mod standards;
mod vr;
mod watch;
