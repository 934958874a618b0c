//! Hit detection and damage for hitscan bullets, enemy projectiles (bolts) and explosions.

use std::f64::consts::TAU;

use fastrand::Rng;
use glam::{DVec2, DVec3};
use sightline_camera::Target;
use sightline_camera::math::Angles;

use super::enemy::{Enemy, EnemyKind};
use super::layout::Layout;
use super::round::{Cell, GameEvent, HitTarget, Round};
use super::soldier::HitMarker;
use crate::kit::health::DamageResult;
use crate::kit::projectiles::{Capsule, LineSegment, Projectile};
use crate::kit::rounds::{Phase, Respawn};

const RANGE_M: f64 = 120.0;
/// A hit above this fraction of the body's height is a headshot.
const HEAD_FROM: f64 = 0.82;
const HEADSHOT_MULTIPLIER: f64 = 2.0;
/// Damage at the centre of an explosion.
const BLAST_DAMAGE: f64 = 170.0;
/// The distance at which the damage falls to zero.
const BLAST_RADIUS_M: f64 = 5.5;
/// Soldiers take only this fraction of explosion damage, since they often cause the explosion.
const BLAST_ON_SOLDIERS: f64 = 0.45;
/// Respawn times of a cell and of a soldier.
const CELL_RESPAWN_S: f64 = 25.0;
const RESPAWN_S: f64 = 3.0;
const BOLT_RADIUS_M: f64 = 0.08;
/// A bolt leads its target by a random fraction of the exact lead, up to this. Running straight is
/// therefore not safe.
const MAX_LEAD: f64 = 1.1;

fn capsule(body: &Target) -> Capsule {
    Capsule::upright(body.position, body.height, body.radius)
}

/// A random direction within `spread_deg` of `aim`.
fn random_direction_in_cone(aim: Angles, spread_deg: f64, rng: &mut Rng) -> DVec3 {
    let offset =
        DVec2::from_angle(TAU * rng.f64()) * rng.f64().sqrt() * spread_deg.to_radians().tan();
    aim.rotation() * offset.extend(-1.0).normalize()
}

impl Round {
    /// Fires a hitscan bullet from the eye, so that it follows the crosshair at any distance.
    pub(super) fn shoot(&mut self, player: usize, layout: &Layout) {
        let soldier = self.soldiers[player];
        let from = soldier.eye();
        let direction = random_direction_in_cone(soldier.aim, soldier.spread_deg(), &mut self.rng);
        let (path, wall) =
            LineSegment::new(from, from + direction * RANGE_M).until_wall(&layout.physics);
        let bodies = self.opponents(player).chain(self.intact_cells());
        let hit =
            path.first_hit(bodies.map(|(hit_target, body)| ((hit_target, body), capsule(&body))));
        let weapon = soldier.weapons.held;
        let wall = wall.filter(|_| hit.is_none());
        let event = GameEvent::WeaponFired { player, weapon, from, wall, hit: hit.is_some() };
        self.record_event(hit.map_or(path.to, |(_, at)| at), event);

        let Some(((hit_target, body), at)) = hit else { return };
        let has_head = !matches!(hit_target, HitTarget::Enemy(index) if self.enemies[index].kind == EnemyKind::Drone);
        let (hit_marker, scale) = match has_head && at.y > body.point(HEAD_FROM).y {
            true => (HitMarker::Head, HEADSHOT_MULTIPLIER),
            false => (HitMarker::Body, 1.0),
        };
        self.apply_damage(
            hit_target,
            soldier.weapons.weapon().damage * scale,
            from,
            Some((player, hit_marker)),
            layout,
        );
    }

    pub(super) fn fire_bolt(&mut self, enemy: &Enemy, target_velocity: DVec3) {
        let stats = enemy.kind.stats();
        let from = enemy.muzzle();
        let lead_s = from.distance(enemy.aim) / stats.bolt_speed * MAX_LEAD * self.rng.f64();
        let aim = Angles::toward(enemy.aim + target_velocity.with_y(0.0) * lead_s - from);
        let velocity =
            random_direction_in_cone(aim, stats.spread_deg, &mut self.rng) * stats.bolt_speed;
        self.bolts.fire(Projectile::new(enemy.kind, from, velocity, self.time_s));
    }

