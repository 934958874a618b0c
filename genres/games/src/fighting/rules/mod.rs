//! The simulation. It takes commands and produces a [`Fight`] snapshot. It never reads a camera.
//!
//! There are no rigid bodies. Fighters are points on a round floor, and an attack's hitbox is a box
//! of offsets, so every exchange is exact to the frame.

mod ai;
mod combat;
mod command;
mod fight;
mod fighter;
mod moves;
pub(super) mod ring;
#[cfg(test)]
mod tests;

use sightline_camera::WorldQuery;
use sightline_sim::level::Level;
use sightline_sim::physics::Physics;
use sightline_sim::tick::{Journal, MAX_PLAYERS, Outcome, Rules, Setup, SetupError, StateHash};
use smallvec::SmallVec;

pub(super) use ai::{Difficulty, FighterAi};
pub(super) use combat::{SUPER_COMBO_FRAMES, SUPER_HIT_FRAMES, SUPER_HITS, SUPER_STARTUP_FRAMES};
pub(super) use command::{Command, Press};
pub(super) use fight::{Fight, GameEvent, Highlight};
pub(super) use fighter::{CharacterState, Fighter};
pub(super) use moves::Move;

use crate::kit::ticks::TickBuffer;

/// The option that sets the computer's difficulty, and its default.
pub(super) const DIFFICULTY: &str = "difficulty";
const DEFAULT_DIFFICULTY: usize = 2;

/// The game's rules: the arena, and the fight's state at the last two ticks.
pub(super) struct FightingRules {
    pub(super) level: Level,
    pub(super) seed: u64,
    pub(super) fight: TickBuffer<Fight>,
    /// Used only for camera queries, and never stepped.
    physics: Physics,
    /// The opponent in a one-player game. Its random state survives a restart, so each match
    /// differs.
    computer: Option<FighterAi>,
}

impl Rules for FightingRules {
    type Command = Command;
    type Snapshot = Fight;

    fn new(setup: &Setup) -> Result<Self, SetupError> {
        setup.refuse_level("fighting is played in its own ring")?;
        let difficulty = setup.option::<usize>(DIFFICULTY)?;
        if difficulty.is_some() && setup.players > 1 {
            return Err(format!("--{DIFFICULTY} sets the computer opponent, which only one player has: leave out --players").into());
        }
        let settings = Difficulty::LEVELS
            .get(difficulty.unwrap_or(DEFAULT_DIFFICULTY).wrapping_sub(1))
            .ok_or_else(|| format!("--{DIFFICULTY} is 1, 2 or 3"))?;
        let level = ring::shrine();
        Ok(Self {
            physics: Physics::new(&level, Self::TICK_S),
            level,
            seed: setup.seed,
            fight: TickBuffer::new(Fight::new(setup.players.max(2))),
            computer: (setup.players == 1).then(|| FighterAi::new(1, settings.clone(), setup.seed)),
        })
    }

    fn restart(&mut self) {
        self.fight = TickBuffer::new(Fight::new(self.fight.now.fighters.len()));
    }

    fn tick(&mut self, commands: &[Command]) {
        let fight = self.fight.advance();
        let mut commands = SmallVec::<[_; MAX_PLAYERS]>::from_slice(commands);
        commands.extend(self.computer.as_mut().map(|computer| computer.command(fight)));
        fight.tick(&commands, Self::TICK_S);
    }

    fn interpolate(&mut self, alpha: f64, snapshot: &mut Fight) {
        self.fight.interpolate(alpha, snapshot);
    }

    fn journals(fight: &mut Fight) -> &mut [Journal<impl Sized>] {
        std::slice::from_mut(&mut fight.journal)
    }

    fn world(&self) -> impl WorldQuery + '_ {
        self.physics.camera_world()
    }

    fn outcome(&self, player: usize) -> Outcome {
        self.fight.now.rounds.outcome(player)
    }

    fn hash(&self, hash: &mut StateHash) {
        self.fight.now.hash(hash);
        if let Some(computer) = &self.computer {
            computer.hash(hash);
        }
    }

    fn time_scale(&self) -> f64 {
        self.fight.now.time_scale(Self::TICK_S)
    }
}
