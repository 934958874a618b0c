//! Draws the lanterns, orbs, racks and lift, and the particle effects of recent events.

use glam::{DQuat, DVec2, DVec3, Vec3};
use sightline_camera::Pose;
use sightline_sim::scene::{Color, Particle};

use super::context::DrawContext;
use crate::kit::effects::{self, Burst};
use crate::vr::rules::{GameEvent, OrbState, rack_position};

pub(super) const JADE: Color = Color::rgb(0.3, 2.4, 2.0);
const FLAME: Color = Color::rgb(3.0, 1.2, 0.3);
const PETAL: Color = Color::rgb(1.6, 0.8, 1.0);
const SPARKS: Burst = Burst {
    count: 48,
    life_s: 1.1,
    reach_m: DVec2::splat(1.9),
    radius_m: 0.07,
    color: FLAME,
    dust: false,
};
const FIREWORK: Burst =
    Burst { count: 90, life_s: 2.2, reach_m: DVec2::splat(4.5), color: JADE, ..SPARKS };
/// Within this distance of a station, the player has arrived and its beacon is hidden.
pub(super) const ARRIVED_M: f64 = 2.5;

impl DrawContext<'_> {
    pub(super) fn draw_props(&mut self) {
        let layout = self.layout;
        let round = self.round;
        let time_s = self.round.time_s;
        self.draw_part("lift", Pose::new(round.lift, DQuat::IDENTITY));
        for station in &layout.stations {
            let pose = station.pose(round.lift);
            self.draw_part("rack", pose);
            if !station.is_lift {
                effects::motes(
                    self.list,
                    pose.position + DVec3::Y * 3.0,
                    DVec3::new(14.0, 4.0, 14.0),
                    24,
                    PETAL,
                    time_s,
                );
            }
        }
        for (index, lantern) in round.lanterns(layout) {
            let at = lantern.position(time_s);
            self.draw_part(
                "lantern",
                Pose::new(at, DQuat::from_rotation_y(0.5 * time_s + index as f64)),
            );
            self.list.particles.push(Particle::spark(at, 1.0, FLAME.with_alpha(0.08)));
        }
        let station = layout.stations[round.station].pose(round.lift);
        if station.position.distance(round.floor) > ARRIVED_M {
            self.draw_beacon(station.position);
        }
        self.draw_orbs(station);
        for event in round.journal.iter() {
            let burst = if event.kind == GameEvent::StationCleared { FIREWORK } else { SPARKS };
            burst.draw(self.list, event.position, time_s - event.time_s, event.serial);
        }
    }

    fn draw_beacon(&mut self, at: DVec3) {
        effects::ring(self.list, at + DVec3::Y * 0.06, 0.7, 0.05, JADE.with_alpha(0.7));
        let beam = Particle::spark(at + DVec3::Y * 4.0, 0.3, JADE.with_alpha(0.3));
        self.list.particles.push(beam.stretched(Vec3::Y * 4.0));
    }

    /// A held orb is drawn at the tracked hand's pose, which is more recent than the last tick.
    fn draw_orbs(&mut self, station: Pose) {
        for (index, orb) in self.round.orbs.iter().enumerate() {
            let pose = match orb.state {
                OrbState::Racked => Pose::new(
                    rack_position(station, index),
                    DQuat::from_rotation_y(self.round.time_s),
                ),
                OrbState::Held { hand } => match self.hand(hand) {
                    Some(hand) => hand,
                    None => continue,
                },
                OrbState::Thrown { .. } => {
                    let trail = Particle::spark(
                        orb.position - orb.last_step * 4.0,
                        0.07,
                        JADE.with_alpha(0.4),
                    );
                    self.list.particles.push(trail.stretched(orb.last_step.as_vec3() * 4.0));
                    Pose::new(orb.position, orb.rotation.as_dquat())
                }
            };
            self.draw_part("orb", pose);
        }
    }
}
