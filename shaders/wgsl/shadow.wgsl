// Draws shadow casters into a shadow map.

// Mirrors `ShadowConstants`.
struct ShadowConstants {
    clip_from_world: mat4x4f,
    uv_rows: mat2x4f,
    alpha: f32,
    cutoff: f32,
}

var<immediate> caster: ShadowConstants;
@group(1) @binding(0) var base_map: texture_2d<f32>;
@group(1) @binding(1) var base_sampler: sampler;

struct Masked {
    @builtin(position) clip: vec4f,
    @location(0) uv_and_alpha: vec3f,
}

fn project(instance: Placement, position: vec3f) -> vec4f {
    return caster.clip_from_world * vec4(place(instance, position), 1.0);
}

@vertex
fn opaque(instance: Placement, @location(5) position: vec3f) -> @builtin(position) vec4f {
    return project(instance, position);
}

@vertex
fn masked(instance: Placement, @location(5) position: vec3f, @location(6) uv: vec2f, @location(7) color: vec4f) -> Masked {
    return Masked(project(instance, position), vec3(vec4(uv, 1.0, 0.0) * caster.uv_rows, color.a * caster.alpha));
}

@fragment
fn alpha_test(in: Masked) {
    if textureSample(base_map, base_sampler, in.uv_and_alpha.xy).a * in.uv_and_alpha.z < caster.cutoff {
        discard;
    }
}
