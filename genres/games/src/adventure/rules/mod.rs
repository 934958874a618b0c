//! The simulation: commands in, a [`Round`] out. Nothing here knows that there is a camera.

mod boating;
mod combat;
mod command;
mod foe;
mod furniture;
mod hero;
mod moat;
mod party;
mod relic;
mod round;
mod site;
mod talk;
#[cfg(test)]
mod tests;

use sightline_camera::WorldQuery;
use sightline_camera::clips::Clip;
use sightline_sim::level::Level;
use sightline_sim::physics::Physics;
use sightline_sim::tick::{Outcome, Rules, Setup, SetupError, StateHash};

pub(super) use command::Command;
pub(super) use foe::{Foe, Mood};
pub(super) use furniture::{COLOSSUS_FADE, GATE_FADE};
pub(super) use hero::{Deed, Hero};
pub(super) use moat::Basin;
pub(super) use relic::{Keeping, Relic};
pub(super) use round::{Happening, Round, Shockwave};
pub(super) use site::{Site, keep};
pub(super) use talk::{Speaker, Talk};

use crate::kit::ticks::Ticks;
use furniture::Furniture;

/// The option that has two players share a view.
pub(super) const COOP: &str = "coop";
/// The option that leaves out the opening clip.
pub(super) const NO_OPENING: &str = "no-opening";

/// A match: the level, its physics, and the round as of the last two ticks.
pub(super) struct Quest {
    pub(super) site: Site,
    pub(super) physics: Physics,
    pub(super) seed: u64,
    pub(super) ticks: Ticks<Round>,
    furniture: Furniture,
}

impl Quest {
    fn in_level(level: Level, setup: &Setup) -> Result<Self, SetupError> {
        let (site, physics) = Site::survey(level, setup, Self::TICK_S)?;
        let (ticks, furniture) = Default::default();
        let mut quest = Self { site, physics, seed: setup.seed, ticks, furniture };
        quest.restart();
        Ok(quest)
    }
}

impl Rules for Quest {
    type Command = Command;
    type Snapshot = Round;

    fn new(setup: &Setup) -> Result<Self, SetupError> {
        if setup.switch(COOP) && setup.players != 2 {
            return Err(
                format!("--{COOP} shares a view between two players: add --players 2").into()
            );
        }
        let mut quest = Self::in_level(site::load(setup)?, setup)?;
        // The clip was flown in the keep, and ends behind the first player's own spawn.
        let is_its_scene = setup.level.is_none() && setup.spawn.is_none() && setup.players == 1;
        if is_its_scene && !setup.switch(NO_OPENING) {
            quest.site.opening = Some(Clip::from_json(sightline_assets::clips::OPENING)?);
            quest.restart();
        }
        Ok(quest)
    }

    fn restart(&mut self) {
        self.physics.reset();
        self.ticks = Ticks::new(Round::new(&self.site, &self.physics, self.seed));
        self.furniture = Furniture::new(&self.site.level, &self.ticks.now, &mut self.physics);
    }

    fn tick(&mut self, commands: &[Command]) {
        let Self { site, physics, ticks, furniture, .. } = self;
        let dt = Self::TICK_S;
        let round = ticks.advance();
        round.time_s += dt;
        round.skip_opening(commands);
        round.converse(commands, dt);
        for (player, command) in commands.iter().enumerate() {
            if !round.is_aboard(player) || command.jump {
                round.move_hero(player, command, furniture, physics, dt);
            }
            round.look_after(player, site, physics);
        }
        round.sail(commands, site, dt);
        round.move_foes(furniture, physics, site.abyss_y, dt);
        round.fly_arrows(physics, dt);
        round.spread_shockwave(dt);
        round.gather();
        furniture.follow(round, physics, dt);
        physics.step();
    }

    fn interpolate(&mut self, alpha: f64, snapshot: &mut Round) {
        self.ticks.show(alpha, snapshot);
        self.physics.interpolate(alpha);
        self.furniture.show(&self.physics, snapshot);
    }

    fn world(&self) -> impl WorldQuery + '_ {
        self.physics.camera_world()
    }

    fn outcome(&self, _player: usize) -> Outcome {
        self.ticks.now.outcome
    }

    fn hash(&self, hash: &mut StateHash) {
        self.ticks.now.hash(hash);
        self.furniture.hash(&self.physics, hash);
    }
}
