//! Routes device events to players, and queues presses for menus.
//!
//! A press can change which menu, page or row receives the next press, and a slow frame can collect
//! several. So presses are queued in order. While a menu has the input, each frame gets one. During
//! play, a frame gets them all, up to and including the first press of a pause button.

use gilrs::Axis;
use glam::DVec2;
use winit::event::{DeviceEvent, MouseScrollDelta, WindowEvent};
use winit::keyboard::{Key as LogicalKey, PhysicalKey};
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;

use super::action::Action;
use super::bindings::Bindings;
use super::control::{Control, Key};
use super::device::Kind;
use super::mouse_motion::MotionFilter;
use super::pads::{PadError, PadEvent, PadId, Pads};
use super::player::PlayerInput;
use super::press::{Nav, Press, Source};
use super::tracking::{Pulse, Tracking};
use super::{half_keyboard, layout};

/// A touchpad scrolls in pixels. This many count as one wheel step.
const PIXELS_PER_WHEEL_STEP: f64 = 40.0;
/// A stick must tilt this far to make the pad the active device, since a resting stick is noisy.
const ACTIVE_TILT: f64 = 0.3;
/// A stick flick moves a menu's selection once. It starts past this tilt.
const FLICK_START_TILT: f64 = 0.6;
/// The flick ends when the stick returns within this tilt. The gap is hysteresis.
const FLICK_END_TILT: f64 = 0.3;

/// Every input device, and the player that it is assigned to.
pub(crate) struct Devices {
    players: Vec<PlayerInput>,
    /// The neutral input that the game reads while a menu has the real input.
    neutral: Vec<PlayerInput>,
    pads: Option<Pads>,
    /// Each player's pad.
    player_pads: Vec<Option<PadId>>,
    /// Pads with no free player, in the order in which they were connected.
    spare_pads: Vec<PadId>,
    /// The player who has the right half of the keyboard.
    half_keyboard_player: Option<usize>,
    half_keyboard_sticks: half_keyboard::Sticks,
    /// Presses that no frame has consumed yet, oldest first.
    queue: Vec<Press>,
    /// Whether a menu had the input in the last frame. It starts true, since a run may open with one.
    one_press_per_frame: bool,
    /// The stick axes that are in mid-flick.
    flicks: Vec<(PadId, Axis)>,
    /// A player whose active pad was unplugged in this frame.
    unplugged: Option<usize>,
    motion: MotionFilter,
    focused: bool,
    mouse_looks: bool,
    mouse_blocked: bool,
    blocked: bool,
}

impl Devices {
    /// Player 1 gets the keyboard and mouse. No pads are open yet.
    pub(crate) fn new(players: usize) -> Self {
        let mut inputs = vec![PlayerInput::default(); players];
        inputs[0].device.kind = Kind::KeyboardMouse;
        Self {
            neutral: inputs.clone(),
            players: inputs,
            pads: None,
            player_pads: vec![None; players],
            spare_pads: Vec::new(),
            half_keyboard_player: None,
            half_keyboard_sticks: half_keyboard::Sticks::default(),
            queue: Vec::with_capacity(16),
            one_press_per_frame: true,
            flicks: Vec::new(),
            unplugged: None,
            motion: MotionFilter::default(),
            focused: true,
            mouse_looks: false,
            mouse_blocked: false,
            blocked: false,
        }
    }

    /// Assigns the same devices for a new match. Player `i` gets `chosen[i]`, and the remaining
    /// pads go to the remaining players.
    pub(crate) fn reassigned(self, players: usize, chosen: &[Source]) -> Self {
        let mut spare_pads: Vec<_> =
            self.player_pads.iter().flatten().chain(&self.spare_pads).copied().collect();
        let mut next = Self { pads: self.pads, focused: self.focused, ..Self::new(players) };
        for (player, source) in chosen.iter().enumerate().take(players) {
            let device = &mut next.players[player].device;
            match *source {
                Source::HalfKeyboard if player > 0 && next.half_keyboard_player.is_none() => {
                    next.half_keyboard_player = Some(player);
                    device.kind = Kind::HalfKeyboard;
                }
                Source::Pad(pad) if spare_pads.contains(&pad) => {
                    spare_pads.retain(|other| *other != pad);
                    next.player_pads[player] = Some(pad);
                    device.kind = Kind::Pad;
                }
                _ => {}
            }
        }
        next.spare_pads = spare_pads;
        next.assign_spare_pads();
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

    /// Each player's input since [`end_frame`](Self::end_frame), or neutral input while blocked.
    pub(crate) fn players(&self) -> &[PlayerInput] {
        if self.blocked { &self.neutral } else { &self.players }
    }

    /// Whether one of this frame's presses is a default binding of `action`. Works while blocked.
    pub(crate) fn pressed(&self, action: Action) -> bool {
        self.presses().iter().any(|press| press.is(action))
    }

    /// This frame's presses. The rest of the queue waits for later frames.
    pub(crate) fn presses(&self) -> &[Press] {
        let ends_frame = |press: &Press| self.one_press_per_frame || press.is_pause_button();
        match self.queue.iter().position(ends_frame) {
            Some(last) => &self.queue[..=last],
            None => &self.queue,
        }
    }

    /// Each player's pad.
    pub(crate) fn player_pads(&self) -> &[Option<PadId>] {
        &self.player_pads
    }

    pub(crate) fn unplugged(&self) -> Option<usize> {
        self.unplugged
    }

    pub(crate) fn set_bindings<'a>(&mut self, bindings: impl Iterator<Item = &'a Bindings>) {
        for (player, (input, bindings)) in self.players.iter_mut().zip(bindings).enumerate() {
            let shares = player == 0 && self.half_keyboard_player.is_some();
            input.set_bindings(&if shares {
                bindings.without_conflicts(half_keyboard::contains)
            } else {
                *bindings
            });
        }
    }

