//! Photo mode: the game stands still, and one player flies a camera through it.

use std::fmt;

use sightline_camera::clips::{Clip, Keyer};
use sightline_camera::{Look, View};

use super::requests::Requests;
use super::style::{MARGIN, NOTE};
use crate::input::{Action, Device, Key, MouseButton, PadButton, PlayerInput};
use crate::ui::{Hud, Place};

/// Enters photo mode, in every game. A player who gives its key to the game has it in the pause.
pub(super) const PHOTO_MODE: Action = Action::new("Photo mode").key(Key::KeyP);

const LEAVE: Action = Action::new("Leave").key(Key::KeyP).pad(PadButton::North);
const SHUTTER: Action =
    Action::new("Save").key(Key::Enter).mouse(MouseButton::Left).pad(PadButton::West);
const DROP_KEY: Action = Action::new("Drop a key").key(Key::KeyK).pad(PadButton::DPadLeft);
const SAVE_CLIP: Action = Action::new("Save the clip").key(Key::KeyL).pad(PadButton::DPadRight);
const RISE: [Action; 2] = [
    Action::new("Down").key(Key::KeyC).pad(PadButton::East),
    Action::new("Up").key(Key::Space).pad(PadButton::South),
];
const ROLL: [Action; 2] = [
    Action::new("Roll right").key(Key::KeyE).pad(PadButton::RightTrigger),
    Action::new("Roll left").key(Key::KeyQ).pad(PadButton::LeftTrigger),
];
/// The wheel zooms too.
const ZOOM: [Action; 2] = [
    Action::new("Zoom out").key(Key::Minus).pad(PadButton::DPadDown),
    Action::new("Zoom in").key(Key::Equal).pad(PadButton::DPadUp),
];

#[derive(Default)]
pub(super) struct Photo {
    /// Who has the camera.
    pub(super) player: Option<usize>,
    /// It explains itself until the player first does something in it.
    needs_help: bool,
    /// The keys of a clip that has not been saved yet. They outlast a return to the game.
    keyer: Keyer,
    /// A clip that waits for the host to save it.
    pub(super) clip: Option<Clip>,
}

impl Photo {
    pub(super) fn enter(&mut self, player: usize) {
        (self.player, self.needs_help) = (Some(player), true);
    }

    /// `view` is what the photographer last saw.
    pub(super) fn read(&mut self, inputs: &[PlayerInput], view: &View, requests: &mut Requests) {
        let Some(input) = self.player.map(|player| &inputs[player]) else {
            let asks = inputs.iter().position(|input| input.pressed(PHOTO_MODE));
            return asks.into_iter().for_each(|player| self.enter(player));
        };
        self.needs_help &= input.movement().length() == 0.0;
        if input.pressed(SHUTTER) {
            self.needs_help = false;
            requests.take_photo();
        }
        if input.pressed(DROP_KEY) {
            self.needs_help = false;
            self.keyer.drop_key(view);
        }
        if input.pressed(SAVE_CLIP) && self.keyer.keys() > 0 {
            self.clip = std::mem::take(&mut self.keyer).clip("sightline:photo").ok();
        }
        self.player.take_if(|_| input.pressed(LEAVE));
    }

    /// The player's camera input, which here also flies, rolls and zooms.
    pub(super) fn look(input: &PlayerInput) -> Look {
        let mut look = input.look();
        let held =
            |[less, more]: [Action; 2]| f64::from(input.held(more)) - f64::from(input.held(less));
        (look.rise, look.roll) = (held(RISE), held(ROLL));
        look.zoom += f64::from(input.pressed(ZOOM[1])) - f64::from(input.pressed(ZOOM[0]));
        look
    }

    /// It writes nothing once the player knows their way, so that a photo is clean.
    pub(super) fn write(&self, hud: &mut Hud, device: Device) {
        let (place, keys) = (Place::LEFT.offset(MARGIN, 0.0), self.keyer.keys());
        let list = |actions: &'static [Action]| {
            fmt::from_fn(move |f| {
                actions
                    .iter()
                    .try_for_each(|it| write!(f, "\n[{}] {}", it.label(device), it.name()))
            })
        };
        if self.needs_help {
            const ALL: &[Action] =
                &[RISE[1], RISE[0], ROLL[1], ROLL[0], ZOOM[1], ZOOM[0], SHUTTER, DROP_KEY, LEAVE];
            let stick = device.relabel(if device.has_sticks() { "Left stick" } else { "WASD" });
            hud.text(place, NOTE, format_args!("[{stick}] Fly{}", list(ALL)));
        } else if keys > 0 {
            hud.text(place, NOTE, format_args!("Keys: {keys}{}", list(&[DROP_KEY, SAVE_CLIP])));
        }
    }
}
