//! Emulates a pad with the right half of the keyboard, for a second player.

use std::fmt;

use glam::DVec2;

use super::control::{Control, Key, PadButton};

/// Right, left, up and down, on the left stick and then on the right one.
const STICKS: [[Key; 4]; 2] = [
    [Key::ArrowRight, Key::ArrowLeft, Key::ArrowUp, Key::ArrowDown],
    [Key::KeyO, Key::KeyU, Key::Digit8, Key::KeyI],
];

/// No game uses any of these keys for player 1.
const BUTTONS: [(Key, PadButton); 15] = [
    (Key::Period, PadButton::South),
    (Key::Slash, PadButton::East),
    (Key::Comma, PadButton::West),
    (Key::Quote, PadButton::North),
    (Key::ShiftRight, PadButton::RightTrigger2),
    (Key::Semicolon, PadButton::LeftTrigger2),
    (Key::BracketRight, PadButton::RightTrigger),
    (Key::BracketLeft, PadButton::LeftTrigger),
    (Key::Backslash, PadButton::RightThumb),
    (Key::ControlRight, PadButton::LeftThumb),
    (Key::Backspace, PadButton::Select),
    (Key::Digit6, PadButton::DPadLeft),
    (Key::Digit7, PadButton::DPadRight),
    (Key::Digit9, PadButton::DPadDown),
    (Key::Digit0, PadButton::DPadUp),
];

pub(super) fn button(key: Key) -> Option<PadButton> {
    BUTTONS.iter().find(|(candidate, _)| *candidate == key).map(|(_, button)| *button)
}

pub(super) fn contains(control: Control) -> bool {
    matches!(control, Control::Key(key) if button(key).is_some() || STICKS.as_flattened().contains(&key))
}

pub(super) fn key(button: PadButton) -> Option<Key> {
    BUTTONS.iter().find(|(_, candidate)| *candidate == button).map(|(key, _)| *key)
}

/// Names the keys of the left stick (0) or the right one (1).
pub(super) fn write_stick(stick: usize, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let [right, left, up, down] = STICKS[stick].map(Control::Key);
    if stick == 0 { f.write_str("Arrows") } else { write!(f, "{up}{left}{down}{right}") }
}

/// Which of the sticks' keys are down.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sticks([[bool; 4]; 2]);

impl Sticks {
    /// Returns whether `key` is a stick key.
    pub(super) fn set(&mut self, key: Key, down: bool) -> bool {
        let place = STICKS.as_flattened().iter().position(|candidate| *candidate == key);
        if let Some(place) = place {
            self.0.as_flattened_mut()[place] = down;
        }
        place.is_some()
    }

    pub(super) fn tilts(self) -> [DVec2; 2] {
        self.0.map(|keys| {
            let [right, left, up, down] = keys.map(f64::from);
            DVec2::new(right - left, up - down).normalize_or_zero()
        })
    }
}
