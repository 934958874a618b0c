//! A rotation that is usually none.

use std::ops::Mul;

use glam::{DQuat, DVec3};

/// A set of axes. The world's own, which most cameras use, cost nothing to turn by.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Turn {
    #[default]
    None,
    By(DQuat),
}

impl Turn {
    #[inline]
    pub(crate) fn conjugate(self) -> Self {
        match self {
            Self::None => self,
            Self::By(rotation) => Self::By(rotation.conjugate()),
        }
    }

    /// The axes that are halfway to `other`.
    #[inline]
    pub(crate) fn halfway_to(self, other: Self) -> Self {
        match (self, other) {
            (Self::None, Self::None) => self,
            _ => Self::By(self.rotation().lerp(other.rotation(), 0.5)),
        }
    }

    pub(crate) fn rotation(self) -> DQuat {
        self * DQuat::IDENTITY
    }
}

impl Mul<DVec3> for Turn {
    type Output = DVec3;

    #[inline]
    fn mul(self, vector: DVec3) -> DVec3 {
        if let Self::By(rotation) = self { rotation * vector } else { vector }
    }
}

impl Mul<DQuat> for Turn {
    type Output = DQuat;

    #[inline]
    fn mul(self, inner: DQuat) -> DQuat {
        if let Self::By(rotation) = self { rotation * inner } else { inner }
    }
}
