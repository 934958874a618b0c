//! The enemies' tick: waking, chasing and attacking.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};

use super::enemy::{AiState, Enemy};
use super::enemy_kinds::Attack;
use super::hero::Hero;
use super::navigation::{PathFinder, slide};
use super::round::{DangerZone, GameEvent, ProjectileKind, Round};
use super::spawning::BOSS_GUARD_COUNT;
use crate::arpg::dungeon::Layout;
use crate::kit::grid::Grid;
use crate::kit::steering::{Ground, seek};
use crate::kit::walker::{WalkerInput, separation_velocity};

/// A room's enemies wake when a hero is this near the room.
const WAKE_DISTANCE_M: f64 = 0.5;
const FIREBALLS_IN_A_RING: u32 = 14;
const METEORS_PER_HERO: u32 = 3;
/// The furthest that a meteor lands from its hero.
const METEOR_SPREAD_M: f64 = 4.5;
const METEOR_INTERVAL_S: f64 = 0.3;
const METEOR_RADIUS_M: f64 = 1.9;
const METEOR_WARNING_S: f64 = 1.2;
const METEOR_DAMAGE: f64 = 24.0;
/// The fractions of health at which the king summons each half of his guards.
const SUMMON_AT_HEALTH: [f32; 2] = [0.7, 0.35];

impl Round {
    pub(super) fn update_enemies(
        &mut self,
        layout: &Layout,
        grid: &Grid,
        path_finder: &mut PathFinder,
        dt: f64,
    ) {
        for (index, room) in layout.rooms.iter().enumerate() {
            if self
                .living_heroes()
                .any(|hero| room.floor.contains(hero.position(), -WAKE_DISTANCE_M))
            {
                self.wake_room(index);
            }
        }
        self.summon_guards();
        for index in 0..self.enemies.len() {
            if self.enemies[index].is_awake() {
                self.update_enemy(index, grid, path_finder, dt);
            }
        }
        while let Some(index) = self.meteors.iter().position(|it| it.impact_s <= self.time_s) {
            let DangerZone { position, radius_m, .. } = self.meteors.remove(index);
            self.log_event(position, 0.1, GameEvent::GroundSlam { radius_m });
            self.damage_heroes_in_circle(position, radius_m, METEOR_DAMAGE);
        }
    }

    fn update_enemy(&mut self, index: usize, grid: &Grid, path_finder: &mut PathFinder, dt: f64) {
        let mut enemy = self.enemies[index];
        let time_s = self.time_s;
        let (position, stats, party) =
            (enemy.position(), enemy.stats(), self.living_heroes().map(Hero::position));
        let target =
            party.clone().min_by(|a, b| a.distance(position).total_cmp(&b.distance(position)));
        let mut intent =
            WalkerInput { separation: self.separation(&enemy), ..WalkerInput::default() };
        let mut attack = None;
        if let Some((target, leader)) = target.zip({ party }.next()) {
            let has_line_of_sight = grid.is_clear(position, target);
            attack = enemy
                .update_state(target, has_line_of_sight, time_s)
                .map(|attack| (attack, target));
            match (enemy.state, enemy.attack()) {
                // Enemies that cannot see a hero share one flow field, which leads to the first
                // living hero.
                (AiState::Chasing, _) => {
                    let direction = if has_line_of_sight {
                        seek(position, target, 1.0)
                    } else {
                        path_finder.toward(grid, position, leader, time_s)
                    };
                    intent.velocity = DVec3::from_flat(direction * stats.speed);
                }
                (AiState::WindingUp, Attack::Melee) => {
                    intent.facing = Some(DVec3::from_flat(enemy.attack_point))
                }
                (AiState::WindingUp | AiState::Waking, _) => {
                    intent.facing = Some(DVec3::from_flat(target))
                }
                _ => {}
            }
        }
        enemy
            .walker
            .step_without_physics(&stats.agility, &intent, dt, |from, to| slide(grid, from, to));
        self.enemies[index] = enemy;
        if let Some((attack, target)) = attack {
            self.execute_attack(&enemy, attack, target, grid);
        }
    }

    /// Separation steering: the velocity that pushes a non-elite enemy out of other characters.
    fn separation(&self, enemy: &Enemy) -> DVec3 {
        /// Weaker than between heroes, so that a dense crowd does not jitter.
        const STIFFNESS: f64 = 0.5;
        if enemy.stats().is_elite {
            return DVec3::ZERO;
        }
        let others = self.enemies.iter().filter(|it| it.is_awake());
        let heroes =
            self.living_heroes().map(|hero| (hero.walker.feet(), Hero::BODY.radius_m.into()));
        let bodies = others.map(|it| (it.walker.feet(), it.radius_m())).chain(heroes);
        let feet = enemy.walker.feet();
        let radius_m = enemy.radius_m();
        bodies
            .map(|(position, other_m)| separation_velocity(feet, position, radius_m + other_m))
            .sum::<DVec3>()
            * STIFFNESS
    }

    fn execute_attack(&mut self, enemy: &Enemy, attack: Attack, target: DVec2, grid: &Grid) {
        let position = enemy.position();
        let stats = enemy.stats();
        let direction = (target - position).normalize_or(DVec2::X);
        match attack {
            Attack::Melee => {
                if stats.is_elite {
                    self.log_event(
                        enemy.attack_point,
                        0.1,
                        GameEvent::GroundSlam { radius_m: stats.hit_radius_m },
                    );
                }
                self.damage_heroes_in_circle(enemy.attack_point, stats.hit_radius_m, stats.damage);
            }
            Attack::Fireball => self.fire_projectile(ProjectileKind::Fire, position, direction),
            Attack::FireRing => {
                for ball in 0..FIREBALLS_IN_A_RING {
                    let angle = TAU * f64::from(ball) / f64::from(FIREBALLS_IN_A_RING);
                    self.fire_projectile(
                        ProjectileKind::Fire,
                        position,
                        DVec2::from_angle(angle).rotate(direction),
                    );
                }
            }
            Attack::Meteors => {
                for player in 0..self.heroes.len() {
                    self.drop_meteors_on(player, grid);
                }
            }
        }
    }

    fn drop_meteors_on(&mut self, player: usize, grid: &Grid) {
        let hero = self.heroes[player];
        for meteor in (0..METEORS_PER_HERO).filter(|_| hero.is_alive()) {
            let offset_m = METEOR_SPREAD_M * f64::from(meteor) / f64::from(METEORS_PER_HERO - 1);
            let position = hero.position() + DVec2::from_angle(TAU * self.rng.f64()) * offset_m;
            let impact_s = self.time_s + METEOR_WARNING_S + METEOR_INTERVAL_S * f64::from(meteor);
            if grid.is_open(position) {
                self.meteors.push(DangerZone {
                    position,
                    radius_m: METEOR_RADIUS_M,
                    since_s: self.time_s,
                    impact_s,
                });
            }
        }
    }

    fn summon_guards(&mut self) {
        let Some(king) = self.king().filter(|king| king.is_awake()).copied() else { return };
        let summons =
            SUMMON_AT_HEALTH.iter().filter(|share| king.health.fraction() < **share).count();
        let guard = self.enemies.iter_mut().filter(|it| it.room == king.room);
        let mut has_summoned = false;
        for enemy in guard.take(summons * BOSS_GUARD_COUNT / SUMMON_AT_HEALTH.len()) {
            if enemy.state == AiState::Buried {
                enemy.set_state(AiState::Rising, self.time_s);
                has_summoned = true;
            }
        }
        if has_summoned {
            self.log_event(king.position(), 0.2, GameEvent::BossRoar);
        }
    }
}
