//! Names for what a player can do, and the controls that do it.

use std::fmt::{self, Display};
use std::io::{self, Write};

pub use gilrs::Button as PadButton;
pub use winit::event::MouseButton;
pub use winit::keyboard::KeyCode as Key;

/// Something that a player does with a button, bound to a control on each kind of device.
///
/// Keys are positions on the keyboard, so `KeyW` is above `KeyS` in every layout.
///
/// ```
/// use sightline_engine::input::{Action, Key, PadButton};
///
/// const JUMP: Action = Action::new("Jump").key(Key::Space).pad(PadButton::South);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Action {
    name: &'static str,
    key: Option<Key>,
    mouse: Option<MouseButton>,
    pad: Option<PadButton>,
}

impl Action {
    /// An action that is bound to nothing yet. Players read its name in the list of controls.
    pub const fn new(name: &'static str) -> Self {
        Self { name, key: None, mouse: None, pad: None }
    }

    /// Binds a key.
    #[must_use]
    pub const fn key(self, key: Key) -> Self {
        Self { key: Some(key), ..self }
    }

    /// Binds a mouse button.
    #[must_use]
    pub const fn mouse(self, button: MouseButton) -> Self {
        Self { mouse: Some(button), ..self }
    }

    /// Binds a pad button. The triggers are `LeftTrigger2` and `RightTrigger2`.
    #[must_use]
    pub const fn pad(self, button: PadButton) -> Self {
        Self { pad: Some(button), ..self }
    }

    /// What players call it.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// The control to show in a prompt for a player on `device`, such as `Space` or `RT`.
    pub fn label(&self, device: Device) -> impl fmt::Display + use<> {
        let desk = self.mouse.map(Control::Mouse).or(self.key.map(Control::Key));
        let control = match device {
            Device::Pad => self.pad.map(Control::Pad),
            Device::KeyboardMouse | Device::None => desk,
        };
        fmt::from_fn(move |f| match control {
            Some(control) => control.fmt(f),
            None => f.write_str("-"),
        })
    }

    pub(super) fn controls(&self) -> impl Iterator<Item = Control> + use<> {
        let (key, mouse) = (self.key.map(Control::Key), self.mouse.map(Control::Mouse));
        [key, mouse, self.pad.map(Control::Pad)].into_iter().flatten()
    }
}

/// What a player is holding.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Device {
    /// Nothing: this player is waiting for a pad.
    #[default]
    None,
    /// The keyboard and mouse.
    KeyboardMouse,
    /// A game pad.
    Pad,
}

/// One physical button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Control {
    Key(Key),
    Mouse(MouseButton),
    Pad(PadButton),
}

impl Display for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Key(Key::ShiftLeft) => f.write_str("Shift"),
            Self::Key(Key::ControlLeft) => f.write_str("Ctrl"),
            Self::Key(Key::AltLeft) => f.write_str("Alt"),
            Self::Key(Key::Escape) => f.write_str("Esc"),
            Self::Key(key) => write_key(key, f),
            Self::Mouse(button) => write!(f, "{button:?} click"),
            Self::Pad(button) => match PAD_LABELS.iter().find(|(known, _)| *known == button) {
                Some((_, label)) => f.write_str(label),
                None => write!(f, "{button:?}"),
            },
        }
    }
}

/// Pad buttons are named by position; players know them by what is printed on the commonest pad.
const PAD_LABELS: [(PadButton, &str); 15] = [
    (PadButton::South, "A"),
    (PadButton::East, "B"),
    (PadButton::West, "X"),
    (PadButton::North, "Y"),
    (PadButton::LeftTrigger, "LB"),
    (PadButton::RightTrigger, "RB"),
    (PadButton::LeftTrigger2, "LT"),
    (PadButton::RightTrigger2, "RT"),
    (PadButton::LeftThumb, "L3"),
    (PadButton::RightThumb, "R3"),
    (PadButton::Select, "Back"),
    (PadButton::DPadUp, "D-pad up"),
    (PadButton::DPadDown, "D-pad down"),
    (PadButton::DPadLeft, "D-pad left"),
    (PadButton::DPadRight, "D-pad right"),
];

/// Writes `KeyW` as `W` and `Digit1` as `1`. A HUD does so on every frame, hence the stack buffer.
fn write_key(key: Key, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let mut buffer = io::Cursor::new([0; 32]);
    write!(buffer, "{key:?}").map_err(|_| fmt::Error)?;
    let written = &buffer.get_ref()[..buffer.position() as usize];
    let name = str::from_utf8(written).map_err(|_| fmt::Error)?;
    f.write_str(name.trim_start_matches("Key").trim_start_matches("Digit"))
}
