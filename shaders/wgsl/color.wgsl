// Tone mapping, sRGB conversion and dithering.

// Values below this pass through the tone map unchanged, so authored colours are kept.
const SHOULDER: f32 = 0.8;

// The tone map. The brightest channel is compressed towards 1, and the others keep their ratio to
// it, which keeps the hue. Very bright light desaturates to white.
fn tone_map(light: vec3f) -> vec3f {
    let peak = max(max(light.r, light.g), max(light.b, SHOULDER));
    let headroom = 1.0 - SHOULDER;
    let compressed = 1.0 - headroom * headroom / (peak - SHOULDER + headroom);
    let excess = peak - compressed;
    return mix(light * (compressed / peak), vec3(compressed), excess / (excess + 9.0));
}

// A least-squares fit to the sRGB curve, within a quarter of an 8-bit step, at half the cost of `pow`.
fn encode_srgb(linear: vec3f) -> vec3f {
    let root = sqrt(max(linear, vec3(0.0)));
    let curve = 0.81667 * root + 0.311817 * sqrt(root) - 0.04876 * linear - 0.079727;
    return select(curve, 12.92 * linear, linear < vec3(0.0031308));
}

fn decode_srgb(encoded: vec3f) -> vec3f {
    let curve = pow((max(encoded, vec3(0.0)) + 0.055) / 1.055, vec3(2.4));
    return select(curve, encoded / 12.92, encoded < vec3(0.04045));
}

// sRGB is encoded exactly once: here, or by the target.
fn for_target(encoded: vec3f) -> vec3f {
    if has(SRGB_TARGET) {
        return decode_srgb(encoded);
    }
    return encoded;
}

// A 4x4 Bayer matrix, for ordered dithering: 16 thresholds between 0 and 1.
fn dither_threshold(pixel: vec2f) -> f32 {
    let p = vec2u(pixel);
    let mixed = p.x ^ p.y;
    let rank = ((mixed & 1u) << 3u) | ((p.y & 1u) << 2u) | (mixed & 2u) | ((p.y & 2u) >> 1u);
    return (f32(rank) + 0.5) / 16.0;
}
