// The frame's instances, which all views share. Mirrors `GpuInstance`.

struct Instance {
    // The three rows of the transform.
    rows: mat3x4f,
    tint_and_glow: vec4f,
}

@group(0) @binding(1) var<storage, read> instances: array<Instance>;

// Culling hands each draw a list of entries: an index, under 8 bits of opacity.
fn instance_index(entry: u32) -> u32 {
    return entry & 0xFFFFFFu;
}

fn instance_opacity(entry: u32) -> f32 {
    return f32(entry >> 24u) / 255.0;
}
