//! The economy: ore, the wells that produce it, and the build queue.

use glam::{DVec2, DVec3};
use smallvec::SmallVec;

use super::command::Order;
use super::kinds::UnitKind;

/// Each side's ore at the start.
const STARTING_ORE: f64 = 300.0;
/// The ore per second from a base, and from each well.
const BASE_YIELD: f64 = 18.0;
const WELL_YIELD: f64 = 6.0;
/// The computer's income, as a fraction of a player's.
const COMPUTER_INCOME_SCALE: f64 = 0.7;

pub(crate) const QUEUE_LENGTH: usize = 8;
pub(crate) const BUILD_S: f64 = 2.5;

/// A side captures a well by being the only one with units this near it, for `CAPTURE_S`.
pub(crate) const CAPTURE_RADIUS_M: f64 = 7.0;
const CAPTURE_S: f64 = 4.0;

/// An order that was given, for drawing its marker.
#[derive(Clone, Copy, Debug)]
pub(crate) struct IssuedOrder {
    pub(crate) time_s: f64,
    pub(crate) order: Order,
    pub(crate) position: DVec3,
}

#[derive(Clone, Debug)]
pub(crate) struct Side {
    pub(crate) is_computer: bool,
    pub(crate) ore: f64,
    pub(crate) wells: u32,
    /// The squads that are paid for.
    pub(crate) queue: SmallVec<[UnitKind; QUEUE_LENGTH]>,
    /// How long the first squad in the queue has been in production.
    pub(crate) building_s: f64,
    /// The rally point, where new units go.
    pub(crate) rally: DVec2,
    /// When the side last changed its selection.
    pub(crate) selected_s: f64,
    pub(crate) last_order: Option<IssuedOrder>,
}

impl Side {
    pub(super) fn new(is_computer: bool, rally: DVec2) -> Self {
        Self {
            is_computer,
            ore: STARTING_ORE,
            wells: 0,
            queue: SmallVec::new(),
            building_s: 0.0,
            rally,
            selected_s: f64::MIN,
            last_order: None,
        }
    }

    /// Ore per second.
    pub(crate) fn income(&self) -> f64 {
        let share = if self.is_computer { COMPUTER_INCOME_SCALE } else { 1.0 };
        share * (BASE_YIELD + WELL_YIELD * f64::from(self.wells))
    }

    pub(crate) fn can_buy(&self, kind: UnitKind) -> bool {
        !kind.is_building() && self.queue.len() < QUEUE_LENGTH && self.ore >= kind.stats().cost
    }

    pub(super) fn buy(&mut self, kind: UnitKind) {
        if self.can_buy(kind) {
            self.ore -= kind.stats().cost;
            self.queue.push(kind);
        }
    }

    /// Runs one tick of income and production. Returns the squad that is ready, if any.
    pub(super) fn update_production(&mut self, dt: f64) -> Option<UnitKind> {
        self.ore += self.income() * dt;
        let next = *self.queue.first()?;
        self.building_s = (self.building_s + dt).min(BUILD_S);
        (self.building_s == BUILD_S).then_some(next)
    }

    /// Removes the ready squad from the queue, once it has spawned.
    pub(super) fn finish_squad(&mut self) {
        self.queue.remove(0);
        self.building_s = 0.0;
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Well {
    pub(crate) position: DVec3,
    pub(crate) owner: Option<usize>,
    /// The side that is capturing it, and its progress from 0 to 1.
    pub(crate) capture: Option<(usize, f64)>,
}

impl Well {
    /// Runs one tick of capture. `present` gives the side of each unit in range.
    pub(super) fn update_capture(&mut self, mut present: impl Iterator<Item = usize>, dt: f64) {
        let Some(side) = present.next() else {
            self.capture = None;
            return;
        };
        if present.any(|other| other != side) {
            return;
        }
        let so_far =
            self.capture.filter(|capture| capture.0 == side).map_or(0.0, |capture| capture.1);
        let progress = so_far + dt / CAPTURE_S;
        if progress >= 1.0 {
            self.owner = Some(side);
        }
        self.capture = (self.owner != Some(side)).then_some((side, progress));
    }
}
