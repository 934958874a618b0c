//! Items, pickups and containers.

use glam::DVec2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Item {
    Gold(u32),
    Potion,
    Rune,
    Heart,
    Seal,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pickup {
    pub(crate) item: Item,
    /// Where its flight starts. It lands at `position`.
    pub(crate) from: DVec2,
    pub(crate) position: DVec2,
    pub(crate) dropped_at_s: f64,
}

impl Pickup {
    /// A pickup cannot be collected until it has landed.
    pub(crate) const FLIGHT_S: f64 = 0.65;
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Container {
    pub(crate) position: DVec2,
    pub(crate) is_chest: bool,
    pub(crate) opened_at_s: Option<f64>,
}
