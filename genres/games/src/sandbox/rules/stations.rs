//! The gym's lift, turntable, loop and giant. Each stands at the marker of its name.

use std::f64::consts::TAU;

use glam::{DQuat, DVec3, Quat, Vec3, Vec3Swizzles};
use sightline_camera::Target;
use sightline_camera::math::smoothstep;
use sightline_sim::level::{CameraRole, Collider, Level, Shape};
use sightline_sim::scene::{Color, FadeId, Instance, Material, Mesh};

pub(crate) const GIANT_HEIGHT_M: f32 = 9.0;
const GIANT_RADIUS_M: f32 = 2.0;
pub(crate) const GIANT_FADE: FadeId = FadeId(1 << 40);

const LIFT_RISE_M: f64 = 4.0;
/// The lift waits at each end for this long, and takes as long to travel.
const LIFT_WAIT_S: f64 = 2.5;
const TURNTABLE_DEG_S: f64 = 30.0;
const PLATFORM_THICKNESS_M: f32 = 0.3;

const LOOP_RADIUS_M: f64 = 8.0;
const LOOP_WIDTH_M: f64 = 4.0;
/// Its exit is this far to the right of its entrance.
const LOOP_SHIFT_M: f64 = 5.0;
const LOOP_SEGMENTS: u32 = 72;
const LOOP_SPEED: f64 = 7.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Platform {
    Lift,
    Turntable,
}

impl Platform {
    pub(crate) const ALL: [Self; 2] = [Self::Lift, Self::Turntable];

