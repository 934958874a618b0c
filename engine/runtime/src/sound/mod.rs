//! Sound: what a game asks to hear, and where it is played.
//!
//! On each frame a presenter fills a [`SoundList`], as it fills a draw list. Each [`Sound`] names a
//! recipe in the game's sound file, and is heard from the nearest camera's listener. Without the
//! cargo feature `sound`, these types remain and nothing is played.

#[cfg(not(feature = "sound"))]
mod left_out;
mod list;
mod output;
#[cfg(feature = "sound")]
mod playback;

#[cfg(not(feature = "sound"))]
pub(crate) use left_out::Playback;
#[cfg(not(feature = "sound"))]
pub use left_out::describe_device;
pub use list::{Sound, SoundList};
pub(crate) use output::SoundFrame;
pub use output::{SoundError, SoundOutput, Volumes};
#[cfg(feature = "sound")]
pub(crate) use playback::Playback;
#[cfg(feature = "sound")]
pub use playback::describe_device;
