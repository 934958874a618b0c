//! The simulation: commands in, a [`Round`] out. The ground is flat, and all that is on it is round.

mod combat;
mod command;
mod hero;
mod missile;
mod orders;
mod round;
mod tactics;
#[cfg(test)]
mod tests;
mod troops;
mod unit;
mod vale;

use fastrand::Rng;
use sightline_camera::WorldQuery;
use sightline_sim::level::{CameraRole, Collider, Level, Shape};
use sightline_sim::physics::Physics;
use sightline_sim::scene::FadeId;
use sightline_sim::tick::{Outcome, Rules, Setup, SetupError, StateHash};

pub(super) use combat::STARFALL_S;
pub(super) use command::{Command, Order};
pub(super) use hero::{ABILITIES, LANCE, STARFALL};
pub(super) use missile::Flight;
pub(super) use round::{HEROES, Happening, Round, STRUCTURES};
pub(super) use tactics::{Tactician, Wits};
pub(super) use troops::LINGER_S;
pub(super) use unit::{Kind, Team, Unit};
pub(super) use vale::Vale;

use crate::kit::ticks::Ticks;

/// The option that hands every hero to the computer.
pub(super) const SPECTATE: &str = "spectate";

/// The heroes that nobody plays.
const COMPUTER: Wits = Wits { think_ticks: 12, miss_m: 1.6, alertness: 0.3 };

/// The vale, with each structure as something that fades when it hides a hero.
pub(super) fn level() -> Level {
    let mut level = vale::level();
    let round = Round::new(&Vale::read(&level), 0);
    level.colliders.extend(STRUCTURES.map(|slot| {
        let (unit, breed) = (&round.units[slot], round.units[slot].kind.breed());
        let (radius_m, height_m) = (breed.radius_m as f32 / 2.0, breed.height_m as f32);
        Collider::new(Shape::Cylinder { radius_m, height_m }, unit.point(0.5))
            .with_role(CameraRole::Fadeable(structure_fade(slot)))
    }));
    level
}

/// Clear of the names that a level gives its trees.
pub(super) const fn structure_fade(slot: usize) -> FadeId {
    FadeId((1 << 32) + slot as u64)
}

/// A match: the map, the round as of the last two ticks, and the computer's heroes.
pub(super) struct Siege {
    pub(super) level: Level,
    pub(super) vale: Vale,
    pub(super) seed: u64,
    pub(super) ticks: Ticks<Round>,
    /// It is never stepped: only the cameras ask it anything.
    physics: Physics,
    /// How many heroes take their commands from players.
    people: usize,
    tacticians: [Tactician; HEROES],
    rng: Rng,
}

fn tacticians(seed: u64) -> [Tactician; HEROES] {
    std::array::from_fn(|slot| Tactician::new(slot, COMPUTER, seed))
}

impl Rules for Siege {
    const TICK_HZ: u32 = 30;

    type Command = Command;
    type Snapshot = Round;

    fn new(setup: &Setup) -> Result<Self, SetupError> {
        setup.refuse_level("moba is played in its own vale")?;
        let (level, seed) = (level(), setup.seed);
        let (vale, physics) = (Vale::read(&level), Physics::new(&level, Self::TICK_S));
        let people = if setup.switch(SPECTATE) { 0 } else { setup.players };
        let (ticks, rng) = (Ticks::new(Round::new(&vale, people)), Rng::with_seed(seed));
        Ok(Self { level, vale, seed, ticks, physics, people, tacticians: tacticians(seed), rng })
    }

    fn restart(&mut self) {
        self.ticks = Ticks::new(Round::new(&self.vale, self.people));
        (self.tacticians, self.rng) = (tacticians(self.seed), Rng::with_seed(self.seed));
    }

    fn tick(&mut self, commands: &[Command]) {
        let (round, vale, dt) = (self.ticks.advance(), &self.vale, Self::TICK_S);
        let commands: [Command; HEROES] = std::array::from_fn(|slot| match slot < self.people {
            true => commands[slot],
            false => self.tacticians[slot].command(round, vale),
        });
        round.tick += 1;
        round.time_s = f64::from(round.tick) * dt;
        if round.winner.is_none() {
            round.send_waves(vale, &mut self.rng, dt);
        }
        round.fly_missiles(dt);
        round.land_stars(dt);
        (0..HEROES).for_each(|slot| round.run_hero(slot, &commands[slot], vale, dt));
        round.run_minions(vale, dt);
        round.run_structures(vale);
    }

    fn interpolate(&mut self, alpha: f64, snapshot: &mut Round) {
        self.ticks.show(alpha, snapshot);
    }

    fn world(&self) -> impl WorldQuery + '_ {
        self.physics.camera_world()
    }

    fn outcome(&self, player: usize) -> Outcome {
        match self.ticks.now.winner {
            None => Outcome::Running,
            Some(team) if team == Team::of_hero(player) => Outcome::Won,
            Some(_) => Outcome::Lost,
        }
    }

    fn hash(&self, hash: &mut StateHash) {
        self.ticks.now.hash(hash);
    }
}
