//! Lens stages: they change the field of view, the projection, the focus distance or the roll.

mod autofocus;
mod clip;
mod contain;
mod dolly_zoom;
mod dutch;
mod perspective;
mod sights;
mod speed_widen;
mod widen;
mod zoom;
mod zoom_steps;

pub use autofocus::Autofocus;
pub use clip::Clip;
pub use contain::Contain;
pub use dolly_zoom::DollyZoom;
pub use dutch::Dutch;
pub use perspective::Perspective;
pub use sights::Sights;
pub use speed_widen::SpeedWiden;
pub use widen::Widen;
pub use zoom::Zoom;
pub use zoom_steps::ZoomSteps;
