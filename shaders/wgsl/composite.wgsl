// Composites one view's HDR image into its pane of the target: anti-aliasing, SSAO, bloom,
// exposure, tone mapping, vignette, fade and letterbox.

// Mirrors `CompositeConstants`.
struct CompositeConstants {
    size: vec2f,
    exposure: f32,
    bloom: f32,
    vignette: f32,
    fade: f32,
    letterbox: f32,
    ssao_strength: f32,
    flip: vec2f,
}

var<immediate> constants: CompositeConstants;
@group(1) @binding(2) var bloom_map: texture_2d_array<f32>;
@group(1) @binding(4) var ssao_map: texture_2d_array<f32>;

fn texel(pixel: vec2f, layer: u32) -> vec3f {
    return textureLoad(source, vec2i(clamp(pixel, vec2(0.0), constants.size - 1.0)), layer, 0).rgb;
}

// Approximate perceptual luma. It is clamped, so that a bright light's edge counts no more than a
// wall's.
fn luma(light: vec3f) -> f32 {
    return sqrt(min(dot(light, vec3(0.3, 0.55, 0.15)), 1.0));
}

// FXAA-style anti-aliasing. The four diagonal neighbours give the direction of an edge, and two
// samples along it smooth the stair steps without blurring across it.
fn fxaa(pixel: vec2f, layer: u32) -> vec3f {
    let center = texel(pixel, layer);
    let corners = vec4(
        luma(texel(pixel + vec2(-1.0, -1.0), layer)),
        luma(texel(pixel + vec2(1.0, -1.0), layer)),
        luma(texel(pixel + vec2(-1.0, 1.0), layer)),
        luma(texel(pixel + vec2(1.0, 1.0), layer)),
    );
    let along = vec2(dot(corners, vec4(-1.0, -1.0, 1.0, 1.0)), dot(corners, vec4(1.0, -1.0, 1.0, -1.0)));
    let contrast = max(abs(along.x), abs(along.y));
    // An edge that is nearly horizontal or vertical has longer steps, so sample farther along it.
    let span_px = min(0.55 * contrast / (min(abs(along.x), abs(along.y)) + 0.02), 1.6);
    let offset = along * (span_px / (contrast + 1e-4));
    let blurred = sample_bilinear((pixel + offset) / constants.size, layer) + sample_bilinear((pixel - offset) / constants.size, layer);
    return mix(center, min(blurred / 2.0, center + 1.5), 0.75 * smoothstep(0.05, 0.16, contrast));
}

@fragment
fn fragment(in: Screen, @builtin(view_index) layer: u32) -> @location(0) vec4f {
    let uv = in.uv * constants.flip + (0.5 - 0.5 * constants.flip);
    var light: vec3f;
    if has(FXAA) {
        light = fxaa(uv * constants.size, layer);
    } else {
        light = texel(uv * constants.size, layer);
    }
    if has(SSAO) {
        // Apply less occlusion to bright pixels, such as flames and direct sunlight.
        let shade = textureSampleLevel(ssao_map, source_sampler, uv, layer, 0.0).r;
        light *= 1.0 - constants.ssao_strength * shade * saturate(1.1 - max(light.r, light.b) * constants.exposure);
    }
    if has(BLOOM) {
        light += textureSampleLevel(bloom_map, source_sampler, uv, layer, 0.0).rgb * constants.bloom;
    }
    let from_center = in.uv * 2.0 - 1.0;
    let shade = 1.0 - constants.vignette * smoothstep(0.2, 1.5, dot(from_center, from_center));
    let visibility = shade * (1.0 - constants.fade) * f32(abs(from_center.y) <= 1.0 - constants.letterbox);
    // Dither by less than half an 8-bit step. It hides banding, and keeps black and white exact.
    let noise = (dither_threshold(in.pixel.xy) - 0.5) / 255.0;
    return vec4(for_target(encode_srgb(tone_map(light * constants.exposure)) * visibility + noise), 1.0);
}
