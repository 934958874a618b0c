// Forward lighting of one surface point: sun, sky, and point and spot lights. Units are scaled so
// that a white matte surface that faces a light of intensity 1 has brightness 1.

@group(0) @binding(2) var shadow_maps: texture_depth_2d_array;
@group(0) @binding(3) var shadow_sampler: sampler_comparison;
// Mirrors `LightGrid`. It has the number of cells along each axis; where each cell's list starts, and
// where the last one ends; the lists, which hold offsets of lights; and the lights.
@group(0) @binding(4) var<storage, read> light_grid: array<u32>;

struct Surface {
    position: vec3f,
    // The geometric normal, for shadows. `normal` also includes the normal map and the pattern.
    geometric_normal: vec3f,
    normal: vec3f,
    to_eye: vec3f,
    diffuse: vec3f,
    // Specular reflectance at normal incidence (F0).
    f0: vec3f,
    roughness: f32,
    occlusion: f32,
}

// What a sun shadow needs of a point. It is linear in the point, so the vertex shader computes it.
struct SunReceiver {
    // xyz: the position, in the sun's space. w: the shadow fades out as this goes from 0 to 1.
    position_and_fade: vec4f,
    // The normal offset bias, in a cascade's normalized device coordinates.
    bias: vec3f,
}

// A light is treated as a small sphere, so that the inverse-square falloff stays finite near it.
const LAMP_RADIUS_SQUARED: f32 = 0.04;

// The normal offset bias, in texels. It grows with the filter's width, to prevent shadow acne.
fn normal_offset_texels(taps: u32) -> f32 {
    return 0.6 + 0.5 * f32(taps);
}

// Percentage-closer filtering (PCF) with `taps` by `taps` bilinear taps. `at` is in the light's
// normalized device coordinates.
fn pcf_shadow(at: vec3f, layer: u32, taps: u32) -> f32 {
    let first = at.xy * vec2(0.5, -0.5) + 0.5 - 0.5 * f32(taps - 1u) * view.shadow_texel;
    var lit = 0.0;
    for (var i = 0u; i < taps * taps; i++) {
        let uv = first + vec2(f32(i % taps), f32(i / taps)) * view.shadow_texel;
        lit += textureSampleCompareLevel(shadow_maps, shadow_sampler, uv, layer, at.z);
    }
    return lit / f32(taps * taps);
}

fn sun_receiver(position: vec3f, normal: vec3f, eye: u32) -> SunReceiver {
    let pose = view.eyes[eye].world_from_eye;
    let fade = dot(pose[3].xyz - position, pose[2].xyz) / view.shadow_distance_m * 6.0 - 5.0;
    let bias = normal * (2.0 * view.shadow_texel * normal_offset_texels(count(FILTER) + 1u));
    return SunReceiver(vec4((view.sun_from_world * vec4(position, 0.0)).xyz, fade), (view.sun_from_world * vec4(bias, 0.0)).xyz);
}

fn sun_shadow(receiver: SunReceiver) -> f32 {
    if count(CASCADES) == 0u || view.cascade_count == 0u {
        return 1.0;
    }
    // Take the finest cascade that holds the point, with room for the filter.
    let position = receiver.position_and_fade.xyz;
    var layer = count(CASCADES) - 1u;
    var at = (position - view.cascades[layer].xyz) * view.cascades[layer].w;
    for (var i = 1u; i < count(CASCADES); i++) {
        let finer = count(CASCADES) - 1u - i;
        let there = (position - view.cascades[finer].xyz) * view.cascades[finer].w;
        let inside = max(max(abs(there.x), abs(there.y)), abs(there.z)) < 1.0 - 12.0 * view.shadow_texel;
        at = select(at, there, inside);
        layer = select(layer, finer, inside);
    }
    at += receiver.bias;
    let lit = pcf_shadow(vec3(at.xy, at.z * 0.5 + 0.5), layer, count(FILTER) + 1u);
    return mix(lit, 1.0, saturate(receiver.position_and_fade.w));
}

fn spot_shadow(surface: Surface, index: u32) -> f32 {
    let taps = max(count(FILTER), 1u);
    let normal_offset = distance(surface.position, view.lights[index].position) * view.lights[index].texel_m * normal_offset_texels(taps);
    let clip = view.spot_from_world[index] * vec4(surface.position + surface.geometric_normal * normal_offset, 1.0);
    return pcf_shadow(clip.xyz / max(clip.w, 1e-4), view.cascade_count + index, taps);
}

