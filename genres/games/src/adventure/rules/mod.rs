//! The simulation. It takes commands and produces a [`Round`] snapshot. It never reads a camera.

mod boat_riding;
mod bodies;
mod combat;
mod command;
mod conversation;
mod enemy;
mod hero;
mod heroes;
mod layout;
mod moat;
mod relic;
mod round;
#[cfg(test)]
mod tests;

use sightline_camera::WorldQuery;
use sightline_camera::clips::Clip;
use sightline_sim::level::Level;
use sightline_sim::physics::Physics;
use sightline_sim::tick::{Journal, Outcome, Rules, Setup, SetupError, StateHash};

pub(super) use bodies::{COLOSSUS_FADE, GATE_FADE};
pub(super) use command::Command;
pub(super) use conversation::{Conversation, Speaker};
pub(super) use enemy::{AiState, Enemy};
pub(super) use hero::{CharacterState, Hero};
pub(super) use layout::{Layout, keep_level};
pub(super) use moat::Basin;
pub(super) use relic::{Relic, RelicState};
pub(super) use round::{GameEvent, Round, Shockwave};

use crate::kit::site;
use crate::kit::ticks::TickBuffer;
use bodies::Bodies;

/// The option that makes two players share a view.
pub(super) const COOP: &str = "coop";
/// The option that skips the opening clip.
pub(super) const NO_OPENING: &str = "no-opening";

/// The game's rules: the level, its physics, and the round's state at the last two ticks.
pub(super) struct AdventureRules {
    pub(super) layout: Layout,
    pub(super) physics: Physics,
    pub(super) seed: u64,
    pub(super) ticks: TickBuffer<Round>,
    bodies: Bodies,
}

impl AdventureRules {
    fn in_level(level: Level, setup: &Setup) -> Result<Self, SetupError> {
        let (layout, physics) = Layout::build(level, setup, Self::TICK_S)?;
        let ticks = TickBuffer::default();
        let bodies = Bodies::default();
        let mut rules = Self { layout, physics, seed: setup.seed, ticks, bodies };
        rules.restart();
        Ok(rules)
    }
}

impl Rules for AdventureRules {
    type Command = Command;
    type Snapshot = Round;

    fn new(setup: &Setup) -> Result<Self, SetupError> {
        if setup.switch(COOP) && setup.players != 2 {
            return Err(
                format!("--{COOP} shares a view between two players: add --players 2").into()
            );
        }
        let mut rules = Self::in_level(site::load_level(setup, keep_level)?, setup)?;
        // The clip is authored for the keep, and ends behind the first player's default spawn.
        let clip_fits = setup.level.is_none() && setup.spawn.is_none() && setup.players == 1;
        if clip_fits && !setup.switch(NO_OPENING) {
            rules.layout.opening = Some(Clip::from_json(sightline_assets::clips::OPENING)?);
            rules.restart();
        }
        Ok(rules)
    }

    fn restart(&mut self) {
        self.physics.reset();
        self.ticks = TickBuffer::new(Round::new(&self.layout, &self.physics, self.seed));
        self.bodies = Bodies::new(&self.layout.level, &self.ticks.now, &mut self.physics);
    }

    fn tick(&mut self, commands: &[Command]) {
        let Self { layout, physics, ticks, bodies, .. } = self;
        let dt = Self::TICK_S;
        let round = ticks.advance();
        round.time_s += dt;
        round.skip_opening(commands);
        round.update_conversation(commands, dt);
        for (player, command) in commands.iter().enumerate() {
            if !round.is_aboard(player) || command.jump {
                round.move_hero(player, command, bodies, physics, dt);
            }
            round.update_respawn(player, layout, physics);
        }
        round.update_boat(commands, layout, dt);
        round.move_enemies(bodies, physics, layout.kill_plane_y, dt);
        round.move_arrows(physics, dt);
        round.update_shockwave(dt);
        round.collect_relics();
        bodies.move_scripted(round, physics, dt);
        physics.step();
    }

    fn interpolate(&mut self, alpha: f64, snapshot: &mut Round) {
        self.ticks.interpolate(alpha, snapshot);
        self.physics.interpolate(alpha);
        self.bodies.write_snapshot(&self.physics, snapshot);
    }

    fn journals(round: &mut Round) -> &mut [Journal<impl Sized>] {
        std::slice::from_mut(&mut round.journal)
    }

    fn world(&self) -> impl WorldQuery + '_ {
        self.physics.camera_world()
    }

    fn outcome(&self, _player: usize) -> Outcome {
        self.ticks.now.outcome
    }

    fn hash(&self, hash: &mut StateHash) {
        self.ticks.now.hash(hash);
        self.bodies.hash(&self.physics, hash);
    }
}
