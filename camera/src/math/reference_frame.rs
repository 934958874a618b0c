//! A rotation that is usually none.

use std::ops::Mul;

use glam::{DQuat, DVec3};

/// A set of axes. The world's own, which most cameras use, cost nothing to turn by.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum ReferenceFrame {
    #[default]
    /// The world's own axes.
    World,
    /// Axes with this rotation.
    Rotated(DQuat),
}

impl ReferenceFrame {
    #[inline]
    pub(crate) fn conjugate(self) -> Self {
        match self {
            Self::World => self,
            Self::Rotated(rotation) => Self::Rotated(rotation.conjugate()),
        }
    }

    /// The axes that are halfway to `other`.
    #[inline]
    pub(crate) fn halfway_to(self, other: Self) -> Self {
        match (self, other) {
            (Self::World, Self::World) => self,
            _ => Self::Rotated(self.rotation().lerp(other.rotation(), 0.5)),
        }
    }

    pub(crate) fn rotation(self) -> DQuat {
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
