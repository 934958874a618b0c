// Shared by all full-screen passes. Their inputs have one layer for each eye.

@group(1) @binding(0) var source: texture_2d_array<f32>;
@group(1) @binding(1) var source_sampler: sampler;

struct Screen {
    @builtin(position) pixel: vec4f,
    @location(0) uv: vec2f,
}

// One triangle that covers the viewport.
@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Screen {
    let uv = vec2(f32(index & 1u), f32(index >> 1u)) * 2.0;
    return Screen(vec4(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0), uv);
}

fn sample_bilinear(uv: vec2f, layer: u32) -> vec3f {
    return textureSampleLevel(source, source_sampler, uv, layer, 0.0).rgb;
}
