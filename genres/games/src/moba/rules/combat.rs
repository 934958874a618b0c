//! Blows, bolts and abilities, and what comes of them.

use glam::{DVec2, DVec3};

use super::hero::{ABILITIES, LANCE, STARFALL};
use super::missile::{Flight, Missile};
use super::round::{HEROES, Happening, Round};
use super::unit::Kind;
use super::vale::Vale;
use crate::kit::health::Harm;
use crate::kit::projectiles::{Capsule, Path, Projectile};
use crate::kit::steering::Ground;
use crate::kit::walker::Intent;

pub(crate) const LANCE_SPEED: f64 = 24.0;
/// How long a star is seen coming.
pub(crate) const STARFALL_S: f64 = 0.8;
const LANCE_HEIGHT_M: f64 = 1.0;
/// A chaser slows over this much of its range. Stopping dead at the edge, it would stutter.
const CLOSING_M: f64 = 0.7;
const DAZE_S: f64 = 1.5;
/// The share of a blow that a structure takes while no minion threatens it.
const UNSUPPORTED_HARM: f64 = 0.25;
/// Heroes this near a fall share in its bounty.
const BOUNTY_M: f64 = 14.0;

impl Round {
    /// Strikes at a unit's foe if that is in reach, and gives the way to it.
    pub(super) fn engage(&mut self, slot: usize, vale: &Vale) -> Intent {
        let unit = &self.units[slot];
        let Some(foe) = unit.foe else { return Intent::default() };
        let (breed, other, time_s) = (unit.kind.breed(), &self.units[foe], self.time_s);
        let haste = (1.0 + (other.gap_m(unit.at()) - breed.range_m) / CLOSING_M).clamp(0.0, 1.0);
        let velocity =
            DVec3::from_flat(vale.way(unit.at(), other.at()) * unit.speed(time_s) * haste);
        if !unit.reaches(other) {
            return Intent { velocity, ..Intent::default() };
        }
        let (from, to) = (unit.point(0.85), other.point(0.5));
        if time_s - unit.struck_at_s >= breed.reload_s {
            self.units[slot].struck_at_s = time_s;
            match breed.bolt_speed {
                Some(speed) => {
                    let bolt = Missile { by: slot, flight: Flight::Bolt(foe) };
                    let velocity = (to - from).normalize_or(DVec3::Y) * speed;
                    self.missiles.fire(Projectile::new(bolt, from, velocity, time_s));
                }
                None => self.harm(foe, breed.damage, slot),
            }
        }
        Intent { velocity, facing: Some(to), ..Intent::default() }
    }

    pub(super) fn throw_lance(&mut self, by: usize, aim: DVec2) {
        let walker = &self.units[by].walker;
        let way = (DVec3::from_flat(aim) - walker.feet()).normalize_or(walker.forward());
        let (lance, from) =
            (Missile { by, flight: Flight::Lance(0) }, walker.feet().with_y(LANCE_HEIGHT_M));
        let lance = Projectile::new(lance, from, way * LANCE_SPEED, self.time_s);
        self.missiles.fire(lance.lasting(ABILITIES[LANCE].range_m / LANCE_SPEED));
    }

    pub(super) fn fly_missiles(&mut self, dt: f64) {
        let (mut missiles, time_s) = (std::mem::take(&mut self.missiles), self.time_s);
        missiles.fly(time_s, dt, |missile, path| match missile.load {
            Missile { by, flight: Flight::Bolt(foe) } => {
                let aim = self.units[foe].point(0.5);
                let hits = path.meets(&Capsule::ball(aim, self.units[foe].kind.breed().radius_m));
                if hits.is_some() {
                    self.harm(foe, self.units[by].kind.breed().damage, by);
                }
                missile.home_on(aim, time_s);
                hits.is_some() || !self.units[foe].is_alive()
            }
            Missile { by, flight: Flight::Lance(pierced) } => {
                missile.load.flight = Flight::Lance(self.pierce(path, by, pierced));
                false
            }
        });
        self.missiles = missiles;
    }

