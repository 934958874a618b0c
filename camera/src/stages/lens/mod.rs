//! Stages that change a camera's lens.

mod autofocus;
mod clip;
mod dolly_zoom;
mod dutch;
mod sights;
mod speed_widen;
mod widen;
mod zoom;

pub use autofocus::Autofocus;
pub use clip::Clip;
pub use dolly_zoom::DollyZoom;
pub use dutch::Dutch;
pub use sights::Sights;
pub use speed_widen::SpeedWiden;
pub use widen::Widen;
pub use zoom::Zoom;
