//! Vectors and rotations, and the checks and conversions of the numbers that the host passes.

use std::fmt::Debug;

use glam::{DMat4, DQuat, DVec2, DVec3};
use sightline_camera::{math, trace};

use crate::status::{Error, Result, Status};

/// The camera ignores a position this far away, whose square would be too inexact to use.
const MAX_MAGNITUDE: f64 = 1e14;
/// How far a rotation's squared length may be from 1.
const UNIT_TOLERANCE: f64 = 1e-3;

/// Your engine's axes and units. Every position, length, velocity and rotation that you pass to a
/// brain, or get from it, is in its space. Rigs, clips and traces are always in glTF's.
#[derive(Clone, Copy)]
#[repr(C)]
pub enum Space {
    /// Right-handed, +Y up, -Z forward, metres. Also Godot's and Bevy's.
    Gltf = 0,
    /// Left-handed, +Y up, +Z forward, metres. Your (x, y, z) is a rig's (x, y, -z).
    Unity = 1,
    /// Left-handed, +Z up, +X forward, centimetres. Your (x, y, z) is a rig's (y, z, -x) / 100.
    Unreal = 2,
    /// Unity's, lined up with levels from its glTF exporters: (x, y, z) is a rig's (-x, y, z).
    UnityExported = 3,
    /// Unreal's, lined up with levels from its glTF exporter: (x, y, z) is a rig's (x, z, y) / 100.
    UnrealExported = 4,
}

impl Space {
    pub(crate) const ALL: &[Self] =
        &[Self::Gltf, Self::Unity, Self::Unreal, Self::UnityExported, Self::UnrealExported];
}

/// A stick, or a position on the screen.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Vec2 {
    pub x: f64,
    pub y: f64,
}

/// A position, a direction or a velocity.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Vec3 {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}

/// A rotation, as a quaternion of unit length. (0, 0, 0, 1) faces forward.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Quat {
    pub x: f64,
    pub y: f64,
    pub z: f64,
    pub w: f64,
}

/// An oriented box.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Cuboid {
    pub center: Vec3,
    /// The full length along each of its own axes.
    pub lengths: Vec3,
    pub rotation: Quat,
}

/// A matrix that multiplies column vectors.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Mat4 {
    /// In column-major order: row r of column c is at 4 * c + r.
    pub elements: [f64; 16],
}

impl From<DVec2> for Vec2 {
    fn from(DVec2 { x, y }: DVec2) -> Self {
        Self { x, y }
    }
}

impl From<Vec2> for DVec2 {
    fn from(Vec2 { x, y }: Vec2) -> Self {
        Self { x, y }
    }
}

impl From<DVec3> for Vec3 {
    fn from(DVec3 { x, y, z }: DVec3) -> Self {
        Self { x, y, z }
    }
}

impl From<Vec3> for DVec3 {
    fn from(Vec3 { x, y, z }: Vec3) -> Self {
        Self { x, y, z }
    }
}

impl From<DQuat> for Quat {
    fn from(DQuat { x, y, z, w }: DQuat) -> Self {
        Self { x, y, z, w }
    }
}

impl From<Quat> for DQuat {
    fn from(Quat { x, y, z, w }: Quat) -> Self {
        Self { x, y, z, w }
    }
}

impl From<DMat4> for Mat4 {
    fn from(matrix: DMat4) -> Self {
        Self { elements: matrix.to_cols_array() }
    }
}

/// The error for a value that breaks a `rule`.
#[cold]
pub(crate) fn bad_value(name: &str, value: impl Debug, rule: &str) -> Error {
    Status::BadValue.because(format_args!("`{name}` is {value:?}, and must be {rule}"))
}

const FINITE: &str = "finite and under 1e14";

#[inline(always)]
pub(crate) fn finite(value: f64, name: &str) -> Result<f64> {
    if value.abs() < MAX_MAGNITUDE { Ok(value) } else { Err(bad_value(name, value, FINITE)) }
}

#[inline(always)]
pub(crate) fn non_negative(value: f64, name: &str) -> Result<f64> {
    if finite(value, name)? >= 0.0 { Ok(value) } else { Err(bad_value(name, value, "0 or more")) }
}

