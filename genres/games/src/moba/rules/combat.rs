//! Attacks, projectiles, abilities, damage and deaths.

use glam::{DVec2, DVec3};

use super::hero::{ABILITIES, LANCE, STARFALL};
use super::layout::Layout;
use super::payload::{Payload, ProjectileKind};
use super::round::{GameEvent, HERO_COUNT, Round};
use super::unit::UnitKind;
use crate::kit::health::DamageResult;
use crate::kit::projectiles::{Capsule, LineSegment, Projectile};
use crate::kit::steering::Ground;
use crate::kit::walker::WalkerInput;

pub(crate) const LANCE_SPEED: f64 = 24.0;
/// The delay between casting Starfall and its impact.
pub(crate) const STARFALL_S: f64 = 0.8;
const LANCE_HEIGHT_M: f64 = 1.0;
/// A chasing unit slows down over this distance inside its attack range. If it stopped exactly at
/// the edge, it would stutter.
const SLOWING_DISTANCE_M: f64 = 0.7;
const SLOW_S: f64 = 1.5;
/// The fraction of damage that a structure takes while no enemy minion is in its range.
const UNSUPPORTED_DAMAGE_SCALE: f64 = 0.25;
/// Enemy heroes within this distance of a kill gain experience.
const EXPERIENCE_RANGE_M: f64 = 14.0;

impl Round {
    /// Attacks the unit's target if it is in range. Returns the movement toward it.
    pub(super) fn attack_and_approach(&mut self, slot: usize, layout: &Layout) -> WalkerInput {
        let unit = &self.units[slot];
        let Some(attack_target) = unit.attack_target else { return WalkerInput::default() };
        let stats = unit.kind.stats();
        let other = &self.units[attack_target];
        let time_s = self.time_s;
        let speed_scale = (1.0
            + (other.surface_distance_m(unit.position()) - stats.range_m) / SLOWING_DISTANCE_M)
            .clamp(0.0, 1.0);
        let velocity = DVec3::from_flat(
            layout.steer(unit.position(), other.position()) * unit.speed(time_s) * speed_scale,
        );
        if !unit.is_in_range(other) {
            return WalkerInput { velocity, ..WalkerInput::default() };
        }
        let from = unit.point(0.85);
        let to = other.point(0.5);
        if time_s - unit.attacked_at_s >= stats.attack_interval_s {
            self.units[slot].attacked_at_s = time_s;
            match stats.projectile_speed {
                Some(speed) => {
                    let bolt = Payload { by: slot, kind: ProjectileKind::Bolt(attack_target) };
                    let velocity = (to - from).normalize_or(DVec3::Y) * speed;
                    self.projectiles.fire(Projectile::new(bolt, from, velocity, time_s));
                }
                None => self.apply_damage(attack_target, stats.damage, slot),
            }
        }
        WalkerInput { velocity, facing: Some(to), ..WalkerInput::default() }
    }

    pub(super) fn throw_lance(&mut self, by: usize, aim: DVec2) {
        let walker = &self.units[by].walker;
        let direction = (DVec3::from_flat(aim) - walker.feet()).normalize_or(walker.forward());
        let lance = Payload { by, kind: ProjectileKind::Lance(0) };
        let from = walker.feet().with_y(LANCE_HEIGHT_M);
        let lance = Projectile::new(lance, from, direction * LANCE_SPEED, self.time_s);
        self.projectiles.fire(lance.with_lifetime(ABILITIES[LANCE].range_m / LANCE_SPEED));
    }

    pub(super) fn update_projectiles(&mut self, dt: f64) {
        let mut projectiles = std::mem::take(&mut self.projectiles);
        let time_s = self.time_s;
        projectiles.tick(time_s, dt, |projectile, path| match projectile.payload {
            Payload { by, kind: ProjectileKind::Bolt(attack_target) } => {
                let aim = self.units[attack_target].point(0.5);
                let hits = path.intersect(&Capsule::sphere(
                    aim,
                    self.units[attack_target].kind.stats().radius_m,
                ));
                if hits.is_some() {
                    self.apply_damage(attack_target, self.units[by].kind.stats().damage, by);
                }
                projectile.home_on(aim, time_s);
                hits.is_some() || !self.units[attack_target].is_alive()
            }
            Payload { by, kind: ProjectileKind::Lance(pierced) } => {
                projectile.payload.kind = ProjectileKind::Lance(self.pierce(path, by, pierced));
                false
            }
        });
        self.projectiles = projectiles;
    }

