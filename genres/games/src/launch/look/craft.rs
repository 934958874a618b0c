//! The rocket and the station.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Affine3A, DVec2, DVec3, Vec3};
use sightline_camera::Pose;
use sightline_sim::scene::{Color, Debris, DrawList, Light, Particle, Shatter};

use crate::kit::effects::Burst;
use crate::kit::model::{Model, Part, Showing};
use crate::launch::flight::{DOCKING, PHASES, Phase};
use crate::launch::rules::Still;

const FIRE: Color = Color::rgb(3.0, 1.3, 0.35);
const HULL: Color = Color::hex(0xEDE8E0);
/// From the booster's middle to its nozzles, from the nose to a wing's hinge, and from the port to
/// the middle of the tank.
const NOZZLES: Vec3 = Vec3::new(0.0, -13.0, 0.0);
const HINGE: Vec3 = Vec3::new(1.8, -9.4, 0.0);
const TANK: DVec3 = DVec3::new(0.0, 32.0, 0.0);
const RING_SEGMENTS: u32 = 12;
/// The engines take this long to start, and to stop.
const THROTTLE_S: f64 = 0.9;

pub(super) struct Craft {
    ship: Part,
    wing: Part,
    booster: Part,
    flame: Part,
    hub: Part,
    segment: Part,
    spoke: Part,
    tank: Part,
}

/// Draws `part` at `local` in the axes of `pose`. The far-off position stays an `f64`.
fn place(list: &mut DrawList, part: Part, pose: Pose, local: Affine3A) {
    let turned = Affine3A::from_quat(pose.rotation.as_quat());
    part.draw(list, &Showing::at(pose.position), turned * local);
}

impl Craft {
    pub(super) fn new(model: &Model) -> Self {
        let [ship, wing, booster, flame, hub, segment, spoke, tank] =
            ["ship", "wing", "booster", "flame", "hub", "segment", "spoke", "tank"]
                .map(|it| model.part(it));
        Self { ship, wing, booster, flame, hub, segment, spoke, tank }
    }

    pub(super) fn draw(&self, list: &mut DrawList, still: &Still) {
        let (fix, time_s) = (&still.fix, still.head.time_s);
        let [ship, booster] =
            [fix.ship, fix.booster].map(|it| Pose::new(it.position + fix.tremor, it.rotation));
        place(list, self.ship, ship, Affine3A::IDENTITY);
        for side in [0.0, PI] {
            let hinge = Affine3A::from_rotation_y(side) * Affine3A::from_translation(HINGE);
            let open = still.wings as f32;
            let spread = Affine3A::from_scale(Vec3::new(1.0, 0.45 + 0.55 * open, 0.4 + 0.6 * open));
            place(
                list,
                self.wing,
                ship,
                hinge * Affine3A::from_rotation_z(-FRAC_PI_2 * open) * spread,
            );
        }
        place(list, self.booster, booster, Affine3A::IDENTITY);

        let staged_s = PHASES.since_s(Phase::Staging, time_s);
        let throttle = (time_s.min(-staged_s) / THROTTLE_S).min(1.0) as f32;
        if throttle > 0.0 {
            self.draw_flame(list, booster, throttle, time_s);
        }
        let joint = fix.booster.position.lerp(fix.ship.position, 0.56);
        let gas = Burst {
            count: 18,
            life_s: 1.2,
            reach_m: DVec2::splat(4.0),
            radius_m: 0.9,
            color: HULL.with_alpha(0.5),
            dust: true,
        };
        gas.draw(list, joint, staged_s, still.seed);
        self.draw_station(list, still);
    }

    fn draw_flame(&self, list: &mut DrawList, booster: Pose, throttle: f32, time_s: f64) {
        let flicker = 1.0 + 0.06 * ((47.0 * time_s).sin() + (71.0 * time_s).sin()) as f32;
        let size = Affine3A::from_scale(Vec3::new(throttle, throttle * flicker, throttle));
        place(list, self.flame, booster, Affine3A::from_translation(NOZZLES) * size);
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

    fn draw_station(&self, list: &mut DrawList, still: &Still) {
        let (port, burst_s) = (still.fix.port, PHASES.since_s(Phase::Burst, still.head.time_s));
        place(list, self.hub, port, Affine3A::IDENTITY);
        for index in 0..RING_SEGMENTS {
            let round = Affine3A::from_rotation_y(TAU * index as f32 / RING_SEGMENTS as f32);
            place(list, self.segment, port, round);
            if index % 3 == 0 {
                place(list, self.spoke, port, round);
            }
        }
        if burst_s < 0.0 {
            return place(list, self.tank, port, Affine3A::from_translation(TANK.as_vec3()));
        }
        let (at, mut tank) =
            (port.to_world(TANK), Shatter::adrift(24_000, 4.0, 10.0).seeded(still.seed));
        // The axis is taken from the port's rest, so that the burst is the same one on every frame.
        (tank.axis, tank.spin_rad_s) = (port.up().round().as_vec3(), DOCKING.spin_rad_s as f32);
        (tank.outward, tank.axial) = ([0.0, 1.0], [-0.5, 3.0]);
        (tank.size_m, tank.life_s) = (1.0, [3.0, 12.0]);
        list.debris
            .push(Debris::new(tank, at, burst_s, Color::hex(0xE9A23B)).glowing(FIRE.scaled(1.5)));
        let flash = (-2.2 * burst_s).exp() as f32;
        list.particles.push(Particle::spark(at, 26.0 - 14.0 * flash, FIRE.with_alpha(flash)));
        list.lights.push(Light::point(at, FIRE, 260.0 * flash, 90.0));
    }
}
