//! The army AI, which gives the same commands that a player can. The computer and the bot use it
//! with different settings.
//!
//! It keeps its army in one group. It captures wells, defends its base from raids, and attacks the
//! nearest enemy base once it is strong enough or has waited long enough.

use fastrand::Rng;
use glam::{DVec2, Vec3Swizzles};

use super::command::{Command, Order, Selection};
use super::kinds::UnitKind;
use super::round::{Round, count_and_mean};
use super::unit::Unit;

/// A raid is at least this many enemies within `BASE_AREA_M` of its base.
const MIN_RAIDERS: usize = 4;
const BASE_AREA_M: f64 = 28.0;
/// Enemies this near a well count as its defenders.
const WELL_AREA_M: f64 = 22.0;
/// An assault is abandoned when this fraction of the army's strength remains.
const RETREAT_FRACTION: f64 = 0.35;
/// The offset between the sides' orders, so that they do not all fall on one tick.
const STAGGER_S: f64 = 0.4;

#[derive(Clone, Copy, Debug)]
pub(crate) struct AiSettings {
    /// The time between orders, and before the first.
    pub(crate) order_interval_s: f64,
    /// The ratio of its strength to an enemy's at which it attacks that enemy's base. The ratio
    /// applies from `earliest_attack_s`, and falls to 0 at `latest_attack_s`.
    pub(crate) attack_ratio: f64,
    pub(crate) earliest_attack_s: f64,
    pub(crate) latest_attack_s: f64,
}

pub(crate) struct ArmyAi {
    side: usize,
    settings: AiSettings,
    rng: Rng,
    next_order_s: f64,
    next_squad: UnitKind,
    /// The side that it is assaulting, and its own strength when the assault began.
    assault: Option<(usize, f64)>,
    /// The time from which `earliest_attack_s` and `latest_attack_s` count.
    waiting_since_s: f64,
}

impl ArmyAi {
    pub(crate) fn new(side: usize, settings: AiSettings, seed: u64) -> Self {
        Self {
            side,
            settings,
            rng: Rng::with_seed(seed.wrapping_mul(31).wrapping_add(side as u64)),
            next_order_s: settings.order_interval_s + STAGGER_S * side as f64,
            next_squad: UnitKind::Tank,
            assault: None,
            waiting_since_s: 0.0,
        }
    }

    pub(crate) fn command(&mut self, round: &Round) -> Command {
        let mut command = Command::default();
        if round.sides[self.side].can_buy(self.next_squad) {
            command.build = Some(self.next_squad);
            self.next_squad = [
                UnitKind::Strider,
                UnitKind::Strider,
                UnitKind::Tank,
                UnitKind::Tank,
                UnitKind::Mortar,
            ][self.rng.usize(..5)];
        }
        if round.time_s >= self.next_order_s {
            self.next_order_s = round.time_s + self.settings.order_interval_s;
            let (low, high) = (round.troops(self.side).map(|unit| unit.position.xz()))
                .fold((DVec2::MAX, DVec2::MIN), |(low, high), position| {
                    (low.min(position), high.max(position))
                });
            if let (_, Some(army)) = count_and_mean(round.troops(self.side)) {
                command.select = Some(Selection::rectangle(low - 1.0, high + 1.0));
                command.order = self.choose_order(round, army);
            }
        }
        command
    }

    fn choose_order(&mut self, round: &Round, army: DVec2) -> Option<Order> {
        let enemies = || round.living_enemies(self.side).flat_map(|enemy| round.troops(enemy));
        let around = |position: DVec2, reach_m| {
            enemies().filter(move |it| it.position.xz().distance(position) < reach_m)
        };
        let base = |side| round.base(side).position.xz();
        let own = strength(round.troops(self.side));
        let enemy = (round.living_enemies(self.side))
            .min_by(|a, b| base(*a).distance(army).total_cmp(&base(*b).distance(army)))?;

        let is_over = |&mut (side, first): &mut (usize, f64)| {
            own < RETREAT_FRACTION * first || !round.base(side).is_alive()
        };
        if self.assault.take_if(is_over).is_some() {
            self.waiting_since_s = round.time_s - self.settings.earliest_attack_s / 2.0;
        }
        let soonest_s = self.settings.earliest_attack_s;
        let latest_s = self.settings.latest_attack_s;
        let urgency = (round.time_s - self.waiting_since_s - soonest_s) / (latest_s - soonest_s);
        if urgency >= 0.0
            && own >= self.settings.attack_ratio * (1.0 - urgency) * strength(round.troops(enemy))
        {
            self.assault.get_or_insert((enemy, own));
        }

        let (raiders, raid) = count_and_mean(around(base(self.side), BASE_AREA_M));
        let is_committed = |side| base(side).distance(army) < base(self.side).distance(army);
        Some(match (self.assault, raid.filter(|_| raiders >= MIN_RAIDERS)) {
            (Some((side, _)), raid) if raid.is_none() || is_committed(side) => {
                let is_undefended = around(base(side), BASE_AREA_M).count() < MIN_RAIDERS;
                if is_undefended && base(side).distance(army) < BASE_AREA_M {
                    Order::Attack(round.slots(side).start)
                } else {
                    Order::AttackMove(base(side))
                }
            }
            (_, Some(raid)) => Order::AttackMove(raid),
            (_, None) => {
                let well = (round.wells.iter().filter(|well| well.owner != Some(self.side)))
                    .map(|well| well.position.xz())
                    .filter(|position| strength(around(*position, WELL_AREA_M)) < own)
                    .min_by(|a, b| a.distance(army).total_cmp(&b.distance(army)));
                well.map_or(Order::Move(round.sides[self.side].rally), Order::AttackMove)
            }
        })
    }
}

/// The value of some troops in ore, scaled by their health.
fn strength<'a>(troops: impl Iterator<Item = &'a Unit>) -> f64 {
    let worth = |unit: &Unit| {
        let stats = unit.kind.stats();
        stats.cost / f64::from(stats.squad) * f64::from(unit.health.fraction())
    };
    troops.map(worth).sum()
}
