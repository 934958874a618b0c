//! Reference frames that give an object its rotation.

use glam::{DMat3, DQuat, DVec3};

/// What an object's local +Y (its nose or mast) is aligned with.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Orientation {
    /// The world's axes.
    World,
    /// The axes of a parent with this rotation.
    Local(DQuat),
    /// +Y is straight out from a planet's centre, and −Z as near to `ahead` as that allows.
    Radial {
        /// From the centre to the object.
        out: DVec3,
        /// The direction of travel.
        ahead: DVec3,
    },
    /// +Y is along a path's derivative, and +Z as near to `out` as that allows.
    Tangent {
        /// The direction of travel.
        ahead: DVec3,
        /// The direction that its back faces.
        out: DVec3,
    },
    /// +Y is along a docking axis, by the shortest-arc rotation.
    Axis(DVec3),
}

impl Orientation {
    /// The rotation, always of unit length. A direction that is zero, not finite, or parallel to
    /// the other is replaced by a valid one.
    pub fn rotation(self) -> DQuat {
        match self {
            Self::World => DQuat::IDENTITY,
            Self::Local(parent) => {
                glam::DVec4::from(parent).try_normalize().map_or(DQuat::IDENTITY, DQuat::from_vec4)
            }
            Self::Radial { out, ahead } => align(out, -ahead),
            Self::Tangent { ahead, out } => align(ahead, out),
            Self::Axis(axis) => align(axis, DVec3::ZERO),
        }
    }

    /// The rotation after a roll about the local +Y.
    pub fn spun(self, roll_rad: f64) -> DQuat {
        (self.rotation() * DQuat::from_rotation_y(roll_rad)).normalize()
    }
}

fn align(y: DVec3, z: DVec3) -> DQuat {
    /// Below this sine, two directions are too nearly parallel to define a roll.
    const PARALLEL_SINE: f64 = 1e-7;
    let y = y.normalize_or(DVec3::Y);
    let x = y.cross(z.normalize_or_zero());
    if x.length() < PARALLEL_SINE {
        return DQuat::from_rotation_arc(DVec3::Y, y).normalize();
    }
    let x = x.normalize();
    DQuat::from_mat3(&DMat3::from_cols(x, y, x.cross(y))).normalize()
}
