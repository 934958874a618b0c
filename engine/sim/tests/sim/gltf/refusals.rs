//! Invalid files give an error that names the cause, and never a panic.

use serde_json::{Value, json};
use sightline_sim::gltf;
use sightline_sim::physics::CameraWorld;

use super::file::*;

#[track_caller]
fn assert_refused(bytes: &[u8], cause: &str) {
    let message = gltf::from_slice(bytes).map(|import| import.notes).unwrap_err().to_string();
    assert!(message.contains(cause), "`{cause}` is not in: {message}");
}

fn changed(pointer: &str, value: Value) -> Vec<u8> {
    let mut file = File::with_every_feature();
    *file.json.pointer_mut(pointer).unwrap() = value;
    file.glb()
}

#[test]
fn an_index_out_of_range_anywhere() {
    for pointer in [
        "/scene",
        "/scenes/0/nodes/0",
        "/nodes/0/mesh",
        "/nodes/0/children/0",
        "/nodes/1/camera",
        "/nodes/1/extensions/KHR_lights_punctual/light",
        "/nodes/3/skin",
        "/skins/0/joints/0",
        "/skins/0/inverseBindMatrices",
        "/meshes/0/primitives/0/attributes/POSITION",
        "/meshes/0/primitives/0/attributes/NORMAL",
        "/meshes/0/primitives/0/indices",
        "/meshes/0/primitives/0/material",
        "/materials/0/pbrMetallicRoughness/baseColorTexture/index",
        "/textures/0/source",
        "/images/0/bufferView",
        "/accessors/0/bufferView",
        "/accessors/0/sparse/values/bufferView",
        "/bufferViews/0/buffer",
    ] {
        assert_refused(&changed(pointer, json!(99)), "index 99 is out of range");
    }
    assert_refused(&changed("/accessors/1/count", json!(99)), "out of range of its buffer view");
    assert_refused(
        &changed("/bufferViews/0/byteOffset", json!(u64::MAX)),
        "out of range of its buffer",
    );

    let mut file = File::square();
    file.binary[48] = 4;
    assert_refused(&file.glb(), "mesh 0: vertex index 4 is out of range");
}

#[test]
fn nodes_that_are_not_a_tree() {
    for nodes in [
        json!([{"children": [0]}]),
        json!([{"children": [1]}, {"children": [0]}]),
        json!([{"children": [1]}, {"children": [2]}, {"children": [1]}]),
        json!([{}, {"children": [2]}, {"children": [1]}]),
    ] {
        assert_refused(&File::square().with("nodes", nodes).glb(), "cycle");
    }
}

#[test]
fn a_file_truncated_anywhere() {
    let glb = File::square().glb();
    for end in 4..glb.len() {
        assert_refused(&glb[..end], "truncated");
    }
    let json = File::square().json.to_string();
    for end in 1..json.len() {
        assert_refused(&json.as_bytes()[..end], "truncated");
    }
    assert_refused(&[], "empty");
}

#[test]
fn positions_that_are_not_finite_or_absurdly_far() {
    for bad in [f32::NAN, f32::INFINITY] {
        let mut file = File::square();
        file.binary[12..16].copy_from_slice(&bad.to_le_bytes());
        assert_refused(&file.glb(), "vertex 1 has a non-finite position");
    }
    assert_refused(&changed("/nodes/0/scale/0", json!(1e30)), "from the origin");
}

