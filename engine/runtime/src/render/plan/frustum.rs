//! Frustum culling of bounding boxes, four at a time.

use glam::{BVec4A, DMat4, DVec3, DVec4, Vec3A, Vec4};

use super::aabbs::Aabb4;

/// A plane that rejects nothing.
const ACCEPT_ALL: DVec4 = DVec4::W;

/// The planes of a frustum; inside is positive.
#[derive(Clone, Copy)]
pub(super) struct Planes([DVec4; 6]);

impl Planes {
    pub(super) fn of(clip_from_world: DMat4) -> Self {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| clip_from_world.row(row));
        Self([w + x, w - x, w + y, w - y, z, w - z])
    }

    /// Removes the near plane, since a shadow caster can be at any distance towards the light.
    pub(super) fn without_near(mut self) -> Self {
        self.0[5] = ACCEPT_ALL;
        self
    }

    /// Extrudes the frustum against `direction`, so that it contains every caster whose shadow can
    /// fall inside it.
    pub(super) fn extruded_against(self, direction: DVec3) -> Self {
        Self(
            self.0.map(
                |plane| if plane.truncate().dot(direction) > 0.0 { ACCEPT_ALL } else { plane },
            ),
        )
    }
}

/// One plane, with each component repeated in all four lanes.
#[derive(Clone, Copy)]
struct WidePlane {
    normal: [Vec4; 3],
    abs_normal: [Vec4; 3],
    offset: Vec4,
}

/// Planes laid out to test four boxes at a time.
#[derive(Clone, Copy)]
pub(super) struct Frustum {
    planes: [WidePlane; 6],
    /// The number of planes to test. The rest reject nothing.
    active: usize,
}

impl From<Planes> for Frustum {
    fn from(Planes(mut planes): Planes) -> Self {
        planes.sort_unstable_by_key(|&plane| plane == ACCEPT_ALL);
        let active = planes.partition_point(|&plane| plane != ACCEPT_ALL);
        let planes = planes.map(|plane| {
            let [x, y, z, offset] = plane.as_vec4().to_array().map(Vec4::splat);
            WidePlane { normal: [x, y, z], abs_normal: [x.abs(), y.abs(), z.abs()], offset }
        });
        Self { planes, active }
    }
}

impl Frustum {
    /// A conservative test: false only for a box that is fully outside a plane, or is NaN.
    #[inline]
    pub(super) fn may_intersect(&self, boxes: &Aabb4) -> BVec4A {
        let dot = |a: &[Vec4; 3], b: &[Vec4; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
        self.planes[..self.active].iter().fold(BVec4A::TRUE, |inside, plane| {
            let farthest =
                dot(&plane.normal, &boxes.center) + dot(&plane.abs_normal, &boxes.half_size);
            inside & (farthest + plane.offset).cmpge(Vec4::ZERO)
        })
    }
}

/// The union of the frusta of a view's one or two eyes.
pub(super) struct ViewFrustum(Frustum, Option<Frustum>);

impl ViewFrustum {
    pub(super) fn new(left: Planes, right: Option<Planes>) -> Self {
        Self(left.into(), right.map(Frustum::from))
    }

    #[inline]
    pub(super) fn may_intersect(&self, boxes: &Aabb4) -> BVec4A {
        let left = self.0.may_intersect(boxes);
        self.1.as_ref().map_or(left, |right| left | right.may_intersect(boxes))
    }

    pub(super) fn may_intersect_one(&self, center: Vec3A, half_size: Vec3A) -> bool {
        self.may_intersect(&Aabb4::splat(center, half_size)).any()
    }
}
