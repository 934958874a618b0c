//! A hero's tick: accepting a command, following the order, and healing.

use glam::DVec3;

use super::command::{Command, Order};
use super::hero::{ABILITIES, AbilityUse, LANCE};
use super::layout::Layout;
use super::round::{GameEvent, HERO_COUNT, Round};
use super::unit::{Team, Unit, UnitKind};
use crate::kit::steering::{self, Ground};
use crate::kit::walker::WalkerInput;

/// Each team's first hero takes the middle lane.
const HERO_LANES: [usize; HERO_COUNT / 2] = [1, 0, 2];

/// Health regenerates at this rate, after this long without damage.
const REGEN_PER_S: f64 = 24.0;
const REGEN_DELAY_S: f64 = 4.0;
const FOUNTAIN_HEAL_PER_S: f64 = 260.0;
const SHRINE_HEALTH: f64 = 330.0;
const SHRINE_RANGE_M: f64 = 1.8;
const SHRINE_COOLDOWN_S: f64 = 25.0;

const BRAKING_M: f64 = 0.7;
const ARRIVED_M: f64 = 0.12;
/// How fast overlapping heroes separate, in metres per second for each metre of overlap.
const SEPARATION_RATE: f64 = 3.0;
/// A hero faces the direction of a cast for this long.
const CAST_S: f64 = 0.3;

impl Round {
    pub(super) fn spawn_hero(&mut self, slot: usize, layout: &Layout) {
        const SPAWN_SPACING_M: f64 = 1.4;
        let team = Team::of_hero(slot);
        let lane = HERO_LANES[slot / 2];
        let fountain = layout.side(team).fountain;
        let position =
            fountain - fountain.signum().perp() * (SPAWN_SPACING_M * (lane as f64 - 1.0));
        self.heroes[slot].spawn_count += 1;
        let strength = self.heroes[slot].strength();
        self.units[slot] =
            Unit { strength, ..Unit::new(UnitKind::Hero, team, lane, position, self.time_s) };
    }

    pub(super) fn update_hero(&mut self, slot: usize, command: &Command, layout: &Layout, dt: f64) {
        if self.heroes[slot].respawn.tick(dt) {
            return self.spawn_hero(slot, layout);
        }
        let mut intent = WalkerInput::default();
        if self.units[slot].is_alive() && self.winner.is_none() {
            self.accept_command(slot, command, layout);
            intent = self.follow_order(slot, layout);
            self.recover(slot, layout, dt);
        }
        self.units[slot].walk(&intent, dt, |to| layout.nearest_walkable(to));
    }

    /// Validates a command before keeping it, because a recording may have been edited.
    fn accept_command(&mut self, slot: usize, command: &Command, layout: &Layout) {
        self.heroes[slot].order = match command.order {
            Some(Order::MoveTo(to)) if to.is_finite() => {
                Some(Order::MoveTo(layout.nearest_walkable(to)))
            }
            Some(Order::Attack(attack_target))
                if self.can_attack(self.units[slot].team, attack_target) =>
            {
                command.order
            }
            _ => self.heroes[slot].order,
        };
        for (ability, aim) in command.casts.into_iter().enumerate() {
            if let Some(aim) = aim.filter(|aim| aim.length().is_finite())
                && self.heroes[slot].cooldown_s(ability, self.time_s) == 0.0
            {
                let aim = self.units[slot].position().move_towards(aim, ABILITIES[ability].range_m);
                self.heroes[slot].casts[ability] = Some(AbilityUse { at_s: self.time_s, aim });
                if ability == LANCE {
                    self.throw_lance(slot, aim);
                }
            }
        }
    }

    /// Carries out the current order. With none, a hero stands still and attacks anything in range.
    fn follow_order(&mut self, slot: usize, layout: &Layout) -> WalkerInput {
        let unit = self.units[slot];
        let order = self.heroes[slot].order.filter(|order| match *order {
            Order::MoveTo(to) => to.distance(unit.position()) > ARRIVED_M,
            Order::Attack(attack_target) => self.can_attack(unit.team, attack_target),
        });
        let range_m = unit.kind.stats().range_m;
        let attack_target = match order {
            Some(Order::MoveTo(_)) => None,
            Some(Order::Attack(attack_target)) => Some(attack_target),
            None => self.choose_target(unit.team, unit.position(), range_m, |_, _| Some(0.0)),
        };
        self.heroes[slot].order = order;
        self.units[slot].attack_target = attack_target;

        let mut intent = self.attack_and_approach(slot, layout);
        intent.velocity = match order {
            Some(Order::MoveTo(to)) => {
                let arriving =
                    steering::arrive(unit.position(), to, unit.speed(self.time_s), BRAKING_M);
                DVec3::from_flat(layout.steer(unit.position(), to) * arriving.length())
            }
            Some(Order::Attack(_)) => intent.velocity,
            None => DVec3::ZERO,
        };
        let others =
            self.units[..HERO_COUNT].iter().filter(|other| other.is_alive()).map(Unit::position);
        let apart_m = 2.0 * unit.kind.stats().radius_m;
        intent.velocity += DVec3::from_flat(
            steering::separation(unit.position(), others, apart_m) * SEPARATION_RATE,
        );
        let mut casts = self.heroes[slot].casts.into_iter().flatten();
        let casting = casts.find(|cast| self.time_s - cast.at_s < CAST_S);
        let facing = casting.map(|cast| DVec3::from_flat(cast.aim)).or(intent.facing);
        WalkerInput { facing, ..intent }
    }

    fn recover(&mut self, slot: usize, layout: &Layout, dt: f64) {
        let unit = &mut self.units[slot];
        let time_s = self.time_s;
        unit.health.regenerate(REGEN_PER_S, REGEN_DELAY_S, time_s, dt);
        if unit.position().distance(layout.side(unit.team).fountain) < Layout::FOUNTAIN_RADIUS_M {
            unit.health.heal(FOUNTAIN_HEAL_PER_S * dt);
        }
        for (shrine, ready_at_s) in layout.shrines.iter().zip(&mut self.shrines_ready_at_s) {
            let is_there = unit.position().distance(*shrine) < SHRINE_RANGE_M;
            if is_there && time_s >= *ready_at_s && !unit.health.is_full() {
                *ready_at_s = time_s + SHRINE_COOLDOWN_S;
                unit.health.heal(SHRINE_HEALTH);
                self.journal.push(time_s, unit.point(0.5), GameEvent::Healed);
            }
        }
    }
}
