//! From a player's hands, and the view that they last saw, to a command in world space.

use glam::Vec3Swizzles;
use sightline_engine::frame::{Requests, Seat};
use sightline_engine::input::{Action, Key, MouseButton, PadButton};

use super::rules::{Bout, Command, Happening, Press};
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
/// The damage that shakes a pad as hard as it goes.
const HARDEST: f64 = 16.0;

pub(super) fn command(seat: &Seat<'_>, bout: &Bout, waiting: &Command) -> Command {
    let (input, basis, me) = (seat.input, seat.viewport.view.basis, &bout.fighters[seat.player]);
    let stick = input.movement();
    let movement = if bout.is_duel() {
        // The camera trails the line as it turns. Left and right mean along it all the same.
        let toward = seek(me.feet, bout.fighters[me.foe].feet, 1.0);
        let right = toward.xz() * toward.dot(basis.right).signum();
        right * stick.x - right.perp() * stick.y
    } else {
        basis.direction(stick).xz()
    };
    let pressed = PRESSES.into_iter().find(|(action, _)| input.pressed(*action));
    let press = pressed.map(|(_, press)| press).or(waiting.press);
    Command { movement, block: input.held(BLOCK), press }
}

/// Lets `player` feel what has happened to them since journal entry `felt`.
pub(super) fn rumble(requests: &mut Requests, bout: &Bout, player: usize, felt: u64) {
    for entry in bout.journal.since(felt) {
        let (strength, seconds) = match entry.what {
            Happening::Hit { on, damage, .. } if on == player => (0.3 + damage / HARDEST, 0.18),
            Happening::Hit { by, damage, .. } if by == player => (0.5 * damage / HARDEST, 0.08),
            Happening::Blocked { by, on, .. } if player == by || player == on => (0.2, 0.06),
            Happening::Charged { by } if by == player => (0.4, 0.8),
            Happening::Slammed { on } | Happening::KnockedOut { on } if on == player => (1.0, 0.4),
            _ => continue,
        };
        requests.rumble(player, strength.min(1.0) as f32, seconds);
    }
}
