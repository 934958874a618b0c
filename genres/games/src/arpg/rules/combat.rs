//! Blows, spells and shots, and whom they hurt.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::breeds::Kind;
use super::command::Deed;
use super::hero::Hero;
use super::monster::Mood;
use super::round::{Happening, Round, Shot};
use crate::kit::grid::Grid;
use crate::kit::health::Harm;
use crate::kit::projectiles::{Capsule, Projectile};
use crate::kit::steering::{Ground, seek};
use crate::kit::walker::Walker;

/// What a hero's deed does to the monsters round where it lands.
pub(crate) struct Force {
    pub(crate) radius_m: f64,
    /// It misses what is further to one side than the angle with this cosine.
    least_cos: f64,
    damage: f64,
    /// The speed at which it throws a lesser monster back, and what that leaves it in.
    knock_back: f64,
    mood: Option<Mood>,
}

pub(crate) const CLEAVE: Force =
    Force { radius_m: 2.2, least_cos: 0.15, damage: 13.0, knock_back: 4.0, mood: None };
const FROST: Force = Force {
    radius_m: 1.2,
    least_cos: f64::MIN,
    damage: 15.0,
    knock_back: 3.0,
    mood: Some(Mood::Staggered),
};
pub(crate) const NOVA: Force =
    Force { radius_m: 5.0, damage: 11.0, knock_back: 7.0, mood: Some(Mood::Frozen), ..FROST };

/// The chance of a critical hit, and what that multiplies. Every hit on the frozen is one.
const CRITICAL: (f64, f64) = (0.15, 2.0);
/// The mana that a strike wins if it hits.
const MANA_PER_STRIKE: f64 = 5.0;
const BOLT_SPEED: f64 = 22.0;
const FIREBALL_SPEED: f64 = 8.0;
const FIREBALL_DAMAGE: f64 = 11.0;
/// Shots fly at this height, and are this thick.
const SHOT_M: (f64, f64) = (1.1, 0.25);

impl Round {
    /// A hero's deed takes effect.
    pub(super) fn perform(&mut self, player: usize, grid: &Grid) {
        let hero = self.heroes[player];
        match hero.deed {
            Deed::Strike => {
                let has_hit = self.apply(&CLEAVE, player, hero.at(), grid);
                if has_hit {
                    self.heroes[player].mana = (hero.mana + MANA_PER_STRIKE).min(Hero::MANA);
                }
            }
            Deed::Bolt => self.throw(Shot::Frost { player }, hero.at(), hero.way),
            Deed::Nova => {
                self.note(hero.at(), 0.3, Happening::Nova { player });
                self.apply(&NOVA, player, hero.at(), grid);
            }
            _ => {}
        }
    }

    pub(super) fn throw(&mut self, shot: Shot, from: DVec2, way: DVec2) {
        let speed = if shot == Shot::Fire { FIREBALL_SPEED } else { BOLT_SPEED };
        let (from, velocity) =
            (DVec3::from_flat(from).with_y(SHOT_M.0), DVec3::from_flat(way * speed));
        self.shots.fire(Projectile::new(shot, from, velocity, self.time_s));
    }

    /// Says whether it hurt any monster.
    fn apply(&mut self, force: &Force, player: usize, center: DVec2, grid: &Grid) -> bool {
        self.open_caches(center, force.radius_m, grid);
        let (way, time_s, mut has_hit) = (self.heroes[player].way, self.time_s, false);
        for index in 0..self.monsters.len() {
            let monster = &self.monsters[index];
            let (at, kind, away) = (monster.at(), monster.kind, seek(center, monster.at(), 1.0));
            let is_caught = monster.can_be_hurt()
                && monster.gap_m(center) < force.radius_m
                && (away.dot(way) >= force.least_cos || monster.gap_m(center) < 0.3);
            if !is_caught {
                continue;
            }
            has_hit = true;
            let is_critical = monster.mood == Mood::Frozen || self.rng.f64() < CRITICAL.0;
            let points = force.damage * self.power() * if is_critical { CRITICAL.1 } else { 1.0 };
            let (room, height_m) = (monster.room, monster.height_m());
            self.note(at, 0.7 * height_m, Happening::Hit { player, points, is_critical });
            self.wake(room);

            let monster = &mut self.monsters[index];
            if monster.health.hurt(points, time_s) == Harm::Killed {
                monster.turn(Mood::Slain, time_s);
                self.note(at, 0.5 * height_m, Happening::Slain(kind));
                self.plunder(kind, at, grid);
            } else if !kind.breed().is_mighty {
                monster.walker.velocity = DVec3::from_flat(away * force.knock_back);
                // Only a spell breaks off an attack that has begun, so a crowd is a danger.
                let flinch = (monster.mood == Mood::Hunting).then_some(Mood::Staggered);
                if let Some(mood) = force.mood.or(flinch).filter(|_| monster.mood != Mood::Frozen) {
                    monster.turn(mood, time_s);
                }
            }
        }
        has_hit
    }

    /// Wakes a room's pack, but not the king, who waits for the whole party.
    pub(super) fn wake(&mut self, room: usize) {
        for monster in &mut self.monsters {
            if monster.room == room && monster.mood == Mood::Dormant && monster.kind != Kind::King {
                monster.turn(Mood::Waking, self.time_s);
            }
        }
    }

    /// Hurts every hero in a circle.
    pub(super) fn blast(&mut self, center: DVec2, radius_m: f64, damage: f64) {
        for player in 0..self.heroes.len() {
            if self.heroes[player].at().distance(center) < radius_m {
                self.wound(player, damage);
            }
        }
    }

    fn wound(&mut self, player: usize, damage: f64) {
        let hero = &mut self.heroes[player];
        if hero.deed == Deed::Dash {
            return;
        }
        let (harm, at) = (hero.health.hurt(damage, self.time_s), hero.at());
        if harm == Harm::Killed {
            hero.begin(Deed::Down, self.time_s);
            hero.walker = Walker::on_floor(hero.walker.feet(), hero.walker.yaw_deg);
        }
        if harm != Harm::Ignored {
            self.note(at, 1.2, Happening::Hurt { player });
        }
    }

    pub(super) fn fly_shots(&mut self, grid: &Grid, dt: f64) {
        let mut shots = std::mem::take(&mut self.shots);
        shots.fly(self.time_s, dt, |shot, path| {
            let body = |feet, radius_m| Capsule::upright(feet, 4.0, radius_m).widened(SHOT_M.1);
            let (at, is_blocked) = (path.to.xz(), !grid.is_open(path.to.xz()));
            let met = match shot.load {
                Shot::Frost { .. } => {
                    let open = self.monsters.iter().enumerate().filter(|(_, it)| it.can_be_hurt());
                    path.first(
                        open.map(|(index, it)| (index, body(it.walker.feet(), it.radius_m()))),
                    )
                }
                Shot::Fire => {
                    let open = self.heroes.iter().enumerate();
                    let open = open.filter(|(_, it)| it.stands() && it.deed != Deed::Dash);
                    path.first(open.map(|(index, it)| (index, body(it.walker.feet(), SHOT_M.1))))
                }
            };
            if met.is_none() && !is_blocked {
                return false;
            }
            if let Shot::Frost { player } = shot.load {
                self.note(at, SHOT_M.0, Happening::Shattered);
                self.apply(&FROST, player, at, grid);
            } else {
                self.note(at, SHOT_M.0, Happening::Scorched);
                met.into_iter().for_each(|(player, _)| self.wound(player, FIREBALL_DAMAGE));
            }
            true
        });
        self.shots = shots;
    }
}
