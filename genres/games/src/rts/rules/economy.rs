//! Ore, the wells that yield it, and what it buys.

use glam::{DVec2, DVec3};
use smallvec::SmallVec;

use super::command::Order;
use super::kinds::Kind;

/// Ore at the start; and each second, from a base and from each well.
const FIRST_ORE: f64 = 300.0;
const BASE_YIELD: f64 = 18.0;
const WELL_YIELD: f64 = 6.0;
/// The computer gets this part of what a player would.
const COMPUTER_SHARE: f64 = 0.7;

pub(crate) const QUEUE: usize = 8;
pub(crate) const BUILD_S: f64 = 2.5;

/// A side takes a well by standing this near to it, alone, for this long.
pub(crate) const WELL_M: f64 = 7.0;
const CAPTURE_S: f64 = 4.0;

#[derive(Clone, Debug)]
pub(crate) struct Side {
    pub(crate) is_computer: bool,
    pub(crate) ore: f64,
    pub(crate) wells: u32,
    /// What is paid for, and how long the first of them has been in the works.
    pub(crate) queue: SmallVec<[Kind; QUEUE]>,
    pub(crate) building_s: f64,
    /// Where new units gather.
    pub(crate) rally: DVec2,
    /// When it last selected; and when, what and where it last ordered.
    pub(crate) selected_s: f64,
    pub(crate) ordered: Option<(f64, Order, DVec3)>,
}

impl Side {
    pub(super) fn new(is_computer: bool, rally: DVec2) -> Self {
        Self {
            is_computer,
            ore: FIRST_ORE,
            wells: 0,
            queue: SmallVec::new(),
            building_s: 0.0,
            rally,
            selected_s: f64::MIN,
            ordered: None,
        }
    }

    /// Ore a second.
    pub(crate) fn income(&self) -> f64 {
        let share = if self.is_computer { COMPUTER_SHARE } else { 1.0 };
        share * (BASE_YIELD + WELL_YIELD * f64::from(self.wells))
    }

    pub(crate) fn can_buy(&self, kind: Kind) -> bool {
        !kind.is_building() && self.queue.len() < QUEUE && self.ore >= kind.stats().cost
    }

    pub(super) fn buy(&mut self, kind: Kind) {
        if self.can_buy(kind) {
            self.ore -= kind.stats().cost;
            self.queue.push(kind);
        }
    }

    /// Earns and builds for a tick. Gives the squad that is ready to leave, if one is.
    pub(super) fn work(&mut self, dt: f64) -> Option<Kind> {
        self.ore += self.income() * dt;
        let next = *self.queue.first()?;
        self.building_s = (self.building_s + dt).min(BUILD_S);
        (self.building_s == BUILD_S).then_some(next)
    }

    /// The squad that was ready has left.
    pub(super) fn deliver(&mut self) {
        self.queue.remove(0);
        self.building_s = 0.0;
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Well {
    pub(crate) at: DVec3,
    pub(crate) owner: Option<usize>,
    /// Who is taking it, and how far they have got, from 0 to 1.
    pub(crate) claim: Option<(usize, f64)>,
}

impl Well {
    /// One tick with units of these sides near it.
    pub(super) fn contest(&mut self, mut present: impl Iterator<Item = usize>, dt: f64) {
        let Some(side) = present.next() else { return self.claim = None };
        if present.any(|other| other != side) {
            return;
        }
        let so_far = self.claim.filter(|claim| claim.0 == side).map_or(0.0, |claim| claim.1);
        let part = so_far + dt / CAPTURE_S;
        if part >= 1.0 {
            self.owner = Some(side);
        }
        self.claim = (self.owner != Some(side)).then_some((side, part));
    }
}