    /// Hides the mouse from the game while a panel uses it.
    pub(crate) fn set_mouse_blocked(&mut self, blocked: bool) {
        if std::mem::replace(&mut self.mouse_blocked, blocked) || blocked {
            self.players[0].clear_mouse();
        }
    }

    /// Hides all input from the game while a menu is open.
    pub(crate) fn set_blocked(&mut self, blocked: bool) {
        if self.blocked && !blocked {
            // The click that closed the panel was not meant for the game.
            self.players.iter_mut().for_each(PlayerInput::end_frame);
        }
        self.blocked = blocked;
        for (neutral, player) in self.neutral.iter_mut().zip(&self.players) {
            neutral.device = player.device;
        }
    }

    /// Switches the mouse between camera look input and a pointer.
    pub(crate) fn set_mouse_looks(&mut self, looks: bool) {
        self.mouse_looks = looks;
        if looks {
            self.players[0].pointer = None;
        }
    }

    /// Sets whether the platform sends each mouse motion report twice.
    pub(crate) fn set_duplicate_motion(&mut self, duplicates: bool) {
        self.motion.duplicates = duplicates;
    }

    /// The headset belongs to player 1. Tracking is never blocked, or the view would freeze in the
    /// headset.
    pub(crate) fn set_tracking(&mut self, tracking: Option<Tracking>) {
        self.players[0].tracking = tracking;
        self.neutral[0].tracking = tracking;
    }

    pub(crate) fn is_focused(&self) -> bool {
        self.focused
    }

    pub(crate) fn poll_pads(&mut self) {
        while let Some((pad, event)) = self.pads.as_mut().and_then(Pads::poll) {
            self.pad_event(pad, event);
        }
    }

    /// Starts each player's rumble, if their pad is their active device.
    pub(crate) fn rumble(&mut self, pulses: &[Option<Pulse>]) {
        let Some(pads) = &mut self.pads else { return };
        for ((input, assigned), pulse) in self.players.iter().zip(&self.player_pads).zip(pulses) {
            if let (Kind::Pad, Some(pad), Some(pulse)) = (input.device.kind, assigned, pulse) {
                pads.rumble(*pad, *pulse);
            }
        }
    }

    pub(crate) fn end_frame(&mut self) {
        self.players.iter_mut().for_each(PlayerInput::end_frame);
        let consumed = self.presses().len();
        self.queue.drain(..consumed);
        self.one_press_per_frame = self.blocked;
        self.unplugged = None;
    }

    pub(crate) fn window_event(&mut self, event: &WindowEvent, window_size: DVec2) {
        let first_player = &mut self.players[0];
        match *event {
            WindowEvent::KeyboardInput { ref event, is_synthetic: false, .. } => {
                if let PhysicalKey::Code(key) = event.physical_key {
                    // The player may have changed the layout since the window opened.
                    if let LogicalKey::Character(text) = event.key_without_modifiers()
                        && let Ok(character) = text.parse()
                    {
                        layout::set_character(key, character);
                    }
                    self.key_event(key, event.state.is_pressed(), event.repeat);
                }
            }
            WindowEvent::MouseInput { button, state, .. } => {
                let (control, down) = (Control::Mouse(button), state.is_pressed());
                first_player.device.kind = Kind::KeyboardMouse;
                first_player.set_button(control, down && !self.mouse_blocked);
                if down {
                    self.queue.push(Press::new(Source::KeyboardMouse, control));
                }
            }
            WindowEvent::MouseWheel { delta, .. } => {
                first_player.wheel_steps += match delta {
                    MouseScrollDelta::LineDelta(_, lines) => lines.into(),
                    MouseScrollDelta::PixelDelta(pixels) => pixels.y / PIXELS_PER_WHEEL_STEP,
                };
            }
            WindowEvent::CursorMoved { position, .. } if self.focused && !self.mouse_looks => {
                // A drag goes on reporting positions after it has left the window.
                let at = DVec2::new(position.x, position.y) / window_size;
                first_player.pointer = (at == at.clamp(DVec2::ZERO, DVec2::ONE)).then_some(at);
            }
            WindowEvent::CursorLeft { .. } => first_player.pointer = None,
            WindowEvent::Focused(focused) => {
                self.focused = focused;
                if !focused {
                    // The release events will go to another window.
                    first_player.release(|control| !control.is_on_pad());
                    first_player.pointer = None;
                    self.half_keyboard_sticks = half_keyboard::Sticks::default();
                    if let Some(half_keyboard_player) = self.half_keyboard_player {
                        self.players[half_keyboard_player].clear_pad();
                    }
                }
            }
            _ => {}
        }
    }

