//! Stages that shake the final pose. They run once, after blending, under the comfort settings.

mod bob;
mod handheld;
mod impulses;
mod shake;

pub use bob::Bob;
pub use handheld::Handheld;
pub use impulses::Impulses;
pub use shake::Shake;
