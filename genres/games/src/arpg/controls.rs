//! From a player's hands, and the view that they last saw, to a command in world space.

use glam::{DVec2, Vec3Swizzles};
use sightline_camera::Look;
use sightline_camera::query::Ray;
use sightline_engine::frame::{Requests, Seat};
use sightline_engine::input::{Action, Key, MouseButton, PadButton, PlayerInput};
use sightline_sim::tick::Outcome;

use super::rules::{Command, Deed, Happening, Monster, Order, Round};
use crate::kit::cursor::Cursor;
use crate::kit::panels;

const CLICK: Action = Action::new("Go, or attack").mouse(MouseButton::Left);
pub(super) const STRIKE: Action = Action::new("Strike").key(Key::KeyF).pad(PadButton::West);
pub(super) const BOLT: Action =
    Action::new("Bolt").key(Key::KeyC).mouse(MouseButton::Right).pad(PadButton::RightTrigger2);
pub(super) const NOVA: Action = Action::new("Nova").key(Key::KeyE).pad(PadButton::East);
pub(super) const DASH: Action = Action::new("Dash").key(Key::Space).pad(PadButton::South);
pub(super) const DRINK: Action = Action::new("Potion").key(Key::KeyQ).pad(PadButton::LeftTrigger);
pub(super) const LENS: Action = Action::new("Lens").key(Key::KeyL).pad(PadButton::RightThumb);
const ZOOM_IN: Action = Action::new("Zoom in").key(Key::Equal).pad(PadButton::DPadUp);
const ZOOM_OUT: Action = Action::new("Zoom out").key(Key::Minus).pad(PadButton::DPadDown);
pub(super) const ACTIONS: &[Action] =
    &[CLICK, STRIKE, BOLT, NOVA, DASH, DRINK, LENS, ZOOM_IN, ZOOM_OUT];

/// The deed that each button asks for. Of two in one frame, the earlier wins.
const PRESSES: [(Action, Deed); 4] =
    [(DASH, Deed::Dash), (NOVA, Deed::Nova), (BOLT, Deed::Bolt), (STRIKE, Deed::Strike)];

/// The right stick aims once it is pushed this far.
const AIMING_TILT: f64 = 0.35;
/// Bolts fly level, so a cursor aims at what it covers at about their height.
const AIM_HEIGHT_M: f64 = 1.0;
/// A click this near a monster's outline counts as on it.
const FORGIVENESS_M: f64 = 0.3;

/// One player's pointer. The simulation never sees it.
#[derive(Clone, Copy, Default)]
pub(super) struct Hands {
    cursor: Cursor,
    /// The monster under the cursor, or the one that a held click began on.
    pub(super) hovered: Option<usize>,
    /// The last journal entry that the pad has shaken for.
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
        let (input, view) = (seat.input, &seat.viewport.view);
        panels::offer_restart(input, round.outcome() != Outcome::Running, requests);
        self.rumble(seat.player, round, requests);

        // A pad moves its hero directly, so it needs no cursor.
        self.cursor = Cursor::default();
        if !input.device().has_sticks() && !seat.is_watching {
            self.cursor.update(seat, DVec2::ZERO);
        }
        let ray = self.cursor.ray(view);
        let is_holding = input.held(CLICK) && !input.pressed(CLICK);
        let is_alive = |index: &usize| round.monsters.get(*index).is_some_and(Monster::can_be_hurt);
        let held = self.hovered.filter(|index| is_holding && is_alive(index));
        self.hovered = held.or_else(|| pick(ray?, round));
        let ground = || Some(Order::Go(ray?.level(0.0)?.xz()));
        let click = input.held(CLICK).then(|| self.hovered.map(Order::Hunt).or_else(ground));

        let (at, stick) = (round.heroes[seat.player].at(), input.look().stick);
        let pushed = (stick.length() > AIMING_TILT).then(|| view.basis.direction(stick).xz());
        let hovered = self.hovered.map(|index| round.monsters[index].at());
        let pointed = hovered.or_else(|| Some(ray?.level(AIM_HEIGHT_M)?.xz()));
        let press = PRESSES.into_iter().find(|(action, _)| input.pressed(*action));
        *command = Command {
            movement: view.basis.direction(input.movement()).xz(),
            order: click.flatten().or(command.order),
            aim: pushed.or(pointed.map(|point| point - at)),
            strike: input.held(STRIKE),
            bolt: input.held(BOLT),
            press: press.map(|(_, press)| press).or(command.press),
            drink: command.drink || input.pressed(DRINK),
        };
    }

    fn rumble(&mut self, own: usize, round: &Round, requests: &mut Requests) {
        for entry in round.journal.unread(&mut self.felt) {
            let (strength, seconds) = match entry.what {
                Happening::Hit { player, .. } if player == own => (0.2, 0.06),
                Happening::Nova { player } if player == own => (0.5, 0.25),
                Happening::Hurt { player } if player == own => (0.7, 0.18),
                Happening::Roared => (0.8, 0.7),
                _ => continue,
            };
            requests.rumble(own, strength, seconds);
        }
    }
}

/// The nearest monster that a ray passes through.
fn pick(ray: Ray, round: &Round) -> Option<usize> {
    let open = round.monsters.iter().enumerate().filter(|(_, it)| it.can_be_hurt());
    let met = open.flat_map(|(index, monster)| {
        let (body, radius_m) = (monster.target(), monster.radius_m() + FORGIVENESS_M);
        let balls = [0.25, 0.7].into_iter();
        balls.filter_map(move |part| Some((index, ray.sphere(body.point(part), radius_m)?)))
    });
    met.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
}

/// Everyone's camera input as one: any player may zoom, and each has an equal share in the lead.
pub(super) fn look(hands: &[Hands], inputs: &[PlayerInput]) -> Look {
    let mut look = Look::default();
    for (hands, input) in hands.iter().zip(inputs) {
        let steps = f64::from(input.pressed(ZOOM_IN)) - f64::from(input.pressed(ZOOM_OUT));
        look.zoom += input.look().zoom + steps;
        look.stick += input.look().stick / inputs.len() as f64;
        look.cursor = look.cursor.or(hands.cursor.at());
    }
    look
}