// Lambert, plus GGX with Schlick's Fresnel term and the usual linear fit to Smith's visibility.
fn brdf(surface: Surface, to_light: vec3f) -> vec3f {
    let n_dot_l = saturate(dot(surface.normal, to_light));
    if !has(SPECULAR) {
        return surface.diffuse * n_dot_l;
    }
    let halfway = normalize(to_light + surface.to_eye + 1e-6);
    let n_dot_v = abs(dot(surface.normal, surface.to_eye)) + 1e-4;
    let alpha = surface.roughness * surface.roughness;
    let n_dot_h = saturate(dot(surface.normal, halfway));
    let lobe = alpha / (n_dot_h * n_dot_h * (alpha * alpha - 1.0) + 1.0);
    let visibility = 0.5 / mix(2.0 * n_dot_l * n_dot_v, n_dot_l + n_dot_v, alpha);
    let fresnel = mix(surface.f0, vec3(1.0), fifth_power(1.0 - saturate(dot(to_light, halfway))));
    return (surface.diffuse + fresnel * min(lobe * lobe * visibility, 60.0)) * n_dot_l;
}

fn fifth_power(x: f32) -> f32 {
    return x * x * x * x * x;
}

fn local_light(surface: Surface, lamp: Light) -> vec3f {
    let offset = lamp.position - surface.position;
    let squared = dot(offset, offset);
    let to_light = offset * inverseSqrt(squared + 1e-8);
    let range_fraction_squared = squared * lamp.inverse_range_squared;
    let window = saturate(1.0 - range_fraction_squared * range_fraction_squared) * saturate(dot(to_light, lamp.cone_axis) + lamp.cone_offset);
    return brdf(surface, to_light) * lamp.color * (window * window / (squared + LAMP_RADIUS_SQUARED));
}

fn grid_row(at: u32) -> vec4f {
    return bitcast<vec4f>(vec4(light_grid[at], light_grid[at + 1u], light_grid[at + 2u], light_grid[at + 3u]));
}

// The static lights whose range touches the point's cell. Their positions are relative to the grid.
fn grid_lights(surface: Surface) -> vec3f {
    let cells = vec3(light_grid[0], light_grid[1], light_grid[2]);
    let cell = vec3u(clamp((surface.position - view.light_grid.xyz) * view.light_grid.w, vec3(0.0), vec3f(cells - 1u)));
    let list = 3u + (cell.z * cells.y + cell.y) * cells.x + cell.x;
    var sum = vec3(0.0);
    for (var i = light_grid[list]; i < light_grid[list + 1u]; i++) {
        let at = light_grid[i];
        let place = grid_row(at);
        let color = grid_row(at + 4u);
        sum += local_light(surface, Light(place.xyz + view.light_grid.xyz, place.w, color.xyz, color.w, grid_row(at + 8u).xyz, 0.0));
    }
    return sum;
}

fn sky_light(surface: Surface) -> vec3f {
    // Hemisphere ambient light. It is brighter on the sun's side, so that shapes stay readable in
    // shadow.
    let sunward = 1.0 + 0.22 * dot(surface.normal.xz, view.to_sun.xz);
    let diffuse = mix(view.bounce, view.sky_light, surface.normal.y * 0.5 + 0.5) * sunward;
    if !has(SPECULAR) {
        return surface.diffuse * diffuse;
    }
    let up = reflect(-surface.to_eye, surface.normal).y;
    let mirrored = mix(view.bounce, sky_gradient(up), smoothstep(-0.25, 0.05, up));
    let grazing = fifth_power(1.0 - saturate(dot(surface.normal, surface.to_eye)));
    let fresnel = mix(surface.f0, max(surface.f0, vec3(1.0 - surface.roughness)), grazing);
    return surface.diffuse * diffuse + fresnel * mix(mirrored, diffuse, surface.roughness);
}

fn shade(surface: Surface, sun_visibility: f32) -> vec3f {
    var light = sky_light(surface) * surface.occlusion;
    // A bumped normal must not receive sunlight where the geometry faces away from the sun.
    let faces_sun = saturate(dot(surface.geometric_normal, view.to_sun) * 16.0);
    light += brdf(surface, view.to_sun) * view.sun * (faces_sun * sun_visibility);
    // The loop has a constant length so that a driver may unroll it, which a software driver needs.
    for (var i = 0u; i < count(MAX_LIGHTS); i++) {
        if i < view.light_count {
            var lamp = local_light(surface, view.lights[i]);
            if i < count(MAX_SPOT_SHADOWS) && i < view.spot_shadow_count {
                lamp *= spot_shadow(surface, i);
            }
            light += lamp;
        }
    }
    if has(LIGHT_GRID) {
        light += grid_lights(surface);
    }
    return light;
}
