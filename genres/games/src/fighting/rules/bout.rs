//! Everything that changes during a match, as plain data. A snapshot is a copy of it.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3, FloatExt};
use sightline_sim::tick::{MAX_PLAYERS, StateHash};
use smallvec::SmallVec;

use super::command::Command;
use super::fighter::{Deed, Fighter};
use super::ring;
use crate::kit::journal::Journal;
use crate::kit::rounds::{Format, Phase, Rounds};
use crate::kit::steering::separation;
use crate::kit::ticks::Interpolate;

const FORMAT: Format = Format { countdown_s: 2.4, limit_s: Some(60.0), result_s: 3.4, best_of: 3 };
/// The fighters take their guard this long into the countdown.
const INTRO_S: f64 = 1.7;
/// A knockout runs at this speed, and between these game times gets back to full speed.
const SLOW_MOTION: f64 = 0.22;
const SLOW_UNTIL_S: [f64; 2] = [0.45, 0.8];
/// The winner's moment comes this long after a round ends.
const SETTLE_S: f64 = 1.2;

/// Each fighter's health in a duel, and in a free-for-all.
const HEALTH: (f64, f64) = (150.0, 90.0);
/// Hit-stops are at least this far apart, or a crowd's blows would make the picture stutter.
const BETWEEN_STOPS_S: f64 = 0.19;

/// Bodies keep this far apart, and part by at most this much a tick; unless one is this much higher.
const APART: (f64, f64) = (0.98, 0.09);
const OVERHEAD_M: f64 = 1.1;
/// A body that is thrown at the wall this fast comes back with this part of its speed.
const WALL_SLAM: (f64, f64) = (3.0, 0.3);
/// Another fighter must be this much nearer than the foe to become the foe.
const LOYALTY_M: f64 = 0.5;

/// Something that cameras shake at, or that sparks fly from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Happening {
    Hit { by: usize, on: usize, damage: f64 },
    Blocked { by: usize, on: usize, broke: bool },
    CrossedUp { by: usize },
    Charged { by: usize },
    KnockedOut { on: usize },
    Slammed { on: usize },
    Fell,
    Landed,
}

/// A moment that is not plain fighting.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Highlight {
    Intro,
    Super,
    Flurry,
    Knockout,
    Result,
}

#[derive(Clone, Default)]
pub(crate) struct Bout {
    pub(crate) time_s: f64,
    pub(crate) fighters: SmallVec<[Fighter; MAX_PLAYERS]>,
    pub(crate) rounds: Rounds,
    pub(crate) journal: Journal<Happening>,
    /// Who dealt the last knockout, and who took it.
    pub(super) last_blow: [usize; 2],
    /// The hit-stop that this tick earned, and that the one before did. A frame shows the way *to*
    /// the last tick, so it is the next tick that must be stretched for the blow to be seen.
    stops_s: [f64; 2],
    stopped_at_s: f64,
}

impl Bout {
    pub(super) fn new(fighters: usize) -> Self {
        let mut bout = Self { rounds: Rounds::new(FORMAT), ..Self::default() };
        bout.line_up(fighters);
        bout
    }

