//! Testing boxes against a frustum.

use glam::{BVec4A, DMat4, DVec3, DVec4, Vec3A, Vec4};

use super::boxes::FourBoxes;

/// A plane that rejects nothing.
const OPEN: DVec4 = DVec4::W;

/// The planes of a frustum; inside is positive.
#[derive(Clone, Copy)]
pub(super) struct Planes([DVec4; 6]);

impl Planes {
    pub(super) fn of(clip_from_world: DMat4) -> Self {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| clip_from_world.row(row));
        Self([w + x, w - x, w + y, w - y, z, w - z])
    }

    /// With no near plane: a caster may be any way towards the light.
    pub(super) fn without_near(mut self) -> Self {
        self.0[5] = OPEN;
        self
    }

    /// Grown to hold everything whose shadow, cast along `direction`, may fall inside.
    pub(super) fn shadowed_along(self, direction: DVec3) -> Self {
        Self(self.0.map(|plane| if plane.truncate().dot(direction) > 0.0 { OPEN } else { plane }))
    }
}

/// One plane, with each number in all four lanes.
#[derive(Clone, Copy)]
struct WidePlane {
    normal: [Vec4; 3],
    reach: [Vec4; 3],
    offset: Vec4,
}

/// Planes laid out to test four boxes at a time.
#[derive(Clone, Copy)]
pub(super) struct Frustum {
    planes: [WidePlane; 6],
    /// The planes after these are open.
    closed: usize,
}

impl From<Planes> for Frustum {
    fn from(Planes(mut planes): Planes) -> Self {
        planes.sort_unstable_by_key(|&plane| plane == OPEN);
        let closed = planes.partition_point(|&plane| plane != OPEN);
        let planes = planes.map(|plane| {
            let [x, y, z, offset] = plane.as_vec4().to_array().map(Vec4::splat);
            WidePlane { normal: [x, y, z], reach: [x.abs(), y.abs(), z.abs()], offset }
        });
        Self { planes, closed }
    }
}

impl Frustum {
    /// False only for a box that is wholly outside, or is not a number.
    #[inline]
    pub(super) fn may_touch(&self, boxes: &FourBoxes) -> BVec4A {
        let dot = |a: &[Vec4; 3], b: &[Vec4; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
        self.planes[..self.closed].iter().fold(BVec4A::TRUE, |inside, plane| {
            let farthest = dot(&plane.normal, &boxes.center) + dot(&plane.reach, &boxes.half_size);
            inside & (farthest + plane.offset).cmpge(Vec4::ZERO)
        })
    }
}

/// What either of a view's eyes can see.
pub(super) struct Sight(Frustum, Option<Frustum>);

impl Sight {
    pub(super) fn new(left: Planes, right: Option<Planes>) -> Self {
        Self(left.into(), right.map(Frustum::from))
    }

    #[inline]
    pub(super) fn may_touch(&self, boxes: &FourBoxes) -> BVec4A {
        let left = self.0.may_touch(boxes);
        self.1.as_ref().map_or(left, |right| left | right.may_touch(boxes))
    }

    pub(super) fn may_touch_one(&self, center: Vec3A, half_size: Vec3A) -> bool {
        self.may_touch(&FourBoxes::splat(center, half_size)).any()
    }
}
