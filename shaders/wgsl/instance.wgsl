// The frame's instances, which all views share. Mirrors `GpuInstance`.

struct Instance {
    // The three rows of the transform.
    rows: mat3x4f,
    tint_and_glow: vec4f,
}

@group(0) @binding(1) var<storage, read> instances: array<Instance>;

// An instance's entry and data, as vertex attributes.
struct Placement {
    @location(0) entry: u32,
    @location(1) x: vec4f,
    @location(2) y: vec4f,
    @location(3) z: vec4f,
    @location(4) tint_and_glow: vec4f,
}

fn place(placement: Placement, position: vec3f) -> vec3f {
    return vec4(position, 1.0) * mat3x4(placement.x, placement.y, placement.z);
}

// Each instance of a draw has an entry: an index into `instances`, with its opacity in the top 8
// bits.
fn instance_index(entry: u32) -> u32 {
    return entry & 0xFFFFFFu;
}

fn instance_opacity(entry: u32) -> f32 {
    return f32(entry >> 24u) / 255.0;
}
