//! Plays a glTF camera as a camera stage.

use std::collections::BTreeSet;
use std::f64::consts::PI;
use std::sync::Arc;

use glam::{DAffine3, DVec4};
use sightline_camera::cues::CueKind;
use sightline_camera::report::Fault;
use sightline_camera::stages::{Context, Reads, Shot, Stage};
use sightline_camera::{Lens, Name, Pose};

use super::Import;
use super::animation::{Animation, LensKey, Property};
use super::cameras::{Camera, Projection};
use super::hierarchy::{Node, rotation_of};
use super::limits::MAX_EXTENT_M;

/// The far plane of an infinite projection. It is beyond anything that a file may hold, and with
/// reversed depth it costs no precision.
const INFINITE_FAR_M: f64 = 10.0 * MAX_EXTENT_M;

/// A glTF camera, moved by its own animation and its parents'.
///
/// It is a body stage. Publish a [`Timeline`](sightline_camera::clips::Timeline)'s time as its
/// signal, and it plays on the same clock as clips do. A jump between step keys is flagged as a
/// cut.
#[derive(Clone, Debug)]
pub struct Flight {
    /// Only the tracks of this camera, its node and that node's ancestors.
    animation: Arc<Animation>,
    /// The camera's node and then its ancestors, each with its index.
    chain: Arc<[(usize, Node)]>,
    camera: Arc<Camera>,
    signal: Name,
    last_s: Option<f64>,
}

impl Flight {
    /// Plays one of `import`'s cameras. The signal named `signal` gives the time, in seconds.
    pub fn new(import: &Import, camera: &Camera, signal: &str) -> Self {
        let node = |index: usize| Some((index, import.nodes.get(index)?.clone()));
        let chain: Arc<[_]> =
            std::iter::successors(node(camera.node), |(_, child)| node(child.parent?)).collect();
        let nodes: BTreeSet<usize> = chain.iter().map(|(index, _)| *index).collect();
        let animation = import.animation.only(|property| match property {
            Property::Lens { camera: index, .. } => index == camera.index,
            other => other.moved_node().is_some_and(|node| nodes.contains(&node)),
        });
        let camera = Arc::new(camera.clone());
        Self { animation: Arc::new(animation), chain, camera, signal: signal.into(), last_s: None }
    }

    /// The camera's world pose at `time_s`.
    pub fn pose(&self, time_s: f64) -> Pose {
        let local = |(index, node): &(usize, Node)| {
            let mut moved = None;
            self.animation.sample(time_s, |property, value| {
                if property.moved_node() == Some(*index) {
                    moved.get_or_insert(node.rest).set(property, value);
                }
            });
            moved.map_or(node.local, |moved| moved.matrix())
        };
        let world =
            self.chain.iter().map(local).fold(DAffine3::IDENTITY, |below, local| local * below);
        Pose::new(world.translation, rotation_of(&world))
    }

    /// The camera's lens at `time_s`. A key that no lens can have is ignored.
    pub fn lens(&self, time_s: f64) -> Lens {
        let Camera { mut projection, mut near_m, mut far_m, .. } = *self.camera;
        self.animation.sample(time_s, |property, DVec4 { x: value, .. }| {
            let Property::Lens { key, .. } = property else { return };
            match (key, &mut projection) {
                (LensKey::FieldOfView, Projection::Perspective { vfov_deg })
                    if value > 0.0 && value < PI =>
                {
                    *vfov_deg = value.to_degrees();
                }
                (LensKey::HalfHeight, Projection::Orthographic { height_m }) if value != 0.0 => {
                    *height_m = 2.0 * value.abs();
                }
                (LensKey::Near, _) => near_m = value,
                (LensKey::Far, _) if value > 0.0 => far_m = Some(value),
                _ => {}
            }
        });
        lens_of(projection, near_m, far_m)
    }
}

impl Stage for Flight {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let time_s = cx.cues().signal(&self.signal);
        let last_s = self.last_s.replace(time_s).unwrap_or(time_s);
        let pose = self.pose(time_s);
        shot.pose = Pose::new(cx.authored(pose.position), pose.rotation);
        shot.lens = self.lens(time_s);
        shot.focus = None;
        shot.pivot = None;
        shot.cut |= self.animation.jumps(last_s, time_s);
        Ok(())
    }

    fn reads(&self, reads: &mut Reads) {
        reads.add(CueKind::Signal, &self.signal);
    }

    fn reset(&mut self) {
        self.last_s = None;
    }
}

fn lens_of(projection: Projection, near_m: f64, far_m: Option<f64>) -> Lens {
    let (mut lens, least_near_m) = match projection {
        Projection::Perspective { vfov_deg } => {
            let mut lens = Lens::perspective(vfov_deg);
            lens.far = INFINITE_FAR_M;
            (lens, f64::MIN_POSITIVE)
        }
        // Orthographic depth is linear, so it cannot be infinite, and it may start at 0.
        Projection::Orthographic { height_m } => (Lens::orthographic(height_m), 0.0),
    };
    if let Some(far_m) = far_m {
        lens.far = far_m.min(INFINITE_FAR_M);
    }
    lens.near = if (least_near_m..lens.far).contains(&near_m) {
        near_m
    } else {
        lens.near.min(lens.far / 2.0)
    };
    lens
}
