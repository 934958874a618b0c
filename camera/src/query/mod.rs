//! Collision queries. The host implements one trait, [`WorldQuery`], over its own physics.

mod blocks;
mod convex;
mod counting;
#[cfg(feature = "rapier")]
mod rapier;
#[cfg(feature = "rapier")]
mod rapier_sweep;
mod ray;

use glam::DVec3;

pub use blocks::Blocks;
pub use convex::sweep_convex;
pub use counting::CountingWorld;
#[cfg(feature = "rapier")]
pub use rapier::RapierQuery;
pub use ray::Ray;

/// A collision layer. An object may be on several. The player's character must be on none.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub enum Layer {
    /// Geometry that the camera must not enter: walls, floors and invisible blockers.
    Solid,
    /// Geometry that blocks line of sight: opaque objects that do not fade.
    Sight,
    /// Occluders that fade out when they hide a subject. The camera does not avoid them.
    Fadeable,
    /// Geometry that the crosshair's ray can hit.
    Aim,
}

/// The host's identifier for one object in its world.
#[derive(Clone, Copy, Debug, Default, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub struct SolidId(pub u64);

/// The first hit of a sphere cast or a ray cast.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// How far the sphere's centre travelled, in metres.
    pub distance: f64,
    /// The surface's unit normal.
    pub normal: DVec3,
}

/// The penetration of a sphere into an object.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Overlap {
    /// How far the sphere must move to be clear, in metres.
    pub depth: f64,
    /// The unit direction in which to move.
    pub normal: DVec3,
}

/// The world's geometry as it is drawn in this frame, with moving objects at their interpolated
/// poses.
pub trait WorldQuery {
    /// A sphere cast from `from` to `to`. Returns the first hit. A sphere that starts in contact
    /// and moves away must not hit.
    fn sweep(&self, from: DVec3, to: DVec3, radius: f64, layer: Layer) -> Option<Hit>;

    /// The deepest penetration of a sphere into any object.
    fn overlap(&self, center: DVec3, radius: f64, layer: Layer) -> Option<Overlap>;

    /// A ray cast from `from` to `to`. Returns the first hit.
    fn ray(&self, from: DVec3, to: DVec3, layer: Layer) -> Option<Hit> {
        self.sweep(from, to, 0.0, layer)
    }

    /// Calls `found` for every object on [`Layer::Fadeable`] that a swept sphere touches. The
    /// default finds none, so nothing fades.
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
