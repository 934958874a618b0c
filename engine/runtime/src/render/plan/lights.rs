//! Choosing the point and spot lights that a view shades with.

use glam::{DQuat, DVec3, Vec3, Vec3A};
use sightline_camera::{Lens, Pose};
use sightline_sim::scene::Light;

use super::frustum::Sight;
use crate::render::view::Eye;

/// A light fades out over this distance before a nearer one takes its place.
const HANDOVER_M: f32 = 3.0;
/// One perspective shadow map cannot cover a wider cone.
const WIDEST_SHADOW_DEG: f32 = 75.0;
/// Casters nearer to the lamp than this are taken for its own housing.
const SHADOW_NEAR_M: f64 = 0.2;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct GpuLight {
    position: Vec3,
    inverse_range_squared: f32,
    color: Vec3,
    cone_offset: f32,
    cone_axis: Vec3,
    texel_m: f32,
}
const _: () = assert!(size_of::<GpuLight>() == 48, "the size that its shader reads");

/// A light that reaches into a view.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    light: Light,
    /// Less is more important.
    rank_m: f32,
    strength: f32,
}

impl Candidate {
    /// What the light sees, if it is a spot that casts shadows.
    pub(super) fn shadow_eye(&self) -> Option<Eye> {
        let cone = self.light.cone.filter(|_| self.light.casts_shadow)?;
        let forward = cone.direction.as_dvec3().normalize_or(DVec3::NEG_Y);
        let mut lens =
            Lens::perspective(f64::from(cone.outer_deg.clamp(1.0, WIDEST_SHADOW_DEG)) * 2.0 + 2.0);
        (lens.near, lens.far) = (SHADOW_NEAR_M, f64::from(self.light.range_m) + SHADOW_NEAR_M);
        let rotation = DQuat::from_rotation_arc(DVec3::NEG_Z, forward);
        Some(Eye { pose: Pose { position: self.light.position, rotation }, lens, aspect: 1.0 })
    }

    pub(super) fn packed(&self, anchor: DVec3, shadow_texels: u32) -> GpuLight {
        let Light { position, color, intensity, range_m, cone, .. } = self.light;
        let (cone_axis, cone_offset) = cone.map_or((Vec3::ZERO, 1.0), |cone| {
            let [inner, outer] = [cone.inner_deg, cone.outer_deg].map(|deg| deg.to_radians().cos());
            let scale = 1.0 / (inner - outer).max(1e-3);
            (-cone.direction.normalize_or(Vec3::NEG_Y) * scale, -outer * scale)
        });
        let map_m = self.shadow_eye().map_or(0.0, |eye| 2.0 * eye.lens.half_height(1.0));
        GpuLight {
            position: (position - anchor).as_vec3(),
            inverse_range_squared: range_m.powi(-2),
            color: color.to_vec3() * intensity * self.strength,
            cone_offset,
            cone_axis,
            texel_m: map_m as f32 / shadow_texels as f32,
        }
    }
}

fn shines(light: &Light) -> bool {
    let aimed = light.cone.is_none_or(|cone| (cone.inner_deg + cone.outer_deg).is_finite());
    aimed
        && light.range_m > 0.0
        && light.intensity > 0.0
        && (light.color.to_vec3() * light.intensity).is_finite()
}

/// Fills `chosen` with the `limit` lights that matter most to an eye, the most important first.
pub(super) fn choose<'a>(
    chosen: &mut Vec<Candidate>,
    lights: impl Iterator<Item = &'a Light>,
    (sight, eye): (&Sight, DVec3),
    anchor: DVec3,
    limit: usize,
) {
    chosen.clear();
    for &light in lights {
        let range_m = light.range_m.min(1e6);
        if shines(&light)
            && sight.may_touch_one((light.position - anchor).as_vec3a(), Vec3A::splat(range_m))
        {
            // A torch's shadows are a game's whole mood, so such lights win over their neighbours.
            let reach_m = range_m.min(50.0) * if light.casts_shadow { 1.5 } else { 0.5 };
            let rank_m = light.position.distance(eye) as f32 - reach_m;
            chosen.push(Candidate { light, rank_m, strength: 1.0 });
        }
    }
    chosen.sort_unstable_by(|a, b| a.rank_m.total_cmp(&b.rank_m));
    if let Some(&Candidate { rank_m: first_out, .. }) = chosen.get(limit) {
        chosen.truncate(limit);
        chosen
            .iter_mut()
            .for_each(|it| it.strength = ((first_out - it.rank_m) / HANDOVER_M).min(1.0));
    }
}
