//! A [`WorldQuery`] over rapier's scene queries.

use glam::DVec3;
use rapier3d::parry::query;
use rapier3d::prelude::{Ball, Capsule, InteractionGroups, Pose, QueryPipeline, Ray, Shape};

use super::rapier_sweep::SphereCast;
use super::{Hit, Layer, Overlap, SolidId, WorldQuery};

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
        // Nothing is hit by a cast of no length, or by one that is too far away for rapier.
        (to - from).as_vec3().try_normalize()?;
        self.pose(from)?;
        let cast = SphereCast { from: from - self.anchor, to: to - self.anchor, radius };
        cast.against_world(&self.on(layer))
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
