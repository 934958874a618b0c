//! What every unit does in a tick: look, walk, and shoot.
//!
//! A tick is linear in the number of units. Ways come from shared flow fields, neighbours from one
//! sorted crowd, and each unit makes its dearer searches on only one tick in eight.

use glam::{DVec2, Vec2, Vec3Swizzles};

use super::command::Order;
use super::economy::WELL_M;
use super::kinds::{BLAST_M, Kind, SHELL_S, WIDEST_M};
use super::orders::{Orders, Plan};
use super::round::Round;
use super::terrain::Terrain;
use super::unit::Unit;
use crate::kit::crowd::Crowd;
use crate::kit::grid::Grid;

/// Armies need no finer time than this, and frames are interpolated.
pub(super) const TICK_HZ: u32 = 30;
const DT: f64 = 1.0 / TICK_HZ as f64;
const LOOKS_EVERY: usize = 8;

const CROWD_CELL_M: f64 = 2.5;
/// A unit gives way to this many neighbours at most, by this part of each overlap on each tick.
const MOST_NEIGHBOURS: usize = 8;
const GIVE: f64 = 0.3;
/// The room that it likes to have beside it, so that a crowd can be read.
const ELBOW_M: f64 = 0.5;
/// A unit sees this far, or this much beyond its range. It turns on an attacker from further still.
const SIGHT_M: f64 = 16.0;
const BEYOND_RANGE_M: f64 = 3.0;
const GRUDGE_M: f64 = 27.0;
/// With no orders, it goes no further than this from its post.
const LEASH_M: f64 = 20.0;
/// Each metre of height over a target adds this much range.
const HIGH_GROUND: f64 = 0.7;
const ARRIVED_M: f64 = 0.4;
/// Bodies and guns turn 12° a tick, as a cosine and a sine, and fire within 18° of the target.
const TURN: Vec2 = Vec2::new(0.978_147_6, 0.207_911_7);
const ON_TARGET: f32 = 0.95;
/// The part of the way to a new pace that is made up on each tick.
const PICK_UP: f32 = 0.25;

/// A crowd's number for a unit. It holds what neighbours ask, so that they need not fetch the unit.
#[derive(Clone, Copy)]
struct Tag(usize);

impl Tag {
    fn of(slot: usize, unit: &Unit) -> Self {
        Self(slot << 8 | usize::from(unit.side) << 4 | unit.kind as usize)
    }

    fn slot(self) -> usize {
        self.0 >> 8
    }

    fn side(self) -> usize {
        self.0 >> 4 & 0xF
    }

    /// Buildings have none: the grid keeps walkers out of them.
    fn troop(self) -> Option<Kind> {
        Kind::TROOPS.get(self.0 & 0xF).copied()
    }
}

pub(super) struct Battle {
    crowd: Crowd,
    /// The slots of who struck and who was struck. Blows land together, so that no slot is first.
    blows: Vec<(usize, usize)>,
}

/// What a unit knows in one tick.
struct Field<'a> {
    units: &'a [Unit],
    crowd: &'a Crowd,
    grid: &'a Grid,
    plan: Option<&'a Plan>,
}

impl Battle {
    pub(super) fn new(terrain: &Terrain, slots: usize) -> Self {
        let crowd = Crowd::new(-terrain.half(), terrain.half(), CROWD_CELL_M);
        Self { crowd, blows: Vec::with_capacity(4 * slots) }
    }

