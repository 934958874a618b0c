//! Where a run's sound goes, how loud it is, and what can go wrong.

use std::fs::File;
use std::io;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use sightline_camera::Listener;

use super::list::SoundList;

/// Where a run's sound goes.
#[derive(Debug)]
#[non_exhaustive]
pub enum SoundOutput {
    /// The default sound device. A headless run with no headset is not in real time, and is silent.
    /// If there is no device, the host is warned and the game runs without one.
    Device,
    /// This file, as a 16-bit stereo WAV at 48 kHz of exactly the run's length. No device is opened.
    Wav(File),
    /// Nowhere. Nothing is synthesised or mixed.
    Off,
}

impl SoundOutput {
    /// Whether this build has the `sound` feature.
    pub const IS_BUILT: bool = cfg!(feature = "sound");
    /// The longest run that fits in a WAV file, whose limit is 4 GiB.
    pub const LONGEST_WAV: Duration = Duration::from_secs(6 * 3600);
}

/// The player's volumes, each from 0, silent, to 1. Amplitude is the square of the setting, so that
/// equal steps sound about equal.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Volumes {
    /// Scales both of the others.
    pub master: f64,
    /// Scales everything but the music. Too low and hits go unnoticed.
    pub effects: f64,
    /// Scales the music. Too high beside `effects`, and it hides steps and distant threats.
    pub music: f64,
}

impl Default for Volumes {
    fn default() -> Self {
        Self { master: 1.0, effects: 1.0, music: 1.0 }
    }
}

/// Why there is no sound, or less than was asked for.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SoundError {
    /// The engine was built without its `sound` feature.
    #[error("this build has no sound; build it with the cargo feature `sound`")]
    LeftOut,
    /// The game's sound file is invalid.
    #[error("the game's sounds are invalid: {0}")]
    Recipes(String),
    /// The game asked for a sound that its file lacks.
    #[error("the game has no sound named `{0}`")]
    UnknownSound(&'static str),
    /// No device could be opened.
    #[error("there is no sound device, so games are silent ({0})")]
    NoDevice(String),
    /// The device stopped during the run.
    #[error("the sound device was lost, so this game is now silent ({0})")]
    DeviceLost(String),
    /// The WAV file could not be written.
    #[error("cannot write the sound: {0}; check that the disk has room")]
    Wav(io::Error),
}

/// All that the mixer needs to know about one frame.
#[cfg_attr(not(feature = "sound"), expect(dead_code, reason = "only the mixer reads it"))]
pub(crate) struct SoundFrame<'a> {
    pub(crate) list: &'a SoundList,
    /// A sound of the host's menus. It plays during a pause too.
    pub(crate) menu_sound: Option<&'static str>,
    pub(crate) listeners: &'a [Listener],
    /// Whether any listener's view has cut.
    pub(crate) is_cut: bool,
    pub(crate) is_new_round: bool,
    /// Real time since the last frame.
    pub(crate) dt_s: f64,
    /// The game's speed. 0 is a pause.
    pub(crate) speed: f64,
    pub(crate) volumes: Volumes,
}
