//! The state of a round, and how it is set up.

use std::ops::Range;

use glam::{DVec2, DVec3, UVec2, Vec3Swizzles};
use sightline_sim::tick::{MAX_PLAYERS, Outcome, StateHash};
use smallvec::SmallVec;

use super::economy::{Side, Well};
use super::kinds::UnitKind;
use super::terrain::{CORNERS, Terrain, mirrored};
use super::unit::Unit;
use crate::kit::grid::Grid;
use crate::kit::ticks::Interpolate;

/// A side's first slots hold its base and its two towers.
const BUILDINGS: usize = 3;
/// The number of slots that a side has in addition to its starting units.
const SPARE_SLOTS: usize = 110;
/// The distance between units in a formation.
pub(super) const UNIT_SPACING_M: f64 = 2.4;
const WELL_RADIUS_M: f64 = 2.0;
/// The repeating mix of kinds in a starting army.
const STARTING_MIX: [UnitKind; 8] = {
    use UnitKind::*;
    [Strider, Tank, Strider, Strider, Mortar, Strider, Tank, Strider]
};

#[derive(Clone, Copy, Debug)]
pub(super) struct MatchSettings {
    pub(super) players: usize,
    pub(super) units: usize,
    /// Start the armies mixed together, instead of at their bases.
    pub(super) melee: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Round {
    pub(crate) time_s: f64,
    /// A fixed pool, with an equal range of slots for each side. A unit keeps its slot for life.
    pub(crate) units: Vec<Unit>,
    pub(crate) sides: SmallVec<[Side; MAX_PLAYERS]>,
    pub(crate) wells: SmallVec<[Well; 8]>,
}

impl Round {
    /// The starting state. It blocks the cells of `grid` under the buildings and wells.
    pub(super) fn new(settings: MatchSettings, terrain: &Terrain, grid: &mut Grid) -> Self {
        let layout = &terrain.layout;
        let sides = settings.players.max(2);
        let each = settings.units / sides;
        let mut round = Self::default();
        for (side, corner) in CORNERS.into_iter().enumerate().take(sides) {
            // Keep the towers' offsets from their base unscaled, so that they cover it on any
            // island.
            let near_base =
                |position: DVec2| (layout.base * terrain.scale + position - layout.base) * corner;
            let towers = layout.towers.map(|position| (UnitKind::Tower, position));
            for (kind, position) in [(UnitKind::Base, layout.base)].into_iter().chain(towers) {
                grid.set_open(near_base(position), DVec2::splat(kind.stats().radius_m), false);
                round.units.push(Unit::new(kind, side, terrain.ground(near_base(position))));
            }
            round.units.extend(std::iter::repeat_n(Unit::vacant(side), each + SPARE_SLOTS));
            round.sides.push(Side::new(side >= settings.players, near_base(layout.rally)));
        }
        let unclaimed = CORNERS[sides..].iter().map(|corner| layout.base * corner);
        for position in layout.wells.iter().copied().flat_map(mirrored).chain(unclaimed) {
            let position = terrain.ground(position * terrain.scale);
            grid.set_open(position.xz(), DVec2::splat(WELL_RADIUS_M), false);
            round.wells.push(Well { position, owner: None, capture: None });
        }
        for side in 0..sides {
            round.place_army(side, each, settings.melee, terrain, grid);
        }
        round
    }

    /// Places `count` units on a square grid, on the open ground nearest to the side's start.
    fn place_army(
        &mut self,
        side: usize,
        count: usize,
        melee: bool,
        terrain: &Terrain,
        grid: &Grid,
    ) {
        let cells = (2.0 * terrain.half() / UNIT_SPACING_M).as_uvec2();
        let sides = self.sides.len();
        let owner = |cell: UVec2, position: DVec2| {
            let away = |side: &usize| self.sides[*side].rally.distance_squared(position);
            let nearest = || (0..sides).min_by(|a, b| away(a).total_cmp(&away(b)));
            if melee { Some((cell / 2).element_sum() as usize % sides) } else { nearest() }
        };
        let mut positions: Vec<DVec2> = (0..cells.element_product())
            .map(|index| UVec2::new(index % cells.x, index / cells.x))
            .map(|cell| (cell, (cell.as_dvec2() + 0.5) * UNIT_SPACING_M - terrain.half()))
            .filter(|&(cell, position)| {
                grid.is_open(position) && owner(cell, position) == Some(side)
            })
            .map(|(_, position)| position)
            .collect();
        let center = if melee { DVec2::ZERO } else { self.sides[side].rally };
        positions.sort_by(|a, b| a.distance_squared(center).total_cmp(&b.distance_squared(center)));
        positions.truncate(count);
        // Sort by row for cache locality: neighbours in the world are then neighbours in memory.
        positions.sort_by(|a, b| a.y.total_cmp(&b.y).then(a.x.total_cmp(&b.x)));
        let first = self.slots(side).start + BUILDINGS;
        for (index, position) in positions.into_iter().enumerate() {
            self.units[first + index] =
                Unit::new(STARTING_MIX[index % STARTING_MIX.len()], side, terrain.ground(position));
        }
    }

