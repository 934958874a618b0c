//! The simulation: commands in, a [`Round`] out. Nothing here knows that there is a camera.

mod command;
mod guest;
mod haunting;
mod round;
mod site;
mod stalker;

use sightline_camera::WorldQuery;
use sightline_sim::tick::{Outcome, Rules, Setup, SetupError, StateHash};

pub(super) use command::Command;
pub(super) use guest::{Guest, Plight};
pub(super) use round::{Errand, Happening, Round};
pub(super) use site::Site;
pub(super) use stalker::{Mood, Stalker};

use crate::kit::grid::FlowField;
use crate::kit::ticks::Ticks;

/// The option that starts every player, and every bot, on tank controls.
pub(super) const TANK: &str = "tank";

/// A match: the mansion, and the round as of the last two ticks.
pub(super) struct Night {
    pub(super) site: Site,
    pub(super) ticks: Ticks<Round>,
    pub(super) setup: Setup,
    /// The stalker's way to her goal.
    route: FlowField,
}

impl Rules for Night {
    type Command = Command;
    type Snapshot = Round;

    fn new(setup: &Setup) -> Result<Self, SetupError> {
        let site = Site::survey(setup, Self::TICK_S)?;
        let route = FlowField::new(&site.floor);
        let mut night = Self { site, ticks: Ticks::default(), setup: setup.clone(), route };
        night.restart();
        Ok(night)
    }

    fn restart(&mut self) {
        self.ticks = Ticks::new(Round::new(&mut self.site, self.setup.players, self.setup.seed));
    }

    fn tick(&mut self, commands: &[Command]) {
        let round = self.ticks.advance();
        round.time_s += Self::TICK_S;
        for (player, command) in commands.iter().enumerate() {
            round.move_guest(player, *command, &mut self.site, Self::TICK_S);
        }
        round.haunt(&self.site, &mut self.route, Self::TICK_S);
        round.judge();
    }

    fn interpolate(&mut self, alpha: f64, snapshot: &mut Round) {
        self.ticks.show(alpha, snapshot);
    }

    fn world(&self) -> impl WorldQuery + '_ {
        self.site.physics.camera_world()
    }

    fn outcome(&self, _player: usize) -> Outcome {
        self.ticks.now.outcome
    }

    fn hash(&self, hash: &mut StateHash) {
        self.ticks.now.hash(hash);
    }
}
