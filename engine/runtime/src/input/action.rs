//! Input actions and their default bindings.

use std::fmt::{self, Display};

use super::control::{Control, Key, MouseButton, PadButton};
use super::device::Device;

/// A button action, with a default binding for each kind of device.
///
/// Keys are physical positions, so `KeyW` is above `KeyS` in every keyboard layout.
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
    /// An action with no bindings. `name` is shown in the list of controls.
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

    /// The name shown to players.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// The control to show in a prompt for a player on `device`, such as `Space` or `RT`.
    pub fn label(&self, device: Device) -> impl Display + use<> {
        let control = self.control(device.has_sticks());
        fmt::from_fn(move |f| match control {
            Some(control) => device.label(control).fmt(f),
            None => f.write_str("-"),
        })
    }

    /// The default binding on a pad, or on the keyboard and mouse.
    pub fn control(&self, on_pad: bool) -> Option<Control> {
        let keyboard_mouse = self.mouse.map(Control::Mouse).or(self.key.map(Control::Key));
        if on_pad { self.pad.map(Control::Pad) } else { keyboard_mouse }
    }

    /// All the default bindings.
    pub fn controls(&self) -> impl Iterator<Item = Control> + use<> {
        let (key, mouse) = (self.key.map(Control::Key), self.mouse.map(Control::Mouse));
        [key, mouse, self.pad.map(Control::Pad)].into_iter().flatten()
    }
}
