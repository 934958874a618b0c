//! A test bench: one brain, a world of boxes and a clock.

use glam::{DVec2, DVec3};
use sightline_camera::math::{Angles, Cuboid};
use sightline_camera::query::Blocks;
use sightline_camera::{Brain, Cues, Frame, Look, Rig, Target, View};

pub(crate) const DT: f64 = 1.0 / 60.0;

pub(crate) const fn v(x: f64, y: f64, z: f64) -> DVec3 {
    DVec3::new(x, y, z)
}

pub(crate) const fn xy(x: f64, y: f64) -> DVec2 {
    DVec2::new(x, y)
}

/// The box between two opposite corners.
pub(crate) fn block(from: [f64; 3], to: [f64; 3]) -> Cuboid {
    let (from, to) = (DVec3::from(from), DVec3::from(to));
    Cuboid::new(from.midpoint(to), (to - from).abs())
}

pub(crate) fn rig(text: &str) -> Rig {
    Rig::from_toml(text).unwrap_or_else(|error| panic!("{error}"))
}

pub(crate) fn angles(view: &View) -> Angles {
    Angles::with_roll(view.pose.rotation).0
}

pub(crate) fn roll_deg(view: &View) -> f64 {
    view.pose.right().y.asin().to_degrees()
}

/// The angle between two views' rotations, precise near 0.
pub(crate) fn turn_deg(a: &View, b: &View) -> f64 {
    if a.pose.rotation == b.pose.rotation {
        return 0.0;
    }
    let between = a.pose.rotation.conjugate() * b.pose.rotation;
    2.0 * between.xyz().length().min(1.0).asin().to_degrees()
}

/// Asserts that two numbers, or two points, are within a distance of each other.
#[track_caller]
pub(crate) fn near<T: Into<Point>>(got: T, wanted: T, within: f64) {
    let (got, wanted) = (got.into().0, wanted.into().0);
    assert!(got.distance(wanted) <= within, "got {got}, wanted {wanted} ± {within}");
}

pub(crate) struct Point(DVec3);

impl From<f64> for Point {
    fn from(x: f64) -> Self {
        Self(v(x, 0.0, 0.0))
    }
}

impl From<DVec2> for Point {
    fn from(point: DVec2) -> Self {
        Self(point.extend(0.0))
    }
}

impl From<DVec3> for Point {
    fn from(point: DVec3) -> Self {
        Self(point)
    }
}

#[derive(Clone)]
pub(crate) struct Bench {
    pub(crate) brain: Brain,
    pub(crate) world: Blocks,
    /// The mouse and wheel are spent by the next step; the sticks are held.
    pub(crate) look: Look,
    pub(crate) aspect: f64,
    pub(crate) time_scale: f64,
    pub(crate) t: f64,
}

impl Bench {
    /// With `player` at the origin.
    pub(crate) fn with(rig: &Rig) -> Self {
        let mut brain = Brain::new(rig);
        brain.cues_mut().set_target("player", Target::at(DVec3::ZERO));
        let (world, look) = Default::default();
        Self { brain, world, look, aspect: 16.0 / 9.0, time_scale: 1.0, t: 0.0 }
    }

    pub(crate) fn new(text: &str) -> Self {
        Self::with(&rig(text))
    }

    /// One camera, `main`, that follows `player`.
    pub(crate) fn camera(keys: &str) -> Self {
        Self::new(&format!("[cameras.main]\nfollow = 'player'\n{keys}"))
    }

    pub(crate) fn adventure() -> Self {
        Self::new(Rig::builtin_toml("adventure").unwrap())
    }

    pub(crate) fn among(mut self, solid: impl IntoIterator<Item = Cuboid>) -> Self {
        self.world.solid = solid.into_iter().collect();
        self
    }

    pub(crate) fn cues(&mut self) -> &mut Cues {
        self.brain.cues_mut()
    }

    pub(crate) fn place(&mut self, position: DVec3) -> &mut Self {
        self.cues().set_target("player", Target::at(position));
        self
    }

    pub(crate) fn state(&mut self, name: &str, on: bool) -> &mut Self {
        self.cues().set_state(name, on);
        self
    }

    pub(crate) fn mouse(&mut self, right: f64, down: f64) -> &mut Self {
        self.look.mouse = xy(right, down);
        self
    }

    pub(crate) fn step(&mut self, dt: f64) -> View {
        let frame = Frame::new(dt).aspect(self.aspect).time_scale(self.time_scale);
        let view = *self.brain.update(&frame.look(self.look).world(&self.world));
        self.look.mouse = Default::default();
        self.look.zoom = Default::default();
        self.t += dt;
        view
    }

    /// Steps with the player where `path` has it at the step's end.
    pub(crate) fn step_along(&mut self, dt: f64, path: impl Fn(f64) -> DVec3) -> View {
        let t = self.t + dt;
        let velocity = (path(t + 1e-5) - path(t - 1e-5)) / 2e-5;
        let yaw_deg = Angles::toward(velocity).yaw_deg;
        self.cues().set_target("player", Target::at(path(t)).moving(velocity).facing(yaw_deg));
        self.step(dt)
    }

    /// Every view over `seconds` at 60 Hz.
    pub(crate) fn run(&mut self, seconds: f64) -> Vec<View> {
        (0..(seconds / DT).round() as u32).map(|_| self.step(DT)).collect()
    }

    /// Every view over `seconds` at 60 Hz, with the player on a path.
    pub(crate) fn run_along(&mut self, seconds: f64, path: impl Fn(f64) -> DVec3) -> Vec<View> {
        (0..(seconds / DT).round() as u32).map(|_| self.step_along(DT, &path)).collect()
    }

    /// The view after `seconds`.
    pub(crate) fn after(&mut self, seconds: f64) -> View {
        self.run(seconds).pop().unwrap()
    }

    /// Whether the camera and its whole near plane are outside every solid.
    pub(crate) fn is_clear(&self, view: &View) -> bool {
        let [a, b, c, d] = view.near_corners();
        let eye = view.pose.position;
        let edges = [(a, b), (b, c), (c, d), (d, a), (a, c), (b, d), (eye, a), (eye, c)];
        edges.into_iter().all(|(from, to)| self.is_open(from, to))
    }

    /// Whether a segment misses every solid, by slabs: a method that the camera does not use.
    pub(crate) fn is_open(&self, from: DVec3, to: DVec3) -> bool {
        self.world.solid.iter().all(|solid| {
            let local = |point: DVec3| solid.rotation.conjugate() * (point - solid.center);
            let (start, along, half) =
                (local(from), local(to) - local(from), solid.size / 2.0 - 1e-7);
            let (low, high) = ((-half - start) / along, (half - start) / along);
            low.min(high).max_element().max(0.0) > low.max(high).min_element().min(1.0)
        })
    }
}

/// The furthest that the camera moves in one frame.
pub(crate) fn longest_step(views: &[View]) -> f64 {
    let steps = views.windows(2).map(|pair| pair[0].pose.position.distance(pair[1].pose.position));
    steps.fold(0.0, f64::max)
}

/// The furthest that the camera turns in one frame.
pub(crate) fn widest_turn_deg(views: &[View]) -> f64 {
    views.windows(2).map(|pair| turn_deg(&pair[0], &pair[1])).fold(0.0, f64::max)
}
