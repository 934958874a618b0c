//! The moat, and the boat on it.

use glam::{DVec2, DVec3};
use sightline_camera::Pose;
use sightline_camera::math::Angles;
use sightline_sim::level::{Level, Zone};
use sightline_sim::motion::{Float, Hull, Wave, Waves};

use crate::kit::steering;

const RIPPLES: &[Wave] = &[
    Wave { amplitude_m: 0.045, length_m: DVec2::new(6.4, 1.2) },
    Wave { amplitude_m: 0.025, length_m: DVec2::new(-2.2, 2.9) },
];
const HULL: Hull = Hull::new(DVec3::new(1.4, 0.5, 3.2), 480.0);
const RIDER_KG: f64 = 80.0;
/// What rowing adds each second: to the speed, and to the rate of turn for each radian off course.
const ROWING: (f64, f64) = (2.0, 2.6);

/// One stretch of water: a zone called `moat`, whose top is the surface.
#[derive(Clone, Debug)]
pub(crate) struct Basin {
    pub(crate) zone: Zone,
    pub(crate) water: Waves,
}

impl Basin {
    pub(crate) fn all(level: &Level) -> Vec<Self> {
        let basin = |zone: &Zone| {
            let mut water = Waves::new(zone.center.y + zone.size.y / 2.0, RIPPLES);
            water.bed_y = Some(zone.center.y - zone.size.y / 2.0);
            Self { zone: zone.clone(), water }
        };
        level.zones.iter().filter(|zone| zone.name == "moat").map(basin).collect()
    }

    /// The move that brings a circle at `at` back between the banks.
    fn off_the_banks(&self, at: DVec3, radius_m: f64) -> DVec3 {
        let local = self.zone.rotation.conjugate() * (at - self.zone.center);
        let room = (self.zone.size / 2.0 - radius_m).max(DVec3::ZERO);
        self.zone.rotation * (local.clamp(-room, room) - local).with_y(0.0)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Boat {
    pub(crate) float: Float,
    pub(super) basin: usize,
    /// Who is aboard, and where they stand on it.
    pub(crate) rider: Option<(usize, DVec3)>,
}

impl Boat {
    /// At the level's `boat` marker, if that is in a basin.
    pub(super) fn moor(level: &Level, basins: &[Basin]) -> Option<Self> {
        let marker = level.markers_named("boat").next()?;
        let basin = basins.iter().position(|basin| basin.zone.contains(marker.position))?;
        let pose = Pose::new(marker.position, Angles::new(marker.yaw_deg, 0.0).rotation());
        Some(Self { float: Float::new(pose), basin, rider: None })
    }

    pub(super) fn row(&mut self, heading: DVec3, dt: f64) {
        let ahead = self.float.pose.forward().with_y(0.0).normalize_or_zero();
        let off_course = steering::turn_to(Angles::toward(ahead).yaw_deg, heading).to_radians();
        self.float.spin.y += ROWING.1 * off_course.clamp(-1.0, 1.0) * heading.length() * dt;
        self.float.velocity += ahead * (ROWING.0 * ahead.dot(heading).max(0.0) * dt);
    }

    pub(super) fn drift(&mut self, basin: &Basin, time_s: f64, dt: f64) {
        let mut hull = HULL;
        hull.mass_kg += self.rider.map_or(0.0, |_| RIDER_KG);
        self.float.step(&hull, &basin.water, time_s, dt);
        // The banks push the bow and the stern gently, so that a bump is no jolt to a camera.
        const FENDER: (f64, f64) = (60.0, 8.0);
        for end in [-1.0, 1.0] {
            let arm =
                self.float.pose.forward().with_y(0.0) * (end * (HULL.size.z - HULL.size.x) / 2.0);
            let back = basin.off_the_banks(self.float.pose.position + arm, HULL.size.x / 2.0 + 0.2);
            let closing = self.float.velocity.project_onto_normalized(back.normalize_or_zero());
            let push = (back * FENDER.0 - closing * FENDER.1) * dt;
            self.float.velocity += push;
            self.float.spin.y += arm.cross(push).y;
        }
    }
}
