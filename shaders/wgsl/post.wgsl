// Post-processing that reads depth: SSAO, depth of field and motion blur. The last two are
// off in a headset, so they read only layer 0.

// Mirrors `PostConstants`.
struct PostConstants {
    // Depth d is `(x - d * y) / (z + d * w)` metres ahead.
    depth_terms: vec4f,
    focus_m: f32,
    // The blur radius of a point at infinity.
    far_blur_px: f32,
    max_blur_px: f32,
    // At `ahead` metres, a metre is `1 / (x + ahead * y)` pixels.
    metres_per_pixel: vec2f,
}

var<immediate> post: PostConstants;
@group(1) @binding(2) var depth_map: texture_depth_2d_array;
@group(1) @binding(4) var motion_map: texture_2d_array<f32>;
@group(1) @binding(4) var near_blur_map: texture_2d_array<f32>;

const GOLDEN_ANGLE: f32 = 2.39996323;
const SSAO_RADIUS_M: f32 = 0.9;
const PI: f32 = 3.14159265;

fn rotated(direction: vec2f, angle: f32) -> vec2f {
    return mat2x2(cos(angle), sin(angle), -sin(angle), cos(angle)) * direction;
}

fn texel_at(pixel: vec2f) -> vec2i {
    return vec2i(clamp(pixel, vec2(0.0), view.size - 1.0));
}

// 0 at the far plane and 1 at the near one; the weapon is above 1.
fn depth_at(pixel: vec2f) -> f32 {
    return textureLoad(depth_map, texel_at(pixel), 0, 0) / view.world_depth;
}

fn linear_depth_m(depth: f32) -> f32 {
    let terms = post.depth_terms;
    return (terms.x - depth * terms.y) / (terms.z + depth * terms.w);
}

fn blur_radius_px(depth: f32) -> f32 {
    return select(min(post.far_blur_px * abs(1.0 - post.focus_m / linear_depth_m(depth)), post.max_blur_px), 0.0, depth > 1.0);
}

// Screen-space ambient occlusion (SSAO), at half size. Depth is linear in screen space across a
// plane, so two opposite taps average to the centre's depth. If their average is nearer, the centre
// is in a concave corner. This needs no normals. Each pixel of a 4x4 block uses different taps
// (interleaved sampling), and the next pass averages them.
@fragment
fn ssao(in: Screen, @builtin(view_index) layer: u32) -> @location(0) vec4f {
    let pairs = 1u + 2u * max(count(FILTER), 1u);
    let rotation = dither_threshold(in.pixel.xy);
    let center = floor(in.uv * view.size - 0.25) + 0.5;
    let depth = textureLoad(depth_map, texel_at(center), layer, 0) / view.world_depth;
    let ahead_m = linear_depth_m(depth);
    let pixel_m = post.metres_per_pixel.x + ahead_m * post.metres_per_pixel.y;
    let radius_px = min(SSAO_RADIUS_M / pixel_m, 0.09 * view.size.y);
    // Both taps of a pair must stay inside the image.
    let max_offset = min(center, view.size - center) - 0.5;
    let step = PI / f32(pairs);
    var direction = vec2(cos(rotation * step), sin(rotation * step));
    var occlusion = 0.0;
    for (var i = 0u; i < pairs; i++) {
        let distance_px = mix(1.0, radius_px, 0.1 + 0.9 * fract(rotation * 7.0 + f32(i) * 0.382));
        let offset = round(clamp(direction * distance_px, -max_offset, max_offset));
        direction = rotated(direction, step);
        let sum = textureLoad(depth_map, vec2i(center + offset), layer, 0) + textureLoad(depth_map, vec2i(center - offset), layer, 0);
        let slope = (ahead_m - linear_depth_m(sum / (2.0 * view.world_depth))) / (distance_px * pixel_m);
        // Range check: a very large depth difference is a separate foreground object, not a corner.
        occlusion += saturate(slope * 3.0 - 0.12) * saturate(1.5 - slope * 0.5);
    }
    // Fade out with depth-of-field blur, with fog, and where the radius is only a few pixels.
    let transmittance = exp2(min(view.fog_start_m - ahead_m, 0.0) * view.fog_per_m);
    let fade = transmittance * saturate(radius_px / 3.0 - 1.0) * f32(depth <= 1.0) / (1.0 + 0.15 * blur_radius_px(depth));
    return vec4(saturate(occlusion / f32(pairs) * fade));
}

