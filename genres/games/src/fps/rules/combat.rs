//! Who hits whom: bullets, which arrive at once; bolts, which fly; and blasts.

use std::f64::consts::TAU;

use fastrand::Rng;
use glam::{DVec2, DVec3};
use sightline_camera::Target;
use sightline_camera::math::Angles;

use super::foe::{Foe, Kind};
use super::round::{Cell, Happening, Round, Victim};
use super::site::Site;
use super::soldier::Mark;
use crate::kit::health::Harm;
use crate::kit::projectiles::{Capsule, Path, Projectile};
use crate::kit::rounds::{Phase, Respawn};

const RANGE_M: f64 = 120.0;
/// A hit above this share of the height is on the head, and does this many times the harm.
const HEAD: (f64, f64) = (0.82, 2.0);
/// A blast does this much harm at its middle, and none at this distance.
const BLAST: (f64, f64) = (170.0, 5.5);
/// The share of that which a soldier takes, who may well be the one who set it off.
const BLAST_ON_SOLDIERS: f64 = 0.45;
/// How long a cell takes to grow back, and a soldier to return.
const REGROW_S: f64 = 25.0;
const RESPAWN_S: f64 = 3.0;
const BOLT_RADIUS_M: f64 = 0.08;
/// A bolt leads its target by up to this share of what would hit: to keep running is not enough.
const MOST_LEAD: f64 = 1.1;

fn capsule(body: &Target) -> Capsule {
    Capsule::upright(body.position, body.height, body.radius)
}

/// A direction within `spread_deg` of `aim`.
fn scatter(aim: Angles, spread_deg: f64, rng: &mut Rng) -> DVec3 {
    let stray =
        DVec2::from_angle(TAU * rng.f64()) * rng.f64().sqrt() * spread_deg.to_radians().tan();
    aim.rotation() * stray.extend(-1.0).normalize()
}

impl Round {
    /// A bullet leaves from the eye, so that it goes where the crosshair is, whatever is near.
    pub(super) fn shoot(&mut self, player: usize, site: &Site) {
        let soldier = self.soldiers[player];
        let (from, way) =
            (soldier.eye(), scatter(soldier.aim, soldier.spread_deg(), &mut self.rng));
        let (path, wall) = Path::new(from, from + way * RANGE_M).until_wall(&site.physics);
        let bodies = self.enemies(player).chain(self.whole_cells());
        let hit = path.first(bodies.map(|(victim, body)| ((victim, body), capsule(&body))));
        let (weapon, wall) = (soldier.arms.held, wall.filter(|_| hit.is_none()));
        let shot = Happening::Shot { player, weapon, from, wall, hit: hit.is_some() };
        self.note(hit.map_or(path.to, |(_, at)| at), shot);

        let Some(((victim, body), at)) = hit else { return };
        let has_head =
            !matches!(victim, Victim::Foe(index) if self.foes[index].kind == Kind::Drone);
        let (mark, scale) = match has_head && at.y > body.point(HEAD.0).y {
            true => (Mark::Head, HEAD.1),
            false => (Mark::Body, 1.0),
        };
        self.harm(victim, soldier.arms.weapon().damage * scale, from, Some((player, mark)), site);
    }

    pub(super) fn fire_bolt(&mut self, foe: &Foe, quarry_velocity: DVec3) {
        let (breed, from) = (foe.kind.breed(), foe.muzzle());
        let lead_s = from.distance(foe.aim) / breed.bolt_speed * MOST_LEAD * self.rng.f64();
        let aim = Angles::toward(foe.aim + quarry_velocity.with_y(0.0) * lead_s - from);
        let velocity = scatter(aim, breed.spread_deg, &mut self.rng) * breed.bolt_speed;
        self.bolts.fire(Projectile::new(foe.kind, from, velocity, self.time_s));
    }

