//! A round as of the last two ticks, so that a frame can show any instant between them.

/// State that can be shown between two ticks.
pub(crate) trait Interpolate: Clone {
    /// Takes this state back to the instant `alpha` of the way to it from `before`.
    fn interpolate_from(&mut self, before: &Self, alpha: f64);
}

/// The last two ticks of a round. It copies with `clone_from`, so a round that holds a `Vec` should
/// implement that method to keep its ticks free of allocation.
#[derive(Default)]
pub(crate) struct Ticks<T> {
    pub(crate) now: T,
    before: T,
}

impl<T: Interpolate> Ticks<T> {
    /// The start of a round, which has no past to come from.
    pub(crate) fn new(start: T) -> Self {
        Self { before: start.clone(), now: start }
    }

    /// Begins a tick, and gives the state for it to change.
    pub(crate) fn advance(&mut self) -> &mut T {
        self.before.clone_from(&self.now);
        &mut self.now
    }

    /// Overwrites `snapshot` with the instant `alpha` of the way through the last tick.
    pub(crate) fn show(&self, alpha: f64, snapshot: &mut T) {
        snapshot.clone_from(&self.now);
        snapshot.interpolate_from(&self.before, alpha);
    }
}
