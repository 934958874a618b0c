//! Compressed meshes and textures, made with the usual public tools: gltfpack, Draco's encoder and cwebp.

use std::process::Command;

use glam::Vec3;
use serde_json::json;
use sightline_sim::gltf::{self, Import};

use super::file::{BYTE, FLOAT, File, data_uri, png, triangles};

/// Runs `command` in a folder that holds the file `input`, and returns the file that its last word names.
fn convert(command: &str, (input, bytes): (&str, &[u8])) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(input), bytes).unwrap();
    let words: Vec<_> = command.split(' ').collect();
    let output = Command::new(words[0]).args(&words[1..]).current_dir(&folder).output();
    let output = output.unwrap_or_else(|error| panic!("{}: {error}", words[0]));
    assert!(output.status.success(), "{command}: {output:?}");
    std::fs::read(folder.path().join(words[words.len() - 1])).unwrap()
}

fn height(x: f32, z: f32) -> f32 {
    (0.7 * x).sin() + 0.1 * z * z
}

/// A terrain of 8×8 cells of 1 m.
fn terrain() -> (Vec<[f32; 3]>, Vec<[u8; 3]>) {
    let point = |at: u8| [at % 9, at / 9].map(f32::from);
    let positions = (0..81).map(point).map(|[x, z]| [x, height(x, z), z]).collect();
    let corners = (0..64).map(|cell| cell / 8 * 9 + cell % 8);
    (positions, corners.flat_map(|at| [[at, at + 9, at + 1], [at + 1, at + 9, at + 10]]).collect())
}

#[track_caller]
fn assert_is_the_terrain(import: &Import) {
    let found = triangles(&import.level.colliders[0]);
    assert_eq!(found.len(), 128);
    for corner in found.as_flattened() {
        let expected = corner.round().with_y(height(corner.x.round(), corner.z.round()));
        assert!(corner.abs_diff_eq(expected, 0.005), "{corner}, not {expected}");
    }
    let upward_m2: f32 = found.iter().map(|&[a, b, c]| (b - a).cross(c - a).y / 2.0).sum();
    assert!((upward_m2 - 64.0).abs() < 0.05, "{upward_m2}");
}

fn meshopt(options: &str) -> Vec<u8> {
    let (positions, indices) = terrain();
    let normals: Vec<_> = positions.iter().map(|_| [0.6_f32, 0.8, 0.0]).collect();
    let mut file = File::square();
    let positions = file.accessor(bytemuck::cast_slice(&positions), FLOAT, "VEC3", 81);
    let normals = file.accessor(bytemuck::cast_slice(&normals), FLOAT, "VEC3", 81);
    let indices = file.accessor(indices.as_flattened(), BYTE, "SCALAR", 384);
    *file.primitive() =
        json!({"attributes": {"POSITION": positions, "NORMAL": normals}, "indices": indices});
    convert(&format!("gltfpack {options} -i in.glb -o out.glb"), ("in.glb", &file.glb()))
}

fn draco(level: u8) -> File {
    let (positions, indices) = terrain();
    let vertices = positions.iter().map(|[x, y, z]| format!("v {x} {y} {z}\n"));
    let faces = indices.iter().map(|[a, b, c]| format!("f {} {} {}\n", a + 1, b + 1, c + 1));
    let obj: String = vertices.chain(faces).collect();
    let command = format!("draco_encoder -cl {level} -qp 14 -i in.obj -o out.drc");
    let mut file = File::square().with("extensionsRequired", json!(["KHR_draco_mesh_compression"]));
    let view = file.view(&convert(&command, ("in.obj", obj.as_bytes())));
    file.primitive()["extensions"] =
        json!({"KHR_draco_mesh_compression": {"bufferView": view, "attributes": {"POSITION": 0}}});
    file.with(
        "accessors",
        json!([
            {"componentType": FLOAT, "type": "VEC3", "count": 81},
            {"componentType": BYTE, "type": "SCALAR", "count": 384},
        ]),
    )
}

/// An 8×4 image of two solid UASTC blocks, red and then blue. Debian has no KTX2 encoder.
fn ktx2() -> Vec<u8> {
    const SOLID_COLOR_MODE: u128 = 0x17;
    let header = [0, 1, 8, 4, 0, 0, 1, 1, 0];
    let index = [104, 44, 0, 0, 0, 0, 0, 0];
    let level = [160, 0, 32, 0, 32, 0];
    let format = [44, 0, 0x0028_0002, 0x0002_01A6, 0x0303, 16, 0, 0x037F_0000, 0, 0, u32::MAX];
    let words = [&header[..], &index, &level, &format, &[0; 3]].concat();
    let block = |rgba| (SOLID_COLOR_MODE | u128::from(u32::from_le_bytes(rgba)) << 5).to_le_bytes();
    let blocks = [[255, 0, 0, 255], [0, 0, 255, 128]].map(block);
    [b"\xABKTX 20\xBB\r\n\x1A\n", bytemuck::cast_slice(&words), blocks.as_flattened()].concat()
}

