//! Rendering. All text that the player needs is placed in the world, because a headset has no 2D
//! HUD.

mod avatar;
mod boards;
mod context;
pub(super) mod hud;
mod props;
mod scene;

pub(super) use scene::GameScene;
