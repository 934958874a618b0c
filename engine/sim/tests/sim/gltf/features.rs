//! What the importer makes of valid files.

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_PI_2, PI};

use glam::{DVec3, Mat4, Vec2, Vec3};
use serde_json::json;
use sightline_camera::{Layer, WorldQuery};
use sightline_sim::gltf::{self, Projection};
use sightline_sim::level::CameraRole;
use sightline_sim::physics::CameraWorld;
use sightline_sim::scene::{AlphaMode, Color, Wrap};

use super::file::*;

const QUARTER_LEFT: [f32; 4] = [0.0, FRAC_1_SQRT_2, 0.0, FRAC_1_SQRT_2];

#[test]
fn transforms_compose_down_the_hierarchy() {
    let import = File::square()
        .with("nodes", json!([
            {"children": [1], "translation": [10, 0, 0], "rotation": QUARTER_LEFT, "scale": [2, 2, 2]},
            {"mesh": 0, "matrix": Mat4::from_translation(Vec3::X).to_cols_array()},
            {"mesh": 0, "name": "in no scene"},
        ]))
        .import();
    let [collider] = &import.level.colliders[..] else { panic!("one node is placed") };
    assert!(triangles(collider)[0][1].abs_diff_eq(Vec3::new(10.0, 0.0, -4.0), 1e-5));
    let instance = import.level.scene.instances[0];
    assert!(
        (instance.position.as_vec3() + instance.basis * Vec3::X)
            .abs_diff_eq(Vec3::new(10.0, 0.0, -4.0), 1e-5)
    );
    assert_eq!(import.nodes[1].parent, Some(0));

    let world = CameraWorld::new(&import.level);
    let hit = world.ray(DVec3::new(0.0, 1.0, -3.5), DVec3::new(20.0, 1.0, -3.5), Layer::Solid);
    assert!((hit.unwrap().distance - 10.0).abs() < 1e-4);
}

#[test]
fn a_chain_of_nodes_may_be_very_long() {
    let mut nodes: Vec<_> =
        (1..20_000).map(|next| json!({"children": [next], "translation": [0, 1, 0]})).collect();
    nodes.push(json!({"mesh": 0}));
    assert_eq!(
        File::square().with("nodes", json!(nodes)).import().level.colliders[0].position.y,
        19_999.0
    );
}

#[test]
fn a_mirrored_mesh_still_faces_outward() {
    let level =
        File::square().with("nodes", json!([{"mesh": 0, "scale": [-1, 1, 1]}])).import().level;
    assert_eq!(area(&level.colliders[0]), Vec3::Z);
    assert_eq!(level.scene.instances[0].basis.determinant(), -1.0);
}

#[test]
fn strips_fans_and_lists_with_or_without_indices_make_the_same_square() {
    for (mode, corners) in [(4, &[0, 1, 2, 2, 1, 3][..]), (5, &[0, 1, 2, 3]), (6, &[0, 1, 3, 2])] {
        let mut indexed = File::square();
        let indices = indexed.accessor(corners, BYTE, "SCALAR", corners.len());
        *indexed.primitive() =
            json!({"attributes": {"POSITION": 0}, "indices": indices, "mode": mode});
        let mut bare = File::square();
        let positions: Vec<f32> =
            corners.iter().flat_map(|&i| &SQUARE[usize::from(i) * 3..][..3]).copied().collect();
        let positions =
            bare.accessor(bytemuck::cast_slice(&positions), FLOAT, "VEC3", corners.len());
        *bare.primitive() = json!({"attributes": {"POSITION": positions}, "mode": mode});

        for level in [indexed, bare].map(|file| file.import().level) {
            assert_eq!(area(&level.colliders[0]), Vec3::Z, "mode {mode}");
            assert!(
                level.scene.meshes[0].vertices.iter().all(|vertex| vertex.normal == Vec3::Z),
                "mode {mode}"
            );
        }
    }
}

