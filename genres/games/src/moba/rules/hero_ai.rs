//! The computer's hero AI. It reads the round and gives the same commands that a player can.
//!
//! In order of priority it dodges a Starfall, retreats to heal, attacks, or advances along its
//! lane.

use fastrand::Rng;
use glam::{DVec2, Vec3Swizzles};

use super::combat::{LANCE_SPEED, STARFALL_S};
use super::command::{Command, Order};
use super::hero::{ABILITIES, LANCE, STARFALL};
use super::layout::{LANE_COUNT, Layout};
use super::round::{HERO_COUNT, MINIONS, Round, STRUCTURES};
use super::unit::{Unit, UnitKind};

/// A hero retreats to heal below this fraction of their health.
const RETREAT_BELOW_HEALTH: f32 = 0.3;
/// They return above this fraction.
const RETURN_ABOVE_HEALTH: f32 = 0.75;
const SIGHT_M: f64 = 10.0;
/// A hero stays this far behind their minions.
const FOLLOW_DISTANCE_M: f64 = 2.5;
/// A hero stays this far outside an enemy tower's range.
const TOWER_MARGIN_M: f64 = 1.2;
/// An enemy hero this near the core makes the whole team defend it.
const DEFEND_RANGE_M: f64 = 11.0;
/// The least number of minions worth a Starfall.
const STARFALL_MIN_MINIONS: usize = 3;
/// A hero does not walk to a position nearer than this.
const CLOSE_ENOUGH_M: f64 = 1.5;

/// How well the AI plays.
#[derive(Clone, Copy, Debug)]
pub(crate) struct AiSkill {
    /// The number of ticks between decisions.
    pub(crate) decision_ticks: u32,
    /// The maximum aiming error of an ability, on each axis.
    pub(crate) aim_error_m: f64,
    /// The chance, at each decision, of noticing a Starfall that is about to hit.
    pub(crate) dodge_chance: f64,
}

#[derive(Clone, Debug)]
pub(crate) struct HeroAi {
    slot: usize,
    skill: AiSkill,
    rng: Rng,
    is_retreating: bool,
}

/// What one hero's decision is based on.
struct Situation<'a> {
    round: &'a Round,
    layout: &'a Layout,
    slot: usize,
    me: &'a Unit,
}

impl HeroAi {
    pub(crate) fn new(slot: usize, skill: AiSkill, seed: u64) -> Self {
        let rng = Rng::with_seed(seed.wrapping_mul(HERO_COUNT as u64).wrapping_add(slot as u64));
        Self { slot, skill, rng, is_retreating: false }
    }

    pub(crate) fn command(&mut self, round: &Round, layout: &Layout) -> Command {
        let slot = self.slot;
        let me = &round.units[self.slot];
        if !me.is_alive() || !(round.tick + slot as u32).is_multiple_of(self.skill.decision_ticks) {
            return Command::default();
        }
        let situation = Situation { round, layout, slot, me };
        self.is_retreating = me.health.fraction()
            < if self.is_retreating { RETURN_ABOVE_HEALTH } else { RETREAT_BELOW_HEALTH };
        let escape = situation.starfall_escape();
        let order = match escape.filter(|_| self.rng.f64() < self.skill.dodge_chance) {
            Some(to) => Some(Order::MoveTo(to)),
            None if self.is_retreating => Some(Order::MoveTo(situation.healing_position())),
            None => situation.best_target().map(Order::Attack).or_else(|| situation.advance()),
        };
        let casts = [LANCE, STARFALL].map(|ability| {
            let miss =
                (DVec2::new(self.rng.f64(), self.rng.f64()) * 2.0 - 1.0) * self.skill.aim_error_m;
            situation.aim(ability).map(|aim| aim + miss)
        });
        Command { order, casts }
    }
}

