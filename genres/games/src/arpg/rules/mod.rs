//! The simulation: commands in, a [`Round`] out. Nothing here sees a camera.

mod breeds;
mod combat;
mod command;
mod hero;
mod horde;
mod loot;
mod monster;
mod muster;
mod party;
mod prize;
mod round;
mod terrain;
#[cfg(test)]
mod tests;

use glam::DVec2;
use sightline_camera::WorldQuery;
use sightline_sim::level::Level;
use sightline_sim::physics::Physics;
use sightline_sim::tick::{Outcome, Rules, Setup, SetupError, StateHash};

pub(super) use breeds::{Attack, Kind};
pub(super) use combat::{CLEAVE, NOVA};
pub(super) use command::{Command, Deed, Order};
pub(super) use hero::Hero;
pub(super) use monster::{Monster, Mood};
pub(super) use party::TETHER;
pub(super) use prize::{Cache, Drop, Prize};
pub(super) use round::{Chapter, Danger, Happening, Round, Shot};

use super::dungeon::{self, Plan, VAULTS};
use crate::kit::grid::Grid;
use crate::kit::ticks::Ticks;
use terrain::Route;

/// The gate falls once every hero who stands is this far inside the throne room.
const THRESHOLD_M: f64 = 1.5;
/// How long after the king's fall the match is won.
const AFTERMATH_S: f64 = 2.5;

/// A match: the dungeon, and the round as of the last two ticks.
pub(super) struct Delve {
    pub(super) plan: Plan,
    pub(super) level: Level,
    pub(super) grid: Grid,
    pub(super) ticks: Box<Ticks<Round>>,
    /// Only cameras ask it anything: everyone walks on the grid.
    physics: Physics,
    /// The monsters' route, and then one for each player.
    routes: Vec<Route>,
    seed: u64,
}

impl Delve {
    fn set_gate(&mut self, open: bool) {
        let gate = self.plan.gate;
        // Its two ends are always within a wall's clearance.
        let half = gate.half.min(DVec2::splat(dungeon::DOOR_HALF_M - 0.5));
        self.grid.set_open(gate.center, half, open);
        self.routes.iter_mut().for_each(Route::forget);
    }

    fn follow_the_story(&mut self) {
        let (round, floor) = (&mut self.ticks.now, self.plan.throne_room().floor);
        let (time_s, is_slain) =
            (round.time_s, round.king().is_none_or(|it| !it.health.is_alive()));
        let next = match round.chapter {
            Chapter::Won | Chapter::Lost => return,
            Chapter::KingSlain if time_s - round.chapter_at_s >= AFTERMATH_S => Chapter::Won,
            Chapter::Showdown if is_slain => Chapter::KingSlain,
            Chapter::KingSlain => return,
            _ if round.standing().next().is_none() => Chapter::Lost,
            Chapter::Seals if round.seals >= VAULTS as u32 => Chapter::GateOpen,
            Chapter::GateOpen if round.standing().all(|it| floor.holds(it.at(), THRESHOLD_M)) => {
                Chapter::Showdown
            }
            _ => return,
        };
        round.open(next);
        match next {
            Chapter::Showdown => {
                round.monsters.last_mut().into_iter().for_each(|it| it.turn(Mood::Waking, time_s));
                round.note(floor.center, 0.2, Happening::Roared);
            }
            Chapter::KingSlain => {
                let awake = round.monsters.iter_mut().filter(|it| it.is_awake());
                awake.for_each(|it| it.turn(Mood::Slain, time_s));
                (round.shots, round.meteors) = Default::default();
                round.revive(0.0, &self.grid);
            }
            Chapter::Won => {
                for hero in round.heroes.iter_mut().filter(|hero| hero.stands()) {
                    hero.way = DVec2::ONE.normalize();
                    hero.begin(Deed::Cheer, time_s);
                }
            }
            _ => {}
        }
        self.set_gate(next == Chapter::GateOpen);
    }
}

impl Rules for Delve {
    type Command = Command;
    type Snapshot = Round;

    fn new(setup: &Setup) -> Result<Self, SetupError> {
        if setup.level.is_some() || setup.spawn.is_some() {
            return Err("arpg lays out its own dungeon, so it takes no --level or --spawn: \
                        choose another with --seed"
                .into());
        }
        let plan = Plan::new(setup.seed);
        let (level, grid) = (dungeon::build(&plan, setup.seed), terrain::survey(&plan));
        let mut delve = Self {
            physics: Physics::new(&level, Self::TICK_S),
            routes: (0..=setup.players).map(|_| Route::new(&grid)).collect(),
            ticks: Box::default(),
            seed: setup.seed,
            plan,
            level,
            grid,
        };
        delve.restart();
        Ok(delve)
    }

    fn restart(&mut self) {
        *self.ticks = Ticks::new(Round::new(&self.plan, self.routes.len() - 1, self.seed));
        self.set_gate(false);
    }

    fn tick(&mut self, commands: &[Command]) {
        let (round, grid, dt) = (self.ticks.advance(), &self.grid, Self::TICK_S);
        round.time_s += dt;
        for (player, (command, route)) in commands.iter().zip(&mut self.routes[1..]).enumerate() {
            round.move_hero(player, command, (grid, route), dt);
            if round.heroes[player].stands() {
                round.gather(player, grid);
            }
        }
        round.move_monsters(&self.plan, grid, &mut self.routes[0], dt);
        round.fly_shots(grid, dt);
        round.revive(Hero::REVIVAL_S, grid);
        self.follow_the_story();
    }

    fn interpolate(&mut self, alpha: f64, snapshot: &mut Round) {
        self.ticks.show(alpha, snapshot);
    }

    fn world(&self) -> impl WorldQuery + '_ {
        self.physics.camera_world()
    }

    fn outcome(&self, _player: usize) -> Outcome {
        self.ticks.now.outcome()
    }

    fn hash(&self, hash: &mut StateHash) {
        self.ticks.now.hash(hash);
    }
}
