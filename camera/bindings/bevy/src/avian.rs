//! Collision against avian3d's colliders.
//!
//! Avian's own sphere cast uses GJK in `f32`, whose error is centimetres on a large floor and differs
//! on every frame. So this takes only the broad phase from Avian, and casts against each convex part
//! with [`sweep_convex`].

use avian3d::parry::bounding_volume::Aabb;
use avian3d::parry::math::Pose as Isometry;
use avian3d::parry::query::{ShapeCastOptions, cast_shapes, contact};
use avian3d::parry::shape::{Ball, Shape};
use avian3d::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::{Dir3, Vec3};
use glam::DVec3;
use sightline_camera::query::{Hit, Overlap, SolidId, sweep_convex};
use sightline_camera::{Layer, WorldQuery};

use crate::camera::SightlineCamera;
use crate::convert::{dvec3, pose, vec3};
use crate::scene::CameraTarget;

/// Bounding boxes are enlarged by this much more than the sphere, for their own rounding.
const BOUNDS_MARGIN: f64 = 1e-3;

/// Makes a [`SightlineCamera`] collide with avian3d's colliders. It ignores sensors. A target's own
/// colliders are not walls, unless their body is static.
#[derive(Clone, Component, Copy, Debug)]
pub struct AvianCollision {
    /// Walls and floors: the camera stays out of them, and they block its sight. By default, these are
    /// on Avian's default layer.
    pub walls: LayerMask,
    /// Invisible blockers: the camera stays out of them, and sees through them.
    pub blockers: LayerMask,
    /// Trees and roofs, which the rig's `fade` reports. Each id in `Brain::faded` is the bits of a
    /// collider's entity.
    pub fadeable: LayerMask,
    /// What the crosshair and autofocus hit, beside walls and what fades.
    pub aim: LayerMask,
}

impl Default for AvianCollision {
    fn default() -> Self {
        let none = LayerMask::NONE;
        Self { walls: LayerMask::DEFAULT, blockers: none, fadeable: none, aim: none }
    }
}

type ColliderData = (
    &'static Collider,
    &'static Position,
    &'static Rotation,
    &'static CollisionLayers,
    Option<&'static ColliderOf>,
);

#[derive(SystemParam)]
pub(crate) struct Physics<'w, 's> {
    spatial: SpatialQuery<'w, 's>,
    colliders: Query<'w, 's, ColliderData, (Without<Sensor>, Without<ColliderDisabled>)>,
}

/// A dynamic body that is drawn at its last tick's pose would jitter under a smooth camera.
pub(crate) fn interpolate_targets(
    targets: Query<Entity, Added<CameraTarget>>,
    parents: Query<&ChildOf>,
    bodies: Query<&RigidBody, Without<TransformExtrapolation>>,
    mut commands: Commands,
) {
    for entity in targets.iter().flat_map(|target| lineage(target, &parents)) {
        if bodies.get(entity).is_ok_and(RigidBody::is_dynamic) {
            commands.entity(entity).try_insert_if_new(TransformInterpolation);
        }
    }
}

fn lineage(entity: Entity, parents: &Query<&ChildOf>) -> impl Iterator<Item = Entity> {
    std::iter::successors(Some(entity), |entity| parents.get(*entity).ok().map(ChildOf::parent))
}

