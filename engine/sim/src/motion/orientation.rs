//! Named frames, from which a thing takes its orientation.

use glam::{DMat3, DQuat, DVec3};

/// What a thing's own +Y, its nose or its mast, is lined up with.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Orientation {
    /// The world's axes.
    World,
    /// Those of a parent with this rotation.
    Local(DQuat),
    /// +Y is straight out from a planet's centre, and −Z as near to `ahead` as that allows.
    Radial {
        /// From the centre to the thing.
        out: DVec3,
        /// The way that it travels.
        ahead: DVec3,
    },
    /// +Y is along a path's derivative, and +Z as near to `out` as that allows.
    Tangent {
        /// The way that it travels.
        ahead: DVec3,
        /// The side that its back is turned to.
        out: DVec3,
    },
    /// +Y is along a docking axis, by the least turn.
    Axis(DVec3),
}

impl Orientation {
    /// The frame's rotation, always of unit length. A direction that is zero, not finite, or in line
    /// with the other gives way to one that works.
    pub fn rotation(self) -> DQuat {
        match self {
            Self::World => DQuat::IDENTITY,
            Self::Local(parent) => {
                glam::DVec4::from(parent).try_normalize().map_or(DQuat::IDENTITY, DQuat::from_vec4)
            }
            Self::Radial { out, ahead } => lined_up(out, -ahead),
            Self::Tangent { ahead, out } => lined_up(ahead, out),
            Self::Axis(axis) => lined_up(axis, DVec3::ZERO),
        }
    }

    /// The rotation of a thing in this frame that has rolled or spun about its own +Y.
    pub fn spun(self, roll_rad: f64) -> DQuat {
        (self.rotation() * DQuat::from_rotation_y(roll_rad)).normalize()
    }
}

fn lined_up(y: DVec3, z: DVec3) -> DQuat {
    /// Directions that are nearer to one line than this sine cannot settle a roll.
    const IN_LINE: f64 = 1e-7;
    let y = y.normalize_or(DVec3::Y);
    let x = y.cross(z.normalize_or_zero());
    if x.length() < IN_LINE {
        return DQuat::from_rotation_arc(DVec3::Y, y).normalize();
    }
    let x = x.normalize();
    DQuat::from_mat3(&DMat3::from_cols(x, y, x.cross(y))).normalize()
}
