//! Draws the rocket and the station.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Affine3A, DVec2, DVec3, Vec3};
use sightline_camera::Pose;
use sightline_sim::scene::{Color, Debris, DrawList, Light, Particle, Shatter};

use crate::kit::effects::Burst;
use crate::kit::model::{DrawParams, Model, Part};
use crate::launch::flight::{DOCKING, PHASES, Phase};
use crate::launch::rules::Snapshot;

const FIRE: Color = Color::rgb(3.0, 1.3, 0.35);
const HULL: Color = Color::hex(0xEDE8E0);
/// Offsets: booster centre to nozzles, nose to wing hinge, and docking port to tank centre.
const NOZZLES: Vec3 = Vec3::new(0.0, -13.0, 0.0);
const HINGE: Vec3 = Vec3::new(1.8, -9.4, 0.0);
const TANK: DVec3 = DVec3::new(0.0, 32.0, 0.0);
const RING_SEGMENTS: u32 = 12;
/// The time for the engines to start and to stop.
const THROTTLE_S: f64 = 0.9;

pub(super) struct Spacecraft {
    ship: Part,
    wing: Part,
    booster: Part,
    flame: Part,
    hub: Part,
    segment: Part,
    spoke: Part,
    tank: Part,
}

/// Draws `part` at `local` relative to `pose`. The large world position stays an `f64`.
fn draw_part(list: &mut DrawList, part: Part, pose: Pose, local: Affine3A) {
    let turned = Affine3A::from_quat(pose.rotation.as_quat());
    part.draw(list, &DrawParams::at(pose.position), turned * local);
}

impl Spacecraft {
    pub(super) fn new(model: &Model) -> Self {
        let [ship, wing, booster, flame, hub, segment, spoke, tank] =
            ["ship", "wing", "booster", "flame", "hub", "segment", "spoke", "tank"]
                .map(|it| model.part(it));
        Self { ship, wing, booster, flame, hub, segment, spoke, tank }
    }

    pub(super) fn draw(&self, list: &mut DrawList, snapshot: &Snapshot) {
        let flight_state = &snapshot.flight_state;
        let time_s = snapshot.playhead.time_s;
        let [ship, booster] = [flight_state.ship, flight_state.booster]
            .map(|it| Pose::new(it.position + flight_state.vibration_offset, it.rotation));
        draw_part(list, self.ship, ship, Affine3A::IDENTITY);
        for side in [0.0, PI] {
            let hinge = Affine3A::from_rotation_y(side) * Affine3A::from_translation(HINGE);
            let open = snapshot.wings as f32;
            let spread = Affine3A::from_scale(Vec3::new(1.0, 0.45 + 0.55 * open, 0.4 + 0.6 * open));
            draw_part(
                list,
                self.wing,
                ship,
                hinge * Affine3A::from_rotation_z(-FRAC_PI_2 * open) * spread,
            );
        }
        draw_part(list, self.booster, booster, Affine3A::IDENTITY);

        let staged_s = PHASES.since_s(Phase::Staging, time_s);
        let throttle = (time_s.min(-staged_s) / THROTTLE_S).min(1.0) as f32;
        if throttle > 0.0 {
            self.draw_flame(list, booster, throttle, time_s);
        }
        let joint = flight_state.booster.position.lerp(flight_state.ship.position, 0.56);
        let gas = Burst {
            count: 18,
            life_s: 1.2,
            reach_m: DVec2::splat(4.0),
            radius_m: 0.9,
            color: HULL.with_alpha(0.5),
            dust: true,
        };
        gas.draw(list, joint, staged_s, snapshot.seed);
        self.draw_station(list, snapshot);
    }

    fn draw_flame(&self, list: &mut DrawList, booster: Pose, throttle: f32, time_s: f64) {
        let flicker = 1.0 + 0.06 * ((47.0 * time_s).sin() + (71.0 * time_s).sin()) as f32;
        let size = Affine3A::from_scale(Vec3::new(throttle, throttle * flicker, throttle));
        draw_part(list, self.flame, booster, Affine3A::from_translation(NOZZLES) * size);
        let behind =
            |metres: f32| booster.to_world((NOZZLES - Vec3::Y * metres * throttle).as_dvec3());
        for (metres, radius_m) in [(2.0, 4.0), (7.0, 5.0), (13.0, 4.0), (20.0, 3.0)] {
            list.particles.push(Particle::spark(
                behind(metres),
                radius_m * flicker,
                FIRE.with_alpha(0.3 * throttle),
            ));
        }
        list.lights.push(Light::point(behind(-0.5) + DVec3::Z * 4.0, FIRE, 14.0 * throttle, 45.0));
    }

    fn draw_station(&self, list: &mut DrawList, snapshot: &Snapshot) {
        let port = snapshot.flight_state.port;
        let burst_s = PHASES.since_s(Phase::Burst, snapshot.playhead.time_s);
        draw_part(list, self.hub, port, Affine3A::IDENTITY);
        for index in 0..RING_SEGMENTS {
            let rotation = Affine3A::from_rotation_y(TAU * index as f32 / RING_SEGMENTS as f32);
            draw_part(list, self.segment, port, rotation);
            if index % 3 == 0 {
                draw_part(list, self.spoke, port, rotation);
            }
        }
        if burst_s < 0.0 {
            return draw_part(list, self.tank, port, Affine3A::from_translation(TANK.as_vec3()));
        }
        let at = port.to_world(TANK);
        let mut tank = Shatter::adrift(24_000, 4.0, 10.0).seeded(snapshot.seed);
        // Round the axis, so that rounding noise in the spinning port does not change the burst
        // between frames.
        tank.axis = port.up().round().as_vec3();
        tank.spin_rad_s = DOCKING.spin_rad_s as f32;
        tank.outward = [0.0, 1.0];
        tank.axial = [-0.5, 3.0];
        tank.size_m = 1.0;
        tank.life_s = [3.0, 12.0];
        list.debris
            .push(Debris::new(tank, at, burst_s, Color::hex(0xE9A23B)).glowing(FIRE.scaled(1.5)));
        let flash = (-2.2 * burst_s).exp() as f32;
        list.particles.push(Particle::spark(at, 26.0 - 14.0 * flash, FIRE.with_alpha(flash)));
        list.lights.push(Light::point(at, FIRE, 260.0 * flash, 90.0));
    }
}