#[test]
fn interleaved_normalised_and_sparse_attributes() {
    let mut file = File::square();
    let mut bytes = Vec::new();
    for corner in SQUARE.chunks(3) {
        bytes.extend(bytemuck::cast_slice::<f32, u8>(corner));
        bytes.extend([0, 0x81, 0, 0, 255, 51, 0, 0, 0xFF, 0xFF, 0, 0]);
    }
    let view = file.view(&bytes);
    file.json["bufferViews"][view]["byteStride"] = json!(24);
    for (name, offset, component, shape) in [
        ("POSITION", 0, FLOAT, "VEC3"),
        ("NORMAL", 12, 5120, "VEC3"),
        ("COLOR_0", 16, BYTE, "VEC3"),
        ("TEXCOORD_0", 20, SHORT, "VEC2"),
    ] {
        let accessor = json!({"bufferView": view, "byteOffset": offset, "componentType": component, "type": shape, "count": 4, "normalized": component != FLOAT});
        file.primitive()["attributes"][name] = json!(file.push("accessors", accessor));
    }
    let place = file.view(&[3, 0]);
    let value = file.view(bytemuck::cast_slice(&[7_f32, 8., 9.]));
    file.json["accessors"][2]["sparse"] = json!({"count": 1, "indices": {"bufferView": place, "componentType": SHORT}, "values": {"bufferView": value}});

    let vertices = file.import().level.scene.meshes.remove(0).vertices;
    assert_eq!((vertices[1].position, vertices[3].position), (Vec3::X, Vec3::new(7.0, 8.0, 9.0)));
    assert_eq!((vertices[2].normal, vertices[2].uv), (Vec3::NEG_Y, Vec2::X));
    assert_eq!(vertices[2].color, Color::rgb(1.0, 0.2, 0.0));

    file.json["accessors"][2].as_object_mut().unwrap().remove("bufferView");
    let vertices = file.import().level.scene.meshes.remove(0).vertices;
    assert_eq!((vertices[1].position, vertices[3].position.x), (Vec3::ZERO, 7.0));
}

#[test]
fn buffers_and_textures_are_embedded_or_beside_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let mut in_view = File::square();
    let view = in_view.view(&png());
    std::fs::create_dir(folder.path().join("画像")).unwrap();
    for name in ["画像/mur é.png", "100%25.png"] {
        std::fs::write(folder.path().join(name), png()).unwrap();
    }
    std::fs::write(folder.path().join("my data.bin"), &in_view.binary).unwrap();

    let uris = [
        &data_uri(&png()),
        "画像/mur é.png",
        "%E7%94%BB%E5%83%8F/mur%20%C3%A9.png",
        "画像\\mur é.png",
        "100%25.png",
    ];
    for image in
        uris.map(|uri| json!({"uri": uri})).into_iter().chain([json!({"bufferView": view})])
    {
        for buffer in ["my%20data.bin", &data_uri(&in_view.binary)] {
            let level = in_view
                .clone()
                .textured(image.clone())
                .load_from(folder.path(), buffer)
                .unwrap()
                .level;
            assert_eq!(level.scene.textures[0].rgba, [255, 0, 0, 255, 0, 0, 255, 128], "{image}");
            assert_eq!(area(&level.colliders[0]), Vec3::Z);
        }
    }
}

