//! A rotation with a fast path for the identity.

use std::ops::Mul;

use glam::{DQuat, DVec3};

/// A set of axes. Multiply by it to convert from those axes to the world's. Most cameras use the
/// world's own axes, for which that costs nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum ReferenceFrame {
    /// The world's own axes.
    #[default]
    World,
    /// Axes with this rotation.
    Rotated(DQuat),
}

impl ReferenceFrame {
    /// The inverse, which converts from the world's axes to these.
    #[inline]
    pub fn conjugate(self) -> Self {
        match self {
            Self::World => self,
            Self::Rotated(rotation) => Self::Rotated(rotation.conjugate()),
        }
    }

    /// The axes halfway between these and `other`.
    #[inline]
    pub fn halfway_to(self, other: Self) -> Self {
        match (self, other) {
            (Self::World, Self::World) => self,
            _ => Self::Rotated(self.rotation().lerp(other.rotation(), 0.5)),
        }
    }

    /// These axes as a quaternion.
    pub fn rotation(self) -> DQuat {
        self * DQuat::IDENTITY
    }
}

impl Mul<DVec3> for ReferenceFrame {
    type Output = DVec3;

    #[inline]
    fn mul(self, vector: DVec3) -> DVec3 {
        if let Self::Rotated(rotation) = self { rotation * vector } else { vector }
    }
}

impl Mul<DQuat> for ReferenceFrame {
    type Output = DQuat;

    #[inline]
    fn mul(self, inner: DQuat) -> DQuat {
        if let Self::Rotated(rotation) = self { rotation * inner } else { inner }
    }
}
