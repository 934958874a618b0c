//! Cameras that come into any game from outside its rig: a photographer's and an observer's.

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
/// How far off the interest of a view is taken to be when it has no subject and faces nothing.
const USUAL_DEPTH: f64 = 10.0;
const FURTHEST_DEPTH: f64 = 500.0;
/// A photographer who would start inside an avatar's head starts this far up and back from it.
const OVER_SHOULDER: DVec3 = DVec3::new(0.0, 0.5, 2.0);
const CLEARANCE: f64 = 0.25;
/// An observer sees nothing in the first part of its way, so that a roof or a wall does not blind it.
const CUT_AWAY: f64 = 0.45;

/// A camera that suits itself to a game's view, whatever its scale, and runs on real time.
#[derive(Clone, Debug)]
pub struct Visitor {
    brain: Brain,
    follows: bool,
}

impl Visitor {
    /// A photo mode: it takes off from `view`, and flies on a tether, with collision, roll, zoom and
    /// depth of field. `subject` is what the view is of, if anything.
    pub fn photographer(view: &View, subject: Option<DVec3>, world: &dyn WorldQuery) -> Self {
        let depth = depth(view, subject, world);
        let mut free = Free::default();
        (free.speed, free.tether) = ((depth / 2.0).max(4.0), Some((2.0 * depth).max(15.0)));
        let mut camera = Self::camera("photo", view)
            .stage(Slot::Body, free)
            .stage(Slot::Lens, Autofocus::default())
            .stage(Slot::Limits, Slide::default());
        // An orthographic view becomes the perspective one that shows as much of its subject.
        camera.lens.vfov_deg =
            Some(held(fov_deg(view.lens.half_height(depth) / depth), 5.0, 120.0));
        (camera.lens.f_stop, camera.look.scale) = (Some(1.4), 0.7);
        let mut brain = brain_for(camera);
        brain.cues_mut().set_target(TARGET, Target::at(view.unshaken.position));
        let mut pose = view.unshaken;
        if view.held.is_some() || view.avatar_opacity == 0.0 {
            let probe = Probe { world, radius: CLEARANCE };
            pose.position = probe.reach(pose.position, pose.to_world(OVER_SHOULDER));
        }
        brain.force_pose("photo", pose).ok();
        Self { brain, follows: false }
    }

    /// A debugging view: it keeps `host`'s camera and its subject in frame from one side. Look input
    /// turns and zooms it, and it sees through whatever is near it.
    pub fn observer(host: &Brain) -> Self {
        let mut orbit = Orbit::new(USUAL_DEPTH, 0.6);
        (orbit.fit, orbit.range) = (Some(0.55), Some([4.0, 4.0 * FURTHEST_DEPTH]));
        let mut camera = Self::camera("observer", host.view()).stage(Slot::Body, orbit);
        (camera.look.start_deg, camera.look.mouse_deg) = (DVec2::new(70.0, -30.0), 0.3);
        Self { brain: brain_for(camera), follows: true }
    }

    /// Works out one frame's view. Call it after `host` has been updated.
    pub fn update(&mut self, host: &Brain, frame: &Frame<'_>) -> View {
        if self.follows {
            let depth = depth(host.view(), host.subjects().first().copied(), frame.world);
            let pose = host.view().unshaken;
            let middle = Target::at(pose.position + pose.forward() * depth / 2.0);
            let yaw_deg = Angles::with_roll(pose.rotation).0.yaw_deg;
            let target = middle.sized(0.0, depth / 2.0 + 1.0).facing(yaw_deg);
            self.brain.cues_mut().set_target(TARGET, target);
        }
        let mut view = *self.brain.update(frame);
        if let Some(middle) = self.brain.subjects().first().filter(|_| self.follows) {
            view.lens.near = view.lens.near.max(CUT_AWAY * middle.distance(view.pose.position));
        }
        view
    }

    /// The brain behind it.
    pub fn brain(&self) -> &Brain {
        &self.brain
    }

    /// The same, for the player's comfort settings.
    pub fn brain_mut(&mut self) -> &mut Brain {
        &mut self.brain
    }

    fn camera(name: &str, view: &View) -> Camera {
        let mut camera = Camera::new(name).follow(TARGET).stage(Slot::Lens, Zoom::default());
        (camera.clock, camera.look.pitch_deg) = (Clock::Real, [-89.0, 89.0]);
        camera.lens.near = held(view.lens.near, 0.02, 10.0);
        camera.lens.far = held(view.lens.far, camera.lens.far, 1e12);
        camera
    }
}

fn brain_for(camera: Camera) -> Brain {
    Brain::new(&Rig::builder().camera(camera).build().expect("every setting is held in its range"))
}

/// How far off the thing is that `view` is of.
fn depth(view: &View, subject: Option<DVec3>, world: &dyn WorldQuery) -> f64 {
    let seen = || view.ray(DVec2::ZERO).cast(world, FURTHEST_DEPTH, Layer::Solid);
    let interest = subject.filter(|at| at.is_finite()).or_else(seen);
    interest.map_or(USUAL_DEPTH, |at| held(at.distance(view.pose.position), 1.0, FURTHEST_DEPTH))
}

/// `clamp`, but for NaN, which a view that the host has edited may hold, and which becomes `least`.
fn held(value: f64, least: f64, most: f64) -> f64 {
    if value.is_nan() { least } else { value.clamp(least, most) }
}