    pub(super) fn tick(
        &mut self,
        round: &mut Round,
        orders: &[Orders],
        terrain: &Terrain,
        grid: &Grid,
    ) {
        let (time_s, units) = (round.time_s, &mut round.units);
        let living = units.iter().enumerate().filter(|(_, unit)| unit.is_alive());
        self.crowd.rebuild(living.map(|(slot, unit)| (Tag::of(slot, unit).0, unit.at.xz())));

        let turn = (time_s / DT).round() as usize % LOOKS_EVERY;
        for slot in 0..units.len() {
            if units[slot].shell_is_flying && time_s >= units[slot].fired_s + SHELL_S {
                self.burst(slot, &mut units[slot]);
            }
            if !units[slot].is_alive() {
                continue;
            }
            let mut unit = units[slot];
            let plan = orders[usize::from(unit.side)].plan_of(&unit);
            let field = Field { units, crowd: &self.crowd, grid, plan };
            if slot % LOOKS_EVERY == turn {
                field.look(&mut unit);
            }
            let target = unit.target.map(|slot| &units[slot as usize]).filter(|it| it.is_alive());
            unit.target = unit.target.filter(|_| target.is_some());
            if !unit.kind.is_building() {
                field.walk(slot, &mut unit, target, terrain);
            }
            if shoot(&mut unit, target, time_s) && !unit.shell_is_flying {
                self.blows.extend(unit.target.map(|victim| (slot, victim as usize)));
            }
            units[slot] = unit;
        }

        for (striker, victim) in self.blows.drain(..) {
            let (damage, victim) = (units[striker].kind.stats().damage, &mut units[victim]);
            victim.health.hurt(damage - victim.kind.stats().armour, time_s);
            victim.target = victim.target.or(Some(striker as u32));
        }
        for well in &mut round.wells {
            well.contest(self.crowd.near(well.at.xz(), WELL_M).map(|it| Tag(it.0).side()), DT);
        }
    }

    fn burst(&mut self, slot: usize, mortar: &mut Unit) {
        mortar.shell_is_flying = false;
        let near = self.crowd.near(mortar.shot_at.xz().as_dvec2(), BLAST_M).map(|it| Tag(it.0));
        let enemies = near.filter(|tag| tag.side() != usize::from(mortar.side));
        self.blows.extend(enemies.map(|tag| (slot, tag.slot())));
    }
}

impl Field<'_> {
    /// Chooses a target, and sees which straight ways are clear.
    fn look(&self, unit: &mut Unit) {
        let at = unit.at.xz();
        let sight_m = SIGHT_M.max(unit.kind.stats().range_m + BEYOND_RANGE_M);
        let within = |slot: Option<usize>, reach_m: f64| {
            let is_near = |other: &Unit| other.is_alive() && other.at.xz().distance(at) < reach_m;
            slot.filter(|slot| is_near(&self.units[*slot]))
        };
        let is_enemy = |tag| Tag(tag).side() != usize::from(unit.side);
        let target = within(self.quarry(), GRUDGE_M)
            .or_else(|| Some(Tag(self.crowd.nearest(at, sight_m, is_enemy)?.0).slot()))
            .or_else(|| within(unit.target.map(|slot| slot as usize), GRUDGE_M));
        unit.target = target.map(|slot| slot as u32);
        unit.sees_target = target.map(|slot| &self.units[slot]).is_some_and(|target| {
            self.grid.is_clear(at, target.at.xz().move_towards(at, range_m(unit, target)))
        });
        unit.sees_spot = self.plan.is_some() && self.grid.is_clear(at, unit.spot);
    }

    /// The enemy that it was told to destroy.
    fn quarry(&self) -> Option<usize> {
        match self.plan?.order {
            Order::Attack(slot) => Some(slot).filter(|slot| self.units[*slot].is_alive()),
            Order::Move(_) | Order::Advance(_) => None,
        }
    }

    fn walk(&self, slot: usize, unit: &mut Unit, target: Option<&Unit>, terrain: &Terrain) {
        let (at, top_speed) = (unit.at.xz(), unit.kind.stats().speed_m_s);
        let push = self.jostle(slot, unit);
        let may_fight = match (self.plan.map(|plan| plan.order), self.quarry()) {
            (Some(Order::Move(_)), _) => false,
            (_, Some(quarry)) => unit.target == Some(quarry as u32),
            _ => true,
        };
        let may_chase =
            unit.sees_target && (self.plan.is_some() || at.distance(unit.spot) < LEASH_M);
        let (way, speed) = match (target.filter(|_| may_fight), self.plan) {
            (Some(target), _) if is_in_range(unit, target) => (None, 0.0),
            (Some(target), _) if may_chase => ((target.at.xz() - at).try_normalize(), top_speed),
            (_, Some(plan)) => (self.travel(unit, plan, push), top_speed.min(plan.speed_m_s)),
            (_, None) => (None, 0.0),
        };

        let mut pace = 0.0;
        if let Some(way) = way.map(|way| way.as_vec2()) {
            unit.facing = turned(unit.facing, way);
            pace = unit.facing.dot(way).max(0.0) * (speed / top_speed) as f32;
        }
        unit.pace += (pace - unit.pace) * PICK_UP;
        // Left to dwindle, it would become a subnormal number, on which arithmetic crawls.
        if way.is_none() && unit.pace < 0.01 {
            unit.pace = 0.0;
        }
        let stride_m = f64::from(unit.pace) * top_speed * DT;
        let step = way.unwrap_or(unit.facing.as_dvec2()) * stride_m
            + push.clamp_length_max(top_speed * DT);
        if step != DVec2::ZERO {
            unit.at = terrain.ground(self.grid.slide(at, at + step));
            unit.walked_m += stride_m as f32;
        }
    }

    /// The way on with its plan. If there is none, it has arrived, and the plan is over for it.
    fn travel(&self, unit: &mut Unit, plan: &Plan, push: DVec2) -> Option<DVec2> {
        let (at, to_spot) = (unit.at.xz(), unit.spot - unit.at.xz());
        let is_near = (plan.field.distance_m(self.grid, at))
            .is_some_and(|left_m| left_m <= plan.radius_m + WIDEST_M);
        let is_crowded_out = is_near && push.dot(to_spot) < -GIVE / 2.0 * to_spot.length();
        let way = if to_spot.length() < ARRIVED_M || is_crowded_out {
            None
        } else if unit.sees_spot {
            to_spot.try_normalize()
        } else {
            // An order just given has not been looked at yet, and the goal's own cell has no slope.
            let last_steps =
                || to_spot.try_normalize().filter(|_| self.grid.is_clear(at, unit.spot));
            plan.field.direction(self.grid, at).or_else(last_steps)
        };
        if way.is_none() {
            (unit.plan, unit.spot) = (None, at);
        }
        way
    }

    /// How far its neighbours push it in this tick.
    fn jostle(&self, slot: usize, unit: &Unit) -> DVec2 {
        let (at, radius_m) = (unit.at.xz(), unit.kind.stats().radius_m + ELBOW_M);
        let (mut push, mut pushers) = (DVec2::ZERO, 0);
        self.crowd.near(at, radius_m + WIDEST_M).for_each(|(tag, other)| {
            let (tag, away) = (Tag(tag), at - other);
            let apart_m = tag.troop().map_or(0.0, |kind| radius_m + kind.stats().radius_m);
            if away.length_squared() < apart_m * apart_m
                && tag.slot() != slot
                && pushers < MOST_NEIGHBOURS
            {
                let out =
                    away.normalize_or(if slot < tag.slot() { DVec2::X } else { DVec2::NEG_X });
                (push, pushers) = (push + (out * apart_m - away) * GIVE, pushers + 1);
            }
        });
        push
    }
}

