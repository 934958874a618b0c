// Bloom. Light above a threshold is downsampled through a chain of images, then each level is
// upsampled and blended into the next larger one.

// Mirrors `ResampleConstants`.
struct ResampleConstants {
    // How far the four taps are from the centre, in uv.
    spread: vec2f,
    threshold: f32,
    // The blend weight of the result over the target's contents.
    weight: f32,
}

var<immediate> bloom: ResampleConstants;

// Clamps fireflies: brighter pixels would make the bloom flicker as they move.
const MAX_BRIGHTNESS: f32 = 12.0;

fn above_threshold(uv: vec2f, layer: u32) -> vec3f {
    let light = sample_bilinear(uv, layer);
    let peak = max(max(light.r, light.g), max(light.b, 1e-4));
    return light * (clamp(peak - bloom.threshold, 0.0, MAX_BRIGHTNESS) / peak);
}

@fragment
fn resample(in: Screen, @builtin(view_index) layer: u32) -> @location(0) vec4f {
    let other = vec2(bloom.spread.x, -bloom.spread.y);
    let sum = above_threshold(in.uv + bloom.spread, layer) + above_threshold(in.uv - bloom.spread, layer)
        + above_threshold(in.uv + other, layer) + above_threshold(in.uv - other, layer);
    return vec4(sum / 4.0, 1.0) * bloom.weight;
}
