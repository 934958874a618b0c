//! Hit detection and damage for swords, arrows, enemy attacks and the boss's shockwave.

use glam::{DVec3, Vec3Swizzles};
use sightline_sim::physics::Physics;

use super::bodies::Bodies;
use super::enemy::{AiState, Enemy};
use super::hero::{CharacterState, Hero};
use super::relic::{Relic, RelicState};
use super::round::{GameEvent, Round, Shockwave};
use crate::kit::projectiles::{Capsule, LineSegment, Projectile};
use crate::kit::walker::separation_velocity;

const ARROW_SPEED: f64 = 42.0;
const ARROW_LIFE_S: f64 = 2.0;
/// An arrow hits an enemy if it passes within this distance of the enemy's capsule.
const ARROW_RADIUS_M: f64 = 0.15;
/// Cosine of the half angle of the sword's arc.
const SWORD_ARC_COS: f64 = 0.1;
/// The shockwave misses a hero whose feet are higher than this.
const SHOCKWAVE_HEIGHT_M: f64 = 0.3;
/// The speeds at which a sword strike and the boss's slam throw a barrel.
const STRIKE_BARREL_SPEED: f32 = 4.5;
const SLAM_BARREL_SPEED: f32 = 7.0;

impl Round {
    /// The enemy that `player` faces: the lock-on target, or else the nearest one in lunge range.
    pub(super) fn opponent(&self, player: usize) -> Option<&Enemy> {
        let hero = &self.heroes[player];
        let gap_m = |enemy: &&Enemy| enemy.nearest_point(hero.chest()).distance(hero.chest());
        let near = self
            .enemies
            .iter()
            .filter(|enemy| enemy.is_attackable() && gap_m(enemy) < 2.0 * Hero::REACH_M);
        hero.lock
            .map(|index| &self.enemies[index])
            .or_else(|| near.min_by(|a, b| gap_m(a).total_cmp(&gap_m(b))))
    }

    pub(super) fn resolve_strike(&mut self, player: usize, bodies: &Bodies, physics: &mut Physics) {
        let chest = self.heroes[player].chest();
        let forward = self.heroes[player].walker.forward();
        for index in 0..self.enemies.len() {
            let enemy = &self.enemies[index];
            let point = enemy.nearest_point(chest);
            let is_ahead = (enemy.feet() - chest).with_y(0.0).normalize_or(forward).dot(forward)
                > SWORD_ARC_COS;
            let in_reach =
                point.distance(chest) < Hero::REACH_M && physics.cast_ray(chest, point).is_none();
            if enemy.is_attackable() && is_ahead && in_reach {
                self.damage_enemy(index, player, point);
            }
        }
        bodies.push_barrels(
            physics,
            chest,
            chest + forward - DVec3::Y,
            Hero::REACH_M - 0.5,
            STRIKE_BARREL_SPEED,
        );
    }

    pub(super) fn fire_arrow(&mut self, player: usize) {
        let hero = &self.heroes[player];
        let from = hero.chest();
        let direction = (hero.aim - hero.chest()).normalize_or(hero.walker.forward());
        self.arrows.fire(
            Projectile::new(player, from, direction * ARROW_SPEED, self.time_s)
                .with_lifetime(ARROW_LIFE_S),
        );
        self.record_event(from, GameEvent::ArrowFired { player });
    }

    pub(super) fn move_arrows(&mut self, physics: &Physics, dt: f64) {
        let mut arrows = std::mem::take(&mut self.arrows);
        arrows.tick(self.time_s, dt, |arrow, path| {
            let (path, wall) = path.until_wall(physics);
            self.resolve_arrow_hit(path, arrow.payload)
                || wall.inspect(|_| self.record_event(path.to, GameEvent::ArrowBlocked)).is_some()
        });
        self.arrows = arrows;
    }

    /// Applies an arrow hit to the first enemy or seal on `path`. Returns whether there was one.
    fn resolve_arrow_hit(&mut self, path: LineSegment, player: usize) -> bool {
        let time_s = self.time_s;
        let alive =
            self.enemies.iter().enumerate().filter(|(_, enemy)| enemy.state != AiState::Dead);
        let body = |enemy: &Enemy| {
            Capsule::upright(enemy.feet(), enemy.target().height, enemy.radius_m())
                .inflated(ARROW_RADIUS_M)
        };
        match path.first_hit(alive.map(|(index, enemy)| (index, body(enemy)))) {
            Some((index, tip)) if self.enemies[index].is_attackable() => {
                self.damage_enemy(index, player, tip)
            }
            Some((_, tip)) => self.record_event(tip, GameEvent::ArrowBlocked),
            None => {
                let sealed =
                    self.relics.iter_mut().filter(|relic| relic.state == RelicState::Sealed);
                let seals = sealed.map(|relic| {
                    let seal = Capsule::sphere(relic.position(time_s), Relic::SEAL_RADIUS_M);
                    (relic, seal)
                });
                let Some((relic, tip)) = path.first_hit(seals) else { return false };
                relic.release(time_s);
                self.record_event(tip, GameEvent::SealBroken);
            }
        }
        true
    }

