// Bloom: light above a threshold is shrunk step by step, then each step is mixed back into the last.

// Mirrors `Resample`.
struct Step {
    // How far the four taps are from the centre, in uv.
    spread: vec2f,
    threshold: f32,
    // How much of the result replaces what is there.
    share: f32,
}

var<immediate> bloom: Step;

// Brighter specks than this would make the glow flicker as they cross pixels.
const CEILING: f32 = 12.0;

fn excess(uv: vec2f, layer: u32) -> vec3f {
    let light = filtered(uv, layer);
    let peak = max(max(light.r, light.g), max(light.b, 1e-4));
    return light * (clamp(peak - bloom.threshold, 0.0, CEILING) / peak);
}

@fragment
fn resample(in: Screen, @builtin(view_index) layer: u32) -> @location(0) vec4f {
    let other = vec2(bloom.spread.x, -bloom.spread.y);
    let sum = excess(in.uv + bloom.spread, layer) + excess(in.uv - bloom.spread, layer)
        + excess(in.uv + other, layer) + excess(in.uv - other, layer);
    return vec4(sum / 4.0, 1.0) * bloom.share;
}
