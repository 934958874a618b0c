//! How a bot gets from here to there.

use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::adventure::rules::{Command, Hero, Quest};
use crate::kit::navigation::Leg;
use crate::kit::steering::arrive;

/// The way is thought through again this often.
const RETHINK_S: f64 = 0.2;
/// It sprints while its next stop is further than this.
const SPRINT_M: f64 = 10.0;
/// It jumps when it is this far from where it means to land.
const TAKE_OFF_M: f64 = 3.0;
/// It eases off within this distance of a stop.
const BRAKING_M: f64 = 0.9;
/// After pushing for this long without moving, it hops sideways, for as long again.
const PATIENCE_S: f64 = 0.6;

pub(super) struct Legs {
    player: usize,
    leg: Option<Leg>,
    thought_at_s: f64,
    moving_at_s: f64,
}

impl Legs {
    pub(super) fn new(player: usize) -> Self {
        Self { player, leg: None, thought_at_s: f64::MIN, moving_at_s: 0.0 }
    }

    /// The command that leads towards `goal`, at `pace` times a run.
    pub(super) fn go(&mut self, quest: &Quest, goal: DVec3, pace: f64) -> Command {
        let (hero, time_s) = (&quest.ticks.now.heroes[self.player], quest.ticks.now.time_s);
        let (feet, idle_s) = (hero.feet(), time_s - self.thought_at_s);
        if hero.walker.is_grounded() && (idle_s > RETHINK_S || hero.walker.carriage.airborne > 0.5)
        {
            self.leg = quest.site.waypoints.next_leg(&quest.physics, feet, goal).or(self.leg);
            self.thought_at_s = time_s;
        }
        let mut command = follow(hero, self.leg.unwrap_or(Leg { to: goal, leap: false }));
        command.movement *= pace;
        command.sprint &= pace == 1.0;

        let is_pushing = command.movement.length() > 0.4 && idle_s < 2.0 * RETHINK_S;
        let stuck_s = time_s - self.moving_at_s;
        if (PATIENCE_S..2.0 * PATIENCE_S).contains(&stuck_s) && is_pushing {
            (command.movement, command.jump) = (command.movement.perp(), true);
        } else if !is_pushing || hero.walker.velocity.xz().length() > 1.0 || stuck_s > PATIENCE_S {
            self.moving_at_s = time_s;
        }
        command
    }
}

/// The command that follows one straight leg.
pub(super) fn follow(hero: &Hero, leg: Leg) -> Command {
    let gap = (leg.to - hero.feet()).xz();
    let (way, length_m) = (gap.normalize_or_zero(), gap.length());
    let is_on_course =
        hero.walker.velocity.xz().dot(way) > 0.8 * hero.walker.velocity.xz().length();
    Command {
        movement: if length_m < 0.1 {
            DVec2::ZERO
        } else {
            arrive(DVec2::ZERO, gap, 1.0, BRAKING_M)
        },
        sprint: length_m > SPRINT_M,
        jump: leg.leap && length_m < TAKE_OFF_M && is_on_course && hero.walker.is_grounded(),
        jump_held: true,
        ..Command::default()
    }
}
