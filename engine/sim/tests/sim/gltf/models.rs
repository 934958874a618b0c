//! Skins, morph targets and instancing, against positions that are worked out by hand.

use std::f32::consts::FRAC_1_SQRT_2;

use glam::{DAffine3, DVec3, Mat4, Vec3, dvec3};
use serde_json::json;
use sightline_sim::gltf::{self, Animation};
use sightline_sim::motion::Model;
use sightline_sim::scene::{DrawList, Scene};

use super::file::{BYTE, FLOAT, File, area};

/// The square, whose lower corners follow a hip at the origin and whose upper ones follow a knee at
/// (0, 1, 0). Corner 1 follows both equally. In 2 s, `Bend` turns the knee 90° about Z, and `Smile`
/// raises a morph target that moves every corner 2 m along Z.
fn leg() -> File {
    let mut file = File::square();
    let mut floats = |values: &[f32], shape: &str, count| {
        file.accessor(bytemuck::cast_slice(values), FLOAT, shape, count)
    };
    let weights = [[1., 0., 0., 0.], [0.5, 0.5, 0., 0.], [0., 1., 0., 0.], [0., 1., 0., 0.]];
    let weights = floats(weights.as_flattened(), "VEC4", 4);
    let binds = [Mat4::IDENTITY, Mat4::from_translation(Vec3::NEG_Y)].map(|it| it.to_cols_array());
    let binds = floats(binds.as_flattened(), "MAT4", 2);
    let offsets = floats([[0., 0., 2.]; 4].as_flattened(), "VEC3", 4);
    let times = floats(&[0., 2.], "SCALAR", 2);
    let turn = floats(&[0., 0., 0., 1., 0., 0., FRAC_1_SQRT_2, FRAC_1_SQRT_2], "VEC4", 2);
    let rise = floats(&[0., 1.], "SCALAR", 2);
    let joints = file.accessor([[0, 1, 0, 0]; 4].as_flattened(), BYTE, "VEC4", 4);
    file.primitive()["attributes"] =
        json!({"POSITION": 0, "JOINTS_0": joints, "WEIGHTS_0": weights});
    file.primitive()["targets"] = json!([{"POSITION": offsets}]);
    file.json["meshes"][0]["extras"] = json!({"targetNames": ["smile"]});
    let animation = |name: &str, node: usize, path: &str, output: usize| {
        let channel = json!({"sampler": 0, "target": {"node": node, "path": path}});
        json!({"name": name, "samplers": [{"input": times, "output": output}], "channels": [channel]})
    };
    let nodes = json!([
        {"mesh": 0, "skin": 0, "translation": [50, 0, 0]},
        {"name": "hip", "children": [2]},
        {"name": "knee", "translation": [0, 1, 0]},
    ]);
    file.with("nodes", nodes)
        .with("scenes", json!([{"nodes": [0, 1]}]))
        .with("skins", json!([{"joints": [1, 2], "inverseBindMatrices": binds}]))
        .with(
            "animations",
            json!([animation("Bend", 2, "rotation", turn), animation("Smile", 0, "weights", rise)]),
        )
}

fn load(file: &File) -> (Model, Scene, Vec<Animation>) {
    let (import, mut scene) = (file.import(), Scene::default());
    let animations = import.animations.clone();
    (Model::new(import, &mut scene).unwrap(), scene, animations)
}

/// Asserts where the corner that is at `rest` in the file is drawn, with the model 10 m along X.
#[track_caller]
fn expect_corner(model: &Model, scene: &Scene, rest: [f32; 2], expected: [f64; 3]) {
    let mut list = DrawList::default();
    model.draw(&mut list, DAffine3::from_translation(DVec3::X * 10.0));
    let instance = list.instances[0];
    let (joints, weights) = list.poses.get(instance.pose.unwrap()).unwrap();
    let rest = Vec3::new(rest[0], rest[1], 0.0);
    let vertices = &scene.meshes[instance.mesh.index()].vertices;
    let index = vertices.iter().position(|vertex| vertex.position == rest).unwrap();
    let deformer = &scene.deformers[&instance.mesh];
    let morphed = rest + deformer.morph_targets[0][index].position * weights[0];
    let influence = deformer.influences[index];
    let part = |at: usize| {
        joints[usize::from(influence.joints[at])].transform_point3(morphed) * influence.weights[at]
    };
    let found = instance.position + (instance.basis * (0..4).map(part).sum::<Vec3>()).as_dvec3();
    assert!(found.abs_diff_eq(DVec3::from(expected) + DVec3::X * 10.0, 1e-5), "{found}");
}

#[test]
fn a_skin_follows_its_joints_and_ignores_its_own_node() {
    let (mut model, scene, animations) = load(&leg());
    expect_corner(&model, &scene, [1., 1.], [1., 1., 0.]);
    model.pose(&[(Some(&animations[0]), 2.0, 1.0)], []);
    expect_corner(&model, &scene, [0., 0.], [0., 0., 0.]);
    expect_corner(&model, &scene, [1., 1.], [0., 2., 0.]);
    // The hip leaves it at (1, 0), and the knee takes it to (1, 2).
    expect_corner(&model, &scene, [1., 0.], [1., 1., 0.]);
}

#[test]
fn two_animations_blend_by_weight_and_a_morph_can_be_set_by_name() {
    let (mut model, scene, animations) = load(&leg());
    model.pose(&[(Some(&animations[0]), 2.0, 3.0), (Some(&animations[1]), 1.0, 3.0)], []);
    let (sin, cos) = 45_f64.to_radians().sin_cos();
    expect_corner(&model, &scene, [1., 1.], [cos, 1.0 + sin, 0.5]);
    model.pose(&[], []);
    assert!(model.has_morph("smile") && !model.has_morph("frown"));
    model.set_morph("smile", 0.75);
    expect_corner(&model, &scene, [1., 1.], [1., 1., 1.5]);
}

#[test]
fn a_joint_that_the_skin_lacks_is_refused() {
    let mut file = leg();
    file.json["skins"][0]["joints"] = json!([1]);
    let message = gltf::from_slice(&file.glb()).map(|it| it.notes).unwrap_err().to_string();
    assert!(message.contains("node 0") && message.contains("joint"), "{message}");
}

#[test]
fn gpu_instancing_places_a_solid_copy_for_each_entry_inside_the_node() {
    let mut file = File::square();
    let mut vectors =
        |values: [f32; 6]| file.accessor(bytemuck::cast_slice(&values), FLOAT, "VEC3", 2);
    let attributes = json!({"TRANSLATION": vectors([1., 0., 0., 0., 0., 3.]), "SCALE": vectors([1., 1., 1., 3., 1., 1.])});
    let node = json!({"mesh": 0, "translation": [0, 5, 0], "scale": [2, 2, 2], "extensions": {"EXT_mesh_gpu_instancing": {"attributes": attributes}}});
    let level = file.with("nodes", json!([node])).import().level;
    let positions: Vec<_> = level.scene.instances.iter().map(|it| it.position).collect();
    assert_eq!(positions, [dvec3(2., 5., 0.), dvec3(0., 5., 6.)]);
    assert_eq!(level.colliders.iter().map(area).sum::<Vec3>(), Vec3::Z * (4.0 + 12.0));
}
