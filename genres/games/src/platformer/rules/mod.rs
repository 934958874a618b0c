//! The simulation. It takes commands and produces a [`Round`] snapshot. It never reads a camera.

mod body;
mod command;
mod hero;
mod index_set;
mod layout;
mod moving_objects;
mod room;
mod round;
#[cfg(test)]
mod tests;

use glam::{DVec2, DVec3};
use sightline_camera::WorldQuery;
use sightline_sim::physics::Physics;
use sightline_sim::tick::{Journal, Outcome, Rules, Setup, SetupError, StateHash};

pub(super) use body::{Body, BodyEvent};
pub(super) use command::Command;
pub(super) use hero::{CharacterState, Hero};
pub(super) use index_set::IndexSet;
pub(super) use layout::{BACK_M, Decoration, FRONT_M, Layout, SEA_M, Tile};
pub(super) use moving_objects::{Hazard, HazardKind};
pub(super) use room::{Room, TileMaterial};
pub(super) use round::{GameEvent, Round};

use crate::kit::ticks::TickBuffer;

/// The option that makes the players share one screen.
pub(super) const COOP: &str = "coop";

/// The game's rules: the layout, and the round's state at the last two ticks.
pub(super) struct PlatformerRules {
    pub(super) layout: Layout,
    pub(super) ticks: TickBuffer<Round>,
    /// Used only for camera queries, and never stepped. Heroes collide with the tiles directly.
    physics: Physics,
}

impl Rules for PlatformerRules {
    type Command = Command;
    type Snapshot = Round;

    fn new(setup: &Setup) -> Result<Self, SetupError> {
        if setup.level.is_some() {
            return Err("platformer is played on tiles, and takes no --level; try adventure".into());
        }
        if setup.switch(COOP) && setup.players < 2 {
            return Err(format!("--{COOP} shares a screen between players: add --players 2").into());
        }
        let mut layout = Layout::new(setup.seed);
        if let Some(spawn) = setup.spawn {
            layout.start = ground_under(&layout, spawn)?;
        }
        let ticks = TickBuffer::new(Round::new(&layout, setup.players, setup.switch(COOP)));
        Ok(Self { physics: Physics::new(&layout.level(), Self::TICK_S), layout, ticks })
    }

    fn restart(&mut self) {
        let last = &self.ticks.now;
        self.ticks =
            TickBuffer::new(Round::new(&self.layout, last.heroes.len(), last.shares_screen));
    }

    fn tick(&mut self, commands: &[Command]) {
        self.ticks.advance().tick(commands, &self.layout, Self::TICK_S);
    }

    fn interpolate(&mut self, alpha: f64, snapshot: &mut Round) {
        self.ticks.interpolate(alpha, snapshot);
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
        hash.add_floats(self.layout.hazards.iter().map(|hazard| hazard.phase));
        hash.add_floats(self.layout.platforms.iter().map(|platform| platform.phase));
    }
}

/// The centre of the first tile at or below `spawn` that a hero can stand on.
fn ground_under(layout: &Layout, spawn: DVec3) -> Result<DVec2, SetupError> {
    let x = spawn.x.floor() as i32;
    let top = (spawn.y as i32).min(layout.size.y);
    let can_stand = |y: &i32| {
        let is_clear = [*y, y + 1].iter().all(|y| layout.tile(x, *y) == Tile::Air);
        is_clear && layout.tile(x, y - 1).is_standable()
    };
    let y = (0..=top).rev().find(can_stand).ok_or_else(|| {
        let length = layout.size.x;
        let DVec3 { x, y, .. } = spawn;
        format!("--spawn: there is no safe ground under {x},{y}; x runs from 0 to {length}")
    })?;
    Ok(DVec2::new(f64::from(x) + 0.5, y.into()))
}
