//! Rendering and the HUD. Everything drawn is a function of one snapshot, so any instant can be
//! drawn on its own.

pub(super) mod hud;
mod launch_pad;
mod planet;
mod scene;
mod spacecraft;

pub(super) use launch_pad::launch_level;
pub(super) use scene::GameScene;