impl Vec2 {
    #[inline(always)]
    pub(crate) fn finite(self, name: &str) -> Result<DVec2> {
        let is_usable = self.x.abs() + self.y.abs() < MAX_MAGNITUDE;
        if is_usable { Ok(self.into()) } else { Err(bad_value(name, [self.x, self.y], FINITE)) }
    }
}

impl Vec3 {
    #[inline(always)]
    pub(crate) fn finite(self, name: &str) -> Result<DVec3> {
        let Self { x, y, z } = self;
        let is_usable = x.abs() + y.abs() + z.abs() < MAX_MAGNITUDE;
        if is_usable { Ok(self.into()) } else { Err(bad_value(name, [x, y, z], FINITE)) }
    }
}

/// Converts between the host's numbers and the camera's. A method that ends in `_in` checks the
/// host's value first, and `name` is what the header calls it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Units(pub(crate) trace::Space);

impl From<Space> for Units {
    fn from(space: Space) -> Self {
        Self(match space {
            Space::Gltf => trace::Space::Gltf,
            Space::Unity => trace::Space::Unity,
            Space::Unreal => trace::Space::Unreal,
            Space::UnityExported => trace::Space::UnityExported,
            Space::UnrealExported => trace::Space::UnrealExported,
        })
    }
}

impl Units {
    /// Runs `convert`, which is compiled once for each of the usual spaces. In each copy the space is
    /// a constant, so a view's twenty conversions need no branches.
    #[inline(always)]
    pub(crate) fn specialized<T>(self, convert: impl FnOnce(Self) -> T) -> T {
        match self.0 {
            trace::Space::Gltf => convert(Self(trace::Space::Gltf)),
            trace::Space::Unity => convert(Self(trace::Space::Unity)),
            trace::Space::Unreal => convert(Self(trace::Space::Unreal)),
            _ => convert(self),
        }
    }

    /// For what is relative to an object's own axes.
    #[inline(always)]
    pub(crate) fn local(self) -> Self {
        Self(self.0.local())
    }

    #[inline(always)]
    pub(crate) fn length_in(self, length: f64, name: &str) -> Result<f64> {
        Ok(self.0.length_to_gltf(finite(length, name)?))
    }

    #[inline(always)]
    pub(crate) fn point_in(self, point: Vec3, name: &str) -> Result<DVec3> {
        Ok(self.0.point_to_gltf(point.finite(name)?))
    }

    /// The direction with a length of 1, unless it has no length.
    pub(crate) fn direction_in(self, direction: Vec3, name: &str) -> Result<Option<DVec3>> {
        Ok(self.0.direction_to_gltf(direction.finite(name)?).try_normalize())
    }

    #[inline(always)]
    pub(crate) fn rotation_in(self, rotation: Quat, name: &str) -> Result<DQuat> {
        let rotation = DQuat::from(rotation);
        if (rotation.length_squared() - 1.0).abs() < UNIT_TOLERANCE {
            return Ok(self.0.rotation_to_gltf(rotation));
        }
        Err(bad_value(name, rotation.to_array(), "of unit length, such as [0, 0, 0, 1]"))
    }

    pub(crate) fn cuboid_in(self, cuboid: Cuboid) -> Result<math::Cuboid> {
        Ok(math::Cuboid {
            center: self.point_in(cuboid.center, "center")?,
            size: self.local().point_in(cuboid.lengths, "lengths")?.abs(),
            rotation: self.rotation_in(cuboid.rotation, "rotation")?,
        })
    }

    #[inline(always)]
    pub(crate) fn length_out(self, metres: f64) -> f64 {
        metres * self.0.units_per_metre()
    }

    #[inline(always)]
    pub(crate) fn point_out(self, point: DVec3) -> Vec3 {
        self.0.point_from_gltf(point).into()
    }

    #[inline(always)]
    pub(crate) fn direction_out(self, direction: DVec3) -> Vec3 {
        self.0.direction_from_gltf(direction).into()
    }

    #[inline(always)]
    pub(crate) fn rotation_out(self, rotation: DQuat) -> Quat {
        self.0.rotation_from_gltf(rotation).into()
    }
}
