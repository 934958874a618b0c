//! Parts that hang on one another.

use glam::DAffine3;
use sightline_camera::clips::Transform;

/// A matrix that is further than this from a move, a turn and a scale has shear.
const SHEAR: f64 = 1e-9;

/// One part of a jointed thing.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Joint {
    /// What a clip's bone track calls it.
    pub name: String,
    /// The joint that it hangs on.
    pub parent: Option<usize>,
    /// From its own space to its parent's, at rest. It is a full matrix, so it can hold shear.
    pub rest: DAffine3,
}

impl Joint {
    /// A joint that rests at `rest` on `parent`.
    pub fn new(name: &str, parent: Option<usize>, rest: DAffine3) -> Self {
        Self { name: name.to_owned(), parent, rest }
    }
}

/// Why joints cannot be arranged as asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum JointError {
    /// An index is past the last joint.
    #[error("there is no joint {0}")]
    Unknown(usize),
    /// A joint would hang on itself.
    #[error("joint {0} would hang on itself")]
    Circular(usize),
    /// The new parent is scaled to nothing along some axis.
    #[error("joint {0} is flat, so nothing can keep its place on it")]
    Flat(usize),
    /// A matrix is more than a move, a turn and a scale.
    #[error("joint {0} is sheared, which only its full matrix can hold")]
    Sheared(usize),
}

/// A tree of joints, and where each is now. It has no clock: a clip's bones pose it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Joints {
    joints: Vec<Joint>,
    /// Every joint, each after its parent.
    order: Vec<usize>,
    local: Vec<DAffine3>,
    world: Vec<DAffine3>,
}

impl Joints {
    /// These joints at rest, in any order.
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

    /// From each joint's space to the world's.
    pub fn world(&self) -> &[DAffine3] {
        &self.world
    }

    /// Puts each joint of `moved` at that matrix in its parent's space, and the others at rest. Then
    /// moves each that `bones` names by its transform, in its own space.
    pub fn pose<'a>(
        &mut self,
        moved: impl IntoIterator<Item = (usize, DAffine3)>,
        bones: impl IntoIterator<Item = (&'a str, Transform)>,
    ) {
        self.local.iter_mut().zip(&self.joints).for_each(|(local, joint)| *local = joint.rest);
        for (joint, matrix) in moved {
            self.local.get_mut(joint).into_iter().for_each(|local| *local = matrix);
        }
        for (name, transform) in bones {
            if let Some(joint) = self.find(name) {
                self.local[joint] *= DAffine3::from_mat4(transform.matrix());
            }
        }
        self.propagate();
    }

    /// Hangs `joint` on another parent, or on none. It stays where it is in the world, and that
    /// becomes its rest. A refusal changes nothing.
    pub fn reparent(&mut self, joint: usize, parent: Option<usize>) -> Result<(), JointError> {
        let world = |index: usize| self.world.get(index).copied().ok_or(JointError::Unknown(index));
        let frame = parent.map_or(Ok(DAffine3::IDENTITY), world)?;
        let rest = frame.inverse() * world(joint)?;
        if let Some(parent) = parent.filter(|_| !rest.is_finite()) {
            return Err(JointError::Flat(parent));
        }
        let was = std::mem::replace(&mut self.joints[joint].parent, parent);
        self.order =
            parents_first(&self.joints).inspect_err(|_| self.joints[joint].parent = was)?;
        (self.joints[joint].rest, self.local[joint]) = (rest, rest);
        self.propagate();
        Ok(())
    }

    /// A joint's place on its parent as a move, a turn and a scale, for a host that has no matrices.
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
            let frame = self.joints[joint].parent.map_or(DAffine3::IDENTITY, |it| self.world[it]);
            self.world[joint] = frame * self.local[joint];
        }
    }
}

fn parents_first(joints: &[Joint]) -> Result<Vec<usize>, JointError> {
    let (mut order, mut placed) = (Vec::with_capacity(joints.len()), vec![false; joints.len()]);
    for first in 0..joints.len() {
        let (start, mut next) = (order.len(), Some(first));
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
        order[start..].iter().for_each(|&joint| placed[joint] = true);
    }
    Ok(order)
}
