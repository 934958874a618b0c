//! The geometry of a 2D confiner.

mod polygon_fit;

pub use polygon_fit::{PolygonFitter, corner_waypoint};
