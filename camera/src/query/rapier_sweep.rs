//! A sphere cast through rapier's colliders that is exact on boxes and triangle meshes.
//!
//! rapier's own cast uses GJK in `f32`, whose error grows with the shape: 3 cm on a 200 m floor, and
//! different on every frame. So this walks rapier's bounding volume trees, and tests each box and
//! triangle in `f64`. Other shapes use rapier's cast, and one Newton step to refine it.

use glam::{DVec3, Vec3};
use rapier3d::parry::partitioning::{Bvh, BvhLeafCost};
use rapier3d::parry::query::{self, ShapeCastOptions};
use rapier3d::prelude::{Ball, Pose, QueryPipeline, Shape};

use super::Hit;
use super::convex::{safe_step, sweep_convex};
use crate::math::Cuboid;

/// Bounding boxes are enlarged by this much more than the sphere, for their own rounding.
const BOUNDS_MARGIN: f64 = 1e-3;
/// Steps toward a bounding box. More would cost more than the leaves that they rule out.
const BOUNDS_STEPS: usize = 3;
/// A larger Newton step than this means that the surface curves away, and it is not taken.
const MAX_REFINEMENT: f64 = 0.05;

/// A sphere's motion, in the space of whatever it is cast against.
#[derive(Clone, Copy)]
pub(super) struct SphereCast {
    pub(super) from: DVec3,
    pub(super) to: DVec3,
    pub(super) radius: f64,
}

struct LeafHit(Hit);

impl BvhLeafCost for LeafHit {
    fn cost(&self) -> f32 {
        self.0.distance as f32
    }
}

impl SphereCast {
    /// The first hit on any collider that passes the pipeline's filter.
    pub(super) fn against_world(&self, pipeline: &QueryPipeline<'_>) -> Option<Hit> {
        self.against_tree(pipeline.bvh, |leaf| {
            let (collider, handle) = pipeline.colliders.get_unknown_gen(leaf)?;
            if !pipeline.filter.test(pipeline.bodies, handle, collider) {
                return None;
            }
            self.against_placed(collider.position(), collider.shape())
        })
    }

    /// Visits the leaves whose bounds the sphere enters, nearest first.
    fn against_tree(&self, tree: &Bvh, against_leaf: impl Fn(u32) -> Option<Hit>) -> Option<Hit> {
        let (direction, length) = (self.to - self.from).normalize_and_length();
        let margin = self.radius + BOUNDS_MARGIN;
        // An axis with no motion gets a huge finite scale, since infinity times zero is NaN.
        let scale = direction.recip().clamp(DVec3::splat(-1e18), DVec3::splat(1e18));
        let entry = |min: Vec3, max: Vec3| {
            let low = (min.as_dvec3() - margin - self.from) * scale;
            let high = (max.as_dvec3() + margin - self.from) * scale;
            let mut enters = low.min(high).max_element().max(0.0);
            if enters > low.max(high).min_element() {
                return f32::MAX;
            }
            // That treats the sphere as a cube, which lets a large one into most of a terrain's
            // bounds. Each step of conservative advancement comes nearer to the true contact.
            for _ in 0..BOUNDS_STEPS {
                let center = self.from + direction * enters;
                let away = center - center.clamp(min.as_dvec3(), max.as_dvec3());
                if away.length_squared() <= (margin + BOUNDS_MARGIN).powi(2) {
                    break;
                }
                let (normal, distance) = away.normalize_and_length();
                let Some(step) = safe_step(distance - margin, normal, direction) else {
                    return f32::MAX;
                };
                enters += step;
            }
            enters as f32
        };
        let (_, LeafHit(hit)) = tree.find_best(
            (length + BOUNDS_MARGIN) as f32,
            |node, _| entry(node.mins(), node.maxs()),
            |leaf, _| against_leaf(leaf).map(LeafHit),
        )?;
        Some(hit)
    }

    fn against_placed(&self, pose: &Pose, shape: &dyn Shape) -> Option<Hit> {
        let rotation = pose.rotation.as_dquat().normalize();
        let local = |point: DVec3| rotation.conjugate() * (point - pose.translation.as_dvec3());
        let hit = Self { from: local(self.from), to: local(self.to), ..*self }.against(shape)?;
        Some(Hit { normal: rotation * hit.normal, ..hit })
    }

    fn against(&self, shape: &dyn Shape) -> Option<Hit> {
        let Self { from, to, radius } = *self;
        if let Some(cuboid) = shape.as_cuboid() {
            let cuboid = Cuboid::new(DVec3::ZERO, cuboid.half_extents.as_dvec3() * 2.0);
            sweep_convex(|point| cuboid.distance_and_normal(point), from, to, radius)
        } else if let Some(mesh) = shape.as_trimesh() {
            self.against_tree(mesh.bvh(), |index| {
                let corners = mesh.triangle(index).vertices().map(|corner| corner.as_dvec3());
                let distance_and_normal = |point: DVec3| {
                    let (normal, distance) =
                        (point - nearest_on_triangle(corners, point)).normalize_and_length();
                    (distance, normal)
                };
                sweep_convex(distance_and_normal, from, to, radius)
            })
        } else {
            self.against_any(shape)
        }
    }

    fn against_any(&self, shape: &dyn Shape) -> Option<Hit> {
        let (direction, length) = (self.to - self.from).normalize_and_length();
        let options = ShapeCastOptions {
            max_time_of_impact: length as f32,
            target_distance: 0.0,
            stop_at_penetration: false,
            compute_impact_geometry_on_penetration: true,
        };
        let start = Pose::from_translation(self.from.as_vec3());
        let ball = Ball::new(self.radius as f32);
        let velocity = direction.as_vec3();
        let hit = query::cast_shapes(
            &Pose::IDENTITY,
            Vec3::ZERO,
            shape,
            &start,
            velocity,
            &ball,
            options,
        )
        .ok()??;
        let normal = hit.normal1.as_dvec3().normalize_or(-direction);
        let distance = f64::from(hit.time_of_impact);

        // The cast stops within a millimetre of the surface, which is a centimetre along a graze.
        let center = (self.from + direction * distance).as_vec3();
        let gap = f64::from(shape.distance_to_local_point(center, true));
        let further = (gap - self.radius) / -normal.dot(direction);
        let further = if further.abs() < MAX_REFINEMENT { further } else { 0.0 };
        Some(Hit { distance: (distance + further).clamp(0.0, length), normal })
    }
}

/// The point's projection on the triangle's plane if that is inside it, or else the nearest point
/// of an edge.
fn nearest_on_triangle([a, b, c]: [DVec3; 3], point: DVec3) -> DVec3 {
    let normal = (b - a).cross(c - a);
    let edges = [(a, b), (b, c), (c, a)];
    let is_inside =
        |(start, end): &(DVec3, DVec3)| (end - start).cross(point - start).dot(normal) > 0.0;
    if edges.iter().all(is_inside) {
        return point - (point - a).project_onto(normal);
    }
    let on_edges = edges.map(|(start, end)| {
        let along = (point - start).dot(end - start) / start.distance_squared(end).max(1e-30);
        start.lerp(end, along.clamp(0.0, 1.0))
    });
    let by_distance =
        |a: &DVec3, b: &DVec3| a.distance_squared(point).total_cmp(&b.distance_squared(point));
    on_edges.into_iter().min_by(by_distance).unwrap_or(a)
}