/// From its middle to the target's.
fn range_m(unit: &Unit, target: &Unit) -> f64 {
    let above_m = (unit.at.y - target.at.y).max(0.0);
    unit.kind.stats().range_m + HIGH_GROUND * above_m + target.kind.stats().radius_m
}

fn is_in_range(unit: &Unit, target: &Unit) -> bool {
    unit.at.xz().distance_squared(target.at.xz()) <= range_m(unit, target).powi(2)
}

/// Turns its gun, and gives whether it fires.
fn shoot(unit: &mut Unit, target: Option<&Unit>, time_s: f64) -> bool {
    let way = target.and_then(|target| (target.at - unit.at).xz().as_vec2().try_normalize());
    let way = way.unwrap_or(unit.facing);
    unit.aim = turned(unit.aim, way);
    let is_ready =
        time_s - unit.fired_s >= unit.kind.stats().reload_s && unit.aim.dot(way) > ON_TARGET;
    let Some(target) = target.filter(|target| is_ready && is_in_range(unit, target)) else {
        return false;
    };
    (unit.fired_s, unit.shot_at) = (time_s, target.middle().as_vec3());
    unit.shell_is_flying = unit.kind == Kind::Mortar;
    true
}

/// One tick's turn from one direction toward another, with no trigonometry.
fn turned(from: Vec2, to: Vec2) -> Vec2 {
    if from.dot(to) >= TURN.x {
        return to;
    }
    from.rotate(TURN.with_y(TURN.y.copysign(from.perp_dot(to))))
}
