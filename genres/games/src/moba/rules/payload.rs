//! The game's data for each projectile.

#[derive(Clone, Copy, Debug)]
pub(crate) struct Payload {
    /// The slot of the unit that fired it.
    pub(crate) by: usize,
    pub(crate) kind: ProjectileKind,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum ProjectileKind {
    /// Homes on the unit in this slot, and cannot miss.
    Bolt(usize),
    /// Holds a bit mask of the slots that it has already hit.
    Lance(u128),
}
