//! A bot that goes from station to station and throws, a little wide, at each lantern in turn.

use fastrand::Rng;
use glam::{DVec2, DVec3};
use sightline_camera::math::{Angles, Damper, Response};
use sightline_camera::vr::PlaySpace;
use sightline_sim::tick::{Bot, Outcome, Rules};

use super::rules::{Command, Fist, Keeping, Range, rack, true_throw};

/// It glides over the bridge to this station, and teleports to the others.
const STROLLS_TO: usize = 1;
const ARRIVED_M: f64 = 0.05;
/// Seconds into each throw at which it closes its hand, and lets go; and when the next begins.
const BEATS_S: [f64; 3] = [0.6, 1.4, 1.9];
/// How long it looks at a place before it teleports there.
const SURVEY_S: f64 = 1.8;
const THROW_SPEED: f64 = 10.0;
/// Each throw is off by up to this many metres a second along each axis.
const CLUMSINESS: f64 = 1.2;
const TURN_S: f64 = 1.3;
const REACH_S: f64 = 0.5;
/// Its hands, from its eyes: at rest, and the right one wound up.
const HANDS: [DVec3; 2] = [DVec3::new(-0.27, -0.3, -0.48), DVec3::new(0.27, -0.3, -0.48)];
const WOUND_UP: DVec3 = DVec3::new(0.3, -0.06, -0.45);
const EYES: DVec3 = DVec3::new(0.0, PlaySpace::STANDING_EYES_M, 0.0);

pub(super) struct Pitcher {
    rng: Rng,
    gaze_deg: Damper<DVec2>,
    hand: Damper<DVec3>,
    holds: Option<usize>,
    /// How long it has been at its present throw, or survey.
    busy_s: f64,
}

impl Bot<Range> for Pitcher {
    fn new(range: &Range, _player: usize) -> Self {
        let (gaze_deg, hand) = (Damper::at(DVec2::ZERO), Damper::at(EYES + HANDS[1]));
        Self { rng: Rng::with_seed(range.seed), gaze_deg, hand, holds: None, busy_s: 0.0 }
    }

    fn command(&mut self, range: &Range) -> Command {
        let (round, course) = (&range.ticks.now, &range.course);
        let station = course.stations[round.station].pose(round.lift);
        let (way, eyes) = (station.position - round.floor, round.floor + EYES);
        let lantern = round.lanterns(course).next().filter(|_| round.outcome == Outcome::Running);
        let mut command = Command::default();
        self.busy_s += Range::TICK_S;

        let mut sight = station.to_world(EYES + DVec3::NEG_Z * 8.0);
        let mut hand = EYES + round.gaze() * HANDS[1];
        if way.length() > ARRIVED_M {
            self.holds = None;
            sight = if way.length() > 3.0 { station.position + EYES / 2.0 } else { sight };
            if round.station == STROLLS_TO {
                (command.glide, self.busy_s) = (way, 0.0);
            } else if self.busy_s > SURVEY_S && way.y.abs() < ARRIVED_M {
                (command.teleport, self.busy_s) = (Some(station.position), -TURN_S / 2.0);
            }
        } else if let Some((_, lantern)) = lantern {
            sight = lantern.position(round.time_s) - DVec3::Y;
            let racked = round.orbs.iter().rposition(|orb| orb.keeping == Keeping::Racked);
            if self.busy_s > BEATS_S[2] {
                self.busy_s = 0.0;
            } else if self.busy_s > BEATS_S[1] {
                self.holds = None;
            } else if self.busy_s > BEATS_S[0] {
                (self.holds, hand) = (self.holds.or(racked), EYES + round.gaze() * WOUND_UP);
            } else if let Some(orb) = racked {
                hand = rack(station, orb) - round.floor;
            }
            let from = round.floor + self.hand.value();
            let flight_s = from.distance(sight) / THROW_SPEED;
            let slip = DVec3::new(self.rng.f64(), self.rng.f64(), self.rng.f64()) * 2.0 - 1.0;
            command.fists[1].throw = true_throw(from, lantern, round.time_s, flight_s)
                - round.velocity
                + slip * CLUMSINESS;
        }

        let now = self.gaze_deg.value();
        let toward = Angles::toward(sight - eyes).nearest_to(Angles::new(now.x, now.y));
        let toward = DVec2::new(toward.yaw_deg, toward.pitch_deg);
        command.gaze_deg =
            self.gaze_deg.approach(toward, Response::Spring.over(TURN_S), Range::TICK_S);
        let offset = self.hand.approach(hand, Response::Spring.over(REACH_S), Range::TICK_S);
        command.fists[0].offset = EYES + round.gaze() * HANDS[0];
        command.fists[1] = Fist { offset, holds: self.holds, ..command.fists[1] };
        command
    }
}
