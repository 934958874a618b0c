//! What there is to find.

use glam::DVec2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Prize {
    Gold(u32),
    Potion,
    Rune,
    Heart,
    Seal,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Drop {
    pub(crate) prize: Prize,
    /// Where it was flung from, and where it lies.
    pub(crate) from: DVec2,
    pub(crate) at: DVec2,
    pub(crate) dropped_at_s: f64,
}

impl Drop {
    /// It cannot be taken until it has landed.
    pub(crate) const FLIGHT_S: f64 = 0.65;
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Cache {
    pub(crate) at: DVec2,
    pub(crate) is_chest: bool,
    pub(crate) opened_at_s: Option<f64>,
}
