//! Lanterns, orbs, racks and the lift, and the sparks of whatever has just happened.

use glam::{DQuat, DVec2, DVec3, Vec3};
use sightline_camera::Pose;
use sightline_sim::scene::{Color, Particle};

use super::Easel;
use crate::kit::effects::{self, Burst};
use crate::vr::rules::{Happening, Keeping, rack};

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
/// Nearer than this to a station, the player has arrived, and its beacon goes out.
pub(super) const ARRIVED_M: f64 = 2.5;

impl Easel<'_> {
    pub(super) fn props(&mut self) {
        let (course, round, time_s) = (self.course, self.round, self.round.time_s);
        self.put("lift", Pose::new(round.lift, DQuat::IDENTITY));
        for station in &course.stations {
            let pose = station.pose(round.lift);
            self.put("rack", pose);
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
        for (index, lantern) in round.lanterns(course) {
            let at = lantern.position(time_s);
            self.put("lantern", Pose::new(at, DQuat::from_rotation_y(0.5 * time_s + index as f64)));
            self.list.particles.push(Particle::spark(at, 1.0, FLAME.with_alpha(0.08)));
        }
        let station = course.stations[round.station].pose(round.lift);
        if station.position.distance(round.floor) > ARRIVED_M {
            self.beacon(station.position);
        }
        self.orbs(station);
        for entry in round.journal.since(0) {
            let burst = if entry.what == Happening::Cleared { FIREWORK } else { SPARKS };
            burst.draw(self.list, entry.at, time_s - entry.time_s, entry.serial);
        }
    }

    fn beacon(&mut self, at: DVec3) {
        effects::ring(self.list, at + DVec3::Y * 0.06, 0.7, 0.05, JADE.with_alpha(0.7));
        let shaft = Particle::spark(at + DVec3::Y * 4.0, 0.3, JADE.with_alpha(0.3));
        self.list.particles.push(shaft.stretched(Vec3::Y * 4.0));
    }

    /// An orb that is held is drawn with its hand, which is fresher than any tick.
    fn orbs(&mut self, station: Pose) {
        for (index, orb) in self.round.orbs.iter().enumerate() {
            let pose = match orb.keeping {
                Keeping::Racked => {
                    Pose::new(rack(station, index), DQuat::from_rotation_y(self.round.time_s))
                }
                Keeping::Held { hand } => match self.hand(hand) {
                    Some(hand) => hand,
                    None => continue,
                },
                Keeping::Thrown { .. } => {
                    let trail = Particle::spark(
                        orb.position - orb.stride * 4.0,
                        0.07,
                        JADE.with_alpha(0.4),
                    );
                    self.list.particles.push(trail.stretched(orb.stride.as_vec3() * 4.0));
                    Pose::new(orb.position, orb.rotation.as_dquat())
                }
            };
            self.put("orb", pose);
        }
    }
}
