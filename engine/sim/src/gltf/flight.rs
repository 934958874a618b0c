//! A file's camera as a virtual camera.

use std::sync::Arc;

use glam::DAffine3;
use sightline_camera::report::Fault;
use sightline_camera::stages::{Context, Shot, Stage};
use sightline_camera::{Lens, Name, Pose};

use super::Import;
use super::animation::Animation;
use super::hierarchy::{Camera, Projection, rotation_of};

/// A glTF camera, moved by its own animation and its parents'.
///
/// It is a body stage. Publish a [`Timeline`](sightline_camera::clips::Timeline)'s time as its
/// signal, and it plays on the same clock as clips do. A step key is a cut.
#[derive(Clone, Debug)]
pub struct Flight {
    animation: Arc<Animation>,
    /// The camera's node and then its ancestors, each with its place at rest.
    chain: Arc<[(usize, DAffine3)]>,
    lens: Lens,
    signal: Name,
    last_s: Option<f64>,
}

impl Flight {
    /// One of `import`'s cameras, at the time in `signal`.
    pub fn new(import: &Import, camera: &Camera, signal: &str) -> Self {
        let node = |index: usize| Some((index, import.nodes.get(index)?));
        let chain = std::iter::successors(node(camera.node), |(_, child)| node(child.parent?));
        let mut lens = match camera.projection {
            Projection::Perspective { vfov_deg } => Lens::perspective(vfov_deg),
            Projection::Orthographic { height_m } => Lens::orthographic(height_m),
        };
        if (f64::MIN_POSITIVE..lens.far).contains(&camera.near_m) {
            lens.near = camera.near_m;
        }
        Self {
            animation: Arc::new(import.animation.clone()),
            chain: chain.map(|(index, node)| (index, node.local)).collect(),
            lens,
            signal: signal.into(),
            last_s: None,
        }
    }

    /// Where it is at `time_s`.
    pub fn pose(&self, time_s: f64) -> Pose {
        let local =
            |&(node, rest): &(usize, DAffine3)| self.animation.node(node, time_s).unwrap_or(rest);
        let world =
            self.chain.iter().map(local).fold(DAffine3::IDENTITY, |below, local| local * below);
        Pose::new(world.translation, rotation_of(&world))
    }
}

impl Stage for Flight {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let time_s = cx.cues().signal(&self.signal);
        let (pose, last_s) = (self.pose(time_s), self.last_s.replace(time_s).unwrap_or(time_s));
        (shot.pose, shot.lens) = (Pose::new(cx.authored(pose.position), pose.rotation), self.lens);
        (shot.focus, shot.pivot) = (None, None);
        shot.cut |= self.chain.iter().any(|(node, _)| self.animation.jumps(*node, last_s, time_s));
        Ok(())
    }

    fn reset(&mut self) {
        self.last_s = None;
    }
}
