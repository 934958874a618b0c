//! The harbour: two-way water in the level's zone `harbour`, with a boat for each player and some crates.

use std::f64::consts::TAU;

use glam::{DQuat, DVec2, DVec3, Vec3Swizzles};
use sightline_camera::Pose;
use sightline_sim::level::{Level, Zone};
use sightline_sim::motion::{Basin, BasinError, BasinSettings, Hull, Water, WaterReport};

pub(crate) const BOAT: Hull = Hull::new(DVec3::new(1.4, 0.5, 3.2), 620.0);
pub(crate) const CRATE: Hull = Hull::new(DVec3::new(1.1, 0.7, 1.1), 300.0);
const CRATES: usize = 8;
const CELL_M: f64 = 0.5;
const MAX_CELLS: f64 = 128.0;
/// A harbour must be at least this wide, to hold its hulls.
const MIN_SIDE_M: f64 = 24.0;
/// Two mounds of this radius rise and fall by turns, at up to this speed, and make a swell.
const SWELL_RADIUS_M: f64 = 6.0;
const SWELL_M_S: f64 = 0.7;
const SWELL_PERIOD_S: f64 = 2.6;
/// Hulls are pushed apart as capsules, by a spring of this stiffness in N/m, from this far apart.
const FENDER_STIFFNESS: f64 = 9000.0;
const FENDER_M: f64 = 0.6;

pub(crate) struct Harbour {
    pub(crate) zone: Zone,
    pub(crate) basin: Basin,
    pub(crate) report: WaterReport,
    boats: usize,
}

impl Harbour {
    /// `None` if the level has no harbour.
    pub(super) fn new(level: &Level, boats: usize) -> Result<Option<Self>, BasinError> {
        let is_harbour =
            |zone: &&Zone| zone.name == "harbour" && zone.size.xz().min_element() >= MIN_SIDE_M;
        let Some(zone) = level.zones.iter().find(is_harbour) else { return Ok(None) };
        let zone = Zone::new("harbour", zone.center, zone.size, DQuat::IDENTITY);
        let surface = zone.center + DVec3::Y * zone.size.y / 2.0;
        let cell_m = CELL_M.max(zone.size.xz().max_element() / MAX_CELLS);
        let cells = (zone.size.xz() / cell_m).round().as_uvec2();
        let mut basin =
            Basin::new(BasinSettings::new(surface, cells, cell_m, zone.size.y.min(2.0)))?;

        let mut launch = |hull: Hull, at: DVec2, yaw_rad: f64| {
            let draught_m = hull.mass_kg / (1000.0 * hull.size.x * hull.size.z);
            let position = surface + DVec3::new(at.x, -draught_m, at.y);
            basin.launch(hull, Pose::new(position, DQuat::from_rotation_y(yaw_rad)))
        };
        let size = zone.size.xz();
        for boat in 0..boats {
            launch(BOAT, DVec2::new(-0.3 * size.x + 3.0 * boat as f64, -0.2 * size.y), TAU / 2.0)?;
        }
        for index in 0..CRATES {
            let angle_rad = (index as f64 + 0.3) * TAU / CRATES as f64;
            let reach = [0.12, 0.36][index % 2];
            launch(CRATE, DVec2::from_angle(angle_rad) * size * reach, angle_rad)?;
        }
        Ok(Some(Self { zone, report: WaterReport::new(basin.coupling()), basin, boats }))
    }

    /// Runs the tick that starts at `time_s`.
    pub(super) fn tick(&mut self, time_s: f64, dt: f64) -> Result<(), BasinError> {
        let rise_m = SWELL_M_S * dt * (TAU * time_s / SWELL_PERIOD_S).cos();
        for side in [-1.0, 1.0] {
            let at = self.zone.center.xz() + self.zone.size.xz() * DVec2::new(0.34, 0.25 * side);
            self.basin.raise(at, SWELL_RADIUS_M.min(self.zone.size.x / 6.5), rise_m * side)?;
        }
        self.push_hulls_apart(dt);
        let balance = self.basin.tick(time_s, dt)?;
        self.report.volume_error = self.report.volume_error.max(balance.volume_error);
        self.report.impulse_error = self.report.impulse_error.max(balance.impulse_error);
        Ok(())
    }

    fn push_hulls_apart(&mut self, dt: f64) {
        let boats = self.boats;
        let hull = |index: usize| if index < boats { BOAT } else { CRATE };
        let floats = self.basin.floats_mut();
        for second in 1..floats.len() {
            for first in 0..second {
                let (a, b) = (hull(first), hull(second));
                // The point of a hull's centre line that is nearest to `to`.
                let nearest = |hull: Hull, pose: Pose, to: DVec3| {
                    let reach_m = (hull.size.z - hull.size.x) / 2.0;
                    pose.to_world(DVec3::Z * pose.to_local(to).z.clamp(-reach_m, reach_m))
                };
                let on_first = nearest(a, floats[first].pose, floats[second].pose.position);
                let on_second = nearest(b, floats[second].pose, on_first);
                let apart = (on_second - nearest(a, floats[first].pose, on_second)).with_y(0.0);
                let overlap_m = ((a.size.x + b.size.x) / 2.0 + FENDER_M - apart.length()).max(0.0);
                let impulse = apart.normalize_or_zero() * (FENDER_STIFFNESS * overlap_m * dt);
                floats[first].velocity -= impulse / a.mass_kg;
                floats[second].velocity += impulse / b.mass_kg;
            }
        }
    }
}
