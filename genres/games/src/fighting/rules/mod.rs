//! The simulation: commands in, a [`Bout`] out. Nothing here knows that there is a camera.
//!
//! It simulates no rigid bodies. Fighters are points on a round floor, and a blow is a box of offsets,
//! so that every exchange comes out to the frame.

mod bout;
mod combat;
mod command;
mod fighter;
mod moves;
pub(super) mod ring;
mod tactics;
#[cfg(test)]
mod tests;

use sightline_camera::WorldQuery;
use sightline_sim::level::Level;
use sightline_sim::physics::Physics;
use sightline_sim::tick::{MAX_PLAYERS, Outcome, Rules, Setup, SetupError, StateHash};
use smallvec::SmallVec;

pub(super) use bout::{Bout, Happening, Highlight};
pub(super) use combat::{BEAT_FRAMES, BEATS, CHARGE_FRAMES, FLURRY_FRAMES};
pub(super) use command::{Command, Press};
pub(super) use fighter::{Deed, Fighter};
pub(super) use moves::Move;
pub(super) use tactics::{Skill, Tactics};

use crate::kit::ticks::Ticks;

/// The option that says how well the computer fights, and its usual value.
pub(super) const DIFFICULTY: &str = "difficulty";
const USUAL_DIFFICULTY: usize = 2;

/// A match: the stage, and the bout as of the last two ticks.
pub(super) struct Contest {
    pub(super) level: Level,
    pub(super) seed: u64,
    pub(super) bout: Ticks<Bout>,
    /// It is never stepped: only cameras ask it anything.
    physics: Physics,
    /// A lone player's opponent. It learns nothing, but never fights the same match twice running.
    rival: Option<Tactics>,
}

impl Rules for Contest {
    type Command = Command;
    type Snapshot = Bout;

    fn new(setup: &Setup) -> Result<Self, SetupError> {
        setup.refuse_level("fighting is played in its own ring")?;
        let difficulty = setup.option::<usize>(DIFFICULTY)?;
        if difficulty.is_some() && setup.players > 1 {
            return Err(format!("--{DIFFICULTY} is the computer's: leave out --players").into());
        }
        let skill = Skill::RIVALS
            .get(difficulty.unwrap_or(USUAL_DIFFICULTY).wrapping_sub(1))
            .ok_or_else(|| format!("--{DIFFICULTY} is 1, 2 or 3"))?;
        let level = ring::shrine();
        Ok(Self {
            physics: Physics::new(&level, Self::TICK_S),
            level,
            seed: setup.seed,
            bout: Ticks::new(Bout::new(setup.players.max(2))),
            rival: (setup.players == 1).then(|| Tactics::new(1, skill.clone(), setup.seed)),
        })
    }

    fn restart(&mut self) {
        self.bout = Ticks::new(Bout::new(self.bout.now.fighters.len()));
    }

    fn tick(&mut self, commands: &[Command]) {
        let bout = self.bout.advance();
        let mut commands = SmallVec::<[_; MAX_PLAYERS]>::from_slice(commands);
        commands.extend(self.rival.as_mut().map(|rival| rival.command(bout)));
        bout.tick(&commands, Self::TICK_S);
    }

    fn interpolate(&mut self, alpha: f64, snapshot: &mut Bout) {
        self.bout.show(alpha, snapshot);
    }

    fn world(&self) -> impl WorldQuery + '_ {
        self.physics.camera_world()
    }

    fn outcome(&self, player: usize) -> Outcome {
        self.bout.now.rounds.outcome(player)
    }

    fn hash(&self, hash: &mut StateHash) {
        self.bout.now.hash(hash);
        self.rival.iter().for_each(|rival| rival.hash(hash));
    }

    fn time_scale(&self) -> f64 {
        self.bout.now.time_scale(Self::TICK_S)
    }
}
