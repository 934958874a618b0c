//! Plays a glTF camera as a camera stage.

use std::sync::Arc;

use glam::DAffine3;
use sightline_camera::cues::CueKind;
use sightline_camera::report::Fault;
use sightline_camera::stages::{Context, Reads, Shot, Stage};
use sightline_camera::{Lens, Name, Pose};

use super::Import;
use super::animation::Animation;
use super::cameras::{Camera, Projection};
use super::hierarchy::rotation_of;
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
    animation: Arc<Animation>,
    /// The camera's node and then its ancestors, each with its local rest transform.
    chain: Arc<[(usize, DAffine3)]>,
    lens: Lens,
    signal: Name,
    last_s: Option<f64>,
}

impl Flight {
    /// Plays one of `import`'s cameras. The signal named `signal` gives the time, in seconds.
    pub fn new(import: &Import, camera: &Camera, signal: &str) -> Self {
        let node = |index: usize| Some((index, import.nodes.get(index)?));
        let chain = std::iter::successors(node(camera.node), |(_, child)| node(child.parent?));
        Self {
            animation: Arc::new(import.animation.clone()),
            chain: chain.map(|(index, node)| (index, node.local)).collect(),
            lens: lens_of(camera),
            signal: signal.into(),
            last_s: None,
        }
    }

    /// The camera's world pose at `time_s`.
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
        let last_s = self.last_s.replace(time_s).unwrap_or(time_s);
        let pose = self.pose(time_s);
        shot.pose = Pose::new(cx.authored(pose.position), pose.rotation);
        shot.lens = self.lens;
        shot.focus = None;
        shot.pivot = None;
        shot.cut |= self.chain.iter().any(|(node, _)| self.animation.jumps(*node, last_s, time_s));
        Ok(())
    }

    fn reads(&self, reads: &mut Reads) {
        reads.add(CueKind::Signal, &self.signal);
    }

    fn reset(&mut self) {
        self.last_s = None;
    }
}

fn lens_of(camera: &Camera) -> Lens {
    let (mut lens, least_near_m) = match camera.projection {
        Projection::Perspective { vfov_deg } => {
            let mut lens = Lens::perspective(vfov_deg);
            lens.far = INFINITE_FAR_M;
            (lens, f64::MIN_POSITIVE)
        }
        // Orthographic depth is linear, so it cannot be infinite, and it may start at 0.
        Projection::Orthographic { height_m } => (Lens::orthographic(height_m), 0.0),
    };
    if let Some(far_m) = camera.far_m {
        lens.far = far_m.min(INFINITE_FAR_M);
    }
    lens.near = if (least_near_m..lens.far).contains(&camera.near_m) {
        camera.near_m
    } else {
        lens.near.min(lens.far / 2.0)
    };
    lens
}
