// Copies the data of each visible instance into the order of the draws. Vertex shaders then get it as
// per-instance attributes, and do not look it up again for every vertex.

var<immediate> entry_count: u32;
@group(2) @binding(0) var<storage, read> entries: array<u32>;
@group(2) @binding(1) var<storage, read> all_instances: array<Instance>;
@group(2) @binding(2) var<storage, read_write> gathered: array<Instance>;

@compute @workgroup_size(128)
fn gather(@builtin(global_invocation_id) id: vec3u) {
    if id.x < entry_count {
        gathered[id.x] = all_instances[instance_index(entries[id.x])];
    }
}
