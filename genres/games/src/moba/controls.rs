//! Turns a player's cursor into a world-space command, using the view that they last saw.

use glam::{DVec2, Vec3Swizzles};
use sightline_camera::query::Ray;
use sightline_camera::{Look, View};
use sightline_engine::frame::{Requests, Seat};
use sightline_engine::input::{Action, Key, MouseButton, PadButton, PlayerInput};

use super::rules::{Command, GameEvent, HERO_COUNT, Layout, Order, Round, Team};
use crate::kit::cursor::Cursor;
use crate::kit::minimap::Minimap;
use crate::kit::panels;

pub(super) const MOVE_OR_ATTACK: Action =
    Action::new("Move or attack").mouse(MouseButton::Right).pad(PadButton::RightTrigger2);
/// Hold to aim, and release to cast.
pub(super) const CASTS: [Action; 2] = [
    Action::new("Lance").key(Key::KeyQ).pad(PadButton::RightTrigger),
    Action::new("Starfall").key(Key::KeyE).pad(PadButton::LeftTrigger),
];
pub(super) const MODE: Action = Action::new("Camera mode").key(Key::KeyC).pad(PadButton::DPadUp);
pub(super) const CENTER: Action = Action::new("Centre").key(Key::Space).pad(PadButton::South);
pub(super) const PEEK: Action =
    Action::new("Peek at the map").mouse(MouseButton::Left).pad(PadButton::LeftTrigger2);
pub(super) const ALLY: Action = Action::new("Follow an ally").key(Key::Tab).pad(PadButton::West);
pub(super) const DIRECTOR: Action = Action::new("Director").key(Key::KeyV).pad(PadButton::DPadDown);
const DRAG: Action = Action::new("Drag the view").mouse(MouseButton::Middle).pad(PadButton::East);
pub(super) const ACTIONS: &[Action] =
    &[MOVE_OR_ATTACK, CASTS[0], CASTS[1], MODE, CENTER, PEEK, ALLY, DIRECTOR, DRAG];

pub(super) const MINIMAP: Minimap = Minimap::new(
    DVec2::splat(-Layout::HALF_EXTENT_M - 2.0),
    DVec2::splat(Layout::HALF_EXTENT_M + 2.0),
    150.0,
);

/// Mouse picking adds this to each unit's radius, so that an imprecise click still hits.
const PICK_MARGIN_M: f64 = 0.45;
/// Stick movement is sent as a move order to a point this far ahead.
const STICK_LEAD_M: f64 = 1.2;

/// How the camera follows the hero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum CameraMode {
    #[default]
    Locked,
    SemiLocked,
    Free,
}

/// One player's camera requests and cursor state. The simulation never sees them.
#[derive(Clone, Default)]
pub(super) struct Controller {
    pub(super) is_spectating: bool,
    pub(super) cursor: Cursor,
    pub(super) mode: CameraMode,
    pub(super) is_centering: bool,
    pub(super) is_dragging: bool,
    pub(super) is_directed: bool,
    /// The map position that the player is peeking at, by holding a click on the minimap.
    pub(super) peek: Option<DVec2>,
    /// The hero to follow instead of the player's own.
    pub(super) ally: Option<usize>,
    /// Whether each ability is being aimed.
    pub(super) is_aiming: [bool; 2],
    /// The ground position under the cursor.
    pub(super) ground: Option<DVec2>,
    /// The slot of the enemy under the cursor.
    pub(super) hovered: Option<usize>,
    /// The map position under the cursor, while the cursor is on the minimap.
    on_map: Option<DVec2>,
    ally_presses: usize,
}

impl Controller {
    pub(super) fn new(is_spectating: bool) -> Self {
        Self { is_spectating, is_directed: is_spectating, ..Self::default() }
    }

