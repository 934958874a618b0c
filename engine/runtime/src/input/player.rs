//! One player's input during one frame.

use glam::DVec2;
use sightline_camera::Look;

use super::action::Action;
use super::bindings::Bindings;
use super::control::{Control, Key, PadButton};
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

const TRIGGERS: [PadButton; 2] = [PadButton::LeftTrigger2, PadButton::RightTrigger2];
/// A resting trigger reports up to this pull, and a worn one may stop as far short of full.
const TRIGGER_DEAD_ZONE: f64 = 0.04;

/// Capacity for more buttons than a player can hold, so that the lists do not allocate in play.
const BUTTON_CAPACITY: usize = 16;

/// One player's input for one frame, from any of their devices.
#[derive(Clone, Debug)]
pub struct PlayerInput {
    pub(super) device: Device,
    /// The tilt of the left stick and the right one, before any rebinding.
    pub(super) sticks: [DVec2; 2],
    /// The pull of each of `TRIGGERS`, likewise.
    pulls: [f64; 2],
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
            sticks: [DVec2::ZERO; 2],
            pulls: [0.0; 2],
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

    /// How far `action` is pressed, from 0 to 1. It is analogue on a pad's trigger, and 0 or 1 on
    /// any other control.
    #[doc(alias("analog", "axis", "trigger"))]
    pub fn value(&self, action: Action) -> f64 {
        let value = |default| {
            let pressed = self.device.bindings.control_for(default);
            match TRIGGERS.iter().position(|&trigger| Control::Pad(trigger) == pressed) {
                // A trigger that reports no pull is a switch, or a key that stands for one.
                Some(trigger) if self.pulls[trigger] > 0.0 => {
                    (self.pulls[trigger] - TRIGGER_DEAD_ZONE) / (1.0 - 2.0 * TRIGGER_DEAD_ZONE)
                }
                _ => f64::from(self.is_down(default)),
            }
        };
        action.controls().map(value).fold(0.0, f64::max).min(1.0)
    }

    /// WASD, the arrows or the left stick: x is right, y is forward, and the length is 1 at most.
    pub fn movement(&self) -> DVec2 {
        let pushed = |keys: &[Key; 2]| keys.iter().any(|&key| self.is_down(Control::Key(key)));
        let keys =
            MOVEMENT_KEYS.iter().filter(|(_, keys)| pushed(keys)).map(|(direction, _)| *direction);
        let [left_stick, _] = self.rebound_sticks();
        let tilt = (left_stick.length() - MOVEMENT_DEAD_ZONE) / (1.0 - MOVEMENT_DEAD_ZONE);
        let stick = left_stick.normalize_or_zero() * tilt.max(0.0);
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
        look.stick = self.rebound_sticks()[1];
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

    fn rebound_sticks(&self) -> [DVec2; 2] {
        let axes = self.device.bindings.sticks().map(|axis| axis as usize);
        let tilts = axes.map(|axis| self.sticks[axis / 2][axis % 2]);
        [DVec2::new(tilts[0], tilts[1]), DVec2::new(tilts[2], tilts[3])]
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

    pub(super) fn set_pull(&mut self, button: PadButton, pull: f64) {
        if let Some(trigger) = TRIGGERS.iter().position(|&trigger| trigger == button) {
            self.pulls[trigger] = pull;
        }
    }

    /// Releases every control for which `lost` is true. An earlier press in this frame still
    /// counts.
    pub(super) fn release(&mut self, lost: impl Fn(Control) -> bool) {
        self.held.retain(|&control| !lost(control));
    }

    pub(super) fn clear_pad(&mut self) {
        self.release(Control::is_on_pad);
        self.sticks = [DVec2::ZERO; 2];
        self.pulls = [0.0; 2];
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
