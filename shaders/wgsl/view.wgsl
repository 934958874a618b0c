// The uniform buffer of one view. Mirrors `ViewUniform`. World positions are relative to the
// frame's anchor.

struct Eye {
    clip_from_world: mat4x4f,
    weapon_clip_from_world: mat4x4f,
    previous_from_clip: mat4x4f,
    world_from_eye: mat4x4f,
    // The centre of projection, as a homogeneous point. It is at infinity for an orthographic lens.
    apex: vec4f,
    // xy: the half extents of the sky's projection at unit depth. zw: the lens shift.
    sky_lens: vec4f,
}

struct Light {
    position: vec3f,
    inverse_range_squared: f32,
    color: vec3f,
    cone_offset: f32,
    // Scaled so that `dot(to_light, cone_axis) + cone_offset` runs from 0 to 1 across the cone's edge.
    cone_axis: vec3f,
    // The width of a shadow texel, 1 m from the light.
    texel_m: f32,
}

struct View {
    eyes: array<Eye, 2>,
    previous_clip_from_world: mat4x4f,
    world_from_weapon: mat4x4f,
    sun_from_world: mat4x4f,
    // Each is a cube in light space: its centre, and 1 divided by half its side.
    cascades: array<vec4f, 4>,
    spot_from_world: array<mat4x4f, 4>,
    lights: array<Light, 16>,
    to_sun: vec3f,
    shadow_distance_m: f32,
    sun: vec3f,
    shadow_texel: f32,
    zenith: vec3f,
    clouds: f32,
    horizon: vec3f,
    stars: f32,
    sky_light: vec3f,
    fog_start_m: f32,
    bounce: vec3f,
    fog_per_m: f32,
    fog: vec3f,
    cloud_drift: f32,
    size: vec2f,
    // 0 if the sun casts no shadows. The spot lights' shadow maps follow the cascades.
    cascade_count: u32,
    light_count: u32,
    // The lights with shadow maps come first.
    spot_shadow_count: u32,
    // The fraction of a frame for which the shutter is open.
    shutter: f32,
    // Depths above this belong to the weapon, which stays sharp.
    world_depth: f32,
    // Add this to a moving instance's index to get its pose in the last frame.
    previous_instances: u32,
    // The feet of a subject over whom roofs are cut away, and the hole's radius.
    cutaway: vec4f,
    // The corner of the scene's light grid, and its cells per metre.
    light_grid: vec4f,
}

@group(0) @binding(0) var<uniform> view: View;

// With one eye the index is a constant, which saves a software driver a gather on every read.
fn eye_index(view_index: u32) -> u32 {
    return select(0u, view_index, has(STEREO));
}

fn to_eye(eye: u32, position: vec3f) -> vec3f {
    return normalize(view.eyes[eye].apex.xyz - position * view.eyes[eye].apex.w);
}

// The transmittance of exponential fog, from a point to the eye.
fn fog_transmittance(eye: u32, position: vec3f) -> f32 {
    let distance_m = distance(position, view.eyes[eye].world_from_eye[3].xyz);
    return exp2(min(view.fog_start_m - distance_m, 0.0) * view.fog_per_m);
}

// In-scattered sunlight. Fog and sky both add it, so distant terrain blends into the horizon.
fn sun_haze(direction: vec3f) -> vec3f {
    let near_sun = saturate(dot(direction, view.to_sun));
    let squared = near_sun * near_sun;
    // Desaturate it with height, since a red glow on a blue sky would look purple.
    return mix(view.sun, view.sun.ggb, saturate(direction.y * 3.0)) * (0.1 * squared * squared * squared);
}

fn sky_gradient(up: f32) -> vec3f {
    let low = 1.0 - saturate(up);
    let squared = low * low;
    let fourth = squared * squared;
    // Red fades first, so a warm horizon passes through pale cyan and not through grey.
    let air = mix(view.zenith, view.horizon, fourth * vec3(fourth, 0.45 + 0.55 * squared, 1.0));
    return mix(view.fog, air, smoothstep(0.0, 0.07, up));
}

// The scene pass's output: premultiplied HDR colour, clamped so that blending cannot overflow a
// half float.
fn scene_output(light: vec3f, alpha: f32) -> vec4f {
    return vec4(clamp(light, vec3(0.0), vec3(1000.0)), 1.0) * alpha;
}
