//! Turns a player's input into a world-space command, using the view that they last saw.

use glam::{DVec2, Vec3Swizzles};
use sightline_camera::Look;
use sightline_camera::query::Ray;
use sightline_engine::frame::{Requests, Seat};
use sightline_engine::input::{Action, Key, MouseButton, PadButton, PlayerInput};
use sightline_sim::tick::Outcome;

use super::rules::{Command, Enemy, GameEvent, HeroAction, Order, Round};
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

/// The action that each button starts. If two are pressed in one frame, the first listed wins.
const BUTTON_ACTIONS: [(Action, HeroAction); 4] = [
    (DASH, HeroAction::Dash),
    (NOVA, HeroAction::Nova),
    (BOLT, HeroAction::Bolt),
    (STRIKE, HeroAction::Strike),
];

/// The right stick's dead zone for aiming.
const AIM_DEAD_ZONE: f64 = 0.35;
/// Bolts fly horizontally at about this height, so the cursor's ray is intersected with a plane at
/// this height to aim.
const AIM_HEIGHT_M: f64 = 1.0;
/// A click within this distance of an enemy's outline selects it.
const PICK_MARGIN_M: f64 = 0.3;

/// One player's cursor state. The simulation never sees it.
#[derive(Clone, Copy, Default)]
pub(super) struct Controller {
    cursor: Cursor,
    /// The enemy under the cursor, or the one on which a held click began.
    pub(super) hovered: Option<usize>,
}

impl Controller {
    pub(super) fn control(
        &mut self,
        seat: &Seat<'_>,
        round: &Round,
        command: &mut Command,
        requests: &mut Requests,
    ) {
        let input = seat.input;
        let view = &seat.viewport.view;
        panels::offer_restart(input, round.outcome() != Outcome::Running, requests);
        self.rumble(seat.player, round, requests);

        // A pad moves its hero directly, so it needs no cursor.
        self.cursor = Cursor::default();
        if !input.device().has_sticks() && !seat.is_watching {
            self.cursor.update(seat, DVec2::ZERO);
        }
        let ray = self.cursor.ray(view);
        let is_holding = input.held(CLICK) && !input.pressed(CLICK);
        let is_alive = |index: &usize| round.enemies.get(*index).is_some_and(Enemy::can_be_hurt);
        let held = self.hovered.filter(|index| is_holding && is_alive(index));
        self.hovered = held.or_else(|| pick(ray?, round));
        let ground = || Some(Order::MoveTo(ray?.level(0.0)?.xz()));
        let click = input.held(CLICK).then(|| self.hovered.map(Order::Attack).or_else(ground));

        let position = round.heroes[seat.player].position();
        let stick = input.look().stick;
        let stick_aim = (stick.length() > AIM_DEAD_ZONE).then(|| view.basis.direction(stick).xz());
        let hovered = self.hovered.map(|index| round.enemies[index].position());
        let cursor_aim = hovered.or_else(|| Some(ray?.level(AIM_HEIGHT_M)?.xz()));
        let press = BUTTON_ACTIONS.into_iter().find(|(action, _)| input.pressed(*action));
        *command = Command {
            movement: view.basis.direction(input.movement()).xz(),
            order: click.flatten().or(command.order),
            aim: stick_aim.or(cursor_aim.map(|point| point - position)),
            strike: input.held(STRIKE),
            bolt: input.held(BOLT),
            press: press.map(|(_, press)| press).or(command.press),
            drink: command.drink || input.pressed(DRINK),
        };
    }

    fn rumble(&self, local_player: usize, round: &Round, requests: &mut Requests) {
        for event in round.journal.new_events() {
            let (strength, seconds) = match event.kind {
                GameEvent::Hit { player, .. } if player == local_player => (0.2, 0.06),
                GameEvent::Nova { player } if player == local_player => (0.5, 0.25),
                GameEvent::Hurt { player } if player == local_player => (0.7, 0.18),
                GameEvent::BossRoar => (0.8, 0.7),
                _ => continue,
            };
            requests.rumble(local_player, strength, seconds);
        }
    }
}

/// Mouse picking: the first enemy that the ray hits. Each enemy is tested as two spheres.
fn pick(ray: Ray, round: &Round) -> Option<usize> {
    let targetable = round.enemies.iter().enumerate().filter(|(_, it)| it.can_be_hurt());
    let hits = targetable.flat_map(|(index, enemy)| {
        let body = enemy.target();
        let radius_m = enemy.radius_m() + PICK_MARGIN_M;
        let heights = [0.25, 0.7].into_iter();
        heights.filter_map(move |height| Some((index, ray.sphere(body.point(height), radius_m)?)))
    });
    hits.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
}

/// Merges all players' look input. Any player can zoom, and each has an equal share in the camera's
/// lead.
pub(super) fn look(controllers: &[Controller], inputs: &[PlayerInput]) -> Look {
    let mut look = Look::default();
    for (controller, input) in controllers.iter().zip(inputs) {
        let steps = f64::from(input.pressed(ZOOM_IN)) - f64::from(input.pressed(ZOOM_OUT));
        look.zoom += input.look().zoom + steps;
        look.stick += input.look().stick / inputs.len() as f64;
        look.cursor = look.cursor.or(controller.cursor.position());
    }
    look
}
