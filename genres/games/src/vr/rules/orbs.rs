//! Taking orbs from the rack, throwing them, and what they hit.

use glam::DVec3;
use sightline_camera::Pose;
use sightline_sim::level::{CameraRole, Collider, Shape};
use sightline_sim::physics::{BodyId, Drive, Physics};
use sightline_sim::scene::Mesh;
use sightline_sim::tick::Outcome;

use super::course::{Course, Lantern};
use super::round::{Keeping, Round};

/// How far away a hand can call an orb from, so that nobody has to leave their chair.
pub(crate) const CALL_M: f64 = 3.0;
const GRAVITY: DVec3 = DVec3::new(0.0, -9.81, 0.0);
const RADIUS_M: f64 = 0.07;
const MASS_KG: f32 = 0.3;
/// A thrown orb comes back to the rack after this long.
const FLIGHT_S: f64 = 2.4;
const FASTEST_THROW: f64 = 24.0;
/// No room is wider than this, so no hand is further from its floor.
const FURTHEST_HAND_M: f64 = 12.0;
/// Letting go of a controller's button is far less exact than letting go of a ball. So a throw
/// within this angle of a true one is bent this share of the way to it.
const ASSIST: (f64, f64) = (9.0, 0.55);

/// Where orb number `index` waits, in front of a station.
pub(crate) fn rack(station: Pose, index: usize) -> DVec3 {
    let across = index as f64 - (Round::ORBS - 1) as f64 / 2.0;
    station.to_world(DVec3::new(0.2 * across, 1.12, -0.9))
}

/// The throw from `from` that meets `lantern` after `flight_s`.
pub(crate) fn true_throw(from: DVec3, lantern: &Lantern, now_s: f64, flight_s: f64) -> DVec3 {
    (lantern.position(now_s + flight_s) - from) / flight_s - GRAVITY * flight_s / 2.0
}

pub(super) fn add_bodies(physics: &mut Physics) -> [BodyId; Round::ORBS] {
    let corners = Mesh::sphere(RADIUS_M as f32, 6).vertices.iter().map(|it| it.position).collect();
    let collider = Collider::new(Shape::Hull(corners), DVec3::ZERO).with_role(CameraRole::Ignored);
    std::array::from_fn(|_| physics.add_body(&collider, Drive::Free { mass_kg: MASS_KG }))
}

impl Round {
    /// Before the physics: puts each orb where its keeper has it.
    pub(super) fn handle_orbs(
        &mut self,
        course: &Course,
        physics: &mut Physics,
        bodies: &[BodyId],
    ) {
        let station = course.stations[self.station].pose(self.lift);
        let fists = self.command.fists;
        let hands = fists.map(|fist| self.floor + fist.offset.clamp_length_max(FURTHEST_HAND_M));
        for (index, &body) in bodies.iter().enumerate() {
            let (home, mut keeping) = (rack(station, index), self.orbs[index].keeping);
            let holds = |hand: usize| fists[hand].holds == Some(index);
            let mut velocity = DVec3::ZERO;
            let position = match keeping {
                Keeping::Racked => {
                    let taker =
                        (0..2).find(|&hand| holds(hand) && hands[hand].distance(home) <= CALL_M);
                    keeping = taker.map_or(keeping, |hand| Keeping::Held { hand });
                    self.has_begun |= taker.is_some();
                    home
                }
                Keeping::Held { hand } => {
                    if !holds(hand) {
                        keeping = Keeping::Thrown { hand, at_s: self.time_s, has_hit: false };
                        let throw =
                            fists[hand].throw.clamp_length_max(FASTEST_THROW) + self.velocity;
                        velocity = self.assisted(course, hands[hand], throw);
                    }
                    hands[hand]
                }
                Keeping::Thrown { at_s, has_hit, .. } if self.time_s - at_s >= FLIGHT_S => {
                    keeping = Keeping::Racked;
                    self.streak = if has_hit { self.streak } else { 0 };
                    home
                }
                Keeping::Thrown { .. } => continue,
            };
            physics.place_body(body, position, velocity.as_vec3());
            let orb = &mut self.orbs[index];
            (orb.keeping, orb.position, orb.stride) = (keeping, position, DVec3::ZERO);
        }
    }

    /// After the physics: follows the orbs that fly, and bursts the lanterns on their way.
    pub(super) fn follow_orbs(&mut self, course: &Course, physics: &Physics, bodies: &[BodyId]) {
        for (index, &body) in bodies.iter().enumerate() {
            let orb = &mut self.orbs[index];
            let Keeping::Thrown { hand, at_s, .. } = orb.keeping else { continue };
            let from = orb.position;
            (orb.position, orb.rotation) = physics.body(body);
            orb.stride = orb.position - from;
            let stride = orb.stride;
            let is_on_the_way = |at: DVec3| {
                let along = (at - from).dot(stride) / stride.length_squared().max(1e-12);
                at.distance(from + stride * along.clamp(0.0, 1.0)) < Lantern::RADIUS_M + RADIUS_M
            };
            let mut lanterns =
                self.lanterns(course).map(|(index, it)| (index, it.position(self.time_s)));
            let hit = lanterns.find(|&(_, at)| is_on_the_way(at));
            if let Some((lantern, at)) = hit.filter(|_| self.outcome == Outcome::Running) {
                self.orbs[index].keeping = Keeping::Thrown { hand, at_s, has_hit: true };
                self.score_hit(course, lantern, at, hand);
            }
        }
    }

    fn assisted(&self, course: &Course, from: DVec3, throw: DVec3) -> DVec3 {
        let level_speed = throw.with_y(0.0).length();
        let true_throws = self.lanterns(course).filter_map(|(_, lantern)| {
            let flight_s =
                (lantern.position(self.time_s) - from).with_y(0.0).length() / level_speed;
            (0.05..FLIGHT_S)
                .contains(&flight_s)
                .then(|| true_throw(from, lantern, self.time_s, flight_s))
        });
        let off_deg = |other: &DVec3| other.angle_between(throw).to_degrees();
        let nearest = true_throws.min_by(|a, b| off_deg(a).total_cmp(&off_deg(b)));
        nearest.filter(|it| off_deg(it) < ASSIST.0).map_or(throw, |it| throw.lerp(it, ASSIST.1))
    }
}
