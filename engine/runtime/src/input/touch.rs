//! Presses as they come from any device, seated or not: what menus are worked with.

use super::action::Action;
use super::control::{Control, Key, PadButton};
use super::half;

/// Something that a player can play with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Source {
    /// The keyboard and the mouse.
    Desk,
    /// The keys round the arrows, which stand in for a pad.
    HalfKeyboard,
    /// The pad with this number, which it keeps while the window is open.
    Pad(usize),
}

/// A step through a menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Nav {
    /// The arrow, W, the d-pad or the left stick.
    Up,
    /// The arrow, S, the d-pad or the left stick.
    Down,
    /// The arrow, A, the d-pad or the left stick.
    Left,
    /// The arrow, D, the d-pad or the left stick.
    Right,
    /// Enter, Space or a pad's A.
    Accept,
    /// Esc or a pad's B.
    Back,
}

/// A button that went down, a key that repeated, or a stick that was flicked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Touch {
    /// Where it came from.
    pub source: Source,
    /// The button, before any rebinding. A repeat or a flick has none.
    pub control: Option<Control>,
    /// What it means to a menu.
    pub nav: Option<Nav>,
}

impl Touch {
    pub(super) fn of(source: Source, control: Control) -> Self {
        use {Control as C, PadButton as Pad};
        let nav = match control {
            C::Key(Key::ArrowUp | Key::KeyW) | C::Pad(Pad::DPadUp) => Some(Nav::Up),
            C::Key(Key::ArrowDown | Key::KeyS) | C::Pad(Pad::DPadDown) => Some(Nav::Down),
            C::Key(Key::ArrowLeft | Key::KeyA) | C::Pad(Pad::DPadLeft) => Some(Nav::Left),
            C::Key(Key::ArrowRight | Key::KeyD) | C::Pad(Pad::DPadRight) => Some(Nav::Right),
            C::Key(Key::Enter | Key::NumpadEnter | Key::Space) | C::Pad(Pad::South) => {
                Some(Nav::Accept)
            }
            C::Key(Key::Escape) | C::Pad(Pad::East) => Some(Nav::Back),
            _ => None,
        };
        Self { source, control: Some(control), nav }
    }

    /// Whether it is one of `action`'s own controls.
    pub fn is(&self, action: Action) -> bool {
        action.controls().any(|own| self.control == Some(own))
    }

    /// The pad's button that it is, or stands in for on [half a keyboard](Source::HalfKeyboard).
    pub fn pad_button(&self) -> Option<PadButton> {
        match self.control? {
            Control::Pad(button) => Some(button),
            Control::Key(key) => half::button(key),
            Control::Mouse(_) => None,
        }
    }
}
