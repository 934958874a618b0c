//! The games, played through the registry with no window and no GPU.

mod adventure;
mod fighting;
mod fps;
mod arpg;
mod launch;
mod moba;
mod platformer;
mod racing;
mod horror;
mod arpg;
mod launch;
mod racing;
mod rts;
mod standards;
mod vr;
mod watch;
