//! The players' settings, which a host saves between runs.

use sightline_camera::{Comfort, vr};
use sightline_sim::tick::MAX_PLAYERS;

use crate::input::Bindings;
use crate::render::Quality;
use crate::sound::Volumes;

/// The players' settings. A [`Host`](crate::frame::Host) may change them during a run, and saves
/// them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Preferences {
    /// Each player's camera settings. A shared view uses the first player's.
    pub comfort: [Comfort; MAX_PLAYERS],
    /// Each player's bindings for this game.
    pub bindings: [Bindings; MAX_PLAYERS],
    /// The VR comfort settings.
    pub headset: vr::Settings,
    /// The scale of the host's panels. It also scales HUD text, within 0.8 to 1.25.
    pub ui_scale: f32,
    /// Whether captions name what the camera is doing.
    pub captions: bool,
    /// Whether the window is borderless fullscreen.
    pub fullscreen: bool,
    /// Whether presenting waits for the display's refresh.
    pub vsync: bool,
    /// A frame rate limit for the window.
    pub most_fps: Option<f64>,
    /// The renderer's quality tier. `None` chooses one for the GPU.
    pub quality: Option<Quality>,
    /// The master, effects and music volumes.
    pub volumes: Volumes,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            comfort: Default::default(),
            bindings: Default::default(),
            headset: vr::Settings::default(),
            ui_scale: 1.0,
            captions: true,
            fullscreen: false,
            vsync: true,
            most_fps: None,
            quality: None,
            volumes: Volumes::default(),
        }
    }
}
