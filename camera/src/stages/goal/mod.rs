//! Goal stages: they adjust the point that the camera follows.

mod anchor;
mod attract;
mod bias;
mod cursor_lead;
mod drift;
mod fall_look;
mod forward_focus;
mod glance;
mod group;
mod horizon;
mod look_ahead;
mod loom;
mod mount;
mod neck;
mod pivot;
mod platform_snap;
mod scroll;
mod stance;

pub use anchor::Anchor;
pub use attract::Attract;
pub use bias::Bias;
pub use cursor_lead::CursorLead;
pub use drift::Drift;
pub use fall_look::FallLook;
pub use forward_focus::ForwardFocus;
pub use glance::Glance;
pub use group::Group;
pub use horizon::Horizon;
pub use look_ahead::LookAhead;
pub use loom::Loom;
pub use mount::Mount;
pub use neck::Neck;
pub use pivot::Pivot;
pub use platform_snap::PlatformSnap;
pub use scroll::Scroll;
pub use stance::Stance;
