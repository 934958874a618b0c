//! The geometry of a 2D confiner: where a view goes inside an outline, and how it gets there.

mod outline;
mod placement;
mod polygon_fit;
mod region;
mod transition;

pub use outline::Outline;
pub use placement::{ViewArea, ViewPlacer, Visibility};
pub use region::{HalfPlane, Region};
pub use transition::{ConfinerJumpDetector, ViewTransition};