fn webp() -> Vec<u8> {
    convert("cwebp -lossless in.png -o out.webp", ("in.png", &png()))
}

fn textured(extension: &str, image: &[u8]) -> Vec<u8> {
    File::square()
        .textured(json!({"uri": data_uri(image)}))
        .with("textures", json!([{"extensions": {extension: {"source": 0}}}]))
        .with("extensionsRequired", json!([extension]))
        .glb()
}

#[test]
fn meshopt_gives_the_same_mesh_with_each_kind_of_filter() {
    for options in ["-c", "-cc", "-cc -noq"] {
        let bytes = meshopt(options);
        assert!(String::from_utf8_lossy(&bytes).contains("EXT_meshopt_compression"));
        let import = gltf::from_slice(&bytes).unwrap();
        assert_is_the_terrain(&import);
        let normal = import.level.scene.meshes[0].vertices[5].normal;
        assert!(normal.abs_diff_eq(Vec3::new(0.6, 0.8, 0.0), 0.02), "{options}: {normal}");
    }
}

#[test]
fn draco_gives_the_same_mesh_at_each_level_of_compression() {
    for level in [0, 7, 10] {
        assert_is_the_terrain(&draco(level).import());
    }
}

#[test]
fn webp_and_ktx2_give_their_texels() {
    let texture = |bytes: Vec<u8>| gltf::from_slice(&bytes).unwrap().level.scene.textures.remove(0);
    assert_eq!(
        texture(textured("EXT_texture_webp", &webp())).rgba,
        [255, 0, 0, 255, 0, 0, 255, 128]
    );
    let basis = texture(textured("KHR_texture_basisu", &ktx2()));
    assert_eq!((basis.width, basis.height), (8, 4));
    assert_eq!(basis.rgba[12..20], [255, 0, 0, 255, 0, 0, 255, 128]);
}

#[test]
fn damaged_data_is_named_and_declared_sizes_are_checked_first() {
    let mut short = draco(7);
    short.json["bufferViews"][2]["byteLength"] = json!(40);
    let mut understated = draco(7);
    understated.json["accessors"][1]["count"] = json!(3);
    let meshopt = |count: u64| {
        let view = json!({"buffer": 0, "byteLength": 48, "byteStride": 12, "count": count, "mode": "ATTRIBUTES"});
        let mut file = File::square();
        file.json["bufferViews"][0]["extensions"] = json!({"EXT_meshopt_compression": view});
        file.glb()
    };
    let mut wide = ktx2();
    wide[20..24].copy_from_slice(&9000_u32.to_le_bytes());
    for (bytes, cause) in [
        (short.glb(), "mesh 0: its Draco data cannot be read"),
        (understated.glb(), "mesh 0: its Draco data cannot be read"),
        (meshopt(4), "buffer view 0: its meshopt data is damaged"),
        (meshopt(1 << 40), "decompressed bytes are over the limit"),
        (textured("EXT_texture_webp", &webp()[..25]), "not a valid PNG, JPEG or WebP"),
        (textured("KHR_texture_basisu", &ktx2()[..170]), "not a valid KTX2"),
        (textured("KHR_texture_basisu", &wide), "9000×4, over the limit"),
    ] {
        let message = gltf::from_slice(&bytes).map(|it| it.notes).unwrap_err().to_string();
        assert!(message.contains(cause), "`{cause}` is not in: {message}");
    }
}

#[test]
fn no_damaged_byte_makes_a_decoder_panic() {
    let mut random = fastrand::Rng::with_seed(3);
    let in_binary = |image: Vec<u8>| {
        let mut file = File::square().textured(json!({"bufferView": 2}));
        file.view(&image);
        (file.glb(), image.len())
    };
    let draco = [0, 7, 10].map(draco).map(|file| (file.glb(), file.binary.len() - 56));
    for (valid, tail) in
        [(meshopt("-cc"), 500), in_binary(webp()), in_binary(ktx2())].iter().chain(&draco)
    {
        let is_refused = |_: &u32| {
            let mut bytes = valid.clone();
            bytes[valid.len() - random.usize(1..*tail)] = random.u8(..);
            gltf::from_slice(&bytes).is_err()
        };
        assert!((0..500).filter(is_refused).count() > 0);
    }
}
