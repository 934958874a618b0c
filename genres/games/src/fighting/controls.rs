//! Converts player input to a world-space command, using the view from the previous frame.

use glam::Vec3Swizzles;
use sightline_engine::frame::{Requests, Seat};
use sightline_engine::input::{Action, Key, MouseButton, PadButton};

use super::rules::{Command, Fight, GameEvent, Press};
use crate::kit::steering::seek;

const LIGHT: Action =
    Action::new("Light").key(Key::KeyJ).mouse(MouseButton::Left).pad(PadButton::West);
const HEAVY: Action =
    Action::new("Heavy").key(Key::KeyK).mouse(MouseButton::Right).pad(PadButton::East);
const BLOCK: Action = Action::new("Block").key(Key::ShiftLeft).pad(PadButton::RightTrigger);
const JUMP: Action = Action::new("Jump").key(Key::Space).pad(PadButton::South);
pub(super) const SUPER: Action = Action::new("Super").key(Key::KeyE).pad(PadButton::RightTrigger2);
pub(super) const ACTIONS: &[Action] = &[LIGHT, HEAVY, BLOCK, JUMP, SUPER];

const PRESSES: [(Action, Press); 4] =
    [(SUPER, Press::Super), (HEAVY, Press::Heavy), (LIGHT, Press::Light), (JUMP, Press::Jump)];
/// The damage that causes the strongest rumble.
const FULL_RUMBLE_DAMAGE: f64 = 16.0;

pub(super) fn command(seat: &Seat<'_>, fight: &Fight, pending: &Command) -> Command {
    let input = seat.input;
    let basis = seat.viewport.view.basis;
    let me = &fight.fighters[seat.player];
    let stick = input.movement();
    let movement = if fight.is_duel() {
        // The camera lags as the line between the fighters turns. Left and right still move along
        // that line.
        let toward = seek(me.feet, fight.fighters[me.opponent].feet, 1.0);
        let right = toward.xz() * toward.dot(basis.right).signum();
        right * stick.x - right.perp() * stick.y
    } else {
        basis.direction(stick).xz()
    };
    let pressed = PRESSES.into_iter().find(|(action, _)| input.pressed(*action));
    let press = pressed.map(|(_, press)| press).or(pending.press);
    Command { movement, block: input.held(BLOCK), press }
}

/// Plays rumble for the new events that involve `player`.
pub(super) fn rumble(requests: &mut Requests, fight: &Fight, player: usize) {
    for event in fight.journal.new_events() {
        let (strength, seconds) = match event.kind {
            GameEvent::Hit { victim, damage, .. } if victim == player => {
                (0.3 + damage / FULL_RUMBLE_DAMAGE, 0.18)
            }
            GameEvent::Hit { attacker, damage, .. } if attacker == player => {
                (0.5 * damage / FULL_RUMBLE_DAMAGE, 0.08)
            }
            GameEvent::Blocked { attacker, victim, .. }
                if player == attacker || player == victim =>
            {
                (0.2, 0.06)
            }
            GameEvent::SuperStarted { attacker } if attacker == player => (0.4, 0.8),
            GameEvent::WallSplat { victim } | GameEvent::KnockedOut { victim }
                if victim == player =>
            {
                (1.0, 0.4)
            }
            _ => continue,
        };
        requests.rumble(player, strength.min(1.0) as f32, seconds);
    }
}