#[test]
fn materials_and_their_extensions() {
    let transform = json!({"KHR_texture_transform": {"offset": [0, 1], "rotation": FRAC_PI_2, "scale": [2, 2]}});
    let scene = File::square()
        .textured(json!({"uri": data_uri(&png())}))
        .with("samplers", json!([{"magFilter": 9728, "wrapS": 33071}]))
        .with("textures", json!([{"source": 0, "sampler": 0}]))
        .with("extensionsRequired", json!(["KHR_texture_transform", "KHR_materials_unlit"]))
        .with("materials", json!([{
            "pbrMetallicRoughness": {"baseColorFactor": [1, 0.5, 0, 0.25], "roughnessFactor": 0.5, "baseColorTexture": {"index": 0, "extensions": transform}},
            "normalTexture": {"index": 0, "extensions": transform},
            "emissiveFactor": [1, 0.5, 0], "alphaMode": "MASK", "doubleSided": true,
            "extensions": {"KHR_materials_unlit": {}, "KHR_materials_emissive_strength": {"emissiveStrength": 4}},
        }]))
        .import().level.scene;
    let material = scene.material(scene.instances[0].material).unwrap();
    assert_eq!(material.base_color, Color::rgb(1.0, 0.5, 0.0).with_alpha(0.25));
    assert_eq!(
        (material.metallic, material.roughness, material.alpha),
        (1.0, 0.5, AlphaMode::Mask(0.5))
    );
    assert_eq!(material.emissive, Color::rgb(4.0, 2.0, 0.0));
    assert!(material.unlit && material.double_sided);
    let slot = material.base_color_texture.unwrap();
    assert_eq!((slot.nearest, slot.wrap), (true, [Wrap::Clamp, Wrap::Repeat]));
    assert_eq!((material.normal_texture, scene.textures.len()), (Some(slot), 1));
    // A quarter turn anticlockwise takes the image's right to its top.
    assert!(
        material.uv_transform.transform_point2(Vec2::X).abs_diff_eq(Vec2::new(0.0, -1.0), 1e-6)
    );
}

#[test]
fn cameras_and_lights_take_their_node_s_transform() {
    let light = |index: u32| json!({"KHR_lights_punctual": {"light": index}});
    let import = File::square()
        .with(
            "cameras",
            json!([
                {"name": "wide", "perspective": {"yfov": FRAC_PI_2, "znear": 0.2}},
                {"orthographic": {"xmag": 4, "ymag": 2, "znear": 0}},
            ]),
        )
        .with(
            "extensions",
            json!({"KHR_lights_punctual": {"lights": [
                {"type": "point", "intensity": 2.0 * PI, "range": 9, "color": [1, 0, 0]},
                {"type": "spot", "spot": {"outerConeAngle": PI / 6.0}},
                {"type": "directional"},
            ]}}),
        )
        .with(
            "nodes",
            json!([
                {"children": [1, 2, 3], "rotation": QUARTER_LEFT, "scale": [3, 3, 3]},
                {"camera": 0, "translation": [0, 0, 1], "extensions": light(0)},
                {"camera": 1, "name": "plan", "extensions": light(1)},
                {"extensions": light(2)},
            ]),
        )
        .import();
    let [wide, plan] = &import.cameras[..] else { panic!("two cameras") };
    assert!(
        wide.position.abs_diff_eq(DVec3::X * 3.0, 1e-6)
            && (wide.rotation * DVec3::NEG_Z).abs_diff_eq(DVec3::NEG_X, 1e-6)
    );
    assert!(
        matches!(wide.projection, Projection::Perspective { vfov_deg } if (vfov_deg - 90.0).abs() < 1e-4)
    );
    assert_eq!(
        (&*plan.name, plan.projection, plan.aspect),
        ("plan", Projection::Orthographic { height_m: 4.0 }, Some(2.0))
    );

    let scene = import.level.scene;
    assert_eq!(
        (scene.lights[0].intensity, scene.lights[0].range_m, scene.lights[0].cone),
        (2.0, 9.0, None)
    );
    let cone = scene.lights[1].cone.unwrap();
    assert!(cone.direction.abs_diff_eq(Vec3::NEG_X, 1e-6) && (cone.outer_deg - 30.0).abs() < 1e-4);
    assert!(scene.environment.sun.direction.abs_diff_eq(Vec3::X, 1e-6));
}

