//! A [`WorldQuery`] over rapier's scene queries.

use glam::DVec3;
use rapier3d::parry::query::{self, ShapeCastOptions};
use rapier3d::prelude::{Ball, Capsule, InteractionGroups, Pose, QueryPipeline, Ray, Shape};

use super::{Hit, Layer, Overlap, SolidId, WorldQuery};

/// A larger correction means that the surface curves away, so the Newton step is unreliable.
const MAX_REFINEMENT: f64 = 0.05;

/// Queries a rapier world. A collider's [`SolidId`] is the low 64 bits of its `user_data`.
#[derive(Clone, Copy)]
pub struct RapierQuery<'a> {
    pipeline: QueryPipeline<'a>,
    anchor: DVec3,
    groups: fn(Layer) -> InteractionGroups,
}

impl<'a> RapierQuery<'a> {
    /// Treats every collider that passes the pipeline's filter as solid, and none as fadeable.
    pub fn new(pipeline: QueryPipeline<'a>) -> Self {
        let groups = |layer| match layer {
            Layer::Fadeable => InteractionGroups::none(),
            _ => InteractionGroups::all(),
        };
        Self { pipeline, anchor: DVec3::ZERO, groups }
    }

    /// Sets the world position of rapier's origin.
    pub fn anchored_at(self, anchor: DVec3) -> Self {
        Self { anchor, ..self }
    }

    /// Sets the collision groups that make up each layer.
    pub fn with_groups(self, groups: fn(Layer) -> InteractionGroups) -> Self {
        Self { groups, ..self }
    }

    fn on(&self, layer: Layer) -> QueryPipeline<'a> {
        self.pipeline.with_filter(self.pipeline.filter.groups((self.groups)(layer)))
    }

    /// Converts a world point to rapier's space. It is `None` if the point overflows `f32`.
    fn pose(&self, point: DVec3) -> Option<Pose> {
        let local = (point - self.anchor).as_vec3();
        local.length_squared().is_finite().then(|| Pose::from_translation(local))
    }
}

impl WorldQuery for RapierQuery<'_> {
    fn sweep(&self, from: DVec3, to: DVec3, radius: f64, layer: Layer) -> Option<Hit> {
        if radius <= 0.0 {
            return self.ray(from, to, layer);
        }
        let direction = (to - from).as_vec3().try_normalize()?;
        let options = ShapeCastOptions {
            max_time_of_impact: from.distance(to) as f32,
            target_distance: 0.0,
            stop_at_penetration: false,
            compute_impact_geometry_on_penetration: true,
        };
        let ball = Ball::new(radius as f32);
        let start = self.pose(from)?;
        let (handle, hit) = self.on(layer).cast_shape(&start, direction, &ball, options)?;
        let normal = hit.normal1.normalize_or(-direction).as_dvec3();
        let mut distance = f64::from(hit.time_of_impact);

        // The cast stops within a millimetre of the surface. At a grazing angle that is a
        // centimetre along the cast, and it varies from frame to frame. One Newton step on the
        // exact distance removes that jitter.
        let collider = &self.pipeline.colliders[handle];
        let center = start.translation + direction * hit.time_of_impact;
        let gap = f64::from(collider.shape().distance_to_point(collider.position(), center, true));
        let further = (gap - radius) / -normal.dot(direction.as_dvec3());
        if further.abs() < MAX_REFINEMENT {
            distance = (distance + further).clamp(0.0, from.distance(to));
        }
        Some(Hit { distance, normal })
    }

    fn ray(&self, from: DVec3, to: DVec3, layer: Layer) -> Option<Hit> {
        let direction = (to - from).as_vec3().try_normalize()?;
        let ray = Ray::new(self.pose(from)?.translation, direction);
        let length = from.distance(to) as f32;
        let (_, hit) = self.on(layer).cast_ray_and_get_normal(&ray, length, true)?;
        let normal = hit.normal.normalize_or(-direction).as_dvec3();
        Some(Hit { distance: hit.time_of_impact.into(), normal })
    }

    fn overlap(&self, center: DVec3, radius: f64, layer: Layer) -> Option<Overlap> {
        let pose = self.pose(center)?;
        let ball = Ball::new(radius as f32);
        let pipeline = self.on(layer);
        (pipeline.intersect_aabb_conservative(ball.compute_aabb(&pose)))
            .filter_map(|(_, collider)| {
                query::contact(collider.position(), collider.shape(), &pose, &ball, 0.0).ok()?
            })
            .map(|contact| Overlap {
                depth: (-contact.dist).into(),
                normal: contact.normal1.as_dvec3(),
            })
            .filter(|overlap| overlap.depth > 0.0 && overlap.normal.is_finite())
            .max_by(|a, b| a.depth.total_cmp(&b.depth))
    }

    fn fadeables(&self, from: DVec3, to: DVec3, radius: f64, found: &mut dyn FnMut(SolidId)) {
        let (Some(from), Some(to)) = (self.pose(from), self.pose(to)) else { return };
        let capsule = Capsule::new(from.translation, to.translation, radius as f32);
        let pipeline = self.on(Layer::Fadeable);
        for (_, collider) in pipeline.intersect_shape(Pose::IDENTITY, &capsule) {
            found(SolidId(collider.user_data as u64));
        }
    }
}
