// Applies morph targets and then linear blend skinning to one instance's vertices, once for all
// passes and views.

// Mirrors `DeformConstants`. Offsets are in words.
struct DeformConstants {
    vertex_count: u32,
    // In `meshes`: the vertices, the influences and the morph offsets.
    vertices: u32,
    influences: u32,
    morphs: u32,
    // In `poses`: the joints, as four columns of three, and the morph weights.
    joints: u32,
    weights: u32,
    morph_count: u32,
    is_skinned: u32,
    // In `deformed`.
    output: u32,
}

var<immediate> job: DeformConstants;
@group(2) @binding(0) var<storage, read> meshes: array<u32>;
@group(2) @binding(1) var<storage, read> poses: array<f32>;
@group(2) @binding(2) var<storage, read_write> deformed: array<u32>;

// The sizes of `GpuVertex`, `GpuInfluence` and a morph offset, and where a vertex's normal starts.
const VERTEX_WORDS = 9u;
const INFLUENCE_WORDS = 6u;
const MORPH_WORDS = 6u;
const NORMAL_WORD = 7u;

fn mesh_vector(at: u32) -> vec3f {
    return bitcast<vec3f>(vec3(meshes[at], meshes[at + 1u], meshes[at + 2u]));
}

fn pose_vector(at: u32) -> vec3f {
    return vec3(poses[at], poses[at + 1u], poses[at + 2u]);
}

fn skin_matrix(influence: u32) -> mat4x3f {
    var sum = mat4x3f();
    for (var i = 0u; i < 4u; i++) {
        let joint = job.joints + 12u * extractBits(meshes[influence + i / 2u], 16u * (i % 2u), 16u);
        let matrix = mat4x3(pose_vector(joint), pose_vector(joint + 3u), pose_vector(joint + 6u), pose_vector(joint + 9u));
        sum += matrix * bitcast<f32>(meshes[influence + 2u + i]);
    }
    return sum;
}

@compute @workgroup_size(128)
fn deform(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= job.vertex_count {
        return;
    }
    let source = job.vertices + VERTEX_WORDS * id.x;
    var position = mesh_vector(source);
    var normal = vec3(unpack2x16snorm(meshes[source + NORMAL_WORD]), unpack2x16snorm(meshes[source + NORMAL_WORD + 1u]).x);
    for (var morph = 0u; morph < job.morph_count; morph++) {
        let weight = poses[job.weights + morph];
        if weight != 0.0 {
            let offset = job.morphs + MORPH_WORDS * (morph * job.vertex_count + id.x);
            position += weight * mesh_vector(offset);
            normal += weight * mesh_vector(offset + 3u);
        }
    }
    if job.is_skinned != 0u {
        let skin = skin_matrix(job.influences + INFLUENCE_WORDS * id.x);
        position = skin * vec4(position, 1.0);
        // The cofactor matrix, as for an instance's normals.
        let cofactors = mat3x3(cross(skin[1], skin[2]), cross(skin[2], skin[0]), cross(skin[0], skin[1]));
        normal = cofactors * normal * select(1.0, -1.0, dot(skin[0], cofactors[0]) < 0.0);
    }
    normal *= inverseSqrt(max(dot(normal, normal), 1e-36));

    let out = job.output + VERTEX_WORDS * id.x;
    for (var word = 0u; word < 3u; word++) {
        deformed[out + word] = bitcast<u32>(position[word]);
    }
    for (var word = 3u; word < NORMAL_WORD; word++) {
        deformed[out + word] = meshes[source + word];
    }
    deformed[out + NORMAL_WORD] = pack2x16snorm(normal.xy);
    deformed[out + NORMAL_WORD + 1u] = pack2x16snorm(vec2(normal.z, 0.0));
}
