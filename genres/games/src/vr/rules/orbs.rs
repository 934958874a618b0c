//! Grabbing orbs, throwing them with aim assist, and hit detection.

use glam::DVec3;
use sightline_camera::Pose;
use sightline_sim::level::{CameraRole, Collider, Shape};
use sightline_sim::physics::{BodyId, BodyKind, Physics};
use sightline_sim::scene::Mesh;
use sightline_sim::tick::Outcome;

use super::layout::{Lantern, Layout};
use super::round::{OrbState, Round};

/// The range for grabbing an orb. It is long enough that a seated player does not have to get up.
pub(crate) const GRAB_RANGE_M: f64 = 3.0;
const GRAVITY: DVec3 = DVec3::new(0.0, -9.81, 0.0);
const RADIUS_M: f64 = 0.07;
const MASS_KG: f32 = 0.3;
/// A thrown orb returns to the rack after this long.
const FLIGHT_S: f64 = 2.4;
const MAX_THROW_SPEED: f64 = 24.0;
/// Limits a hand's offset from the floor. No real play area is larger.
const MAX_HAND_OFFSET_M: f64 = 12.0;
/// Releasing a button is much less precise than releasing a ball, so throws get aim assist. It
/// applies to a throw within this angle of an ideal one.
const ASSIST_CONE_DEG: f64 = 9.0;
/// How far an assisted throw is blended toward the ideal one, from 0 to 1.
const ASSIST_STRENGTH: f64 = 0.55;

/// The position of orb `index` in the rack in front of a station.
pub(crate) fn rack_position(station: Pose, index: usize) -> DVec3 {
    let across = index as f64 - (Round::ORBS - 1) as f64 / 2.0;
    station.to_world(DVec3::new(0.2 * across, 1.12, -0.9))
}

/// The ballistic launch velocity from `from` that hits `lantern` after `flight_s`.
pub(crate) fn ideal_throw(from: DVec3, lantern: &Lantern, now_s: f64, flight_s: f64) -> DVec3 {
    (lantern.position(now_s + flight_s) - from) / flight_s - GRAVITY * flight_s / 2.0
}

pub(super) fn add_bodies(physics: &mut Physics) -> [BodyId; Round::ORBS] {
    let corners = Mesh::sphere(RADIUS_M as f32, 6).vertices.iter().map(|it| it.position).collect();
    let collider = Collider::new(Shape::Hull(corners), DVec3::ZERO).with_role(CameraRole::Ignored);
    std::array::from_fn(|_| physics.add_body(&collider, BodyKind::Dynamic { mass_kg: MASS_KG }))
}

impl Round {
    /// Before the physics step: updates each orb's state, and places those that are racked or held.
    pub(super) fn handle_orbs(
        &mut self,
        layout: &Layout,
        physics: &mut Physics,
        bodies: &[BodyId],
    ) {
        let station = layout.stations[self.station].pose(self.lift);
        let fists = self.command.fists;
        let hands = fists.map(|hand| self.floor + hand.offset.clamp_length_max(MAX_HAND_OFFSET_M));
        for (index, &body) in bodies.iter().enumerate() {
            let home = rack_position(station, index);
            let mut state = self.orbs[index].state;
            let holds = |hand: usize| fists[hand].holds == Some(index);
            let mut velocity = DVec3::ZERO;
            let position = match state {
                OrbState::Racked => {
                    let taker = (0..2)
                        .find(|&hand| holds(hand) && hands[hand].distance(home) <= GRAB_RANGE_M);
                    state = taker.map_or(state, |hand| OrbState::Held { hand });
                    self.is_clock_running |= taker.is_some();
                    home
                }
                OrbState::Held { hand } => {
                    if !holds(hand) {
                        state = OrbState::Thrown { hand, at_s: self.time_s, has_hit: false };
                        let throw =
                            fists[hand].throw.clamp_length_max(MAX_THROW_SPEED) + self.velocity;
                        velocity = self.apply_aim_assist(layout, hands[hand], throw);
                    }
                    hands[hand]
                }
                OrbState::Thrown { at_s, has_hit, .. } if self.time_s - at_s >= FLIGHT_S => {
                    state = OrbState::Racked;
                    self.streak = if has_hit { self.streak } else { 0 };
                    home
                }
                OrbState::Thrown { .. } => continue,
            };
            physics.place_body(body, position, velocity.as_vec3());
            let orb = &mut self.orbs[index];
            orb.state = state;
            orb.position = position;
            orb.last_step = DVec3::ZERO;
        }
    }

    /// After the physics step: reads back the thrown orbs, and sweeps their paths against the
    /// lanterns.
    pub(super) fn follow_orbs(&mut self, layout: &Layout, physics: &Physics, bodies: &[BodyId]) {
        for (index, &body) in bodies.iter().enumerate() {
            let orb = &mut self.orbs[index];
            let OrbState::Thrown { hand, at_s, .. } = orb.state else { continue };
            let from = orb.position;
            let (position, rotation) = physics.body(body);
            orb.position = position;
            orb.rotation = rotation;
            orb.last_step = orb.position - from;
            let last_step = orb.last_step;
            let is_on_path = |at: DVec3| {
                let along = (at - from).dot(last_step) / last_step.length_squared().max(1e-12);
                at.distance(from + last_step * along.clamp(0.0, 1.0)) < Lantern::RADIUS_M + RADIUS_M
            };
            let mut lanterns =
                self.lanterns(layout).map(|(index, it)| (index, it.position(self.time_s)));
            let hit = lanterns.find(|&(_, at)| is_on_path(at));
            if let Some((lantern, at)) = hit.filter(|_| self.outcome == Outcome::Running) {
                self.orbs[index].state = OrbState::Thrown { hand, at_s, has_hit: true };
                self.score_hit(layout, lantern, at, hand);
            }
        }
    }

    fn apply_aim_assist(&self, layout: &Layout, from: DVec3, throw: DVec3) -> DVec3 {
        let horizontal_speed = throw.with_y(0.0).length();
        let ideal_throws = self.lanterns(layout).filter_map(|(_, lantern)| {
            let flight_s =
                (lantern.position(self.time_s) - from).with_y(0.0).length() / horizontal_speed;
            (0.05..FLIGHT_S)
                .contains(&flight_s)
                .then(|| ideal_throw(from, lantern, self.time_s, flight_s))
        });
        let off_deg = |other: &DVec3| other.angle_between(throw).to_degrees();
        let nearest = ideal_throws.min_by(|a, b| off_deg(a).total_cmp(&off_deg(b)));
        nearest
            .filter(|it| off_deg(it) < ASSIST_CONE_DEG)
            .map_or(throw, |it| throw.lerp(it, ASSIST_STRENGTH))
    }
}
