//! rapier's world, stepped on the fixed tick and shown between ticks.

use glam::{DVec3, Quat, Vec3};
use rapier3d::prelude::{
    ColliderBuilder, ColliderHandle, PhysicsWorld, Pose, QueryFilter, Ray, RigidBodyBuilder,
    RigidBodyHandle,
};
use sightline_camera::WorldQuery;

use super::anchor::{Anchor, rapier_shape};
use super::camera_world::CameraWorld;
use crate::level::{CameraRole, Collider, Level};

/// Names a moving body of one [`Physics`], until its next [`reset`](Physics::reset).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BodyId(usize);

/// What moves a body.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Drive {
    /// The rules do, through [`Physics::move_body`]: a gate, a lift.
    Scripted,
    /// The rules do, and only cameras notice it: someone to aim at, or a giant who fades.
    Ghost,
    /// Gravity, contacts and [`Physics::push_body`] do: a barrel.
    Free {
        /// How heavy it is.
        mass_kg: f32,
    },
}

/// Where a ray met something.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit {
    /// The point on the surface.
    pub point: DVec3,
    /// The surface's normal there.
    pub normal: Vec3,
    /// Whether it met the back of a triangle.
    pub from_behind: bool,
}

struct Body {
    handle: RigidBodyHandle,
    /// Its twin in the cameras' world, if cameras see it.
    twin: Option<ColliderHandle>,
    before: Pose,
    shown: Pose,
}

/// A level's colliders and the bodies that move among them.
pub struct Physics {
    pub(super) world: PhysicsWorld,
    pub(super) anchor: Anchor,
    scenery: Vec<ColliderBuilder>,
    bodies: Vec<Body>,
    cameras: CameraWorld,
}

impl Physics {
    /// The physics of `level`, to be stepped by `tick_s` at a time.
    pub fn new(level: &Level, tick_s: f64) -> Self {
        let anchor = Anchor::near(level);
        let placed = level.colliders.iter().filter_map(|one| Some((anchor.place(one)?, one.role)));
        let placed: Vec<_> = placed.collect();
        let cameras = CameraWorld::from_placed(anchor, placed.iter().cloned());
        let solid = placed.into_iter().filter(|(_, role)| *role != CameraRole::Blocker);
        let scenery = solid.map(|(collider, _)| collider).collect();

        let mut world = PhysicsWorld::new();
        world.integration_parameters.dt = tick_s as f32;
        let mut physics = Self { world, anchor, scenery, bodies: Vec::new(), cameras };
        physics.reset();
        physics
    }

    /// Removes every body and forgets every contact, which leaves it as it was when new.
    pub fn reset(&mut self) {
        for twin in self.bodies.drain(..).filter_map(|body| body.twin) {
            self.cameras.remove(twin);
        }
        let integration_parameters = self.world.integration_parameters;
        self.world = PhysicsWorld { integration_parameters, ..PhysicsWorld::new() };
        for collider in &self.scenery {
            self.world.insert_collider(collider.clone(), None);
        }
        // Queries see only what a step has sorted into the broad phase.
        self.world.step();
    }

    /// Adds a body in the form and place of `collider`. Characters and rays meet it from the next
    /// [`step`](Self::step) on.
    pub fn add_body(&mut self, collider: &Collider, drive: Drive) -> BodyId {
        let pose = self.anchor.pose(collider.position, collider.rotation);
        let (body, mass_kg) = match drive {
            Drive::Scripted | Drive::Ghost => (RigidBodyBuilder::kinematic_position_based(), 0.0),
            Drive::Free { mass_kg } => (RigidBodyBuilder::dynamic().angular_damping(1.0), mass_kg),
        };
        let handle = self.world.insert_body(body.pose(pose));
        let shape = rapier_shape(&collider.shape).map(ColliderBuilder::new);
        let is_solid = collider.role != CameraRole::Blocker && drive != Drive::Ghost;
        if let Some(shape) = shape.clone().filter(|_| is_solid) {
            self.world.insert_collider(shape.mass(mass_kg), Some(handle));
        }
        let twin = shape.and_then(|shape| self.cameras.insert(shape.position(pose), collider.role));
        self.bodies.push(Body { handle, twin, before: pose, shown: pose });
        BodyId(self.bodies.len() - 1)
    }

