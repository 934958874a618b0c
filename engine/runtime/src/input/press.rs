//! Button presses from any device, assigned to a player or not. Menus use these.

use super::action::Action;
use super::control::{Control, Key, PadButton};
use super::half_keyboard;

/// A device that can be assigned to a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Source {
    /// The keyboard and the mouse.
    KeyboardMouse,
    /// The right half of the keyboard, which emulates a pad.
    HalfKeyboard,
    /// The pad with this number, which it keeps while the window is open.
    Pad(usize),
}

/// A menu navigation command.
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
pub struct Press {
    /// The device that it came from.
    pub source: Source,
    /// The physical button, ignoring any rebinding. `None` for a key repeat or a stick flick.
    pub control: Option<Control>,
    /// Its meaning in a menu.
    pub nav: Option<Nav>,
}

impl Press {
    pub(super) fn new(source: Source, control: Control) -> Self {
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

    /// Whether it is Esc or Start, which open and close the pause menu.
    pub(super) fn is_pause_button(&self) -> bool {
        matches!(self.control, Some(Control::Key(Key::Escape) | Control::Pad(PadButton::Start)))
    }

    /// Whether it is one of `action`'s default bindings.
    pub fn is(&self, action: Action) -> bool {
        action.controls().any(|candidate| self.control == Some(candidate))
    }

    /// The pad button that was pressed, or that this key emulates on a [half
    /// keyboard](Source::HalfKeyboard).
    pub fn pad_button(&self) -> Option<PadButton> {
        match self.control? {
            Control::Pad(button) => Some(button),
            Control::Key(key) => half_keyboard::button(key),
            Control::Mouse(_) | Control::Axis(_) => None,
        }
    }
}
