//! Steering stages: they propose turns of the control rotation. Player input always overrides them.

mod aim_assist;
mod control;
mod hard_lock;
mod recenter;
mod soft_lock;
mod whiskers;

pub use aim_assist::AimAssist;
pub(crate) use control::Control;
pub use control::LookSettings;
pub use hard_lock::HardLock;
pub use recenter::Recenter;
pub use soft_lock::SoftLock;
pub use whiskers::Whiskers;