    /// Has a body that the rules move arrive at this pose by the end of the next step.
    pub fn move_body(&mut self, id: BodyId, position: DVec3, rotation: Quat) {
        let body = &mut self.world.bodies[self.bodies[id.0].handle];
        body.set_next_kinematic_position(self.anchor.pose(position, rotation));
    }

    /// Puts a [free](Drive::Free) body somewhere, at a velocity and with no spin: to hold or throw it.
    pub fn place_body(&mut self, id: BodyId, position: DVec3, velocity: Vec3) {
        let body = &mut self.world.bodies[self.bodies[id.0].handle];
        body.set_translation(self.anchor.local(position), true);
        body.set_linvel(velocity, true);
        body.set_angvel(Vec3::ZERO, true);
    }

    /// Strikes a [free](Drive::Free) body at `point` with an impulse, in newton seconds.
    pub fn push_body(&mut self, id: BodyId, point: DVec3, impulse: Vec3) {
        let body = &mut self.world.bodies[self.bodies[id.0].handle];
        body.apply_impulse_at_point(impulse, self.anchor.local(point), true);
    }

    /// A body's position and rotation as of the last step. This is the one for rules to read.
    pub fn body(&self, id: BodyId) -> (DVec3, Quat) {
        let pose = self.world.bodies[self.bodies[id.0].handle].position();
        (self.anchor.world(pose.translation), pose.rotation)
    }

    /// A body's position and rotation as of the last [`interpolate`](Self::interpolate).
    pub fn shown_body(&self, id: BodyId) -> (DVec3, Quat) {
        let pose = self.bodies[id.0].shown;
        (self.anchor.world(pose.translation), pose.rotation)
    }

    /// Advances by one tick.
    pub fn step(&mut self) {
        for body in &mut self.bodies {
            body.before = *self.world.bodies[body.handle].position();
        }
        self.world.step();
    }

    /// Shows every body, to cameras too, `alpha` (0 to 1) of the way through the last step.
    pub fn interpolate(&mut self, alpha: f64) {
        for body in &mut self.bodies {
            let shown = body.before.lerp(self.world.bodies[body.handle].position(), alpha as f32);
            if let Some(twin) = body.twin.filter(|_| shown != body.shown) {
                self.cameras.set_pose(twin, shown);
            }
            body.shown = shown;
        }
    }

    /// What cameras collide with, as of the last [`interpolate`](Self::interpolate).
    pub fn camera_world(&self) -> impl WorldQuery + '_ {
        self.cameras.query()
    }

    /// The first thing that would stop a character on the straight way from `from` to `to`.
    pub fn cast_ray(&self, from: DVec3, to: DVec3) -> Option<RayHit> {
        let ray = Ray::new(self.anchor.local(from), (to - from).as_vec3());
        let (handle, hit) =
            self.world.cast_ray_and_get_normal(&ray, 1.0, true, QueryFilter::new())?;
        let mesh = self.world.colliders[handle].shape().as_trimesh();
        let from_behind = mesh.is_some_and(|mesh| mesh.is_backface(hit.feature));
        Some(RayHit {
            point: from.lerp(to, hit.time_of_impact.into()),
            normal: hit.normal,
            from_behind,
        })
    }

    /// The least and greatest corner of the box round the level's solid colliders, if it has any.
    pub fn bounds(&self) -> Option<(DVec3, DVec3)> {
        let boxes = self.scenery.iter().map(|solid| solid.shape.compute_aabb(&solid.position));
        let corners =
            boxes.map(|aabb| (self.anchor.world(aabb.mins), self.anchor.world(aabb.maxs)));
        corners.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
    }
}