    pub(crate) fn slots(&self, side: usize) -> Range<usize> {
        let each = self.units.len() / self.sides.len();
        side * each..(side + 1) * each
    }

    pub(crate) fn base(&self, side: usize) -> &Unit {
        &self.buildings(side)[0]
    }

    /// A side's buildings, including destroyed ones.
    pub(crate) fn buildings(&self, side: usize) -> &[Unit] {
        &self.units[self.slots(side)][..BUILDINGS]
    }

    pub(crate) fn troops(&self, side: usize) -> impl Iterator<Item = &Unit> + Clone {
        self.units[self.slots(side)].iter().filter(|unit| unit.is_troop())
    }

    /// The most troops that a side can have.
    pub(crate) fn max_troops(&self) -> usize {
        self.slots(0).len() - BUILDINGS
    }

    /// The other sides that still have a base.
    pub(crate) fn living_enemies(&self, side: usize) -> impl Iterator<Item = usize> + Clone {
        (0..self.sides.len()).filter(move |other| *other != side && self.base(*other).is_alive())
    }

    pub(crate) fn is_over(&self) -> bool {
        (0..self.sides.len()).all(|side| self.outcome(side) != Outcome::Running)
    }

    pub(crate) fn outcome(&self, side: usize) -> Outcome {
        match (self.base(side).is_alive(), self.living_enemies(side).next()) {
            (false, _) => Outcome::Lost,
            (true, None) => Outcome::Won,
            (true, Some(_)) => Outcome::Running,
        }
    }

    pub(super) fn hash(&self, hash: &mut StateHash) {
        for unit in &self.units {
            unit.hash(hash);
        }
        for side in &self.sides {
            hash.add(&side.queue[..]);
            hash.add_floats([self.time_s, side.ore, side.building_s, side.rally.x, side.rally.y]);
        }
        for well in &self.wells {
            hash.add((well.owner, well.capture.map(|(side, progress)| (side, progress.to_bits()))));
        }
    }
}

/// The number of units, and their mean position if there are any.
pub(super) fn count_and_mean<'a>(units: impl Iterator<Item = &'a Unit>) -> (usize, Option<DVec2>) {
    let (count, sum) =
        units.fold((0, DVec2::ZERO), |(n, sum), unit| (n + 1, sum + unit.position.xz()));
    (count, (count > 0).then(|| sum / count as f64))
}

/// The centre of the main group of some units, by three steps of mean shift. Stragglers affect it
/// much less than they do the mean, and it moves smoothly, unlike a median unit.
pub(crate) fn robust_center<'a>(units: impl Iterator<Item = &'a Unit> + Clone) -> Option<DVec2> {
    weighted_robust_center(units.map(|unit| (unit, 1.0)))
}

/// As [`robust_center`], with a weight for each unit.
pub(crate) fn weighted_robust_center<'a>(
    units: impl Iterator<Item = (&'a Unit, f64)> + Clone,
) -> Option<DVec2> {
    /// A unit this far from the current estimate has a quarter of the weight.
    const KERNEL_RADIUS_M: f64 = 9.0;
    let mean = |kernel: &dyn Fn(DVec2) -> f64| {
        // x and y hold the weighted position, and z the weight.
        let positions = units.clone().map(|(unit, weight)| (unit.position.xz(), weight));
        let sum: DVec3 = positions.map(|(at, weight)| at.extend(1.0) * weight * kernel(at)).sum();
        (sum.z > 0.0).then(|| sum.xy() / sum.z)
    };
    let mut estimate = mean(&|_| 1.0)?;
    for _ in 0..3 {
        let radii_squared = |at: DVec2| at.distance_squared(estimate) / KERNEL_RADIUS_M.powi(2);
        estimate = mean(&|at| (1.0 + radii_squared(at)).powi(-2))?;
    }
    Some(estimate)
}

impl Clone for Round {
    fn clone(&self) -> Self {
        let mut round = Self::default();
        round.clone_from(self);
        round
    }

    fn clone_from(&mut self, other: &Self) {
        self.units.clone_from(&other.units);
        self.time_s = other.time_s;
        self.sides = other.sides.clone();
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
