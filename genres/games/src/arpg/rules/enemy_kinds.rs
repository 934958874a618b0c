//! The kinds of enemy. They differ only in their stats and attacks.

use sightline_sim::physics::Character;

use crate::kit::walker::WalkerSettings;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum EnemyKind {
    Imp,
    Skeleton,
    Cultist,
    /// Carries a seal.
    Champion,
    King,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Attack {
    /// Hits a circle on the ground just ahead.
    Melee,
    Fireball,
    /// Fireballs in every direction.
    FireRing,
    /// Rocks that fall on and around each hero.
    Meteors,
}

pub(crate) struct EnemyStats {
    pub(crate) agility: WalkerSettings,
    pub(super) speed: f64,
    /// The base health: for one player, in a room next to the entry.
    pub(super) health: f64,
    pub(super) damage: f64,
    /// The enemy cycles through these.
    pub(super) attacks: &'static [Attack],
    /// How far ahead a melee attack lands.
    pub(super) reach_m: f64,
    pub(crate) hit_radius_m: f64,
    pub(crate) waking_s: f64,
    pub(crate) wind_up_s: f64,
    pub(crate) recovery_s: f64,
    /// Immune to stagger, freezing and knock-back.
    pub(crate) is_elite: bool,
}

const fn agility(radius_m: f32, height_m: f32, turn_deg_s: f64) -> WalkerSettings {
    let body = Character::new(radius_m, height_m);
    WalkerSettings { body, acceleration: 22.0, turn_deg_s, jump_height_m: 0.0 }
}

const SKELETON: EnemyStats = EnemyStats {
    agility: agility(0.48, 1.9, 420.0),
    speed: 3.3,
    health: 58.0,
    damage: 11.0,
    attacks: &[Attack::Melee],
    reach_m: 1.1,
    hit_radius_m: 1.0,
    waking_s: 0.7,
    wind_up_s: 0.55,
    recovery_s: 0.7,
    is_elite: false,
};
const IMP: EnemyStats = EnemyStats {
    agility: agility(0.4, 1.25, 700.0),
    speed: 5.0,
    health: 30.0,
    damage: 6.0,
    reach_m: 0.9,
    hit_radius_m: 0.8,
    waking_s: 0.35,
    wind_up_s: 0.35,
    ..SKELETON
};
const CULTIST: EnemyStats = EnemyStats {
    speed: 2.8,
    health: 42.0,
    attacks: &[Attack::Fireball],
    wind_up_s: 0.8,
    recovery_s: 1.3,
    ..SKELETON
};
const CHAMPION: EnemyStats = EnemyStats {
    agility: agility(0.9, 3.1, 220.0),
    speed: 3.1,
    health: 280.0,
    damage: 26.0,
    reach_m: 1.9,
    hit_radius_m: 2.1,
    wind_up_s: 0.9,
    recovery_s: 1.0,
    is_elite: true,
    ..SKELETON
};
const KING: EnemyStats = EnemyStats {
    agility: agility(1.3, 4.8, 150.0),
    health: 2400.0,
    damage: 32.0,
    attacks: &[Attack::Melee, Attack::FireRing, Attack::Melee, Attack::Meteors],
    reach_m: 2.7,
    hit_radius_m: 2.8,
    waking_s: 2.2,
    wind_up_s: 1.05,
    ..CHAMPION
};

impl EnemyKind {
    pub(crate) fn stats(self) -> &'static EnemyStats {
        match self {
            Self::Imp => &IMP,
            Self::Skeleton => &SKELETON,
            Self::Cultist => &CULTIST,
            Self::Champion => &CHAMPION,
            Self::King => &KING,
        }
    }
}
