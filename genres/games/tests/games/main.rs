//! The games, played through the registry with no window and no GPU.

mod adventure;
mod arpg;
mod fighting;
mod fps;
mod horror;
mod launch;
mod moba;
mod platformer;
mod racing;
mod rts;
mod standards;
mod vr;
mod watch;
