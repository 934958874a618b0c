//! Reads the keyboard, mouse and gamepads into one [`PlayerInput`] for each player.
//!
//! The keyboard and mouse belong to player 1. Unless a run assigns the pads, they go to the other
//! players in the order in which they are plugged in, and a spare pad goes to player 1.

mod action;
mod bindings;
mod control;
mod device;
mod devices;
mod half_keyboard;
mod layout;
mod mouse_motion;
mod pads;
mod player;
mod press;
#[cfg(test)]
mod tests;
mod tracking;

pub use action::Action;
pub use bindings::Bindings;
pub use control::{Control, Key, MouseButton, PadButton, StickAxis};
pub use device::Device;
pub(crate) use devices::Devices;
#[cfg(any(target_os = "linux", windows))]
pub(crate) use layout::set_layout;
pub use pads::{PadError, connected_pads};
pub use player::PlayerInput;
pub use press::{Nav, Press, Source};
pub(crate) use tracking::Pulse;
pub use tracking::{Hand, Tracking};
