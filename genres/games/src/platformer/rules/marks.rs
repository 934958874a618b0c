//! Which of a course's prizes, crabs or checkpoints have been dealt with.

use super::course::MOST_MARKS;

/// A set of places in one of a course's lists.
#[derive(Clone, Copy, Debug, Default, Hash)]
pub(crate) struct Marks([u64; MOST_MARKS / 64]);

impl Marks {
    pub(crate) fn has(&self, index: usize) -> bool {
        (self.0[index / 64] >> (index % 64)) & 1 == 1
    }

    /// Gives whether it is new.
    pub(super) fn add(&mut self, index: usize) -> bool {
        let is_new = !self.has(index);
        self.0[index / 64] |= 1 << (index % 64);
        is_new
    }
}
