//! The mutable state of a match, as plain data. A snapshot is an interpolated copy of it.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3, FloatExt};
use sightline_sim::tick::{Journal, MAX_PLAYERS, StateHash};
use smallvec::SmallVec;

use super::command::Command;
use super::fighter::{CharacterState, Fighter};
use super::ring;
use crate::kit::rounds::{MatchFormat, Phase, Rounds};
use crate::kit::steering::separation;
use crate::kit::ticks::Interpolate;

const FORMAT: MatchFormat =
    MatchFormat { countdown_s: 2.4, limit_s: Some(60.0), result_s: 3.4, best_of: 3 };
/// The length of the intro, at the start of the countdown.
const INTRO_S: f64 = 1.7;
/// The time scale after a knockout, and the range of game time over which it returns to 1.
const SLOW_MOTION: f64 = 0.22;
const SLOW_UNTIL_S: [f64; 2] = [0.45, 0.8];
/// The result camera starts this long after a round ends.
const RESULT_DELAY_S: f64 = 1.2;

const DUEL_HEALTH: f64 = 150.0;
const FREE_FOR_ALL_HEALTH: f64 = 90.0;
/// The minimum time between hit-stops. Without it, a free-for-all would stutter.
const HIT_STOP_COOLDOWN_S: f64 = 0.19;

/// Fighters are pushed apart to this distance.
const PUSHBOX_M: f64 = 0.98;
/// The largest push in one tick.
const PUSH_PER_TICK_M: f64 = 0.09;
/// Fighters whose heights differ by this much do not push each other.
const OVERHEAD_M: f64 = 1.1;
/// A launched fighter who hits the wall faster than this bounces off.
const WALL_SPLAT_SPEED: f64 = 3.0;
/// The fraction of their speed that they keep.
const WALL_BOUNCE: f64 = 0.3;
/// Hysteresis: another fighter must be this much nearer than the current opponent to replace them.
const RETARGET_MARGIN_M: f64 = 0.5;

/// A simulation event. Camera shake and particle effects are driven by these.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum GameEvent {
    Hit { attacker: usize, victim: usize, damage: f64 },
    Blocked { attacker: usize, victim: usize, broke: bool },
    CrossedUp { attacker: usize },
    SuperStarted { attacker: usize },
    KnockedOut { victim: usize },
    WallSplat { victim: usize },
    KnockedDown,
    Landed,
}

/// A moment that has its own camera.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Highlight {
    Intro,
    Super,
    Flurry,
    Knockout,
    Result,
}

#[derive(Clone, Default)]
pub(crate) struct Fight {
    pub(crate) time_s: f64,
    pub(crate) fighters: SmallVec<[Fighter; MAX_PLAYERS]>,
    pub(crate) rounds: Rounds,
    pub(crate) journal: Journal<GameEvent>,
    /// The attacker and the victim of the last knockout.
    pub(super) last_knockout: [usize; 2],
    /// The hit-stop requested on this tick, and on the previous one. A frame interpolates *toward*
    /// the latest tick, so the tick after a hit is the one to stretch.
    hit_stops_s: [f64; 2],
    last_hit_stop_at_s: f64,
}

impl Fight {
    pub(super) fn new(fighters: usize) -> Self {
        let mut fight = Self { rounds: Rounds::new(FORMAT), ..Self::default() };
        fight.reset_fighters(fighters);
        fight
    }

    /// Places the fighters on a circle, with the first on the left. Meters carry over from the
    /// previous round.
    fn reset_fighters(&mut self, count: usize) {
        let (radius_m, first_turn, health) =
            if count == 2 { (1.5, 0.5, DUEL_HEALTH) } else { (2.7, 0.45, FREE_FOR_ALL_HEALTH) };
        let fighter = |index: usize| {
            let out = DVec2::from_angle(TAU * (first_turn + index as f64 / count as f64));
            let meter = self.fighters.get(index).map_or(0.0, |fighter| fighter.meter);
            Fighter::new(
                DVec3::new(out.x, 0.0, out.y) * radius_m,
                (index + 1) % count,
                health,
                meter,
            )
        };
        self.fighters = (0..count).map(fighter).collect();
    }