    pub(super) fn control(
        &mut self,
        seat: &Seat<'_>,
        round: &Round,
        command: &mut Command,
        requests: &mut Requests,
    ) {
        let input = seat.input;
        let view = &seat.viewport.view;
        panels::offer_restart(input, round.winner.is_some(), requests);
        self.cursor.update(seat, input.look().stick);
        self.update_hover(view, round, seat.player, input.pressed(PEEK), input.held(PEEK));
        self.update_camera_requests(input, seat.player);
        if self.is_spectating || seat.is_watching {
            return;
        }
        self.rumble(round, seat.player, requests);

        if input.held(MOVE_OR_ATTACK) {
            let order = self.hovered.map(Order::Attack).or(self.ground.map(Order::MoveTo));
            command.order = order.or(command.order);
        } else if input.device().has_sticks() && input.movement() != DVec2::ZERO {
            let direction = view.basis.direction(input.movement()).xz();
            command.order =
                Some(Order::MoveTo(round.units[seat.player].position() + direction * STICK_LEAD_M));
        }
        for ((action, is_aiming), cast) in
            CASTS.iter().zip(&mut self.is_aiming).zip(&mut command.casts)
        {
            if std::mem::replace(is_aiming, input.held(*action)) && !*is_aiming {
                *cast = self.ground;
            }
        }
    }

    /// Finds what is under the cursor. A peek that began on the minimap lasts while its button is
    /// held.
    pub(super) fn update_hover(
        &mut self,
        view: &View,
        round: &Round,
        player: usize,
        peek_pressed: bool,
        peek_held: bool,
    ) {
        self.on_map = self.cursor.position().and_then(|screen| MINIMAP.pick(screen, view.aspect));
        let ray = self.cursor.ray(view).filter(|_| self.on_map.is_none());
        self.ground = self.on_map.or(ray.map(|ray| ray.level_within(0.0, view.lens.far).xz()));
        self.hovered = ray.and_then(|ray| pick(ray, round, Team::of_hero(player)));
        self.peek = self
            .on_map
            .or(self.peek)
            .filter(|_| peek_pressed || (peek_held && self.peek.is_some()));
    }

    /// The cursor as look input. It is withheld over the minimap, which would otherwise start an
    /// edge pan.
    pub(super) fn cursor_look(&self) -> Look {
        let mut look = Look::default();
        look.cursor =
            self.cursor.position().filter(|_| self.on_map.is_none() && self.peek.is_none());
        look
    }

    /// All look input. A pad's left stick moves the hero, so it pans only for a spectator.
    pub(super) fn look(&self, input: &PlayerInput) -> Look {
        let mut look = self.cursor_look();
        look.zoom = input.look().zoom;
        if !input.device().has_sticks() || self.is_spectating {
            look.movement = input.movement();
        }
        look
    }

    fn update_camera_requests(&mut self, input: &PlayerInput, player: usize) {
        if input.pressed(MODE) {
            self.mode = match self.mode {
                CameraMode::Locked => CameraMode::SemiLocked,
                CameraMode::SemiLocked => CameraMode::Free,
                CameraMode::Free => CameraMode::Locked,
            };
        }
        self.is_centering = input.held(CENTER);
        self.is_dragging = input.held(DRAG);
        self.is_directed ^= input.pressed(DIRECTOR);
        self.is_directed &= !(input.pressed(MODE) || self.is_centering || self.peek.is_some());

        // Each press selects the next ally. A spectator cycles through both teams.
        self.ally_presses += usize::from(input.pressed(ALLY));
        let (step, others) =
            if self.is_spectating { (1, HERO_COUNT - 1) } else { (2, HERO_COUNT / 2 - 1) };
        let ally_number = 1 + (self.ally_presses + others - 1) % others;
        self.ally = input.held(ALLY).then_some((player + step * ally_number) % HERO_COUNT);
    }

    fn rumble(&self, round: &Round, player: usize, requests: &mut Requests) {
        for event in round.journal.new_events() {
            let (strength, seconds) = match event.kind {
                GameEvent::HeroDamaged { hero, .. } if hero == player => (0.3, 0.12),
                GameEvent::Killed { slot, .. } if slot == player => (0.9, 0.5),
                _ => continue,
            };
            requests.rumble(player, strength, seconds);
        }
    }
}

/// Mouse picking: the first unit along a ray that `team` can attack.
fn pick(ray: Ray, round: &Round, team: Team) -> Option<usize> {
    let hits = round.living().filter(|(slot, _)| round.can_attack(team, *slot)).flat_map(
        |(slot, unit)| {
            let radius_m = unit.kind.stats().radius_m + PICK_MARGIN_M;
            [0.25, 0.7].map(|height| Some((slot, ray.sphere(unit.point(height), radius_m)?)))
        },
    );
    hits.flatten().min_by(|a, b| a.1.total_cmp(&b.1)).map(|(slot, _)| slot)
}
