//! Keyboard, mouse and pads, sorted into one [`PlayerInput`] for each player.
//!
//! The keyboard and mouse are the first player's. Pads go to the other players in the order in which
//! they are plugged in, and a pad to spare goes to the first.

mod action;
mod devices;
mod motion;
mod pads;
mod player;
#[cfg(test)]
mod tests;
mod tracking;

pub use action::{Action, Device, Key, MouseButton, PadButton};
pub(crate) use devices::Devices;
pub use pads::{PadError, connected_pads};
pub use player::PlayerInput;
pub(crate) use tracking::Pulse;
pub use tracking::{Hand, Tracking};
