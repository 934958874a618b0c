//! Levels: render geometry, colliders, markers and zones.

mod collider;
mod file;
pub mod forms;
mod markers;

pub use collider::{CameraRole, Collider, Shape};
pub use markers::{Marker, Zone};

use crate::scene::Scene;

/// A level as plain data. Start from [`Level::default`] and fill in the lists.
///
/// Pass it to [`Physics`](crate::physics::Physics) to play in it, or to
/// [`CameraWorld`](crate::physics::CameraWorld) for camera collision queries alone.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Level {
    /// The render geometry and lighting.
    pub scene: Scene,
    /// The colliders, for characters, cameras or both.
    pub colliders: Vec<Collider>,
    /// The players' spawn points, at foot level.
    pub spawns: Vec<Marker>,
    /// Named points for a game to use. Several may share a name.
    pub markers: Vec<Marker>,
    /// Volumes that a rig can react to. Several may share a name.
    pub zones: Vec<Zone>,
}

impl Level {
    /// The markers called `name`, in the level's order.
    pub fn markers_named<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Marker> {
        self.markers.iter().filter(move |marker| marker.name == name)
    }
}
