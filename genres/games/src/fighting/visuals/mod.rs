//! Rendering and the HUD. Everything drawn is a function of one snapshot, with no state between
//! frames.

mod characters;
pub(super) mod hud;
mod particles;
mod scene;
mod shrine;
mod stances;

pub(super) use scene::{GameScene, vignette};
