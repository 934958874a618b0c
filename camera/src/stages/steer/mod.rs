//! Stages that propose turns, and the arbiter that lets the player win.

mod control;
mod hard_lock;
mod recenter;
mod soft_lock;
mod whiskers;

pub(crate) use control::Control;
pub use control::LookSettings;
pub use hard_lock::HardLock;
pub use recenter::Recenter;
pub use soft_lock::SoftLock;
pub use whiskers::Whiskers;
