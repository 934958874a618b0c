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

/// Instanced meshes with forward PBR lighting.
pub const MESH: Program = program(stage!("mesh.vertex"), stage!("mesh.fragment"));
/// Opaque shadow casters.
pub const SHADOW: Program = Program { vertex: stage!("shadow.opaque"), fragment: None };
/// Alpha-tested shadow casters.
pub const MASKED_SHADOW: Program = program(stage!("shadow.masked"), stage!("shadow.alpha_test"));
/// The sky.
pub const SKY: Program = program(stage!("sky.vertex"), stage!("sky.fragment"));
/// Soft sprites.
pub const PARTICLE: Program = program(stage!("sprite.particle"), stage!("sprite.soft"));
/// The compute shader that spawns and simulates debris, 128 pieces to a workgroup.
pub const SHATTER: &[u32] = stage!("shatter.advance");
/// The compute shader that applies skins and morph targets, 128 vertices to a workgroup.
pub const DEFORM: &[u32] = stage!("deform.deform");
/// The compute shader that copies visible instances into draw order, 128 to a workgroup.
pub const GATHER: &[u32] = stage!("gather.gather");
/// The motion vectors of meshes.
pub const MESH_MOTION: Program = program(stage!("motion.vertex"), stage!("motion.fragment"));
/// The motion vectors of debris.
pub const DEBRIS_MOTION: Program = program(stage!("debris.motion"), stage!("motion.fragment"));
/// Shards of debris.
pub const DEBRIS: Program = program(stage!("debris.vertex"), stage!("debris.fragment"));
/// Debug lines.
pub const LINE: Program = program(stage!("sprite.segment"), stage!("sprite.stroke"));
/// Screen-space ambient occlusion, from depth alone.
pub const SSAO: Program = program(SCREEN, stage!("post.ssao"));
/// The widest foreground blur near each tile, which bounds depth of field's search.
pub const NEAR_BLUR: Program = program(SCREEN, stage!("post.near_blur"));
/// Depth of field.
pub const DEPTH_OF_FIELD: Program = program(SCREEN, stage!("post.depth_of_field"));
/// Motion blur.
pub const MOTION_BLUR: Program = program(SCREEN, stage!("post.motion_blur"));
/// One downsampling or upsampling step of bloom.
pub const BLOOM: Program = program(SCREEN, stage!("bloom.resample"));
/// Anti-aliasing, exposure and tone mapping, from the HDR image to the target.
pub const COMPOSITE: Program = program(SCREEN, stage!("composite.fragment"));
/// The HUD's text and shapes.
pub const HUD: Program = program(stage!("hud.vertex"), stage!("hud.fragment"));
/// egui's meshes.
pub const UI: Program = program(stage!("ui.vertex"), stage!("ui.fragment"));
