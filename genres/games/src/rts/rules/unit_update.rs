//! Each unit's tick: choosing a target, moving and shooting.
//!
//! A tick takes time linear in the number of units. Paths come from shared flow fields, and
//! neighbours from one spatial grid. The expensive searches are time-sliced: each unit runs them on
//! one tick in eight.

use glam::{DVec2, Vec2, Vec3Swizzles};

use super::command::Order;
use super::economy::CAPTURE_RADIUS_M;
use super::kinds::{BLAST_RADIUS_M, MAX_UNIT_RADIUS_M, SHELL_FLIGHT_S, UnitKind};
use super::orders::{GroupOrder, OrderTable};
use super::round::Round;
use super::terrain::Terrain;
use super::unit::Unit;
use crate::kit::grid::Grid;
use crate::kit::spatial_grid::SpatialGrid;

/// This rate is enough for armies, and frames are interpolated between ticks.
pub(super) const TICK_HZ: u32 = 30;
const DT: f64 = 1.0 / TICK_HZ as f64;
const SCAN_INTERVAL_TICKS: usize = 8;

const CROWD_CELL_M: f64 = 2.5;
/// Separation steering considers at most this many neighbours.
const MAX_NEIGHBOURS: usize = 8;
/// The fraction of each overlap that is resolved in one tick.
const SEPARATION_RATE: f64 = 0.3;
/// The extra space that a unit keeps around itself, so that a crowd is easy to read.
const PERSONAL_SPACE_M: f64 = 0.5;
/// A unit sees this far, or `BEYOND_RANGE_M` past its range if that is further.
const SIGHT_M: f64 = 16.0;
const BEYOND_RANGE_M: f64 = 3.0;
/// A unit keeps an ordered target, or retaliates against an attacker, within this distance.
const PURSUIT_RANGE_M: f64 = 27.0;
/// With no order, a unit chases no further than this from its position in the formation.
const LEASH_M: f64 = 20.0;
/// Each metre of height above a target adds this many metres of range.
const HIGH_GROUND_BONUS: f64 = 0.7;
const ARRIVED_M: f64 = 0.4;
/// The cosine and sine of 12°, which is how far bodies and guns turn in a tick.
const TURN_PER_TICK: Vec2 = Vec2::new(0.978_147_6, 0.207_911_7);
/// A gun fires within 18° of its target. This is that angle's cosine.
const AIM_TOLERANCE_COS: f32 = 0.95;
/// The fraction of a change of speed that is applied in each tick.
const SPEED_SMOOTHING: f32 = 0.25;

/// A unit's id in the spatial grid. It packs the slot, side and kind, so that a neighbour query
/// need not read the unit.
#[derive(Clone, Copy)]
struct PackedId(usize);

impl PackedId {
    fn of(slot: usize, unit: &Unit) -> Self {
        Self(slot << 8 | usize::from(unit.side) << 4 | unit.kind as usize)
    }

    fn slot(self) -> usize {
        self.0 >> 8
    }

    fn side(self) -> usize {
        self.0 >> 4 & 0xF
    }

    /// `None` for a building. The navigation grid keeps units out of those.
    fn troop(self) -> Option<UnitKind> {
        UnitKind::TROOPS.get(self.0 & 0xF).copied()
    }
}

pub(super) struct UnitUpdater {
    crowd: SpatialGrid,
    /// This tick's hits, as the slots of attacker and victim. They are applied together, so that
    /// update order gives no advantage.
    hits: Vec<(usize, usize)>,
}

/// What a unit can read during its tick.
struct UnitContext<'a> {
    units: &'a [Unit],
    crowd: &'a SpatialGrid,
    grid: &'a Grid,
    group_order: Option<&'a GroupOrder>,
}

impl UnitUpdater {
    pub(super) fn new(terrain: &Terrain, slots: usize) -> Self {
        let crowd = SpatialGrid::new(-terrain.half(), terrain.half(), CROWD_CELL_M);
        Self { crowd, hits: Vec::with_capacity(4 * slots) }
    }

