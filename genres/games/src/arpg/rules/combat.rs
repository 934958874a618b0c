//! Melee attacks, spells, projectiles and damage.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::command::HeroAction;
use super::enemy::AiState;
use super::enemy_kinds::EnemyKind;
use super::hero::Hero;
use super::round::{GameEvent, ProjectileKind, Round};
use crate::kit::grid::Grid;
use crate::kit::health::DamageResult;
use crate::kit::projectiles::{Capsule, Projectile};
use crate::kit::steering::{Ground, seek};
use crate::kit::walker::Walker;

/// The area effect of a hero's attack.
pub(crate) struct AttackEffect {
    pub(crate) radius_m: f64,
    /// The cosine of the half angle of the attack's cone.
    min_cos: f64,
    damage: f64,
    /// The knock-back speed for non-elite enemies.
    knock_back: f64,
    /// The state that a hit puts non-elite enemies in.
    state: Option<AiState>,
}

pub(crate) const CLEAVE: AttackEffect =
    AttackEffect { radius_m: 2.2, min_cos: 0.15, damage: 13.0, knock_back: 4.0, state: None };
const FROST: AttackEffect = AttackEffect {
    radius_m: 1.2,
    min_cos: f64::MIN,
    damage: 15.0,
    knock_back: 3.0,
    state: Some(AiState::Staggered),
};
pub(crate) const NOVA: AttackEffect = AttackEffect {
    radius_m: 5.0,
    damage: 11.0,
    knock_back: 7.0,
    state: Some(AiState::Frozen),
    ..FROST
};

/// The chance of a critical hit. Hits on frozen enemies are always critical.
const CRITICAL_CHANCE: f64 = 0.15;
const CRITICAL_MULTIPLIER: f64 = 2.0;
/// The mana gained from a strike that hits.
const MANA_PER_STRIKE: f64 = 5.0;
const BOLT_SPEED: f64 = 22.0;
const FIREBALL_SPEED: f64 = 8.0;
const FIREBALL_DAMAGE: f64 = 11.0;
const PROJECTILE_HEIGHT_M: f64 = 1.1;
const PROJECTILE_RADIUS_M: f64 = 0.25;

impl Round {
    /// Applies the effect of a hero's current action.
    pub(super) fn apply_action(&mut self, player: usize, grid: &Grid) {
        let hero = self.heroes[player];
        match hero.action {
            HeroAction::Strike => {
                let has_hit = self.apply_effect(&CLEAVE, player, hero.position(), grid);
                if has_hit {
                    self.heroes[player].mana = (hero.mana + MANA_PER_STRIKE).min(Hero::MANA);
                }
            }
            HeroAction::Bolt => self.fire_projectile(
                ProjectileKind::Frost { player },
                hero.position(),
                hero.direction,
            ),
            HeroAction::Nova => {
                self.log_event(hero.position(), 0.3, GameEvent::Nova { player });
                self.apply_effect(&NOVA, player, hero.position(), grid);
            }
            _ => {}
        }
    }

    pub(super) fn fire_projectile(
        &mut self,
        projectile: ProjectileKind,
        from: DVec2,
        direction: DVec2,
    ) {
        let speed = if projectile == ProjectileKind::Fire { FIREBALL_SPEED } else { BOLT_SPEED };
        let from = DVec3::from_flat(from).with_y(PROJECTILE_HEIGHT_M);
        let velocity = DVec3::from_flat(direction * speed);
        self.projectiles.fire(Projectile::new(projectile, from, velocity, self.time_s));
    }

