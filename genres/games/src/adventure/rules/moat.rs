//! The moat's water, and the boat's physics.

use glam::{DVec2, DVec3};
use sightline_camera::Pose;
use sightline_camera::math::Angles;
use sightline_sim::level::{Level, Zone};
use sightline_sim::motion::{Float, Hull, Wave, Waves};

const RIPPLES: &[Wave] = &[
    Wave { amplitude_m: 0.045, length_m: DVec2::new(6.4, 1.2) },
    Wave { amplitude_m: 0.025, length_m: DVec2::new(-2.2, 2.9) },
];
const HULL: Hull = Hull::new(DVec3::new(1.4, 0.5, 3.2), 480.0);
const RIDER_KG: f64 = 80.0;

/// One body of water: a zone called `moat`. The top of the zone is the surface.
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

    /// The smallest offset that moves a circle at `at` back inside the banks.
    fn bank_correction(&self, at: DVec3, radius_m: f64) -> DVec3 {
        let local = self.zone.rotation.conjugate() * (at - self.zone.center);
        let half_extents = (self.zone.size / 2.0 - radius_m).max(DVec3::ZERO);
        self.zone.rotation * (local.clamp(-half_extents, half_extents) - local).with_y(0.0)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Boat {
    pub(crate) float: Float,
    pub(super) basin: usize,
    /// The player on board, and their position in the boat's local space.
    pub(crate) rider: Option<(usize, DVec3)>,
}

impl Boat {
    /// Creates the boat at the level's `boat` marker, if that is inside a basin.
    pub(super) fn at_marker(level: &Level, basins: &[Basin]) -> Option<Self> {
        let marker = level.markers_named("boat").next()?;
        let basin = basins.iter().position(|basin| basin.zone.contains(marker.position))?;
        let pose = Pose::new(marker.position, Angles::new(marker.yaw_deg, 0.0).rotation());
        Some(Self { float: Float::new(pose), basin, rider: None })
    }

    pub(super) fn step(&mut self, basin: &Basin, time_s: f64, dt: f64) {
        let mut hull = HULL;
        hull.mass_kg += self.rider.map_or(0.0, |_| RIDER_KG);
        self.float.step(&hull, &basin.water, time_s, dt);
        // A damped spring pushes the bow and the stern off the banks, so that a collision does not
        // jolt the camera.
        const BANK_STIFFNESS: f64 = 60.0;
        const BANK_DAMPING: f64 = 8.0;
        for end in [-1.0, 1.0] {
            let lever_arm =
                self.float.pose.forward().with_y(0.0) * (end * (HULL.size.z - HULL.size.x) / 2.0);
            let correction = basin
                .bank_correction(self.float.pose.position + lever_arm, HULL.size.x / 2.0 + 0.2);
            let closing =
                self.float.velocity.project_onto_normalized(correction.normalize_or_zero());
            let push = (correction * BANK_STIFFNESS - closing * BANK_DAMPING) * dt;
            self.float.velocity += push;
            self.float.spin.y += lever_arm.cross(push).y;
        }
    }
}
