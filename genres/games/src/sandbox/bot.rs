//! The bot. It follows the level's `route` or `road` markers, and wanders where there are none.

use std::f64::consts::TAU;

use fastrand::Rng;
use glam::{DVec2, DVec3, Vec3Swizzles};
use sightline_camera::math::Angles;
use sightline_sim::physics::walking::is_clear;
use sightline_sim::tick::Bot;

use super::rules::{Command, Movement, Platform, SandboxRules, State};
use crate::kit::car;
use crate::kit::navigation;
use crate::kit::steering::{seek, signed_angle_deg};

/// It goes on to the next goal after this long, reached or not.
const PATIENCE_S: f64 = 14.0;
/// Each player sets off this much later than the one before, so that they spread out.
const STAGGER_S: f64 = 1.5;
/// It sprints while its goal is further than this.
const SPRINT_M: f64 = 12.0;
const WANDER_M: f64 = 9.0;
/// In a side view, it runs this far each way from its spawn.
const PATROL_M: [f64; 2] = [-40.0, 24.0];
const HARBOUR_LAP_POINTS: usize = 10;

pub(super) struct SandboxBot {
    player: usize,
    random: Rng,
    /// How many goals it has been given.
    legs: usize,
    goal: Option<DVec3>,
    goal_since_s: f64,
    /// Its pace in this match, from the seed.
    pace: f64,
    teleports: u32,
}

impl Bot<SandboxRules> for SandboxBot {
    fn new(rules: &SandboxRules, player: usize) -> Self {
        let mut random = Rng::with_seed(rules.seed.wrapping_add(player as u64));
        let pace = 0.85 + 0.15 * random.f64();
        Self { player, random, legs: 0, goal: None, goal_since_s: 0.0, pace, teleports: 0 }
    }

    fn command(&mut self, rules: &SandboxRules) -> Command {
        let state = &rules.ticks.now;
        let actor = &state.actors[self.player];
        let own = state.target(self.player);
        if std::mem::replace(&mut self.teleports, actor.teleports) != actor.teleports {
            self.legs = 0;
            self.goal = None;
        }
        if state.time_s < STAGGER_S * self.player as f64 {
            return Command::default();
        }
        let reached_m = match state.movement {
            Movement::Drive => 14.0,
            Movement::Boat => 5.0,
            _ => 0.6,
        };
        let is_late = state.time_s - self.goal_since_s > PATIENCE_S;
        let is_reached = |goal: &DVec3| goal.xz().distance(own.position.xz()) < reached_m;
        let goal = self.goal.filter(|goal| !is_reached(goal) && !is_late).unwrap_or_else(|| {
            self.goal_since_s = state.time_s;
            self.next_goal(rules, own.position)
        });
        self.goal = Some(goal);

        let direction = seek(own.position, goal, self.pace).xz();
        let command = Command { direction, jump_held: true, ..Command::default() };
        match state.movement {
            Movement::Boat => command,
            Movement::Drive => {
                let heading_deg = Angles::toward(own.rotation * DVec3::NEG_Z).yaw_deg;
                let steer =
                    (signed_angle_deg(heading_deg, direction) / 20.0).clamp(-1.0, 1.0) as f32;
                let throttle = self.pace as f32 * (1.0 - 0.7 * steer.abs());
                let car = Some(car::Command { steer, throttle, ..car::Command::default() });
                Command {
                    car,
                    respawn: is_late && own.velocity.length() < 1.0,
                    ..Command::default()
                }
            }
            Movement::Side => {
                let ahead = own.position + DVec3::X * 2.0_f64.copysign(direction.x);
                let is_blocked = !is_clear(&rules.site.physics, own.position, ahead);
                Command { jump: is_blocked && own.grounded, ..command }
            }
            _ => {
                let must_wait = must_wait_for_lift(state, own.position, goal);
                let direction = if must_wait { DVec2::ZERO } else { direction };
                Command { direction, sprint: own.position.distance(goal) > SPRINT_M, ..command }
            }
        }
    }
}

/// Whether a walk from `feet` to `goal` boards or leaves the lift while it is not at the goal's height.
fn must_wait_for_lift(state: &State, feet: DVec3, goal: DVec3) -> bool {
    state.stations.platform(Platform::Lift, state.time_s).is_some_and(|(top, _)| {
        let is_in_shaft = |at: DVec3| at.xz().distance(top.xz()) < Platform::Lift.radius_m().into();
        is_in_shaft(feet) != is_in_shaft(goal) && (top.y - goal.y).abs() > 0.1
    })
}

impl SandboxBot {
    fn next_goal(&mut self, rules: &SandboxRules, from: DVec3) -> DVec3 {
        let leg = self.legs;
        self.legs += 1;
        let marker = |name, index: usize| {
            let markers = || rules.site.level.markers_named(name);
            Some(markers().nth(index.checked_rem(markers().count())?)?.position)
        };
        let planned = match rules.ticks.now.movement {
            Movement::Drive => marker("road", leg + 1),
            Movement::Side => {
                Some(from.with_x(rules.site.spawns[0].position.x + PATROL_M[leg % 2]))
            }
            Movement::Boat => rules.harbour.as_ref().map(|harbour| {
                let around = DVec2::from_angle(leg as f64 * TAU / HARBOUR_LAP_POINTS as f64);
                harbour.zone.center + DVec3::new(-around.x, 0.0, around.y) * harbour.zone.size * 0.3
            }),
            _ => marker("route", leg),
        };
        planned.unwrap_or_else(|| self.wander(rules, from))
    }

    /// The end of the longest of a few random walks.
    fn wander(&mut self, rules: &SandboxRules, from: DVec3) -> DVec3 {
        let walks = (0..12).filter_map(|_| {
            let direction = Angles::new(360.0 * self.random.f64(), 0.0).forward();
            navigation::walk(
                &rules.site.physics,
                from,
                from + direction * WANDER_M * self.random.f64(),
            )
        });
        walks.max_by(|a, b| a.distance(from).total_cmp(&b.distance(from))).unwrap_or(from)
    }
}