    pub(crate) fn standing(&self) -> impl Iterator<Item = usize> {
        (0..self.fighters.len()).filter(|&index| self.fighters[index].health.is_alive())
    }

    pub(crate) fn is_duel(&self) -> bool {
        self.standing().count() <= 2
    }

    /// Whether at most one fighter is left, so that the round ends by knockout and not by time.
    pub(crate) fn is_knockout(&self) -> bool {
        self.standing().count() <= 1
    }

    /// The current highlight, with the indices of its attacker and victim.
    pub(crate) fn highlight(&self) -> Option<(Highlight, [usize; 2])> {
        let pair = |performer: usize| [performer, self.fighters[performer].opponent];
        let has_settled = self.rounds.phase_s() >= RESULT_DELAY_S;
        match self.rounds.phase() {
            Phase::Countdown => {
                (self.rounds.phase_s() < INTRO_S).then(|| (Highlight::Intro, pair(0)))
            }
            Phase::Play => {
                self.super_user().map(|performer| match self.fighters[performer].state {
                    CharacterState::SuperStartup => (Highlight::Super, pair(performer)),
                    _ => (Highlight::Flurry, pair(performer)),
                })
            }
            Phase::Over(performer) => Some((Highlight::Result, pair(performer))),
            Phase::Result(_) => match self.healthiest().filter(|_| has_settled) {
                Some(performer) => Some((Highlight::Result, pair(performer))),
                None => self.is_knockout().then_some((Highlight::Knockout, self.last_knockout)),
            },
        }
    }

    fn super_user(&self) -> Option<usize> {
        self.fighters.iter().position(|fighter| {
            matches!(fighter.state, CharacterState::SuperStartup | CharacterState::SuperCombo)
        })
    }

    fn healthiest(&self) -> Option<usize> {
        let left = |index: &usize| self.fighters[*index].health.current();
        self.standing().max_by(|a, b| left(a).total_cmp(&left(b)))
    }

    pub(super) fn tick(&mut self, commands: &[Command], dt: f64) {
        self.time_s += dt;
        self.hit_stops_s = [0.0, self.hit_stops_s[0]];
        let is_play = self.rounds.phase() == Phase::Play;
        let command = |index: usize| if is_play { commands[index] } else { Command::default() };
        for index in 0..commands.len() {
            self.fighters[index].buffer_input(&command(index));
        }
        if let Some(performer) = self.super_user() {
            self.update_super(performer);
        } else {
            for index in 0..commands.len() {
                // If two supers start on one frame, the second waits.
                if self.super_user().is_none() {
                    self.move_fighter(index, &command(index), dt);
                }
            }
            self.push_apart(PUSHBOX_M, PUSH_PER_TICK_M);
            if is_play && self.super_user().is_none() {
                self.resolve_hits();
            }
        }
        self.keep_in_ring();
        if self.super_user().is_none() {
            self.update_rounds(dt);
        }
    }

    fn move_fighter(&mut self, index: usize, command: &Command, dt: f64) {
        let me = self.fighters[index];
        let is_duel = self.is_duel();
        let distance_cost = |other: &usize| {
            me.gap_m(&self.fighters[*other]) - RETARGET_MARGIN_M * f64::from(*other == me.opponent)
        };
        let others = self.standing().filter(|&other| other != index);
        let opponent = others
            .min_by(|a, b| distance_cost(a).total_cmp(&distance_cost(b)))
            .unwrap_or(me.opponent);
        let opponent_state = self.fighters[opponent];
        let fighter = &mut self.fighters[index];
        fighter.opponent = opponent;
        fighter.step(command, &opponent_state, is_duel, dt);
        if fighter.is_grounded() && !me.is_grounded() {
            let event = if fighter.state == CharacterState::KnockedDown {
                GameEvent::KnockedDown
            } else {
                GameEvent::Landed
            };
            self.record_event(me.feet.with_y(0.0), event);
        }
    }

