//! Stages that decide what a camera follows.

mod group;
mod look_ahead;
mod loom;
mod pivot;
mod stance;

pub use group::Group;
pub use look_ahead::LookAhead;
pub use loom::Loom;
pub use pivot::Pivot;
pub use stance::Stance;
