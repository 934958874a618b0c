//! Sorts the events of every device into players.

use gilrs::Axis;
use glam::DVec2;
use winit::event::{DeviceEvent, MouseScrollDelta, WindowEvent};
use winit::keyboard::PhysicalKey;

use super::action::Action;
use super::bindings::Bindings;
use super::control::{Control, Key};
use super::device::Kind;
use super::half;
use super::motion::MotionFilter;
use super::pads::{PadError, PadEvent, PadId, Pads};
use super::player::PlayerInput;
use super::touch::{Nav, Source, Touch};
use super::tracking::{Pulse, Tracking};

/// A touchpad scrolls in pixels; this many are one step of a wheel.
const PIXELS_PER_WHEEL_STEP: f64 = 40.0;
/// A stick must tilt this far to count as a touch, since a resting one trembles.
const TOUCH_TILT: f64 = 0.3;
/// A flick through a menu goes past the first tilt, and must come back within the second.
const FLICK_TILT: (f64, f64) = (0.6, 0.3);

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
    /// The player who has the right half of the keyboard.
    sharer: Option<usize>,
    half: half::Sticks,
    touches: Vec<Touch>,
    /// The sticks that are out in a flick.
    flicks: Vec<(PadId, Axis)>,
    /// A player whose pad has left their hands in this frame.
    unplugged: Option<usize>,
    motion: MotionFilter,
    focused: bool,
    mouse_looks: bool,
    mouse_blocked: bool,
    blocked: bool,
}

impl Devices {
    /// The keyboard and mouse for the first of `players`, and no pads yet.
    pub(crate) fn new(players: usize) -> Self {
        let mut inputs = vec![PlayerInput::default(); players];
        inputs[0].device.kind = Kind::Desk;
        Self {
            idle: inputs.clone(),
            players: inputs,
            pads: None,
            seats: vec![None; players],
            waiting: Vec::new(),
            sharer: None,
            half: half::Sticks::default(),
            touches: Vec::with_capacity(16),
            flicks: Vec::new(),
            unplugged: None,
            motion: MotionFilter::default(),
            focused: true,
            mouse_looks: false,
            mouse_blocked: false,
            blocked: false,
        }
    }

    /// The same devices for another match. Each of `chosen` goes to the player of its number, and
    /// the pads that are left over fill the seats that are.
    pub(crate) fn reseated(self, players: usize, chosen: &[Source]) -> Self {
        let mut waiting: Vec<_> =
            self.seats.iter().flatten().chain(&self.waiting).copied().collect();
        let mut next = Self { pads: self.pads, focused: self.focused, ..Self::new(players) };
        for (player, source) in chosen.iter().enumerate().take(players) {
            let kind = &mut next.players[player].device.kind;
            match *source {
                Source::HalfKeyboard if player > 0 && next.sharer.is_none() => {
                    (next.sharer, *kind) = (Some(player), Kind::HalfKeyboard);
                }
                Source::Pad(pad) if waiting.contains(&pad) => {
                    waiting.retain(|other| *other != pad);
                    (next.seats[player], *kind) = (Some(pad), Kind::Pad);
                }
                _ => {}
            }
        }
        next.waiting = waiting;
        next.seat_waiting_pads();
        next
    }

    pub(crate) fn open_pads(&mut self) -> Result<(), PadError> {
        if self.pads.is_some() {
            return Ok(());
        }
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

    /// Whether anybody pressed one of `action`'s own controls, blocked or not.
    pub(crate) fn pressed(&self, action: Action) -> bool {
        self.touches.iter().any(|touch| touch.is(action))
    }

    pub(crate) fn touches(&self) -> &[Touch] {
        &self.touches
    }

    /// Each player's pad.
    pub(crate) fn seats(&self) -> &[Option<PadId>] {
        &self.seats
    }

    pub(crate) fn unplugged(&self) -> Option<usize> {
        self.unplugged
    }

    pub(crate) fn set_bindings<'a>(&mut self, bindings: impl Iterator<Item = &'a Bindings>) {
        for (player, (input, own)) in self.players.iter_mut().zip(bindings).enumerate() {
            let shares = player == 0 && self.sharer.is_some();
            input.set_bindings(&if shares { own.avoiding(half::has) } else { *own });
        }
    }

    /// Hides the mouse from the game, while it works a panel.
    pub(crate) fn set_mouse_blocked(&mut self, blocked: bool) {
        if std::mem::replace(&mut self.mouse_blocked, blocked) || blocked {
            self.players[0].lose_mouse();
        }
    }

