//! What the engine adds to every game: the pause screen, photo mode, the camera debug view, captions,
//! a second camera to compare with, and on-screen messages.
//!
//! The loop calls them through [`Features`], [`FreeCamera`], [`Captions`] and [`Comparison`].

mod captions;
mod comparison;
mod debug_view;
mod free_camera;
mod loading;
mod messages;
mod pause;
mod photo_mode;
mod style;

use std::time::Duration;

use sightline_camera::clips::Clip;
use sightline_camera::{Brain, View};
use sightline_sim::scene::DrawList;

use super::interface::controls::{Overlays, RunCommand, RunControls};
use super::interface::preferences::Preferences;
use super::interface::requests::Requests;
use super::interface::viewport::Viewport;
use crate::input::{Device, Devices, PlayerInput};
use crate::ui::Hud;
pub(super) use captions::{Activity, Captions};
pub(super) use comparison::{Comparison, LiveAudit};
pub(super) use free_camera::FreeCamera;
use free_camera::{FreeCameraRequest, Purpose};
pub(super) use loading::write_loading_screen;
use messages::Messages;
use pause::PauseKeys;
pub(super) use pause::{write_missing_pad, write_pause_screen};
use photo_mode::PhotoMode;

/// The state of the built-in features.
#[derive(Default)]
pub(super) struct Features {
    pub(super) messages: Messages,
    pause_keys: PauseKeys,
    photo_mode: PhotoMode,
    shows_debug_view: bool,
    has_headset: bool,
}

impl Features {
    pub(super) fn new(has_headset: bool) -> Self {
        Self { has_headset, ..Self::default() }
    }

    /// Handles the function keys, which work even while the host captures all input.
    pub(super) fn read_function_keys(
        &mut self,
        devices: &Devices,
        requests: &mut Requests,
        preferences: &mut Preferences,
        now: Duration,
    ) {
        self.messages.update(now);
        self.shows_debug_view ^= devices.pressed(pause::DEBUG_VIEW);
        preferences.fullscreen ^= devices.pressed(pause::FULLSCREEN);
        if devices.pressed(pause::SCREENSHOT) {
            requests.take_photo();
        }
    }

    /// Handles the pause key and the pause screen's keys. Unplugging a gamepad also pauses.
    pub(super) fn read_pause_keys(
        &mut self,
        devices: &Devices,
        controls: &mut RunControls,
        is_playing: bool,
    ) {
        self.pause_keys.read(devices, controls, is_playing);
        if let Some(player) = devices.unplugged() {
            controls.paused = true;
            self.messages.notify(format!("Player {}'s pad is unplugged", player + 1));
        }
    }

    /// Writes what a pause screen's key still needs before it ends the round.
    pub(super) fn write_confirmation(&self, hud: &mut Hud, device: Device) {
        self.pause_keys.write_confirmation(hud, device);
    }

    /// Handles the keys that enter, work and leave photo mode. `view` is the last frame's.
    pub(super) fn read_player_input(
        &mut self,
        inputs: &[PlayerInput],
        view: &View,
        requests: &mut Requests,
    ) {
        if !self.has_headset {
            self.photo_mode.read_input(inputs, view, requests);
        }
    }

    /// Does the features' part of a one-shot command.
    pub(super) fn execute(&mut self, command: RunCommand, players: usize) {
        match command {
            RunCommand::PhotoMode(player) if !self.has_headset => {
                self.photo_mode.enter(player.min(players - 1));
            }
            RunCommand::Restart => self.photo_mode.leave(),
            _ => {}
        }
    }

    /// The player who is flying a free camera. While there is one, the game is frozen and gets no
    /// input.
    pub(super) fn flying_player(&self) -> Option<usize> {
        self.photo_mode.player()
    }

    /// The free camera that should be on screen, if any. Photo mode has priority over an observer.
    pub(super) fn free_camera(
        &self,
        inputs: &[PlayerInput],
        controls: &RunControls,
    ) -> Option<FreeCameraRequest> {
        if let Some(player) = self.photo_mode.player() {
            let look = photo_mode::look(&inputs[player]);
            return Some(FreeCameraRequest { purpose: Purpose::Photo, brain: player, look });
        }
        let (brain, look) = controls.observer?;
        Some(FreeCameraRequest { purpose: Purpose::Observe, brain, look })
    }

    /// The debug overlays in effect: the debug view's if it is on, or else the host's.
    pub(super) fn overlays(&self, controls: &RunControls) -> Overlays {
        if self.shows_debug_view { debug_view::OVERLAYS } else { controls.overlays }
    }

    /// Draws the debug overlays for one of the game's viewports.
    pub(super) fn draw_debug(
        &self,
        controls: &RunControls,
        list: &mut DrawList,
        hud: &mut Hud,
        brain: &Brain,
        viewport: &Viewport,
    ) {
        debug_view::draw(self.overlays(controls), list, hud, brain, viewport);
        if self.shows_debug_view {
            debug_view::write_diagnostics(hud, brain, &viewport.view);
        }
    }

    /// Writes the HUD of a free camera's viewport. A screenshot gets none.
    pub(super) fn write_free_camera_hud(&self, hud: &mut Hud, device: Device, is_screenshot: bool) {
        if self.photo_mode.player().is_some() && !is_screenshot {
            self.photo_mode.write_hud(hud, device);
        }
    }

    /// Writes the messages, except over a screenshot that is taken in photo mode.
    pub(super) fn write_messages(
        &self,
        hud: &mut Hud,
        controls: &RunControls,
        is_screenshot: bool,
    ) {
        if !(self.photo_mode.player().is_some() && is_screenshot) {
            self.messages.write(hud, controls.banner);
        }
    }

    /// A camera clip that a player has just asked to save.
    pub(super) fn take_clip(&mut self) -> Option<Clip> {
        self.photo_mode.take_clip()
    }
}
