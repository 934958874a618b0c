//! The traits that a game's simulation implements.

use std::hash::{Hash, Hasher};

use fnv::FnvHasher;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sightline_camera::WorldQuery;

use super::journal::Journal;
use super::setup::{Setup, SetupError};
use crate::motion::WaterReport;

/// A game's simulation. It takes commands, and gives a snapshot and a state hash. It owns its
/// physics.
#[doc(alias = "GameMode", alias = "FixedUpdate")]
pub trait Rules: Sized + 'static {
    /// The tick rate, in ticks per second of game time.
    const TICK_HZ: u32 = 60;
    /// The length of a tick.
    const TICK_S: f64 = 1.0 / Self::TICK_HZ as f64;

    /// One player's input for one tick.
    type Command: Command;
    /// All the state that is presented in one frame.
    type Snapshot: Default;

    /// Builds the level and starts the first round.
    fn new(setup: &Setup) -> Result<Self, SetupError>;

    /// Starts the round again in the same level.
    fn restart(&mut self);

    /// Runs one tick, with a command for each player: first the rules, then the physics.
    fn tick(&mut self, commands: &[Self::Command]);

    /// Overwrites `snapshot` with the state `alpha` (0 to 1) of the way from the previous tick to
    /// the last one, and moves the colliders of [`world`](Self::world) to match.
    ///
    /// It runs once per frame, so it must change nothing that a later tick reads.
    fn interpolate(&mut self, alpha: f64, snapshot: &mut Self::Snapshot);

    /// What cameras collide with, as of the last [`interpolate`](Self::interpolate).
    fn world(&self) -> impl WorldQuery + '_;

    /// The round's outcome for `player`.
    fn outcome(&self, player: usize) -> Outcome;

    /// Adds to `hash` all the state that affects later ticks.
    fn hash(&self, hash: &mut StateHash);

    /// Game seconds per real second until the next tick, for hit-stop and slow motion.
    ///
    /// The clock stretches that tick, so the effect lasts as long at every frame rate. Values
    /// outside 1/64 to 8 are clamped.
    fn time_scale(&self) -> f64 {
        1.0
    }

    /// How the match's simulated water has behaved so far, if it has any.
    fn water(&self) -> Option<WaterReport> {
        None
    }

    /// The event journals in `snapshot`, always in the same order. After each
    /// [`interpolate`](Self::interpolate), the engine marks their [new events](Journal::new_events).
    ///
    /// For one journal, return `std::slice::from_mut(&mut snapshot.journal)`.
    fn journals(_snapshot: &mut Self::Snapshot) -> &mut [Journal<impl Sized>] {
        <&mut [Journal<()>]>::default()
    }
}

/// A player's intent for one tick, in world space. The default is to do nothing.
pub trait Command: Clone + Default + PartialEq + Serialize + DeserializeOwned {
    /// Clears one-shot input (a jump, an order) and keeps held input (a direction).
    ///
    /// Frames and ticks do not line up, so a press is latched in the command until a tick consumes
    /// it.
    fn clear_presses(&mut self);
}

/// The command of a scene that takes no input.
impl Command for () {
    fn clear_presses(&mut self) {}
}

/// An AI player, which gives the same commands as a human. A replay runs no bots, so the rules must
/// not depend on a bot's state.
pub trait Bot<R: Rules>: 'static {
    /// A bot for `player`, at the start of a round.
    fn new(rules: &R, player: usize) -> Self
    where
        Self: Sized;

    /// Decides the next tick's command.
    fn command(&mut self, rules: &R) -> R::Command;
}

impl<R: Rules<Command = ()>> Bot<R> for () {
    fn new(_: &R, _: usize) {}

    fn command(&mut self, _: &R) {}
}

/// A round's outcome for one player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// Not decided yet.
    #[default]
    Running,
    /// The player has won.
    Won,
    /// The player has lost.
    Lost,
}

/// A hash of simulation state, for detecting desyncs. It is repeatable on one platform.
#[derive(Default)]
pub struct StateHash(FnvHasher);

impl StateHash {
    /// Adds anything discrete: counts, flags, enums, or tuples and slices of them.
    pub fn add(&mut self, value: impl Hash) {
        value.hash(&mut self.0);
    }

    /// Adds floats bit for bit: `hash.add_floats(position.to_array())`.
    pub fn add_floats(&mut self, values: impl IntoIterator<Item = impl Into<f64>>) {
        for value in values {
            self.0.write_u64(value.into().to_bits());
        }
    }

    /// The hash of everything added so far.
    pub fn finish(&self) -> u64 {
        self.0.finish()
    }
}
