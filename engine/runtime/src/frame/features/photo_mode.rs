//! Photo mode: the game is frozen while one player flies a camera, takes screenshots and records
//! keyframes for a clip. This file has its state, controls and HUD; `free_camera.rs` has the camera.

use std::fmt;

use sightline_camera::clips::{Clip, Keyer};
use sightline_camera::{Look, View};

use super::style::{MARGIN, NOTE};
use crate::frame::interface::requests::Requests;
use crate::input::{Action, Device, Key, MouseButton, PadButton, PlayerInput};
use crate::ui::{Hud, Place};

/// Enters photo mode in every game. If a player binds this key to one of the game's actions, it
/// still works from the pause screen.
pub(super) const ENTER: Action = Action::new("Photo mode").key(Key::KeyP);

const LEAVE: Action = Action::new("Leave").key(Key::KeyP).pad(PadButton::North);
const SHUTTER: Action =
    Action::new("Save").key(Key::Enter).mouse(MouseButton::Left).pad(PadButton::West);
const ADD_KEYFRAME: Action = Action::new("Drop a key").key(Key::KeyK).pad(PadButton::DPadLeft);
const SAVE_CLIP: Action = Action::new("Save the clip").key(Key::KeyL).pad(PadButton::DPadRight);
const UP: Action = Action::new("Up").key(Key::Space).pad(PadButton::South);
const DOWN: Action = Action::new("Down").key(Key::KeyC).pad(PadButton::East);
const ROLL_LEFT: Action = Action::new("Roll left").key(Key::KeyQ).pad(PadButton::LeftTrigger);
const ROLL_RIGHT: Action = Action::new("Roll right").key(Key::KeyE).pad(PadButton::RightTrigger);
const ZOOM_IN: Action = Action::new("Zoom in").key(Key::Equal).pad(PadButton::DPadUp);
const ZOOM_OUT: Action = Action::new("Zoom out").key(Key::Minus).pad(PadButton::DPadDown);

const HELP: &[Action] =
    &[UP, DOWN, ROLL_LEFT, ROLL_RIGHT, ZOOM_IN, ZOOM_OUT, SHUTTER, ADD_KEYFRAME, LEAVE];

#[derive(Default)]
pub(super) struct PhotoMode {
    /// The player who is in photo mode.
    player: Option<usize>,
    /// The controls are listed until the player first moves, saves or adds a keyframe.
    shows_help: bool,
    /// The keyframes that have not been saved yet. They are kept after leaving photo mode.
    keyframes: Keyer,
    /// A finished clip, until the host takes it.
    clip: Option<Clip>,
}

impl PhotoMode {
    pub(super) fn player(&self) -> Option<usize> {
        self.player
    }

    pub(super) fn enter(&mut self, player: usize) {
        self.player = Some(player);
        self.shows_help = true;
    }

    pub(super) fn leave(&mut self) {
        self.player = None;
    }

    pub(super) fn take_clip(&mut self) -> Option<Clip> {
        self.clip.take()
    }

    /// `view` is the last frame's, which is what a new keyframe stores.
    pub(super) fn read_input(
        &mut self,
        inputs: &[PlayerInput],
        view: &View,
        requests: &mut Requests,
    ) {
        let Some(player) = self.player else {
            if let Some(player) = inputs.iter().position(|input| input.pressed(ENTER)) {
                self.enter(player);
            }
            return;
        };
        let input = &inputs[player];
        self.shows_help &= input.movement().length() == 0.0;
        if input.pressed(SHUTTER) {
            self.shows_help = false;
            requests.take_photo();
        }
        if input.pressed(ADD_KEYFRAME) {
            self.shows_help = false;
            self.keyframes.drop_key(view);
        }
        if input.pressed(SAVE_CLIP) && self.keyframes.keys() > 0 {
            self.clip = std::mem::take(&mut self.keyframes).clip("sightline:photo").ok();
        }
        if input.pressed(LEAVE) {
            self.leave();
        }
    }

    /// Writes the help at first, and after that only the number of unsaved keyframes, if any.
    pub(super) fn write_hud(&self, hud: &mut Hud, device: Device) {
        let place = Place::LEFT.offset(MARGIN, 0.0);
        let keys = self.keyframes.keys();
        let list = |actions: &'static [Action]| {
            fmt::from_fn(move |f| {
                for action in actions {
                    write!(f, "\n[{}] {}", action.label(device), action.name())?;
                }
                Ok(())
            })
        };
        if self.shows_help {
            let stick = device.relabel(if device.has_sticks() { "Left stick" } else { "WASD" });
            hud.text(place, NOTE, format_args!("[{stick}] Fly{}", list(HELP)));
        } else if keys > 0 {
            hud.text(place, NOTE, format_args!("Keys: {keys}{}", list(&[ADD_KEYFRAME, SAVE_CLIP])));
        }
    }
}

/// The player's usual look input, plus rise, roll and zoom. The mouse wheel also zooms.
pub(super) fn look(input: &PlayerInput) -> Look {
    let mut look = input.look();
    look.rise = f64::from(input.held(UP)) - f64::from(input.held(DOWN));
    look.roll = f64::from(input.held(ROLL_LEFT)) - f64::from(input.held(ROLL_RIGHT));
    look.zoom += f64::from(input.pressed(ZOOM_IN)) - f64::from(input.pressed(ZOOM_OUT));
    look
}
