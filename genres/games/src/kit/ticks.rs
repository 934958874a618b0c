//! Double-buffered game state, so that a frame can interpolate between the last two ticks.

/// State that can be interpolated between two ticks.
pub(crate) trait Interpolate: Clone {
    /// Interpolates from `before` (at an `alpha` of 0) to this state (at 1), in place.
    fn interpolate_from(&mut self, before: &Self, alpha: f64);
}

/// The state after each of the last two ticks. It is copied with `clone_from`, so state that holds
/// a `Vec` should implement that method to avoid allocating on every tick.
#[derive(Default)]
pub(crate) struct TickBuffer<T> {
    pub(crate) now: T,
    before: T,
}

impl<T: Interpolate> TickBuffer<T> {
    /// The start of a round, where both ticks are the same.
    pub(crate) fn new(start: T) -> Self {
        Self { before: start.clone(), now: start }
    }

    /// Begins a tick, and returns the state for it to change.
    pub(crate) fn advance(&mut self) -> &mut T {
        self.before.clone_from(&self.now);
        &mut self.now
    }

    /// Overwrites `snapshot` with the state `alpha` of the way through the last tick.
    pub(crate) fn interpolate(&self, alpha: f64, snapshot: &mut T) {
        snapshot.clone_from(&self.now);
        snapshot.interpolate_from(&self.before, alpha);
    }
}
