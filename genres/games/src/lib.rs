//! Sightline's games, one for each family of camera.
//!
//! A game is a folder that reads from top to bottom: `mod` (what it teaches), `rules`, `controls`,
//! `cues` (what it tells the camera), `look` (what is drawn) and `bot`. What games share is in `kit`.

mod adventure;
mod arpg;
mod fighting;
mod fps;
mod horror;
mod kit;
mod launch;
mod loads;
mod moba;
mod platformer;
mod preview;
mod racing;
mod registry;
mod rts;
mod vr;

pub use loads::Load;
pub use preview::Preview;
pub use registry::{GAMES, level};
pub use rts::rts_rules;
