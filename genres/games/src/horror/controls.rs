//! From a player's hands to a command, by either of the two schemes that fixed cameras have bred.
//!
//! Camera-relative, the stick leads along the view's basis, which the brain holds through a cut.
//! On tank controls it turns and drives the guest, and no view comes into it.

use glam::DVec2;
use sightline_camera::Look;
use sightline_engine::frame::{Requests, Seat};
use sightline_engine::input::{Action, Key, MouseButton, PadButton, PlayerInput};
use sightline_sim::tick::{Moment, Outcome};

use super::rules::{Command, Happening, Night, Round};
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

/// The mouse stands in for a stick: this many counts push it all the way, and it returns in this time.
const MOUSE_COUNTS: f64 = 120.0;
const MOUSE_RETURN_S: f64 = 1.5;
/// An aim that is pushed less than this is at rest.
const AIM_DEAD_ZONE: f64 = 0.3;
/// Above this dread, the pad beats like a heart.
const PULSE_DREAD: f64 = 0.2;

/// One player's choice of scheme, and what their hands have felt. The simulation never sees it.
#[derive(Clone, Copy, Default)]
pub(super) struct Hands {
    pub(super) tank: bool,
    /// The mouse as a stick.
    sweep: DVec2,
    /// A round, and the last entry of its journal that was felt.
    felt: (u32, u64),
}

impl Hands {
    pub(super) fn new(tank: bool) -> Self {
        Self { tank, ..Self::default() }
    }

    pub(super) fn control(
        &mut self,
        seat: &Seat<'_>,
        moment: &Moment<'_, Night>,
        command: &mut Command,
        requests: &mut Requests,
    ) {
        let (input, basis, round) = (seat.input, seat.viewport.view.basis, moment.snapshot);
        panels::offer_restart(input, round.outcome != Outcome::Running, requests);
        self.tank ^= input.pressed(SCHEME);
        if self.felt.0 != moment.round {
            self.felt = (moment.round, 0);
        }
        self.rumble(seat.player, round, requests);

        let (look, stick) = (input.look(), input.movement());
        self.sweep = self.sweep.move_towards(DVec2::ZERO, moment.game_dt_s / MOUSE_RETURN_S);
        self.sweep =
            (self.sweep + look.mouse * DVec2::new(1.0, -1.0) / MOUSE_COUNTS).clamp_length_max(1.0);
        let aim = [look.stick, self.sweep].into_iter().find(|aim| aim.length() > AIM_DEAD_ZONE);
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

    /// Nobody turns these cameras. The brain is told only of the stick whose heading it must hold.
    pub(super) fn look(&self, input: &PlayerInput) -> Look {
        let mut look = Look::default();
        look.movement = if self.tank { DVec2::ZERO } else { input.movement() };
        look
    }

    fn rumble(&mut self, player: usize, round: &Round, requests: &mut Requests) {
        for entry in round.journal.unread(&mut self.felt.1) {
            let (strength, seconds) = match entry.what {
                Happening::Seized { player: who } if who == player => (1.0, 1.2),
                Happening::Revealed => (0.7, 1.0),
                Happening::Banished => (0.5, 0.4),
                Happening::Unlocked { player: who } if who == player => (0.3, 0.3),
                _ => continue,
            };
            requests.rumble(player, strength, seconds);
        }
        if round.dread[player] > PULSE_DREAD && round.heartbeat() > 0.6 {
            requests.rumble(player, 0.45 * round.dread[player] as f32, 0.05);
        }
    }
}