    /// Hides all input from the game, while a panel covers it.
    pub(crate) fn set_blocked(&mut self, blocked: bool) {
        if self.blocked && !blocked {
            // The click that closed the panel was not meant for the game.
            self.players.iter_mut().for_each(PlayerInput::end_frame);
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
            if let (Kind::Pad, Some(pad), Some(pulse)) = (input.device.kind, seat, pulse) {
                pads.rumble(*pad, *pulse);
            }
        }
    }

    pub(crate) fn end_frame(&mut self) {
        self.players.iter_mut().for_each(PlayerInput::end_frame);
        self.touches.clear();
        self.unplugged = None;
    }

    pub(crate) fn window_event(&mut self, event: &WindowEvent, window_size: DVec2) {
        let desk = &mut self.players[0];
        match *event {
            WindowEvent::KeyboardInput { ref event, is_synthetic: false, .. } => {
                if let PhysicalKey::Code(key) = event.physical_key {
                    self.key_event(key, event.state.is_pressed(), event.repeat);
                }
            }
            WindowEvent::MouseInput { button, state, .. } => {
                let (control, down) = (Control::Mouse(button), state.is_pressed());
                desk.device.kind = Kind::Desk;
                desk.set_button(control, down && !self.mouse_blocked);
                self.touches.extend(down.then(|| Touch::of(Source::Desk, control)));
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
                    desk.release(|control| !control.is_on_pad());
                    desk.pointer = None;
                    self.half = half::Sticks::default();
                    self.sharer.into_iter().for_each(|sharer| self.players[sharer].lose_pad());
                }
            }
            _ => {}
        }
    }

    pub(super) fn key_event(&mut self, key: Key, down: bool, is_repeat: bool) {
        let touch = Touch::of(Source::Desk, Control::Key(key));
        if is_repeat {
            let nav = touch.nav.filter(|nav| !matches!(nav, Nav::Accept | Nav::Back));
            return self.touches.extend(nav.map(|_| Touch { control: None, ..touch }));
        }
        self.touches.extend(down.then_some(touch));
        if let Some(sharer) = self.sharer.map(|player| &mut self.players[player]) {
            if self.half.set(key, down) {
                [sharer.left_stick, sharer.right_stick] = self.half.tilts();
                return;
            }
            if let Some(button) = half::button(key) {
                return sharer.set_button(Control::Pad(button), down);
            }
        }
        self.players[0].device.kind = Kind::Desk;
        self.players[0].set_button(Control::Key(key), down);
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
        self.note_touch(pad, event);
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
                input.lose_pad();
                self.unplugged =
                    self.unplugged.or((input.device.kind == Kind::Pad).then_some(player));
                input.device.kind = if player == 0 { Kind::Desk } else { Kind::None };
                self.seats[player] = None;
                self.seat_waiting_pads();
            }
            PadEvent::Button(button, down) => {
                input.device.kind = Kind::Pad;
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
                    input.device.kind = Kind::Pad;
                }
            }
        }
    }

    fn note_touch(&mut self, pad: PadId, event: PadEvent) {
        let source = Source::Pad(pad);
        match event {
            PadEvent::Button(button, true) => {
                self.touches.push(Touch::of(source, Control::Pad(button)))
            }
            PadEvent::Axis(axis, tilt) if tilt.abs() < FLICK_TILT.1 => {
                self.flicks.retain(|flick| *flick != (pad, axis));
            }
            PadEvent::Axis(axis, tilt)
                if tilt.abs() > FLICK_TILT.0 && !self.flicks.contains(&(pad, axis)) =>
            {
                let ways = match axis {
                    Axis::LeftStickX => [Nav::Left, Nav::Right],
                    Axis::LeftStickY => [Nav::Down, Nav::Up],
                    _ => return,
                };
                self.flicks.push((pad, axis));
                let nav = Some(ways[usize::from(tilt > 0.0)]);
                self.touches.push(Touch { source, control: None, nav });
            }
            _ => {}
        }
    }

    /// The first player has the keyboard, and so is served last.
    fn seat_waiting_pads(&mut self) {
        for player in (1..self.seats.len()).chain([0]) {
            let is_free = self.seats[player].is_none() && self.sharer != Some(player);
            if is_free && !self.waiting.is_empty() {
                self.seats[player] = Some(self.waiting.remove(0));
                if player != 0 {
                    self.players[player].device.kind = Kind::Pad;
                }
            }
        }
    }
}