    /// Applies the Starfalls that land in this tick.
    pub(super) fn land_starfalls(&mut self, dt: f64) {
        for by in 0..HERO_COUNT {
            let is_due = |at_s: f64| (self.time_s - at_s - STARFALL_S).abs() < dt / 2.0;
            let Some(cast) = self.heroes[by].casts[STARFALL].filter(|cast| is_due(cast.at_s))
            else {
                continue;
            };
            self.journal.push(
                self.time_s,
                DVec3::from_flat(cast.aim),
                GameEvent::StarfallImpact { by },
            );
            for slot in 0..self.units.len() {
                if self.is_ability_target(slot, by)
                    && self.units[slot].surface_distance_m(cast.aim) < ABILITIES[STARFALL].radius_m
                {
                    self.units[slot].slowed_until_s = self.time_s + SLOW_S;
                    self.apply_damage(slot, ABILITIES[STARFALL].damage, by);
                }
            }
        }
    }

    fn is_ability_target(&self, slot: usize, by: usize) -> bool {
        self.can_attack(self.units[by].team, slot) && !self.units[slot].kind.is_structure()
    }

    /// Damages the units on a lance's path that it has not hit yet. Returns the updated bit mask of
    /// slots hit.
    fn pierce(&mut self, path: LineSegment, by: usize, mut pierced: u128) -> u128 {
        for slot in 0..self.units.len() {
            let unit = &self.units[slot];
            let center = unit.walker.feet().with_y(LANCE_HEIGHT_M);
            let body =
                Capsule::sphere(center, unit.kind.stats().radius_m + ABILITIES[LANCE].radius_m);
            if pierced >> slot & 1 == 0
                && self.is_ability_target(slot, by)
                && path.intersect(&body).is_some()
            {
                pierced |= 1 << slot;
                self.journal.push(self.time_s, center, GameEvent::LanceHit { by });
                self.apply_damage(slot, ABILITIES[LANCE].damage, by);
            }
        }
        pierced
    }

    pub(super) fn apply_damage(&mut self, slot: usize, damage: f64, by: usize) {
        let unit = &self.units[slot];
        let time_s = self.time_s;
        if self.winner.is_some() || !self.can_attack(self.units[by].team, slot) {
            return;
        }
        let is_unsupported = unit.kind.is_structure() && self.attacking_minions(unit) == 0;
        let strength_ratio = self.units[by].strength / unit.strength;
        let damage =
            damage * strength_ratio * if is_unsupported { UNSUPPORTED_DAMAGE_SCALE } else { 1.0 };
        if slot < HERO_COUNT && !self.units[by].kind.is_minion() {
            self.journal.push(time_s, unit.point(0.6), GameEvent::HeroDamaged { hero: slot, by });
            if let Some(hero) = self.heroes.get_mut(by) {
                hero.aggro_at_s = Some(time_s);
            }
        }
        if self.units[slot].health.hurt(damage, time_s) == DamageResult::Killed {
            self.on_killed(slot, by);
        }
    }

    fn on_killed(&mut self, slot: usize, by: usize) {
        let unit = self.units[slot];
        let time_s = self.time_s;
        self.journal.push(time_s, unit.point(0.4), GameEvent::Killed { slot, by });
        self.units[slot].attack_target = None;
        if !unit.kind.is_minion() {
            self.last_killed = Some(slot);
        }
        if unit.kind == UnitKind::Core {
            self.winner = Some(unit.team.other());
        }
        if unit.kind == UnitKind::Hero {
            self.heroes[slot].die(by);
            if let Some(hero) = self.heroes.get_mut(by) {
                hero.kills += 1;
            }
        }
        for (hero, body) in self.heroes.iter_mut().zip(self.units.iter_mut()) {
            let is_near = body.position().distance(unit.position()) < EXPERIENCE_RANGE_M;
            if body.team != unit.team && body.is_alive() && is_near {
                let level = hero.level().floor();
                hero.experience += unit.kind.stats().experience_reward;
                body.strength = hero.strength();
                if hero.level().floor() > level {
                    self.journal.push(time_s, body.point(0.0), GameEvent::LevelUp);
                }
            }
        }
    }
}
