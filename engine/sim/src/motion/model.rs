//! An imported glTF scene that can be posed: by its animations, and by named bones and morphs.

use std::sync::Arc;

use glam::{DAffine3, DVec3};
use sightline_camera::clips::Transform;

use super::joints::{Joint, JointError, Joints};
use crate::gltf::{Animation, Import, Node, Property, Skin, Trs};
use crate::scene::{DrawList, Instance, PoseId, Scene};

/// A model, and its current pose. Clones share all but the pose.
#[derive(Clone, Debug)]
pub struct Model {
    data: Arc<ModelData>,
    joints: Joints,
    pose: LocalPose,
    /// The second pose of a blend.
    other: LocalPose,
}

#[derive(Debug)]
struct ModelData {
    nodes: Vec<Node>,
    skins: Vec<Skin>,
    parts: Vec<Part>,
    /// The nodes that any animation moves.
    animated: Vec<usize>,
    /// Where each node's morph weights start, and then where the last one's end.
    first_weights: Vec<usize>,
    rest: LocalPose,
}

/// One instance, and what moves it.
#[derive(Debug)]
struct Part {
    instance: Instance,
    node: usize,
    /// From the instance's space to its node's.
    offset: DAffine3,
    skin: Option<usize>,
    is_deformed: bool,
}

/// Every node's local transform and morph weights.
#[derive(Clone, Debug)]
struct LocalPose {
    transforms: Vec<Trs>,
    weights: Vec<f32>,
}

impl Model {
    /// Moves `import`'s meshes, materials and textures into `scene`. The model is in its rest pose.
    pub fn new(import: Import, scene: &mut Scene) -> Result<Self, JointError> {
        let Import { level, nodes, animation, skins, placements, .. } = import;
        let joints = nodes.iter().map(|node| Joint::new(&node.name, node.parent, node.local));
        let joints = Joints::new(joints)?;
        let instances = scene.append_resources(level.scene);
        let part = |(instance, (node, offset)): (Instance, (usize, DAffine3))| {
            let deformer = scene.deformers.get(&instance.mesh);
            let is_skinned = deformer.is_some_and(|it| !it.influences.is_empty());
            // A mesh with a skin and no weights stays with the skin's first joint.
            let (node, offset, skin) = match nodes[node].skin {
                Some(skin) if !is_skinned => (skins[skin][0].0, skins[skin][0].1, None),
                skin => (node, offset, skin),
            };
            let is_deformed = deformer.is_some() && is_skinned == skin.is_some();
            Part { instance, node, offset, skin, is_deformed }
        };
        let parts = instances.into_iter().zip(placements).map(part).collect();

        let mut animated: Vec<_> =
            animation.properties().filter_map(Property::moved_node).collect();
        animated.sort_unstable();
        animated.dedup();
        let mut rest = LocalPose { transforms: Vec::new(), weights: Vec::new() };
        let mut first_weights = vec![0];
        for node in &nodes {
            rest.transforms.push(node.rest);
            rest.weights.extend(node.morphs.iter().map(|(_, weight)| weight));
            first_weights.push(rest.weights.len());
        }
        let (pose, other) = (rest.clone(), rest.clone());
        let data = ModelData { nodes, skins, parts, animated, first_weights, rest };
        Ok(Self { data: Arc::new(data), joints, pose, other })
    }

    /// Its nodes, as joints.
    pub fn joints(&self) -> &Joints {
        &self.joints
    }

    /// The instances that it draws, as the file places them.
    pub fn instances(&self) -> impl Iterator<Item = &Instance> {
        self.data.parts.iter().map(|part| &part.instance)
    }

    /// Whether any mesh has a morph target of this name.
    pub fn has_morph(&self, name: &str) -> bool {
        self.data.nodes.iter().flat_map(|node| &*node.morphs).any(|(own, _)| own == name)
    }

    /// Poses it by a weighted mean of its file's animations, each given with its time and its weight.
    /// `None` stands for the rest pose. Then each of `bones` moves the node of its name, in that
    /// node's own space.
    pub fn pose<'a>(
        &mut self,
        layers: &[(Option<&Animation>, f64, f64)],
        bones: impl IntoIterator<Item = (&'a str, Transform)>,
    ) {
        let Self { data, joints, pose, other } = self;
        let mut total = 0.0;
        for &(animation, time_s, weight) in layers.iter().filter(|layer| layer.2 > 0.0) {
            if total == 0.0 {
                pose.sample(data, animation, time_s);
            } else {
                other.sample(data, animation, time_s);
                pose.blend(data, other, weight / (total + weight));
            }
            total += weight;
        }
        if total == 0.0 {
            pose.sample(data, None, 0.0);
        }
        joints
            .pose(data.animated.iter().map(|&node| (node, pose.transforms[node].matrix())), bones);
    }

    /// Sets the weight of every morph target of this name, until the next [`pose`](Self::pose).
    pub fn set_morph(&mut self, name: &str, weight: f32) {
        let names = self.data.nodes.iter().flat_map(|node| &*node.morphs);
        for ((own, _), current) in names.zip(&mut self.pose.weights) {
            if own == name {
                *current = weight;
            }
        }
    }

    /// Adds its instances and their poses to `list`, with its origin at `placement`.
    pub fn draw(&self, list: &mut DrawList, placement: DAffine3) {
        let ModelData { skins, parts, first_weights, .. } = &*self.data;
        let world = self.joints.world();
        let mut last: Option<(usize, PoseId)> = None;
        for part in parts {
            // Joints are relative to the skin's first, so that `f32` holds them far from the origin.
            let skin = part.skin.map_or(&[][..], |skin| &skins[skin]);
            let origin = skin.first().map(|&(root, _)| world[root].translation);
            let transform = placement
                * origin.map_or_else(|| world[part.node] * part.offset, DAffine3::from_translation);
            let mut instance = part.instance.at(transform.translation);
            instance.basis = transform.matrix3.as_mat3();
            if part.is_deformed {
                if last.is_none_or(|(node, _)| node != part.node) {
                    let matrices = skin.iter().map(|&(joint, inverse_bind)| {
                        let mut matrix = world[joint] * inverse_bind;
                        matrix.translation -= origin.unwrap_or(DVec3::ZERO);
                        matrix.as_affine3a()
                    });
                    let weights = first_weights[part.node]..first_weights[part.node + 1];
                    let weights = self.pose.weights[weights].iter().copied();
                    last = Some((part.node, list.poses.add(matrices, weights)));
                }
                instance.pose = last.map(|(_, pose)| pose);
            }
            list.instances.push(instance);
        }
    }
}

impl LocalPose {
    fn sample(&mut self, data: &ModelData, animation: Option<&Animation>, time_s: f64) {
        self.transforms.copy_from_slice(&data.rest.transforms);
        self.weights.copy_from_slice(&data.rest.weights);
        let Some(animation) = animation else { return };
        animation.sample(time_s, |property, value| {
            if let Some(node) = property.moved_node().and_then(|it| self.transforms.get_mut(it)) {
                node.set(property, value);
            } else if let Property::MorphWeight { node, target } = property
                && let Some(&[first, end]) = data.first_weights.get(node..node + 2)
                && first + target < end
            {
                self.weights[first + target] = value.x as f32;
            }
        });
    }

    fn blend(&mut self, data: &ModelData, to: &Self, fraction: f64) {
        for &node in &data.animated {
            self.transforms[node] = self.transforms[node].lerp(&to.transforms[node], fraction);
        }
        for (weight, to) in self.weights.iter_mut().zip(&to.weights) {
            *weight += (to - *weight) * fraction as f32;
        }
    }
}
