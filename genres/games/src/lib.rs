//! Sightline's games, one for each family of camera.
//!
//! Each game is a folder with the same parts: `mod` (what it demonstrates, and its presenter),
//! `rules` (the simulation), `controls` (input to commands), `cues` (what it publishes to the
//! camera), `sounds`, `visuals` (drawing and the HUD) and `bot`. Code that games share is in `kit`.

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
mod sandbox;
mod vr;

pub use loads::Load;
pub use preview::Preview;
pub use registry::{GAMES, level};
pub use rts::rts_rules;
