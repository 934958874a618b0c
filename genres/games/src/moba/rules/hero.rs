//! Heroes: their orders, their abilities, their growth, and coming back from the dead.

use glam::{DVec2, DVec3};
use sightline_sim::tick::StateHash;

use super::command::{Command, Order};
use super::round::{HEROES, Happening, Round};
use super::unit::{Kind, Team, Unit, on_ground};
use super::vale::Vale;
use crate::kit::rounds::Respawn;
use crate::kit::steering;
use crate::kit::walker::Intent;

/// Each team's first hero takes the middle.
const HERO_LANES: [usize; HEROES / 2] = [1, 0, 2];
/// A player's hero starts this much mightier than the computer's. It is the game's difficulty.
const CHAMPION_MIGHT: f64 = 1.4;
const MIGHT_A_LEVEL: f64 = 0.05;
const EXPERIENCE_A_LEVEL: f64 = 13.0;
const TOP_LEVEL: u32 = 12;
/// The wait to come back, and what each level adds to it.
const RESPAWN_S: (f64, f64) = (6.0, 1.5);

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

/// An aimed ability.
pub(crate) struct Ability {
    pub(crate) cooldown_s: f64,
    pub(crate) range_m: f64,
    pub(crate) radius_m: f64,
    pub(crate) damage: f64,
}

/// A spear of light that goes through everyone in a line.
pub(crate) const LANCE: usize = 0;
/// A star that is seen coming, and dazes everyone under it.
pub(crate) const STARFALL: usize = 1;
pub(crate) const ABILITIES: [Ability; 2] = [
    Ability { cooldown_s: 3.5, range_m: 13.0, radius_m: 0.55, damage: 85.0 },
    Ability { cooldown_s: 8.0, range_m: 10.5, radius_m: 3.0, damage: 135.0 },
];

/// A use of an ability.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cast {
    pub(crate) at_s: f64,
    pub(crate) aim: DVec2,
}

/// What a hero has beyond being a [`Unit`].
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hero {
    pub(crate) is_champion: bool,
    pub(crate) order: Option<Order>,
    /// The last use of each ability.
    pub(crate) casts: [Option<Cast>; 2],
    pub(crate) respawn: Respawn,
    /// How many times they have come into play.
    pub(crate) lives: u32,
    pub(crate) kills: u32,
    pub(crate) deaths: u32,
    /// The slot of whatever last killed them.
    pub(crate) killer: Option<usize>,
    /// When they last harmed another hero, which draws that team's towers' fire.
    pub(crate) provoked_at_s: Option<f64>,
    pub(super) experience: f64,
}

impl Hero {
    /// From 1, with the way to the next as its fraction.
    pub(crate) fn level(&self) -> f64 {
        (1.0 + self.experience / EXPERIENCE_A_LEVEL).min(TOP_LEVEL.into())
    }

    /// How long until an ability can be used again.
    pub(crate) fn cooldown_s(&self, ability: usize, time_s: f64) -> f64 {
        let left_s = |cast: Cast| cast.at_s + ABILITIES[ability].cooldown_s - time_s;
        self.casts[ability].map_or(0.0, left_s).max(0.0)
    }

    pub(super) fn might(&self) -> f64 {
        let born = if self.is_champion { CHAMPION_MIGHT } else { 1.0 };
        born * (1.0 + MIGHT_A_LEVEL * (self.level().floor() - 1.0))
    }

    pub(super) fn die(&mut self, by: usize) {
        (self.order, self.killer, self.deaths) = (None, Some(by), self.deaths + 1);
        self.respawn = Respawn::after(RESPAWN_S.0 + RESPAWN_S.1 * self.level().floor());
    }

    pub(super) fn hash(&self, hash: &mut StateHash) {
        hash.add((self.lives, self.kills));
        hash.add_floats([self.experience, self.respawn.left_s().unwrap_or_default()]);
        hash.add_floats(self.casts.iter().flatten().map(|cast| cast.at_s));
    }
}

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
                on_ground(vale.way(unit.at(), to) * arriving.length())
            }
            Some(Order::Attack(_)) => intent.velocity,
            None => DVec3::ZERO,
        };
        let others = self.units[..HEROES].iter().filter(|other| other.is_alive()).map(Unit::at);
        let apart_m = 2.0 * unit.kind.breed().radius_m;
        intent.velocity += on_ground(steering::separation(unit.at(), others, apart_m) * COURTESY);
        let mut casts = self.heroes[slot].casts.into_iter().flatten();
        let casting = casts.find(|cast| self.time_s - cast.at_s < CAST_S);
        Intent { facing: casting.map(|cast| on_ground(cast.aim)).or(intent.facing), ..intent }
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
                self.journal.note(time_s, unit.point(0.5), Happening::Healed { hero: slot });
            }
        }
    }
}
