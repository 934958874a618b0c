//! The pause screen, and the engine's own keys, which it lists.

use std::fmt::Display;

use glam::Vec2;

use super::photo_mode;
use super::style::{CAPTION, CONTROL, ERROR, MARGIN, NOTE, SHADE, TITLE};
use crate::frame::interface::controls::{RunCommand, RunControls};
use crate::input::{Action, Device, Devices, Key, PadButton};
use crate::ui::{Hud, Place};

const PAUSE: Action = Action::new("Pause and resume").key(Key::Escape).pad(PadButton::Start);
const RESTART: Action = Action::new("Restart").key(Key::KeyR).pad(PadButton::North);
const LEAVE: Action = Action::new("Leave").key(Key::KeyQ).pad(PadButton::West);
pub(super) const DEBUG_VIEW: Action = Action::new("Camera debug view").key(Key::F3);
pub(super) const FULLSCREEN: Action = Action::new("Fullscreen").key(Key::F11);
pub(super) const SCREENSHOT: Action = Action::new("Save a picture").key(Key::F12);
const ENGINE_ACTIONS: [Action; 7] =
    [PAUSE, RESTART, LEAVE, photo_mode::ENTER, DEBUG_VIEW, FULLSCREEN, SCREENSHOT];

/// The actions that work only while the game is paused.
const COMMANDS: [(Action, RunCommand); 3] = [
    (RESTART, RunCommand::Restart),
    (LEAVE, RunCommand::Leave),
    (photo_mode::ENTER, RunCommand::PhotoMode(0)),
];

const ROW_HEIGHT: f32 = 24.0;
const GAME_COLUMN: f32 = -190.0;
const ENGINE_COLUMN: f32 = 90.0;

/// The pause key, and the pause screen's keys.
#[derive(Default)]
pub(super) struct PauseKeys {
    /// The action that would end the round, and has been pressed once. Many games use the same keys
    /// in play, so one press may be a slip.
    unconfirmed: Option<Action>,
}

impl PauseKeys {
    /// Handles presses in order, so that a pause and a command can arrive in the same frame. A
    /// command that the host has already set takes priority. A demo or a replay has no progress to
    /// lose, and needs no confirmation.
    pub(super) fn read(&mut self, devices: &Devices, controls: &mut RunControls, is_playing: bool) {
        for press in devices.presses().iter().filter(|press| !press.is(SCREENSHOT)) {
            controls.paused ^= press.is(PAUSE);
            let is_confirmed = self.unconfirmed.take().is_some_and(|action| press.is(action));
            let pressed = COMMANDS.into_iter().find(|(action, _)| press.is(*action));
            let Some((action, command)) = pressed.filter(|_| controls.paused) else { continue };
            let ends_round = matches!(command, RunCommand::Restart | RunCommand::Leave);
            if ends_round && is_playing && !is_confirmed {
                self.unconfirmed = Some(action);
            } else {
                controls.command.get_or_insert(command);
            }
        }
        self.unconfirmed.take_if(|_| !controls.paused);
    }

    pub(super) fn write_confirmation(&self, hud: &mut Hud, device: Device) {
        if let Some(action) = self.unconfirmed {
            let (name, control) = (action.name(), action.label(device.with_default_bindings()));
            let text = format_args!("{name}, and lose this round? Press [{control}] again");
            hud.text(Place::TOP.offset(0.0, MARGIN), ERROR, text);
        }
    }
}

/// Replaces `hud` with a list of controls: the game's on the left, and the engine's on the right.
pub(in crate::frame) fn write_pause_screen(
    hud: &mut Hud,
    [left_caption, right_caption]: [&str; 2],
    actions: &[Action],
    device: Device,
) {
    hud.clear();
    // The backdrop is much larger than any pane, and is clipped to it.
    hud.panel(Place::CENTER, Vec2::splat(1e5), 0.0, SHADE.with_alpha(0.78));
    let sticks = if device.has_sticks() {
        [("Left stick", left_caption), ("Right stick", right_caption)]
    } else {
        [("W A S D", left_caption), ("Mouse", right_caption)]
    };
    let sticks = sticks.iter().filter(|(_, caption)| !caption.is_empty());
    let stick_rows = sticks.clone().count();
    let rows = (stick_rows + actions.len()).max(ENGINE_ACTIONS.len());
    let top = (1.0 - rows as f32 / 2.0) * ROW_HEIGHT;
    hud.text(Place::CENTER.offset(0.0, top - 2.5 * ROW_HEIGHT), TITLE, "Paused");

    let mut write_row = |x: f32, row: usize, control: &dyn Display, caption: &str| {
        let place = Place::CENTER.offset(x, top + row as f32 * ROW_HEIGHT);
        hud.text(place.pivot(1.0, 0.5), CONTROL, control);
        hud.text(place.offset(MARGIN, 0.0).pivot(0.0, 0.5), CAPTION, caption);
    };
    for (row, (control, caption)) in sticks.enumerate() {
        write_row(GAME_COLUMN, row, &device.relabel(control), caption);
    }
    for (row, action) in actions.iter().enumerate() {
        write_row(GAME_COLUMN, stick_rows + row, &action.label(device), action.name());
    }
    // The engine's actions cannot be rebound.
    let device = device.with_default_bindings();
    let available =
        ENGINE_ACTIONS.iter().filter(|action| action.control(device.has_sticks()).is_some());
    for (row, action) in available.enumerate() {
        write_row(ENGINE_COLUMN, row, &action.label(device), action.name());
    }
}

/// The prompt in the viewport of a player who has no input device.
pub(in crate::frame) fn write_missing_pad(hud: &mut Hud) {
    hud.text(Place::CENTER.offset(0.0, -120.0), NOTE, "Plug in a pad to play here");
}
