//! A player's active device, which decides the labels in button prompts.

use std::fmt::{self, Display};

use super::bindings::Bindings;
use super::control::Control;
use super::half_keyboard;

const STICK_LABELS: [&str; 2] = ["Left stick", "Right stick"];

/// The kind of device that a player is using, with their bindings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Device {
    pub(super) kind: Kind,
    pub(super) bindings: Bindings,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    None,
    KeyboardMouse,
    Pad,
    HalfKeyboard,
}

impl Device {
    /// Keyboard and mouse, with the default bindings.
    pub const KEYBOARD_MOUSE: Self = Self::new(Kind::KeyboardMouse);
    /// A pad, with the default bindings.
    pub const PAD: Self = Self::new(Kind::Pad);

    pub(super) const fn new(kind: Kind) -> Self {
        Self { kind, bindings: Bindings::NONE }
    }

    /// Whether this player is waiting for a pad.
    pub fn is_none(&self) -> bool {
        self.kind == Kind::None
    }

    /// Whether it has two sticks and no mouse: a pad, or a half keyboard that emulates one.
    pub fn has_sticks(&self) -> bool {
        matches!(self.kind, Kind::Pad | Kind::HalfKeyboard)
    }

    /// Rewrites a hint that names default controls, such as `WASD`, `LT, RT` or `Left stick`, to
    /// name this player's controls.
    pub fn relabel(self, hint: &str) -> impl Display {
        fmt::from_fn(move |f| {
            if let Some(stick) = STICK_LABELS.iter().position(|stick| *stick == hint) {
                return self.write_stick(stick, f);
            }
            let mut write = |label| match Control::from_label(label, self.has_sticks()) {
                Some(control) => self.label(control).fmt(f),
                None => f.write_str(label),
            };
            for piece in hint.split_inclusive([' ', ',']) {
                let (word, gap) = piece.split_at(piece.trim_end_matches([' ', ',']).len());
                // On a keyboard, each letter of a word in capitals is one key.
                if !self.has_sticks() && word.bytes().all(|letter| letter.is_ascii_uppercase()) {
                    (0..word.len()).try_for_each(|at| write(&word[at..=at]))?;
                } else {
                    write(word)?;
                }
                write(gap)?;
            }
            Ok(())
        })
    }

    /// Names what the player uses for the left stick (0) or the right one (1).
    fn write_stick(&self, stick: usize, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x_stick, y_stick] =
            [0, 1].map(|at| self.bindings.sticks()[2 * stick + at] as usize / 2);
        match self.kind {
            _ if x_stick != y_stick => f.write_str("Both sticks"),
            Kind::HalfKeyboard => half_keyboard::write_stick(x_stick, f),
            _ => f.write_str(STICK_LABELS[x_stick]),
        }
    }

    /// The control that the player presses for the game's `default`.
    pub(super) fn label(&self, default: Control) -> Control {
        match (self.bindings.control_for(default), self.kind) {
            (pad @ Control::Pad(button), Kind::HalfKeyboard) => {
                half_keyboard::key(button).map_or(pad, Control::Key)
            }
            (control, _) => control,
        }
    }

    /// The device to label the engine's controls with, since those cannot be rebound.
    pub(crate) fn with_default_bindings(self) -> Self {
        if self.kind == Kind::Pad { Self::PAD } else { Self::KEYBOARD_MOUSE }
    }
}
