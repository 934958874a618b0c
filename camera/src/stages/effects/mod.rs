//! Stages that shake the final pose. They run once, after blending, under the comfort settings.

mod bob;
mod dip;
mod handheld;
mod impulses;
mod pixel_snap;
mod recoil;
mod shake;
mod wield;

pub use bob::Bob;
pub use dip::Dip;
pub use handheld::Handheld;
pub use impulses::Impulses;
pub use pixel_snap::PixelSnap;
pub use recoil::Recoil;
pub use shake::Shake;
pub use wield::Wield;
