//! What a projectile carries.

#[derive(Clone, Copy, Debug)]
pub(crate) struct Missile {
    /// The slot of whoever sent it.
    pub(crate) by: usize,
    pub(crate) flight: Flight,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Flight {
    /// A bolt follows the unit in this slot, and cannot miss.
    Bolt(usize),
    /// A lance has a bit for each slot that it has been through.
    Lance(u128),
}
