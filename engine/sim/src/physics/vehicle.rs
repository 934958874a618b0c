//! A car on rapier's ray-cast vehicle controller.

use glam::{DVec3, Quat, Vec3};
use rapier3d::control::{DynamicRayCastVehicleController, WheelTuning};
use rapier3d::prelude::{
    CoefficientCombineRule, ColliderBuilder, MassProperties, QueryFilter, RigidBody,
    RigidBodyBuilder,
};

use super::simulation::Physics;

/// A four-wheeled vehicle's dimensions and suspension. It faces −Z, and at rest its origin is on
/// the ground below its centre.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Chassis {
    /// The body's width, height and length.
    pub size: Vec3,
    /// The gap under the body.
    pub clearance_m: f32,
    /// Its mass.
    pub mass_kg: f32,
    /// Its gravity, in m/s². More than the Earth's makes jumps shorter.
    pub gravity: f32,
    /// From the left wheels to the right.
    pub track_m: f32,
    /// From the front wheels to the rear.
    pub wheelbase_m: f32,
    /// The wheels' radius. The centre of mass is at the height of the hubs.
    pub wheel_radius_m: f32,
    /// How far the springs compress under the vehicle's weight.
    pub sag_m: f32,
    /// The suspension's damping ratio. At 1 it is critically damped.
    pub damping_ratio: f32,
}

impl Chassis {
    /// A low two-seater.
    pub const ROADSTER: Self = Self {
        size: Vec3::new(1.9, 0.8, 4.2),
        clearance_m: 0.34,
        mass_kg: 1000.0,
        gravity: 15.0,
        track_m: 1.7,
        wheelbase_m: 2.6,
        wheel_radius_m: 0.38,
        sag_m: 0.1,
        damping_ratio: 0.7,
    };

    /// Where the hubs are at rest: front left, front right, rear left, rear right.
    pub fn hubs(&self) -> [Vec3; 4] {
        let (x, y, z) = (self.track_m / 2.0, self.wheel_radius_m, self.wheelbase_m / 2.0);
        [(-x, -z), (x, -z), (-x, z), (x, z)].map(|(x, z)| Vec3::new(x, y, z))
    }
}

/// A vehicle's input for one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct VehicleInput {
    /// The front wheels' angle; positive is left.
    pub steer_rad: f32,
    /// The engine's acceleration in m/s², through all four wheels. Negative is reverse.
    pub thrust: f32,
    /// The brakes' deceleration in m/s². They act only when there is no thrust.
    pub brake: f32,
    /// The tyres' coefficient of friction, front and rear.
    pub grip: [f32; 2],
}

/// A vehicle's pose and velocity.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct VehicleState {
    /// Its origin.
    pub position: DVec3,
    /// Its rotation.
    pub rotation: Quat,
    /// The velocity of its centre of mass, over the last tick.
    pub velocity: Vec3,
    /// Its angular velocity, in world space.
    pub spin: Vec3,
    /// How far each hub is above its rest position.
    pub lift_m: [f32; 4],
    /// How many wheels are on the ground.
    pub wheels_down: u8,
}

/// A vehicle in one [`Physics`], until its next [`reset`](Physics::reset). Cameras do not see it.
#[derive(Clone, Debug)]
pub struct Vehicle {
    chassis: Chassis,
    controller: DynamicRayCastVehicleController,
    /// The mean normal of the ground under the wheels, smoothed; `None` in the air.
    ground: Option<Vec3>,
}

impl Vehicle {
    /// The suspension's total travel.
    const TRAVEL_M: f32 = 0.42;
    /// The time constant that smooths the ground normal for the dampers.
    const SLOPE_S: f32 = 0.05;

