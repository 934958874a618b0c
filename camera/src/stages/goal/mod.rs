//! Stages that decide what a camera follows.

mod drift;
mod glance;
mod group;
mod horizon;
mod look_ahead;
mod loom;
mod mount;
mod neck;
mod pivot;
mod stance;

pub use drift::Drift;
pub use glance::Glance;
pub use group::Group;
pub use horizon::Horizon;
pub use look_ahead::LookAhead;
pub use loom::Loom;
pub use mount::Mount;
pub use neck::Neck;
pub use pivot::Pivot;
pub use stance::Stance;
