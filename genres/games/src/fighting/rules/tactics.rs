//! How the computer fights. It sends the commands that a player does, and is as good as its skill.

use std::ops::Range;

use fastrand::Rng;
use glam::{DVec2, Vec3Swizzles};
use sightline_sim::tick::StateHash;

use super::bout::Bout;
use super::command::{Command, Press};
use super::fighter::{Deed, Fighter};
use super::moves::Move;
use crate::kit::rounds::Phase;
use crate::kit::steering::seek;

/// The gaps from which a jab, a spin kick and a super land, and from which a jump crosses over.
const JAB_M: f64 = 1.33;
const KICK_M: f64 = 1.8;
const RUSH_M: f64 = 3.0;
const CROSS_OVER_M: f64 = 1.9;
/// A strike, and a jump, are noticed this many frames in.
const STRIKE_SEEN: f64 = 3.0;
const JUMP_SEEN: f64 = 10.0;

/// How well somebody fights.
#[derive(Clone, Debug)]
pub(crate) struct Skill {
    /// The chance of answering an attack, and of going on with a combo.
    reflexes: f64,
    follow_up: f64,
    /// The frames of doing nothing between two plans.
    dithering: Range<u32>,
}

impl Skill {
    /// The computer's three difficulties.
    pub(super) const RIVALS: [Self; 3] = [
        Self { reflexes: 0.12, follow_up: 0.3, dithering: 25..60 },
        Self { reflexes: 0.3, follow_up: 0.6, dithering: 12..40 },
        Self { reflexes: 0.75, follow_up: 0.9, dithering: 4..18 },
    ];
    pub(crate) const MASTER: Self = Self { reflexes: 0.92, follow_up: 1.0, dithering: 2..11 };
}

#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
enum Plan {
    Wait,
    Advance,
    Retreat,
    Sidestep(bool),
    Guard,
    /// Walks into range, and presses this.
    Attack(Press),
    /// Follows a jab that has landed with a cross, and then with this.
    Combo(Press),
    JumpIn,
    AntiAir,
}

#[derive(Clone, Debug)]
pub(crate) struct Tactics {
    fighter: usize,
    skill: Skill,
    rng: Rng,
    plan: Plan,
    frames_left: u32,
}

impl Tactics {
    pub(crate) fn new(fighter: usize, skill: Skill, seed: u64) -> Self {
        let rng =
            Rng::with_seed(seed.wrapping_mul(0x9E37_79B9).wrapping_add(fighter as u64)).fork();
        Self { fighter, skill, rng, plan: Plan::Wait, frames_left: 0 }
    }

    pub(crate) fn command(&mut self, bout: &Bout) -> Command {
        if bout.rounds.phase() != Phase::Play || bout.highlight().is_some() {
            return Command::default();
        }
        let me = &bout.fighters[self.fighter];
        let foe = &bout.fighters[me.foe];
        self.frames_left = self.frames_left.saturating_sub(1);
        let next = self.react(me, foe);
        if let Some(next) = next.or_else(|| (self.frames_left == 0).then(|| self.think(me, foe))) {
            (self.plan, self.frames_left) = next;
        }
        self.carry_out(me, foe)
    }

    fn rolls(&mut self, chance: f64) -> bool {
        self.rng.f64() < chance
    }

    /// A plan, with its frames, for something that has just begun.
    fn react(&mut self, me: &Fighter, foe: &Fighter) -> Option<(Plan, u32)> {
        if matches!(self.plan, Plan::Attack(_)) && matches!(me.deed, Deed::Striking(_)) {
            let finisher = if self.rolls(0.55) { Press::Light } else { Press::Heavy };
            let goes_on = self.rolls(self.skill.follow_up);
            return Some((if goes_on { Plan::Combo(finisher) } else { Plan::Advance }, 32));
        }
        let is_free = matches!(me.deed, Deed::Free | Deed::Guarding | Deed::Bracing(_));
        let plan = match foe.deed {
            _ if !is_free => return None,
            Deed::Striking(Move::Rush) if foe.age == 0.0 && self.rng.bool() => {
                (Plan::Sidestep(self.rng.bool()), 12)
            }
            _ if me.gap_m(foe) > 2.0 * JAB_M => return None,
            Deed::Striking(attack) if foe.age == STRIKE_SEEN => {
                (Plan::Guard, attack.data().spent() as u32 + 6)
            }
            Deed::Jumping if foe.age == JUMP_SEEN && self.rng.bool() => (Plan::AntiAir, 25),
            Deed::Jumping if foe.age == JUMP_SEEN => (Plan::Guard, 40),
            _ => return None,
        };
        self.rolls(self.skill.reflexes).then_some(plan)
    }