    /// Round a circle, the first on the left. Meters carry over from the last round.
    fn line_up(&mut self, count: usize) {
        let (radius_m, first_turn, health) =
            if count == 2 { (1.5, 0.5, HEALTH.0) } else { (2.7, 0.45, HEALTH.1) };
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

    /// Whether the round ended with at most one fighter standing, and not on time.
    pub(crate) fn is_knockout(&self) -> bool {
        self.standing().count() <= 1
    }

    /// What is worth a closer look just now, who is doing it, and to whom.
    pub(crate) fn highlight(&self) -> Option<(Highlight, [usize; 2])> {
        let pair = |star: usize| [star, self.fighters[star].foe];
        let has_settled = self.rounds.phase_s() >= SETTLE_S;
        match self.rounds.phase() {
            Phase::Countdown => {
                (self.rounds.phase_s() < INTRO_S).then(|| (Highlight::Intro, pair(0)))
            }
            Phase::Play => self.performer().map(|star| match self.fighters[star].deed {
                Deed::Charging => (Highlight::Super, pair(star)),
                _ => (Highlight::Flurry, pair(star)),
            }),
            Phase::Over(star) => Some((Highlight::Result, pair(star))),
            Phase::Result(_) => match self.fittest().filter(|_| has_settled) {
                Some(star) => Some((Highlight::Result, pair(star))),
                None => self.is_knockout().then_some((Highlight::Knockout, self.last_blow)),
            },
        }
    }

    fn performer(&self) -> Option<usize> {
        self.fighters.iter().position(|one| matches!(one.deed, Deed::Charging | Deed::Flurrying))
    }

    fn fittest(&self) -> Option<usize> {
        let left = |index: &usize| self.fighters[*index].health.left();
        self.standing().max_by(|a, b| left(a).total_cmp(&left(b)))
    }

    pub(super) fn tick(&mut self, commands: &[Command], dt: f64) {
        self.time_s += dt;
        self.stops_s = [0.0, self.stops_s[0]];
        let is_play = self.rounds.phase() == Phase::Play;
        let command = |index: usize| if is_play { commands[index] } else { Command::default() };
        (0..commands.len()).for_each(|index| self.fighters[index].listen(&command(index)));
        if let Some(star) = self.performer() {
            self.perform(star);
        } else {
            for index in 0..commands.len() {
                // Of two supers in one frame, the second waits its turn.
                if self.performer().is_none() {
                    self.move_fighter(index, &command(index), dt);
                }
            }
            self.part_bodies(APART);
            if is_play && self.performer().is_none() {
                self.trade_blows();
            }
        }
        self.keep_in_ring();
        if self.performer().is_none() {
            self.referee(dt);
        }
    }

    fn move_fighter(&mut self, index: usize, command: &Command, dt: f64) {
        let (me, is_duel) = (self.fighters[index], self.is_duel());
        let remoteness = |other: &usize| {
            me.gap_m(&self.fighters[*other]) - LOYALTY_M * f64::from(*other == me.foe)
        };
        let others = self.standing().filter(|&other| other != index);
        let foe = others.min_by(|a, b| remoteness(a).total_cmp(&remoteness(b))).unwrap_or(me.foe);
        let rival = self.fighters[foe];
        let fighter = &mut self.fighters[index];
        fighter.foe = foe;
        fighter.act(command, &rival, is_duel, dt);
        if fighter.is_grounded() && !me.is_grounded() {
            let what = if fighter.deed == Deed::Down { Happening::Fell } else { Happening::Landed };
            self.note(me.feet.with_y(0.0), what);
        }
    }

    pub(super) fn part_bodies(&mut self, (apart_m, most_m): (f64, f64)) {
        let before = self.fighters.clone();
        for fighter in self.fighters.iter_mut().filter(|one| one.health.is_alive()) {
            let feet = fighter.feet;
            let level = before.iter().filter(|other| (other.feet.y - feet.y).abs() < OVERHEAD_M);
            let others = level.filter(|other| other.health.is_alive()).map(|other| other.feet);
            fighter.feet += (separation(feet, others, apart_m) / 2.0).clamp_length_max(most_m);
        }
    }

    fn keep_in_ring(&mut self) {
        for on in 0..self.fighters.len() {
            let fighter = &mut self.fighters[on];
            let (out, reach_m) = fighter.feet.with_y(0.0).normalize_and_length();
            if reach_m <= ring::FLOOR_M {
                continue;
            }
            fighter.feet -= out * (reach_m - ring::FLOOR_M);
            let speed = fighter.velocity.dot(out).max(0.0);
            fighter.velocity -= out * speed;
            if fighter.deed == Deed::Tumbling && speed > WALL_SLAM.0 {
                fighter.velocity = (out * -speed * WALL_SLAM.1).with_y(speed);
                let at = fighter.chest() + out * (ring::WALL_M - ring::FLOOR_M);
                self.note(at, Happening::Slammed { on });
            }
        }
    }

    fn referee(&mut self, dt: f64) {
        if self.is_knockout() || self.rounds.left_s() == Some(0.0) {
            let left = |index: usize| self.fighters[index].health.left();
            let is_alone =
                |best: &usize| self.standing().all(|i| i == *best || left(i) < left(*best));
            let winner = self.fittest().filter(is_alone);
            self.rounds.award(winner);
        }
        if self.rounds.tick(dt) == Some(Phase::Countdown) {
            self.line_up(self.fighters.len());
        }
        let winner = match self.rounds.phase() {
            Phase::Result(winner) if self.rounds.phase_s() >= SETTLE_S => winner,
            _ => return,
        };
        for (index, fighter) in self.fighters.iter_mut().enumerate() {
            if fighter.deed == Deed::Free {
                fighter.begin(if winner == Some(index) { Deed::Cheering } else { Deed::Slumping });
            }
        }
    }

    pub(super) fn stop(&mut self, seconds: f64) {
        if self.stops_s[0] > 0.0 || self.time_s - self.stopped_at_s > BETWEEN_STOPS_S {
            (self.stops_s[0], self.stopped_at_s) = (self.stops_s[0].max(seconds), self.time_s);
        }
    }

    /// Hit-stop is one tick, drawn out; slow motion is many.
    pub(super) fn time_scale(&self, tick_s: f64) -> f64 {
        let is_slow = matches!(self.rounds.phase(), Phase::Result(_)) && self.is_knockout();
        let recovered = f64::inverse_lerp(SLOW_UNTIL_S[0], SLOW_UNTIL_S[1], self.rounds.phase_s());
        let speed = if is_slow { SLOW_MOTION.lerp(1.0, recovered.clamp(0.0, 1.0)) } else { 1.0 };
        tick_s / (tick_s / speed + self.stops_s[1])
    }

    pub(super) fn note(&mut self, at: DVec3, what: Happening) {
        self.journal.note(self.time_s, at, what);
    }

    pub(super) fn hash(&self, hash: &mut StateHash) {
        hash.add_floats([self.time_s, self.stops_s[0], self.stops_s[1], self.stopped_at_s]);
        self.rounds.hash(hash);
        self.fighters.iter().for_each(|fighter| fighter.hash(hash));
    }
}

impl Interpolate for Bout {
    fn interpolate_from(&mut self, before: &Self, alpha: f64) {
        self.time_s = before.time_s.lerp(self.time_s, alpha);
        // Nobody slides to their mark for a new round.
        if self.rounds.number() == before.rounds.number() {
            for (fighter, before) in self.fighters.iter_mut().zip(&before.fighters) {
                fighter.interpolate_from(before, alpha);
            }
        }
    }
}
