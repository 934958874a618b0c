//! Skins and morph targets: the data that deforms a mesh, and the poses that it is drawn in.

use std::num::NonZeroU32;
use std::ops::Range;

use glam::{Affine3A, Vec3, Vec4};

/// The joints that move one vertex, for linear blend skinning.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Influence {
    /// Indices into a pose's joints.
    pub joints: [u16; 4],
    /// Each joint's weight. They sum to 1.
    pub weights: Vec4,
}

/// What a morph target adds to one vertex, at a weight of 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MorphOffset {
    /// Added to its position.
    pub position: Vec3,
    /// Added to its normal.
    pub normal: Vec3,
}

/// How a mesh deforms. Morph targets apply first, and then the skin.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Deformer {
    /// One for each vertex, or none if the mesh has no skin.
    pub influences: Vec<Influence>,
    /// The morph targets (blend shapes), each with an offset for every vertex.
    pub morph_targets: Vec<Vec<MorphOffset>>,
}

impl Deformer {
    /// The number of joints that a pose must have.
    pub fn joint_count(&self) -> usize {
        let joints = self.influences.iter().flat_map(|influence| influence.joints);
        joints.max().map_or(0, |last| usize::from(last) + 1)
    }
}

/// Identifies a pose in one frame's [`Poses`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PoseId(NonZeroU32);

/// One frame's joint matrices and morph weights.
#[derive(Clone, Debug, Default)]
pub struct Poses {
    joints: Vec<Affine3A>,
    morph_weights: Vec<f32>,
    ranges: Vec<[Range<usize>; 2]>,
}

impl Poses {
    /// Adds a pose, for any number of instances to use. Each joint's matrix goes from the mesh's bind
    /// pose to the instance's own space.
    pub fn add(
        &mut self,
        joints: impl IntoIterator<Item = Affine3A>,
        morph_weights: impl IntoIterator<Item = f32>,
    ) -> PoseId {
        let first_joint = self.joints.len();
        let first_weight = self.morph_weights.len();
        let id = PoseId(NonZeroU32::MIN.saturating_add(self.ranges.len() as u32));
        self.joints.extend(joints);
        self.morph_weights.extend(morph_weights);
        self.ranges.push([first_joint..self.joints.len(), first_weight..self.morph_weights.len()]);
        id
    }

    /// A pose's joints and morph weights. `None` if the id is from another frame.
    pub fn get(&self, id: PoseId) -> Option<(&[Affine3A], &[f32])> {
        let [joints, weights] = self.ranges.get(id.0.get() as usize - 1)?.clone();
        Some((&self.joints[joints], &self.morph_weights[weights]))
    }

    pub(super) fn clear(&mut self) {
        self.joints.clear();
        self.morph_weights.clear();
        self.ranges.clear();
    }
}
