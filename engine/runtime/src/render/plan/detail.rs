//! Level of detail: how small a feature must be for a view or a shadow map to do without it.

use glam::{DVec3, Vec3A};

use crate::render::view::Eye;

/// A feature whose diagonal is shorter than this many pixels, or texels, may be left out.
const MAX_FEATURE_PX: f64 = 2.0;

/// The size of the features that an image can do without, which grows linearly with depth.
pub(super) struct Detail {
    at_anchor_m: f32,
    gradient: Vec3A,
}

impl Detail {
    pub(super) fn of_view(eye: &Eye, anchor: DVec3, height_px: u32) -> Self {
        let scale = MAX_FEATURE_PX * 2.0 / f64::from(height_px);
        let [at_eye_m, at_1_m] = [0.0, 1.0].map(|depth| eye.lens.half_height(depth) * scale);
        let gradient = eye.pose.forward() * (at_1_m - at_eye_m);
        let at_anchor_m = at_eye_m + gradient.dot(anchor - eye.pose.position);
        Self { at_anchor_m: at_anchor_m as f32, gradient: gradient.as_vec3a() }
    }

    pub(super) fn of_cascade(side_m: f64, texels: u32) -> Self {
        let at_anchor_m = (MAX_FEATURE_PX * side_m / f64::from(texels)) as f32;
        Self { at_anchor_m, gradient: Vec3A::ZERO }
    }

    /// The size for the nearest corner of a box, which is given by its centre and half size.
    #[inline]
    pub(super) fn feature_m(&self, (center, half_size): (Vec3A, Vec3A)) -> f32 {
        let change = center * self.gradient - half_size * self.gradient.abs();
        (self.at_anchor_m + change.element_sum()).max(0.0)
    }
}
