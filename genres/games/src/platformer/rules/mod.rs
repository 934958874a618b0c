//! The simulation: commands in, a [`Round`] out. Nothing here knows that there is a camera.

mod body;
mod clockwork;
mod command;
mod course;
mod hero;
mod marks;
mod room;
mod round;
#[cfg(test)]
mod tests;

use glam::{DVec2, DVec3};
use sightline_camera::WorldQuery;
use sightline_sim::physics::Physics;
use sightline_sim::tick::{Outcome, Rules, Setup, SetupError, StateHash};

pub(super) use body::{Body, Feat};
pub(super) use clockwork::{Hazard, Kind};
pub(super) use command::Command;
pub(super) use course::{BACK_M, Course, FRONT_M, Ornament, SEA_M, Tile};
pub(super) use hero::{Hero, Life};
pub(super) use marks::Marks;
pub(super) use room::{Room, Stone};
pub(super) use round::{Happening, Round};

use crate::kit::ticks::Ticks;

/// The option that has the players share a screen.
pub(super) const COOP: &str = "coop";

/// A match: the course, and the round as of the last two ticks.
pub(super) struct Journey {
    pub(super) course: Course,
    pub(super) ticks: Ticks<Round>,
    /// It is never stepped. Heroes collide with tiles, and this holds them for cameras.
    physics: Physics,
}

impl Rules for Journey {
    type Command = Command;
    type Snapshot = Round;

    fn new(setup: &Setup) -> Result<Self, SetupError> {
        if setup.level.is_some() {
            return Err("platformer is played on tiles, and takes no --level; try adventure".into());
        }
        if setup.switch(COOP) && setup.players < 2 {
            return Err(format!("--{COOP} shares a screen between players: add --players 2").into());
        }
        let mut course = Course::new(setup.seed);
        if let Some(spawn) = setup.spawn {
            course.start = ground_under(&course, spawn)?;
        }
        let ticks = Ticks::new(Round::new(&course, setup.players, setup.switch(COOP)));
        Ok(Self { physics: Physics::new(&course.level(), Self::TICK_S), course, ticks })
    }

    fn restart(&mut self) {
        let last = &self.ticks.now;
        self.ticks = Ticks::new(Round::new(&self.course, last.heroes.len(), last.is_together));
    }

    fn tick(&mut self, commands: &[Command]) {
        self.ticks.advance().tick(commands, &self.course, Self::TICK_S);
    }

    fn interpolate(&mut self, alpha: f64, snapshot: &mut Round) {
        self.ticks.show(alpha, snapshot);
    }

    fn world(&self) -> impl WorldQuery + '_ {
        self.physics.camera_world()
    }

    fn outcome(&self, _player: usize) -> Outcome {
        self.ticks.now.outcome
    }

    fn hash(&self, hash: &mut StateHash) {
        self.ticks.now.hash(hash);
        hash.add_floats(self.course.hazards.iter().map(|hazard| hazard.phase));
        hash.add_floats(self.course.rafts.iter().map(|raft| raft.phase));
    }
}

/// The middle of the first tile at or under `spawn` that a hero can stand on.
fn ground_under(course: &Course, spawn: DVec3) -> Result<DVec2, SetupError> {
    let (x, top) = (spawn.x.floor() as i32, (spawn.y as i32).min(course.size.y));
    let stands = |y: &i32| {
        let is_clear = [*y, y + 1].iter().all(|y| course.tile(x, *y) == Tile::Air);
        is_clear && course.tile(x, y - 1).bears_weight()
    };
    let y = (0..=top).rev().find(stands).ok_or_else(|| {
        let (length, DVec3 { x, y, .. }) = (course.size.x, spawn);
        format!("--spawn: there is no safe ground under {x},{y}; x runs from 0 to {length}")
    })?;
    Ok(DVec2::new(f64::from(x) + 0.5, y.into()))
}