    /// Damages the enemies in the effect's area. Returns whether it hit any.
    fn apply_effect(
        &mut self,
        effect: &AttackEffect,
        player: usize,
        center: DVec2,
        grid: &Grid,
    ) -> bool {
        self.open_containers(center, effect.radius_m, grid);
        let direction = self.heroes[player].direction;
        let time_s = self.time_s;
        let mut has_hit = false;
        for index in 0..self.enemies.len() {
            let enemy = &self.enemies[index];
            let position = enemy.position();
            let kind = enemy.kind;
            let away = seek(center, enemy.position(), 1.0);
            let is_in_area = enemy.can_be_hurt()
                && enemy.surface_distance_m(center) < effect.radius_m
                && (away.dot(direction) >= effect.min_cos
                    || enemy.surface_distance_m(center) < 0.3);
            if !is_in_area {
                continue;
            }
            has_hit = true;
            let is_critical = enemy.state == AiState::Frozen || self.rng.f64() < CRITICAL_CHANCE;
            let points = effect.damage
                * self.damage_multiplier()
                * if is_critical { CRITICAL_MULTIPLIER } else { 1.0 };
            let room = enemy.room;
            let height_m = enemy.height_m();
            self.log_event(
                position,
                0.7 * height_m,
                GameEvent::Hit { player, points, is_critical },
            );
            self.wake_room(room);

            let enemy = &mut self.enemies[index];
            if enemy.health.hurt(points, time_s) == DamageResult::Killed {
                enemy.set_state(AiState::Dead, time_s);
                self.log_event(position, 0.5 * height_m, GameEvent::Killed(kind));
                self.drop_loot(kind, position, grid);
            } else if !kind.stats().is_elite {
                enemy.walker.velocity = DVec3::from_flat(away * effect.knock_back);
                // Only spells interrupt an attack in progress, so crowds stay dangerous.
                let flinch = (enemy.state == AiState::Chasing).then_some(AiState::Staggered);
                if let Some(state) =
                    effect.state.or(flinch).filter(|_| enemy.state != AiState::Frozen)
                {
                    enemy.set_state(state, time_s);
                }
            }
        }
        has_hit
    }

    /// Wakes a room's enemies. The king wakes only when the whole party is inside.
    pub(super) fn wake_room(&mut self, room: usize) {
        for enemy in &mut self.enemies {
            if enemy.room == room
                && enemy.state == AiState::Dormant
                && enemy.kind != EnemyKind::King
            {
                enemy.set_state(AiState::Waking, self.time_s);
            }
        }
    }

    /// Hurts every hero in a circle.
    pub(super) fn damage_heroes_in_circle(&mut self, center: DVec2, radius_m: f64, damage: f64) {
        for player in 0..self.heroes.len() {
            if self.heroes[player].position().distance(center) < radius_m {
                self.damage_hero(player, damage);
            }
        }
    }

    fn damage_hero(&mut self, player: usize, damage: f64) {
        let hero = &mut self.heroes[player];
        if hero.action == HeroAction::Dash {
            return;
        }
        let harm = hero.health.hurt(damage, self.time_s);
        let position = hero.position();
        if harm == DamageResult::Killed {
            hero.start_action(HeroAction::Down, self.time_s);
            hero.walker = Walker::on_floor(hero.walker.feet(), hero.walker.yaw_deg);
        }
        if harm != DamageResult::Ignored {
            self.log_event(position, 1.2, GameEvent::Hurt { player });
        }
    }

    pub(super) fn update_projectiles(&mut self, grid: &Grid, dt: f64) {
        let mut projectiles = std::mem::take(&mut self.projectiles);
        projectiles.tick(self.time_s, dt, |projectile, path| {
            let body = |feet, radius_m| {
                Capsule::upright(feet, 4.0, radius_m).inflated(PROJECTILE_RADIUS_M)
            };
            let position = path.to.xz();
            let is_blocked = !grid.is_open(path.to.xz());
            let hit = match projectile.payload {
                ProjectileKind::Frost { .. } => {
                    let targets =
                        self.enemies.iter().enumerate().filter(|(_, it)| it.can_be_hurt());
                    path.first_hit(
                        targets.map(|(index, it)| (index, body(it.walker.feet(), it.radius_m()))),
                    )
                }
                ProjectileKind::Fire => {
                    let targets = self.heroes.iter().enumerate();
                    let targets =
                        targets.filter(|(_, it)| it.is_alive() && it.action != HeroAction::Dash);
                    path.first_hit(
                        targets.map(|(index, it)| {
                            (index, body(it.walker.feet(), PROJECTILE_RADIUS_M))
                        }),
                    )
                }
            };
            if hit.is_none() && !is_blocked {
                return false;
            }
            if let ProjectileKind::Frost { player } = projectile.payload {
                self.log_event(position, PROJECTILE_HEIGHT_M, GameEvent::BoltImpact);
                self.apply_effect(&FROST, player, position, grid);
            } else {
                self.log_event(position, PROJECTILE_HEIGHT_M, GameEvent::FireballImpact);
                if let Some((player, _)) = hit {
                    self.damage_hero(player, FIREBALL_DAMAGE);
                }
            }
            true
        });
        self.projectiles = projectiles;
    }
}
