//! The simulation. It takes commands and produces a [`Round`], and never sees a camera.

mod combat;
mod command;
mod enemy;
mod enemy_kinds;
mod enemy_update;
mod hero;
mod hero_update;
mod items;
mod loot;
mod navigation;
mod round;
mod spawning;
#[cfg(test)]
mod tests;

use glam::DVec2;
use sightline_camera::WorldQuery;
use sightline_sim::level::Level;
use sightline_sim::physics::Physics;
use sightline_sim::tick::{Journal, Outcome, Rules, Setup, SetupError, StateHash};

pub(super) use combat::{CLEAVE, NOVA};
pub(super) use command::{Command, HeroAction, Order};
pub(super) use enemy::{AiState, Enemy};
pub(super) use enemy_kinds::{Attack, EnemyKind};
pub(super) use hero::Hero;
pub(super) use hero_update::TETHER;
pub(super) use items::{Container, Item, Pickup};
pub(super) use round::{DangerZone, GameEvent, Phase, ProjectileKind, Round};

use super::dungeon::{self, Layout, VAULT_COUNT};
use crate::kit::grid::Grid;
use crate::kit::ticks::TickBuffer;
use navigation::PathFinder;

/// The gate closes once every living hero is this far inside the throne room.
const GATE_CLOSE_DEPTH_M: f64 = 1.5;
/// The delay between the king's death and the victory.
const VICTORY_DELAY_S: f64 = 2.5;

/// The rules: the dungeon, and the round's state at the last two ticks.
pub(super) struct ArpgRules {
    pub(super) layout: Layout,
    pub(super) level: Level,
    pub(super) grid: Grid,
    pub(super) ticks: Box<TickBuffer<Round>>,
    /// Used only for camera queries. Characters move on the grid.
    physics: Physics,
    /// The first is shared by all enemies. Then there is one for each player.
    path_finders: Vec<PathFinder>,
    seed: u64,
}

impl ArpgRules {
    fn set_gate(&mut self, open: bool) {
        let gate = self.layout.gate;
        // Leave out the gate's two ends, which are always within a wall's clearance.
        let half = gate.half.min(DVec2::splat(dungeon::DOOR_HALF_WIDTH_M - 0.5));
        self.grid.set_open(gate.center, half, open);
        for path_finder in &mut self.path_finders {
            path_finder.invalidate();
        }
    }

    fn update_phase(&mut self) {
        let round = &mut self.ticks.now;
        let floor = self.layout.throne_room().floor;
        let time_s = round.time_s;
        let is_king_dead = round.king().is_none_or(|it| !it.health.is_alive());
        let next = match round.phase {
            Phase::Won | Phase::Lost => return,
            Phase::BossDefeated if time_s - round.phase_since_s >= VICTORY_DELAY_S => Phase::Won,
            Phase::BossFight if is_king_dead => Phase::BossDefeated,
            Phase::BossDefeated => return,
            _ if round.living_heroes().next().is_none() => Phase::Lost,
            Phase::CollectingSeals if round.seals >= VAULT_COUNT as u32 => Phase::GateOpen,
            Phase::GateOpen
                if round
                    .living_heroes()
                    .all(|it| floor.contains(it.position(), GATE_CLOSE_DEPTH_M)) =>
            {
                Phase::BossFight
            }
            _ => return,
        };
        round.set_phase(next);
        match next {
            Phase::BossFight => {
                if let Some(king) = round.enemies.last_mut() {
                    king.set_state(AiState::Waking, time_s);
                }
                round.log_event(floor.center, 0.2, GameEvent::BossRoar);
            }
            Phase::BossDefeated => {
                let awake = round.enemies.iter_mut().filter(|it| it.is_awake());
                for it in awake {
                    it.set_state(AiState::Dead, time_s);
                }
                round.projectiles = Default::default();
                round.meteors.clear();
                round.revive(0.0, &self.grid);
            }
            Phase::Won => {
                for hero in round.heroes.iter_mut().filter(|hero| hero.is_alive()) {
                    hero.direction = DVec2::ONE.normalize();
                    hero.start_action(HeroAction::Cheer, time_s);
                }
            }
            _ => {}
        }
        self.set_gate(next == Phase::GateOpen);
    }
}

impl Rules for ArpgRules {
    type Command = Command;
    type Snapshot = Round;

    fn new(setup: &Setup) -> Result<Self, SetupError> {
        if setup.level.is_some() || setup.spawn.is_some() {
            return Err("arpg lays out its own dungeon, so it takes no --level or --spawn: \
                        choose another with --seed"
                .into());
        }
        let layout = Layout::new(setup.seed);
        let level = dungeon::build(&layout, setup.seed);
        let grid = navigation::build_grid(&layout);
        let mut rules = Self {
            physics: Physics::new(&level, Self::TICK_S),
            path_finders: (0..=setup.players).map(|_| PathFinder::new(&grid)).collect(),
            ticks: Box::default(),
            seed: setup.seed,
            layout,
            level,
            grid,
        };
        rules.restart();
        Ok(rules)
    }

    fn restart(&mut self) {
        *self.ticks =
            TickBuffer::new(Round::new(&self.layout, self.path_finders.len() - 1, self.seed));
        self.set_gate(false);
    }

    fn tick(&mut self, commands: &[Command]) {
        let round = self.ticks.advance();
        let grid = &self.grid;
        let dt = Self::TICK_S;
        round.time_s += dt;
        for (player, (command, path_finder)) in
            commands.iter().zip(&mut self.path_finders[1..]).enumerate()
        {
            round.update_hero(player, command, (grid, path_finder), dt);
            if round.heroes[player].is_alive() {
                round.collect_pickups(player, grid);
            }
        }
        round.update_enemies(&self.layout, grid, &mut self.path_finders[0], dt);
        round.update_projectiles(grid, dt);
        round.revive(Hero::REVIVE_DELAY_S, grid);
        self.update_phase();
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
        self.ticks.now.outcome()
    }

    fn hash(&self, hash: &mut StateHash) {
        self.ticks.now.hash(hash);
    }
}
