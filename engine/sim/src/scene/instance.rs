//! A mesh placed in the world.

use glam::{DVec3, Mat3, Quat, Vec3};

use super::color::Color;
use super::deform::PoseId;
use super::material::MaterialId;
use super::mesh::MeshId;

/// A set of 32 render layers. A view draws what shares a layer with its own set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layers(pub u32);

impl Layers {
    /// Every layer.
    pub const ALL: Self = Self(u32::MAX);

    /// Layer `index` alone, counted modulo 32. By convention, player N's view sees layer N.
    pub const fn only(index: usize) -> Self {
        Self(1 << (index % 32))
    }

    /// Every layer except `index`. Use it to hide a first-person player's body from their own view.
    pub const fn except(index: usize) -> Self {
        Self(!Self::only(index).0)
    }

    /// Whether the two share a layer.
    pub const fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl Default for Layers {
    fn default() -> Self {
        Self::ALL
    }
}

/// Identifies instances that a view fades together, such as an occluder or an avatar's parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FadeId(pub u64);

/// One mesh, drawn with one material.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Instance {
    /// The mesh to draw.
    pub mesh: MeshId,
    /// The material to draw it with.
    pub material: MaterialId,
    /// Where the mesh's origin is.
    pub position: DVec3,
    /// Rotation and scale; it may shear or mirror.
    pub basis: Mat3,
    /// Multiplies the material's colours. Alpha below 1 dithers the instance away in every view.
    pub tint: Color,
    /// Adds this multiple of its base colour as emission, for a hit flash or a pulse.
    pub glow: f32,
    /// The views that draw it. It casts its shadow in all views regardless.
    pub layers: Layers,
    /// The id by which a view can fade it.
    pub fade: Option<FadeId>,
    /// Whether it blocks the sun and shadowed spot lights.
    pub casts_shadow: bool,
    /// Draws it in the first-person (viewmodel) pass. It is then placed relative to the eye (−Z
    /// forward), uses the view's weapon lens, is always in front of the world, and casts no shadow.
    pub weapon: bool,
    /// The pose, in its draw list, that deforms its mesh. With none, the mesh keeps its bind pose.
    pub pose: Option<PoseId>,
}

impl Instance {
    /// An untinted instance at the origin, seen by all views.
    pub const fn new(mesh: MeshId, material: MaterialId) -> Self {
        Self {
            mesh,
            material,
            position: DVec3::ZERO,
            basis: Mat3::IDENTITY,
            tint: Color::WHITE,
            glow: 0.0,
            layers: Layers::ALL,
            fade: None,
            casts_shadow: true,
            weapon: false,
            pose: None,
        }
    }

    /// Sets the position.
    pub const fn at(self, position: DVec3) -> Self {
        Self { position, ..self }
    }

    /// Rotates it about its origin, after any earlier rotation.
    pub fn rotated(self, rotation: Quat) -> Self {
        Self { basis: Mat3::from_quat(rotation) * self.basis, ..self }
    }

    /// Scales it along the mesh's local axes.
    pub fn scaled(self, scale: Vec3) -> Self {
        Self { basis: self.basis * Mat3::from_diagonal(scale), ..self }
    }

    /// Sets the [`tint`](Self::tint).
    pub const fn tinted(self, tint: Color) -> Self {
        Self { tint, ..self }
    }

    /// Sets the [`glow`](Self::glow).
    pub const fn glowing(self, glow: f32) -> Self {
        Self { glow, ..self }
    }

    /// Draws it only in views that share one of `layers`.
    pub const fn on_layers(self, layers: Layers) -> Self {
        Self { layers, ..self }
    }

    /// Lets a view fade it by `id`.
    pub const fn fading_as(self, id: FadeId) -> Self {
        Self { fade: Some(id), ..self }
    }

    /// Turns off its shadow.
    pub const fn shadowless(self) -> Self {
        Self { casts_shadow: false, ..self }
    }

    /// Draws it in the [first-person pass](Self::weapon).
    pub const fn in_weapon_pass(self) -> Self {
        Self { weapon: true, ..self }
    }
}
