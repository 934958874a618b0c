//! The course of a tick: moving everybody, bringing machines on and soldiers back, and the result.

use fastrand::Rng;
use glam::DVec3;
use sightline_sim::level::Marker;

use super::command::Command;
use super::foe::Foe;
use super::round::{Happening, LIVES, MOST_FOES, Round};
use super::site::Site;
use super::soldier::Soldier;
use crate::kit::rounds::{Phase, Respawn};
use crate::kit::walker::shove;

/// The kills that win a deathmatch.
pub(crate) const KILLS_TO_WIN: u32 = 15;
/// How long a wreck lies there.
pub(crate) const WRECK_S: f64 = 2.0;
/// No more machines than this fight at once, with one more for each further soldier.
const MOST_FIGHTING: usize = 5;
/// A slower landing raises no dust.
const HARD_LANDING_SPEED: f64 = 5.0;
/// A gate's or a spawn's distance from its enemies counts up to this, so the choice among far ones is luck.
const FAR_ENOUGH_M: f64 = 20.0;
/// The side that the machines are.
const MACHINES: usize = 1;

impl Round {
    pub(super) fn move_soldier(&mut self, player: usize, command: &Command, site: &Site, dt: f64) {
        let shove = self.crowding(self.soldiers[player].feet());
        let (time_s, soldier) = (self.time_s, &mut self.soldiers[player]);
        let is_over = matches!(self.rounds.phase(), Phase::Over(_));
        let command = if soldier.is_alive() && !is_over { *command } else { Command::default() };
        let landing = soldier.step(&command, shove, &site.physics, time_s, dt);
        let (fires, feet) = (soldier.arms.tick(&command, time_s, dt), soldier.feet());
        if soldier.respawn.tick(dt) {
            self.bring_back(player, site);
        }
        if let Some(speed) = landing.filter(|&speed| speed > HARD_LANDING_SPEED) {
            self.note(feet, Happening::Landed { player, speed });
        }
        if fires {
            self.shoot(player, site);
        }
    }

    pub(super) fn move_foes(&mut self, site: &Site, dt: f64) {
        let time_s = self.time_s;
        self.foes.retain(|foe| foe.health.is_alive() || foe.health.since_hurt_s(time_s) < WRECK_S);
        for index in 0..self.foes.len() {
            let mut foe = self.foes[index];
            if !foe.health.is_alive() {
                continue;
            }
            let feet = foe.walker.feet();
            let living =
                self.soldiers.iter().filter(|soldier| soldier.is_alive()).map(Soldier::target);
            let quarry = living
                .min_by(|a, b| a.position.distance(feet).total_cmp(&b.position.distance(feet)));
            let shove = self.crowding(feet);
            if foe.tick(quarry, shove, site, &mut self.rng, (time_s, dt)) {
                self.fire_bolt(&foe, quarry.map_or(DVec3::ZERO, |quarry| quarry.velocity));
            }
            self.foes[index] = foe;
        }
    }

    /// The push that keeps someone at `feet` out of everybody else, and out of the cells.
    fn crowding(&self, feet: DVec3) -> DVec3 {
        let soldiers =
            self.soldiers.iter().filter(|soldier| soldier.is_alive()).map(Soldier::target);
        let foes = self.fighting().map(Foe::target);
        let bodies = soldiers.chain(foes).chain(self.whole_cells().map(|(_, cell)| cell));
        bodies.map(|body| shove(feet, body.position, Soldier::RADIUS_M + body.radius)).sum()
    }

    fn bring_back(&mut self, player: usize, site: &Site) {
        if self.rounds.phase() != Phase::Play || (self.waves.is_some() && self.lives == 0) {
            return;
        }
        self.lives -= u32::from(self.waves.is_some());
        let spawns = site.level.spawns.iter().chain(site.level.markers_named("respawn"));
        let mut rng = self.rng.fork();
        let company = || {
            let soldiers =
                self.soldiers.iter().filter(|soldier| soldier.is_alive()).map(Soldier::feet);
            soldiers.chain(self.enemies(player).map(|(_, enemy)| enemy.position))
        };
        if let Some(spawn) = loneliest(spawns, company, &mut rng) {
            self.soldiers[player] = self.soldiers[player].reborn(&site.physics, spawn, self.time_s);
        }
    }

    /// Sends in machines, and ends the match when it is decided.
    pub(super) fn referee(&mut self, site: &Site) {
        if self.rounds.phase() != Phase::Play {
            return;
        }
        let Some(mut waves) = self.waves else { return self.judge_deathmatch() };
        let (fighting, copies) = (self.fighting().count(), self.wave_copies());
        let has_room =
            fighting < MOST_FIGHTING + self.soldiers.len() - 1 && self.foes.len() < MOST_FOES;
        let is_beaten = |soldier: &Soldier| !soldier.is_alive() && self.lives == 0;
        if self.soldiers.iter().all(is_beaten) {
            self.rounds.award(Some(MACHINES));
        } else if let Some(kind) = has_room.then(|| waves.send(copies, self.time_s)).flatten() {
            let soldiers = || self.soldiers.iter().map(Soldier::feet);
            if let Some(gate) = loneliest(site.level.markers_named("gate"), soldiers, &mut self.rng)
            {
                self.arrivals += 1;
                self.foes.push(Foe::new(kind, self.arrivals, site, gate, self.time_s));
                self.note(gate.position + DVec3::Y * 1.5, Happening::Arrived);
            }
        } else if fighting + waves.waiting(copies) == 0 {
            if waves.advance(self.time_s) {
                self.reinforce();
            } else {
                self.rounds.award(Some(0));
            }
        }
        self.waves = Some(waves);
    }

    /// A beaten wave gives a life back, and wakes whoever was left lying for want of one.
    fn reinforce(&mut self) {
        self.lives = (self.lives + 1).min(LIVES * self.soldiers.len() as u32);
        for soldier in self.soldiers.iter_mut().filter(|soldier| !soldier.is_alive()) {
            soldier.respawn = Respawn::after(0.0);
        }
    }

    /// When time is up with no one ahead, play goes on until someone is.
    fn judge_deathmatch(&mut self) {
        let most = self.soldiers.iter().map(|soldier| soldier.kills).max().unwrap_or(0);
        let mut leaders =
            (0..self.soldiers.len()).filter(|&player| self.soldiers[player].kills == most);
        let leader = leaders.next().filter(|_| leaders.next().is_none());
        if leader.is_some() && (most >= KILLS_TO_WIN || self.rounds.left_s() == Some(0.0)) {
            self.rounds.award(leader);
        }
    }
}

/// One of the `places` that are far from all of `others`.
fn loneliest<'a, I: Iterator<Item = DVec3>>(
    places: impl Iterator<Item = &'a Marker>,
    others: impl Fn() -> I,
    rng: &mut Rng,
) -> Option<&'a Marker> {
    let room_m = |place: &Marker| {
        others().map(|at| at.distance(place.position)).fold(FAR_ENOUGH_M, f64::min)
    };
    let scored = places.map(|place| (room_m(place) + rng.f64(), place));
    scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, place)| place)
}
