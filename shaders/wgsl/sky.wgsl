// The sky: a gradient, the sun, a cloud layer and stars. It is drawn at the far plane, after opaque
// geometry.

@group(1) @binding(0) var cloud_map: texture_2d<f32>;
@group(1) @binding(1) var cloud_sampler: sampler;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) ray: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(view_index) view_index: u32) -> Varyings {
    let eye = eye_index(view_index);
    let corner = vec2(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0;
    let lens = view.eyes[eye].sky_lens;
    let ray = view.eyes[eye].world_from_eye * vec4((corner + lens.zw) * lens.xy, -1.0, 0.0);
    return Varyings(vec4(corner, 0.0, 1.0), ray.xyz);
}

fn sun_disc(direction: vec3f) -> vec3f {
    let away = 1.0 - min(dot(direction, view.to_sun), 1.0);
    let halo = 0.0011 / (away + 0.002);
    return view.sun.ggb * (halo * saturate(1.0 - away * 4.0)) + view.sun * (8.0 * smoothstep(-0.00042, -0.00032, -away));
}

// Hashes a 3D grid that the unit sphere passes through. Each cell has at most one star.
fn starlight(direction: vec3f) -> f32 {
    let at = direction * 90.0;
    let cell = vec3u(vec3i(floor(at)) + 128);
    var hash = (cell.x | cell.y << 8u | cell.z << 16u) * 0x9E3779B1u;
    hash = (hash ^ hash >> 15u) * 0x85EBCA6Bu;
    let random = unpack4x8unorm(hash ^ hash >> 13u);
    let spot = 1.0 - smoothstep(0.0, 0.17, distance(fract(at), 0.2 + 0.6 * random.xyz));
    return spot * pow(random.w, 14.0) * 2.5 * view.stars;
}

// Returns the clouds' colour and opacity. A texel holds thickness and its two slopes.
fn cloud(direction: vec3f) -> vec4f {
    let up = max(direction.y, 0.0);
    let uv = direction.xz / (up + 0.3) * 0.24 + vec2(view.cloud_drift, 0.37);
    let texel = textureSampleLevel(cloud_map, cloud_sampler, uv, 0.0);
    let thickness = texel.r - mix(1.0, 0.1, view.clouds);
    // Slopes that face the sun or the zenith are bright. Thick cloud takes the colour of the sky
    // light.
    let slope = texel.gb * 2.0 - 1.0;
    let bright = saturate(0.9 - thickness * 1.3 + dot(slope, direction.xz * 0.75 - view.to_sun.xz * 0.45));
    let shaded = mix(view.horizon, view.sky_light * 1.35, 0.62);
    let color = mix(shaded, shaded * 0.9 + (view.sun + view.sun.ggb) * 0.27, bright);
    return vec4(color, smoothstep(0.0, 0.13, thickness) * smoothstep(0.015, 0.16, up) * 0.95);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let direction = normalize(in.ray);
    let above_haze = smoothstep(0.0, 0.05, direction.y);
    var light = sky_gradient(direction.y);
    if has(STARS) {
        light += starlight(direction) * smoothstep(0.0, 0.3, direction.y);
    }
    var open_sky = 1.0;
    if has(BASE_MAP) {
        let cover = cloud(direction);
        light = mix(light, cover.rgb, cover.a);
        open_sky -= cover.a * 0.85;
    }
    return scene_output(light + sun_haze(direction) + sun_disc(direction) * (above_haze * open_sky), 1.0);
}
