//! What the engine itself shows and listens for in every game: pause, debug view and notices.

use std::fmt::Display;
use std::time::Duration;

use glam::Vec2;
use sightline_camera::{Brain, View};

use super::booth::{RunCommand, RunControls};
use super::photo::PHOTO_MODE;
use super::preferences::Preferences;
use super::requests::Requests;
use super::style::{CAPTION, CONTROL, ERROR, MARGIN, NOTE, SHADE, TITLE};
use crate::input::{Action, Device, Devices, Key, PadButton};
use crate::ui::{Hud, Place};

const PAUSE: Action = Action::new("Pause and resume").key(Key::Escape).pad(PadButton::Start);
const RESTART: Action = Action::new("Restart").key(Key::KeyR).pad(PadButton::North);
const QUIT: Action = Action::new("Leave").key(Key::KeyQ).pad(PadButton::West);
const DEBUG: Action = Action::new("Camera debug view").key(Key::F3);
const PHOTO: Action = Action::new("Save a picture").key(Key::F12);
const FULLSCREEN: Action = Action::new("Fullscreen").key(Key::F11);
const MENU: [Action; 7] = [PAUSE, RESTART, QUIT, PHOTO_MODE, DEBUG, FULLSCREEN, PHOTO];

const NOTICE_TIME: Duration = Duration::from_secs(3);

const ROW_HEIGHT: f32 = 24.0;
const GAME_COLUMN: f32 = -190.0;
const ENGINE_COLUMN: f32 = 90.0;

#[derive(Default)]
pub(super) struct Overlay {
    debug: bool,
    now: Duration,
    /// A passing message, and when it goes.
    notice: Option<(String, Duration)>,
    /// A message that stays until its cause is mended.
    error: Option<String>,
}

impl Overlay {
    pub(super) fn shows_debug(&self) -> bool {
        self.debug
    }

    pub(super) fn notify(&mut self, text: String) {
        self.notice = Some((text, self.now + NOTICE_TIME));
    }

    pub(super) fn set_error(&mut self, error: Option<String>) {
        self.error = error;
    }

    /// Listens for the keys that work even under a host's menu.
    pub(super) fn read(
        &mut self,
        devices: &Devices,
        requests: &mut Requests,
        preferences: &mut Preferences,
        now: Duration,
    ) {
        self.now = now;
        self.notice.take_if(|(_, until)| *until <= now);
        self.debug ^= devices.pressed(DEBUG);
        preferences.fullscreen ^= devices.pressed(FULLSCREEN);
        if devices.pressed(PHOTO) {
            requests.take_photo();
        }
    }

    /// Listens for the pause key, and for those of the pause screen.
    pub(super) fn read_pause(&mut self, devices: &Devices, controls: &mut RunControls) {
        for touch in devices.touches() {
            controls.paused ^= touch.is(PAUSE);
            let orders = [
                (RESTART, RunCommand::Restart),
                (QUIT, RunCommand::Leave),
                (PHOTO_MODE, RunCommand::PhotoMode(0)),
            ];
            let ordered =
                orders.into_iter().find(|(action, _)| controls.paused && touch.is(*action));
            controls.order = controls.order.or(ordered.map(|(_, order)| order));
        }
        if let Some(player) = devices.unplugged() {
            controls.paused = true;
            self.notify(format!("Player {}'s pad is unplugged", player + 1));
        }
    }

    /// Writes what is said once for the whole screen.
    pub(super) fn write_messages(&self, hud: &mut Hud) {
        if let Some(error) = &self.error {
            hud.text(Place::TOP.offset(0.0, MARGIN), ERROR, error);
        }
        if let Some((notice, _)) = &self.notice {
            hud.text(Place::BOTTOM.offset(0.0, -5.0 * MARGIN), NOTE, notice);
        }
    }
}

/// The game's controls on the left, and the engine's on the right.
pub(super) fn pause_screen(
    hud: &mut Hud,
    [left, right]: [&str; 2],
    actions: &[Action],
    device: Device,
) {
    hud.clear();
    // Far larger than any pane, which clips it.
    hud.panel(Place::CENTER, Vec2::splat(1e5), 0.0, SHADE.with_alpha(0.78));
    let sticks = match device.has_sticks() {
        true => [("Left stick", left), ("Right stick", right)],
        false => [("W A S D", left), ("Mouse", right)],
    };
    let sticks = sticks.iter().filter(|(_, caption)| !caption.is_empty());
    let stick_rows = sticks.clone().count();
    let top = (1.0 - (stick_rows + actions.len()).max(MENU.len()) as f32 / 2.0) * ROW_HEIGHT;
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
    let device = device.unbound();
    let menu = MENU.iter().filter(|action| action.control(device.has_sticks()).is_some());
    for (row, action) in menu.enumerate() {
        write_row(ENGINE_COLUMN, row, &action.label(device), action.name());
    }
}

pub(super) fn ask_for_pad(hud: &mut Hud) {
    hud.text(Place::CENTER.offset(0.0, -120.0), NOTE, "Plug in a pad to play here");
}

/// The live camera, where it is, and what is wrong with it.
pub(super) fn write_diagnostics(hud: &mut Hud, brain: &Brain, view: &View) {
    let text = std::fmt::from_fn(|f| {
        write!(f, "camera: {}", brain.camera())?;
        if let Some(progress) = brain.blend_progress() {
            write!(f, ", blending in: {:.0}%", progress * 100.0)?;
        }
        let eye = view.pose.position;
        write!(f, "\neye: {:.2}, {:.2}, {:.2}", eye.x, eye.y, eye.z)?;
        if let Some(subject) = brain.subjects().first() {
            write!(f, "\nsubject: {:.2} m away", subject.distance(eye))?;
        }
        brain.diagnostics().iter().try_for_each(|diagnostic| write!(f, "\n{diagnostic}"))
    });
    hud.text(Place::LEFT.offset(MARGIN, 0.0), NOTE, text);
}
