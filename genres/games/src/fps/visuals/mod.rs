//! Rendering and the HUD. Everything drawn is a function of one snapshot and the players' views.

mod characters;
pub(super) mod hud;
mod particles;
pub(super) mod reticle;
mod scene;
mod scenery;
mod viewmodel;

pub(super) use scene::{GameScene, vignette};
