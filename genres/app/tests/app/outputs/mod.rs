//! The rules for output files, in every command: no run destroys a file or loses its own data.

#[cfg(target_os = "linux")]
mod interrupts;
#[cfg(target_os = "linux")]
mod pipes;
mod replacing;

use serde_json::json;

use crate::sandbox::Sandbox;

/// A short run with no window and no Vulkan.
const PLAY: &str = "play adventure --demo --headless --no-render --seconds 0.1";

/// A sandbox with two scenarios. `b.json` runs in `level.gltf`, which reads `floor.bin` and
/// `castle.png`.
fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    let corners: [f32; 12] = [-9., 0., -9., -9., 0., 9., 9., 0., -9., 9., 0., 9.];
    let level = json!({
        "asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 5, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
        "textures": [{"source": 0}], "images": [{"uri": "castle.png"}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 4}],
        "bufferViews": [{"buffer": 0, "byteLength": 48}],
        "buffers": [{"uri": "floor.bin", "byteLength": 48}],
    });
    sandbox.write("level.gltf", level.to_string());
    sandbox.write("floor.bin", corners.map(f32::to_le_bytes).as_flattened());
    image::RgbImage::new(2, 2).save(sandbox.path("castle.png")).unwrap();

    let player = json!([{"t": 0, "position": [0, 0, 0]}]);
    let mut scenario = json!({"rig": "adventure", "seconds": 0.1, "targets": {"player": player}});
    sandbox.write("a.json", scenario.to_string());
    scenario["level"] = json!("level.gltf");
    sandbox.write("b.json", scenario.to_string());
    sandbox
}

/// The name and contents of every file in the sandbox.
fn snapshot(sandbox: &Sandbox) -> Vec<(String, Vec<u8>)> {
    let read = |name: String| Some((name.clone(), std::fs::read(sandbox.path(&name)).ok()?));
    sandbox.list("").into_iter().filter_map(read).collect()
}