impl Situation<'_> {
    /// The enemy structures that could shoot a hero at `position`.
    fn towers_covering(&self, position: DVec2) -> impl Iterator<Item = &Unit> {
        self.round.units[STRUCTURES].iter().filter(move |tower| {
            let reach_m =
                tower.kind.stats().range_m + self.me.kind.stats().radius_m + TOWER_MARGIN_M;
            tower.team != self.me.team
                && tower.is_alive()
                && tower.position().distance(position) < reach_m
        })
    }

    /// Whether every structure that covers `position` has minions to shoot instead.
    fn is_safe(&self, position: DVec2) -> bool {
        self.towers_covering(position).all(|tower| {
            tower.attack_target != Some(self.slot) && self.round.attacking_minions(tower) > 0
        })
    }

    fn starfall_escape(&self) -> Option<DVec2> {
        let position = self.me.position();
        let radius_m = ABILITIES[STARFALL].radius_m;
        let enemies = (0..HERO_COUNT).filter(|&other| self.round.units[other].team != self.me.team);
        let mut stars = enemies.filter_map(|enemy| self.round.heroes[enemy].casts[STARFALL]);
        let star = stars.find(|star| {
            self.round.time_s - star.at_s < STARFALL_S
                && self.me.surface_distance_m(star.aim) < radius_m
        })?;
        Some(star.aim + (position - star.aim).normalize_or(DVec2::X) * (radius_m + CLOSE_ENOUGH_M))
    }

    /// The nearest fountain or ready shrine.
    fn healing_position(&self) -> DVec2 {
        let shrines = self.layout.shrines.into_iter().zip(self.round.shrines_ready_at_s);
        let ready =
            shrines.filter(|(_, at_s)| *at_s <= self.round.time_s).map(|(position, _)| position);
        let nearer = |a: DVec2, b: DVec2| {
            if a.distance(self.me.position()) <= b.distance(self.me.position()) { a } else { b }
        };
        ready.fold(self.layout.side(self.me.team).fountain, nearer)
    }

    /// Prefers heroes, unless a tower would retaliate; then structures; then minions.
    fn best_target(&self) -> Option<usize> {
        let position = self.me.position();
        let range_m = self.me.kind.stats().range_m;
        self.round.choose_target(self.me.team, position, SIGHT_M, |_, unit| {
            let attack_position = position.move_towards(
                unit.position(),
                (unit.surface_distance_m(position) - range_m).max(0.0),
            );
            match unit.kind {
                _ if !self.is_safe(attack_position) => None,
                UnitKind::Hero => {
                    self.towers_covering(attack_position).next().is_none().then_some(0.0)
                }
                UnitKind::Tower | UnitKind::Core => Some(SIGHT_M / 2.0),
                _ => Some(SIGHT_M),
            }
        })
    }

    /// Moves to the front of the lane, or waits outside tower range until there are minions to
    /// follow.
    fn advance(&self) -> Option<Order> {
        let round = self.round;
        let me = self.me;
        let home = round.units[Round::core(me.team)].position();
        let raider = round.choose_target(me.team, home, DEFEND_RANGE_M, |slot, _| {
            (slot < HERO_COUNT).then_some(0.0)
        });
        if raider.is_some() {
            return raider.map(Order::Attack);
        }
        let lane = &self.layout.side(me.team).lanes[me.lane];
        let towers = Round::tower(me.team, me.lane);
        let friends = (round.units[MINIONS].iter().chain(&round.units[towers..towers + 2]))
            .filter(|unit| unit.is_alive() && unit.team == me.team && unit.lane == me.lane);
        let front_m = friends.map(|unit| lane.progress_m(unit.position())).fold(0.0, f64::max);

        // A hero can advance ahead of the minions, as far as the edge of the next tower's range.
        let theirs = Round::tower(me.team.other(), LANE_COUNT - 1 - me.lane);
        let enemy_towers =
            [theirs, theirs + 1, Round::core(me.team.other())].map(|slot| &round.units[slot]);
        let tower = enemy_towers.into_iter().find(|tower| tower.is_alive())?;
        let clear_m = lane.progress_m(tower.position())
            - tower.kind.stats().range_m
            - FOLLOW_DISTANCE_M
            - TOWER_MARGIN_M;
        let wanted_m =
            (front_m - FOLLOW_DISTANCE_M).max(lane.progress_m(me.position()).min(clear_m));
        let is_safe = self.is_safe(lane.point(wanted_m)) && self.is_safe(me.position());
        let to = lane.point(if is_safe { wanted_m } else { wanted_m.min(clear_m) });
        (to.distance(me.position()) > CLOSE_ENOUGH_M).then_some(Order::MoveTo(to))
    }

    /// Where to aim an ability: at a hero's predicted position, or else at a group of minions.
    fn aim(&self, ability: usize) -> Option<DVec2> {
        let round = self.round;
        let me = self.me;
        let position = self.me.position();
        if round.heroes[self.slot].cooldown_s(ability, round.time_s) > 0.0 {
            return None;
        }
        let range_m = ABILITIES[ability].range_m;
        let radius_m = ABILITIES[STARFALL].radius_m;
        let crowd = |unit: &Unit| {
            let is_beside = |(_, other): &(usize, &Unit)| {
                other.team == unit.team
                    && other.kind.is_minion()
                    && other.surface_distance_m(unit.position()) < radius_m
            };
            round.living().filter(is_beside).count()
        };
        let is_under_tower = self.towers_covering(position).next().is_some();
        let slot = round.choose_target(
            me.team,
            position,
            range_m - TOWER_MARGIN_M,
            |_, unit| match unit.kind {
                UnitKind::Hero => (!is_under_tower).then_some(0.0),
                UnitKind::Tower | UnitKind::Core => None,
                _ => (ability == LANCE || crowd(unit) >= STARFALL_MIN_MINIONS).then_some(range_m),
            },
        )?;
        let target = &round.units[slot];
        let flight_s = if ability == LANCE {
            target.surface_distance_m(position) / LANCE_SPEED
        } else {
            STARFALL_S
        };
        Some(target.position() + target.walker.velocity.xz() * flight_s)
    }
}
