//! From a player's cursor, and the view that they last saw, to a command in world space.

use glam::{DVec2, Vec3Swizzles};
use sightline_camera::query::Ray;
use sightline_camera::{Look, View};
use sightline_engine::frame::{Requests, Seat};
use sightline_engine::input::{Action, Key, MouseButton, PadButton, PlayerInput};

use super::rules::{Command, HEROES, Happening, Order, Round, Team, Vale};
use crate::kit::cursor::Cursor;
use crate::kit::minimap::Minimap;
use crate::kit::panels;

pub(super) const GO: Action =
    Action::new("Move or attack").mouse(MouseButton::Right).pad(PadButton::RightTrigger2);
/// Held to aim, and let go to cast.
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
const GRAB: Action = Action::new("Drag the view").mouse(MouseButton::Middle).pad(PadButton::East);
pub(super) const ACTIONS: &[Action] =
    &[GO, CASTS[0], CASTS[1], MODE, CENTER, PEEK, ALLY, DIRECTOR, GRAB];

pub(super) const MINIMAP: Minimap =
    Minimap::new(DVec2::splat(-Vale::HALF_M - 2.0), DVec2::splat(Vale::HALF_M + 2.0), 150.0);

/// A unit is picked as a ball this much wider than it is, so that a hurried click finds it.
const GENEROUS_M: f64 = 0.45;
/// A stick walks a hero toward a point this far ahead.
const STICK_LEAD_M: f64 = 1.2;
/// Strength and seconds, for a wound and for a death.
const RUMBLES: [(f32, f64); 2] = [(0.3, 0.12), (0.9, 0.5)];

/// How the camera is tied to the hero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Mode {
    #[default]
    Locked,
    SemiLocked,
    Free,
}

/// What one player has asked of the camera, and what they point at. The simulation never sees it.
#[derive(Clone, Default)]
pub(super) struct Hands {
    pub(super) is_spectating: bool,
    pub(super) cursor: Cursor,
    pub(super) mode: Mode,
    pub(super) centers: bool,
    pub(super) grabs: bool,
    pub(super) is_directed: bool,
    /// The place that is held on the minimap.
    pub(super) peek: Option<DVec2>,
    /// The hero who is followed in place of the player's own.
    pub(super) ally: Option<usize>,
    /// Whether each ability is being aimed.
    pub(super) aims: [bool; 2],
    /// The place under the cursor, and the enemy there.
    pub(super) ground: Option<DVec2>,
    pub(super) hovered: Option<usize>,
    /// The place under the cursor, while that is on the minimap.
    on_map: Option<DVec2>,
    ally_presses: usize,
    /// The last journal entry that the pad has felt.
    felt: u64,
}

impl Hands {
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
        let (input, view) = (seat.input, &seat.viewport.view);
        panels::offer_restart(input, round.winner.is_some(), requests);
        self.cursor.update(seat, input.look().stick);
        self.point(view, round, seat.player, input.pressed(PEEK), input.held(PEEK));
        self.ask_of_camera(input, seat.player);
        if self.is_spectating || seat.is_watching {
            return;
        }
        self.feel(round, seat.player, requests);

        if input.held(GO) {
            let order = self.hovered.map(Order::Attack).or(self.ground.map(Order::Go));
            command.order = order.or(command.order);
        } else if input.device().has_sticks() && input.movement() != DVec2::ZERO {
            let way = view.basis.direction(input.movement()).xz();
            command.order = Some(Order::Go(round.units[seat.player].at() + way * STICK_LEAD_M));
        }
        for ((action, aims), cast) in CASTS.iter().zip(&mut self.aims).zip(&mut command.casts) {
            if std::mem::replace(aims, input.held(*action)) && !*aims {
                *cast = self.ground;
            }
        }
    }

    /// Works out what the cursor is on. A peek that began on the minimap lasts while it is held.
    pub(super) fn point(
        &mut self,
        view: &View,
        round: &Round,
        player: usize,
        presses: bool,
        holds: bool,
    ) {
        self.on_map = self.cursor.at().and_then(|screen| MINIMAP.pick(screen, view.aspect));
        let ray = self.cursor.ray(view).filter(|_| self.on_map.is_none());
        self.ground = self.on_map.or(ray.map(|ray| ray.level_within(0.0, view.lens.far).xz()));
        self.hovered = ray.and_then(|ray| pick(ray, round, Team::of_hero(player)));
        self.peek = self.on_map.or(self.peek).filter(|_| presses || (holds && self.peek.is_some()));
    }

    /// The cursor as the camera's input. On the minimap it is not at the picture's edge, wherever
    /// that is.
    pub(super) fn pointing(&self) -> Look {
        let mut look = Look::default();
        look.cursor = self.cursor.at().filter(|_| self.on_map.is_none() && self.peek.is_none());
        look
    }

    /// All of the camera's input. A pad's left stick is for walking.
    pub(super) fn look(&self, input: &PlayerInput) -> Look {
        let mut look = self.pointing();
        look.zoom = input.look().zoom;
        if !input.device().has_sticks() || self.is_spectating {
            look.movement = input.movement();
        }
        look
    }

    fn ask_of_camera(&mut self, input: &PlayerInput, player: usize) {
        if input.pressed(MODE) {
            self.mode = match self.mode {
                Mode::Locked => Mode::SemiLocked,
                Mode::SemiLocked => Mode::Free,
                Mode::Free => Mode::Locked,
            };
        }
        (self.centers, self.grabs) = (input.held(CENTER), input.held(GRAB));
        self.is_directed ^= input.pressed(DIRECTOR);
        self.is_directed &= !(input.pressed(MODE) || self.centers || self.peek.is_some());

        // Each press is for the next ally. A spectator is everyone's.
        self.ally_presses += usize::from(input.pressed(ALLY));
        let (step, others) = if self.is_spectating { (1, HEROES - 1) } else { (2, HEROES / 2 - 1) };
        let turn = 1 + (self.ally_presses + others - 1) % others;
        self.ally = input.held(ALLY).then_some((player + step * turn) % HEROES);
    }

    fn feel(&mut self, round: &Round, player: usize, requests: &mut Requests) {
        for entry in round.journal.unread(&mut self.felt) {
            let (strength, seconds) = match entry.what {
                Happening::Wounded { hero, .. } if hero == player => RUMBLES[0],
                Happening::Fell { slot, .. } if slot == player => RUMBLES[1],
                _ => continue,
            };
            requests.rumble(player, strength, seconds);
        }
    }
}

/// The nearest unit along a ray that `team` can attack.
fn pick(ray: Ray, round: &Round, team: Team) -> Option<usize> {
    let hits =
        round.living().filter(|(slot, _)| round.is_prey(team, *slot)).flat_map(|(slot, unit)| {
            let radius_m = unit.kind.breed().radius_m + GENEROUS_M;
            [0.25, 0.7].map(|height| Some((slot, ray.sphere(unit.point(height), radius_m)?)))
        });
    hits.flatten().min_by(|a, b| a.1.total_cmp(&b.1)).map(|(slot, _)| slot)
}
