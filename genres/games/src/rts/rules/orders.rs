//! Carrying out a side's commands. All the units under one order share one plan, and so one search.

use glam::{DVec2, Vec3Swizzles};
use sightline_sim::tick::StateHash;

use super::command::{Command, Order};
use super::kinds::Kind;
use super::round::{RANK_M, Round, middle_of};
use super::terrain::Terrain;
use super::unit::Unit;
use crate::kit::grid::{FlowField, Grid};

/// A side can have this many orders in hand. One more ends the one that the fewest are following.
const PLANS: usize = 16;
/// The plan that leads new units to where they gather.
const RALLY: u8 = 0;
const RALLY_RADIUS_M: f64 = 5.0;
/// A formation's radius, in ranks for the square root of its number.
const FORMATION: f64 = 0.66;
/// The golden angle, by which a spiral spreads points evenly.
const SPIRAL: f64 = 2.399_963;

pub(super) struct Plan {
    pub(super) order: Order,
    pub(super) field: FlowField,
    /// A unit this near to the goal has arrived, if it cannot get to its own spot.
    pub(super) radius_m: f64,
    pub(super) speed_m_s: f64,
}

/// One side's plans.
pub(super) struct Orders {
    side: usize,
    plans: Vec<Plan>,
}

impl Orders {
    pub(super) fn new(side: usize, round: &Round, grid: &Grid) -> Self {
        let plan = |_| Plan {
            order: Order::Advance(DVec2::ZERO),
            field: FlowField::new(grid),
            radius_m: RALLY_RADIUS_M,
            speed_m_s: f64::MAX,
        };
        let mut orders = Self { side, plans: (0..PLANS).map(plan).collect() };
        orders.plans[usize::from(RALLY)].field.lead_to(grid, [round.sides[side].rally]);
        orders
    }

    pub(super) fn plan_of(&self, unit: &Unit) -> Option<&Plan> {
        unit.plan.map(|plan| &self.plans[usize::from(plan)])
    }

    pub(super) fn obey(
        &mut self,
        command: &Command,
        round: &mut Round,
        terrain: &Terrain,
        grid: &Grid,
    ) {
        if let Some(selection) = command.select {
            for slot in round.slots(self.side) {
                let unit = &mut round.units[slot];
                let kept = command.adds && unit.selected;
                unit.selected = unit.is_troop() && (kept || selection.takes(slot, unit.middle()));
            }
            round.sides[self.side].selected_s = round.time_s;
        }
        if let Some(order) = command.order
            && let Some(place) = self.place_of(order, round, terrain)
            && let Some(goal) = grid.nearest_open(place)
        {
            round.sides[self.side].ordered = Some((round.time_s, order, terrain.ground(place)));
            self.send(order, goal, round, grid);
        }
        command.build.into_iter().for_each(|kind| round.sides[self.side].buy(kind));
    }

    /// Sends a new squad out of the base, unless the side has no room for it.
    pub(super) fn deploy(
        &self,
        kind: Kind,
        round: &mut Round,
        terrain: &Terrain,
        grid: &Grid,
    ) -> bool {
        let (time_s, rally) = (round.time_s, round.sides[self.side].rally);
        let base = round.base(self.side);
        let door = base.at.xz() + base.facing.as_dvec2() * (Kind::Base.stats().radius_m + 1.5);
        let (slots, squad) = (round.slots(self.side), kind.stats().squad as usize);
        let is_free = |unit: &Unit| unit.is_gone(time_s);
        if round.units[slots.clone()].iter().filter(|unit| is_free(unit)).count() < squad {
            return false;
        }
        let free = round.units[slots].iter_mut().enumerate().filter(|(_, unit)| is_free(unit));
        for (slot, unit) in free.take(squad) {
            let aside = DVec2::from_angle(SPIRAL * slot as f64);
            let at = grid.nearest_open(door + aside).unwrap_or(door);
            *unit = Unit::new(kind, self.side, terrain.ground(at));
            (unit.plan, unit.spot) = (Some(RALLY), rally + aside * (RALLY_RADIUS_M / 2.0));
        }
        true
    }

    pub(super) fn hash(&self, round: &Round, hash: &mut StateHash) {
        for plan in round.troops(self.side).filter_map(|unit| self.plan_of(unit)) {
            hash.add(std::mem::discriminant(&plan.order));
            hash.add_floats([plan.radius_m, plan.speed_m_s]);
        }
    }

    /// Where an order points. A recording can be edited, so it is not trusted to point anywhere.
    fn place_of(&self, order: Order, round: &Round, terrain: &Terrain) -> Option<DVec2> {
        match order {
            Order::Move(at) | Order::Advance(at) => {
                at.is_finite().then(|| at.clamp(-terrain.half(), terrain.half()))
            }
            Order::Attack(slot) => (round.units.get(slot))
                .filter(|unit| unit.is_alive() && usize::from(unit.side) != self.side)
                .map(|unit| unit.at.xz()),
        }
    }

    fn send(&mut self, order: Order, goal: DVec2, round: &mut Round, grid: &Grid) {
        let (count, middle) = middle_of(round.troops(self.side).filter(|unit| unit.selected));
        let Some(middle) = middle else {
            round.sides[self.side].rally = goal;
            return self.plans[usize::from(RALLY)].field.lead_to(grid, [goal]);
        };
        let mut followers = [0; PLANS];
        let others = round.troops(self.side).filter(|unit| !unit.selected);
        others.filter_map(|unit| unit.plan).for_each(|plan| followers[usize::from(plan)] += 1);
        let index = (1..PLANS).min_by_key(|index| followers[*index]).unwrap_or(1);

        let plan = &mut self.plans[index];
        plan.field.lead_to(grid, [goal]);
        (plan.order, plan.speed_m_s) = (order, f64::MAX);
        plan.radius_m = FORMATION * RANK_M * (count as f64 - 1.0).sqrt();
        let slots = round.slots(self.side);
        for unit in round.units[slots].iter_mut().filter(|unit| unit.is_troop()) {
            if unit.selected {
                // A group keeps its shape, and its stragglers close up.
                let spot = goal + (unit.at.xz() - middle).clamp_length_max(plan.radius_m);
                unit.spot = if grid.is_open(spot) { spot } else { goal };
                (unit.plan, unit.sees_spot) = (Some(index as u8), false);
                if matches!(order, Order::Advance(_)) {
                    plan.speed_m_s = plan.speed_m_s.min(unit.kind.stats().speed_m_s);
                }
            } else if unit.plan == Some(index as u8) {
                (unit.plan, unit.spot) = (None, unit.at.xz());
            }
        }
    }
}