    pub(super) fn move_bolts(&mut self, layout: &Layout, dt: f64) {
        let mut bolts = std::mem::take(&mut self.bolts);
        bolts.tick(self.time_s, dt, |bolt, path| {
            let (path, wall) = path.until_wall(&layout.physics);
            let living = self.soldiers.iter().enumerate().filter(|(_, soldier)| soldier.is_alive());
            let bodies = living.map(|(player, soldier)| {
                (player, capsule(&soldier.target()).inflated(BOLT_RADIUS_M))
            });
            if let Some((player, at)) = path.first_hit(bodies) {
                let source = at - bolt.velocity() * bolt.age_s(self.time_s);
                self.apply_damage(
                    HitTarget::Soldier(player),
                    bolt.payload.stats().damage,
                    source,
                    None,
                    layout,
                );
                return true;
            }
            wall.inspect(|normal| {
                self.record_event(path.to + *normal * BOLT_RADIUS_M, GameEvent::BoltHitWall)
            })
            .is_some()
        });
        self.bolts = bolts;
    }

    /// `by` is the attacking player and their hit marker. Damage applies only during the play
    /// phase.
    fn apply_damage(
        &mut self,
        hit_target: HitTarget,
        points: f64,
        source: DVec3,
        by: Option<(usize, HitMarker)>,
        layout: &Layout,
    ) {
        if self.rounds.phase() != Phase::Play {
            return;
        }
        let time_s = self.time_s;
        let attacker = by.map(|(player, _)| player);
        let harm = match hit_target {
            HitTarget::Cell(index) => return self.explode(index, attacker, layout),
            HitTarget::Soldier(player) => self.damage_soldier(player, points, source, attacker),
            HitTarget::Enemy(index) => {
                let enemy = &mut self.enemies[index];
                let harm = enemy.health.hurt(points, time_s);
                let at = enemy.walker.feet() + DVec3::Y * enemy.kind.stats().center_height_m();
                let kind = enemy.kind;
                if harm == DamageResult::Killed {
                    self.record_event(at, GameEvent::EnemyDied(kind));
                }
                harm
            }
        };
        if let Some((player, hit_marker)) = by.filter(|(player, _)| {
            harm != DamageResult::Ignored && hit_target != HitTarget::Soldier(*player)
        }) {
            let soldier = &mut self.soldiers[player];
            soldier.kills += u32::from(harm == DamageResult::Killed);
            soldier.hit_marker = Some((
                if harm == DamageResult::Killed { HitMarker::Kill } else { hit_marker },
                time_s,
            ));
        }
    }

    fn damage_soldier(
        &mut self,
        player: usize,
        points: f64,
        source: DVec3,
        by: Option<usize>,
    ) -> DamageResult {
        let soldier = &mut self.soldiers[player];
        let points = if soldier.is_shielded(self.time_s) { 0.0 } else { points };
        let harm = soldier.health.hurt(points, self.time_s);
        let at = soldier.target().point(0.6);
        if harm == DamageResult::Killed {
            soldier.respawn = Respawn::after(RESPAWN_S);
        }
        if harm != DamageResult::Ignored {
            soldier.hurt_from = source;
            self.record_event(at, GameEvent::SoldierHurt { player, points });
        }
        if harm == DamageResult::Killed {
            self.record_event(at, GameEvent::SoldierDied { player, by });
        }
        harm
    }

    fn explode(&mut self, index: usize, by: Option<usize>, layout: &Layout) {
        let center = self.cells[index].at + DVec3::Y * Cell::CENTER_HEIGHT_M;
        self.cells[index].intact_at_s = self.time_s + CELL_RESPAWN_S;
        self.record_event(center, GameEvent::CellExploded);
        let soldiers = 0..self.soldiers.len();
        let enemies = 0..self.enemies.len();
        for hit_target in soldiers.map(HitTarget::Soldier).chain(enemies.map(HitTarget::Enemy)) {
            let (body, scale) = match hit_target {
                HitTarget::Soldier(player) => (self.soldiers[player].target(), BLAST_ON_SOLDIERS),
                HitTarget::Enemy(index) => (self.enemies[index].target(), 1.0),
                HitTarget::Cell(_) => continue,
            };
            let points =
                scale * BLAST_DAMAGE * (1.0 - body.point(0.5).distance(center) / BLAST_RADIUS_M);
            if points > 0.0 && layout.has_line_of_sight(center, body.point(0.7)) {
                self.apply_damage(
                    hit_target,
                    points,
                    center,
                    by.map(|player| (player, HitMarker::Body)),
                    layout,
                );
            }
        }
    }
}