/// It does not run in an app that lacks Avian's `PhysicsPlugins`.
pub(crate) fn update_cameras(
    mut cameras: Query<(&mut SightlineCamera, &AvianCollision)>,
    physics: If<Physics>,
    targets: Query<Entity, With<CameraTarget>>,
    parents: Query<&ChildOf>,
    bodies: Query<&RigidBody>,
    mut target_bodies: Local<Vec<Entity>>,
) {
    // A kinematic target may be a character or a lift, so it stays a wall only while it carries another.
    let body_of = |target| match lineage(target, &parents).find(|it| bodies.contains(*it)) {
        Some(body) => bodies.get(body).is_ok_and(|kind| !kind.is_static()).then_some(body),
        None => Some(target),
    };
    for (mut camera, masks) in &mut cameras {
        let (rig, cues) = (camera.brain.rig(), camera.brain.cues());
        let live = rig.cameras().iter().find(|it| it.name() == camera.brain.camera());
        let followed = live.and_then(|live| cues.target(live.follow.as_ref()?));
        let followed = followed.and_then(|target| body_of(Entity::try_from_bits(target.id)?));
        let carriers =
            || cues.all_targets().filter_map(|(_, target)| cues.carrier(target?.carrier?));
        let riders =
            targets.iter().filter(|it| carriers().all(|(_, lift)| lift.id != it.to_bits()));
        target_bodies.clear();
        target_bodies.extend(riders.filter_map(body_of));
        camera.update_in(&AvianWorld {
            physics: &physics,
            masks,
            target_bodies: &target_bodies,
            followed,
        });
    }
}

struct AvianWorld<'a, 'w, 's> {
    physics: &'a Physics<'w, 's>,
    masks: &'a AvianCollision,
    target_bodies: &'a [Entity],
    followed: Option<Entity>,
}

impl AvianWorld<'_, '_, '_> {
    /// A collider's shape and placement, if it is on `layer`.
    fn collider(&self, entity: Entity, layer: Layer) -> Option<(&dyn Shape, Isometry)> {
        let AvianCollision { walls, blockers, fadeable, aim } = *self.masks;
        // An enemy that is a target is no wall, but it may still fade, or be aimed at.
        let (mask, excluded) = match layer {
            Layer::Solid => (walls | blockers, self.target_bodies),
            Layer::Fadeable => (fadeable, self.followed.as_slice()),
            Layer::Aim => (walls | fadeable | aim, self.followed.as_slice()),
            _ => (walls, self.target_bodies),
        };
        let (collider, position, rotation, layers, owner) =
            self.physics.colliders.get(entity).ok()?;
        let body = owner.map_or(entity, |owner| owner.body);
        (layers.memberships & mask != LayerMask::NONE && !excluded.contains(&body))
            .then(|| (&**collider.shape_scaled(), Isometry::from_parts(position.0, rotation.0)))
    }

    /// Visits each collider on `layer` that may touch the swept sphere.
    fn visit(
        &self,
        cast: SphereCast,
        layer: Layer,
        mut visit: impl FnMut(Entity, &dyn Shape, &Isometry),
    ) {
        let bounds = cast.bounds();
        let bounds = ColliderAabb::from_min_max(bounds.mins, bounds.maxs);
        self.physics.spatial.aabb_intersections_with_aabb_callback(bounds, |entity| {
            if let Some((shape, placed)) = self.collider(entity, layer) {
                visit(entity, shape, &placed);
            }
            true
        });
    }
}

impl WorldQuery for AvianWorld<'_, '_, '_> {
    fn sweep(&self, from: DVec3, to: DVec3, radius: f64, layer: Layer) -> Option<Hit> {
        if radius <= 0.0 {
            return self.ray(from, to, layer);
        }
        let cast = SphereCast { from, to, radius };
        let mut first = None;
        self.visit(cast, layer, |_, shape, placed| {
            first = nearer(first, cast.against(shape, placed))
        });
        first
    }

    fn overlap(&self, center: DVec3, radius: f64, layer: Layer) -> Option<Overlap> {
        let mut deepest: Option<Overlap> = None;
        self.visit(SphereCast { from: center, to: center, radius }, layer, |_, shape, placed| {
            let found = penetration(center, radius, shape, placed);
            deepest = deepest.into_iter().chain(found).max_by(|a, b| a.depth.total_cmp(&b.depth));
        });
        deepest
    }

    fn ray(&self, from: DVec3, to: DVec3, layer: Layer) -> Option<Hit> {
        let (direction, length) = Dir3::new_and_length(vec3(to - from)).ok()?;
        let is_on_layer = |entity| self.collider(entity, layer).is_some();
        let filter = SpatialQueryFilter::DEFAULT;
        let hit = self.physics.spatial.cast_ray_predicate(
            vec3(from),
            direction,
            length,
            true,
            &filter,
            &is_on_layer,
        )?;
        Some(Hit {
            distance: hit.distance.into(),
            normal: dvec3(hit.normal.normalize_or(-*direction)),
        })
    }

    fn fadeables(&self, from: DVec3, to: DVec3, radius: f64, found: &mut dyn FnMut(SolidId)) {
        let cast = SphereCast { from, to, radius };
        self.visit(cast, Layer::Fadeable, |entity, shape, placed| {
            if penetration(from, radius, shape, placed).is_some()
                || cast.against(shape, placed).is_some()
            {
                found(SolidId(entity.to_bits()));
            }
        });
    }
}

