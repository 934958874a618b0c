//! The computer opponent's AI. It picks short plans at random or as reactions, and sends the same
//! commands as a player.

use std::ops::Range;

use fastrand::Rng;
use glam::{DVec2, Vec3Swizzles};
use sightline_sim::tick::StateHash;

use super::command::{Command, Press};
use super::fight::Fight;
use super::fighter::{CharacterState, Fighter};
use super::moves::Move;
use crate::kit::rounds::Phase;
use crate::kit::steering::seek;

/// The ranges of a jab, a spin kick and a super, and the distance from which a jump crosses over.
const JAB_M: f64 = 1.33;
const KICK_M: f64 = 1.8;
const RUSH_M: f64 = 3.0;
const CROSS_OVER_M: f64 = 1.9;
/// The AI notices an attack, and a jump, after this many frames.
const ATTACK_REACTION_FRAMES: f64 = 3.0;
const JUMP_REACTION_FRAMES: f64 = 10.0;

/// How well the AI fights.
#[derive(Clone, Debug)]
pub(crate) struct Difficulty {
    /// The chance of reacting to an attack, and of continuing a combo.
    reaction_chance: f64,
    combo_chance: f64,
    /// The idle frames between two plans.
    idle_frames: Range<u32>,
}

impl Difficulty {
    /// The settings for `--difficulty` 1, 2 and 3.
    pub(super) const LEVELS: [Self; 3] = [
        Self { reaction_chance: 0.12, combo_chance: 0.3, idle_frames: 25..60 },
        Self { reaction_chance: 0.3, combo_chance: 0.6, idle_frames: 12..40 },
        Self { reaction_chance: 0.75, combo_chance: 0.9, idle_frames: 4..18 },
    ];
    pub(crate) const DEMO: Self =
        Self { reaction_chance: 0.92, combo_chance: 1.0, idle_frames: 2..11 };
}

#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
enum Plan {
    Wait,
    Advance,
    Retreat,
    Sidestep(bool),
    Guard,
    /// Walks into range, and presses this button.
    Attack(Press),
    /// Follows a jab that hit with a cross, and then with this button.
    Combo(Press),
    JumpIn,
    AntiAir,
}

#[derive(Clone, Debug)]
pub(crate) struct FighterAi {
    fighter: usize,
    difficulty: Difficulty,
    rng: Rng,
    plan: Plan,
    frames_left: u32,
}

impl FighterAi {
    pub(crate) fn new(fighter: usize, difficulty: Difficulty, seed: u64) -> Self {
        let rng =
            Rng::with_seed(seed.wrapping_mul(0x9E37_79B9).wrapping_add(fighter as u64)).fork();
        Self { fighter, difficulty, rng, plan: Plan::Wait, frames_left: 0 }
    }

    pub(crate) fn command(&mut self, fight: &Fight) -> Command {
        if fight.rounds.phase() != Phase::Play || fight.highlight().is_some() {
            return Command::default();
        }
        let me = &fight.fighters[self.fighter];
        let opponent = &fight.fighters[me.opponent];
        self.frames_left = self.frames_left.saturating_sub(1);
        let next = self.react(me, opponent);
        if let Some((plan, frames)) =
            next.or_else(|| (self.frames_left == 0).then(|| self.choose_plan(me, opponent)))
        {
            self.plan = plan;
            self.frames_left = frames;
        }
        self.plan_command(me, opponent)
    }

    fn rolls(&mut self, chance: f64) -> bool {
        self.rng.f64() < chance
    }

