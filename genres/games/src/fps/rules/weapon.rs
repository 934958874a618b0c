//! The two weapons, and a soldier's weapon state: ammo, reloading, sights and spread.

use glam::FloatExt;
use sightline_sim::tick::StateHash;

use super::command::Command;
use super::debounced::Debounced;

/// The stats of one weapon.
pub(crate) struct Weapon {
    pub(crate) name: &'static str,
    pub(crate) has_scope: bool,
    pub(super) damage: f64,
    pub(crate) cycle_s: f64,
    pub(crate) magazine: u32,
    pub(crate) reload_s: f64,
    /// Half angles of the bullet spread cone, from the hip and down the sights.
    hip_spread_deg: f64,
    sights_spread_deg: f64,
    /// Upward view recoil for each bullet.
    pub(crate) recoil_deg: f64,
}

pub(crate) const WEAPONS: [Weapon; 2] = [
    Weapon {
        name: "Rifle",
        has_scope: false,
        damage: 12.0,
        cycle_s: 0.11,
        magazine: 30,
        reload_s: 1.4,
        hip_spread_deg: 1.3,
        sights_spread_deg: 0.3,
        recoil_deg: 0.7,
    },
    Weapon {
        name: "Longshot",
        has_scope: true,
        damage: 70.0,
        cycle_s: 0.9,
        magazine: 5,
        reload_s: 1.9,
        hip_spread_deg: 3.5,
        sights_spread_deg: 0.0,
        recoil_deg: 2.6,
    },
];

/// Time to switch weapons, and time for the sights to reach full accuracy.
pub(crate) const DRAW_S: f64 = 0.4;
const AIM_S: f64 = 0.2;
/// The shortest time that the sights or a sprint stay on or off: about one quick click.
pub(super) const CLICK_S: f64 = 0.1;
/// Spread bloom: each bullet adds this fraction of the base spread.
const HEAT_PER_BULLET: f64 = 0.25;
/// The bloom that is removed per second.
const COOLING_PER_S: f64 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum WeaponAction {
    Ready,
    Drawing,
    Reloading,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct WeaponState {
    /// The index in [`WEAPONS`] of the current weapon.
    pub(crate) held: usize,
    ammo: [u32; 2],
    pub(crate) action: WeaponAction,
    action_since_s: f64,
    pub(crate) fired_at_s: f64,
    /// The index of the weapon whose sights are raised.
    sights: Debounced<Option<usize>>,
    /// How far the sights are raised, and the spread bloom. Both run from 0 to 1.
    sights_weight: f64,
    heat: f64,
}

impl WeaponState {
    pub(super) fn new(time_s: f64) -> Self {
        Self {
            held: 0,
            ammo: WEAPONS.map(|weapon| weapon.magazine),
            action: WeaponAction::Drawing,
            action_since_s: time_s,
            fired_at_s: f64::MIN,
            sights: Debounced::default(),
            sights_weight: 0.0,
            heat: 0.0,
        }
    }

    pub(crate) fn weapon(&self) -> &'static Weapon {
        &WEAPONS[self.held]
    }

    /// The weapon whose sights are raised.
    pub(crate) fn aimed_weapon(&self) -> Option<&'static Weapon> {
        self.sights.get().map(|weapon| &WEAPONS[weapon])
    }

    pub(crate) fn ammo(&self) -> u32 {
        self.ammo[self.held]
    }

    /// Progress of the current action, from 0 to 1.
    pub(crate) fn progress(&self, time_s: f64) -> f64 {
        let length_s =
            if self.action == WeaponAction::Reloading { self.weapon().reload_s } else { DRAW_S };
        ((time_s - self.action_since_s) / length_s).clamp(0.0, 1.0)
    }

    pub(super) fn spread_deg(&self) -> f64 {
        let weapon = self.weapon();
        weapon.hip_spread_deg.lerp(weapon.sights_spread_deg, self.sights_weight) * (1.0 + self.heat)
    }

    /// Runs one tick. Returns whether the weapon fired.
    pub(super) fn tick(&mut self, command: &Command, time_s: f64, dt: f64) -> bool {
        let has_cycled = time_s - self.fired_at_s >= self.weapon().cycle_s;
        let wants_reload = (self.ammo() == 0 && has_cycled)
            || (command.reload && self.ammo() < self.weapon().magazine);
        if command.swap {
            self.held = 1 - self.held;
            self.action = WeaponAction::Drawing;
            self.action_since_s = time_s;
        } else if self.action == WeaponAction::Ready && wants_reload {
            self.action = WeaponAction::Reloading;
            self.action_since_s = time_s;
        } else if self.progress(time_s) == 1.0 {
            if self.action == WeaponAction::Reloading {
                self.ammo[self.held] = self.weapon().magazine;
            }
            self.action = WeaponAction::Ready;
        }
        let wanted = (command.sights && self.action == WeaponAction::Ready).then_some(self.held);
        let raised =
            if self.sights.set(wanted, CLICK_S, time_s).is_some() { dt } else { -dt } / AIM_S;
        self.sights_weight = (self.sights_weight + raised).clamp(0.0, 1.0);
        self.heat = (self.heat - COOLING_PER_S * dt).max(0.0);

        let is_ready = self.action == WeaponAction::Ready && has_cycled && self.ammo() > 0;
        let fires = is_ready && (command.trigger || command.pull);
        if fires {
            self.ammo[self.held] -= 1;
            self.fired_at_s = time_s;
            self.heat = (self.heat + HEAT_PER_BULLET).min(1.0);
        }
        fires
    }

    pub(super) fn hash(&self, hash: &mut StateHash) {
        hash.add((self.held, self.ammo, self.action, self.sights.get()));
        hash.add_floats([self.action_since_s, self.fired_at_s, self.sights_weight, self.heat]);
    }
}
