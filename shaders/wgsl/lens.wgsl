// Passes that read depth: shade in creases, depth of field and camera motion blur. The last two are
// off in a headset, so they read only layer 0.

// Mirrors `LensConstants`.
struct Lens {
    // Depth d is `(x - d * y) / (z + d * w)` metres ahead.
    depth_terms: vec4f,
    focus_m: f32,
    // The blur radius of a point at infinity.
    far_blur_px: f32,
    max_blur_px: f32,
    // The share of a frame for which the shutter is open.
    shutter: f32,
    // Depths above this belong to the weapon, which stays sharp.
    world_depth: f32,
    // At `ahead` metres, a metre is `1 / (x + ahead * y)` pixels.
    metres_a_pixel: vec2f,
}

var<immediate> lens: Lens;
@group(1) @binding(2) var depth_map: texture_depth_2d_array;

const GOLDEN_ANGLE: f32 = 2.39996323;
const CREASE_RADIUS_M: f32 = 0.9;
const PI: f32 = 3.14159265;

fn texel_at(pixel: vec2f) -> vec2i {
    return vec2i(clamp(pixel, vec2(0.0), view.size - 1.0));
}

// 0 at the far plane and 1 at the near one; the weapon is above 1.
fn depth_at(pixel: vec2f) -> f32 {
    return textureLoad(depth_map, texel_at(pixel), 0, 0) / lens.world_depth;
}

fn metres_ahead(depth: f32) -> f32 {
    let terms = lens.depth_terms;
    return (terms.x - depth * terms.y) / (terms.z + depth * terms.w);
}

fn blur_radius_px(depth: f32) -> f32 {
    return select(min(lens.far_blur_px * abs(1.0 - lens.focus_m / metres_ahead(depth)), lens.max_blur_px), 0.0, depth > 1.0);
}

// Ambient occlusion, at half size. Across any flat surface depth changes linearly, so two opposite
// taps average to the centre's own; where they average nearer, the centre lies in a crease. That
// needs no normals. Each pixel of a 4x4 block takes other taps, and the next pass averages them.
@fragment
fn creases(in: Screen, @builtin(view_index) layer: u32) -> @location(0) vec4f {
    let pairs = 1u + 2u * max(count(FILTER), 1u);
    let turn = dither_threshold(in.pixel.xy);
    let center = floor(in.uv * view.size - 0.25) + 0.5;
    let depth = textureLoad(depth_map, texel_at(center), layer, 0) / lens.world_depth;
    let ahead_m = metres_ahead(depth);
    let pixel_m = lens.metres_a_pixel.x + ahead_m * lens.metres_a_pixel.y;
    let radius_px = min(CREASE_RADIUS_M / pixel_m, 0.09 * view.size.y);
    // Both taps of a pair must stay in the picture.
    let room = min(center, view.size - center) - 0.5;
    var shade = 0.0;
    for (var i = 0u; i < pairs; i++) {
        let angle = (f32(i) + turn) * PI / f32(pairs);
        let reach_px = mix(1.0, radius_px, 0.1 + 0.9 * fract(turn * 7.0 + f32(i) * 0.382));
        let offset = round(clamp(vec2(cos(angle), sin(angle)) * reach_px, -room, room));
        let sum = textureLoad(depth_map, vec2i(center + offset), layer, 0) + textureLoad(depth_map, vec2i(center - offset), layer, 0);
        let slope = (ahead_m - metres_ahead(sum / (2.0 * lens.world_depth))) / (reach_px * pixel_m);
        // Steeper than any crease, it is something that merely stands in front.
        shade += saturate(slope * 3.0 - 0.12) * saturate(1.5 - slope * 0.5);
    }
    // It fades where the picture is blurred, foggy, or too small to show it.
    let clear = exp2(min(view.fog_start_m - ahead_m, 0.0) * view.fog_per_m);
    let shown = clear * saturate(radius_px / 3.0 - 1.0) * f32(depth <= 1.0) / (1.0 + 0.15 * blur_radius_px(depth));
    return vec4(saturate(shade / f32(pairs) * shown));
}

// Each pixel spreads its light over its own disc of blur, so this gathers, along a spiral, the
// pixels whose discs reach it.
@fragment
fn depth_of_field(in: Screen) -> @location(0) vec4f {
    let taps = 16u << count(FILTER);
    let depth = depth_at(in.pixel.xy);
    let radius = blur_radius_px(depth);
    let pitch = lens.max_blur_px / f32(taps);
    var sum = vec4(textureLoad(source, texel_at(in.pixel.xy), 0, 0).rgb, 1.0) / max(PI * radius * radius, 1.0);
    for (var i = 0u; i < taps; i++) {
        let reach = 0.75 + f32(i) * pitch;
        let angle = f32(i) * GOLDEN_ANGLE;
        let pixel = in.pixel.xy + vec2(cos(angle), sin(angle)) * reach;
        let tap_depth = depth_at(pixel);
        // What is behind a sharp thing does not spill over it.
        let tap_radius = min(blur_radius_px(tap_depth), select(lens.max_blur_px, radius, tap_depth < depth || depth > 1.0));
        let weight = saturate(tap_radius - reach + 0.5) * 2.0 * reach * pitch / max(tap_radius * tap_radius, 0.3);
        sum += vec4(textureLoad(source, texel_at(pixel), 0, 0).rgb, 1.0) * weight;
    }
    return vec4(sum.rgb / sum.a, 1.0);
}

@fragment
fn motion_blur(in: Screen) -> @location(0) vec4f {
    let depth = depth_at(in.pixel.xy);
    let now = in.uv * vec2(2.0, -2.0) + vec2(-1.0, 1.0);
    let before = view.eyes[0].previous_from_clip * vec4(now, depth, 1.0);
    var streak = (now - before.xy / max(before.w, 1e-9)) * vec2(0.5, -0.5) * view.size * lens.shutter;
    streak *= select(min(1.0, 4.0 * lens.max_blur_px / (length(streak) + 1e-6)), 0.0, depth > 1.0);

    let taps = 4u + 4u * count(FILTER);
    let jitter = dither_threshold(in.pixel.xy);
    var sum = vec4(textureLoad(source, texel_at(in.pixel.xy), 0, 0).rgb, 1.0) * 1e-3;
    for (var i = 0u; i < taps; i++) {
        let pixel = in.pixel.xy + streak * ((f32(i) + jitter) / f32(taps) - 0.5);
        sum += vec4(textureLoad(source, texel_at(pixel), 0, 0).rgb, 1.0) * f32(depth_at(pixel) <= 1.0);
    }
    return vec4(sum.rgb / sum.a, 1.0);
}
