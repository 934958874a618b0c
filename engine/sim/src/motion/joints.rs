//! A joint hierarchy (skeleton), posed by forward kinematics.

use glam::DAffine3;
use sightline_camera::clips::Transform;

/// A matrix has shear if it differs from its translation, rotation and scale by more than this.
const SHEAR: f64 = 1e-9;

/// One joint of a hierarchy.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Joint {
    /// The name that a clip's bone track uses.
    pub name: String,
    /// The index of its parent.
    pub parent: Option<usize>,
    /// Its local transform in the rest pose. It is a full matrix, so it can hold shear.
    pub rest: DAffine3,
}

impl Joint {
    /// A child of `parent`, with the local transform `rest`.
    pub fn new(name: &str, parent: Option<usize>, rest: DAffine3) -> Self {
        Self { name: name.to_owned(), parent, rest }
    }
}

/// Why an operation on joints failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum JointError {
    /// An index is past the last joint.
    #[error("there is no joint {0}")]
    Unknown(usize),
    /// A joint would be its own ancestor.
    #[error("joint {0} would be its own ancestor")]
    Circular(usize),
    /// The new parent has zero scale along some axis.
    #[error("joint {0} has zero scale, so it cannot be a parent")]
    Flat(usize),
    /// A matrix cannot be split into translation, rotation and scale.
    #[error("joint {0} is sheared, which only its full matrix can hold")]
    Sheared(usize),
}

/// A joint hierarchy and its current pose. It has no clock: the caller poses it from a clip.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Joints {
    joints: Vec<Joint>,
    /// The joints' indices, with each parent before its children.
    order: Vec<usize>,
    local: Vec<DAffine3>,
    world: Vec<DAffine3>,
}

impl Joints {
    /// A hierarchy in its rest pose. The joints may be in any order.
    pub fn new(joints: impl IntoIterator<Item = Joint>) -> Result<Self, JointError> {
        let joints: Vec<Joint> = joints.into_iter().collect();
        let local: Vec<DAffine3> = joints.iter().map(|joint| joint.rest).collect();
        let mut tree = Self { order: parents_first(&joints)?, joints, world: local.clone(), local };
        tree.propagate();
        Ok(tree)
    }

    /// The first joint called `name`.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.joints.iter().position(|joint| joint.name == name)
    }

    /// Each joint's local-to-world matrix.
    pub fn world(&self) -> &[DAffine3] {
        &self.world
    }

    /// Sets the local matrix of each joint in `moved`, and resets the others to rest. Then applies
    /// each transform in `bones` to the joint of that name, in the joint's own space.
    pub fn pose<'a>(
        &mut self,
        moved: impl IntoIterator<Item = (usize, DAffine3)>,
        bones: impl IntoIterator<Item = (&'a str, Transform)>,
    ) {
        for (local, joint) in self.local.iter_mut().zip(&self.joints) {
            *local = joint.rest;
        }
        for (joint, matrix) in moved {
            if let Some(local) = self.local.get_mut(joint) {
                *local = matrix;
            }
        }
        for (name, transform) in bones {
            if let Some(joint) = self.find(name) {
                self.local[joint] *= DAffine3::from_mat4(transform.matrix());
            }
        }
        self.propagate();
    }

    /// Changes the parent of `joint`, keeping its world matrix. The new local matrix becomes its
    /// rest pose. On error, nothing changes.
    pub fn reparent(&mut self, joint: usize, parent: Option<usize>) -> Result<(), JointError> {
        let world = |index: usize| self.world.get(index).copied().ok_or(JointError::Unknown(index));
        let parent_world = parent.map_or(Ok(DAffine3::IDENTITY), world)?;
        let rest = parent_world.inverse() * world(joint)?;
        if let Some(parent) = parent.filter(|_| !rest.is_finite()) {
            return Err(JointError::Flat(parent));
        }
        let old_parent = std::mem::replace(&mut self.joints[joint].parent, parent);
        match parents_first(&self.joints) {
            Ok(order) => self.order = order,
            Err(error) => {
                self.joints[joint].parent = old_parent;
                return Err(error);
            }
        }
        self.joints[joint].rest = rest;
        self.local[joint] = rest;
        self.propagate();
        Ok(())
    }

    /// A joint's local translation, rotation and scale, for an engine that does not take matrices.
    pub fn transform(&self, joint: usize) -> Result<Transform, JointError> {
        let local = self.local.get(joint).ok_or(JointError::Unknown(joint))?;
        let (scale, rotation, translation) = local.to_scale_rotation_translation();
        let transform = Transform { translation, rotation: rotation.normalize(), scale };
        let is_same =
            DAffine3::from_mat4(transform.matrix()).abs_diff_eq(*local, SHEAR * scale.length());
        is_same.then_some(transform).ok_or(JointError::Sheared(joint))
    }

    fn propagate(&mut self) {
        for &joint in &self.order {
            let parent_world =
                self.joints[joint].parent.map_or(DAffine3::IDENTITY, |it| self.world[it]);
            self.world[joint] = parent_world * self.local[joint];
        }
    }
}

/// Sorts the joints topologically.
fn parents_first(joints: &[Joint]) -> Result<Vec<usize>, JointError> {
    let mut order = Vec::with_capacity(joints.len());
    let mut placed = vec![false; joints.len()];
    for first in 0..joints.len() {
        let start = order.len();
        let mut next = Some(first);
        while let Some(joint) = next {
            if *placed.get(joint).ok_or(JointError::Unknown(joint))? {
                break;
            } else if order.len() == joints.len() {
                return Err(JointError::Circular(joint));
            }
            order.push(joint);
            next = joints[joint].parent;
        }
        order[start..].reverse();
        for &joint in &order[start..] {
            placed[joint] = true;
        }
    }
    Ok(order)
}
