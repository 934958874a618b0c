//! A target's reference to the target that it stands on.

use std::num::NonZeroU32;

use super::name::hash_of;

/// Names the target that another one stands on: a lift, a turntable or a ship.
///
/// It is a 32-bit hash of that target's name, so that it does not make a `Target` any larger.
#[doc(alias("MovementBase", "MovingPlatform"))]
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub struct Carrier(NonZeroU32);

impl Carrier {
    /// The target that is published under `name`.
    pub fn named(name: &str) -> Self {
        Self::from_hash(hash_of(name))
    }

    pub(super) fn from_hash(hash: u64) -> Self {
        Self(NonZeroU32::new((hash ^ (hash >> 32)) as u32).unwrap_or(NonZeroU32::MAX))
    }

    pub(super) fn key(self) -> u64 {
        self.0.get().into()
    }
}
