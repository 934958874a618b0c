//! Sorts the events of every device into players.

use gilrs::Axis;
use glam::DVec2;
use winit::event::{DeviceEvent, MouseScrollDelta, WindowEvent};
use winit::keyboard::PhysicalKey;

use super::action::{Action, Control, Device};
use super::motion::MotionFilter;
use super::pads::{PadError, PadEvent, PadId, Pads};
use super::player::PlayerInput;
use super::tracking::{Pulse, Tracking};

/// A touchpad scrolls in pixels; this many are one step of a wheel.
const PIXELS_PER_WHEEL_STEP: f64 = 40.0;
/// A stick must tilt this far to count as a touch, since a resting one trembles.
const TOUCH_TILT: f64 = 0.3;

/// Every input device, and whose it is.
pub(crate) struct Devices {
    players: Vec<PlayerInput>,
    /// What the players read while the engine's own panels take the input.
    idle: Vec<PlayerInput>,
    pads: Option<Pads>,
    /// Each player's pad.
    seats: Vec<Option<PadId>>,
    /// Pads that found every seat taken, in the order in which they came.
    waiting: Vec<PadId>,
    motion: MotionFilter,
    focused: bool,
    mouse_looks: bool,
    blocked: bool,
}

impl Devices {
    /// The keyboard and mouse for the first of `players`, and no pads yet.
    pub(crate) fn new(players: usize) -> Self {
        let mut inputs = vec![PlayerInput::default(); players];
        inputs[0].device = Device::KeyboardMouse;
        Self {
            idle: inputs.clone(),
            players: inputs,
            pads: None,
            seats: vec![None; players],
            waiting: Vec::new(),
            motion: MotionFilter::default(),
            focused: true,
            mouse_looks: false,
            blocked: false,
        }
    }

    pub(crate) fn open_pads(&mut self) -> Result<(), PadError> {
        let pads = Pads::open()?;
        for pad in pads.connected() {
            self.pad_event(pad, PadEvent::Connected);
        }
        self.pads = Some(pads);
        Ok(())
    }

    /// What each player did since [`end_frame`](Self::end_frame), as the game may see it.
    pub(crate) fn players(&self) -> &[PlayerInput] {
        if self.blocked { &self.idle } else { &self.players }
    }

    /// Whether anybody pressed `action`, blocked or not.
    pub(crate) fn pressed(&self, action: Action) -> bool {
        self.players.iter().any(|player| player.pressed(action))
    }

    /// Hides all input from the game, while a panel covers it.
    pub(crate) fn set_blocked(&mut self, blocked: bool) {
        if self.blocked && !blocked {
            // The click that closed the panel was not meant for the game.
            self.end_frame();
        }
        self.blocked = blocked;
        for (idle, player) in self.idle.iter_mut().zip(&self.players) {
            idle.device = player.device;
        }
    }

    /// Chooses between a mouse that turns the camera and one that moves a pointer.
    pub(crate) fn set_mouse_looks(&mut self, looks: bool) {
        self.mouse_looks = looks;
        if looks {
            self.players[0].pointer = None;
        }
    }

    /// Says that the platform now sends each report of motion twice, or no longer does.
    pub(crate) fn set_motion_echoes(&mut self, echoes: bool) {
        self.motion.echoes = echoes;
    }

    /// A headset is the first player's. No panel may stop it, or the world would stick to their face.
    pub(crate) fn set_tracking(&mut self, tracking: Option<Tracking>) {
        (self.players[0].tracking, self.idle[0].tracking) = (tracking, tracking);
    }

    pub(crate) fn is_focused(&self) -> bool {
        self.focused
    }

    pub(crate) fn poll_pads(&mut self) {
        while let Some((pad, event)) = self.pads.as_mut().and_then(Pads::poll) {
            self.pad_event(pad, event);
        }
    }

    /// Shakes the pad of each player who has a pulse, and has the pad in hand.
    pub(crate) fn rumble(&mut self, pulses: &[Option<Pulse>]) {
        let Some(pads) = &mut self.pads else { return };
        for ((input, seat), pulse) in self.players.iter().zip(&self.seats).zip(pulses) {
            if let (Device::Pad, Some(pad), Some(pulse)) = (input.device, seat, pulse) {
                pads.rumble(*pad, *pulse);
            }
        }
    }

