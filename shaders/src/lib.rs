//! Sightline's WGSL shaders, compiled to SPIR-V at build time.
//!
//! Each stage is a module of its own with the entry point `main`, and takes its [`Features`] as
//! specialization constant 0. Clip space has +Y up, and depth is reversed.

mod features;

pub use features::{Feature, Features};

/// The stages of one pipeline, as SPIR-V.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Program {
    /// The vertex stage.
    pub vertex: &'static [u32],
    /// The fragment stage; a depth-only program has none.
    pub fragment: Option<&'static [u32]>,
}

macro_rules! stage {
    ($name:literal) => {
        include!(concat!(env!("OUT_DIR"), "/", $name, ".rs"))
    };
}

const fn program(vertex: &'static [u32], fragment: &'static [u32]) -> Program {
    Program { vertex, fragment: Some(fragment) }
}

const SCREEN: &[u32] = stage!("screen.vertex");

/// Lit, instanced meshes.
pub const MESH: Program = program(stage!("mesh.vertex"), stage!("mesh.fragment"));
/// Solid shadow casters.
pub const SHADOW: Program = Program { vertex: stage!("shadow.solid"), fragment: None };
/// Shadow casters with holes.
pub const MASKED_SHADOW: Program = program(stage!("shadow.masked"), stage!("shadow.cut_holes"));
/// The backdrop.
pub const SKY: Program = program(stage!("sky.vertex"), stage!("sky.fragment"));
/// Soft sprites.
pub const PARTICLE: Program = program(stage!("sprite.particle"), stage!("sprite.soft"));
/// The compute stage that releases and steps debris, 128 pieces to a group.
pub const SHATTER: &[u32] = stage!("shatter.advance");
/// Shards of debris.
pub const DEBRIS: Program = program(stage!("debris.vertex"), stage!("debris.fragment"));
/// Debug lines.
pub const LINE: Program = program(stage!("sprite.segment"), stage!("sprite.stroke"));
/// Shade in creases, from depth alone.
pub const CREASES: Program = program(SCREEN, stage!("lens.creases"));
/// Blur by distance from the plane of focus.
pub const DEPTH_OF_FIELD: Program = program(SCREEN, stage!("lens.depth_of_field"));
/// Blur along the camera's motion.
pub const MOTION_BLUR: Program = program(SCREEN, stage!("lens.motion_blur"));
/// One step down or up the bloom chain.
pub const BLOOM: Program = program(SCREEN, stage!("bloom.resample"));
/// From scene light to the target's pixels.
pub const COMPOSITE: Program = program(SCREEN, stage!("composite.fragment"));
/// Text and shapes.
pub const HUD: Program = program(stage!("hud.vertex"), stage!("hud.fragment"));
/// Menus and tools.
pub const PANEL: Program = program(stage!("panel.vertex"), stage!("panel.fragment"));
