//! All that is shown of one instant, and how it stands at the start.

use std::ops::Range;

use glam::{DVec2, DVec3, UVec2, Vec3Swizzles};
use sightline_sim::tick::{MAX_PLAYERS, Outcome, StateHash};
use smallvec::SmallVec;

use super::economy::{Side, Well};
use super::kinds::Kind;
use super::terrain::{CORNERS, Terrain, mirrored};
use super::unit::Unit;
use crate::kit::grid::Grid;
use crate::kit::ticks::Interpolate;

/// A side's first slots hold its base and its two towers.
const BUILDINGS: usize = 3;
/// A side has room for this many units beyond those that it starts with.
const SPARE_SLOTS: usize = 110;
/// The distance between units that are drawn up.
pub(super) const RANK_M: f64 = 2.4;
const WELL_RADIUS_M: f64 = 2.0;
/// The make-up of a starting army.
const MIX: [Kind; 8] = {
    use Kind::*;
    [Strider, Tank, Strider, Strider, Mortar, Strider, Tank, Strider]
};

/// Who is to fight.
#[derive(Clone, Copy, Debug)]
pub(super) struct Muster {
    pub(super) players: usize,
    pub(super) units: usize,
    /// The armies start among each other, and not at their bases.
    pub(super) melee: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Round {
    pub(crate) time_s: f64,
    /// Each side has an equal run of slots. A unit keeps its slot for life, and nothing grows.
    pub(crate) units: Vec<Unit>,
    pub(crate) sides: SmallVec<[Side; MAX_PLAYERS]>,
    pub(crate) wells: SmallVec<[Well; 8]>,
}

impl Round {
    /// The start. It closes the ground that it builds on.
    pub(super) fn open(muster: Muster, terrain: &Terrain, grid: &mut Grid) -> Self {
        let (chart, sides) = (&terrain.chart, muster.players.max(2));
        let each = muster.units / sides;
        let mut round = Self::default();
        for (side, corner) in CORNERS.into_iter().enumerate().take(sides) {
            // Towers stay within reach of their base on an island of any size.
            let near_base = |at: DVec2| (chart.base * terrain.scale + at - chart.base) * corner;
            let towers = chart.towers.map(|at| (Kind::Tower, at));
            for (kind, at) in [(Kind::Base, chart.base)].into_iter().chain(towers) {
                grid.set_open(near_base(at), DVec2::splat(kind.stats().radius_m), false);
                round.units.push(Unit::new(kind, side, terrain.ground(near_base(at))));
            }
            round.units.extend(std::iter::repeat_n(Unit::vacant(side), each + SPARE_SLOTS));
            round.sides.push(Side::new(side >= muster.players, near_base(chart.rally)));
        }
        let unclaimed = CORNERS[sides..].iter().map(|corner| chart.base * corner);
        for at in chart.wells.iter().copied().flat_map(mirrored).chain(unclaimed) {
            let at = terrain.ground(at * terrain.scale);
            grid.set_open(at.xz(), DVec2::splat(WELL_RADIUS_M), false);
            round.wells.push(Well { at, owner: None, claim: None });
        }
        (0..sides).for_each(|side| round.draw_up(side, each, muster.melee, terrain, grid));
        round
    }

    /// Stands `count` units in ranks, on the open ground that is nearest to where the side starts.
    fn draw_up(&mut self, side: usize, count: usize, melee: bool, terrain: &Terrain, grid: &Grid) {
        let (ranks, sides) = ((2.0 * terrain.half() / RANK_M).as_uvec2(), self.sides.len());
        let holder = |rank: UVec2, at: DVec2| {
            let away = |side: &usize| self.sides[*side].rally.distance_squared(at);
            let nearest = || (0..sides).min_by(|a, b| away(a).total_cmp(&away(b)));
            if melee { Some((rank / 2).element_sum() as usize % sides) } else { nearest() }
        };
        let mut places: Vec<DVec2> = (0..ranks.element_product())
            .map(|index| UVec2::new(index % ranks.x, index / ranks.x))
            .map(|rank| (rank, (rank.as_dvec2() + 0.5) * RANK_M - terrain.half()))
            .filter(|&(rank, at)| grid.is_open(at) && holder(rank, at) == Some(side))
            .map(|(_, at)| at)
            .collect();
        let middle = if melee { DVec2::ZERO } else { self.sides[side].rally };
        places.sort_by(|a, b| a.distance_squared(middle).total_cmp(&b.distance_squared(middle)));
        places.truncate(count);
        // Neighbours in the world are then neighbours in memory.
        places.sort_by(|a, b| a.y.total_cmp(&b.y).then(a.x.total_cmp(&b.x)));
        let first = self.slots(side).start + BUILDINGS;
        for (index, at) in places.into_iter().enumerate() {
            self.units[first + index] = Unit::new(MIX[index % MIX.len()], side, terrain.ground(at));
        }
    }

