//! Applies a side's commands. All the units given one order share one flow field, so it costs one
//! search.

use glam::{DVec2, Vec3Swizzles};
use sightline_sim::tick::StateHash;

use super::command::{Command, Order};
use super::economy::IssuedOrder;
use super::kinds::UnitKind;
use super::round::{Round, UNIT_SPACING_M, count_and_mean};
use super::terrain::Terrain;
use super::unit::Unit;
use crate::kit::grid::{FlowField, Grid};

/// The most active orders that a side can have. A further one replaces the one with the fewest
/// units.
const MAX_GROUP_ORDERS: usize = 16;
/// The index of the order that leads new units to the rally point.
const RALLY: u8 = 0;
const RALLY_RADIUS_M: f64 = 5.0;
/// A formation's radius is this many unit spacings, times the square root of its number of units.
const FORMATION_SCALE: f64 = 0.66;
/// The golden angle in radians. Successive multiples of it spread points evenly around a circle.
const GOLDEN_ANGLE: f64 = 2.399_963;

pub(super) struct GroupOrder {
    pub(super) order: Order,
    pub(super) flow_field: FlowField,
    /// A unit this near the goal has arrived, even if it cannot reach its own place in the
    /// formation.
    pub(super) radius_m: f64,
    pub(super) speed_m_s: f64,
}

/// One side's active orders.
pub(super) struct OrderTable {
    side: usize,
    group_orders: Vec<GroupOrder>,
}

impl OrderTable {
    pub(super) fn new(side: usize, round: &Round, grid: &Grid) -> Self {
        let group_order = |_| GroupOrder {
            order: Order::AttackMove(DVec2::ZERO),
            flow_field: FlowField::new(grid),
            radius_m: RALLY_RADIUS_M,
            speed_m_s: f64::MAX,
        };
        let mut orders =
            Self { side, group_orders: (0..MAX_GROUP_ORDERS).map(group_order).collect() };
        orders.group_orders[usize::from(RALLY)].flow_field.compute(grid, [round.sides[side].rally]);
        orders
    }

    pub(super) fn group_order_of(&self, unit: &Unit) -> Option<&GroupOrder> {
        unit.group_order.map(|group_order| &self.group_orders[usize::from(group_order)])
    }

    pub(super) fn apply_command(
        &mut self,
        command: &Command,
        round: &mut Round,
        terrain: &Terrain,
        grid: &Grid,
    ) {
        if let Some(selection) = command.select {
            for slot in round.slots(self.side) {
                let unit = &mut round.units[slot];
                let kept = command.add_to_selection && unit.selected;
                unit.selected =
                    unit.is_troop() && (kept || selection.contains(slot, unit.center()));
            }
            round.sides[self.side].selected_s = round.time_s;
        }
        if let Some(order) = command.order
            && let Some(destination) = self.destination_of(order, round, terrain)
            && let Some(goal) = grid.nearest_open(destination)
        {
            round.sides[self.side].last_order = Some(IssuedOrder {
                time_s: round.time_s,
                order,
                position: terrain.ground(destination),
            });
            self.issue(order, goal, round, grid);
        }
        if let Some(kind) = command.build {
            round.sides[self.side].buy(kind);
        }
    }

    /// Spawns a squad at the base. Returns `false` if the side has too few free slots.
    pub(super) fn spawn_squad(
        &self,
        kind: UnitKind,
        round: &mut Round,
        terrain: &Terrain,
        grid: &Grid,
    ) -> bool {
        let time_s = round.time_s;
        let rally = round.sides[self.side].rally;
        let base = round.base(self.side);
        let door =
            base.position.xz() + base.facing.as_dvec2() * (UnitKind::Base.stats().radius_m + 1.5);
        let slots = round.slots(self.side);
        let squad = kind.stats().squad as usize;
        let is_free = |unit: &Unit| unit.is_gone(time_s);
        if round.units[slots.clone()].iter().filter(|unit| is_free(unit)).count() < squad {
            return false;
        }
        let free = round.units[slots].iter_mut().enumerate().filter(|(_, unit)| is_free(unit));
        for (slot, unit) in free.take(squad) {
            let offset = DVec2::from_angle(GOLDEN_ANGLE * slot as f64);
            let position = grid.nearest_open(door + offset).unwrap_or(door);
            *unit = Unit::new(kind, self.side, terrain.ground(position));
            unit.group_order = Some(RALLY);
            unit.formation_position = rally + offset * (RALLY_RADIUS_M / 2.0);
        }
        true
    }

    pub(super) fn hash(&self, round: &Round, hash: &mut StateHash) {
        for group_order in round.troops(self.side).filter_map(|unit| self.group_order_of(unit)) {
            hash.add(std::mem::discriminant(&group_order.order));
            hash.add_floats([group_order.radius_m, group_order.speed_m_s]);
        }
    }

    /// An order's destination. It is validated, because a recording may have been edited.
    fn destination_of(&self, order: Order, round: &Round, terrain: &Terrain) -> Option<DVec2> {
        match order {
            Order::Move(position) | Order::AttackMove(position) => {
                position.is_finite().then(|| position.clamp(-terrain.half(), terrain.half()))
            }
            Order::Attack(slot) => (round.units.get(slot))
                .filter(|unit| unit.is_alive() && usize::from(unit.side) != self.side)
                .map(|unit| unit.position.xz()),
        }
    }

    fn issue(&mut self, order: Order, goal: DVec2, round: &mut Round, grid: &Grid) {
        let (count, center) = count_and_mean(round.troops(self.side).filter(|unit| unit.selected));
        let Some(center) = center else {
            round.sides[self.side].rally = goal;
            return self.group_orders[usize::from(RALLY)].flow_field.compute(grid, [goal]);
        };
        let mut followers = [0; MAX_GROUP_ORDERS];
        let others = round.troops(self.side).filter(|unit| !unit.selected);
        for group_order in others.filter_map(|unit| unit.group_order) {
            followers[usize::from(group_order)] += 1;
        }
        let index = (1..MAX_GROUP_ORDERS).min_by_key(|index| followers[*index]).unwrap_or(1);

        let group_order = &mut self.group_orders[index];
        group_order.flow_field.compute(grid, [goal]);
        group_order.order = order;
        group_order.speed_m_s = f64::MAX;
        group_order.radius_m = FORMATION_SCALE * UNIT_SPACING_M * (count as f64 - 1.0).sqrt();
        let slots = round.slots(self.side);
        for unit in round.units[slots].iter_mut().filter(|unit| unit.is_troop()) {
            if unit.selected {
                // Keep the group's shape, but pull stragglers in to the formation's radius.
                let formation_position =
                    goal + (unit.position.xz() - center).clamp_length_max(group_order.radius_m);
                unit.formation_position =
                    if grid.is_open(formation_position) { formation_position } else { goal };
                unit.group_order = Some(index as u8);
                unit.sees_formation_position = false;
                if matches!(order, Order::AttackMove(_)) {
                    group_order.speed_m_s = group_order.speed_m_s.min(unit.kind.stats().speed_m_s);
                }
            } else if unit.group_order == Some(index as u8) {
                unit.group_order = None;
                unit.formation_position = unit.position.xz();
            }
        }
    }
}
