//! The simulation. It takes commands and produces a [`Round`]. The ground is flat, and all units
//! and obstacles are circles.

mod combat;
mod command;
mod hero;
mod hero_ai;
mod hero_update;
mod layout;
mod minions;
mod payload;
mod round;
#[cfg(test)]
mod tests;
mod unit;

use fastrand::Rng;
use sightline_camera::WorldQuery;
use sightline_sim::level::{CameraRole, Collider, Level, Shape};
use sightline_sim::physics::Physics;
use sightline_sim::scene::FadeId;
use sightline_sim::tick::{Journal, Outcome, Rules, Setup, SetupError, StateHash};

pub(super) use combat::STARFALL_S;
pub(super) use command::{Command, Order};
pub(super) use hero::{ABILITIES, LANCE, STARFALL};
pub(super) use hero_ai::{AiSkill, HeroAi};
pub(super) use layout::Layout;
pub(super) use minions::CORPSE_S;
pub(super) use payload::ProjectileKind;
pub(super) use round::{GameEvent, HERO_COUNT, Round, STRUCTURES};
pub(super) use unit::{Team, Unit, UnitKind};

use crate::kit::ticks::TickBuffer;

/// The option that makes the computer play every hero.
pub(super) const SPECTATE: &str = "spectate";

/// The skill of computer-controlled heroes.
const COMPUTER_SKILL: AiSkill = AiSkill { decision_ticks: 12, aim_error_m: 1.6, dodge_chance: 0.3 };

/// The level, plus a fadeable collider for each structure, so that it fades when it hides a hero.
pub(super) fn level() -> Level {
    let mut level = layout::level();
    let round = Round::new(&Layout::read(&level), 0);
    level.colliders.extend(STRUCTURES.map(|slot| {
        let unit = &round.units[slot];
        let stats = round.units[slot].kind.stats();
        let radius_m = stats.radius_m as f32 / 2.0;
        let height_m = stats.height_m as f32;
        Collider::new(Shape::Cylinder { radius_m, height_m }, unit.point(0.5))
            .with_role(CameraRole::Fadeable(structure_fade(slot)))
    }));
    level
}

/// A structure's fade id. The offset avoids the ids that the level gives its trees.
pub(super) const fn structure_fade(slot: usize) -> FadeId {
    FadeId((1 << 32) + slot as u64)
}

/// The rules: the map, the round's state at the last two ticks, and the computer's heroes.
pub(super) struct MobaRules {
    pub(super) level: Level,
    pub(super) layout: Layout,
    pub(super) seed: u64,
    pub(super) ticks: TickBuffer<Round>,
    /// Used only for camera queries, so it is never stepped.
    physics: Physics,
    /// How many heroes players control.
    player_count: usize,
    hero_ais: [HeroAi; HERO_COUNT],
    rng: Rng,
}

fn hero_ais(seed: u64) -> [HeroAi; HERO_COUNT] {
    std::array::from_fn(|slot| HeroAi::new(slot, COMPUTER_SKILL, seed))
}

impl Rules for MobaRules {
    const TICK_HZ: u32 = 30;

    type Command = Command;
    type Snapshot = Round;

    fn new(setup: &Setup) -> Result<Self, SetupError> {
        setup.refuse_level("moba is played in its own vale")?;
        let level = level();
        let seed = setup.seed;
        let layout = Layout::read(&level);
        let physics = Physics::new(&level, Self::TICK_S);
        let player_count = if setup.switch(SPECTATE) { 0 } else { setup.players };
        let ticks = TickBuffer::new(Round::new(&layout, player_count));
        let rng = Rng::with_seed(seed);
        Ok(Self {
            level,
            layout,
            seed,
            ticks,
            physics,
            player_count,
            hero_ais: hero_ais(seed),
            rng,
        })
    }

    fn restart(&mut self) {
        self.ticks = TickBuffer::new(Round::new(&self.layout, self.player_count));
        self.hero_ais = hero_ais(self.seed);
        self.rng = Rng::with_seed(self.seed);
    }

    fn tick(&mut self, commands: &[Command]) {
        let round = self.ticks.advance();
        let layout = &self.layout;
        let dt = Self::TICK_S;
        let commands: [Command; HERO_COUNT] =
            std::array::from_fn(|slot| match slot < self.player_count {
                true => commands[slot],
                false => self.hero_ais[slot].command(round, layout),
            });
        round.tick += 1;
        round.time_s = f64::from(round.tick) * dt;
        if round.winner.is_none() {
            round.spawn_waves(layout, &mut self.rng, dt);
        }
        round.update_projectiles(dt);
        round.land_starfalls(dt);
        for (slot, command) in commands.iter().enumerate() {
            round.update_hero(slot, command, layout, dt);
        }
        round.update_minions(layout, dt);
        round.update_structures(layout);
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
