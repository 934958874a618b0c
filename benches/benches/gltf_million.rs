//! Loads a level of a million triangles, plain and compressed, and builds the collision that a game needs.
//!
//! `gltfpack` and `draco_encoder` compress it.

use std::error::Error;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::{Command, ExitCode};
use std::time::Instant;

use glam::{DVec3, Vec3};
use serde_json::json;
use sightline_benches::footprint::{hold_to_budgets, peak_memory_mb};
use sightline_camera::{Layer, WorldQuery};
use sightline_sim::gltf;
use sightline_sim::physics::Physics;

/// Cells along each side of the terrain; each is two triangles.
const CELLS: u32 = 708;
const SIDE: u32 = CELLS + 1;
const VERTICES: u32 = SIDE * SIDE;
const TRIANGLES: u32 = CELLS * CELLS * 2;

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    write_terrain(folder.path())?;
    for command in [
        "gltfpack -cc -i plain.gltf -o meshopt.glb",
        "draco_encoder -qp 16 -i plain.obj -o draco.drc",
    ] {
        let words: Vec<_> = command.split(' ').collect();
        let output = Command::new(words[0]).args(&words[1..]).current_dir(&folder).output();
        assert!(output.map_err(|error| format!("{}: {error}", words[0]))?.status.success());
    }
    write_draco_gltf(folder.path())?;

    let mut slowest_s = 0.0;
    for name in ["plain.gltf", "meshopt.glb", "draco.gltf"] {
        let start = Instant::now();
        let level = gltf::load(&folder.path().join(name))?.level;
        let import_s = start.elapsed().as_secs_f64();
        let physics = Physics::new(&level, 1.0 / 60.0);
        let total_s = start.elapsed().as_secs_f64();

        let triangles = level.scene.meshes[0].indices.len() / 3;
        let ground =
            physics.camera_world().ray(DVec3::splat(9.1), DVec3::new(9.1, -9.0, 9.1), Layer::Solid);
        assert!(triangles > 1_000_000 && ground.is_some());
        println!("{name}: imported in {import_s:.2} s, and {total_s:.2} s with collision");
        slowest_s = total_s.max(slowest_s);
    }
    Ok(hold_to_budgets(&[
        ("seconds to import and build collision", Some(slowest_s), 5.0),
        ("peak megabytes", peak_memory_mb(), 1000.0),
    ]))
}

/// Streams the files out, so that making them does not count towards the peak. The mesh has no normals,
/// which is the slower case: every triangle gets three vertices of its own.
fn write_terrain(folder: &Path) -> io::Result<()> {
    let mut binary = BufWriter::new(File::create(folder.join("plain.bin"))?);
    let mut obj = BufWriter::new(File::create(folder.join("plain.obj"))?);
    for vertex in 0..VERTICES {
        let (x, z) = ((vertex % SIDE) as f32 * 0.5, (vertex / SIDE) as f32 * 0.5);
        let position = Vec3::new(x, (0.1 * x).sin() + (0.07 * z).cos(), z);
        binary.write_all(position.to_array().map(f32::to_le_bytes).as_flattened())?;
        writeln!(obj, "v {x} {} {z}", position.y)?;
    }
    for cell in 0..CELLS * CELLS {
        for steps in [[0, SIDE, 1], [1, SIDE, SIDE + 1]] {
            let corners = steps.map(|step| cell / CELLS * SIDE + cell % CELLS + step);
            binary.write_all(corners.map(u32::to_le_bytes).as_flattened())?;
            writeln!(obj, "f {} {} {}", corners[0] + 1, corners[1] + 1, corners[2] + 1)?;
        }
    }
    binary.flush()?;
    obj.flush()?;

    let mut file = document();
    file["buffers"] = json!([{"uri": "plain.bin", "byteLength": 12 * (VERTICES + TRIANGLES)}]);
    file["bufferViews"] = json!([
        {"buffer": 0, "byteLength": 12 * VERTICES},
        {"buffer": 0, "byteOffset": 12 * VERTICES, "byteLength": 12 * TRIANGLES},
    ]);
    (0..2).for_each(|index| file["accessors"][index]["bufferView"] = json!(index));
    fs::write(folder.join("plain.gltf"), file.to_string())
}

fn write_draco_gltf(folder: &Path) -> io::Result<()> {
    let bytes = fs::metadata(folder.join("draco.drc"))?.len();
    let mut file = document();
    file["buffers"] = json!([{"uri": "draco.drc", "byteLength": bytes}]);
    file["bufferViews"] = json!([{"buffer": 0, "byteLength": bytes}]);
    file["meshes"][0]["primitives"][0]["extensions"] =
        json!({"KHR_draco_mesh_compression": {"bufferView": 0, "attributes": {"POSITION": 0}}});
    fs::write(folder.join("draco.gltf"), file.to_string())
}

/// The terrain's file, without its data.
fn document() -> serde_json::Value {
    json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "accessors": [
            {"componentType": 5126, "type": "VEC3", "count": VERTICES},
            {"componentType": 5125, "type": "SCALAR", "count": 3 * TRIANGLES},
        ],
    })
}
