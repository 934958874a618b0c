//! The steps of a tick: movement, spawning, respawning and deciding the result.

use fastrand::Rng;
use glam::DVec3;
use sightline_sim::level::Marker;

use super::command::Command;
use super::enemy::Enemy;
use super::layout::Layout;
use super::round::{GameEvent, LIVES, MAX_ENEMIES, Round};
use super::soldier::Soldier;
use crate::kit::rounds::{Phase, Respawn};
use crate::kit::walker::separation_velocity;

/// The kills that win a deathmatch.
pub(crate) const KILLS_TO_WIN: u32 = 15;
/// How long a destroyed enemy stays.
pub(crate) const CORPSE_S: f64 = 2.0;
/// The most enemies alive at once with one player. Each additional player adds one.
const MAX_ACTIVE_ENEMIES: usize = 5;
/// Slower landings cause no dust.
const HARD_LANDING_SPEED: f64 = 5.0;
/// Spawn scoring caps the distance to opponents at this, so the choice among distant spawns is
/// random.
const FAR_ENOUGH_M: f64 = 20.0;
/// The enemies' team index.
const ENEMY_TEAM: usize = 1;

impl Round {
    pub(super) fn move_soldier(
        &mut self,
        player: usize,
        command: &Command,
        layout: &Layout,
        dt: f64,
    ) {
        let shove = self.separation(self.soldiers[player].feet());
        let time_s = self.time_s;
        let soldier = &mut self.soldiers[player];
        let is_over = matches!(self.rounds.phase(), Phase::Over(_));
        let command = if soldier.is_alive() && !is_over { *command } else { Command::default() };
        let landing = soldier.step(&command, shove, &layout.physics, time_s, dt);
        let fires = soldier.weapons.tick(&command, time_s, dt);
        let feet = soldier.feet();
        if soldier.respawn.tick(dt) {
            self.respawn_soldier(player, layout);
        }
        if let Some(speed) = landing.filter(|&speed| speed > HARD_LANDING_SPEED) {
            self.record_event(feet, GameEvent::Landed { player, speed });
        }
        if fires {
            self.shoot(player, layout);
        }
    }

    pub(super) fn move_enemies(&mut self, layout: &Layout, dt: f64) {
        let time_s = self.time_s;
        self.enemies.retain(|enemy| {
            enemy.health.is_alive() || enemy.health.since_hurt_s(time_s) < CORPSE_S
        });
        for index in 0..self.enemies.len() {
            let mut enemy = self.enemies[index];
            if !enemy.health.is_alive() {
                continue;
            }
            let feet = enemy.walker.feet();
            let living =
                self.soldiers.iter().filter(|soldier| soldier.is_alive()).map(Soldier::target);
            let target = living
                .min_by(|a, b| a.position.distance(feet).total_cmp(&b.position.distance(feet)));
            let shove = self.separation(feet);
            if enemy.tick(target, shove, layout, &mut self.rng, time_s, dt) {
                self.fire_bolt(&enemy, target.map_or(DVec3::ZERO, |target| target.velocity));
            }
            self.enemies[index] = enemy;
        }
    }

    /// The separation push that keeps a character at `feet` from overlapping characters and cells.
    fn separation(&self, feet: DVec3) -> DVec3 {
        let soldiers =
            self.soldiers.iter().filter(|soldier| soldier.is_alive()).map(Soldier::target);
        let enemies = self.living_enemies().map(Enemy::target);
        let bodies = soldiers.chain(enemies).chain(self.intact_cells().map(|(_, cell)| cell));
        bodies
            .map(|body| separation_velocity(feet, body.position, Soldier::RADIUS_M + body.radius))
            .sum()
    }

    fn respawn_soldier(&mut self, player: usize, layout: &Layout) {
        if self.rounds.phase() != Phase::Play || (self.waves.is_some() && self.lives == 0) {
            return;
        }
        self.lives -= u32::from(self.waves.is_some());
        let spawns = layout.level.spawns.iter().chain(layout.level.markers_named("respawn"));
        let mut rng = self.rng.fork();
        let others = || {
            let soldiers =
                self.soldiers.iter().filter(|soldier| soldier.is_alive()).map(Soldier::feet);
            soldiers.chain(self.opponents(player).map(|(_, enemy)| enemy.position))
        };
        if let Some(spawn) = farthest_marker(spawns, others, &mut rng) {
            self.soldiers[player] =
                self.soldiers[player].respawned(&layout.physics, spawn, self.time_s);
        }
    }

    /// Spawns enemies, and ends the match when it is decided.
    pub(super) fn update_match(&mut self, layout: &Layout) {
        if self.rounds.phase() != Phase::Play {
            return;
        }
        let Some(mut waves) = self.waves else { return self.check_deathmatch_end() };
        let fighting = self.living_enemies().count();
        let copies = self.wave_copies();
        let has_room = fighting < MAX_ACTIVE_ENEMIES + self.soldiers.len() - 1
            && self.enemies.len() < MAX_ENEMIES;
        let is_eliminated = |soldier: &Soldier| !soldier.is_alive() && self.lives == 0;
        if self.soldiers.iter().all(is_eliminated) {
            self.rounds.award(Some(ENEMY_TEAM));
        } else if let Some(kind) = has_room.then(|| waves.spawn_next(copies, self.time_s)).flatten()
        {
            let soldiers = || self.soldiers.iter().map(Soldier::feet);
            if let Some(gate) =
                farthest_marker(layout.level.markers_named("gate"), soldiers, &mut self.rng)
            {
                self.spawned_enemies += 1;
                self.enemies.push(Enemy::new(
                    kind,
                    self.spawned_enemies,
                    layout,
                    gate,
                    self.time_s,
                ));
                self.record_event(gate.position + DVec3::Y * 1.5, GameEvent::EnemySpawned);
            }
        } else if fighting + waves.remaining(copies) == 0 {
            if waves.advance(self.time_s) {
                self.grant_extra_life();
            } else {
                self.rounds.award(Some(0));
            }
        }
        self.waves = Some(waves);
    }

    /// Clearing a wave restores one life, and respawns soldiers who were waiting for one.
    fn grant_extra_life(&mut self) {
        self.lives = (self.lives + 1).min(LIVES * self.soldiers.len() as u32);
        for soldier in self.soldiers.iter_mut().filter(|soldier| !soldier.is_alive()) {
            soldier.respawn = Respawn::after(0.0);
        }
    }

    /// If the scores are tied when time runs out, play continues until someone leads (sudden
    /// death).
    fn check_deathmatch_end(&mut self) {
        let top_score = self.soldiers.iter().map(|soldier| soldier.kills).max().unwrap_or(0);
        let mut leaders =
            (0..self.soldiers.len()).filter(|&player| self.soldiers[player].kills == top_score);
        let leader = leaders.next().filter(|_| leaders.next().is_none());
        if leader.is_some() && (top_score >= KILLS_TO_WIN || self.rounds.left_s() == Some(0.0)) {
            self.rounds.award(leader);
        }
    }
}

/// The marker that is furthest from all of `others`, with a random tie-break.
fn farthest_marker<'a, I: Iterator<Item = DVec3>>(
    markers: impl Iterator<Item = &'a Marker>,
    others: impl Fn() -> I,
    rng: &mut Rng,
) -> Option<&'a Marker> {
    let clearance_m = |marker: &Marker| {
        others().map(|at| at.distance(marker.position)).fold(FAR_ENOUGH_M, f64::min)
    };
    let scored = markers.map(|marker| (clearance_m(marker) + rng.f64(), marker));
    scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, marker)| marker)
}
