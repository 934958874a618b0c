//! The bot. It moves from station to station, and throws at each lantern with a small random error.

use fastrand::Rng;
use glam::{DVec2, DVec3};
use sightline_camera::math::{Angles, Damper, Response};
use sightline_camera::vr::PlaySpace;
use sightline_sim::tick::{Bot, Outcome, Rules};

use super::rules::{Command, HandCommand, OrbState, VrRules, ideal_throw, rack_position};

/// The bot glides over the bridge to this station, and teleports to the others.
const GLIDE_TO_STATION: usize = 1;
const ARRIVED_M: f64 = 0.05;
/// Times within each throw: the hand grabs an orb, releases it, and starts the next throw.
const GRAB_AT_S: f64 = 0.6;
const RELEASE_AT_S: f64 = 1.4;
const THROW_PERIOD_S: f64 = 1.9;
/// How long the bot looks at its destination before teleporting.
const TELEPORT_DELAY_S: f64 = 1.8;
const THROW_SPEED: f64 = 10.0;
/// The largest error in a throw's velocity along each axis, in m/s.
const THROW_ERROR: f64 = 1.2;
const TURN_S: f64 = 1.3;
const REACH_S: f64 = 0.5;
/// Hand positions relative to the eyes: both at rest, and the right hand wound up.
const HANDS: [DVec3; 2] = [DVec3::new(-0.27, -0.3, -0.48), DVec3::new(0.27, -0.3, -0.48)];
const WOUND_UP: DVec3 = DVec3::new(0.3, -0.06, -0.45);
const EYES: DVec3 = DVec3::new(0.0, PlaySpace::STANDING_EYES_M, 0.0);

pub(super) struct VrBot {
    rng: Rng,
    head_deg: Damper<DVec2>,
    hand: Damper<DVec3>,
    holds: Option<usize>,
    /// Time spent on the current throw or teleport.
    action_s: f64,
}

impl Bot<VrRules> for VrBot {
    fn new(rules: &VrRules, _player: usize) -> Self {
        let head_deg = Damper::at(DVec2::ZERO);
        let hand = Damper::at(EYES + HANDS[1]);
        Self { rng: Rng::with_seed(rules.seed), head_deg, hand, holds: None, action_s: 0.0 }
    }

    fn command(&mut self, rules: &VrRules) -> Command {
        let round = &rules.ticks.now;
        let layout = &rules.layout;
        let station = layout.stations[round.station].pose(round.lift);
        let to_station = station.position - round.floor;
        let eyes = round.floor + EYES;
        let lantern = round.lanterns(layout).next().filter(|_| round.outcome == Outcome::Running);
        let mut command = Command::default();
        self.action_s += VrRules::TICK_S;

        let mut look_point = station.to_world(EYES + DVec3::NEG_Z * 8.0);
        let mut hand = EYES + round.head_rotation() * HANDS[1];
        if to_station.length() > ARRIVED_M {
            self.holds = None;
            look_point =
                if to_station.length() > 3.0 { station.position + EYES / 2.0 } else { look_point };
            if round.station == GLIDE_TO_STATION {
                command.glide = to_station;
                self.action_s = 0.0;
            } else if self.action_s > TELEPORT_DELAY_S && to_station.y.abs() < ARRIVED_M {
                command.teleport = Some(station.position);
                self.action_s = -TURN_S / 2.0;
            }
        } else if let Some((_, lantern)) = lantern {
            look_point = lantern.position(round.time_s) - DVec3::Y;
            let racked = round.orbs.iter().rposition(|orb| orb.state == OrbState::Racked);
            if self.action_s > THROW_PERIOD_S {
                self.action_s = 0.0;
            } else if self.action_s > RELEASE_AT_S {
                self.holds = None;
            } else if self.action_s > GRAB_AT_S {
                self.holds = self.holds.or(racked);
                hand = EYES + round.head_rotation() * WOUND_UP;
            } else if let Some(orb) = racked {
                hand = rack_position(station, orb) - round.floor;
            }
            let from = round.floor + self.hand.value();
            let flight_s = from.distance(look_point) / THROW_SPEED;
            let error = DVec3::new(self.rng.f64(), self.rng.f64(), self.rng.f64()) * 2.0 - 1.0;
            command.fists[1].throw = ideal_throw(from, lantern, round.time_s, flight_s)
                - round.velocity
                + error * THROW_ERROR;
        }

        let now = self.head_deg.value();
        let toward = Angles::toward(look_point - eyes).nearest_to(Angles::new(now.x, now.y));
        let toward = DVec2::new(toward.yaw_deg, toward.pitch_deg);
        command.gaze_deg =
            self.head_deg.approach(toward, Response::Spring.over(TURN_S), VrRules::TICK_S);
        let offset = self.hand.approach(hand, Response::Spring.over(REACH_S), VrRules::TICK_S);
        command.fists[0].offset = EYES + round.head_rotation() * HANDS[0];
        command.fists[1] = HandCommand { offset, holds: self.holds, ..command.fists[1] };
        command
    }
}
