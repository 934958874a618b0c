//! The simulation. It takes commands and produces a [`Round`] snapshot. It never reads a camera.

mod combat;
mod command;
mod debounced;
mod enemy;
mod layout;
mod round;
mod route;
mod soldier;
#[cfg(test)]
mod tests;
mod tick;
mod waves;
mod weapon;

use sightline_camera::WorldQuery;
use sightline_sim::tick::{Journal, Outcome, Rules, Setup, SetupError, StateHash};

pub(super) use command::Command;
pub(super) use debounced::Debounced;
pub(super) use enemy::{Enemy, EnemyKind};
pub(super) use layout::{Layout, arena};
pub(super) use round::{Cell, GameEvent, Round};
pub(super) use route::Route;
pub(super) use soldier::{HitMarker, Soldier};
pub(super) use tick::{CORPSE_S, KILLS_TO_WIN};
pub(super) use waves::{WAVES, Waves};
pub(super) use weapon::{WEAPONS, WeaponAction};

use crate::kit::ticks::TickBuffer;

/// The option that makes several players fight the enemy waves instead of each other.
pub(super) const COOP: &str = "coop";

/// The game's rules: the arena, and the round's state at the last two ticks.
pub(super) struct FpsRules {
    pub(super) layout: Layout,
    pub(super) seed: u64,
    pub(super) ticks: TickBuffer<Round>,
}

impl Rules for FpsRules {
    type Command = Command;
    type Snapshot = Round;

    fn new(setup: &Setup) -> Result<Self, SetupError> {
        if setup.level.is_some() || setup.spawn.is_some() {
            return Err("fps needs its own arena's gates and waypoints, so it takes no --level or --spawn: \
                        `adventure` roams any level"
                .into());
        }
        let layout = Layout::build(Self::TICK_S);
        let is_wave_mode = setup.players == 1 || setup.switch(COOP);
        let ticks = TickBuffer::new(Round::new(&layout, setup.players, is_wave_mode, setup.seed));
        Ok(Self { layout, seed: setup.seed, ticks })
    }

    fn restart(&mut self) {
        let Round { soldiers, waves, .. } = &self.ticks.now;
        self.ticks =
            TickBuffer::new(Round::new(&self.layout, soldiers.len(), waves.is_some(), self.seed));
    }

    /// The arena has no rigid bodies, so the physics is only queried and never stepped.
    fn tick(&mut self, commands: &[Command]) {
        let layout = &self.layout;
        let round = self.ticks.advance();
        let dt = Self::TICK_S;
        round.time_s += dt;
        round.rounds.tick(dt);
        for (player, command) in commands.iter().enumerate() {
            round.move_soldier(player, command, layout, dt);
        }
        round.move_enemies(layout, dt);
        round.move_bolts(layout, dt);
        round.update_match(layout);
    }

    fn interpolate(&mut self, alpha: f64, snapshot: &mut Round) {
        self.ticks.interpolate(alpha, snapshot);
    }

    fn journals(round: &mut Round) -> &mut [Journal<impl Sized>] {
        &mut round.journals
    }

    fn world(&self) -> impl WorldQuery + '_ {
        self.layout.physics.camera_world()
    }

    fn outcome(&self, player: usize) -> Outcome {
        self.ticks.now.outcome(player)
    }

    fn hash(&self, hash: &mut StateHash) {
        self.ticks.now.hash(hash);
    }
}
