//! Body stages: they position the camera.

mod dialogue;
mod dolly;

mod fixed;
mod follow;
mod frame;
mod free;
mod orbit;
mod pan;
mod posts;
mod preset;
mod side_on;
mod toric;

pub use dialogue::{Dialogue, Setup};
pub use dolly::{Dolly, Ride};
pub use fixed::Fixed;
pub use follow::{Axes, Follow};
pub use frame::Frame;
pub use free::Free;
pub use orbit::Orbit;
pub use pan::Pan;
pub use posts::Posts;
pub use preset::{Move, Preset, ShotAngle, ShotSize};
pub use side_on::SideOn;
pub use toric::Toric;