    /// Adds a vehicle at `position`.
    ///
    /// This turns off continuous collision detection (CCD) for all of `physics`, so make walls
    /// thicker than one tick's travel. CCD would stop a vehicle that grazes a wall for the rest of
    /// the tick, which shows as a stutter of half a metre.
    pub fn new(physics: &mut Physics, chassis: Chassis, position: DVec3, rotation: Quat) -> Self {
        let Chassis { size, mass_kg, gravity, wheel_radius_m, sag_m, .. } = chassis;
        let body = RigidBodyBuilder::dynamic()
            .pose(physics.anchor.pose(position, rotation))
            .gravity_scale(gravity / physics.world.gravity.length())
            .can_sleep(false);
        let body = physics.world.insert_body(body);
        physics.world.integration_parameters.max_ccd_substeps = 0;

        // Rounded and low in friction, so that it does not catch on the seams of a wall.
        let middle_m = chassis.clearance_m + size.y / 2.0;
        let round_m = 0.45 * size.y;
        let core = size / 2.0 - round_m;
        let squared = size * size;
        let inertia = (squared.element_sum() - squared) * (mass_kg / 12.0);
        let center = Vec3::Y * (wheel_radius_m - middle_m);
        let shell = ColliderBuilder::round_cuboid(core.x, core.y, core.z, round_m)
            .translation(Vec3::Y * middle_m)
            .mass_properties(MassProperties::new(center, mass_kg, inertia))
            .friction(0.05)
            .friction_combine_rule(CoefficientCombineRule::Min);
        physics.world.insert_collider(shell, Some(body));

        // rapier's stiffness is per wheel, and per kilogram of the whole vehicle.
        let tuning = WheelTuning {
            suspension_stiffness: gravity / sag_m / 4.0,
            suspension_compression: 0.0,
            suspension_damping: 0.0,
            max_suspension_travel: Self::TRAVEL_M,
            max_suspension_force: f32::MAX,
            ..WheelTuning::default()
        };
        let mut controller = DynamicRayCastVehicleController::new(body);
        for hub in chassis.hubs() {
            let top = hub + Vec3::Y * (Self::TRAVEL_M - sag_m);
            controller.add_wheel(top, -Vec3::Y, Vec3::X, Self::TRAVEL_M, wheel_radius_m, &tuning);
        }
        Self { chassis, controller, ground: None }
    }

    /// Applies the suspension and tyre forces for the next [`step`](Physics::step).
    pub fn drive(&mut self, physics: &mut Physics, traction: &VehicleInput) {
        let VehicleState { velocity, spin, .. } = self.state(physics);
        let world = &mut physics.world;
        let dt = world.integration_parameters.dt;
        let share_kg = self.chassis.mass_kg / 4.0;
        for (index, wheel) in self.controller.wheels_mut().iter_mut().enumerate() {
            wheel.steering = if index < 2 { traction.steer_rad } else { 0.0 };
            wheel.engine_force = traction.thrust * share_kg;
            wheel.brake = traction.brake * share_kg * dt;
            wheel.friction_slip = traction.grip[index / 2];
        }
        // Exclude dynamic bodies, or a wheel's ray would climb another vehicle.
        let ground = world.broad_phase.as_query_pipeline_mut(
            world.narrow_phase.query_dispatcher(),
            &mut world.bodies,
            &mut world.colliders,
            QueryFilter::exclude_dynamic(),
        );
        self.controller.update_vehicle(dt, ground);
        self.damp(&mut world.bodies[self.controller.chassis], velocity, spin, dt);
    }

    /// Replaces rapier's dampers, which measure speed along each triangle's normal. At 40 m/s that
    /// makes every seam of a curved road a jolt, and shakes a camera on the car. These use one
    /// smoothed normal. `velocity` and `spin` are the body's before the springs acted.
    fn damp(&mut self, body: &mut RigidBody, velocity: Vec3, spin: Vec3, dt: f32) {
        let Chassis { mass_kg, gravity, sag_m, damping_ratio, .. } = self.chassis;
        let down =
            self.controller.wheels().iter().filter(|wheel| wheel.raycast_info().is_in_contact);
        let normal: Vec3 = down.clone().map(|wheel| wheel.raycast_info().contact_normal_ws).sum();
        let smoothing = 1.0 - (-dt / Self::SLOPE_S).exp();
        self.ground =
            normal.try_normalize().map(|now| self.ground.unwrap_or(now).lerp(now, smoothing));
        let Some(up) = self.ground else { return };

        let strength = mass_kg * damping_ratio * (gravity / sag_m).sqrt() / 2.0;
        for wheel in down {
            let at = wheel.raycast_info().contact_point_ws;
            let rising = up.dot(velocity + spin.cross(at - body.center_of_mass()));
            // The total force cannot pull the wheel towards the road.
            let force = (-strength * rising).max(-wheel.wheel_suspension_force);
            body.apply_impulse_at_point(up * force * dt, at, true);
        }
    }

