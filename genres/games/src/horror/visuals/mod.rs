//! Rendering and the HUD. Everything drawn is a function of one snapshot, with no state between
//! frames.

mod atmosphere;
mod characters;
pub(super) mod hud;
mod scene;

pub(super) use atmosphere::flashes;
pub(super) use scene::{GameScene, vignette};
