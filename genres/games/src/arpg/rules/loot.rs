//! Loot: what enemies and containers drop, and how heroes collect it.

use std::f64::consts::TAU;

use glam::DVec2;

use super::enemy_kinds::EnemyKind;
use super::hero::Hero;
use super::items::{Container, Item, Pickup};
use super::round::{GameEvent, Round};
use crate::kit::grid::Grid;
use crate::kit::health::Health;

/// A hero collects pickups within this distance.
const PICKUP_RANGE_M: f64 = 1.9;
/// A hero opens containers within this distance.
const OPEN_RANGE_M: f64 = 1.2;
/// The range of distances that a dropped item flies.
const MIN_SCATTER_M: f64 = 0.7;
const MAX_SCATTER_M: f64 = 2.3;
/// A common enemy or an urn drops a potion if a roll from 0 to 1 is below this.
const POTION_ROLL: f64 = 0.08;
/// Otherwise it drops gold if the roll is below this.
const GOLD_ROLL: f64 = 0.6;
/// What each rune adds to the damage multiplier.
const RUNE_DAMAGE_BONUS: f64 = 0.25;
/// What each heart adds to every living hero's maximum health.
const HEART_HEALTH: f64 = 15.0;

impl Round {
    /// The damage multiplier from the party's runes.
    pub(crate) fn damage_multiplier(&self) -> f64 {
        1.0 + RUNE_DAMAGE_BONUS * f64::from(self.runes)
    }

    pub(super) fn drop_loot(&mut self, kind: EnemyKind, position: DVec2, grid: &Grid) {
        match kind {
            EnemyKind::Champion => {
                self.drop_items(&[Item::Seal, Item::Rune, Item::Potion], 3, position, grid)
            }
            EnemyKind::King => self.drop_items(&[], 20, position, grid),
            _ => self.drop_common_loot(position, grid),
        }
    }

    /// Opens every urn and chest within `radius_m`.
    pub(super) fn open_containers(&mut self, center: DVec2, radius_m: f64, grid: &Grid) {
        for index in 0..self.containers.len() {
            let Container { position, is_chest, opened_at_s } = self.containers[index];
            if opened_at_s.is_some() || position.distance_squared(center) > radius_m * radius_m {
                continue;
            }
            self.containers[index].opened_at_s = Some(self.time_s);
            if is_chest {
                let item = if self.rng.bool() { Item::Rune } else { Item::Heart };
                self.drop_items(&[item], 4, position, grid);
            } else {
                self.drop_common_loot(position, grid);
            }
        }
    }

    fn drop_common_loot(&mut self, position: DVec2, grid: &Grid) {
        match self.rng.f64() {
            roll if roll < POTION_ROLL => self.drop_items(&[Item::Potion], 0, position, grid),
            roll if roll < GOLD_ROLL => self.drop_items(&[], 1, position, grid),
            _ => {}
        }
    }

    fn drop_items(&mut self, items: &[Item], gold_piles: usize, from: DVec2, grid: &Grid) {
        for index in 0..items.len() + gold_piles {
            let item = items.get(index).copied().unwrap_or(Item::Gold(self.rng.u32(5..30)));
            let scatter_m = MIN_SCATTER_M + (MAX_SCATTER_M - MIN_SCATTER_M) * self.rng.f64();
            let to = from + DVec2::from_angle(TAU * self.rng.f64()) * scatter_m;
            let position = if grid.is_clear(from, to) { to } else { from };
            // The list must not allocate, so when it is full, remove the oldest gold or potion.
            let is_common = |pickup: &Pickup| matches!(pickup.item, Item::Gold(_) | Item::Potion);
            if self.pickups.len() == self.pickups.inline_size()
                && let Some(oldest) = self.pickups.iter().position(is_common)
            {
                self.pickups.remove(oldest);
            }
            self.pickups.push(Pickup { item, from, position, dropped_at_s: self.time_s });
        }
    }

    pub(super) fn collect_pickups(&mut self, player: usize, grid: &Grid) {
        let hero = self.heroes[player];
        self.open_containers(hero.position(), OPEN_RANGE_M, grid);
        let can_collect = |pickup: &Pickup| {
            self.time_s - pickup.dropped_at_s > Pickup::FLIGHT_S
                && pickup.position.distance(hero.position()) < PICKUP_RANGE_M
                && (pickup.item != Item::Potion || hero.potions < Hero::MAX_POTIONS)
        };
        let Some(index) = self.pickups.iter().position(can_collect) else { return };
        let Pickup { item, position, .. } = self.pickups.remove(index);
        match item {
            Item::Gold(coins) => self.gold += coins,
            Item::Potion => self.heroes[player].potions += 1,
            Item::Rune => self.runes += 1,
            Item::Seal => self.seals += 1,
            Item::Heart => {
                for hero in self.heroes.iter_mut().filter(|hero| hero.is_alive()) {
                    hero.health = Health::full(hero.health.max() + HEART_HEALTH);
                }
            }
        }
        if matches!(item, Item::Rune | Item::Heart | Item::Seal) {
            self.announcement = Some((item, self.time_s));
        }
        self.log_event(position, 0.6, GameEvent::PickedUp(item));
    }
}