fn penetration(
    center: DVec3,
    radius: f64,
    shape: &dyn Shape,
    placed: &Isometry,
) -> Option<Overlap> {
    let at = Isometry::from_translation(vec3(center));
    let contact = contact(placed, shape, &at, &Ball::new(radius as f32), 0.0).ok()??;
    let overlap = Overlap { depth: (-contact.dist).into(), normal: dvec3(contact.normal1) };
    (overlap.depth > 0.0 && overlap.normal.is_finite()).then_some(overlap)
}

fn nearer(a: Option<Hit>, b: Option<Hit>) -> Option<Hit> {
    a.into_iter().chain(b).min_by(|a, b| a.distance.total_cmp(&b.distance))
}

#[derive(Clone, Copy)]
struct SphereCast {
    from: DVec3,
    to: DVec3,
    radius: f64,
}

impl SphereCast {
    fn bounds(&self) -> Aabb {
        let margin = self.radius + BOUNDS_MARGIN;
        Aabb::new(vec3(self.from.min(self.to) - margin), vec3(self.from.max(self.to) + margin))
    }

    fn against(&self, shape: &dyn Shape, placed: &Isometry) -> Option<Hit> {
        let pose = pose(placed.translation, placed.rotation);
        let local = Self { from: pose.to_local(self.from), to: pose.to_local(self.to), ..*self };
        let hit = local.against_local(shape)?;
        Some(Hit { normal: pose.rotation * hit.normal, ..hit })
    }

    fn against_local(&self, shape: &dyn Shape) -> Option<Hit> {
        let mut first = None;
        if let Some(composite) = shape.as_composite_shape() {
            for index in composite.bvh().intersect_aabb(&self.bounds()) {
                composite.map_part_at(index, &mut |placed, part, _| {
                    first =
                        nearer(first, self.against(part, placed.unwrap_or(&Isometry::IDENTITY)));
                });
            }
        } else if let Some(terrain) = shape.as_heightfield() {
            terrain.map_elements_in_local_aabb(&self.bounds(), &mut |_, triangle| {
                first = nearer(first, self.against_local(triangle));
            });
        } else if shape.is_convex() {
            let distance_and_normal = |point: DVec3| {
                let nearest = shape.project_local_point(vec3(point), false);
                let (normal, distance) = (point - dvec3(nearest.point)).normalize_and_length();
                let side = if nearest.is_inside { -1.0 } else { 1.0 };
                (distance * side, normal * side)
            };
            first = sweep_convex(distance_and_normal, self.from, self.to, self.radius);
        } else {
            first = self.against_any(shape);
        }
        first
    }

    /// Avian's own cast, for voxels and custom shapes.
    fn against_any(&self, shape: &dyn Shape) -> Option<Hit> {
        let (direction, length) = Dir3::new_and_length(vec3(self.to - self.from)).ok()?;
        let options = ShapeCastOptions {
            max_time_of_impact: length,
            stop_at_penetration: false,
            ..Default::default()
        };
        let (start, ball) =
            (Isometry::from_translation(vec3(self.from)), Ball::new(self.radius as f32));
        let hit =
            cast_shapes(&Isometry::IDENTITY, Vec3::ZERO, shape, &start, *direction, &ball, options)
                .ok()??;
        Some(Hit {
            distance: hit.time_of_impact.into(),
            normal: dvec3(hit.normal1.normalize_or(-*direction)),
        })
    }
}
