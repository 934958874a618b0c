//! The HUD: plain data that a game fills in each frame, one [`Hud`] a view.
//!
//! ```
//! use glam::Vec2;
//! use sightline_engine::ui::{Hud, Icon, Place, TextStyle};
//! use sightline_sim::scene::Color;
//!
//! let (mut hud, relics, gold) = (Hud::default(), 3, Color::hex(0xFFC857));
//! let corner = Place::TOP_LEFT.offset(20.0, 20.0);
//! hud.icon(corner, Icon::Diamond, 26.0, gold);
//! hud.text(corner.offset(32.0, 0.0), TextStyle::new(22.0, gold).bold(), format_args!("{relics} / 5"));
//! hud.bar(Place::BOTTOM.offset(0.0, -24.0), Vec2::new(200.0, 10.0), 0.8, Color::hex(0xE5484D));
//! ```

mod atlas;
mod hud;
mod icons;
mod layout;
mod lettering;
mod outline;
mod place;

/// What a [`Host`](crate::frame::Host) makes its menus and tools with.
pub use egui;
pub use hud::{Hud, Icon, TextStyle};
pub use lettering::WorldText;
pub use place::Place;

pub(crate) use atlas::ATLAS;
pub(crate) use layout::{Layout, Quad};
