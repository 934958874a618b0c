//! The kinds of unit, and their stats.
//!
//! Striders outrun mortars, tanks' armour resists striders, and mortars outrange tanks and towers.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum UnitKind {
    Strider,
    Tank,
    Mortar,
    Tower,
    Base,
}

pub(crate) struct UnitStats {
    pub(crate) name: &'static str,
    pub(crate) health: f64,
    /// Subtracted from the damage of every hit.
    pub(crate) armour: f64,
    pub(crate) radius_m: f64,
    /// 0 for a building.
    pub(crate) speed_m_s: f64,
    pub(crate) range_m: f64,
    pub(crate) reload_s: f64,
    pub(crate) damage: f64,
    /// The number of units in a squad. `cost` is for the whole squad.
    pub(crate) squad: u32,
    pub(crate) cost: f64,
}

/// A mortar shell flies for this long to where its target was, and damages every enemy within
/// `BLAST_RADIUS_M`.
pub(crate) const SHELL_FLIGHT_S: f64 = 1.3;
pub(crate) const BLAST_RADIUS_M: f64 = 2.6;
/// The radius of the largest mobile unit.
pub(crate) const MAX_UNIT_RADIUS_M: f64 = 1.1;

#[rustfmt::skip]
const STATS: [UnitStats; 5] = [
    UnitStats { name: "Striders", health: 95.0, armour: 0.0, radius_m: 0.7, speed_m_s: 6.2, range_m: 8.5, reload_s: 0.55, damage: 6.0, squad: 4, cost: 100.0 },
    UnitStats { name: "Tanks", health: 340.0, armour: 3.0, radius_m: MAX_UNIT_RADIUS_M, speed_m_s: 4.8, range_m: 10.5, reload_s: 1.5, damage: 30.0, squad: 2, cost: 150.0 },
    UnitStats { name: "Mortars", health: 100.0, armour: 0.0, radius_m: 1.0, speed_m_s: 4.2, range_m: 20.0, reload_s: 3.4, damage: 36.0, squad: 2, cost: 180.0 },
    UnitStats { name: "Tower", health: 1500.0, armour: 2.0, radius_m: 1.9, speed_m_s: 0.0, range_m: 14.0, reload_s: 0.7, damage: 24.0, squad: 0, cost: 0.0 },
    UnitStats { name: "Base", health: 7000.0, armour: 2.0, radius_m: 5.0, speed_m_s: 0.0, range_m: 15.0, reload_s: 0.9, damage: 24.0, squad: 0, cost: 0.0 },
];

impl UnitKind {
    /// What a base can build.
    pub(crate) const TROOPS: [Self; 3] = [Self::Strider, Self::Tank, Self::Mortar];

    pub(crate) const fn stats(self) -> &'static UnitStats {
        &STATS[self as usize]
    }

    pub(crate) const fn is_building(self) -> bool {
        matches!(self, Self::Tower | Self::Base)
    }
}
