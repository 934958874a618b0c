//! The simulation. It takes commands and produces a [`Round`] snapshot. It never reads a camera.

mod command;
mod layout;
mod round;
mod stalker;
mod stalker_ai;
mod survivor;

use sightline_camera::WorldQuery;
use sightline_sim::tick::{Journal, Outcome, Rules, Setup, SetupError, StateHash};

pub(super) use command::Command;
pub(super) use layout::Layout;
pub(super) use round::{GameEvent, Interaction, Round};
pub(super) use stalker::{AiState, Stalker};
pub(super) use survivor::{CharacterState, Survivor};

use crate::kit::grid::FlowField;
use crate::kit::ticks::TickBuffer;

/// The option that starts every player and bot with tank controls.
pub(super) const TANK: &str = "tank";

/// The game's rules: the mansion, and the round's state at the last two ticks.
pub(super) struct HorrorRules {
    pub(super) layout: Layout,
    pub(super) ticks: TickBuffer<Round>,
    pub(super) setup: Setup,
    /// The stalker's flow field.
    route: FlowField,
}

impl Rules for HorrorRules {
    type Command = Command;
    type Snapshot = Round;

    fn new(setup: &Setup) -> Result<Self, SetupError> {
        let layout = Layout::build(setup, Self::TICK_S)?;
        let route = FlowField::new(&layout.floor);
        let mut rules = Self { layout, ticks: TickBuffer::default(), setup: setup.clone(), route };
        rules.restart();
        Ok(rules)
    }

    fn restart(&mut self) {
        self.ticks =
            TickBuffer::new(Round::new(&mut self.layout, self.setup.players, self.setup.seed));
    }

    fn tick(&mut self, commands: &[Command]) {
        let round = self.ticks.advance();
        round.time_s += Self::TICK_S;
        for (player, command) in commands.iter().enumerate() {
            round.move_survivor(player, *command, &mut self.layout, Self::TICK_S);
        }
        round.update_stalker(&self.layout, &mut self.route, Self::TICK_S);
        round.update_outcome();
    }

    fn interpolate(&mut self, alpha: f64, snapshot: &mut Round) {
        self.ticks.interpolate(alpha, snapshot);
    }

    fn journals(round: &mut Round) -> &mut [Journal<impl Sized>] {
        std::slice::from_mut(&mut round.journal)
    }

    fn world(&self) -> impl WorldQuery + '_ {
        self.layout.physics.camera_world()
    }

    fn outcome(&self, _player: usize) -> Outcome {
        self.ticks.now.outcome
    }

    fn hash(&self, hash: &mut StateHash) {
        self.ticks.now.hash(hash);
    }
}
