//! The monsters' tick: waking, chasing as a pack, and attacking.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};

use super::breeds::Attack;
use super::hero::Hero;
use super::monster::{Monster, Mood};
use super::muster::GUARD;
use super::round::{Danger, Happening, Round, Shot};
use super::terrain::{Route, slide};
use crate::arpg::dungeon::Plan;
use crate::kit::grid::Grid;
use crate::kit::steering::{Ground, seek};
use crate::kit::walker::{Intent, shove};

/// A pack wakes when a hero is this near its room.
const EARSHOT_M: f64 = 0.5;
const FIREBALLS_IN_A_RING: u32 = 14;
/// How many meteors fall for each hero, how far from them at most, and how far apart in time.
const METEORS: (u32, f64, f64) = (3, 4.5, 0.3);
/// A meteor's radius, its warning and its damage.
const METEOR: (f64, f64, f64) = (1.9, 1.2, 24.0);
/// The shares of his health at which the king calls up each half of his guard.
const SUMMONS: [f32; 2] = [0.7, 0.35];

impl Round {
    pub(super) fn move_monsters(&mut self, plan: &Plan, grid: &Grid, route: &mut Route, dt: f64) {
        for (index, room) in plan.rooms.iter().enumerate() {
            if self.standing().any(|hero| room.floor.holds(hero.at(), -EARSHOT_M)) {
                self.wake(index);
            }
        }
        self.summon();
        for index in 0..self.monsters.len() {
            if self.monsters[index].is_awake() {
                self.move_monster(index, grid, route, dt);
            }
        }
        while let Some(index) = self.meteors.iter().position(|it| it.lands_s <= self.time_s) {
            let Danger { at, radius_m, .. } = self.meteors.remove(index);
            self.note(at, 0.1, Happening::Slammed { radius_m });
            self.blast(at, radius_m, METEOR.2);
        }
    }

    fn move_monster(&mut self, index: usize, grid: &Grid, route: &mut Route, dt: f64) {
        let (mut monster, time_s) = (self.monsters[index], self.time_s);
        let (at, breed, party) = (monster.at(), monster.breed(), self.standing().map(Hero::at));
        let quarry = party.clone().min_by(|a, b| a.distance(at).total_cmp(&b.distance(at)));
        let mut intent = Intent { shove: self.crowding(&monster), ..Intent::default() };
        let mut attack = None;
        if let Some((quarry, leader)) = quarry.zip({ party }.next()) {
            let sees = grid.is_clear(at, quarry);
            attack = monster.think(quarry, sees, time_s).map(|attack| (attack, quarry));
            match (monster.mood, monster.attack()) {
                // All who cannot see a hero share one route, which leads to the first.
                (Mood::Hunting, _) => {
                    let way = if sees {
                        seek(at, quarry, 1.0)
                    } else {
                        route.toward(grid, at, leader, time_s)
                    };
                    intent.velocity = DVec3::from_flat(way * breed.speed);
                }
                (Mood::WindingUp, Attack::Blow) => {
                    intent.facing = Some(DVec3::from_flat(monster.mark))
                }
                (Mood::WindingUp | Mood::Waking, _) => {
                    intent.facing = Some(DVec3::from_flat(quarry))
                }
                _ => {}
            }
        }
        monster.walker.glide(&breed.agility, &intent, dt, |from, to| slide(grid, from, to));
        self.monsters[index] = monster;
        if let Some((attack, quarry)) = attack {
            self.unleash(&monster, attack, quarry, grid);
        }
    }

    /// The velocity that keeps a lesser monster out of heroes and of its fellows.
    fn crowding(&self, monster: &Monster) -> DVec3 {
        /// Softer than between heroes, so that a pack pressed together does not shiver.
        const GIVE: f64 = 0.5;
        if monster.breed().is_mighty {
            return DVec3::ZERO;
        }
        let fellows = self.monsters.iter().filter(|it| it.is_awake());
        let heroes = self.standing().map(|hero| (hero.walker.feet(), Hero::BODY.radius_m.into()));
        let bodies = fellows.map(|it| (it.walker.feet(), it.radius_m())).chain(heroes);
        let (feet, radius_m) = (monster.walker.feet(), monster.radius_m());
        bodies.map(|(at, other_m)| shove(feet, at, radius_m + other_m)).sum::<DVec3>() * GIVE
    }

    fn unleash(&mut self, monster: &Monster, attack: Attack, quarry: DVec2, grid: &Grid) {
        let (at, breed) = (monster.at(), monster.breed());
        let way = (quarry - at).normalize_or(DVec2::X);
        match attack {
            Attack::Blow => {
                if breed.is_mighty {
                    self.note(monster.mark, 0.1, Happening::Slammed { radius_m: breed.blast_m });
                }
                self.blast(monster.mark, breed.blast_m, breed.damage);
            }
            Attack::Fireball => self.throw(Shot::Fire, at, way),
            Attack::FireRing => {
                for ball in 0..FIREBALLS_IN_A_RING {
                    let turn = TAU * f64::from(ball) / f64::from(FIREBALLS_IN_A_RING);
                    self.throw(Shot::Fire, at, DVec2::from_angle(turn).rotate(way));
                }
            }
            Attack::Meteors => (0..self.heroes.len()).for_each(|player| self.rain_on(player, grid)),
        }
    }

    fn rain_on(&mut self, player: usize, grid: &Grid) {
        let hero = self.heroes[player];
        for meteor in (0..METEORS.0).filter(|_| hero.stands()) {
            let astray_m = METEORS.1 * f64::from(meteor) / f64::from(METEORS.0 - 1);
            let at = hero.at() + DVec2::from_angle(TAU * self.rng.f64()) * astray_m;
            let lands_s = self.time_s + METEOR.1 + METEORS.2 * f64::from(meteor);
            if grid.is_open(at) {
                self.meteors.push(Danger { at, radius_m: METEOR.0, since_s: self.time_s, lands_s });
            }
        }
    }

    fn summon(&mut self) {
        let Some(king) = self.king().filter(|king| king.is_awake()).copied() else { return };
        let calls = SUMMONS.iter().filter(|share| king.health.fraction() < **share).count();
        let guard = self.monsters.iter_mut().filter(|it| it.room == king.room);
        let mut has_called = false;
        for monster in guard.take(calls * GUARD / SUMMONS.len()) {
            if monster.mood == Mood::Buried {
                monster.turn(Mood::Rising, self.time_s);
                has_called = true;
            }
        }
        if has_called {
            self.note(king.at(), 0.2, Happening::Roared);
        }
    }
}
