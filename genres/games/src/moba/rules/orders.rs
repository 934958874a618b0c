//! A hero's tick: taking a command, carrying it out, and healing.

use glam::DVec3;

use super::command::{Command, Order};
use super::hero::{ABILITIES, Cast, LANCE};
use super::round::{HEROES, Happening, Round};
use super::unit::{Kind, Team, Unit};
use super::vale::Vale;
use crate::kit::steering::{self, Ground};
use crate::kit::walker::Intent;

/// Each team's first hero takes the middle.
const HERO_LANES: [usize; HEROES / 2] = [1, 0, 2];

/// Health regained each second once out of a fight, and how long that takes to start.
const RECOVERY: (f64, f64) = (24.0, 4.0);
const FOUNTAIN_HEALTH_S: f64 = 260.0;
const SHRINE_HEALTH: f64 = 330.0;
const SHRINE_REACH_M: f64 = 1.8;
const SHRINE_REST_S: f64 = 25.0;

const BRAKING_M: f64 = 0.7;
const ARRIVED_M: f64 = 0.12;
/// How fast heroes who overlap step apart, in metres a second for each metre.
const COURTESY: f64 = 3.0;
/// A hero faces the way that they cast for this long.
const CAST_S: f64 = 0.3;

impl Round {
    pub(super) fn spawn_hero(&mut self, slot: usize, vale: &Vale) {
        const APART_M: f64 = 1.4;
        let (team, lane) = (Team::of_hero(slot), HERO_LANES[slot / 2]);
        let fountain = vale.side(team).fountain;
        let at = fountain - fountain.signum().perp() * (APART_M * (lane as f64 - 1.0));
        self.heroes[slot].lives += 1;
        let might = self.heroes[slot].might();
        self.units[slot] = Unit { might, ..Unit::new(Kind::Hero, team, lane, at, self.time_s) };
    }

    pub(super) fn run_hero(&mut self, slot: usize, command: &Command, vale: &Vale, dt: f64) {
        if self.heroes[slot].respawn.tick(dt) {
            return self.spawn_hero(slot, vale);
        }
        let mut intent = Intent::default();
        if self.units[slot].is_alive() && self.winner.is_none() {
            self.take_command(slot, command, vale);
            intent = self.obey(slot, vale);
            self.recover(slot, vale, dt);
        }
        self.units[slot].walk(&intent, dt, |to| vale.footing(to));
    }

    /// A recording can say anything, so a command is checked before it is kept.
    fn take_command(&mut self, slot: usize, command: &Command, vale: &Vale) {
        self.heroes[slot].order = match command.order {
            Some(Order::Go(to)) if to.is_finite() => Some(Order::Go(vale.footing(to))),
            Some(Order::Attack(foe)) if self.is_prey(self.units[slot].team, foe) => command.order,
            _ => self.heroes[slot].order,
        };
        for (ability, aim) in command.casts.into_iter().enumerate() {
            if let Some(aim) = aim.filter(|aim| aim.length().is_finite())
                && self.heroes[slot].cooldown_s(ability, self.time_s) == 0.0
            {
                let aim = self.units[slot].at().move_towards(aim, ABILITIES[ability].range_m);
                self.heroes[slot].casts[ability] = Some(Cast { at_s: self.time_s, aim });
                if ability == LANCE {
                    self.throw_lance(slot, aim);
                }
            }
        }
    }

    /// With no order, a hero stands, and shoots at whatever comes in range.
    fn obey(&mut self, slot: usize, vale: &Vale) -> Intent {
        let unit = self.units[slot];
        let order = self.heroes[slot].order.filter(|order| match *order {
            Order::Go(to) => to.distance(unit.at()) > ARRIVED_M,
            Order::Attack(foe) => self.is_prey(unit.team, foe),
        });
        let range_m = unit.kind.breed().range_m;
        let foe = match order {
            Some(Order::Go(_)) => None,
            Some(Order::Attack(foe)) => Some(foe),
            None => self.choose_prey(unit.team, unit.at(), range_m, |_, _| Some(0.0)),
        };
        (self.heroes[slot].order, self.units[slot].foe) = (order, foe);

        let mut intent = self.engage(slot, vale);
        intent.velocity = match order {
            Some(Order::Go(to)) => {
                let arriving = steering::arrive(unit.at(), to, unit.speed(self.time_s), BRAKING_M);
                DVec3::from_flat(vale.way(unit.at(), to) * arriving.length())
            }
            Some(Order::Attack(_)) => intent.velocity,
            None => DVec3::ZERO,
        };
        let others = self.units[..HEROES].iter().filter(|other| other.is_alive()).map(Unit::at);
        let apart_m = 2.0 * unit.kind.breed().radius_m;
        intent.velocity +=
            DVec3::from_flat(steering::separation(unit.at(), others, apart_m) * COURTESY);
        let mut casts = self.heroes[slot].casts.into_iter().flatten();
        let casting = casts.find(|cast| self.time_s - cast.at_s < CAST_S);
        let facing = casting.map(|cast| DVec3::from_flat(cast.aim)).or(intent.facing);
        Intent { facing, ..intent }
    }

    fn recover(&mut self, slot: usize, vale: &Vale, dt: f64) {
        let (unit, time_s) = (&mut self.units[slot], self.time_s);
        unit.health.regenerate(RECOVERY.0, RECOVERY.1, time_s, dt);
        if unit.at().distance(vale.side(unit.team).fountain) < Vale::FOUNTAIN_M {
            unit.health.heal(FOUNTAIN_HEALTH_S * dt);
        }
        for (shrine, ready_at_s) in vale.shrines.iter().zip(&mut self.shrines_ready_at_s) {
            let is_there = unit.at().distance(*shrine) < SHRINE_REACH_M;
            if is_there && time_s >= *ready_at_s && !unit.health.is_full() {
                *ready_at_s = time_s + SHRINE_REST_S;
                unit.health.heal(SHRINE_HEALTH);
                self.journal.note(time_s, unit.point(0.5), Happening::Healed);
            }
        }
    }
}
