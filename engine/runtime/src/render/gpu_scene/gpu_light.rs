//! A point or spot light, as shaders read it.

use glam::{DVec3, Vec3, Vec3A};
use sightline_sim::scene::Light;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(in crate::render) struct GpuLight {
    position: Vec3,
    inverse_range_squared: f32,
    pub(in crate::render) color: Vec3,
    cone_offset: f32,
    cone_axis: Vec3,
    pub(in crate::render) texel_m: f32,
}
const _: () = assert!(size_of::<GpuLight>() == 48, "the size that its shader reads");

impl GpuLight {
    /// With its position relative to `origin`, and no shadow map.
    pub(in crate::render) fn new(light: &Light, origin: DVec3) -> Self {
        let (cone_axis, cone_offset) = light.cone.map_or((Vec3::ZERO, 1.0), |cone| {
            let [inner, outer] = [cone.inner_deg, cone.outer_deg].map(|deg| deg.to_radians().cos());
            let scale = 1.0 / (inner - outer).max(1e-3);
            (-cone.direction.normalize_or(Vec3::NEG_Y) * scale, -outer * scale)
        });
        Self {
            position: (light.position - origin).as_vec3(),
            inverse_range_squared: light.range_m.powi(-2),
            color: light.color.to_vec3() * light.intensity,
            cone_offset,
            cone_axis,
            texel_m: 0.0,
        }
    }

    /// Whether any of its light can reach a box.
    #[inline]
    pub(in crate::render) fn may_reach(&self, center: Vec3A, half_size: Vec3A) -> bool {
        let offset = Vec3A::from(self.position) - center;
        let gap = (offset.abs() - half_size).max(Vec3A::ZERO);
        // The cone's term in the shader, times the distance, is at most this anywhere in the box.
        let axis = Vec3A::from(self.cone_axis);
        let cone = || {
            let distance_m = if self.cone_offset > 0.0 {
                (offset.abs() + half_size).length()
            } else {
                gap.length()
            };
            offset.dot(axis) + half_size.dot(axis.abs()) + self.cone_offset * distance_m
        };
        gap.length_squared() * self.inverse_range_squared < 1.0 && cone() >= 0.0
    }
}

pub(in crate::render) fn emits_light(light: &Light) -> bool {
    let aimed = light.cone.is_none_or(|cone| (cone.inner_deg + cone.outer_deg).is_finite());
    aimed
        && light.range_m > 0.0
        && light.intensity > 0.0
        && (light.color.to_vec3() * light.intensity).is_finite()
}