    /// Lands the stars that are due in this tick.
    pub(super) fn land_stars(&mut self, dt: f64) {
        for by in 0..HEROES {
            let is_due = |at_s: f64| (self.time_s - at_s - STARFALL_S).abs() < dt / 2.0;
            let Some(cast) = self.heroes[by].casts[STARFALL].filter(|cast| is_due(cast.at_s))
            else {
                continue;
            };
            self.journal.note(self.time_s, DVec3::from_flat(cast.aim), Happening::Blasted { by });
            for slot in 0..self.units.len() {
                if self.feels_abilities(slot, by)
                    && self.units[slot].gap_m(cast.aim) < ABILITIES[STARFALL].radius_m
                {
                    self.units[slot].dazed_until_s = self.time_s + DAZE_S;
                    self.harm(slot, ABILITIES[STARFALL].damage, by);
                }
            }
        }
    }

    fn feels_abilities(&self, slot: usize, by: usize) -> bool {
        self.is_prey(self.units[by].team, slot) && !self.units[slot].kind.is_structure()
    }

    /// Harms whoever is newly on a lance's path, and gives all whom it has now been through.
    fn pierce(&mut self, path: Path, by: usize, mut pierced: u128) -> u128 {
        for slot in 0..self.units.len() {
            let unit = &self.units[slot];
            let center = unit.walker.feet().with_y(LANCE_HEIGHT_M);
            let body =
                Capsule::ball(center, unit.kind.breed().radius_m + ABILITIES[LANCE].radius_m);
            if pierced >> slot & 1 == 0
                && self.feels_abilities(slot, by)
                && path.meets(&body).is_some()
            {
                pierced |= 1 << slot;
                self.journal.note(self.time_s, center, Happening::Pierced { by });
                self.harm(slot, ABILITIES[LANCE].damage, by);
            }
        }
        pierced
    }

    pub(super) fn harm(&mut self, slot: usize, damage: f64, by: usize) {
        let (unit, time_s) = (&self.units[slot], self.time_s);
        if self.winner.is_some() || !self.is_prey(self.units[by].team, slot) {
            return;
        }
        let is_unsupported = unit.kind.is_structure() && self.besiegers(unit) == 0;
        let share = self.units[by].might / unit.might;
        let damage = damage * share * if is_unsupported { UNSUPPORTED_HARM } else { 1.0 };
        if slot < HEROES && !self.units[by].kind.is_minion() {
            self.journal.note(time_s, unit.point(0.6), Happening::Wounded { hero: slot, by });
            self.heroes.get_mut(by).into_iter().for_each(|hero| hero.provoked_at_s = Some(time_s));
        }
        if self.units[slot].health.hurt(damage, time_s) == Harm::Killed {
            self.fell(slot, by);
        }
    }

    fn fell(&mut self, slot: usize, by: usize) {
        let (unit, time_s) = (self.units[slot], self.time_s);
        self.journal.note(time_s, unit.point(0.4), Happening::Fell { slot, by });
        self.units[slot].foe = None;
        if !unit.kind.is_minion() {
            self.last_loss = Some(slot);
        }
        if unit.kind == Kind::Core {
            self.winner = Some(unit.team.other());
        }
        if unit.kind == Kind::Hero {
            self.heroes[slot].die(by);
            self.heroes.get_mut(by).into_iter().for_each(|hero| hero.kills += 1);
        }
        for (hero, body) in self.heroes.iter_mut().zip(self.units.iter_mut()) {
            let is_near = body.at().distance(unit.at()) < BOUNTY_M;
            if body.team != unit.team && body.is_alive() && is_near {
                let level = hero.level().floor();
                hero.experience += unit.kind.breed().bounty;
                body.might = hero.might();
                if hero.level().floor() > level {
                    self.journal.note(time_s, body.point(0.0), Happening::Promoted);
                }
            }
        }
    }
}
