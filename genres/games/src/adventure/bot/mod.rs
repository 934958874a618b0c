//! The bot. It talks to the warden, fights the enemies that attack it, and collects the relics. In
//! a level with no relics, it wanders.

mod combat;

mod navigator;

use fastrand::Rng;
use glam::{DVec3, Vec3Swizzles};
use sightline_camera::math::Angles;
use sightline_sim::tick::{Bot, Outcome};

use super::rules::{AdventureRules, CharacterState, Command, Relic, RelicState};
use crate::kit::navigation::{self, PathSegment};
use navigator::Navigator;

/// How long the bot waits after the opening, and how long it stops at a vista.
const START_DELAY_S: f64 = 1.0;
const VISTA_S: f64 = 4.0;
/// The bot shoots at a seal from between these two distances.
const SEAL_MIN_RANGE_M: f64 = 5.0;
const SEAL_MAX_RANGE_M: f64 = 10.0;
/// Wandering tests this many random directions, up to this distance, and budgets time at this
/// speed.
const WANDER_TRIES: u32 = 8;
const WANDER_M: f64 = 16.0;
const WANDER_SPEED: f64 = 4.0;
/// Mean number of ticks between random jumps while wandering.
const TICKS_PER_JUMP: u32 = 400;

pub(super) struct AdventureBot {
    player: usize,
    navigator: Navigator,
    rng: Rng,
    /// When the bot stopped at the vista, and when it started to aim.
    vista_since_s: Option<f64>,
    aiming_since_s: Option<f64>,
    /// The current wander destination, and when to pick the next one.
    wander_goal: DVec3,
    wander_until_s: f64,
}

impl Bot<AdventureRules> for AdventureBot {
    fn new(rules: &AdventureRules, player: usize) -> Self {
        Self {
            player,
            navigator: Navigator::new(player),
            rng: Rng::with_seed(rules.seed ^ (player as u64) << 32),
            vista_since_s: None,
            aiming_since_s: None,
            wander_goal: DVec3::ZERO,
            wander_until_s: 0.0,
        }
    }

    fn command(&mut self, rules: &AdventureRules) -> Command {
        let round = &rules.ticks.now;
        let is_busy = !matches!(
            round.heroes[self.player].state,
            CharacterState::Free | CharacterState::Striking
        );
        if is_busy
            || round.outcome != Outcome::Running
            || round.time_s < round.opening_until_s + START_DELAY_S
        {
            return Command::default();
        }
        let command = (combat::fight(rules, self.player))
            .or_else(|| self.open_gate(rules))
            .or_else(|| self.stop_at_vista(rules))
            .or_else(|| self.seek_relic(rules))
            .unwrap_or_else(|| self.wander(rules));
        self.delay_first_arrow(command, round.time_s)
    }
}

impl AdventureBot {
    /// While the gate is shut, the first player talks to the warden and the others wait on the
    /// road.
    fn open_gate(&mut self, rules: &AdventureRules) -> Option<Command> {
        let warden = rules.ticks.now.warden.filter(|_| rules.ticks.now.gate_is_shut)?;
        if self.player > 0 {
            let spawn = &rules.layout.spawns[self.player];
            let ahead =
                Angles::new(spawn.yaw_deg, 0.0).forward() * (14.0 - 2.0 * self.player as f64);
            return Some(self.navigator.go_to(rules, spawn.position + ahead, 0.5));
        }
        let talk_position = warden.feet + Angles::new(warden.yaw_deg, 0.0).forward() * 1.5;
        Some(Command {
            talk: rules.ticks.now.can_talk(0),
            sprint: false,
            ..self.navigator.go_to(rules, talk_position, 1.0)
        })
    }

