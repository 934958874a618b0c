//! Cameras that work in any game, outside its rig: a photo mode and a debug observer.

use glam::{DVec2, DVec3};

use crate::brain::Brain;
use crate::cues::{Clock, Frame, Target};
use crate::lens::fov_deg;
use crate::math::Angles;
use crate::query::{Layer, WorldQuery};
use crate::rig::{Camera, Rig};
use crate::stages::Slot;
use crate::stages::body::{Free, Orbit};
use crate::stages::lens::{Autofocus, Zoom};
use crate::stages::limits::Slide;
use crate::stages::probe::Probe;
use crate::view::View;

const TARGET: &str = "visited";
/// The assumed distance to the subject, when a view has none and faces no geometry.
const DEFAULT_DEPTH: f64 = 10.0;
const MAX_DEPTH: f64 = 500.0;
/// The photo camera's starting offset from a first-person view, so that it is outside the head.
const OVER_SHOULDER: DVec3 = DVec3::new(0.0, 0.5, 2.0);
const CLEARANCE: f64 = 0.25;
/// The observer's near plane is at this fraction of its distance, so roofs and walls do not block
/// it.
const NEAR_PLANE_FRACTION: f64 = 0.45;

/// A camera with its own brain that adapts to the scale of a game's view, and runs on real time.
#[doc(alias("PhotoMode", "DebugCamera"))]
#[derive(Clone, Debug)]
pub struct Visitor {
    brain: Brain,
    follows: bool,
}

impl Visitor {
    /// A photo mode. It starts from `view`, and flies on a tether, with collision, roll, zoom and
    /// depth of field. `subject` is the view's subject, if it has one.
    pub fn photographer(view: &View, subject: Option<DVec3>, world: &dyn WorldQuery) -> Self {
        let depth = depth(view, subject, world);
        let mut free = Free::default();
        free.speed = (depth / 2.0).max(4.0);
        free.tether = Some((2.0 * depth).max(15.0));
        let mut camera = Self::camera("photo", view)
            .stage(Slot::Body, free)
            .stage(Slot::Lens, Autofocus::default())
            .stage(Slot::Limits, Slide::default());
        // Convert an orthographic view to the perspective one that shows the subject at the same
        // size.
        camera.lens.vfov_deg =
            Some(clamp_or_min(fov_deg(view.lens.half_height(depth) / depth), 5.0, 120.0));
        camera.lens.f_stop = Some(1.4);
        camera.look.scale = 0.7;
        let mut brain = brain_for(camera);
        brain.cues_mut().set_target(TARGET, Target::at(view.unshaken.position));
        let mut pose = view.unshaken;
        if view.held.is_some() || view.avatar_opacity == 0.0 {
            let probe = Probe { world, radius: CLEARANCE };
            pose.position = probe.move_toward(pose.position, pose.to_world(OVER_SHOULDER));
        }
        brain.force_pose("photo", pose).ok();
        Self { brain, follows: false }
    }

    /// A debug view that frames `host`'s camera and its subject from one side. Look input turns and
    /// zooms it, and it sees through nearby geometry.
    pub fn observer(host: &Brain) -> Self {
        let mut orbit = Orbit::new(DEFAULT_DEPTH, 0.6);
        orbit.fit = Some(0.55);
        orbit.range = Some([4.0, 4.0 * MAX_DEPTH]);
        let mut camera = Self::camera("observer", host.view()).stage(Slot::Body, orbit);
        camera.look.start_deg = DVec2::new(70.0, -30.0);
        camera.look.mouse_deg = 0.3;
        Self { brain: brain_for(camera), follows: true }
    }

    /// Computes one frame's view. Call it after `host` has been updated.
    pub fn update(&mut self, host: &Brain, frame: &Frame<'_>) -> View {
        if self.follows {
            let depth = depth(host.view(), host.subjects().first().copied(), frame.world);
            let pose = host.view().unshaken;
            let center = Target::at(pose.position + pose.forward() * depth / 2.0);
            let yaw_deg = Angles::with_roll(pose.rotation).0.yaw_deg;
            let target = center.sized(0.0, depth / 2.0 + 1.0).facing(yaw_deg);
            self.brain.cues_mut().set_target(TARGET, target);
        }
        let mut view = *self.brain.update(frame);
        if let Some(center) = self.brain.subjects().first().filter(|_| self.follows) {
            view.lens.near =
                view.lens.near.max(NEAR_PLANE_FRACTION * center.distance(view.pose.position));
        }
        view
    }

    /// Its brain.
    pub fn brain(&self) -> &Brain {
        &self.brain
    }

    /// Its brain, for setting the player's comfort settings.
    pub fn brain_mut(&mut self) -> &mut Brain {
        &mut self.brain
    }

    fn camera(name: &str, view: &View) -> Camera {
        let mut camera = Camera::new(name).follow(TARGET).stage(Slot::Lens, Zoom::default());
        camera.clock = Clock::Real;
        camera.look.pitch_deg = [-89.0, 89.0];
        camera.lens.near = clamp_or_min(view.lens.near, 0.02, 10.0);
        camera.lens.far = clamp_or_min(view.lens.far, camera.lens.far, 1e12);
        camera
    }
}

fn brain_for(camera: Camera) -> Brain {
    Brain::new(
        &Rig::builder().camera(camera).build().expect("every setting is clamped to its range"),
    )
}

/// The distance to the view's subject.
fn depth(view: &View, subject: Option<DVec3>, world: &dyn WorldQuery) -> f64 {
    let seen = || view.ray(DVec2::ZERO).cast(world, MAX_DEPTH, Layer::Solid);
    let interest = subject.filter(|at| at.is_finite()).or_else(seen);
    interest
        .map_or(DEFAULT_DEPTH, |at| clamp_or_min(at.distance(view.pose.position), 1.0, MAX_DEPTH))
}

/// As `clamp`, but NaN becomes `min`. A view that the host has edited may contain NaN.
fn clamp_or_min(value: f64, min: f64, max: f64) -> f64 {
    if value.is_nan() { min } else { value.clamp(min, max) }
}
