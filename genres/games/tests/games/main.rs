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
mod fps;
mod launch;
mod racing;
mod standards;
mod vr;
mod watch;
