//! The dynamic objects that one frame draws in addition to its scene.

use std::ops::Range;

use glam::{DVec3, Vec3};

use super::color::Color;
use super::debris::Debris;
use super::deform::Poses;
use super::environment::Environment;
use super::instance::{Instance, Layers};
use super::light::Light;

/// A soft, round billboard, for a spark, a halo or a puff of dust.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Particle {
    /// Its centre.
    pub position: DVec3,
    /// Its size.
    pub radius_m: f32,
    /// Its unlit colour and its opacity.
    pub color: Color,
    /// Additive blending (fire) if true, and alpha blending (smoke) if false.
    pub additive: bool,
    /// Stretches it by this vector to each side of its centre, for a tracer or rain.
    pub stretch: Vec3,
    /// The views that draw it.
    pub layers: Layers,
}

impl Particle {
    /// An additive particle.
    pub const fn spark(position: DVec3, radius_m: f32, color: Color) -> Self {
        Self { position, radius_m, color, additive: true, stretch: Vec3::ZERO, layers: Layers::ALL }
    }

    /// An alpha-blended particle.
    pub const fn puff(position: DVec3, radius_m: f32, color: Color) -> Self {
        Self { additive: false, ..Self::spark(position, radius_m, color) }
    }

    /// The same particle with a [`stretch`](Self::stretch).
    pub const fn stretched(self, stretch: Vec3) -> Self {
        Self { stretch, ..self }
    }
}

/// A debug line, two pixels wide. It is drawn faintly where it is occluded.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line {
    /// One end.
    pub from: DVec3,
    /// The other.
    pub to: DVec3,
    /// Its colour and opacity.
    pub color: Color,
    /// The views that draw it.
    pub layers: Layers,
}

impl Line {
    /// A line that all views draw.
    pub const fn new(from: DVec3, to: DVec3, color: Color) -> Self {
        Self { from, to, color, layers: Layers::ALL }
    }

    /// Draws it only in views that share one of `layers`.
    pub const fn on_layers(self, layers: Layers) -> Self {
        Self { layers, ..self }
    }
}

/// Identifies a drawn object from frame to frame, for its motion vectors. If any field but `id`
/// changes, the object has no motion in that frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Identity {
    /// Unique in a frame, such as an entity's index.
    pub id: u64,
    /// Changes when another object takes over the id.
    pub generation: u32,
    /// Changes when the object is teleported.
    pub teleports: u32,
    /// The id of what it is attached to.
    pub parent: Option<u64>,
}

impl Identity {
    /// An object with no parent.
    pub const fn new(id: u64) -> Self {
        Self { id, generation: 0, teleports: 0, parent: None }
    }
}

/// One frame's dynamic objects, for all views. Reuse one list and [`clear`](Self::clear) it each
/// frame, so that it stops allocating.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct DrawList {
    /// Instances of the scene's meshes.
    pub instances: Vec<Instance>,
    /// The joints and morph weights of deformed instances.
    pub poses: Poses,
    /// The ranges of `instances` that [`identify`](Self::identify) has named, in order. Any other
    /// instance is matched with the last frame's by its place among those with the same mesh.
    pub objects: Vec<(Identity, Range<usize>)>,
    /// The sum of the shifts of a floating origin. When it changes, nothing has motion in that frame.
    pub origin: DVec3,
    /// Lights in addition to the scene's.
    pub lights: Vec<Light>,
    /// Sprites.
    pub particles: Vec<Particle>,
    /// Explosions.
    pub debris: Vec<Debris>,
    /// Debug lines.
    pub lines: Vec<Line>,
    /// Replaces the scene's environment for this frame.
    pub environment: Option<Environment>,
    /// Game time, which scrolls the clouds.
    pub time_s: f64,
}

impl DrawList {
    /// Makes the instances that `draw` adds one object. Calls must not be nested.
    pub fn identify(&mut self, identity: Identity, draw: impl FnOnce(&mut Self)) {
        let first = self.instances.len();
        draw(self);
        self.objects.push((identity, first..self.instances.len()));
    }

    /// Empties the list and keeps its memory.
    pub fn clear(&mut self) {
        self.instances.clear();
        self.poses.clear();
        self.objects.clear();
        self.lights.clear();
        self.particles.clear();
        self.debris.clear();
        self.lines.clear();
        self.environment = None;
    }
}
