//! Physical buttons and axes, and their labels.

use std::fmt::{self, Display};
use std::io::{self, Write};

pub use gilrs::Button as PadButton;
use serde::{Deserialize, Serialize};
pub use winit::event::MouseButton;
pub use winit::keyboard::KeyCode as Key;

use super::layout;

/// One physical button or axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Control {
    /// A key, by its position.
    Key(Key),
    /// A button of the mouse.
    Mouse(MouseButton),
    /// A button of a pad, by its position.
    Pad(PadButton),
    /// An axis of a pad's stick.
    Axis(StickAxis),
}

impl Control {
    /// Whether this is a pad's button or axis.
    pub fn is_on_pad(self) -> bool {
        matches!(self, Self::Pad(_) | Self::Axis(_))
    }

    /// The control with this label, which must be a capital letter or a pad button's label.
    pub(super) fn from_label(label: &str, on_pad: bool) -> Option<Self> {
        match label.as_bytes() {
            _ if on_pad => PAD_LABELS.iter().find(|it| it.1 == label).map(|it| Self::Pad(it.0)),
            &[letter @ b'A'..=b'Z'] => layout::us_key(letter.into()).map(Self::Key),
            _ => None,
        }
    }
}

/// One axis of a pad's sticks. X is positive to the right, and Y forward.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum StickAxis {
    LeftX,
    LeftY,
    RightX,
    RightY,
}

impl StickAxis {
    /// The left stick's axes, and then the right's.
    pub const ALL: [Self; 4] = [Self::LeftX, Self::LeftY, Self::RightX, Self::RightY];
}

impl Display for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Key(key) => match KEY_LABELS.iter().find(|(known, _)| *known == key) {
                Some((_, label)) => f.write_str(label),
                None => match layout::character(key) {
                    Some(character) => write!(f, "{character}"),
                    None => write_key(key, f),
                },
            },
            Self::Axis(axis) => write!(f, "{axis:?}"),
            Self::Mouse(button) => write!(f, "{button:?} click"),
            Self::Pad(button) => match PAD_LABELS.iter().find(|(known, _)| *known == button) {
                Some((_, label)) => f.write_str(label),
                None => write!(f, "{button:?}"),
            },
        }
    }
}

const KEY_LABELS: [(Key, &str); 6] = [
    (Key::ShiftLeft, "Shift"),
    (Key::ShiftRight, "Right Shift"),
    (Key::ControlLeft, "Ctrl"),
    (Key::ControlRight, "Right Ctrl"),
    (Key::AltLeft, "Alt"),
    (Key::Escape, "Esc"),
];

/// gilrs names pad buttons by position. Prompts use the labels of an Xbox pad.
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

/// Writes `Space` as it is, and `Digit1` as `1`. The HUD calls this every frame, so it uses a stack
/// buffer to avoid allocating.
fn write_key(key: Key, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let mut buffer = io::Cursor::new([0; 32]);
    write!(buffer, "{key:?}").map_err(|_| fmt::Error)?;
    let written = &buffer.get_ref()[..buffer.position() as usize];
    let name = str::from_utf8(written).map_err(|_| fmt::Error)?;
    f.write_str(name.trim_start_matches("Digit"))
}
