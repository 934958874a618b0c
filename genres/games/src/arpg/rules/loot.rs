//! Urns, chests, and what falls out of them and of monsters.

use std::f64::consts::TAU;

use glam::DVec2;

use super::breeds::Kind;
use super::hero::Hero;
use super::prize::{Cache, Drop, Prize};
use super::round::{Happening, Round};
use crate::kit::grid::Grid;
use crate::kit::health::Health;

/// A hero takes what is this near, and opens what is this near.
const GRASP_M: f64 = 1.9;
const TOUCH_M: f64 = 1.2;
/// How far a drop is flung, at least and at most.
const FLUNG_M: (f64, f64) = (0.7, 2.3);
/// The chances that a lesser monster or an urn drops a potion, and else gold.
const CHANCES: (f64, f64) = (0.08, 0.6);
/// What a rune adds to every blow, and what a heart adds to every hero's health.
const RUNE_POWER: f64 = 0.25;
const HEART_HEALTH: f64 = 15.0;

impl Round {
    /// What the party's runes multiply its damage by.
    pub(crate) fn power(&self) -> f64 {
        1.0 + RUNE_POWER * f64::from(self.runes)
    }

    pub(super) fn plunder(&mut self, kind: Kind, at: DVec2, grid: &Grid) {
        match kind {
            Kind::Champion => self.spill(&[Prize::Seal, Prize::Rune, Prize::Potion], 3, at, grid),
            Kind::King => self.spill(&[], 20, at, grid),
            _ => self.spill_little(at, grid),
        }
    }

    /// Opens every urn and chest within `radius_m`.
    pub(super) fn open_caches(&mut self, center: DVec2, radius_m: f64, grid: &Grid) {
        for index in 0..self.caches.len() {
            let Cache { at, is_chest, opened_at_s } = self.caches[index];
            if opened_at_s.is_some() || at.distance_squared(center) > radius_m * radius_m {
                continue;
            }
            self.caches[index].opened_at_s = Some(self.time_s);
            if is_chest {
                let prize = if self.rng.bool() { Prize::Rune } else { Prize::Heart };
                self.spill(&[prize], 4, at, grid);
            } else {
                self.spill_little(at, grid);
            }
        }
    }

    fn spill_little(&mut self, at: DVec2, grid: &Grid) {
        match self.rng.f64() {
            roll if roll < CHANCES.0 => self.spill(&[Prize::Potion], 0, at, grid),
            roll if roll < CHANCES.1 => self.spill(&[], 1, at, grid),
            _ => {}
        }
    }

    fn spill(&mut self, prizes: &[Prize], purses: usize, from: DVec2, grid: &Grid) {
        for index in 0..prizes.len() + purses {
            let prize = prizes.get(index).copied().unwrap_or(Prize::Gold(self.rng.u32(5..30)));
            let flung_m = FLUNG_M.0 + (FLUNG_M.1 - FLUNG_M.0) * self.rng.f64();
            let to = from + DVec2::from_angle(TAU * self.rng.f64()) * flung_m;
            let at = if grid.is_clear(from, to) { to } else { from };
            // The list never grows, so the oldest of the small change makes way.
            let is_small = |drop: &Drop| matches!(drop.prize, Prize::Gold(_) | Prize::Potion);
            if self.drops.len() == self.drops.inline_size()
                && let Some(oldest) = self.drops.iter().position(is_small)
            {
                self.drops.remove(oldest);
            }
            self.drops.push(Drop { prize, from, at, dropped_at_s: self.time_s });
        }
    }

    pub(super) fn gather(&mut self, player: usize, grid: &Grid) {
        let hero = self.heroes[player];
        self.open_caches(hero.at(), TOUCH_M, grid);
        let takes = |drop: &Drop| {
            self.time_s - drop.dropped_at_s > Drop::FLIGHT_S
                && drop.at.distance(hero.at()) < GRASP_M
                && (drop.prize != Prize::Potion || hero.potions < Hero::MOST_POTIONS)
        };
        let Some(index) = self.drops.iter().position(takes) else { return };
        let Drop { prize, at, .. } = self.drops.remove(index);
        match prize {
            Prize::Gold(coins) => self.gold += coins,
            Prize::Potion => self.heroes[player].potions += 1,
            Prize::Rune => self.runes += 1,
            Prize::Seal => self.seals += 1,
            Prize::Heart => {
                for hero in self.heroes.iter_mut().filter(|hero| hero.stands()) {
                    hero.health = Health::full(hero.health.most() + HEART_HEALTH);
                }
            }
        }
        if matches!(prize, Prize::Rune | Prize::Heart | Prize::Seal) {
            self.news = Some((prize, self.time_s));
        }
        self.note(at, 0.6, Happening::Took(prize));
    }
}
