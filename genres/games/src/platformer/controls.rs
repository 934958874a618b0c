//! From a player's hands to a command, and from what befalls their hero back to their hands.

use sightline_engine::frame::{Requests, Seat};
use sightline_engine::input::{Action, Key, MouseButton, PadButton};
use sightline_sim::tick::Outcome;

use super::rules::{Command, Feat, Happening, Round};
use crate::kit::panels::{self, Hint};

pub(super) const RUN: Hint = Hint::new("Run", "A D", "Left stick");
pub(super) const JUMP: Action =
    Action::new("Jump (hold for height)").key(Key::Space).pad(PadButton::South);
pub(super) const DASH: Action = Action::new("Dash").key(Key::ShiftLeft).pad(PadButton::West);
/// The same two, for a hand on the mouse or a finger on the shoulder buttons.
const ALSO_JUMP: Action = Action::new("Jump").mouse(MouseButton::Left).pad(PadButton::LeftTrigger);
const ALSO_DASH: Action =
    Action::new("Dash").mouse(MouseButton::Right).pad(PadButton::RightTrigger);
const LEFT: Action = Action::new("Left").pad(PadButton::DPadLeft);
const RIGHT: Action = Action::new("Right").pad(PadButton::DPadRight);
pub(super) const ACTIONS: &[Action] = &[JUMP, DASH, ALSO_JUMP, ALSO_DASH];

/// A stick that is pushed half way up as well still runs at full speed, as W with D does.
const FULL_RUN: f64 = 0.7;
/// A landing is felt from this speed.
const HARD_LANDING: f64 = 17.9;

/// Remembers the last journal entry that one player has felt.
#[derive(Clone, Copy, Default)]
pub(super) struct Hands {
    felt: u64,
}

impl Hands {
    pub(super) fn control(
        &mut self,
        seat: &Seat<'_>,
        round: &Round,
        command: &mut Command,
        requests: &mut Requests,
    ) {
        let input = seat.input;
        panels::offer_restart(input, round.outcome != Outcome::Running, requests);
        let pushed = seat.viewport.view.basis.direction(input.movement().with_y(0.0)).x / FULL_RUN;
        let stepped = f64::from(input.held(RIGHT)) - f64::from(input.held(LEFT));
        *command = Command {
            run: (pushed + stepped).clamp(-1.0, 1.0),
            jump: command.jump || input.pressed(JUMP) || input.pressed(ALSO_JUMP),
            jump_held: input.held(JUMP) || input.held(ALSO_JUMP),
            dash: command.dash || input.pressed(DASH) || input.pressed(ALSO_DASH),
        };

        let own = round.journal.unread(&mut self.felt).filter(|entry| entry.what.0 == seat.player);
        for (strength, seconds) in own.filter_map(|entry| rumble(entry.what.1)) {
            requests.rumble(seat.player, strength, seconds);
        }
    }
}

fn rumble(what: Happening) -> Option<(f32, f64)> {
    match what {
        Happening::Did(Feat::Drowned | Feat::Stung) | Happening::Won => Some((0.9, 0.35)),
        Happening::Did(Feat::Sprang | Feat::Stomped) | Happening::Star => Some((0.5, 0.12)),
        Happening::Did(Feat::Dashed) | Happening::Kindled => Some((0.3, 0.1)),
        Happening::Did(Feat::Landed { speed }) if speed > HARD_LANDING => Some((0.2, 0.06)),
        _ => None,
    }
}
