//! The uniform buffer of one view. It must match `view.wgsl`.

use bytemuck::Zeroable;
use glam::{DVec3, Mat4, Vec2, Vec3, Vec4};
use sightline_camera::Lens;
use sightline_sim::scene::Environment;

use crate::render::gpu_scene::GpuLight;
use crate::render::quality::{MAX_CASCADES, MAX_LIGHTS, MAX_SPOT_SHADOWS};
use crate::render::view::{Eye, RenderView};

/// The world uses depths from 0 to this, and the first-person pass uses the rest, so it is always
/// in front.
pub(crate) const WORLD_DEPTH: f32 = 0.9375;
/// Parallel view rays would all see one sky colour. So an orthographic view draws the sky with a
/// perspective lens, whose tan(vfov / 2) is this.
const ORTHO_SKY_SLOPE: f64 = 0.3;
const WEAPON_NEAR_M: f64 = 0.02;
const WEAPON_FAR_M: f64 = 20.0;
/// Below this aspect ratio the weapon's vertical field of view grows, so that it stays on screen.
const WEAPON_ASPECT: f64 = 4.0 / 3.0;
/// The time for the cloud texture to scroll through one repeat.
const CLOUD_PERIOD_S: f64 = 900.0;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct EyeUniform {
    clip_from_world: Mat4,
    weapon_clip_from_world: Mat4,
    previous_from_clip: Mat4,
    world_from_eye: Mat4,
    apex: Vec4,
    sky_lens: Vec4,
}
const _: () = assert!(size_of::<EyeUniform>() == 288, "the size that its shader reads");

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(in crate::render) struct ViewUniform {
    eyes: [EyeUniform; 2],
    previous_clip_from_world: Mat4,
    world_from_weapon: Mat4,
    pub(super) sun_from_world: Mat4,
    pub(super) cascades: [Vec4; MAX_CASCADES],
    pub(super) spot_from_world: [Mat4; MAX_SPOT_SHADOWS],
    pub(super) lights: [GpuLight; MAX_LIGHTS],
    pub(super) to_sun: Vec3,
    pub(super) shadow_distance_m: f32,
    sun: Vec3,
    pub(super) shadow_texel: f32,
    zenith: Vec3,
    clouds: f32,
    horizon: Vec3,
    stars: f32,
    sky_light: Vec3,
    fog_start_m: f32,
    bounce: Vec3,
    fog_per_m: f32,
    fog: Vec3,
    cloud_drift: f32,
    pub(super) size: Vec2,
    pub(super) cascade_count: u32,
    pub(super) light_count: u32,
    pub(super) spot_shadow_count: u32,
    pub(super) shutter: f32,
    world_depth: f32,
    pub(super) previous_instances: u32,
    cutaway: Vec4,
    pub(super) light_grid: Vec4,
    padding: [u32; 4],
}
const _: () = assert!(size_of::<ViewUniform>() == 2048, "the size that its shader reads");

// Views are packed in one buffer, and 256 is the largest uniform offset alignment that a device may
// require.
const _: () = assert!(size_of::<ViewUniform>().is_multiple_of(256));

impl ViewUniform {
    /// Fills in everything but lights and shadows. `previous` is the eye of the last frame.
    pub(super) fn new(
        view: &RenderView<'_>,
        previous: &Eye,
        environment: &Environment,
        time_s: f64,
        anchor: DVec3,
    ) -> Self {
        let Environment { sun, sky, fog, .. } = environment;
        let eyes = [view.eye, view.right_eye.unwrap_or(view.eye)];
        Self {
            eyes: eyes.map(|eye| EyeUniform::new(&eye, &weapon_eye(view, eye), previous, anchor)),
            previous_clip_from_world: previous.clip_from_world(anchor).as_mat4(),
            world_depth: WORLD_DEPTH,
            cutaway: view
                .cutaway
                .map_or(Vec4::ZERO, |it| (it.feet - anchor).extend(it.radius).as_vec4()),
            world_from_weapon: view.head().world_from_eye(anchor).as_mat4(),
            to_sun: sun.direction.normalize_or(Vec3::Y),
            sun: sun.color.to_vec3() * sun.intensity.max(0.0),
            zenith: sky.zenith.to_vec3(),
            clouds: sky.clouds,
            horizon: sky.horizon.to_vec3(),
            stars: sky.stars,
            sky_light: sky.light.to_vec3(),
            bounce: sky.bounce.to_vec3(),
            fog: fog.color.to_vec3(),
            fog_start_m: fog.start_m,
            fog_per_m: 1.0 / fog.half_distance_m.max(1e-3),
            cloud_drift: (time_s / CLOUD_PERIOD_S).fract() as f32,
            ..Zeroable::zeroed()
        }
    }
}

impl EyeUniform {
    fn new(eye: &Eye, weapon: &Eye, previous: &Eye, anchor: DVec3) -> Self {
        let world_from_eye = eye.world_from_eye(anchor);
        let at_eye = eye.lens.half_height(0.0);
        let slope = eye.lens.half_height(1.0) - at_eye;
        let sky_slope = slope + ORTHO_SKY_SLOPE * at_eye / eye.lens.half_height(10.0);
        let here = eye.pose.position;
        Self {
            clip_from_world: eye.clip_from_world(anchor).as_mat4(),
            weapon_clip_from_world: weapon.clip_from_world(anchor).as_mat4(),
            previous_from_clip: (previous.clip_from_world(here)
                * eye.clip_from_world(here).inverse())
            .as_mat4(),
            world_from_eye: world_from_eye.as_mat4(),
            apex: (world_from_eye.w_axis * slope + world_from_eye.z_axis * at_eye).as_vec4(),
            sky_lens: glam::dvec4(
                sky_slope * eye.aspect,
                sky_slope,
                eye.lens.shift.x,
                eye.lens.shift.y,
            )
            .as_vec4(),
        }
    }
}

fn weapon_eye(view: &RenderView<'_>, eye: Eye) -> Eye {
    let vfov_deg = f64::from(view.weapon_vfov_deg).clamp(1.0, 170.0);
    let slope =
        Lens::perspective(vfov_deg).half_height(1.0) * (WEAPON_ASPECT / eye.aspect).max(1.0);
    let own_lens = Lens::perspective(2.0 * slope.atan().to_degrees());
    let mut lens = if view.right_eye.is_some() { eye.lens } else { own_lens };
    lens.near = WEAPON_NEAR_M;
    lens.far = WEAPON_FAR_M;
    Eye { lens, ..eye }
}

#[cfg(test)]
mod tests {
    use sightline_camera::Pose;

    use super::*;

    #[test]
    fn a_weapon_keeps_its_width_in_an_upright_window_and_its_height_in_a_wide_one() {
        // 45° high at 4:3 is 2·tan 22.5° = 0.8284 m high and 1.1046 m wide, at 1 m.
        for (aspect, size) in [(9.0 / 16.0, [1.1046, 1.9637]), (32.0 / 9.0, [2.9455, 0.8284])] {
            let eye = Eye { pose: Pose::default(), lens: Lens::perspective(100.0), aspect };
            let height = 2.0 * weapon_eye(&RenderView::new(eye), eye).lens.half_height(1.0);
            assert!(
                (height * aspect - size[0]).abs() + (height - size[1]).abs() < 1e-3,
                "{height}"
            );
        }
    }
}
