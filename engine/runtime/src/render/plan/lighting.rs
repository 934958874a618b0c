//! Plans one view's lights and shadow maps.

use glam::{BVec4A, DMat4, DQuat, DVec3};
use sightline_sim::scene::{Light, Sun};

use super::aabbs::Aabb4;
use super::cascades::SunShadows;
use super::detail::Detail;
use super::draws::{CullParams, Draws};
use super::frustum::{Frustum, Planes, ViewFrustum};
use super::instances::Instances;
use super::lights::{self, LightCandidate};
use super::uniform::ViewUniform;
use super::view_plan::{Lighting, ShadowPlan};
use crate::render::gpu_scene::GpuScene;
use crate::render::quality::Settings;
use crate::render::view::Eye;

/// A shadow's soft edge reaches this far beyond its caster's box.
const PENUMBRA_M: f32 = 0.5;

/// The inputs and outputs of lighting one view.
pub(super) struct LightingPlanner<'a> {
    pub(super) settings: &'a Settings,
    pub(super) gpu_scene: &'a GpuScene,
    pub(super) instances: &'a Instances,
    pub(super) cull: &'a CullParams<'a>,
    pub(super) uniform: &'a mut ViewUniform,
    pub(super) draws: &'a mut Draws,
    pub(super) shadows: &'a mut Vec<ShadowPlan>,
    pub(super) chosen: &'a mut Vec<LightCandidate>,
}

impl LightingPlanner<'_> {
    pub(super) fn plan(mut self, sun: &Sun, moving_lights: &[Light]) -> Lighting {
        let first = self.shadows.len();
        let texels =
            if sun.shrinks_in_panes { self.shadow_texels() } else { self.settings.shadow_size };
        self.uniform.shadow_texel = 1.0 / texels as f32;
        let cascades = self.plan_sun(sun, texels);
        self.uniform.cascade_count = cascades;

        // Count the maps from all the frame's lights, not the visible ones, so that turning the
        // camera never reallocates them.
        let lights = self.gpu_scene.lights.iter().chain(moving_lights);
        let spots = lights.clone().filter(|light| light.casts_shadow && light.cone.is_some());
        let spot_shadows = self.settings.spot_shadows.min(spots.count() as u32);
        let eye = self.cull.view.eye.pose.position;
        lights::choose(
            self.chosen,
            lights,
            &self.cull.frustum,
            eye,
            self.instances.anchor,
            self.settings.lights as usize,
        );
        self.plan_local_lights(cascades as usize, spot_shadows as usize, texels);

        Lighting {
            shadow_layers: cascades + spot_shadows,
            shadow_texels: texels,
            shadows: first..self.shadows.len(),
        }
    }

    /// The shadow map size for this pane. Smaller panes get smaller maps, so four views cost little
    /// more than one.
    fn shadow_texels(&self) -> u32 {
        let pane = self.cull.view.pane;
        let quarters = ((pane.max() - pane.min()).element_product().sqrt() * 4.0).round() as u32;
        self.settings.shadow_size * quarters.max(2) / 4
    }

    fn plan_sun(&mut self, sun: &Sun, texels: u32) -> u32 {
        if !(sun.intensity > 0.0 && sun.shadow_distance_m > 0.0) {
            return 0;
        }
        let view = self.cull.view;
        let anchor = self.instances.anchor;
        let to_sun = self.uniform.to_sun.as_dvec3().normalize();
        let shadows = SunShadows {
            sun_from_world: DQuat::from_rotation_arc(to_sun, DVec3::Z),
            distance_m: f64::from(sun.shadow_distance_m).min(view.eye.lens.far),
            count: self.settings.cascades as usize,
            texels,
        };
        let sun_from_world = DMat4::from_quat(shadows.sun_from_world);
        self.uniform.sun_from_world = sun_from_world.as_mat4();
        self.uniform.shadow_distance_m = shadows.distance_m as f32;

        let shadowed = |mut eye: Eye| {
            eye.lens.far = shadows.distance_m.max(2.0 * eye.lens.near);
            Planes::of(eye.clip_from_world(anchor)).extruded_against(-to_sun)
        };
        let reaches_view = ViewFrustum::new(shadowed(view.eye), view.right_eye.map(shadowed));
        for layer in 0..shadows.count {
            let cascade = shadows.cascade(layer, view, anchor);
            self.uniform.cascades[layer] = cascade.packed();
            let clip_from_world = cascade.clip_from_sun() * sun_from_world;
            let map = Frustum::from(Planes::of(clip_from_world).without_near());
            let detail = Detail::of_cascade(cascade.side_m(), texels);
            self.add_map(layer, clip_from_world, &detail, |boxes| {
                let inside = map.may_intersect(boxes);
                match inside.any() {
                    true => inside & reaches_view.may_intersect(&boxes.grown(PENUMBRA_M)),
                    false => inside,
                }
            });
        }
        self.settings.cascades
    }

    /// Fills the uniform's lights: up to `max_maps` with shadow maps, and then the others.
    fn plan_local_lights(&mut self, first_layer: usize, max_maps: usize, texels: u32) {
        let anchor = self.instances.anchor;
        let mut maps = 0;
        for index in 0..self.chosen.len() {
            let light = self.chosen[index];
            self.uniform.lights[index] = light.packed(anchor, texels);
            if let Some(eye) = light.shadow_eye().filter(|_| maps < max_maps) {
                self.uniform.lights.swap(index, maps);
                let clip_from_world = eye.clip_from_world(anchor);
                self.uniform.spot_from_world[maps] = clip_from_world.as_mat4();
                let map = Frustum::from(Planes::of(clip_from_world));
                let detail = Detail::of_view(&eye, anchor, texels);
                let is_visible = |boxes: &Aabb4| map.may_intersect(boxes);
                self.add_map(first_layer + maps, clip_from_world, &detail, is_visible);
                maps += 1;
            }
        }
        self.uniform.light_count = self.chosen.len() as u32;
        self.uniform.spot_shadow_count = maps as u32;
    }

    fn add_map(
        &mut self,
        layer: usize,
        clip_from_world: DMat4,
        detail: &Detail,
        is_visible: impl Fn(&Aabb4) -> BVec4A,
    ) {
        let runs = self.draws.add_casters(self.instances, detail, is_visible);
        self.shadows.push(ShadowPlan { layer, clip_from_world: clip_from_world.as_mat4(), runs });
    }
}