    pub(super) fn push_apart(&mut self, apart_m: f64, max_step_m: f64) {
        let before = self.fighters.clone();
        for fighter in self.fighters.iter_mut().filter(|fighter| fighter.health.is_alive()) {
            let feet = fighter.feet;
            let level = before.iter().filter(|other| (other.feet.y - feet.y).abs() < OVERHEAD_M);
            let others = level.filter(|other| other.health.is_alive()).map(|other| other.feet);
            fighter.feet += (separation(feet, others, apart_m) / 2.0).clamp_length_max(max_step_m);
        }
    }

    fn keep_in_ring(&mut self) {
        for victim in 0..self.fighters.len() {
            let fighter = &mut self.fighters[victim];
            let (out, reach_m) = fighter.feet.with_y(0.0).normalize_and_length();
            if reach_m <= ring::FLOOR_M {
                continue;
            }
            fighter.feet -= out * (reach_m - ring::FLOOR_M);
            let speed = fighter.velocity.dot(out).max(0.0);
            fighter.velocity -= out * speed;
            if fighter.state == CharacterState::Launched && speed > WALL_SPLAT_SPEED {
                fighter.velocity = (out * -speed * WALL_BOUNCE).with_y(speed);
                let at = fighter.chest() + out * (ring::WALL_M - ring::FLOOR_M);
                self.record_event(at, GameEvent::WallSplat { victim });
            }
        }
    }

    fn update_rounds(&mut self, dt: f64) {
        if self.is_knockout() || self.rounds.left_s() == Some(0.0) {
            let left = |index: usize| self.fighters[index].health.current();
            let is_alone =
                |best: &usize| self.standing().all(|i| i == *best || left(i) < left(*best));
            let winner = self.healthiest().filter(is_alone);
            self.rounds.award(winner);
        }
        if self.rounds.tick(dt) == Some(Phase::Countdown) {
            self.reset_fighters(self.fighters.len());
        }
        let winner = match self.rounds.phase() {
            Phase::Result(winner) if self.rounds.phase_s() >= RESULT_DELAY_S => winner,
            _ => return,
        };
        for (index, fighter) in self.fighters.iter_mut().enumerate() {
            if fighter.state == CharacterState::Free {
                fighter.set_state(if winner == Some(index) {
                    CharacterState::Cheering
                } else {
                    CharacterState::Defeated
                });
            }
        }
    }

    pub(super) fn request_hit_stop(&mut self, seconds: f64) {
        if self.hit_stops_s[0] > 0.0 || self.time_s - self.last_hit_stop_at_s > HIT_STOP_COOLDOWN_S
        {
            self.hit_stops_s[0] = self.hit_stops_s[0].max(seconds);
            self.last_hit_stop_at_s = self.time_s;
        }
    }

    /// Hit-stop stretches a single tick. Slow motion stretches many.
    pub(super) fn time_scale(&self, tick_s: f64) -> f64 {
        let is_slow = matches!(self.rounds.phase(), Phase::Result(_)) && self.is_knockout();
        let recovered = f64::inverse_lerp(SLOW_UNTIL_S[0], SLOW_UNTIL_S[1], self.rounds.phase_s());
        let speed = if is_slow { SLOW_MOTION.lerp(1.0, recovered.clamp(0.0, 1.0)) } else { 1.0 };
        tick_s / (tick_s / speed + self.hit_stops_s[1])
    }

    pub(super) fn record_event(&mut self, at: DVec3, event: GameEvent) {
        self.journal.push(self.time_s, at, event);
    }

    pub(super) fn hash(&self, hash: &mut StateHash) {
        hash.add_floats([
            self.time_s,
            self.hit_stops_s[0],
            self.hit_stops_s[1],
            self.last_hit_stop_at_s,
        ]);
        self.rounds.hash(hash);
        for fighter in &self.fighters {
            fighter.hash(hash);
        }
    }
}

impl Interpolate for Fight {
    fn interpolate_from(&mut self, before: &Self, alpha: f64) {
        self.time_s = before.time_s.lerp(self.time_s, alpha);
        // Do not interpolate across the reset for a new round.
        if self.rounds.number() == before.rounds.number() {
            for (fighter, before) in self.fighters.iter_mut().zip(&before.fighters) {
                fighter.interpolate_from(before, alpha);
            }
        }
    }
}