    fn name(self) -> &'static str {
        ["lift", "turntable"][self as usize]
    }

    pub(crate) fn radius_m(self) -> f32 {
        [2.1, 3.5][self as usize]
    }

    /// A disc whose top is at its origin.
    pub(crate) fn mesh(self) -> Mesh {
        let mut mesh = Mesh::default();
        let radius_m = self.radius_m();
        let rim = |step: u32| {
            let (sin, cos) = (step as f32 * std::f32::consts::TAU / 24.0).sin_cos();
            Vec3::new(sin, 0.0, cos) * radius_m
        };
        let down = Vec3::NEG_Y * PLATFORM_THICKNESS_M;
        for step in 0..24 {
            let color = Color::hex(if step / 3 % 2 == 0 { 0xF2BE4C } else { 0x3A4250 });
            let (from, to) = (rim(step), rim(step + 1));
            mesh.add_polygon(&[Vec3::ZERO, from, to], color);
            mesh.add_polygon(&[from, from + down, to + down, to], color);
            mesh.add_polygon(&[down, to + down, from + down], color);
        }
        mesh
    }

    pub(super) fn shape(self) -> Shape {
        Shape::Hull(self.mesh().vertices.iter().map(|vertex| vertex.position).collect())
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Stations {
    platforms: [Option<DVec3>; 2],
    /// The start of the loop, which is entered toward −Z.
    loop_start: Option<DVec3>,
    /// Its feet and its yaw.
    pub(crate) giant: Option<(DVec3, f64)>,
}

impl Stations {
    pub(super) fn of(level: &Level) -> Self {
        let marker = |name| level.markers_named(name).next();
        Self {
            platforms: Platform::ALL.map(|it| marker(it.name()).map(|marker| marker.position)),
            loop_start: marker("loop").map(|marker| marker.position),
            giant: marker("giant").map(|marker| (marker.position, marker.yaw_deg)),
        }
    }

    /// Adds the parts that never move to `level`.
    pub(super) fn build_into(&self, level: &mut Level) {
        if let Some((feet, _)) = self.giant {
            let body = Shape::Cylinder { radius_m: GIANT_RADIUS_M, height_m: GIANT_HEIGHT_M };
            let center = feet + DVec3::Y * f64::from(GIANT_HEIGHT_M) / 2.0;
            level
                .colliders
                .push(Collider::new(body, center).with_role(CameraRole::Fadeable(GIANT_FADE)));
        }
        let Some(start) = self.loop_start else { return };
        let mut mesh = Mesh::default();
        let edge = |segment: u32, side: f64| {
            let (offset, _) = on_loop(f64::from(segment) * TAU / f64::from(LOOP_SEGMENTS));
            (offset + DVec3::new(side * LOOP_WIDTH_M / 2.0, 0.01, 0.0)).as_vec3()
        };
        for at in 0..LOOP_SEGMENTS {
            let color = Color::hex(if at / 3 % 2 == 0 { 0xE0683C } else { 0xF3E6D0 });
            let corners = [edge(at, -1.0), edge(at, 1.0), edge(at + 1, 1.0), edge(at + 1, -1.0)];
            mesh.add_polygon(&corners, color);
        }
        let vertices = mesh.vertices.iter().map(|vertex| vertex.position).collect();
        let shape = Shape::Triangles { vertices, indices: mesh.indices.as_chunks().0.to_vec() };
        level.colliders.push(Collider::new(shape, start));
        let mut material = Material::matte(Color::WHITE);
        material.double_sided = true;
        let track = Instance::new(level.scene.add_mesh(mesh), level.scene.add_material(material));
        level.scene.instances.push(track.at(start));
    }

    /// The centre of a platform's top, and its yaw.
    pub(crate) fn platform(&self, platform: Platform, time_s: f64) -> Option<(DVec3, f64)> {
        let base = self.platforms[platform as usize]?;
        Some(match platform {
            Platform::Lift => {
                let stage = (time_s / LIFT_WAIT_S).rem_euclid(4.0);
                let raised = smoothstep(1.0, 2.0, stage) - smoothstep(3.0, 4.0, stage);
                (base + DVec3::Y * (0.03 + raised * LIFT_RISE_M), 0.0)
            }
            Platform::Turntable => (base + DVec3::Y * 0.12, time_s * TURNTABLE_DEG_S),
        })
    }

    pub(crate) fn platform_pose(&self, platform: Platform, time_s: f64) -> Option<(DVec3, Quat)> {
        let (top, yaw_deg) = self.platform(platform, time_s)?;
        Some((top, DQuat::from_rotation_y(yaw_deg.to_radians()).as_quat()))
    }

    /// A platform's name, and the platform as a camera target.
    pub(crate) fn platform_target(
        &self,
        platform: Platform,
        time_s: f64,
    ) -> Option<(&'static str, Target)> {
        const DT: f64 = 1e-3;
        let (top, yaw_deg) = self.platform(platform, time_s)?;
        let velocity = (self.platform(platform, time_s + DT)?.0 - top) / DT;
        Some((platform.name(), Target::at(top).facing(yaw_deg).moving(velocity)))
    }

    /// The platform that `feet` are on.
    pub(super) fn platform_under(&self, feet: DVec3, time_s: f64) -> Option<Platform> {
        Platform::ALL.into_iter().find(|&platform| {
            self.platform(platform, time_s).is_some_and(|(top, _)| {
                top.xz().distance(feet.xz()) < platform.radius_m().into()
                    && (top.y - feet.y).abs() < 0.1
            })
        })
    }

    pub(crate) fn giant_target(&self) -> Option<Target> {
        let (feet, yaw_deg) = self.giant?;
        Some(Target::at(feet).facing(yaw_deg).sized(GIANT_HEIGHT_M.into(), GIANT_RADIUS_M.into()))
    }

    /// The angle at which a move from `from` to `to` has entered the loop, if it has.
    pub(super) fn enters_loop(&self, from: DVec3, to: DVec3) -> Option<f64> {
        let start = self.loop_start?;
        let is_on_track =
            (to.x - start.x).abs() < LOOP_WIDTH_M / 2.0 && (to.y - start.y).abs() < 0.3;
        (is_on_track && from.z >= start.z && to.z < start.z)
            .then_some((start.z - to.z) / LOOP_RADIUS_M)
    }

    /// How far a rider at `angle_rad`, with the speed `speed`, moves in `dt`. Returns their new speed and
    /// angle, and their displacement.
    pub(super) fn ride_loop(angle_rad: f64, speed: f64, dt: f64) -> (f64, f64, DVec3) {
        const ACCELERATION: f64 = 6.0;
        let speed = speed + (LOOP_SPEED - speed).clamp(-ACCELERATION * dt, ACCELERATION * dt);
        let next_rad = angle_rad + speed * dt / LOOP_RADIUS_M;
        (speed, next_rad, on_loop(next_rad).0 - on_loop(angle_rad).0)
    }
}

/// The offset of the loop's centre line from its start, and a rider's tilt there.
pub(crate) fn on_loop(angle_rad: f64) -> (DVec3, DQuat) {
    let (sin, cos) = angle_rad.sin_cos();
    let across_m = LOOP_SHIFT_M * smoothstep(0.0, TAU, angle_rad);
    (
        DVec3::new(across_m, LOOP_RADIUS_M * (1.0 - cos), -LOOP_RADIUS_M * sin),
        DQuat::from_rotation_x(angle_rad),
    )
}
