//! Converts player input to a command, and the hero's events to rumble.

use sightline_engine::frame::{Requests, Seat};
use sightline_engine::input::{Action, Key, MouseButton, PadButton};
use sightline_sim::tick::Outcome;

use super::rules::{BodyEvent, Command, GameEvent, Round};
use crate::kit::panels::{self, Hint};

pub(super) const RUN: Hint = Hint::new("Run", "A D", "Left stick");
pub(super) const JUMP: Action =
    Action::new("Jump (hold for height)").key(Key::Space).pad(PadButton::South);
pub(super) const DASH: Action = Action::new("Dash").key(Key::ShiftLeft).pad(PadButton::West);
/// Alternative bindings, for the mouse and the shoulder buttons.
const ALSO_JUMP: Action = Action::new("Jump").mouse(MouseButton::Left).pad(PadButton::LeftTrigger);
const ALSO_DASH: Action =
    Action::new("Dash").mouse(MouseButton::Right).pad(PadButton::RightTrigger);
const LEFT: Action = Action::new("Left").pad(PadButton::DPadLeft);
const RIGHT: Action = Action::new("Right").pad(PadButton::DPadRight);
pub(super) const ACTIONS: &[Action] = &[JUMP, DASH, ALSO_JUMP, ALSO_DASH];

/// The horizontal stick deflection for full speed. A diagonal (or W with D) still runs at full
/// speed.
const FULL_RUN: f64 = 0.7;
/// Landings faster than this cause rumble.
const HARD_LANDING: f64 = 17.9;

pub(super) fn control(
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

    let own = round.journal.new_events().filter(|event| event.kind.player == seat.player);
    for (strength, seconds) in own.filter_map(|event| rumble(event.kind.event)) {
        requests.rumble(seat.player, strength, seconds);
    }
}

fn rumble(what: GameEvent) -> Option<(f32, f64)> {
    match what {
        GameEvent::Body(BodyEvent::Drowned | BodyEvent::Killed) | GameEvent::Won => {
            Some((0.9, 0.35))
        }
        GameEvent::Body(BodyEvent::SpringLaunched | BodyEvent::Stomped) | GameEvent::Star => {
            Some((0.5, 0.12))
        }
        GameEvent::Body(BodyEvent::Dashed) | GameEvent::CheckpointReached => Some((0.3, 0.1)),
        GameEvent::Body(BodyEvent::Landed { speed }) if speed > HARD_LANDING => Some((0.2, 0.06)),
        _ => None,
    }
}