#[test]
fn a_skinned_mesh_is_in_its_bind_pose_and_ignored_features_are_noted() {
    let mut file = File::square();
    let inverse_bind = Mat4::from_translation(Vec3::NEG_Y).to_cols_array();
    let matrices = file.accessor(bytemuck::cast_slice(&inverse_bind), FLOAT, "MAT4", 1);
    file.json["meshes"][0]["primitives"]
        .as_array_mut()
        .unwrap()
        .push(json!({"attributes": {"POSITION": 0}, "mode": 1}));
    let import = file
        .with("skins", json!([{"joints": [1], "inverseBindMatrices": matrices}]))
        .with(
            "nodes",
            json!([{"mesh": 0, "skin": 0, "translation": [50, 0, 0]}, {"translation": [0, 1, 0]}]),
        )
        .with("scenes", json!([{"nodes": [0, 1]}, {}]))
        .with("animations", json!([{"channels": [{"sampler": 0, "target": {"path": "pointer"}}]}]))
        .with("extensionsUsed", json!(["KHR_materials_sheen", "KHR_materials_unlit"]))
        .import();
    assert_eq!(triangles(&import.level.colliders[0])[0], [Vec3::ZERO, Vec3::X, Vec3::Y]);
    assert_eq!(import.notes.len(), 4, "{:?}", import.notes);
    for word in ["animation", "KHR_materials_sheen", "lines", "bind pose"] {
        assert!(import.notes.iter().any(|note| note.contains(word)), "{word}");
    }
}

#[test]
fn names_and_extras_mark_nodes() {
    let level = File::square()
        .with("scenes", json!([{"nodes": [0, 1, 2, 4, 5, 6, 7]}]))
        .with("nodes", json!([
            {"name": "Spawn.001", "translation": [1, 2, 3], "rotation": QUARTER_LEFT},
            {"name": "camera_blocker_lid", "mesh": 0},
            {"name": "Tree", "extras": {"sightline": "fadeable"}, "mesh": 0, "children": [3]},
            {"name": "Leaves", "mesh": 0},
            {"name": "camera_volume_hall.002", "translation": [0, 5, 0], "scale": [4, 1, 2]},
            {"mesh": 0, "scale": [2, 2, 2], "extras": {"sightline": "camera_volume", "sightline_name": "door"}},
            {"name": "no_collision grass", "mesh": 0},
            {"name": "Spawner", "mesh": 0, "extras": 7},
        ]))
        .import().level;
    let [spawn] = &level.spawns[..] else { panic!("one spawn") };
    assert!(spawn.position == DVec3::new(1.0, 2.0, 3.0) && (spawn.yaw_deg - 90.0).abs() < 1e-5);
    let zones: Vec<_> = level
        .zones
        .iter()
        .map(|zone| (&*zone.name, zone.center.to_array(), zone.size.to_array()))
        .collect();
    assert_eq!(zones, [("hall", [0., 5., 0.], [8., 2., 4.]), ("door", [1., 1., 0.], [2., 2., 0.])]);

    let fades: Vec<_> = level.scene.instances.iter().map(|instance| instance.fade).collect();
    let tree = fades[0].unwrap();
    assert_eq!(fades, [Some(tree), Some(tree), None, None]);
    let roles: Vec<_> = level.colliders.iter().map(|collider| collider.role).collect();
    assert_eq!(
        roles,
        [
            CameraRole::Blocker,
            CameraRole::Fadeable(tree),
            CameraRole::Fadeable(tree),
            CameraRole::Solid
        ]
    );
}

