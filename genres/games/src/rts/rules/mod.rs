//! The war: armies take wells, buy squads with their ore, and fight until one base is left.

mod battle;
mod command;
mod economy;
mod general;
mod kinds;
mod orders;
mod round;
mod terrain;
#[cfg(test)]
mod tests;
mod unit;

use std::rc::Rc;

use sightline_camera::WorldQuery;
use sightline_sim::level::Level;
use sightline_sim::physics::Physics;
use sightline_sim::tick::{Outcome, Rules, Setup, SetupError, StateHash};

use battle::Battle;
pub(super) use command::{Command, Order, Selection};
pub(super) use economy::{BUILD_S, WELL_M, Well};
pub(super) use general::{General, Temper};
pub(super) use kinds::{BLAST_M, Kind, SHELL_S};
use orders::Orders;
use round::Muster;
pub(super) use round::{Round, heart_of};
pub(super) use terrain::{CORNERS, Terrain, mirrored};
pub(super) use unit::{Unit, WRECK_S};

use crate::kit::grid::Grid;
use crate::kit::ticks::Ticks;

/// The game's own options.
pub(super) const UNITS: &str = "units";
pub(super) const MELEE: &str = "melee";

/// Units at the start: for each side unless `--units` is given, and at most in all.
const UNITS_A_SIDE: usize = 32;
const MOST_UNITS: usize = 20_000;

/// The computer is slow to give orders, and slower still to go for a base.
const COMPUTER: Temper = Temper { ponders_s: 7.0, odds: 1.6, patience_s: (110.0, 220.0) };

pub(super) struct War {
    pub(super) terrain: Rc<Terrain>,
    pub(super) seed: u64,
    /// It is never stepped: it is the ground that cameras feel.
    physics: Physics,
    grid: Grid,
    start: Round,
    ticks: Ticks<Round>,
    orders: Vec<Orders>,
    battle: Battle,
    computer: Option<General>,
}

impl War {
    pub(super) fn round(&self) -> &Round {
        &self.ticks.now
    }
}

impl Rules for War {
    const TICK_HZ: u32 = battle::TICK_HZ;

    type Command = Command;
    type Snapshot = Round;

    fn new(setup: &Setup) -> Result<Self, SetupError> {
        setup.refuse_level("rts is played on its own island")?;
        let units = setup.option(UNITS)?.unwrap_or(UNITS_A_SIDE * setup.players.max(2));
        if units > MOST_UNITS {
            return Err(format!("--{UNITS} is {units}, and can be at most {MOST_UNITS}").into());
        }
        let terrain = Terrain::new(setup.seed, units);
        let (mut grid, mut level) = (terrain.grid(), Level::default());
        level.colliders.push(terrain.collider());
        let muster = Muster { players: setup.players, units, melee: setup.switch(MELEE) };
        let start = Round::open(muster, &terrain, &mut grid);
        let mut war = Self {
            seed: setup.seed,
            physics: Physics::new(&level, Self::TICK_S),
            ticks: Ticks::default(),
            orders: Vec::new(),
            battle: Battle::new(&terrain, start.units.len()),
            computer: None,
            terrain: Rc::new(terrain),
            grid,
            start,
        };
        war.restart();
        Ok(war)
    }

    fn restart(&mut self) {
        let sides = &self.start.sides;
        self.ticks = Ticks::new(self.start.clone());
        self.orders =
            (0..sides.len()).map(|side| Orders::new(side, &self.start, &self.grid)).collect();
        let computer = sides.iter().position(|side| side.is_computer);
        self.computer = computer.map(|side| General::new(side, COMPUTER, self.seed));
    }

    fn tick(&mut self, commands: &[Command]) {
        let (round, terrain, grid) = (self.ticks.advance(), &*self.terrain, &self.grid);
        round.time_s += Self::TICK_S;
        let computers = self.computer.as_mut().map(|general| general.command(round));
        for (side, command) in commands.iter().chain(&computers).enumerate() {
            if !round.base(side).is_alive() {
                continue;
            }
            let orders = &mut self.orders[side];
            orders.obey(command, round, terrain, grid);
            let wells = round.wells.iter().filter(|well| well.owner == Some(side));
            round.sides[side].wells = wells.count() as u32;
            if let Some(kind) = round.sides[side].work(Self::TICK_S)
                && orders.deploy(kind, round, terrain, grid)
            {
                round.sides[side].deliver();
            }
        }
        self.battle.tick(round, &self.orders, terrain, grid);

        // An army falls with its base.
        for side in 0..round.sides.len() {
            if !round.base(side).is_alive() {
                let (slots, time_s) = (round.slots(side), round.time_s);
                round.units[slots]
                    .iter_mut()
                    .for_each(|unit| _ = unit.health.hurt(f64::MAX, time_s));
            }
        }
    }

    fn interpolate(&mut self, alpha: f64, snapshot: &mut Round) {
        self.ticks.show(alpha, snapshot);
    }

    fn world(&self) -> impl WorldQuery + '_ {
        self.physics.camera_world()
    }

    fn outcome(&self, player: usize) -> Outcome {
        self.round().outcome(player)
    }

    fn hash(&self, hash: &mut StateHash) {
        self.round().hash(hash);
        self.orders.iter().for_each(|orders| orders.hash(self.round(), hash));
    }
}