    pub(super) fn fly_bolts(&mut self, site: &Site, dt: f64) {
        let mut bolts = std::mem::take(&mut self.bolts);
        bolts.fly(self.time_s, dt, |bolt, path| {
            let (path, wall) = path.until_wall(&site.physics);
            let living = self.soldiers.iter().enumerate().filter(|(_, soldier)| soldier.is_alive());
            let bodies = living.map(|(player, soldier)| {
                (player, capsule(&soldier.target()).widened(BOLT_RADIUS_M))
            });
            if let Some((player, at)) = path.first(bodies) {
                let source = at - bolt.velocity() * bolt.age_s(self.time_s);
                self.harm(Victim::Soldier(player), bolt.load.breed().damage, source, None, site);
                return true;
            }
            wall.inspect(|normal| self.note(path.to + *normal * BOLT_RADIUS_M, Happening::Fizzled))
                .is_some()
        });
        self.bolts = bolts;
    }

    /// `by` is the soldier who is to be thanked, and what they hit. Only play itself does harm.
    fn harm(
        &mut self,
        victim: Victim,
        points: f64,
        source: DVec3,
        by: Option<(usize, Mark)>,
        site: &Site,
    ) {
        if self.rounds.phase() != Phase::Play {
            return;
        }
        let (time_s, culprit) = (self.time_s, by.map(|(player, _)| player));
        let harm = match victim {
            Victim::Cell(index) => return self.explode(index, culprit, site),
            Victim::Soldier(player) => self.wound(player, points, source, culprit),
            Victim::Foe(index) => {
                let foe = &mut self.foes[index];
                let (harm, at, kind) = (
                    foe.health.hurt(points, time_s),
                    foe.walker.feet() + DVec3::Y * foe.kind.breed().heart_m(),
                    foe.kind,
                );
                if harm == Harm::Killed {
                    self.note(at, Happening::Wrecked(kind));
                }
                harm
            }
        };
        if let Some((player, mark)) =
            by.filter(|(player, _)| harm != Harm::Ignored && victim != Victim::Soldier(*player))
        {
            let soldier = &mut self.soldiers[player];
            soldier.kills += u32::from(harm == Harm::Killed);
            soldier.mark = Some((if harm == Harm::Killed { Mark::Kill } else { mark }, time_s));
        }
    }

    fn wound(&mut self, player: usize, points: f64, source: DVec3, by: Option<usize>) -> Harm {
        let soldier = &mut self.soldiers[player];
        let points = if soldier.is_shielded(self.time_s) { 0.0 } else { points };
        let (harm, at) = (soldier.health.hurt(points, self.time_s), soldier.target().point(0.6));
        if harm == Harm::Killed {
            soldier.respawn = Respawn::after(RESPAWN_S);
        }
        if harm != Harm::Ignored {
            soldier.hurt_from = source;
            self.note(at, Happening::Hurt { player, points });
        }
        if harm == Harm::Killed {
            self.note(at, Happening::Downed { player, by });
        }
        harm
    }

    fn explode(&mut self, index: usize, by: Option<usize>, site: &Site) {
        let center = self.cells[index].at + DVec3::Y * Cell::HEART_M;
        self.cells[index].whole_at_s = self.time_s + REGROW_S;
        self.note(center, Happening::Exploded);
        let (soldiers, foes) = (0..self.soldiers.len(), 0..self.foes.len());
        for victim in soldiers.map(Victim::Soldier).chain(foes.map(Victim::Foe)) {
            let (body, share) = match victim {
                Victim::Soldier(player) => (self.soldiers[player].target(), BLAST_ON_SOLDIERS),
                Victim::Foe(index) => (self.foes[index].target(), 1.0),
                Victim::Cell(_) => continue,
            };
            let points = share * BLAST.0 * (1.0 - body.point(0.5).distance(center) / BLAST.1);
            if points > 0.0 && site.is_open(center, body.point(0.7)) {
                self.harm(victim, points, center, by.map(|player| (player, Mark::Body)), site);
            }
        }
    }
}
