//! What players have chosen, which outlasts a run.

use sightline_camera::{Comfort, vr};
use sightline_sim::tick::MAX_PLAYERS;

use crate::input::Bindings;
use crate::render::Quality;

/// The settings of one run. A [`Host`](super::Host) may change them in play, and stores them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Preferences {
    /// Each player's camera settings. A view that is shared takes the first player's.
    pub comfort: [Comfort; MAX_PLAYERS],
    /// Each player's controls in this game.
    pub bindings: [Bindings; MAX_PLAYERS],
    /// The settings of whoever wears a headset.
    pub headset: vr::Settings,
    /// The size of panels, and within narrower limits that of the HUD's text.
    pub ui_scale: f32,
    /// Whether a window fills the screen.
    pub fullscreen: bool,
    /// Whether frames wait for the display.
    pub vsync: bool,
    /// A limit to a window's frame rate.
    pub most_fps: Option<f64>,
    /// `None` suits the quality to the device.
    pub quality: Option<Quality>,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            comfort: Default::default(),
            bindings: Default::default(),
            headset: vr::Settings::default(),
            ui_scale: 1.0,
            fullscreen: false,
            vsync: true,
            most_fps: None,
            quality: None,
        }
    }
}

/// Keeps a game's headset settings and the stored ones alike, whichever of them is changed.
#[derive(Default)]
pub(super) struct HeadsetLink(Option<[vr::Settings; 2]>);

impl HeadsetLink {
    pub(super) fn share(&mut self, stored: &mut vr::Settings, played: &mut vr::Settings) {
        match self.0 {
            // A game that starts with settings of its own has them from its options, for this run.
            None if *played == vr::Settings::default() => *played = *stored,
            Some([was_stored, _]) if was_stored != *stored => *played = *stored,
            Some([_, was_played]) if was_played != *played => *stored = *played,
            _ => {}
        }
        self.0 = Some([*stored, *played]);
    }
}