    pub(super) fn key_event(&mut self, key: Key, down: bool, is_repeat: bool) {
        let press = Press::new(Source::KeyboardMouse, Control::Key(key));
        if is_repeat {
            let is_direction = press.nav.is_some_and(|nav| !matches!(nav, Nav::Accept | Nav::Back));
            // Queued repeats would keep moving the selection after the key is released.
            if is_direction && self.queue.is_empty() {
                self.queue.push(Press { control: None, ..press });
            }
            return;
        }
        if down {
            self.queue.push(press);
        }
        if let Some(half_keyboard_player) =
            self.half_keyboard_player.map(|player| &mut self.players[player])
        {
            if self.half_keyboard_sticks.set(key, down) {
                half_keyboard_player.sticks = self.half_keyboard_sticks.tilts();
                return;
            }
            if let Some(button) = half_keyboard::button(key) {
                half_keyboard_player.set_button(Control::Pad(button), down);
                return;
            }
        }
        self.players[0].device.kind = Kind::KeyboardMouse;
        self.players[0].set_button(Control::Key(key), down);
    }

    /// Handles raw mouse motion. The per-axis `Motion` events repeat it, and are ignored.
    pub(crate) fn device_event(&mut self, event: &DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta } = *event {
            let counts = self.motion.counts(delta.into());
            if self.focused && self.mouse_looks {
                self.players[0].mouse_counts += counts;
            }
        }
    }

    pub(super) fn pad_event(&mut self, pad: PadId, event: PadEvent) {
        self.queue_pad_press(pad, event);
        let Some(player) = self.player_pads.iter().position(|&assigned| assigned == Some(pad))
        else {
            self.spare_pads.retain(|&spare_pads| spare_pads != pad);
            if !matches!(event, PadEvent::Disconnected) {
                self.spare_pads.push(pad);
                self.assign_spare_pads();
            }
            return;
        };
        let input = &mut self.players[player];
        match event {
            PadEvent::Connected => {}
            PadEvent::Disconnected => {
                input.clear_pad();
                self.unplugged =
                    self.unplugged.or((input.device.kind == Kind::Pad).then_some(player));
                input.device.kind = if player == 0 { Kind::KeyboardMouse } else { Kind::None };
                self.player_pads[player] = None;
                self.assign_spare_pads();
            }
            PadEvent::Button(button, down) => {
                input.device.kind = Kind::Pad;
                input.set_button(Control::Pad(button), down);
            }
            PadEvent::Pull(button, pull) => input.set_pull(button, pull),
            PadEvent::Axis(axis, tilt) => {
                match axis {
                    Axis::LeftStickX => input.sticks[0].x = tilt,
                    Axis::LeftStickY => input.sticks[0].y = tilt,
                    Axis::RightStickX => input.sticks[1].x = tilt,
                    Axis::RightStickY => input.sticks[1].y = tilt,
                    _ => return,
                }
                if tilt.abs() > ACTIVE_TILT {
                    input.device.kind = Kind::Pad;
                }
            }
        }
    }

    fn queue_pad_press(&mut self, pad: PadId, event: PadEvent) {
        let source = Source::Pad(pad);
        match event {
            PadEvent::Button(button, true) => {
                self.queue.push(Press::new(source, Control::Pad(button)));
            }
            PadEvent::Axis(axis, tilt) if tilt.abs() < FLICK_END_TILT => {
                self.flicks.retain(|flick| *flick != (pad, axis));
            }
            PadEvent::Axis(axis, tilt)
                if tilt.abs() > FLICK_START_TILT && !self.flicks.contains(&(pad, axis)) =>
            {
                let directions = match axis {
                    Axis::LeftStickX => [Nav::Left, Nav::Right],
                    Axis::LeftStickY => [Nav::Down, Nav::Up],
                    _ => return,
                };
                self.flicks.push((pad, axis));
                let nav = Some(directions[usize::from(tilt > 0.0)]);
                self.queue.push(Press { source, control: None, nav });
            }
            _ => {}
        }
    }

    /// Player 1 has the keyboard, and so gets a pad last.
    fn assign_spare_pads(&mut self) {
        for player in (1..self.player_pads.len()).chain([0]) {
            let is_free =
                self.player_pads[player].is_none() && self.half_keyboard_player != Some(player);
            if is_free && !self.spare_pads.is_empty() {
                self.player_pads[player] = Some(self.spare_pads.remove(0));
                if player != 0 {
                    self.players[player].device.kind = Kind::Pad;
                }
            }
        }
    }
}
