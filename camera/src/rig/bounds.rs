//! What a rig says about the bounds that a game publishes.

use std::any::Any;

use super::Rig;
use crate::stages::limits::{ConfineView, Plane};

impl Rig {
    /// The plane in which this rig reads the named bounds: that of the first `confine_view` that
    /// uses them, or else the ground. A tool needs it to move an outline with the origin.
    pub fn plane_of_bounds(&self, bounds: &str) -> Plane {
        let of_cameras = self.cameras().iter().flat_map(|camera| &camera.stages);
        of_cameras
            .chain(&self.parts().stages)
            .filter_map(|entry| (&*entry.stage as &dyn Any).downcast_ref::<ConfineView>())
            .find(|confiner| confiner.bounds.as_str() == bounds)
            .map_or(Plane::Ground, |confiner| confiner.plane)
    }
}