    pub(super) fn tick(
        &mut self,
        round: &mut Round,
        orders: &[OrderTable],
        terrain: &Terrain,
        grid: &Grid,
    ) {
        let time_s = round.time_s;
        let units = &mut round.units;
        let living = units.iter().enumerate().filter(|(_, unit)| unit.is_alive());
        self.crowd
            .rebuild(living.map(|(slot, unit)| (PackedId::of(slot, unit).0, unit.position.xz())));

        let scan_slice = (time_s / DT).round() as usize % SCAN_INTERVAL_TICKS;
        for slot in 0..units.len() {
            if units[slot].shell_is_flying && time_s >= units[slot].fired_s + SHELL_FLIGHT_S {
                self.explode_shell(slot, &mut units[slot]);
            }
            if !units[slot].is_alive() {
                continue;
            }
            let mut unit = units[slot];
            let group_order = orders[usize::from(unit.side)].group_order_of(&unit);
            let context = UnitContext { units, crowd: &self.crowd, grid, group_order };
            if slot % SCAN_INTERVAL_TICKS == scan_slice {
                context.scan(&mut unit);
            }
            let target = unit.target.map(|slot| &units[slot as usize]).filter(|it| it.is_alive());
            unit.target = unit.target.filter(|_| target.is_some());
            if !unit.kind.is_building() {
                context.walk(slot, &mut unit, target, terrain);
            }
            if shoot(&mut unit, target, time_s)
                && !unit.shell_is_flying
                && let Some(victim) = unit.target
            {
                self.hits.push((slot, victim as usize));
            }
            units[slot] = unit;
        }

        for (attacker, victim) in self.hits.drain(..) {
            let damage = units[attacker].kind.stats().damage;
            let victim = &mut units[victim];
            victim.health.hurt(damage - victim.kind.stats().armour, time_s);
            victim.target = victim.target.or(Some(attacker as u32));
        }
        for well in &mut round.wells {
            well.update_capture(
                self.crowd
                    .near(well.position.xz(), CAPTURE_RADIUS_M)
                    .map(|it| PackedId(it.0).side()),
                DT,
            );
        }
    }

    fn explode_shell(&mut self, slot: usize, mortar: &mut Unit) {
        mortar.shell_is_flying = false;
        let near = self
            .crowd
            .near(mortar.last_aim_point.xz().as_dvec2(), BLAST_RADIUS_M)
            .map(|it| PackedId(it.0));
        let enemies = near.filter(|id| id.side() != usize::from(mortar.side));
        self.hits.extend(enemies.map(|id| (slot, id.slot())));
    }
}

