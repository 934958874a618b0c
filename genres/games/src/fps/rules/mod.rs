//! The simulation: commands in, a [`Round`] out. Nothing here knows that there is a camera.

mod arms;
mod combat;
mod command;
mod course;
mod dwell;
mod foe;
mod round;
mod route;
mod site;
mod soldier;
#[cfg(test)]
mod tests;
mod waves;

use sightline_camera::WorldQuery;
use sightline_sim::tick::{Outcome, Rules, Setup, SetupError, StateHash};

pub(super) use arms::{Task, WEAPONS};
pub(super) use command::Command;
pub(super) use course::{KILLS_TO_WIN, WRECK_S};
pub(super) use dwell::Dwell;
pub(super) use foe::{Foe, Kind};
pub(super) use round::{Bookmark, Cell, Happening, Round};
pub(super) use route::Route;
pub(super) use site::{Site, arena};
pub(super) use soldier::{Mark, Soldier};
pub(super) use waves::{WAVES, Waves};

use crate::kit::ticks::Ticks;

/// The option that has several players fight the machines, and not each other.
pub(super) const COOP: &str = "coop";

/// A match: the arena, and the round as of the last two ticks.
pub(super) struct Battle {
    pub(super) site: Site,
    pub(super) seed: u64,
    pub(super) ticks: Ticks<Round>,
}

impl Rules for Battle {
    type Command = Command;
    type Snapshot = Round;

    fn new(setup: &Setup) -> Result<Self, SetupError> {
        if setup.level.is_some() || setup.spawn.is_some() {
            return Err("fps needs its own arena's gates and waypoints, so it takes no --level or --spawn: \
                        `adventure` roams any level"
                .into());
        }
        let (site, is_siege) =
            (Site::survey(Self::TICK_S), setup.players == 1 || setup.switch(COOP));
        let ticks = Ticks::new(Round::new(&site, setup.players, is_siege, setup.seed));
        Ok(Self { site, seed: setup.seed, ticks })
    }

    fn restart(&mut self) {
        let Round { soldiers, waves, .. } = &self.ticks.now;
        self.ticks = Ticks::new(Round::new(&self.site, soldiers.len(), waves.is_some(), self.seed));
    }

    /// Nothing in the arena is a rigid body, so the physics is only asked, and never stepped.
    fn tick(&mut self, commands: &[Command]) {
        let (site, round, dt) = (&self.site, self.ticks.advance(), Self::TICK_S);
        round.time_s += dt;
        round.rounds.tick(dt);
        for (player, command) in commands.iter().enumerate() {
            round.move_soldier(player, command, site, dt);
        }
        round.move_foes(site, dt);
        round.fly_bolts(site, dt);
        round.referee(site);
    }

    fn interpolate(&mut self, alpha: f64, snapshot: &mut Round) {
        self.ticks.show(alpha, snapshot);
    }

    fn world(&self) -> impl WorldQuery + '_ {
        self.site.physics.camera_world()
    }

    fn outcome(&self, player: usize) -> Outcome {
        self.ticks.now.outcome(player)
    }

    fn hash(&self, hash: &mut StateHash) {
        self.ticks.now.hash(hash);
    }
}
