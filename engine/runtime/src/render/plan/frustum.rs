//! Testing boxes against a frustum.

use glam::{DMat4, DVec3, DVec4, Mat4, Vec3A, Vec4};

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

/// Planes laid out to be tested four at a time.
#[derive(Clone, Copy)]
pub(super) struct Frustum([Mat4; 2]);

impl From<Planes> for Frustum {
    fn from(Planes([a, b, c, d, e, f]): Planes) -> Self {
        let group = |[a, b, c, d]: [DVec4; 4]| DMat4::from_cols(a, b, c, d).transpose().as_mat4();
        Self([group([a, b, c, d]), group([e, f, OPEN, OPEN])])
    }
}

impl Frustum {
    /// False only if the box is wholly outside, or is not finite.
    #[inline]
    pub(super) fn may_touch(&self, center: Vec3A, half_size: Vec3A) -> bool {
        let inside = |planes: &Mat4| {
            let middle =
                planes.x_axis * center.x + planes.y_axis * center.y + planes.z_axis * center.z;
            let reach = planes.x_axis.abs() * half_size.x
                + planes.y_axis.abs() * half_size.y
                + planes.z_axis.abs() * half_size.z;
            (middle + reach + planes.w_axis).cmpge(Vec4::ZERO).all()
        };
        inside(&self.0[0]) && inside(&self.0[1])
    }
}

/// What either of a view's eyes can see.
#[derive(Clone, Copy)]
pub(super) struct Sight(Frustum, Option<Frustum>);

impl Sight {
    pub(super) fn new(left: Planes, right: Option<Planes>) -> Self {
        Self(left.into(), right.map(Frustum::from))
    }

    #[inline]
    pub(super) fn may_touch(&self, center: Vec3A, half_size: Vec3A) -> bool {
        self.0.may_touch(center, half_size)
            || self.1.as_ref().is_some_and(|right| right.may_touch(center, half_size))
    }
}