#[test]
fn a_sparse_accessor_replaces_the_inverse_bind_matrix() {
    let mut file = File::square();
    let inverse_bind = Mat4::from_translation(Vec3::NEG_Y).to_cols_array();
    let sparse = json!({
        "count": 1,
        "indices": {"bufferView": file.view(&[0]), "componentType": BYTE},
        "values": {"bufferView": file.view(bytemuck::cast_slice(&inverse_bind))},
    });
    let accessor = json!({"componentType": FLOAT, "type": "MAT4", "count": 1, "sparse": sparse});
    let matrices = file.push("accessors", accessor);
    let import = file
        .with("skins", json!([{"joints": [1], "inverseBindMatrices": matrices}]))
        .with("nodes", json!([{"mesh": 0, "skin": 0}, {"translation": [0, 3, 0]}]))
        .import();
    assert_eq!(import.level.colliders[0].position, DVec3::Y * 2.0);
}

#[test]
fn one_exposure_keeps_the_ratio_of_lamps_and_unplaced_lights_do_not_count() {
    let intensities = |lights: serde_json::Value| {
        let node = |light: u32| json!({"extensions": {"KHR_lights_punctual": {"light": light}}});
        let import = File::square()
            .with("extensions", json!({"KHR_lights_punctual": {"lights": lights}}))
            .with("nodes", json!([node(0), node(1)]))
            .with("scenes", json!([{"nodes": [0, 1]}]))
            .import();
        let lights = import.level.scene.lights;
        lights.iter().map(|light| (light.intensity * PI * 1e3).round() / 1e3).collect::<Vec<_>>()
    };
    let point = |candela: f64| json!({"type": "point", "intensity": candela});
    assert_eq!(intensities(json!([point(4.0), point(8.0), point(1e6)])), [4.0, 8.0]);
    assert_eq!(intensities(json!([point(1e3), point(4e3)])), [5.0, 20.0]);
    // At 1 m, this lamp gives a thousandth of the sun's light. Daylight is 1.15 · π lux.
    let sun = json!({"type": "directional", "intensity": 1e5});
    assert_eq!(intensities(json!([point(100.0), sun])), [0.004]);
}

#[test]
fn a_file_with_every_feature_loads_from_disk_in_both_containers() {
    let folder = tempfile::tempdir().unwrap();
    let file = File::with_every_feature();
    let glb = folder.path().join("model.glb");
    std::fs::write(&glb, file.glb()).unwrap();
    std::fs::write(folder.path().join("model.bin"), &file.binary).unwrap();
    for import in [gltf::load(&glb), file.load_from(folder.path(), "model.bin")] {
        let level = import.unwrap().level;
        assert_eq!((level.colliders.len(), level.zones.len(), level.spawns.len()), (2, 1, 1));
        assert_eq!((level.scene.textures.len(), level.scene.lights.len()), (1, 1));
        let from = DVec3::new(0.2, 0.2, -4.0);
        let hit = CameraWorld::new(&level).ray(from, from.with_z(4.0), Layer::Solid);
        assert!((hit.unwrap().distance - 4.0).abs() < 1e-4);
    }
}

#[test]
fn referenced_files_are_listed_and_geometry_loads_without_those_of_images() {
    let folder = tempfile::tempdir().unwrap();
    let mut file = File::square().textured(json!({"bufferView": 2}));
    file.push("bufferViews", json!({"buffer": 1, "byteLength": 99}));
    file.push("buffers", json!({"uri": "images.bin", "byteLength": 99}));
    file.push("images", json!({"uri": "maps/old%20wall.webp"}));
    file.push("images", json!({"uri": data_uri(&png())}));
    file.json["buffers"][0]["uri"] = json!("mesh.bin");
    let path = folder.path().join("level.gltf");
    std::fs::write(&path, file.json.to_string()).unwrap();
    std::fs::write(folder.path().join("mesh.bin"), &file.binary).unwrap();

    let expected = ["images.bin", "maps/old wall.webp", "mesh.bin"];
    assert_eq!(gltf::referenced_files(&path).unwrap(), expected.map(|it| folder.path().join(it)));
    assert!(gltf::load(&path).unwrap_err().to_string().contains("`images.bin` is missing"));
    assert_eq!(area(&gltf::load_geometry(&path).unwrap().level.colliders[0]), Vec3::Z);
}