#[test]
fn unsupported_extensions_versions_and_marks() {
    let glass = File::square().with("extensionsRequired", json!(["KHR_materials_volume"]));
    assert_refused(&glass.glb(), "requires the extension KHR_materials_volume");
    assert_refused(br#"{"asset": {"version": "1.0"}, "nodes": {}}"#, "version 1.0");
    assert_refused(b"version https://git-lfs", "git lfs pull");
    assert_refused(
        &File::square().with("nodes", json!([{"extras": {"sightline": "spwan"}}])).glb(),
        "use one of spawn",
    );
}

#[test]
fn a_missing_truncated_or_non_relative_buffer_or_texture() {
    let folder = tempfile::tempdir().unwrap();
    let square = File::square();
    std::fs::write(folder.path().join("short.bin"), &square.binary[..9]).unwrap();
    std::fs::create_dir(folder.path().join("folder")).unwrap();
    let refusal =
        |file: &File, uri: &str| file.load_from(folder.path(), uri).unwrap_err().to_string();
    let absolute = folder.path().join("short.bin").display().to_string();
    for (uri, cause) in [
        ("gone.bin", "`gone.bin` is missing"),
        ("folder", "not a regular file"),
        ("made-up-scheme://model/data.bin", "nothing is fetched from a network"),
        (&absolute, "not a relative path"),
        ("data:;base64,@@@", "not valid base64"),
    ] {
        assert!(refusal(&square, uri).contains(cause), "{}", refusal(&square, uri));
        let textured = square.clone().textured(json!({"uri": uri}));
        assert!(refusal(&textured, &data_uri(&square.binary)).contains(cause), "{uri}");
    }
    assert!(
        refusal(&square, "short.bin").contains("niveau é.gltf: buffer 0: short.bin is truncated")
    );
    assert_refused(
        &square.textured(json!({"uri": data_uri(&png()[..50])})).glb(),
        "not a valid PNG, JPEG or WebP",
    );
}

#[test]
fn sizes_over_the_limits_before_anything_is_allocated() {
    let zeros = |count: u64| json!({"componentType": FLOAT, "type": "VEC3", "count": count});
    assert_refused(&changed("/accessors/0", zeros(4_000_000_000)), "elements are over the limit");
    assert_refused(&changed("/accessors/0", zeros(20_000_000)), "vertices are over the limit");
    assert_refused(
        &changed("/buffers/0/byteLength", json!(1_u64 << 40)),
        "bytes of buffers are over the limit",
    );

    let mut crowd = File::square()
        .with("nodes", json!(vec![json!({"mesh": 0}); 100]))
        .with("scenes", json!([]));
    crowd.json["scene"] = Value::Null;
    crowd.json["accessors"][1] = json!({"componentType": BYTE, "type": "SCALAR", "count": 600_000});
    assert_refused(&crowd.glb(), "20000000 placed triangles are over the limit");

    let mut wide = std::io::Cursor::new(Vec::new());
    image::GrayImage::new(9000, 1).write_to(&mut wide, image::ImageFormat::Png).unwrap();
    assert_refused(
        &File::square().textured(json!({"uri": data_uri(wide.get_ref())})).glb(),
        "9000×1, over the limit",
    );
}

fn collect_pointers(value: &Value, at: String, found: &mut Vec<String>) {
    match value {
        Value::Array(list) => {
            for (i, item) in list.iter().enumerate() {
                collect_pointers(item, format!("{at}/{i}"), found);
            }
        }
        Value::Object(map) => {
            for (key, item) in map {
                collect_pointers(item, format!("{at}/{key}"), found);
            }
        }
        _ => {}
    }
    found.push(at);
}

#[test]
fn no_damage_makes_the_import_or_its_collision_panic() {
    let valid = File::with_every_feature();
    let mut places = Vec::new();
    collect_pointers(&valid.json, String::new(), &mut places);
    let odd_values = json!([
        0,
        1,
        2,
        3,
        5,
        -1,
        1e-300,
        1e7,
        1e39,
        1e308,
        u64::MAX,
        5120,
        5125,
        "VEC4",
        "",
        null,
        [],
        {}
    ]);
    let mut random = fastrand::Rng::with_seed(5);
    let mut loaded = 0;
    for round in 0..6000 {
        let mut file = valid.clone();
        for _ in 0..round % 3 {
            if let Some(value) = file.json.pointer_mut(random.choice(&places).unwrap()) {
                *value = random.choice(odd_values.as_array().unwrap()).unwrap().clone();
            }
        }
        let mut bytes = file.glb();
        if round % 3 == 0 {
            let at = random.usize(..bytes.len());
            bytes[at] = random.u8(..);
        }
        let Ok(import) = gltf::from_slice(&bytes) else { continue };
        CameraWorld::new(&import.level);
        let scene = import.level.scene;
        assert!(
            scene.instances.iter().all(|one| one.position.is_finite() && one.basis.is_finite()),
            "{}",
            file.json
        );
        assert!(
            scene
                .lights
                .iter()
                .all(|light| light.position.is_finite() && light.range_m.is_finite())
        );
        loaded += 1;
    }
    assert!((500..5000).contains(&loaded), "{loaded} of the damaged files loaded");
}
