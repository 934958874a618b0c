// The frame's instances, which all views share. Mirrors `GpuInstance`.

struct Instance {
    // The three rows of the transform.
    rows: mat3x4f,
    tint_and_glow: vec4f,
}

@group(0) @binding(1) var<storage, read> instances: array<Instance>;

// Each instance of a draw has an entry: an index into `instances`, with its opacity in the top 8
// bits.
fn instance_index(entry: u32) -> u32 {
    return entry & 0xFFFFFFu;
}

fn instance_opacity(entry: u32) -> f32 {
    return f32(entry >> 24u) / 255.0;
}
