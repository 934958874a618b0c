//! A place to play in: what is drawn, what is solid, and what is marked for games and cameras.

mod collider;
mod file;
pub mod forms;
mod marks;

pub use collider::{CameraRole, Collider, Shape};
pub use marks::{Marker, Zone};

use crate::scene::Scene;

/// A level as plain data. Start from [`Level::default`] and fill in the lists.
///
/// Hand it to [`Physics`](crate::physics::Physics) to play in it, or to
/// [`CameraWorld`](crate::physics::CameraWorld) only to ask what a camera would hit.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Level {
    /// What is drawn.
    pub scene: Scene,
    /// What stands in the way of characters, cameras or both.
    pub colliders: Vec<Collider>,
    /// Where players start, at their feet.
    pub spawns: Vec<Marker>,
    /// Places whose names mean something to a game. Several may share a name.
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