    /// Stops once, near the middle of a `vista` zone, so that the demo shows that camera.
    fn stop_at_vista(&mut self, rules: &AdventureRules) -> Option<Command> {
        let feet = rules.ticks.now.heroes[self.player].feet();
        let time_s = rules.ticks.now.time_s;
        let mut vistas = rules.layout.level.zones.iter().filter(|zone| zone.name == "vista");
        vistas.find(|zone| {
            zone.contains(feet) && zone.center.xz().distance(feet.xz()) < zone.size.x / 4.0
        })?;
        let stood_s = time_s - *self.vista_since_s.get_or_insert(time_s);
        // A short step toward the sun makes the hero face it.
        let sunward = rules.layout.level.scene.environment.sun.direction.xz().normalize_or_zero();
        let movement = sunward.as_dvec2() * if stood_s < 0.5 { 0.25 } else { 0.0 };
        (stood_s < VISTA_S).then_some(Command { movement, ..Command::default() })
    }

    /// Each player starts at a different index in the level's relics, so that a party spreads out.
    fn seek_relic(&mut self, rules: &AdventureRules) -> Option<Command> {
        let round = &rules.ticks.now;
        let first = 3 * self.player % round.relics.len().saturating_sub(1).max(1);
        let rotated = round.relics.iter().cycle().skip(first).take(round.relics.len());
        let relic = rotated
            .filter(|relic| relic.state != RelicState::Collected)
            .min_by_key(|relic| relic.state == RelicState::InColossus)?;
        let shoot = self.shoot_seal(rules, relic).filter(|_| relic.state == RelicState::Sealed);
        Some(shoot.unwrap_or_else(|| self.navigator.go_to(rules, relic.ground, 1.0)))
    }

    /// If `relic` is near and in sight, shoots at it, and backs away when too close.
    fn shoot_seal(&self, rules: &AdventureRules, relic: &Relic) -> Option<Command> {
        let hero = &rules.ticks.now.heroes[self.player];
        let aim_point = relic.position(rules.ticks.now.time_s);
        let away = (hero.feet() - aim_point).xz();
        let is_clear = away.length() < SEAL_MAX_RANGE_M
            && rules.physics.cast_ray(hero.chest(), aim_point).is_none();
        let movement = if away.length() < SEAL_MIN_RANGE_M {
            away.normalize_or_zero()
        } else {
            Default::default()
        };
        is_clear.then_some(Command {
            movement,
            aim: Some(aim_point),
            attack: true,
            ..Command::default()
        })
    }

    /// Walks to a random point, waits briefly, and picks another.
    fn wander(&mut self, rules: &AdventureRules) -> Command {
        let hero = &rules.ticks.now.heroes[self.player];
        let time_s = rules.ticks.now.time_s;
        if time_s > self.wander_until_s && hero.walker.is_grounded() {
            let mut try_direction = |_| {
                let direction = Angles::new(360.0 * self.rng.f64(), 0.0).forward();
                let goal = hero.feet() + direction * (1.0 + WANDER_M * self.rng.f64().powi(2));
                navigation::walk(&rules.physics, hero.feet(), goal)
            };
            // Prefer distant points ahead, so that the bot covers ground and rarely turns back.
            let progress_m = |to: &DVec3| {
                let direction = *to - hero.feet();
                direction.length() + direction.dot(hero.walker.forward()) / 2.0
            };
            let candidates = (0..WANDER_TRIES).filter_map(&mut try_direction);
            let best = candidates.max_by(|a, b| progress_m(a).total_cmp(&progress_m(b)));
            // If no direction is safe, take a random one. This gets the bot off a ledge or out of a
            // gap.
            let goal =
                best.unwrap_or(hero.feet() + Angles::new(360.0 * self.rng.f64(), 0.0).forward());
            self.wander_goal = goal;
            self.wander_until_s =
                time_s + goal.distance(hero.feet()) / WANDER_SPEED + self.rng.f64();
        }
        let mut command =
            navigator::follow(hero, PathSegment { to: self.wander_goal, needs_jump: false });
        command.jump = command.movement.length() > 0.9 && self.rng.u32(..TICKS_PER_JUMP) == 0;
        command
    }

    /// Delays the first arrow for about the time that a person needs to aim.
    fn delay_first_arrow(&mut self, mut command: Command, time_s: f64) -> Command {
        const AIMING_S: f64 = 1.6;
        self.aiming_since_s = command.aim.map(|_| self.aiming_since_s.unwrap_or(time_s));
        command.attack &= self.aiming_since_s.is_none_or(|since_s| time_s - since_s > AIMING_S);
        command
    }
}