    pub(crate) fn slots(&self, side: usize) -> Range<usize> {
        let each = self.units.len() / self.sides.len();
        side * each..(side + 1) * each
    }

    pub(crate) fn base(&self, side: usize) -> &Unit {
        &self.buildings(side)[0]
    }

    /// Standing or not.
    pub(crate) fn buildings(&self, side: usize) -> &[Unit] {
        &self.units[self.slots(side)][..BUILDINGS]
    }

    pub(crate) fn troops(&self, side: usize) -> impl Iterator<Item = &Unit> + Clone {
        self.units[self.slots(side)].iter().filter(|unit| unit.is_troop())
    }

    /// The most troops that a side can have.
    pub(crate) fn most_troops(&self) -> usize {
        self.slots(0).len() - BUILDINGS
    }

    /// The other sides that still have a base.
    pub(crate) fn rivals(&self, side: usize) -> impl Iterator<Item = usize> + Clone {
        (0..self.sides.len()).filter(move |other| *other != side && self.base(*other).is_alive())
    }

    pub(crate) fn is_over(&self) -> bool {
        (0..self.sides.len()).all(|side| self.outcome(side) != Outcome::Running)
    }

    pub(crate) fn outcome(&self, side: usize) -> Outcome {
        match (self.base(side).is_alive(), self.rivals(side).next()) {
            (false, _) => Outcome::Lost,
            (true, None) => Outcome::Won,
            (true, Some(_)) => Outcome::Running,
        }
    }

    pub(super) fn hash(&self, hash: &mut StateHash) {
        self.units.iter().for_each(|unit| unit.hash(hash));
        for side in &self.sides {
            hash.add(&side.queue[..]);
            hash.add_floats([self.time_s, side.ore, side.building_s, side.rally.x, side.rally.y]);
        }
        for well in &self.wells {
            hash.add((well.owner, well.claim.map(|(side, part)| (side, part.to_bits()))));
        }
    }
}

/// How many units there are, and the middle of them if there are any.
pub(super) fn middle_of<'a>(units: impl Iterator<Item = &'a Unit>) -> (usize, Option<DVec2>) {
    let (count, sum) = units.fold((0, DVec2::ZERO), |(n, sum), unit| (n + 1, sum + unit.at.xz()));
    (count, (count > 0).then(|| sum / count as f64))
}

/// The middle of the main body of some units. Unlike their mean, it is hardly drawn off by
/// stragglers; and unlike any one of them, it moves smoothly as they do.
pub(crate) fn heart_of<'a>(units: impl Iterator<Item = &'a Unit> + Clone) -> Option<DVec2> {
    /// A unit this far from the last guess counts for a quarter.
    const BODY_M: f64 = 9.0;
    let nearer = |guess: DVec2, _| {
        let weigh = |at: DVec2| {
            at.extend(1.0) / (1.0 + at.distance_squared(guess) / (BODY_M * BODY_M)).powi(2)
        };
        let sum: DVec3 = units.clone().map(|unit| weigh(unit.at.xz())).sum();
        sum.xy() / sum.z
    };
    middle_of(units.clone()).1.map(|mean| (0..3).fold(mean, nearer))
}

impl Clone for Round {
    fn clone(&self) -> Self {
        let mut round = Self::default();
        round.clone_from(self);
        round
    }

    fn clone_from(&mut self, other: &Self) {
        self.units.clone_from(&other.units);
        (self.time_s, self.sides) = (other.time_s, other.sides.clone());
        self.wells.clone_from(&other.wells);
    }
}

impl Interpolate for Round {
    fn interpolate_from(&mut self, before: &Self, alpha: f64) {
        self.time_s = before.time_s + (self.time_s - before.time_s) * alpha;
        for (unit, before) in self.units.iter_mut().zip(&before.units) {
            unit.interpolate_from(before, alpha);
        }
    }
}
