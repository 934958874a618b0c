//! Chooses the point and spot lights that a view uses.

use glam::{DQuat, DVec3, Vec3A};
use sightline_camera::{Lens, Pose};
use sightline_sim::scene::Light;

use super::frustum::ViewFrustum;
use crate::render::gpu_scene::{GpuLight, emits_light};
use crate::render::view::Eye;

/// A light fades out over this distance before a nearer one replaces it, to avoid popping.
const FADE_DISTANCE_M: f32 = 3.0;
/// One perspective shadow map cannot cover a wider cone.
const MAX_SHADOW_CONE_DEG: f32 = 75.0;
/// The near plane of a spot light's shadow map. It keeps the lamp's own housing from casting a
/// shadow.
const SHADOW_NEAR_M: f64 = 0.2;

/// A light whose range touches a view's frustum.
#[derive(Clone, Copy)]
pub(super) struct LightCandidate {
    light: Light,
    /// Lower values have priority.
    rank_m: f32,
    strength: f32,
}

impl LightCandidate {
    /// The view for the light's shadow map, if it is a spot light that casts shadows.
    pub(super) fn shadow_eye(&self) -> Option<Eye> {
        let cone = self.light.cone.filter(|_| self.light.casts_shadow)?;
        let forward = cone.direction.as_dvec3().normalize_or(DVec3::NEG_Y);
        let mut lens = Lens::perspective(
            f64::from(cone.outer_deg.clamp(1.0, MAX_SHADOW_CONE_DEG)) * 2.0 + 2.0,
        );
        lens.near = SHADOW_NEAR_M;
        lens.far = f64::from(self.light.range_m) + SHADOW_NEAR_M;
        let rotation = DQuat::from_rotation_arc(DVec3::NEG_Z, forward);
        Some(Eye { pose: Pose { position: self.light.position, rotation }, lens, aspect: 1.0 })
    }

    pub(super) fn packed(&self, anchor: DVec3, shadow_texels: u32) -> GpuLight {
        let map_m = self.shadow_eye().map_or(0.0, |eye| 2.0 * eye.lens.half_height(1.0));
        let mut packed = GpuLight::new(&self.light, anchor);
        packed.color *= self.strength;
        packed.texel_m = map_m as f32 / shadow_texels as f32;
        packed
    }
}

/// Fills `chosen` with the `limit` lights that matter most to an eye, the most important first.
pub(super) fn choose<'a>(
    chosen: &mut Vec<LightCandidate>,
    lights: impl Iterator<Item = &'a Light>,
    frustum: &ViewFrustum,
    eye: DVec3,
    anchor: DVec3,
    limit: usize,
) {
    chosen.clear();
    for &light in lights {
        let range_m = light.range_m.min(1e6);
        if emits_light(&light)
            && frustum
                .may_intersect_one((light.position - anchor).as_vec3a(), Vec3A::splat(range_m))
        {
            // Prefer lights that cast shadows, such as a flashlight, since losing one is the most
            // visible.
            let reach_m = range_m.min(50.0) * if light.casts_shadow { 1.5 } else { 0.5 };
            let rank_m = light.position.distance(eye) as f32 - reach_m;
            chosen.push(LightCandidate { light, rank_m, strength: 1.0 });
        }
    }
    chosen.sort_unstable_by(|a, b| a.rank_m.total_cmp(&b.rank_m));
    if let Some(&LightCandidate { rank_m: first_out, .. }) = chosen.get(limit) {
        chosen.truncate(limit);
        for it in chosen.iter_mut() {
            it.strength = ((first_out - it.rank_m) / FADE_DISTANCE_M).min(1.0);
        }
    }
}
