//! A fixed-size bit set, for collected pickups, stomped crabs and lit checkpoints.

use super::layout::MAX_INDICES;

/// A set of indices into one of the layout's lists.
#[derive(Clone, Copy, Debug, Default, Hash)]
pub(crate) struct IndexSet([u64; MAX_INDICES / 64]);

impl IndexSet {
    pub(crate) fn contains(&self, index: usize) -> bool {
        (self.0[index / 64] >> (index % 64)) & 1 == 1
    }

    /// Returns whether `index` was newly added.
    pub(super) fn insert(&mut self, index: usize) -> bool {
        let is_new = !self.contains(index);
        self.0[index / 64] |= 1 << (index % 64);
        is_new
    }
}
