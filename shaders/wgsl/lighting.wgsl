// Sun, sky and lamps on one point of a surface. Light is scaled so that a white matte surface that
// faces a light of intensity 1 has brightness 1.

@group(0) @binding(2) var shadow_maps: texture_depth_2d_array;
@group(0) @binding(3) var shadow_sampler: sampler_comparison;

struct Surface {
    position: vec3f,
    // The triangle's own normal, for shadows; `normal` has the relief too.
    face: vec3f,
    normal: vec3f,
    to_eye: vec3f,
    diffuse: vec3f,
    // Reflectance seen head on.
    mirror: vec3f,
    roughness: f32,
    occlusion: f32,
}

// A lamp is a small ball, not a point, so that it stays finite up close.
const LAMP_RADIUS_SQUARED: f32 = 0.04;

// How many texels a point is lifted off its surface, so that the filter does not reach back into it.
fn shadow_lift(taps: u32) -> f32 {
    return 0.6 + 0.5 * f32(taps);
}

// `at` is in the light's clip space, after the divide. It reads a square, `taps` bilinear taps a side.
fn filtered_shadow(at: vec3f, layer: u32, taps: u32) -> f32 {
    let first = at.xy * vec2(0.5, -0.5) + 0.5 - 0.5 * f32(taps - 1u) * view.shadow_texel;
    var lit = 0.0;
    for (var i = 0u; i < taps * taps; i++) {
        let uv = first + vec2(f32(i % taps), f32(i / taps)) * view.shadow_texel;
        lit += textureSampleCompareLevel(shadow_maps, shadow_sampler, uv, layer, at.z);
    }
    return lit / f32(taps * taps);
}

fn sun_shadow(surface: Surface, depth_m: f32) -> f32 {
    if count(CASCADES) == 0u {
        return 1.0;
    }
    // Take the finest cascade that holds the point, with room for the filter.
    let position = (view.sun_from_world * vec4(surface.position, 0.0)).xyz;
    var layer = count(CASCADES) - 1u;
    var at = (position - view.cascades[layer].xyz) * view.cascades[layer].w;
    for (var i = 1u; i < count(CASCADES); i++) {
        let finer = count(CASCADES) - 1u - i;
        let there = (position - view.cascades[finer].xyz) * view.cascades[finer].w;
        let inside = max(max(abs(there.x), abs(there.y)), abs(there.z)) < 1.0 - 12.0 * view.shadow_texel;
        at = select(at, there, inside);
        layer = select(layer, finer, inside);
    }
    let taps = count(FILTER) + 1u;
    at += (view.sun_from_world * vec4(surface.face, 0.0)).xyz * (2.0 * view.shadow_texel * shadow_lift(taps));
    let lit = filtered_shadow(vec3(at.xy, at.z * 0.5 + 0.5), layer, taps);
    return mix(lit, 1.0, saturate(depth_m / view.shadow_distance_m * 6.0 - 5.0));
}

fn spot_shadow(surface: Surface, index: u32) -> f32 {
    let taps = max(count(FILTER), 1u);
    let lift = distance(surface.position, view.lights[index].position) * view.lights[index].texel_m * shadow_lift(taps);
    let clip = view.spot_from_world[index] * vec4(surface.position + surface.face * lift, 1.0);
    return filtered_shadow(clip.xyz / max(clip.w, 1e-4), count(CASCADES) + index, taps);
}

// Lambert, plus GGX with Schlick's Fresnel term and the usual linear fit to Smith's visibility.
fn reflected(surface: Surface, to_light: vec3f) -> vec3f {
    let facing = saturate(dot(surface.normal, to_light));
    if !has(SPECULAR) {
        return surface.diffuse * facing;
    }
    let halfway = normalize(to_light + surface.to_eye + 1e-6);
    let seen = abs(dot(surface.normal, surface.to_eye)) + 1e-4;
    let alpha = surface.roughness * surface.roughness;
    let aligned = saturate(dot(surface.normal, halfway));
    let lobe = alpha / (aligned * aligned * (alpha * alpha - 1.0) + 1.0);
    let visibility = 0.5 / mix(2.0 * facing * seen, facing + seen, alpha);
    let fresnel = mix(surface.mirror, vec3(1.0), fifth_power(1.0 - saturate(dot(to_light, halfway))));
    return (surface.diffuse + fresnel * min(lobe * lobe * visibility, 60.0)) * facing;
}

fn fifth_power(x: f32) -> f32 {
    return x * x * x * x * x;
}

fn lamp_light(surface: Surface, index: u32) -> vec3f {
    let lamp = view.lights[index];
    let offset = lamp.position - surface.position;
    let squared = dot(offset, offset);
    let to_light = offset * inverseSqrt(squared + 1e-8);
    let reach = squared * lamp.inverse_range_squared;
    let window = saturate(1.0 - reach * reach) * saturate(dot(to_light, lamp.cone_axis) + lamp.cone_offset);
    return reflected(surface, to_light) * lamp.color * (window * window / (squared + LAMP_RADIUS_SQUARED));
}

fn sky_light(surface: Surface) -> vec3f {
    // The sun's half of the sky is the brighter, which keeps forms apart even in shadow.
    let sunward = 1.0 + 0.22 * dot(surface.normal.xz, view.to_sun.xz);
    let diffuse = mix(view.bounce, view.sky_light, surface.normal.y * 0.5 + 0.5) * sunward;
    if !has(SPECULAR) {
        return surface.diffuse * diffuse;
    }
    let up = reflect(-surface.to_eye, surface.normal).y;
    let mirrored = mix(view.bounce, sky_gradient(up), smoothstep(-0.25, 0.05, up));
    let grazing = fifth_power(1.0 - saturate(dot(surface.normal, surface.to_eye)));
    let fresnel = mix(surface.mirror, max(surface.mirror, vec3(1.0 - surface.roughness)), grazing);
    return surface.diffuse * diffuse + fresnel * mix(mirrored, diffuse, surface.roughness);
}

fn shade(surface: Surface, depth_m: f32) -> vec3f {
    var light = sky_light(surface) * surface.occlusion;
    // A relief must not catch the sun on a face that is turned away from it.
    let turned_to_sun = saturate(dot(surface.face, view.to_sun) * 16.0);
    light += reflected(surface, view.to_sun) * view.sun * (turned_to_sun * sun_shadow(surface, depth_m));
    for (var i = 0u; i < count(SPOT_SHADOWS); i++) {
        light += lamp_light(surface, i) * spot_shadow(surface, i);
    }
    for (var i = count(SPOT_SHADOWS); i < count(LIGHTS); i++) {
        light += lamp_light(surface, i);
    }
    return light;
}