    /// Adds to its linear and angular velocity, for drag and driving aids.
    pub fn add_velocity(&self, physics: &mut Physics, velocity: Vec3, spin: Vec3) {
        let body = self.body(physics);
        body.set_linvel(body.linvel() + velocity, true);
        body.set_angvel(body.angvel() + spin, true);
    }

    /// Teleports it, and stops it.
    pub fn place(&self, physics: &mut Physics, position: DVec3, rotation: Quat) {
        let pose = physics.anchor.pose(position, rotation);
        let body = self.body(physics);
        body.set_position(pose, true);
        body.set_linvel(Vec3::ZERO, true);
        body.set_angvel(Vec3::ZERO, true);
    }

    /// Its current state. The wheel contacts are those of the last [`drive`](Self::drive).
    pub fn state(&self, physics: &Physics) -> VehicleState {
        let body = &physics.world.bodies[self.controller.chassis];
        let wheels = self.controller.wheels();
        let contacts = [0, 1, 2, 3].map(|index| wheels[index].raycast_info());
        let at_rest_m = Self::TRAVEL_M - self.chassis.sag_m;
        // The springs apply one impulse per tick, but gravity acts in each solver substep. A body
        // at rest therefore ends each tick with this downward speed, which is removed.
        let steps = &physics.world.integration_parameters;
        let substeps = steps.num_solver_iterations as f32;
        let sinking = self.chassis.gravity * steps.dt * (substeps - 1.0) / (2.0 * substeps);
        VehicleState {
            position: physics.anchor.world(body.translation()),
            rotation: *body.rotation(),
            velocity: body.linvel() + Vec3::Y * sinking,
            spin: body.angvel(),
            lift_m: contacts.map(|contact| at_rest_m - contact.suspension_length),
            wheels_down: contacts.iter().map(|contact| u8::from(contact.is_in_contact)).sum(),
        }
    }

    fn body<'a>(&self, physics: &'a mut Physics) -> &'a mut RigidBody {
        &mut physics.world.bodies[self.controller.chassis]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::{Collider, Level, Shape};

    #[test]
    fn it_rests_on_its_origin_and_follows_newton_and_ackermann() {
        let mut level = Level::default();
        level.colliders.push(Collider::new(Shape::Box(Vec3::new(400.0, 2.0, 400.0)), -DVec3::Y));
        let mut physics = Physics::new(&level, 1.0 / 60.0);
        let mut car = Vehicle::new(&mut physics, Chassis::ROADSTER, DVec3::Y * 0.2, Quat::IDENTITY);
        let mut after_2_s = |steer_rad, thrust, brake| {
            for _ in 0..120 {
                car.drive(&mut physics, &VehicleInput { steer_rad, thrust, brake, grip: [2.0; 2] });
                physics.step();
            }
            car.state(&physics)
        };
        let rest = after_2_s(0.0, 0.0, 0.0);
        assert!(rest.position.length() < 0.001 && rest.wheels_down == 4, "{rest:?}");
        assert!(rest.velocity.length() < 0.001, "{rest:?}");
        // 5 m/s² for 2 s.
        let straight = after_2_s(0.0, 5.0, 0.0);
        assert!(straight.velocity.distance(Vec3::NEG_Z * 10.0) < 0.2, "{straight:?}");
        // To the left, on a circle of 2.6 m ÷ tan 0.1.
        let turning = after_2_s(0.1, 0.0, 0.0);
        assert!((turning.velocity.length() / turning.spin.y - 25.9).abs() < 1.5, "{turning:?}");
        assert!(after_2_s(0.0, 0.0, 10.0).velocity.length() < 0.3);
    }
}
