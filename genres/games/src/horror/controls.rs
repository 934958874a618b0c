//! Converts player input to a command, with either of the two control schemes used with fixed
//! cameras.
//!
//! - Camera-relative: the stick moves along the view's movement basis. The brain holds that basis
//!   across a cut while the stick is held.
//! - Tank controls: the stick turns the character and drives it forward. The view is not used.

use glam::DVec2;
use sightline_camera::Look;
use sightline_engine::frame::{Requests, Seat};
use sightline_engine::input::{Action, Key, MouseButton, PadButton, PlayerInput};
use sightline_sim::tick::{Moment, Outcome};

use super::rules::{Command, GameEvent, HorrorRules, Round};
use crate::kit::panels;
use crate::kit::steering::Ground;

pub(super) const RUN: Action = Action::new("Run").key(Key::ShiftLeft).pad(PadButton::LeftTrigger);
pub(super) const ACT: Action =
    Action::new("Use").key(Key::KeyE).mouse(MouseButton::Left).pad(PadButton::South);
pub(super) const FLARE: Action =
    Action::new("Flare").key(Key::Space).mouse(MouseButton::Right).pad(PadButton::RightTrigger2);
pub(super) const TORCH: Action = Action::new("Torch").key(Key::KeyF).pad(PadButton::West);
pub(super) const SCHEME: Action = Action::new("Tank controls").key(Key::KeyT).pad(PadButton::East);
pub(super) const ACTIONS: &[Action] = &[RUN, ACT, FLARE, TORCH, SCHEME];

/// The mouse emulates a stick: this many counts give full deflection, which recentres in this time.
const MOUSE_COUNTS: f64 = 120.0;
const MOUSE_RETURN_S: f64 = 1.5;
/// Aim input below this magnitude is ignored.
const AIM_DEAD_ZONE: f64 = 0.3;
/// Above this dread, the gamepad rumbles with a heartbeat.
const HEARTBEAT_DREAD: f64 = 0.2;

/// One player's control scheme and mouse state. These are not simulation state.
#[derive(Clone, Copy, Default)]
pub(super) struct Controller {
    pub(super) tank: bool,
    /// The mouse's emulated stick position.
    mouse_stick: DVec2,
}

impl Controller {
    pub(super) fn new(tank: bool) -> Self {
        Self { tank, ..Self::default() }
    }

    pub(super) fn control(
        &mut self,
        seat: &Seat<'_>,
        moment: &Moment<'_, HorrorRules>,
        command: &mut Command,
        requests: &mut Requests,
    ) {
        let input = seat.input;
        let basis = seat.viewport.view.basis;
        let round = moment.snapshot;
        panels::offer_restart(input, round.outcome != Outcome::Running, requests);
        self.tank ^= input.pressed(SCHEME);

        rumble(seat.player, round, requests);

        let look = input.look();
        let stick = input.movement();
        self.mouse_stick =
            self.mouse_stick.move_towards(DVec2::ZERO, moment.game_dt_s / MOUSE_RETURN_S);
        self.mouse_stick = (self.mouse_stick + look.mouse * DVec2::new(1.0, -1.0) / MOUSE_COUNTS)
            .clamp_length_max(1.0);
        let aim =
            [look.stick, self.mouse_stick].into_iter().find(|aim| aim.length() > AIM_DEAD_ZONE);
        *command = Command {
            movement: if self.tank { stick } else { basis.direction(stick).flat() },
            tank: self.tank,
            aim: basis.direction(aim.unwrap_or_default()).flat(),
            run: input.held(RUN),
            flare: input.held(FLARE),
            switch_torch: command.switch_torch != input.pressed(TORCH),
            act: command.act || input.pressed(ACT),
        };
    }

    /// The player cannot turn these cameras. The brain gets only the movement stick, to hold its
    /// heading across cuts.
    pub(super) fn look(&self, input: &PlayerInput) -> Look {
        let mut look = Look::default();
        look.movement = if self.tank { DVec2::ZERO } else { input.movement() };
        look
    }
}

/// Plays rumble for new events, and a heartbeat while the stalker is near.
fn rumble(player: usize, round: &Round, requests: &mut Requests) {
    for event in round.journal.new_events() {
        let (strength, seconds) = match event.kind {
            GameEvent::Seized { player: who } if who == player => (1.0, 1.2),
            GameEvent::StalkerRevealed => (0.7, 1.0),
            GameEvent::StalkerRepelled => (0.5, 0.4),
            GameEvent::DoorUnlocked { player: who } if who == player => (0.3, 0.3),
            _ => continue,
        };
        requests.rumble(player, strength, seconds);
    }
    if round.dread[player] > HEARTBEAT_DREAD && round.heartbeat() > 0.6 {
        requests.rumble(player, 0.45 * round.dread[player] as f32, 0.05);
    }
}
