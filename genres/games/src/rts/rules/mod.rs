//! The simulation: armies capture wells, buy squads with ore, and fight until one base is left.

mod army_ai;
mod command;
mod economy;
mod kinds;
mod orders;
mod round;
mod terrain;
#[cfg(test)]
mod tests;
mod unit;
mod unit_update;

use std::rc::Rc;

use sightline_camera::WorldQuery;
use sightline_sim::level::Level;
use sightline_sim::physics::Physics;
use sightline_sim::tick::{Outcome, Rules, Setup, SetupError, StateHash};

pub(super) use army_ai::{AiSettings, ArmyAi};
pub(super) use command::{Command, Order, Selection};
pub(super) use economy::{BUILD_S, CAPTURE_RADIUS_M, IssuedOrder, Well};
pub(super) use kinds::{BLAST_RADIUS_M, SHELL_FLIGHT_S, UnitKind};
use orders::OrderTable;
use round::MatchSettings;
pub(super) use round::{Round, robust_center, weighted_robust_center};
pub(super) use terrain::{CORNERS, Terrain, mirrored};
pub(super) use unit::{Unit, WRECK_S};
use unit_update::UnitUpdater;

use crate::kit::grid::Grid;
use crate::kit::ticks::TickBuffer;

/// The names of the game's options.
pub(super) const UNITS_OPTION: &str = "units";
pub(super) const MELEE_OPTION: &str = "melee";

/// Each side's starting units, unless `--units` is given.
const UNITS_PER_SIDE: usize = 32;
/// The limit on `--units`, which counts all sides.
pub(super) const MAX_UNITS: usize = 20_000;

/// The computer gives orders less often than the bot, and waits longer before its first attack.
const COMPUTER_SETTINGS: AiSettings = AiSettings {
    order_interval_s: 7.0,
    attack_ratio: 1.6,
    earliest_attack_s: 110.0,
    latest_attack_s: 220.0,
};

pub(super) struct RtsRules {
    pub(super) terrain: Rc<Terrain>,
    pub(super) seed: u64,
    /// The terrain, for camera queries only. It is never stepped.
    physics: Physics,
    grid: Grid,
    start: Round,
    ticks: TickBuffer<Round>,
    orders: Vec<OrderTable>,
    unit_updater: UnitUpdater,
    computer: Option<ArmyAi>,
}

impl RtsRules {
    pub(super) fn round(&self) -> &Round {
        &self.ticks.now
    }
}

impl Rules for RtsRules {
    const TICK_HZ: u32 = unit_update::TICK_HZ;

    type Command = Command;
    type Snapshot = Round;

    fn new(setup: &Setup) -> Result<Self, SetupError> {
        setup.refuse_level("rts is played on its own island")?;
        let units = setup.option(UNITS_OPTION)?.unwrap_or(UNITS_PER_SIDE * setup.players.max(2));
        if units > MAX_UNITS {
            return Err(
                format!("--{UNITS_OPTION} is {units}, and can be at most {MAX_UNITS}").into()
            );
        }
        let terrain = Terrain::new(setup.seed, units);
        let mut grid = terrain.grid();
        let mut level = Level::default();
        level.colliders.push(terrain.collider());
        let settings =
            MatchSettings { players: setup.players, units, melee: setup.switch(MELEE_OPTION) };
        let start = Round::new(settings, &terrain, &mut grid);
        let mut rules = Self {
            seed: setup.seed,
            physics: Physics::new(&level, Self::TICK_S),
            ticks: TickBuffer::default(),
            orders: Vec::new(),
            unit_updater: UnitUpdater::new(&terrain, start.units.len()),
            computer: None,
            terrain: Rc::new(terrain),
            grid,
            start,
        };
        rules.restart();
        Ok(rules)
    }

    fn restart(&mut self) {
        let sides = &self.start.sides;
        self.ticks = TickBuffer::new(self.start.clone());
        self.orders =
            (0..sides.len()).map(|side| OrderTable::new(side, &self.start, &self.grid)).collect();
        let computer = sides.iter().position(|side| side.is_computer);
        self.computer = computer.map(|side| ArmyAi::new(side, COMPUTER_SETTINGS, self.seed));
    }

    fn tick(&mut self, commands: &[Command]) {
        let round = self.ticks.advance();
        let terrain = &*self.terrain;
        let grid = &self.grid;
        round.time_s += Self::TICK_S;
        let computer_command = self.computer.as_mut().map(|army_ai| army_ai.command(round));
        for (side, command) in commands.iter().chain(&computer_command).enumerate() {
            if !round.base(side).is_alive() {
                continue;
            }
            let orders = &mut self.orders[side];
            orders.apply_command(command, round, terrain, grid);
            let wells = round.wells.iter().filter(|well| well.owner == Some(side));
            round.sides[side].wells = wells.count() as u32;
            if let Some(kind) = round.sides[side].update_production(Self::TICK_S)
                && orders.spawn_squad(kind, round, terrain, grid)
            {
                round.sides[side].finish_squad();
            }
        }
        self.unit_updater.tick(round, &self.orders, terrain, grid);

        // When a base is destroyed, so is its army.
        for side in 0..round.sides.len() {
            if !round.base(side).is_alive() {
                let slots = round.slots(side);
                let time_s = round.time_s;
                for unit in round.units[slots].iter_mut() {
                    unit.health.hurt(f64::MAX, time_s);
                }
            }
        }
    }

    fn interpolate(&mut self, alpha: f64, snapshot: &mut Round) {
        self.ticks.interpolate(alpha, snapshot);
    }

    fn world(&self) -> impl WorldQuery + '_ {
        self.physics.camera_world()
    }

    fn outcome(&self, player: usize) -> Outcome {
        self.round().outcome(player)
    }

    fn hash(&self, hash: &mut StateHash) {
        self.round().hash(hash);
        for orders in &self.orders {
            orders.hash(self.round(), hash);
        }
    }
}