// The widest blur of anything in front of the focus that could reach a tile of 8x8 pixels, as a fraction
// of the limit.
@fragment
fn near_blur(in: Screen) -> @location(0) vec4f {
    var nearest = 0.0;
    for (var i = 0u; i < 49u; i++) {
        let offset = (vec2(f32(i % 7u), f32(i / 7u)) / 3.0 - 1.0) * (post.max_blur_px + 4.0);
        let depth = depth_at(in.uv * view.size + offset);
        nearest = max(nearest, select(depth, 0.0, depth > 1.0));
    }
    return vec4(f32(linear_depth_m(nearest) < post.focus_m) * blur_radius_px(nearest) / post.max_blur_px);
}

// Scatter-as-gather depth of field. It samples a golden-angle spiral, and adds each tap whose
// circle of confusion covers this pixel. The spiral stops where no circle can.
@fragment
fn depth_of_field(in: Screen) -> @location(0) vec4f {
    let taps = 16u << count(FILTER);
    let depth = depth_at(in.pixel.xy);
    let radius = blur_radius_px(depth);
    let spacing_px = post.max_blur_px / f32(taps);
    var sum = vec4(textureLoad(source, texel_at(in.pixel.xy), 0, 0).rgb, 1.0) / max(PI * radius * radius, 1.0);
    let near_px = textureLoad(near_blur_map, vec2i(in.pixel.xy) / 8, 0, 0).r * post.max_blur_px;
    let reach_px = min(max(radius, near_px) + 0.5, 0.75 + post.max_blur_px - spacing_px / 2.0);
    var direction = vec2(1.0, 0.0);
    for (var distance_px = 0.75; distance_px < reach_px; distance_px += spacing_px) {
        let pixel = in.pixel.xy + direction * distance_px;
        direction = rotated(direction, GOLDEN_ANGLE);
        let tap_depth = depth_at(pixel);
        // A blurred background must not bleed over a sharp foreground.
        let tap_radius = min(blur_radius_px(tap_depth), select(post.max_blur_px, radius, tap_depth < depth || depth > 1.0));
        let weight = saturate(tap_radius - distance_px + 0.5) * 2.0 * distance_px * spacing_px / max(tap_radius * tap_radius, 0.3);
        sum += vec4(textureLoad(source, texel_at(pixel), 0, 0).rgb, 1.0) * weight;
    }
    return vec4(sum.rgb / sum.a, 1.0);
}

// Averages along the pixel's motion vector, with about one tap for each two pixels of it.
@fragment
fn motion_blur(in: Screen) -> @location(0) vec4f {
    let center = vec2i(in.pixel.xy);
    var streak = textureLoad(motion_map, center, 0, 0).xy;
    if streak.x == 0.0 {
        let now = vec4(in.uv * vec2(2.0, -2.0) + vec2(-1.0, 1.0), depth_at(in.pixel.xy), 1.0);
        streak = streak_px(now, view.eyes[0].previous_from_clip * now);
    }
    let length_px = length(streak);
    let taps = select(min(2u * u32(length_px / 2.0 + 1.0), 4u + 4u * count(FILTER)), 0u, length_px < 1.0);
    let jitter = dither_threshold(in.pixel.xy);
    var sum = vec4(textureLoad(source, center, 0, 0).rgb, 1.0) * 1e-3;
    for (var i = 0u; i < taps; i++) {
        let along = (f32(i) + jitter) / f32(taps) - 0.5;
        let texel = texel_at(in.pixel.xy + streak * along);
        // An object that moves too slowly to reach this pixel must not be smeared over it.
        let own = textureLoad(motion_map, texel, 0, 0).xy;
        let reaches = own.x == 0.0 || length(own) * 0.6 >= length_px * abs(along);
        sum += vec4(textureLoad(source, texel, 0, 0).rgb, 1.0) * f32(reaches);
    }
    return vec4(sum.rgb / sum.a, 1.0);
}
