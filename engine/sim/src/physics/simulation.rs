//! rapier's world, stepped on the fixed tick and interpolated between ticks.

use glam::{DVec3, Quat, Vec3};
use rapier3d::prelude::{
    ColliderBuilder, ColliderHandle, PhysicsWorld, Pose, QueryFilter, Ray, RigidBodyBuilder,
    RigidBodyHandle,
};
use sightline_camera::WorldQuery;

use super::anchor::{Anchor, rapier_shape};
use super::camera_world::CameraWorld;
use crate::level::{CameraRole, Collider, Level};

/// Identifies a moving body of one [`Physics`], until its next [`reset`](Physics::reset).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BodyId(usize);

/// How a body moves.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum BodyKind {
    /// Kinematic: the rules move it with [`Physics::move_body`], as for a gate or a lift.
    Kinematic,
    /// Kinematic, and only cameras collide with it, as for an aim target or a giant who fades.
    CameraOnly,
    /// Dynamic: gravity, contacts and [`Physics::apply_impulse`] move it, as for a barrel.
    Dynamic {
        /// Its mass.
        mass_kg: f32,
    },
}

/// The result of a ray cast.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit {
    /// The point on the surface.
    pub point: DVec3,
    /// The surface's normal there.
    pub normal: Vec3,
    /// Whether it hit a triangle's back face.
    pub from_behind: bool,
}

struct Body {
    handle: RigidBodyHandle,
    /// Its collider in the cameras' world, if cameras see it.
    camera_collider: Option<ColliderHandle>,
    before: Pose,
    shown: Pose,
}

/// A level's colliders and the bodies that move among them.
pub struct Physics {
    pub(super) world: PhysicsWorld,
    pub(super) anchor: Anchor,
    static_colliders: Vec<ColliderBuilder>,
    bodies: Vec<Body>,
    cameras: CameraWorld,
}

impl Physics {
    /// The physics of `level`, to be stepped by `tick_s` at a time.
    pub fn new(level: &Level, tick_s: f64) -> Self {
        let anchor = Anchor::near(level);
        let placed = level
            .colliders
            .iter()
            .filter_map(|collider| Some((anchor.place(collider)?, collider.role)));
        let placed: Vec<_> = placed.collect();
        let cameras = CameraWorld::from_placed(anchor, placed.iter().cloned());
        let solid = placed.into_iter().filter(|(_, role)| *role != CameraRole::Blocker);
        let static_colliders = solid.map(|(collider, _)| collider).collect();

        let mut world = PhysicsWorld::new();
        world.integration_parameters.dt = tick_s as f32;
        let mut physics = Self { world, anchor, static_colliders, bodies: Vec::new(), cameras };
        physics.reset();
        physics
    }

    /// Removes every body and contact, which restores the initial state.
    pub fn reset(&mut self) {
        for camera_collider in self.bodies.drain(..).filter_map(|body| body.camera_collider) {
            self.cameras.remove(camera_collider);
        }
        let integration_parameters = self.world.integration_parameters;
        self.world = PhysicsWorld { integration_parameters, ..PhysicsWorld::new() };
        for collider in &self.static_colliders {
            self.world.insert_collider(collider.clone(), None);
        }
        // Queries see a collider only after a step has added it to the broad phase.
        self.world.step();
    }

    /// Adds a body with the shape and pose of `collider`. Characters and rays hit it after the next
    /// [`step`](Self::step).
    pub fn add_body(&mut self, collider: &Collider, drive: BodyKind) -> BodyId {
        let pose = self.anchor.pose(collider.position, collider.rotation);
        let (body, mass_kg) = match drive {
            BodyKind::Kinematic | BodyKind::CameraOnly => {
                (RigidBodyBuilder::kinematic_position_based(), 0.0)
            }
            BodyKind::Dynamic { mass_kg } => {
                (RigidBodyBuilder::dynamic().angular_damping(1.0), mass_kg)
            }
        };
        let handle = self.world.insert_body(body.pose(pose));
        let shape = rapier_shape(&collider.shape).map(ColliderBuilder::new);
        let is_solid = collider.role != CameraRole::Blocker && drive != BodyKind::CameraOnly;
        if let Some(shape) = shape.clone().filter(|_| is_solid) {
            self.world.insert_collider(shape.mass(mass_kg), Some(handle));
        }
        let camera_collider =
            shape.and_then(|shape| self.cameras.insert(shape.position(pose), collider.role));
        self.bodies.push(Body { handle, camera_collider, before: pose, shown: pose });
        BodyId(self.bodies.len() - 1)
    }

    /// Sets the pose that a kinematic body reaches at the end of the next step.
    pub fn move_body(&mut self, id: BodyId, position: DVec3, rotation: Quat) {
        let body = &mut self.world.bodies[self.bodies[id.0].handle];
        body.set_next_kinematic_position(self.anchor.pose(position, rotation));
    }

    /// Sets a dynamic body's position and velocity, and stops its spin, to hold or
    /// throw it.
    pub fn place_body(&mut self, id: BodyId, position: DVec3, velocity: Vec3) {
        let body = &mut self.world.bodies[self.bodies[id.0].handle];
        body.set_translation(self.anchor.local(position), true);
        body.set_linvel(velocity, true);
        body.set_angvel(Vec3::ZERO, true);
    }

    /// Applies an impulse in newton seconds to a dynamic body at `point`.
    pub fn apply_impulse(&mut self, id: BodyId, point: DVec3, impulse: Vec3) {
        let body = &mut self.world.bodies[self.bodies[id.0].handle];
        body.apply_impulse_at_point(impulse, self.anchor.local(point), true);
    }

    /// A body's position and rotation after the last step. Rules must read this one.
    pub fn body(&self, id: BodyId) -> (DVec3, Quat) {
        let pose = self.world.bodies[self.bodies[id.0].handle].position();
        (self.anchor.world(pose.translation), pose.rotation)
    }

    /// A body's position and rotation as of the last [`interpolate`](Self::interpolate).
    pub fn interpolated_body(&self, id: BodyId) -> (DVec3, Quat) {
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

    /// Poses every body, for drawing and for cameras, `alpha` (0 to 1) of the way through the last
    /// step.
    pub fn interpolate(&mut self, alpha: f64) {
        for body in &mut self.bodies {
            let shown = body.before.lerp(self.world.bodies[body.handle].position(), alpha as f32);
            if let Some(camera_collider) = body.camera_collider.filter(|_| shown != body.shown) {
                self.cameras.set_pose(camera_collider, shown);
            }
            body.shown = shown;
        }
    }

    /// What cameras collide with, as of the last [`interpolate`](Self::interpolate).
    pub fn camera_world(&self) -> impl WorldQuery + '_ {
        self.cameras.query()
    }

    /// The first hit from `from` to `to` among the colliders that block characters.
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

    /// The minimum and maximum corners of the bounding box of the level's solid colliders, if any.
    pub fn bounds(&self) -> Option<(DVec3, DVec3)> {
        let boxes =
            self.static_colliders.iter().map(|solid| solid.shape.compute_aabb(&solid.position));
        let corners =
            boxes.map(|aabb| (self.anchor.world(aabb.mins), self.anchor.world(aabb.maxs)));
        corners.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
    }
}
