//! What a player holds, and so what prompts should show them.

use std::fmt::{self, Display};

use super::bindings::Bindings;
use super::control::Control;
use super::half;

/// What a player is holding, with the controls that they have moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Device {
    pub(super) kind: Kind,
    pub(super) bindings: Bindings,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    None,
    Desk,
    Pad,
    HalfKeyboard,
}

impl Device {
    /// A keyboard and a mouse, with a game's own controls.
    pub const DESK: Self = Self::of(Kind::Desk);
    /// A pad, with a game's own controls.
    pub const PAD: Self = Self::of(Kind::Pad);

    pub(super) const fn of(kind: Kind) -> Self {
        Self { kind, bindings: Bindings::NONE }
    }

    /// Whether this player is waiting for a pad.
    pub fn is_none(&self) -> bool {
        self.kind == Kind::None
    }

    /// Whether it has two sticks and no mouse: it is a pad, or half a keyboard in place of one.
    pub fn has_sticks(&self) -> bool {
        matches!(self.kind, Kind::Pad | Kind::HalfKeyboard)
    }

    /// Rewrites a hint for a game's own controls, such as `WASD`, `LT, RT` or `Left stick`, with
    /// those that this player has for them.
    pub fn relabel(self, hint: &str) -> impl Display {
        fmt::from_fn(move |f| {
            let stick = ["Left stick", "Right stick"].iter().position(|stick| *stick == hint);
            if let Some(stick) = stick.filter(|_| self.kind == Kind::HalfKeyboard) {
                return f.write_str(half::STICK_LABELS[stick]);
            }
            let mut write = |label| match Control::labelled(label, self.has_sticks()) {
                Some(control) => self.label(control).fmt(f),
                None => f.write_str(label),
            };
            for piece in hint.split_inclusive([' ', ',']) {
                let (word, gap) = piece.split_at(piece.trim_end_matches([' ', ',']).len());
                // At a desk, a word in capitals is a row of keys.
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

    /// What the player presses for the game's `own` control.
    pub(super) fn label(&self, own: Control) -> Control {
        match (self.bindings.control_for(own), self.kind) {
            (pad @ Control::Pad(button), Kind::HalfKeyboard) => {
                half::key(button).map_or(pad, Control::Key)
            }
            (control, _) => control,
        }
    }

    /// The same for the engine's own controls, which nobody can move.
    pub(crate) fn unbound(self) -> Self {
        if self.kind == Kind::Pad { Self::PAD } else { Self::DESK }
    }
}
