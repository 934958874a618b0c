//! The plan of one view, which the passes read.

use std::ops::Range;

use glam::{Mat4, UVec2};

use crate::render::view::Eye;

/// One layer of a view's shadow maps.
pub(in crate::render) struct ShadowPlan {
    pub(in crate::render) layer: usize,
    pub(in crate::render) clip_from_world: Mat4,
    pub(in crate::render) runs: Range<usize>,
}

/// How a view is lit.
pub(in crate::render) struct Lighting {
    /// How many layers of shadow map the shaders may read.
    pub(in crate::render) shadow_layers: u32,
    pub(in crate::render) shadow_texels: u32,
    /// Its range in the frame's shadow plans.
    pub(in crate::render) shadows: Range<usize>,
}

/// The ranges index the frame's runs, sprites and HUD quads.
pub(in crate::render) struct ViewPlan {
    pub(in crate::render) eye: Eye,
    pub(in crate::render) target: usize,
    pub(in crate::render) origin: UVec2,
    pub(in crate::render) size: UVec2,
    pub(in crate::render) layers: u32,
    pub(in crate::render) lighting: Lighting,
    pub(in crate::render) opaque: Range<usize>,
    pub(in crate::render) blended: Range<usize>,
    /// The runs of the motion vector pass.
    pub(in crate::render) moving: Range<usize>,
    pub(in crate::render) particles: Range<u32>,
    pub(in crate::render) lines: Range<u32>,
    pub(in crate::render) hud: Range<u32>,
    pub(in crate::render) ssao: bool,
    /// Its depth is copied to the target, for an OpenXR runtime.
    pub(in crate::render) shares_depth: bool,
    pub(in crate::render) depth_of_field: bool,
    /// The fraction of the frame for which the shutter is open. 0 is no motion blur.
    pub(in crate::render) shutter: f32,
    pub(in crate::render) vignette: f32,
    pub(in crate::render) fade: f32,
    pub(in crate::render) letterbox: f32,
    pub(in crate::render) mirrored: bool,
}

impl ViewPlan {
    pub(in crate::render) fn reads_depth(&self) -> bool {
        self.depth_of_field || self.shutter > 0.0 || self.ssao || self.shares_depth
    }
}
