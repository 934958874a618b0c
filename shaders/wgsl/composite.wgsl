// From one view's light to its pane of the target.

// Mirrors `Grade`.
struct Grade {
    size: vec2f,
    exposure: f32,
    bloom: f32,
    vignette: f32,
    fade: f32,
    letterbox: f32,
    creases: f32,
    flip: vec2f,
}

var<immediate> grade: Grade;
@group(1) @binding(2) var bloom_map: texture_2d_array<f32>;
@group(1) @binding(4) var crease_map: texture_2d_array<f32>;

fn texel(pixel: vec2f, layer: u32) -> vec3f {
    return textureLoad(source, vec2i(clamp(pixel, vec2(0.0), grade.size - 1.0)), layer, 0).rgb;
}

// Roughly as the eye sees it, and bounded, so that a lamp's edge is no harder than a wall's.
fn lightness(light: vec3f) -> f32 {
    return sqrt(min(dot(light, vec3(0.3, 0.55, 0.15)), 1.0));
}

// In the manner of FXAA: the four diagonal neighbours give the direction of an edge, and two reads
// along it blur the stair steps and not the edge.
fn smoothed(pixel: vec2f, layer: u32) -> vec3f {
    let own = texel(pixel, layer);
    let corners = vec4(
        lightness(texel(pixel + vec2(-1.0, -1.0), layer)),
        lightness(texel(pixel + vec2(1.0, -1.0), layer)),
        lightness(texel(pixel + vec2(-1.0, 1.0), layer)),
        lightness(texel(pixel + vec2(1.0, 1.0), layer)),
    );
    let along = vec2(dot(corners, vec4(-1.0, -1.0, 1.0, 1.0)), dot(corners, vec4(1.0, -1.0, 1.0, -1.0)));
    let strong = max(abs(along.x), abs(along.y));
    // The nearer an edge is to an axis, the longer its steps, and the further the reads reach.
    let reach = min(0.55 * strong / (min(abs(along.x), abs(along.y)) + 0.02), 1.6);
    let offset = along * (reach / (strong + 1e-4));
    let blurred = filtered((pixel + offset) / grade.size, layer) + filtered((pixel - offset) / grade.size, layer);
    return mix(own, min(blurred / 2.0, own + 1.5), 0.75 * smoothstep(0.05, 0.16, strong));
}

@fragment
fn fragment(in: Screen, @builtin(view_index) layer: u32) -> @location(0) vec4f {
    let uv = in.uv * grade.flip + (0.5 - 0.5 * grade.flip);
    var light: vec3f;
    if has(SMOOTH_EDGES) {
        light = smoothed(uv * grade.size, layer);
    } else {
        light = texel(uv * grade.size, layer);
    }
    if has(CREASES) {
        // Bright things, such as flames and full sun, are spared.
        let shade = textureSampleLevel(crease_map, source_sampler, uv, layer, 0.0).r;
        light *= 1.0 - grade.creases * shade * saturate(1.1 - max(light.r, light.b) * grade.exposure);
    }
    if has(BLOOM) {
        light += textureSampleLevel(bloom_map, source_sampler, uv, layer, 0.0).rgb * grade.bloom;
    }
    let from_center = in.uv * 2.0 - 1.0;
    let shade = 1.0 - grade.vignette * smoothstep(0.2, 1.5, dot(from_center, from_center));
    let shown = shade * (1.0 - grade.fade) * f32(abs(from_center.y) <= 1.0 - grade.letterbox);
    // Under half a step of noise breaks up banding, and leaves black and white exact.
    let noise = (dither_threshold(in.pixel.xy) - 0.5) / 255.0;
    return vec4(for_target(encode_srgb(tone_map(light * grade.exposure)) * shown + noise), 1.0);
}