    /// A plan and its length in frames, in reaction to something that has just started.
    fn react(&mut self, me: &Fighter, opponent: &Fighter) -> Option<(Plan, u32)> {
        if matches!(self.plan, Plan::Attack(_)) && matches!(me.state, CharacterState::Attacking(_))
        {
            let finisher = if self.rolls(0.55) { Press::Light } else { Press::Heavy };
            let continues = self.rolls(self.difficulty.combo_chance);
            return Some((if continues { Plan::Combo(finisher) } else { Plan::Advance }, 32));
        }
        let is_free = matches!(
            me.state,
            CharacterState::Free | CharacterState::Blocking | CharacterState::BlockStun(_)
        );
        let plan = match opponent.state {
            _ if !is_free => return None,
            CharacterState::Attacking(Move::Rush)
                if opponent.state_frames == 0.0 && self.rng.bool() =>
            {
                (Plan::Sidestep(self.rng.bool()), 12)
            }
            _ if me.gap_m(opponent) > 2.0 * JAB_M => return None,
            CharacterState::Attacking(attack)
                if opponent.state_frames == ATTACK_REACTION_FRAMES =>
            {
                (Plan::Guard, attack.data().active_end() as u32 + 6)
            }
            CharacterState::Jumping
                if opponent.state_frames == JUMP_REACTION_FRAMES && self.rng.bool() =>
            {
                (Plan::AntiAir, 25)
            }
            CharacterState::Jumping if opponent.state_frames == JUMP_REACTION_FRAMES => {
                (Plan::Guard, 40)
            }
            _ => return None,
        };
        self.rolls(self.difficulty.reaction_chance).then_some(plan)
    }

    fn choose_plan(&mut self, me: &Fighter, opponent: &Fighter) -> (Plan, u32) {
        let is_punishable =
            matches!(opponent.state, CharacterState::Attacking(_) | CharacterState::HitStun(_));
        if is_punishable
            && me.gap_m(opponent) < KICK_M
            && self.rolls(self.difficulty.reaction_chance)
        {
            return (Plan::Attack(Press::Light), 24);
        }
        if self.plan != Plan::Wait {
            return (Plan::Wait, self.rng.u32(self.difficulty.idle_frames.clone()));
        }
        let is_down =
            matches!(opponent.state, CharacterState::Launched | CharacterState::KnockedDown);
        match self.rng.u32(..100) {
            _ if me.gap_m(opponent) > RUSH_M + 0.5 => (Plan::Advance, 30),
            0..14 => (Plan::Sidestep(self.rng.bool()), self.rng.u32(10..40)),
            14..26 => (Plan::Retreat, self.rng.u32(15..45)),
            _ if is_down => (Plan::Retreat, 12),
            26..60 if me.meter >= 1.0 => (Plan::Attack(Press::Super), 30),
            26..44 => (Plan::JumpIn, 70),
            44..52 if me.gap_m(opponent) < KICK_M => (Plan::Guard, 30),
            52..66 => (Plan::Attack(Press::Heavy), 45),
            _ => (Plan::Attack(Press::Light), 50),
        }
    }

    fn plan_command(&mut self, me: &Fighter, opponent: &Fighter) -> Command {
        let toward = seek(me.feet, opponent.feet, 1.0).xz();
        let gap_m = me.gap_m(opponent);
        let is_free = matches!(me.state, CharacterState::Free | CharacterState::Blocking);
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
                let press = match me.state {
                    CharacterState::Attacking(Move::Jab) => Some(Press::Light),
                    CharacterState::Attacking(Move::Cross) if me.meter >= 1.0 => Some(Press::Super),
                    CharacterState::Attacking(Move::Cross) => Some(finisher),
                    _ => None,
                };
                (
                    DVec2::ZERO,
                    press.filter(|_| matches!(opponent.state, CharacterState::HitStun(_))),
                )
            }
            Plan::JumpIn if me.is_grounded() => {
                (toward, Some(Press::Jump).filter(|_| is_free && gap_m < CROSS_OVER_M))
            }
            Plan::JumpIn => {
                self.frames_left = 2;
                let is_falling = me.state == CharacterState::Jumping && me.velocity.y < -2.0;
                if is_falling {
                    self.plan = Plan::Advance;
                    self.frames_left = 14;
                }
                (toward, is_falling.then_some(Press::Heavy))
            }
            Plan::AntiAir => {
                let is_near = is_free && gap_m < JAB_M && !opponent.is_grounded();
                (DVec2::ZERO, is_near.then_some(Press::Light))
            }
        };
        Command { movement, block: self.plan == Plan::Guard, press }
    }

    pub(super) fn hash(&self, hash: &mut StateHash) {
        hash.add((self.rng.get_seed(), self.plan, self.frames_left));
    }
}