    pub(crate) fn end_frame(&mut self) {
        self.players.iter_mut().for_each(PlayerInput::end_frame);
    }

    pub(crate) fn window_event(&mut self, event: &WindowEvent, window_size: DVec2) {
        let desk = &mut self.players[0];
        match *event {
            WindowEvent::KeyboardInput { ref event, is_synthetic: false, .. } if !event.repeat => {
                if let PhysicalKey::Code(key) = event.physical_key {
                    desk.device = Device::KeyboardMouse;
                    desk.set_button(Control::Key(key), event.state.is_pressed());
                }
            }
            WindowEvent::MouseInput { button, state, .. } => {
                desk.device = Device::KeyboardMouse;
                desk.set_button(Control::Mouse(button), state.is_pressed());
            }
            WindowEvent::MouseWheel { delta, .. } => {
                desk.wheel_steps += match delta {
                    MouseScrollDelta::LineDelta(_, lines) => lines.into(),
                    MouseScrollDelta::PixelDelta(pixels) => pixels.y / PIXELS_PER_WHEEL_STEP,
                };
            }
            WindowEvent::CursorMoved { position, .. } if self.focused && !self.mouse_looks => {
                // A drag goes on reporting positions after it has left the window.
                let at = DVec2::new(position.x, position.y) / window_size;
                desk.pointer = (at == at.clamp(DVec2::ZERO, DVec2::ONE)).then_some(at);
            }
            WindowEvent::CursorLeft { .. } => desk.pointer = None,
            WindowEvent::Focused(focused) => {
                self.focused = focused;
                if !focused {
                    // The releases will go to another window.
                    desk.release(|control| !matches!(control, Control::Pad(_)));
                    desk.pointer = None;
                }
            }
            _ => {}
        }
    }

    /// Takes raw motion. Each move is also reported axis by axis, which must not count again.
    pub(crate) fn device_event(&mut self, event: &DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta } = *event {
            let counts = self.motion.counts(delta.into());
            if self.focused && self.mouse_looks {
                self.players[0].mouse_counts += counts;
            }
        }
    }

    pub(super) fn pad_event(&mut self, pad: PadId, event: PadEvent) {
        let Some(player) = self.seats.iter().position(|&seat| seat == Some(pad)) else {
            self.waiting.retain(|&waiting| waiting != pad);
            if !matches!(event, PadEvent::Disconnected) {
                self.waiting.push(pad);
                self.seat_waiting_pads();
            }
            return;
        };
        let input = &mut self.players[player];
        match event {
            PadEvent::Connected => {}
            PadEvent::Disconnected => {
                input.release(|control| matches!(control, Control::Pad(_)));
                (input.left_stick, input.right_stick) = (DVec2::ZERO, DVec2::ZERO);
                input.device = if player == 0 { Device::KeyboardMouse } else { Device::None };
                self.seats[player] = None;
                self.seat_waiting_pads();
            }
            PadEvent::Button(button, down) => {
                input.device = Device::Pad;
                input.set_button(Control::Pad(button), down);
            }
            PadEvent::Axis(axis, tilt) => {
                match axis {
                    Axis::LeftStickX => input.left_stick.x = tilt,
                    Axis::LeftStickY => input.left_stick.y = tilt,
                    Axis::RightStickX => input.right_stick.x = tilt,
                    Axis::RightStickY => input.right_stick.y = tilt,
                    _ => return,
                }
                if tilt.abs() > TOUCH_TILT {
                    input.device = Device::Pad;
                }
            }
        }
    }

    /// The first player has the keyboard, and so is served last.
    fn seat_waiting_pads(&mut self) {
        for player in (1..self.seats.len()).chain([0]) {
            if self.seats[player].is_none() && !self.waiting.is_empty() {
                self.seats[player] = Some(self.waiting.remove(0));
                if player != 0 {
                    self.players[player].device = Device::Pad;
                }
            }
        }
    }
}
