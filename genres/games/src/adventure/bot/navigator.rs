//! The bot's navigation: it follows the level's waypoints, and jumps sideways when it is stuck.

use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::adventure::rules::{AdventureRules, Command, Hero};
use crate::kit::navigation::PathSegment;
use crate::kit::steering::arrive;

/// Time between path queries.
const REPLAN_S: f64 = 0.2;
/// The bot sprints while the next waypoint is further away than this.
const SPRINT_M: f64 = 10.0;
/// The bot jumps at this distance from its landing point.
const JUMP_DISTANCE_M: f64 = 3.0;
/// The bot slows down within this distance of a waypoint.
const BRAKING_M: f64 = 0.9;
/// After pushing for this long without moving, the bot jumps sideways for the same time.
const STUCK_S: f64 = 0.6;

pub(super) struct Navigator {
    player: usize,
    leg: Option<PathSegment>,
    planned_at_s: f64,
    moving_at_s: f64,
}

impl Navigator {
    pub(super) fn new(player: usize) -> Self {
        Self { player, leg: None, planned_at_s: f64::MIN, moving_at_s: 0.0 }
    }

    /// The command that moves toward `goal`. A `pace` of 1 is running speed.
    pub(super) fn go_to(&mut self, rules: &AdventureRules, goal: DVec3, pace: f64) -> Command {
        let hero = &rules.ticks.now.heroes[self.player];
        let time_s = rules.ticks.now.time_s;
        let feet = hero.feet();
        let plan_age_s = time_s - self.planned_at_s;
        if hero.walker.is_grounded()
            && (plan_age_s > REPLAN_S || hero.walker.animation.airborne > 0.5)
        {
            self.leg = rules.layout.waypoints.next_segment(&rules.physics, feet, goal).or(self.leg);
            self.planned_at_s = time_s;
        }
        let mut command =
            follow(hero, self.leg.unwrap_or(PathSegment { to: goal, needs_jump: false }));
        command.movement *= pace;
        command.sprint &= pace == 1.0;

        let is_pushing = command.movement.length() > 0.4 && plan_age_s < 2.0 * REPLAN_S;
        let stuck_s = time_s - self.moving_at_s;
        if (STUCK_S..2.0 * STUCK_S).contains(&stuck_s) && is_pushing {
            command.movement = command.movement.perp();
            command.jump = true;
        } else if !is_pushing || hero.walker.velocity.xz().length() > 1.0 || stuck_s > STUCK_S {
            self.moving_at_s = time_s;
        }
        command
    }
}

/// The command that follows one straight path segment.
pub(super) fn follow(hero: &Hero, leg: PathSegment) -> Command {
    let gap = (leg.to - hero.feet()).xz();
    let direction = gap.normalize_or_zero();
    let length_m = gap.length();
    let is_on_course =
        hero.walker.velocity.xz().dot(direction) > 0.8 * hero.walker.velocity.xz().length();
    Command {
        movement: if length_m < 0.1 {
            DVec2::ZERO
        } else {
            arrive(DVec2::ZERO, gap, 1.0, BRAKING_M)
        },
        sprint: length_m > SPRINT_M,
        jump: leg.needs_jump
            && length_m < JUMP_DISTANCE_M
            && is_on_course
            && hero.walker.is_grounded(),
        jump_held: true,
        ..Command::default()
    }
}