impl UnitContext<'_> {
    /// Chooses a target, and checks which straight paths are clear.
    fn scan(&self, unit: &mut Unit) {
        let position = unit.position.xz();
        let sight_m = SIGHT_M.max(unit.kind.stats().range_m + BEYOND_RANGE_M);
        let within = |slot: Option<usize>, reach_m: f64| {
            let is_near =
                |other: &Unit| other.is_alive() && other.position.xz().distance(position) < reach_m;
            slot.filter(|slot| is_near(&self.units[*slot]))
        };
        let is_enemy = |id| PackedId(id).side() != usize::from(unit.side);
        let target = within(self.ordered_target(), PURSUIT_RANGE_M)
            .or_else(|| Some(PackedId(self.crowd.nearest(position, sight_m, is_enemy)?.0).slot()))
            .or_else(|| within(unit.target.map(|slot| slot as usize), PURSUIT_RANGE_M));
        unit.target = target.map(|slot| slot as u32);
        unit.sees_target = target.map(|slot| &self.units[slot]).is_some_and(|target| {
            self.grid.is_clear(
                position,
                target.position.xz().move_towards(position, range_m(unit, target)),
            )
        });
        unit.sees_formation_position =
            self.group_order.is_some() && self.grid.is_clear(position, unit.formation_position);
    }

    /// The target of its attack order, if that is alive.
    fn ordered_target(&self) -> Option<usize> {
        match self.group_order?.order {
            Order::Attack(slot) => Some(slot).filter(|slot| self.units[*slot].is_alive()),
            Order::Move(_) | Order::AttackMove(_) => None,
        }
    }

    fn walk(&self, slot: usize, unit: &mut Unit, target: Option<&Unit>, terrain: &Terrain) {
        let position = unit.position.xz();
        let top_speed = unit.kind.stats().speed_m_s;
        let push = self.separation(slot, unit);
        let may_fight =
            match (self.group_order.map(|group_order| group_order.order), self.ordered_target()) {
                (Some(Order::Move(_)), _) => false,
                (_, Some(ordered_target)) => unit.target == Some(ordered_target as u32),
                _ => true,
            };
        let may_chase = unit.sees_target
            && (self.group_order.is_some() || position.distance(unit.formation_position) < LEASH_M);
        let (direction, speed) = match (target.filter(|_| may_fight), self.group_order) {
            (Some(target), _) if is_in_range(unit, target) => (None, 0.0),
            (Some(target), _) if may_chase => {
                ((target.position.xz() - position).try_normalize(), top_speed)
            }
            (_, Some(group_order)) => {
                (self.follow_order(unit, group_order, push), top_speed.min(group_order.speed_m_s))
            }
            (_, None) => (None, 0.0),
        };

        let mut speed_fraction = 0.0;
        if let Some(direction) = direction.map(|direction| direction.as_vec2()) {
            unit.facing = turned(unit.facing, direction);
            speed_fraction = unit.facing.dot(direction).max(0.0) * (speed / top_speed) as f32;
        }
        unit.speed_fraction += (speed_fraction - unit.speed_fraction) * SPEED_SMOOTHING;
        // Snap to zero. Otherwise it would decay to a subnormal number, on which arithmetic is
        // slow.
        if direction.is_none() && unit.speed_fraction < 0.01 {
            unit.speed_fraction = 0.0;
        }
        let stride_m = f64::from(unit.speed_fraction) * top_speed * DT;
        let step = direction.unwrap_or(unit.facing.as_dvec2()) * stride_m
            + push.clamp_length_max(top_speed * DT);
        if step != DVec2::ZERO {
            unit.position = terrain.ground(self.grid.slide(position, position + step));
            unit.walked_m += stride_m as f32;
        }
    }

    /// The direction in which to follow the group's order. If there is none, the unit has arrived,
    /// and leaves the group.
    fn follow_order(
        &self,
        unit: &mut Unit,
        group_order: &GroupOrder,
        push: DVec2,
    ) -> Option<DVec2> {
        let position = unit.position.xz();
        let to_formation = unit.formation_position - unit.position.xz();
        let is_near = (group_order.flow_field.distance_m(self.grid, position))
            .is_some_and(|left_m| left_m <= group_order.radius_m + MAX_UNIT_RADIUS_M);
        let is_crowded_out =
            is_near && push.dot(to_formation) < -SEPARATION_RATE / 2.0 * to_formation.length();
        let direction = if to_formation.length() < ARRIVED_M || is_crowded_out {
            None
        } else if unit.sees_formation_position {
            to_formation.try_normalize()
        } else {
            // Just after an order the straight path is unchecked, and the flow field has no
            // direction in the goal's cell.
            let last_steps = || {
                to_formation
                    .try_normalize()
                    .filter(|_| self.grid.is_clear(position, unit.formation_position))
            };
            group_order.flow_field.direction(self.grid, position).or_else(last_steps)
        };
        if direction.is_none() {
            unit.group_order = None;
            unit.formation_position = position;
        }
        direction
    }

    /// Separation steering: how far its neighbours push a unit in this tick.
    fn separation(&self, slot: usize, unit: &Unit) -> DVec2 {
        let position = unit.position.xz();
        let radius_m = unit.kind.stats().radius_m + PERSONAL_SPACE_M;
        let mut push = DVec2::ZERO;
        let mut pushers = 0;
        // This is a hot loop, and `for_each` optimises better than `for` on a flattened iterator.
        self.crowd.near(position, radius_m + MAX_UNIT_RADIUS_M).for_each(|(id, other)| {
            let id = PackedId(id);
            let away = position - other;
            let apart_m = id.troop().map_or(0.0, |kind| radius_m + kind.stats().radius_m);
            if away.length_squared() < apart_m * apart_m
                && id.slot() != slot
                && pushers < MAX_NEIGHBOURS
            {
                let out = away.normalize_or(if slot < id.slot() { DVec2::X } else { DVec2::NEG_X });
                push += (out * apart_m - away) * SEPARATION_RATE;
                pushers += 1;
            }
        });
        push
    }
}

/// The attack range, from centre to centre, including the bonus for high ground.
fn range_m(unit: &Unit, target: &Unit) -> f64 {
    let above_m = (unit.position.y - target.position.y).max(0.0);
    unit.kind.stats().range_m + HIGH_GROUND_BONUS * above_m + target.kind.stats().radius_m
}

fn is_in_range(unit: &Unit, target: &Unit) -> bool {
    unit.position.xz().distance_squared(target.position.xz()) <= range_m(unit, target).powi(2)
}

/// Turns a unit's gun, and returns whether it fires.
fn shoot(unit: &mut Unit, target: Option<&Unit>, time_s: f64) -> bool {
    let direction =
        target.and_then(|target| (target.position - unit.position).xz().as_vec2().try_normalize());
    let direction = direction.unwrap_or(unit.facing);
    unit.aim = turned(unit.aim, direction);
    let is_ready = time_s - unit.fired_s >= unit.kind.stats().reload_s
        && unit.aim.dot(direction) > AIM_TOLERANCE_COS;
    let Some(target) = target.filter(|target| is_ready && is_in_range(unit, target)) else {
        return false;
    };
    unit.fired_s = time_s;
    unit.last_aim_point = target.center().as_vec3();
    unit.shell_is_flying = unit.kind == UnitKind::Mortar;
    true
}

/// Turns `from` toward `to` by one tick's angle, without trigonometry.
fn turned(from: Vec2, to: Vec2) -> Vec2 {
    if from.dot(to) >= TURN_PER_TICK.x {
        return to;
    }
    from.rotate(TURN_PER_TICK.with_y(TURN_PER_TICK.y.copysign(from.perp_dot(to))))
}
