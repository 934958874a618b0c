//! What one player did during one frame.

use glam::DVec2;
use sightline_camera::Look;

use super::action::Action;
use super::bindings::Bindings;
use super::control::{Control, Key};
use super::device::{Device, Kind};
use super::tracking::Tracking;

/// The keys that push the movement stick right, left, forward and back.
const MOVEMENT_KEYS: [(DVec2, [Key; 2]); 4] = [
    (DVec2::X, [Key::KeyD, Key::ArrowRight]),
    (DVec2::NEG_X, [Key::KeyA, Key::ArrowLeft]),
    (DVec2::Y, [Key::KeyW, Key::ArrowUp]),
    (DVec2::NEG_Y, [Key::KeyS, Key::ArrowDown]),
];

/// A resting stick reports up to this much, and must not make the player creep.
const MOVEMENT_DEAD_ZONE: f64 = 0.15;

/// More buttons than ten fingers hold, so that the lists never grow in play.
const USUAL_BUTTONS: usize = 16;

/// One player's input for one frame, from whichever device is theirs.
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
            device: Device::of(Kind::None),
            left_stick: DVec2::ZERO,
            right_stick: DVec2::ZERO,
            mouse_counts: DVec2::ZERO,
            wheel_steps: 0.0,
            pointer: None,
            tracking: None,
            held: Vec::with_capacity(USUAL_BUTTONS),
            pressed: Vec::with_capacity(USUAL_BUTTONS),
        }
    }
}

impl PlayerInput {
    /// What pushes the movement stick at a desk, for a player to rebind.
    pub const MOVEMENT: [Action; 4] = [
        Action::new("Move forward").key(Key::KeyW),
        Action::new("Move back").key(Key::KeyS),
        Action::new("Move left").key(Key::KeyA),
        Action::new("Move right").key(Key::KeyD),
    ];

    /// The device that the player touched last, for prompts.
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
        let keys = MOVEMENT_KEYS.iter().filter(|(_, keys)| pushed(keys)).map(|(way, _)| *way);
        let tilt = (self.left_stick.length() - MOVEMENT_DEAD_ZONE) / (1.0 - MOVEMENT_DEAD_ZONE);
        let stick = self.left_stick.normalize_or_zero() * tilt.max(0.0);
        (keys.sum::<DVec2>() + stick).clamp_length_max(1.0)
    }

    /// The mouse, the right stick and the wheel, all raw: the rig has the dead zone and the curve.
    ///
    /// It carries [`movement`](Self::movement) too, so that a held stick keeps its way through a cut.
    pub fn look(&self) -> Look {
        let mut look = Look::mouse(self.mouse_counts);
        look.movement = self.movement();
        look.stick = self.right_stick;
        look.zoom = self.wheel_steps;
        look
    }

    /// Where the pointer is, from (0, 0) at the window's top left to (1, 1) at its bottom right.
    ///
    /// There is none while it is captured, outside the window or over the engine's own panels, or
    /// while the window lacks the focus; so a pan at the screen's edge stops by itself.
    pub fn pointer(&self) -> Option<DVec2> {
        self.pointer
    }

    /// The player's headset and controllers. They are tracked through a pause as well.
    pub fn tracking(&self) -> Option<&Tracking> {
        self.tracking.as_ref()
    }

    fn is_down(&self, control: Control) -> bool {
        self.held.contains(&control) || self.pressed.contains(&control)
    }

    pub(super) fn set_bindings(&mut self, bindings: &Bindings) {
        if self.device.bindings != *bindings {
            // A release would now mean something else than its press did.
            self.device.bindings = *bindings;
            self.held.clear();
        }
    }

    pub(super) fn set_button(&mut self, pressed: Control, down: bool) {
        let Some(control) = self.device.bindings.meaning(pressed) else { return };
        let was_down = self.held.contains(&control);
        if down && !was_down {
            self.held.push(control);
            self.pressed.push(control);
        } else if !down {
            self.held.retain(|&held| held != control);
        }
    }

    /// Lets go of every control that `lost` picks. A press that came first still counts.
    pub(super) fn release(&mut self, lost: impl Fn(Control) -> bool) {
        self.held.retain(|&control| !lost(control));
    }

    pub(super) fn lose_pad(&mut self) {
        self.release(Control::is_on_pad);
        (self.left_stick, self.right_stick) = (DVec2::ZERO, DVec2::ZERO);
    }

    pub(super) fn lose_mouse(&mut self) {
        let bindings = &self.device.bindings;
        let is_elsewhere = |own: &Control| !matches!(bindings.control_for(*own), Control::Mouse(_));
        self.held.retain(is_elsewhere);
        self.pressed.retain(is_elsewhere);
        (self.pointer, self.wheel_steps, self.mouse_counts) = (None, 0.0, DVec2::ZERO);
    }

    /// Forgets what counts for one frame only.
    pub(super) fn end_frame(&mut self) {
        self.pressed.clear();
        self.mouse_counts = DVec2::ZERO;
        self.wheel_steps = 0.0;
    }
}
