//! Rendering and the HUD. Everything drawn is a function of one snapshot, with no state between
//! frames.

mod backdrop;
mod characters;
mod greenery;
pub(super) mod hud;
mod pixel_art;
mod placement;
mod props;
mod scene;
mod terrain;
mod weather;

pub(super) use scene::GameScene;
