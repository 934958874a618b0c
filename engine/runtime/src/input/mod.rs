//! Keyboard, mouse and pads, sorted into one [`PlayerInput`] for each player.
//!
//! The keyboard and mouse are the first player's. Unless a run says who has which, pads go to the
//! other players in the order in which they are plugged in, and a pad to spare goes to the first.

mod action;
mod bindings;
mod control;
mod device;
mod devices;
mod half;
mod motion;
mod pads;
mod player;
#[cfg(test)]
mod tests;
mod touch;
mod tracking;

pub use action::Action;
pub use bindings::Bindings;
pub use control::{Control, Key, MouseButton, PadButton};
pub use device::Device;
pub(crate) use devices::Devices;
pub use pads::{PadError, connected_pads};
pub use player::PlayerInput;
pub use touch::{Nav, Source, Touch};
pub(crate) use tracking::Pulse;
pub use tracking::{Hand, Tracking};