    fn damage_enemy(&mut self, index: usize, player: usize, point: DVec3) {
        self.enemies[index].hurt(self.heroes[player].feet(), self.time_s);
        self.record_event(point, GameEvent::EnemyHit { player });
        if self.enemies[index].state == AiState::Dead {
            self.on_enemy_died(index);
        }
    }

    /// Records an enemy's death. The colossus also drops its relic at its home position.
    fn on_enemy_died(&mut self, index: usize) {
        let enemy = self.enemies[index];
        self.record_event(
            enemy.feet(),
            if enemy.kind.is_boss { GameEvent::BossDied } else { GameEvent::SentinelDied },
        );
        let is_held_by_boss =
            |relic: &&mut Relic| enemy.kind.is_boss && relic.state == RelicState::InColossus;
        if let Some(heart) = self.relics.iter_mut().find(is_held_by_boss) {
            *heart = Relic::new(RelicState::InColossus, enemy.target().point(0.7), enemy.home);
            heart.release(self.time_s);
        }
    }

    pub(super) fn move_enemies(
        &mut self,
        bodies: &Bodies,
        physics: &mut Physics,
        kill_plane_y: f64,
        dt: f64,
    ) {
        for index in 0..self.enemies.len() {
            let before = self.enemies[index];
            let target = self.choose_target(&before, physics);
            let feet = before.feet();
            let others = self.enemies.iter().filter(|other| other.is_awake());
            let shove = others
                .map(|other| {
                    separation_velocity(feet, other.feet(), before.radius_m() + other.radius_m())
                })
                .sum();
            let enemy = &mut self.enemies[index];
            let has_struck = enemy.tick(target, shove, physics, self.time_s, dt);
            let footsteps = |enemy: &Enemy| (2.0 * enemy.walker.animation.cycles) as u64;
            if enemy.is_awake() && enemy.feet().y < kill_plane_y {
                enemy.die(self.time_s);
                self.on_enemy_died(index);
            } else if has_struck {
                self.resolve_enemy_attack(index, bodies, physics);
            } else if enemy.kind.is_boss && footsteps(enemy) != footsteps(&before) {
                self.record_event(feet, GameEvent::BossFootstep);
            }
        }
    }

    /// The feet of the nearest hero that `enemy` can attack. The colossus has no target until all
    /// other relics are collected.
    fn choose_target(&self, enemy: &Enemy, physics: &Physics) -> Option<DVec3> {
        if enemy.state == AiState::Dead
            || (enemy.kind.is_boss && self.collected_relics() + 1 < self.relics.len())
        {
            return None;
        }
        let eye = enemy.target().point(0.8);
        let is_valid_target = |hero: &&Hero| {
            matches!(hero.state, CharacterState::Free | CharacterState::Striking)
                && enemy.is_in_range(hero.feet())
        };
        let is_seen =
            |hero: &&Hero| enemy.kind.is_boss || physics.cast_ray(eye, hero.chest()).is_none();
        let feet = self.heroes.iter().filter(is_valid_target).filter(is_seen).map(Hero::feet);
        feet.min_by(|a, b| a.distance(eye).total_cmp(&b.distance(eye)))
    }

    fn resolve_enemy_attack(&mut self, index: usize, bodies: &Bodies, physics: &mut Physics) {
        let enemy = self.enemies[index];
        let center = enemy.hit_center();
        self.damage_heroes(enemy.feet(), |feet| feet.distance(center) < enemy.kind.hit_radius_m);
        if enemy.kind.is_boss {
            self.shockwave = Some(Shockwave { center, struck_at_s: self.time_s });
            self.record_event(center, GameEvent::BossSlam);
            bodies.push_barrels(physics, center, center, Shockwave::RANGE_M, SLAM_BARREL_SPEED);
        }
    }

    pub(super) fn update_shockwave(&mut self, dt: f64) {
        self.shockwave.take_if(|wave| wave.radius_m(self.time_s) > Shockwave::RANGE_M);
        let Some(wave) = self.shockwave else { return };
        // The ring is two ticks of travel wide, so that a running hero cannot tunnel through it.
        let radius_m = wave.radius_m(self.time_s);
        let width_m = 2.0 * Shockwave::SPEED * dt;
        self.damage_heroes(wave.center, |feet| {
            let is_low = (feet.y - wave.center.y).abs() < SHOCKWAVE_HEIGHT_M;
            is_low && (feet.xz().distance(wave.center.xz()) - radius_m).abs() < width_m
        });
    }

    fn damage_heroes(&mut self, source: DVec3, is_hit: impl Fn(DVec3) -> bool) {
        for (player, hero) in self.heroes.iter_mut().enumerate() {
            if is_hit(hero.feet()) && hero.hurt(source, self.time_s) {
                self.journal.push(self.time_s, hero.chest(), GameEvent::HeroHurt { player });
            }
        }
    }
}
