//! Loads a level of a million triangles from a `.glb`, and builds the collision that a game needs.

use std::error::Error;
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;
use std::time::Instant;

use glam::{DVec3, Vec3};
use serde_json::json;
use sightline_benches::footprint::{hold_to_budgets, peak_memory_mb};
use sightline_camera::{Layer, WorldQuery};
use sightline_sim::gltf;
use sightline_sim::physics::Physics;

/// Cells along each side of the terrain; each is two triangles.
const CELLS: u32 = 708;

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let file = tempfile::NamedTempFile::new()?;
    write_terrain(BufWriter::new(file.as_file()))?;

    let start = Instant::now();
    let level = gltf::load(file.path())?.level;
    let import_s = start.elapsed().as_secs_f64();
    let physics = Physics::new(&level, 1.0 / 60.0);
    let total_s = start.elapsed().as_secs_f64();

    let triangles = level.scene.meshes[0].indices.len() / 3;
    let ground = physics.camera_world().ray(
        DVec3::new(0.0, 9.0, 0.0) + 0.01,
        DVec3::NEG_Y * 9.0 + 0.01,
        Layer::Solid,
    );
    assert!(triangles > 1_000_000 && ground.is_some());
    println!("{triangles} triangles, imported in {import_s:.2} s");
    Ok(hold_to_budgets(&[
        ("seconds to import and build collision", Some(total_s), 5.0),
        ("peak megabytes", peak_memory_mb(), 1000.0),
    ]))
}

/// Streams the file out, so that making it does not count towards the peak. It has no normals,
/// which is the slower case: every triangle gets three vertices of its own.
fn write_terrain(mut out: impl Write) -> io::Result<()> {
    let side = CELLS + 1;
    let (vertices, indices) = (side * side, CELLS * CELLS * 6);
    let (vertex_bytes, index_bytes) = (vertices * 12, indices * 4);
    let json = json!({
        "asset": {"version": "2.0"},
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "buffers": [{"byteLength": vertex_bytes + index_bytes}],
        "bufferViews": [
            {"buffer": 0, "byteLength": vertex_bytes},
            {"buffer": 0, "byteOffset": vertex_bytes, "byteLength": index_bytes},
        ],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": vertices},
            {"bufferView": 1, "componentType": 5125, "type": "SCALAR", "count": indices},
        ],
    });
    let mut json = json.to_string().into_bytes();
    json.resize(json.len().next_multiple_of(4), b' ');
    let (json_bytes, binary_bytes) = (json.len() as u32, vertex_bytes + index_bytes);
    let word = u32::to_le_bytes;
    out.write_all(
        [*b"glTF", word(2), word(28 + json_bytes + binary_bytes), word(json_bytes), *b"JSON"]
            .as_flattened(),
    )?;
    out.write_all(&json)?;
    out.write_all([word(binary_bytes), *b"BIN\0"].as_flattened())?;

    for vertex in 0..vertices {
        let (x, z) = ((vertex % side) as f32 * 0.5, (vertex / side) as f32 * 0.5);
        let position = Vec3::new(x, (0.1 * x).sin() + (0.07 * z).cos(), z);
        out.write_all(position.to_array().map(f32::to_le_bytes).as_flattened())?;
    }
    for cell in 0..CELLS * CELLS {
        let corner = cell / CELLS * side + cell % CELLS;
        out.write_all(
            [0, side, 1, 1, side, side + 1].map(|step| word(corner + step)).as_flattened(),
        )?;
    }
    out.flush()
}
