//! How the computer plays a hero. It sees the round, and gives the commands that a player can.

use fastrand::Rng;
use glam::{DVec2, Vec3Swizzles};

use super::combat::{LANCE_SPEED, STARFALL_S};
use super::command::{Command, Order};
use super::hero::{ABILITIES, LANCE, STARFALL};
use super::round::{HEROES, MINIONS, Round, STRUCTURES};
use super::unit::{Kind, Unit};
use super::vale::{LANES, Vale};

/// A hero leaves to heal below the first share of their health, and comes back above the second.
const NERVE: (f32, f32) = (0.3, 0.75);
const SIGHT_M: f64 = 10.0;
/// A hero keeps this far behind their minions, and this far beyond a tower's reach.
const BEHIND_M: f64 = 2.5;
const WARY_M: f64 = 1.2;
/// An enemy hero this near the core brings everyone home.
const ALARM_M: f64 = 11.0;
/// A star is worth dropping on this many minions.
const CROWD: usize = 3;
/// A place nearer than this is not worth walking to.
const CLOSE_ENOUGH_M: f64 = 1.5;

/// How well a hero is played.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wits {
    /// The ticks from one decision to the next.
    pub(crate) think_ticks: u32,
    /// The most that an ability misses its mark by, along each axis.
    pub(crate) miss_m: f64,
    /// The chance at each decision of seeing a star that is about to land on them.
    pub(crate) alertness: f64,
}

#[derive(Clone, Debug)]
pub(crate) struct Tactician {
    slot: usize,
    wits: Wits,
    rng: Rng,
    is_retreating: bool,
}

/// One hero's situation.
struct Outlook<'a> {
    round: &'a Round,
    vale: &'a Vale,
    slot: usize,
    me: &'a Unit,
}

impl Tactician {
    pub(crate) fn new(slot: usize, wits: Wits, seed: u64) -> Self {
        let rng = Rng::with_seed(seed.wrapping_mul(HEROES as u64).wrapping_add(slot as u64));
        Self { slot, wits, rng, is_retreating: false }
    }

    pub(crate) fn command(&mut self, round: &Round, vale: &Vale) -> Command {
        let (slot, me) = (self.slot, &round.units[self.slot]);
        if !me.is_alive() || !(round.tick + slot as u32).is_multiple_of(self.wits.think_ticks) {
            return Command::default();
        }
        let outlook = Outlook { round, vale, slot, me };
        self.is_retreating =
            me.health.fraction() < if self.is_retreating { NERVE.1 } else { NERVE.0 };
        let escape = outlook.way_out_from_under_a_star();
        let order = match escape.filter(|_| self.rng.f64() < self.wits.alertness) {
            Some(to) => Some(Order::Go(to)),
            None if self.is_retreating => Some(Order::Go(outlook.cure())),
            None => outlook.prey().map(Order::Attack).or_else(|| outlook.advance()),
        };
        let casts = [LANCE, STARFALL].map(|ability| {
            let miss = (DVec2::new(self.rng.f64(), self.rng.f64()) * 2.0 - 1.0) * self.wits.miss_m;
            outlook.aim(ability).map(|aim| aim + miss)
        });
        Command { order, casts }
    }
}

