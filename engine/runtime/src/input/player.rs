//! One player's input during one frame.

use glam::DVec2;
use sightline_camera::Look;

use super::action::Action;
use super::bindings::Bindings;
use super::control::{Control, Key};
use super::device::{Device, Kind};
use super::tracking::Tracking;

/// The keys that move right, left, forward and back.
const MOVEMENT_KEYS: [(DVec2, [Key; 2]); 4] = [
    (DVec2::X, [Key::KeyD, Key::ArrowRight]),
    (DVec2::NEG_X, [Key::KeyA, Key::ArrowLeft]),
    (DVec2::Y, [Key::KeyW, Key::ArrowUp]),
    (DVec2::NEG_Y, [Key::KeyS, Key::ArrowDown]),
];

/// A resting stick reports up to this tilt, which must not move the player.
const MOVEMENT_DEAD_ZONE: f64 = 0.15;

/// Capacity for more buttons than a player can hold, so that the lists do not allocate in play.
const BUTTON_CAPACITY: usize = 16;

/// One player's input for one frame, from any of their devices.
#[derive(Clone, Debug)]
pub struct PlayerInput {
    pub(super) device: Device,
    pub(super) left_stick: DVec2,
    pub(super) right_stick: DVec2,
    pub(super) mouse_counts: DVec2,
    pub(super) wheel_steps: f64,
    pub(super) pointer: Option<DVec2>,
    pub(super) tracking: Option<Tracking>,
    held: Vec<Control>,
    pressed: Vec<Control>,
}

impl Default for PlayerInput {
    fn default() -> Self {
        Self {
            device: Device::new(Kind::None),
            left_stick: DVec2::ZERO,
            right_stick: DVec2::ZERO,
            mouse_counts: DVec2::ZERO,
            wheel_steps: 0.0,
            pointer: None,
            tracking: None,
            held: Vec::with_capacity(BUTTON_CAPACITY),
            pressed: Vec::with_capacity(BUTTON_CAPACITY),
        }
    }
}

impl PlayerInput {
    /// The movement keys as actions, so that a player can rebind them.
    pub const MOVEMENT: [Action; 4] = [
        Action::new("Move forward").key(Key::KeyW),
        Action::new("Move back").key(Key::KeyS),
        Action::new("Move left").key(Key::KeyA),
        Action::new("Move right").key(Key::KeyD),
    ];

    /// The device that the player used last, for button prompts.
    pub fn device(&self) -> Device {
        self.device
    }

    /// Whether `action` went down during this frame.
    pub fn pressed(&self, action: Action) -> bool {
        action.controls().any(|control| self.pressed.contains(&control))
    }

    /// Whether `action` is down. A tap that began and ended within the frame counts.
    pub fn held(&self, action: Action) -> bool {
        action.controls().any(|control| self.is_down(control))
    }

    /// WASD, the arrows or the left stick: x is right, y is forward, and the length is 1 at most.
    pub fn movement(&self) -> DVec2 {
        let pushed = |keys: &[Key; 2]| keys.iter().any(|&key| self.is_down(Control::Key(key)));
        let keys =
            MOVEMENT_KEYS.iter().filter(|(_, keys)| pushed(keys)).map(|(direction, _)| *direction);
        let tilt = (self.left_stick.length() - MOVEMENT_DEAD_ZONE) / (1.0 - MOVEMENT_DEAD_ZONE);
        let stick = self.left_stick.normalize_or_zero() * tilt.max(0.0);
        (keys.sum::<DVec2>() + stick).clamp_length_max(1.0)
    }

    /// Raw look input from the mouse, right stick and wheel. The rig applies the dead zone and
    /// response curve.
    ///
    /// It includes [`movement`](Self::movement), so that a held stick keeps its direction across a
    /// camera cut.
    pub fn look(&self) -> Look {
        let mut look = Look::mouse(self.mouse_counts);
        look.movement = self.movement();
        look.stick = self.right_stick;
        look.zoom = self.wheel_steps;
        look
    }

    /// The pointer's position, from (0, 0) at the window's top left to (1, 1) at its bottom right.
    ///
    /// `None` while the pointer is captured, outside the window or over a panel, or the window is
    /// unfocused. Edge panning therefore stops in those cases.
    pub fn pointer(&self) -> Option<DVec2> {
        self.pointer
    }

    /// The player's headset and controllers. They are also tracked while paused.
    pub fn tracking(&self) -> Option<&Tracking> {
        self.tracking.as_ref()
    }

    fn is_down(&self, control: Control) -> bool {
        self.held.contains(&control) || self.pressed.contains(&control)
    }

    pub(super) fn set_bindings(&mut self, bindings: &Bindings) {
        if self.device.bindings != *bindings {
            // A held button's release would map to a different control than its press did.
            self.device.bindings = *bindings;
            self.held.clear();
        }
    }

    pub(super) fn set_button(&mut self, pressed: Control, down: bool) {
        let Some(control) = self.device.bindings.default_for(pressed) else { return };
        let was_down = self.held.contains(&control);
        if down && !was_down {
            self.held.push(control);
            self.pressed.push(control);
        } else if !down {
            self.held.retain(|&held| held != control);
        }
    }

    /// Releases every control for which `lost` is true. An earlier press in this frame still
    /// counts.
    pub(super) fn release(&mut self, lost: impl Fn(Control) -> bool) {
        self.held.retain(|&control| !lost(control));
    }

    pub(super) fn clear_pad(&mut self) {
        self.release(Control::is_on_pad);
        self.left_stick = DVec2::ZERO;
        self.right_stick = DVec2::ZERO;
    }

    pub(super) fn clear_mouse(&mut self) {
        let bindings = &self.device.bindings;
        let is_elsewhere =
            |candidate: &Control| !matches!(bindings.control_for(*candidate), Control::Mouse(_));
        self.held.retain(is_elsewhere);
        self.pressed.retain(is_elsewhere);
        self.pointer = None;
        self.wheel_steps = 0.0;
        self.mouse_counts = DVec2::ZERO;
    }

    /// Clears the per-frame input.
    pub(super) fn end_frame(&mut self) {
        self.pressed.clear();
        self.mouse_counts = DVec2::ZERO;
        self.wheel_steps = 0.0;
    }
}