    fn think(&mut self, me: &Fighter, foe: &Fighter) -> (Plan, u32) {
        let is_open = matches!(foe.deed, Deed::Striking(_) | Deed::Reeling(_));
        if is_open && me.gap_m(foe) < KICK_M && self.rolls(self.skill.reflexes) {
            return (Plan::Attack(Press::Light), 24);
        }
        if self.plan != Plan::Wait {
            return (Plan::Wait, self.rng.u32(self.skill.dithering.clone()));
        }
        let is_down = matches!(foe.deed, Deed::Tumbling | Deed::Down);
        match self.rng.u32(..100) {
            _ if me.gap_m(foe) > RUSH_M + 0.5 => (Plan::Advance, 30),
            0..14 => (Plan::Sidestep(self.rng.bool()), self.rng.u32(10..40)),
            14..26 => (Plan::Retreat, self.rng.u32(15..45)),
            _ if is_down => (Plan::Retreat, 12),
            26..60 if me.meter >= 1.0 => (Plan::Attack(Press::Super), 30),
            26..44 => (Plan::JumpIn, 70),
            44..52 if me.gap_m(foe) < KICK_M => (Plan::Guard, 30),
            52..66 => (Plan::Attack(Press::Heavy), 45),
            _ => (Plan::Attack(Press::Light), 50),
        }
    }

    fn carry_out(&mut self, me: &Fighter, foe: &Fighter) -> Command {
        let (toward, gap_m) = (seek(me.feet, foe.feet, 1.0).xz(), me.gap_m(foe));
        let is_free = matches!(me.deed, Deed::Free | Deed::Guarding);
        let (movement, press) = match self.plan {
            Plan::Wait | Plan::Guard => (DVec2::ZERO, None),
            Plan::Advance => (if gap_m > JAB_M { toward } else { DVec2::ZERO }, None),
            Plan::Retreat => (-toward, None),
            Plan::Sidestep(right) => (if right { toward.perp() } else { -toward.perp() }, None),
            Plan::Attack(press) => {
                let range_m = match press {
                    Press::Super => RUSH_M,
                    Press::Heavy => KICK_M,
                    _ => JAB_M,
                };
                (toward, Some(press).filter(|_| is_free && gap_m < range_m))
            }
            Plan::Combo(finisher) => {
                let press = match me.deed {
                    Deed::Striking(Move::Jab) => Some(Press::Light),
                    Deed::Striking(Move::Cross) if me.meter >= 1.0 => Some(Press::Super),
                    Deed::Striking(Move::Cross) => Some(finisher),
                    _ => None,
                };
                (DVec2::ZERO, press.filter(|_| matches!(foe.deed, Deed::Reeling(_))))
            }
            Plan::JumpIn if me.is_grounded() => {
                (toward, Some(Press::Jump).filter(|_| is_free && gap_m < CROSS_OVER_M))
            }
            Plan::JumpIn => {
                self.frames_left = 2;
                let is_falling = me.deed == Deed::Jumping && me.velocity.y < -2.0;
                if is_falling {
                    self.plan = Plan::Advance;
                    self.frames_left = 14;
                }
                (toward, is_falling.then_some(Press::Heavy))
            }
            Plan::AntiAir => {
                let is_near = is_free && gap_m < JAB_M && !foe.is_grounded();
                (DVec2::ZERO, is_near.then_some(Press::Light))
            }
        };
        Command { movement, block: self.plan == Plan::Guard, press }
    }

    pub(super) fn hash(&self, hash: &mut StateHash) {
        hash.add((self.rng.get_seed(), self.plan, self.frames_left));
    }
}
