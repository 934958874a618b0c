//! Effect stages: shake and other motion. They run once, after blending, and the player's comfort
//! settings scale them.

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
