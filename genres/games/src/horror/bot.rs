//! The bot. It knows where the keys are, follows a flow field to them, and repels the stalker with
//! its flare.

use glam::DVec2;
use sightline_sim::tick::Bot;

use super::rules::{
    AiState, CharacterState, Command, HorrorRules, Interaction, Layout, Round, Survivor, TANK,
};
use crate::kit::grid::FlowField;
use crate::kit::steering::{Ground, signed_angle_deg};

/// The bot uses the flare when the stalker is within this distance.
const FLARE_WITHIN_M: f64 = 5.0;
/// The bot turns the torch off to recharge below this charge.
const RECHARGE_BELOW: f64 = 0.72;
/// It turns the torch on again above this charge.
const RECHARGED_ABOVE: f64 = 0.98;
/// The bot stops this far behind a teammate.
const FOLLOW_GAP_M: f64 = 0.9;
/// It reaches full speed this much further back.
const FOLLOW_RAMP_M: f64 = 1.2;
/// The bot stands this far in front of a door to unlock it.
const AT_LOCK_M: f64 = 0.8;
/// With tank controls, the heading error at which the bot turns at full rate.
const FULL_TURN_DEG: f64 = 20.0;
/// Beyond this error, it turns without moving forward.
const TURN_IN_PLACE_DEG: f64 = 70.0;
/// Wall avoidance: the bot probes at these distances on each side, and each blocked probe turns it
/// by this angle.
const WALL_PROBES_M: [f64; 4] = [0.15, 0.3, 0.45, 0.6];
const WALL_AVOIDANCE_RAD: f64 = 0.08;
/// Low-pass filter factor per tick on the stick. Without it, the grid's cells cause a wobble.
const STICK_SMOOTHING: f64 = 0.11;

pub(super) struct HorrorBot {
    player: usize,
    tank: bool,
    /// Reaching either goal is enough. There are two because a door has two sides.
    goals: [DVec2; 2],
    route: FlowField,
    direction: DVec2,
}

impl Bot<HorrorRules> for HorrorBot {
    fn new(rules: &HorrorRules, player: usize) -> Self {
        let route = FlowField::new(&rules.layout.floor);
        Self {
            player,
            tank: rules.setup.switch(TANK),
            goals: [DVec2::MAX; 2],
            route,
            direction: DVec2::ZERO,
        }
    }

    fn command(&mut self, rules: &HorrorRules) -> Command {
        let layout = &rules.layout;
        let round = &rules.ticks.now;
        let survivor = &round.survivors[self.player];
        let stalker = &round.stalker;
        let goals = self.goals(layout, round);
        if std::mem::replace(&mut self.goals, goals) != goals {
            self.route.compute(&layout.floor, goals);
        }

        let is_close = stalker.is_active()
            && stalker.position().distance(survivor.position()) < FLARE_WITHIN_M;
        let can_win =
            survivor.charge * Survivor::FLARE_S > stalker.flare_needed_s(round.keys_taken);
        let flare = is_close
            && can_win
            && layout.has_line_of_sight(survivor.position(), stalker.position());
        let wants_light =
            survivor.charge > if survivor.is_lit { RECHARGE_BELOW } else { RECHARGED_ABOVE };
        let direction = match flare {
            true => (survivor.position() - stalker.position()).normalize_or_zero(),
            false => self.steer(layout, survivor.position()) * self.speed_scale(layout, round),
        };
        self.direction = self.direction.lerp(direction, STICK_SMOOTHING);
        let interaction = round.interactions[self.player];
        Command {
            movement: if self.tank {
                tank_stick(survivor, self.direction, flare)
            } else {
                self.direction
            },
            tank: self.tank,
            run: stalker.state == AiState::Chasing
                || (survivor.is_lit && round.keys.iter().all(Option::is_none)),
            flare,
            switch_torch: wants_light != survivor.is_lit && !flare,
            act: interaction
                .is_some_and(|(interaction, _)| !matches!(interaction, Interaction::LockedDoor(_))),
            ..Command::default()
        }
    }
}

impl HorrorBot {
    /// The goal, in priority order: a downed teammate, a door that can be unlocked, the next key,
    /// the exit.
    fn goals(&self, layout: &Layout, round: &Round) -> [DVec2; 2] {
        let downed = round.survivors.iter().find(|survivor| survivor.state == CharacterState::Down);
        let doors = layout.plan.doors.iter().zip(&round.opened_at_s);
        let mut locked = doors.filter(|(_, opened)| opened.is_none()).map(|(door, _)| door);
        let door = locked
            .find(|door| layout.plan.key_of(door).is_some_and(|key| round.keys[key].is_none()));
        let key = round.keys.iter().flatten().next();
        let outside = layout.plan.outside;
        (downed.map(|teammate| [teammate.position(); 2]))
            .or(door.map(|door| [AT_LOCK_M, -AT_LOCK_M].map(|side| door.at + door.normal() * side)))
            .or(key.map(|place| [place.flat(); 2]))
            .unwrap_or([outside.min.midpoint(outside.max); 2])
    }

    /// The route's direction, steered away from nearby walls.
    fn steer(&self, layout: &Layout, at: DVec2) -> DVec2 {
        let direction = layout.route_direction(&self.route, at).unwrap_or_default();
        let clearance = |side: DVec2| {
            WALL_PROBES_M
                .iter()
                .take_while(|&&distance_m| layout.floor.is_open(at + side * distance_m))
                .count() as f64
        };
        DVec2::from_angle(
            WALL_AVOIDANCE_RAD * (clearance(direction.perp()) - clearance(-direction.perp())),
        )
        .rotate(direction)
    }

    /// The fraction of full speed that keeps a gap behind a teammate who is ahead.
    fn speed_scale(&self, layout: &Layout, round: &Round) -> f64 {
        let left_m = |player: usize| {
            self.route.distance_m(&layout.floor, round.survivors[player].position())
        };
        let is_ahead = |other: &usize| {
            round.survivors[*other].state != CharacterState::Escaped
                && round.survivors[*other].state != CharacterState::Down
                && (left_m(*other), *other) < (left_m(self.player), self.player)
        };
        let gap_m = |other: usize| {
            round.survivors[other].position().distance(round.survivors[self.player].position())
        };
        let nearest_m =
            (0..round.survivors.len()).filter(is_ahead).map(gap_m).fold(f64::MAX, f64::min);
        ((nearest_m - FOLLOW_GAP_M) / FOLLOW_RAMP_M).clamp(0.0, 1.0)
    }
}

/// The tank-control input that moves along `direction`, or backs away while the flare aims itself.
fn tank_stick(survivor: &Survivor, direction: DVec2, is_backing: bool) -> DVec2 {
    if is_backing {
        return DVec2::NEG_Y;
    }
    let error_deg = signed_angle_deg(survivor.walker.yaw_deg, direction);
    let ahead = (1.0 - error_deg.abs() / TURN_IN_PLACE_DEG).max(0.0) * direction.length();
    DVec2::new((-error_deg / FULL_TURN_DEG).clamp(-1.0, 1.0), ahead)
}
