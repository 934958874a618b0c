//! Leading an army with the commands that a player has. The computer and the bot differ in temper.

use fastrand::Rng;
use glam::{DVec2, Vec3Swizzles};

use super::command::{Command, Order, Selection};
use super::kinds::Kind;
use super::round::{Round, middle_of};
use super::unit::Unit;

/// This many enemies, this near to its base, are a raid.
const RAIDERS: usize = 4;
const HOME_M: f64 = 28.0;
/// Enemies this near to a well guard it.
const GUARD_M: f64 = 22.0;
/// An assault is called off when this part of the army is left.
const SPENT: f64 = 0.35;
/// The gap between the first order of one side and of the next, so that no tick bears them all.
const STAGGER_S: f64 = 0.4;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Temper {
    /// The time from one order to the next, and until the first.
    pub(crate) ponders_s: f64,
    /// It assaults a base when it is this many times as strong as its owner, but never sooner than
    /// the first of these times. Its patience wears thin, until at the second any odds will do.
    pub(crate) odds: f64,
    pub(crate) patience_s: (f64, f64),
}

pub(crate) struct General {
    side: usize,
    temper: Temper,
    rng: Rng,
    next_order_s: f64,
    next_squad: Kind,
    /// The side that it is assaulting, and its own strength when it set out.
    assault: Option<(usize, f64)>,
    /// When its patience began.
    waiting_since_s: f64,
}

impl General {
    pub(crate) fn new(side: usize, temper: Temper, seed: u64) -> Self {
        Self {
            side,
            temper,
            rng: Rng::with_seed(seed.wrapping_mul(31).wrapping_add(side as u64)),
            next_order_s: temper.ponders_s + STAGGER_S * side as f64,
            next_squad: Kind::Tank,
            assault: None,
            waiting_since_s: 0.0,
        }
    }

    pub(crate) fn command(&mut self, round: &Round) -> Command {
        let mut command = Command::default();
        if round.sides[self.side].can_buy(self.next_squad) {
            command.build = Some(self.next_squad);
            self.next_squad = [Kind::Strider, Kind::Strider, Kind::Tank, Kind::Tank, Kind::Mortar]
                [self.rng.usize(..5)];
        }
        if round.time_s >= self.next_order_s {
            self.next_order_s = round.time_s + self.temper.ponders_s;
            let (low, high) = (round.troops(self.side).map(|unit| unit.at.xz()))
                .fold((DVec2::MAX, DVec2::MIN), |(low, high), at| (low.min(at), high.max(at)));
            if let (_, Some(army)) = middle_of(round.troops(self.side)) {
                command.select = Some(Selection::rectangle(low - 1.0, high + 1.0));
                command.order = self.choose(round, army);
            }
        }
        command
    }

    fn choose(&mut self, round: &Round, army: DVec2) -> Option<Order> {
        let enemies = || round.rivals(self.side).flat_map(|rival| round.troops(rival));
        let around =
            |at: DVec2, reach_m| enemies().filter(move |it| it.at.xz().distance(at) < reach_m);
        let base = |side| round.base(side).at.xz();
        let own = strength(round.troops(self.side));
        let rival = (round.rivals(self.side))
            .min_by(|a, b| base(*a).distance(army).total_cmp(&base(*b).distance(army)))?;

        let is_over = |&mut (side, first): &mut (usize, f64)| {
            own < SPENT * first || !round.base(side).is_alive()
        };
        if self.assault.take_if(is_over).is_some() {
            self.waiting_since_s = round.time_s - self.temper.patience_s.0 / 2.0;
        }
        let (soonest_s, latest_s) = self.temper.patience_s;
        let worn = (round.time_s - self.waiting_since_s - soonest_s) / (latest_s - soonest_s);
        if worn >= 0.0 && own >= self.temper.odds * (1.0 - worn) * strength(round.troops(rival)) {
            self.assault.get_or_insert((rival, own));
        }

        let (raiders, raid) = middle_of(around(base(self.side), HOME_M));
        let is_committed = |side| base(side).distance(army) < base(self.side).distance(army);
        Some(match (self.assault, raid.filter(|_| raiders >= RAIDERS)) {
            (Some((side, _)), raid) if raid.is_none() || is_committed(side) => {
                let is_undefended = around(base(side), HOME_M).count() < RAIDERS;
                if is_undefended && base(side).distance(army) < HOME_M {
                    Order::Attack(round.slots(side).start)
                } else {
                    Order::Advance(base(side))
                }
            }
            (_, Some(raid)) => Order::Advance(raid),
            (_, None) => {
                let well = (round.wells.iter().filter(|well| well.owner != Some(self.side)))
                    .map(|well| well.at.xz())
                    .filter(|at| strength(around(*at, GUARD_M)) < own)
                    .min_by(|a, b| a.distance(army).total_cmp(&b.distance(army)));
                well.map_or(Order::Move(round.sides[self.side].rally), Order::Advance)
            }
        })
    }
}

/// What is left of some troops, in ore.
fn strength<'a>(troops: impl Iterator<Item = &'a Unit>) -> f64 {
    let worth = |unit: &Unit| {
        let stats = unit.kind.stats();
        stats.cost / f64::from(stats.squad) * f64::from(unit.health.fraction())
    };
    troops.map(worth).sum()
}
