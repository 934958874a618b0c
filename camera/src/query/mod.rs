//! How a camera sees the world's geometry: one trait, which the host implements.

mod blocks;
#[cfg(feature = "rapier")]
mod rapier;
mod ray;

use glam::DVec3;

pub use blocks::Blocks;
#[cfg(feature = "rapier")]
pub use rapier::RapierQuery;
pub use ray::Ray;

/// Which geometry a query is about. A thing may be on several layers; the avatar is on none.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub enum Layer {
    /// What the camera may not enter: walls, floors and invisible blockers.
    Solid,
    /// What hides a subject: opaque things that do not fade.
    Sight,
    /// What is dithered away when it hides a subject, and is not dodged.
    Fadeable,
    /// What a crosshair can rest on.
    Aim,
}

/// The host's name for one thing in its world.
#[derive(Clone, Copy, Debug, Default, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub struct SolidId(pub u64);

/// Where a sweep or a ray first touches something.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// How far the sphere's centre got, in metres.
    pub distance: f64,
    /// The unit direction out of the surface.
    pub normal: DVec3,
}

/// How a sphere overlaps something.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Overlap {
    /// How far the sphere must move to be free of it, in metres.
    pub depth: f64,
    /// The unit direction in which to move.
    pub normal: DVec3,
}

/// The world, as it is drawn this frame: moving things at their interpolated poses.
pub trait WorldQuery {
    /// Moves a sphere from `from` to `to`, and gives the first touch. A sphere that starts in
    /// contact and moves away touches nothing.
    fn sweep(&self, from: DVec3, to: DVec3, radius: f64, layer: Layer) -> Option<Hit>;

    /// The deepest overlap of a sphere with anything.
    fn overlap(&self, center: DVec3, radius: f64, layer: Layer) -> Option<Overlap>;

    /// The first thing on the line from `from` to `to`.
    fn ray(&self, from: DVec3, to: DVec3, layer: Layer) -> Option<Hit> {
        self.sweep(from, to, 0.0, layer)
    }

    /// Calls `found` with everything on [`Layer::Fadeable`] that a sphere touches on its way.
    /// By default it finds nothing, so nothing fades.
    fn fadeables(&self, _from: DVec3, _to: DVec3, _radius: f64, _found: &mut dyn FnMut(SolidId)) {}
}

/// A world with nothing in it.
#[derive(Clone, Copy, Debug, Default)]
pub struct EmptyWorld;

impl WorldQuery for EmptyWorld {
    fn sweep(&self, _: DVec3, _: DVec3, _: f64, _: Layer) -> Option<Hit> {
        None
    }

    fn overlap(&self, _: DVec3, _: f64, _: Layer) -> Option<Overlap> {
        None
    }
}