impl Outlook<'_> {
    /// The enemy structures that could shoot at a hero who stood `at`.
    fn guns_on(&self, at: DVec2) -> impl Iterator<Item = &Unit> {
        self.round.units[STRUCTURES].iter().filter(move |gun| {
            let reach_m = gun.kind.breed().range_m + self.me.kind.breed().radius_m + WARY_M;
            gun.team != self.me.team && gun.is_alive() && gun.at().distance(at) < reach_m
        })
    }

    /// Whether every gun there has minions to shoot at instead.
    fn is_safe(&self, at: DVec2) -> bool {
        self.guns_on(at).all(|gun| gun.foe != Some(self.slot) && self.round.besiegers(gun) > 0)
    }

    fn way_out_from_under_a_star(&self) -> Option<DVec2> {
        let (at, radius_m) = (self.me.at(), ABILITIES[STARFALL].radius_m);
        let foes = (0..HEROES).filter(|&other| self.round.units[other].team != self.me.team);
        let mut stars = foes.filter_map(|foe| self.round.heroes[foe].casts[STARFALL]);
        let star = stars.find(|star| {
            self.round.time_s - star.at_s < STARFALL_S && self.me.gap_m(star.aim) < radius_m
        })?;
        Some(star.aim + (at - star.aim).normalize_or(DVec2::X) * (radius_m + CLOSE_ENOUGH_M))
    }

    /// The nearest place that heals.
    fn cure(&self) -> DVec2 {
        let shrines = self.vale.shrines.into_iter().zip(self.round.shrines_ready_at_s);
        let ready = shrines.filter(|(_, at_s)| *at_s <= self.round.time_s).map(|(at, _)| at);
        let nearer = |a: DVec2, b: DVec2| {
            if a.distance(self.me.at()) <= b.distance(self.me.at()) { a } else { b }
        };
        ready.fold(self.vale.side(self.me.team).fountain, nearer)
    }

    /// Heroes first, unless a tower would answer; then structures; then minions.
    fn prey(&self) -> Option<usize> {
        let (at, range_m) = (self.me.at(), self.me.kind.breed().range_m);
        self.round.choose_prey(self.me.team, at, SIGHT_M, |_, unit| {
            let stand = at.move_towards(unit.at(), (unit.gap_m(at) - range_m).max(0.0));
            match unit.kind {
                _ if !self.is_safe(stand) => None,
                Kind::Hero => self.guns_on(stand).next().is_none().then_some(0.0),
                Kind::Tower | Kind::Core => Some(SIGHT_M / 2.0),
                _ => Some(SIGHT_M),
            }
        })
    }

    /// Goes to the front of the lane, or back from it until there are minions to follow.
    fn advance(&self) -> Option<Order> {
        let (round, me) = (self.round, self.me);
        let home = round.units[Round::core(me.team)].at();
        let raider =
            round.choose_prey(me.team, home, ALARM_M, |slot, _| (slot < HEROES).then_some(0.0));
        if raider.is_some() {
            return raider.map(Order::Attack);
        }
        let lane = &self.vale.side(me.team).lanes[me.lane];
        let towers = Round::tower(me.team, me.lane);
        let friends = (round.units[MINIONS].iter().chain(&round.units[towers..towers + 2]))
            .filter(|unit| unit.is_alive() && unit.team == me.team && unit.lane == me.lane);
        let front_m = friends.map(|unit| lane.progress_m(unit.at())).fold(0.0, f64::max);

        // A wave that has yet to reach a tower is no reason to wait for it at home.
        let theirs = Round::tower(me.team.other(), LANES - 1 - me.lane);
        let guns =
            [theirs, theirs + 1, Round::core(me.team.other())].map(|slot| &round.units[slot]);
        let gun = guns.into_iter().find(|gun| gun.is_alive())?;
        let clear_m = lane.progress_m(gun.at()) - gun.kind.breed().range_m - BEHIND_M - WARY_M;
        let wanted_m = (front_m - BEHIND_M).max(lane.progress_m(me.at()).min(clear_m));
        let is_safe = self.is_safe(lane.point(wanted_m)) && self.is_safe(me.at());
        let to = lane.point(if is_safe { wanted_m } else { wanted_m.min(clear_m) });
        (to.distance(me.at()) > CLOSE_ENOUGH_M).then_some(Order::Go(to))
    }

    /// Where a hero will be when the ability gets there; or else the thick of the minions.
    fn aim(&self, ability: usize) -> Option<DVec2> {
        let (round, me, at) = (self.round, self.me, self.me.at());
        if round.heroes[self.slot].cooldown_s(ability, round.time_s) > 0.0 {
            return None;
        }
        let (range_m, radius_m) = (ABILITIES[ability].range_m, ABILITIES[STARFALL].radius_m);
        let crowd = |unit: &Unit| {
            let is_beside = |(_, other): &(usize, &Unit)| {
                other.team == unit.team
                    && other.kind.is_minion()
                    && other.gap_m(unit.at()) < radius_m
            };
            round.living().filter(is_beside).count()
        };
        let is_watched = self.guns_on(at).next().is_some();
        let slot = round.choose_prey(me.team, at, range_m - WARY_M, |_, unit| match unit.kind {
            Kind::Hero => (!is_watched).then_some(0.0),
            Kind::Tower | Kind::Core => None,
            _ => (ability == LANCE || crowd(unit) >= CROWD).then_some(range_m),
        })?;
        let mark = &round.units[slot];
        let flight_s = if ability == LANCE { mark.gap_m(at) / LANCE_SPEED } else { STARFALL_S };
        Some(mark.at() + mark.walker.velocity.xz() * flight_s)
    }
}
