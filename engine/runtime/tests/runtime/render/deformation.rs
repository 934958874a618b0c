//! Skins and morph targets on the GPU.

use glam::{Affine3A, Mat3, Mat4, Quat, UVec2, Vec3, Vec4};
use sightline_engine::render::Pane;
use sightline_sim::scene::{
    Deformer, DrawList, Influence, Instance, Material, Mesh, MorphOffset, Scene,
};

use super::harness::{Harness, RED, at, empty_scene, front, perspective, quad, view_with_lens};

/// A 2 m square that follows one joint, which is given in the world's axes.
pub(super) fn skinned_quad(scene: &mut Scene, material: Material) -> Instance {
    let instance = quad(scene, 2.0, material);
    let count = scene.meshes[instance.mesh.index()].vertices.len();
    let mut deformer = Deformer::default();
    deformer.influences = vec![Influence { joints: [0; 4], weights: Vec4::X }; count];
    scene.deformers.insert(instance.mesh, deformer);
    instance
}

/// A list in which `instance`'s joint has moved it by `offset` in the world.
pub(super) fn moved_by_joint(mut instance: Instance, offset: Vec3) -> DrawList {
    let mut list = DrawList::default();
    let joint = Affine3A::from_translation(instance.basis.inverse() * offset);
    instance.pose = Some(list.poses.add([joint], []));
    list.instances.push(instance);
    list
}

#[test]
fn vertices_and_normals_match_morphing_and_linear_blend_skinning_on_the_cpu() {
    let mut random = fastrand::Rng::with_seed(4);
    let mut vector = || Vec3::new(random.f32(), random.f32(), random.f32()) - 0.5;
    let mesh = Mesh::cylinder(0.5, 2.0, 40);
    let mut deformer = Deformer::default();
    for index in 0..mesh.vertices.len() as u16 {
        let weights = (vector() + 0.6).extend(0.3);
        let joints = [0, 1, 2, 4].map(|step| (index + step) % 60);
        deformer.influences.push(Influence { joints, weights: weights / weights.element_sum() });
    }
    for _ in 0..3 {
        let offset = |_| MorphOffset { position: vector(), normal: vector() * 0.2 };
        deformer.morph_targets.push(mesh.vertices.iter().map(offset).collect());
    }
    let joint = |_| Affine3A::from_rotation_translation(Quat::from_scaled_axis(vector()), vector());
    let joints: Vec<_> = (0..60).map(joint).collect();
    let morph_weights = [0.7, 0.0, -0.4];

    let mut scene = empty_scene();
    let mut instance =
        Instance::new(scene.add_mesh(mesh.clone()), scene.add_material(Material::default()));
    scene.deformers.insert(instance.mesh, deformer.clone());
    let mut list = DrawList::default();
    instance.pose = Some(list.poses.add(joints.iter().copied(), morph_weights));
    list.instances.push(instance);
    let mut harness = Harness::new(&scene);
    harness.render(&list, front());
    let found = harness.renderer.read_deformed().unwrap();

    assert_eq!(found.len(), mesh.vertices.len());
    for (index, vertex) in mesh.vertices.iter().enumerate() {
        let (mut position, mut normal) = (vertex.position, vertex.normal);
        for (target, weight) in deformer.morph_targets.iter().zip(morph_weights) {
            position += target[index].position * weight;
            normal += target[index].normal * weight;
        }
        let mut skin = Mat4::ZERO;
        let influence = deformer.influences[index];
        for (joint, weight) in influence.joints.into_iter().zip(influence.weights.to_array()) {
            skin += Mat4::from(joints[usize::from(joint)]) * weight;
        }
        let expected =
            [skin.transform_point3(position), Mat3::from_mat4(skin).inverse().transpose() * normal];
        let [position, normal] = found[index];
        assert!(position.abs_diff_eq(expected[0], 1e-4), "{index}: {position}, not {expected:?}");
        assert!(normal.angle_between(expected[1]) < 0.02, "{index}: {normal}, not {expected:?}");
    }
}

#[test]
fn a_mesh_that_a_joint_brings_from_far_away_shows_in_every_pane_and_both_eyes() {
    let mut scene = empty_scene();
    let instance = skinned_quad(&mut scene, Material::unlit(RED)).at(at(100.0, 0.0, 0.0));
    let list = moved_by_joint(instance, Vec3::new(-99.0, 1.0, 0.0));
    let mut harness = Harness::new(&scene);
    let expected = Some(([32, 16], [47, 31]));

    let size = UVec2::splat(128);
    let mut views = [front(); 4];
    (0..4).for_each(|index| views[index].pane = Pane::split(4, index));
    let rendered = harness.render_all(size, &list, &views).remove(0);
    for view in views {
        assert_eq!(rendered.crop(view.pane.pixels(size)).extent(|light| light.x > 0.2), expected);
    }

    let mut stereo = view_with_lens(perspective());
    stereo.right_eye = Some(stereo.eye);
    let eyes = harness.render_all(UVec2::splat(64), &list, &[stereo]);
    assert_eq!([0, 1].map(|eye| eyes[eye].extent(|light| light.x > 0.2)), [expected; 2]);
}
