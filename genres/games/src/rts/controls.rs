//! A player's hands: what they point at becomes a command, and how they hold the map, look input.

use glam::{DVec2, DVec3, Vec3Swizzles};
use sightline_camera::{Look, View};
use sightline_engine::frame::{Requests, Seat};
use sightline_engine::input::{Action, Key, MouseButton, PadButton, PlayerInput};

use super::layout;
use super::rules::{Command, Kind, Order, Round, Selection, Terrain};
use crate::kit::cursor::Cursor;
use crate::kit::panels;

pub(super) const SELECT: Action =
    Action::new("Select").mouse(MouseButton::Left).pad(PadButton::South);
pub(super) const ORDER: Action =
    Action::new("Move, attack").mouse(MouseButton::Right).pad(PadButton::East);
pub(super) const ADVANCE: Action = Action::new("Attack-move").key(Key::KeyF).pad(PadButton::West);
pub(super) const ARMY: Action = Action::new("Select all").key(Key::Tab).pad(PadButton::North);
pub(super) const FOLLOW: Action = Action::new("Follow").key(Key::Space).pad(PadButton::LeftThumb);
const GRAB: Action =
    Action::new("Drag the map").mouse(MouseButton::Middle).pad(PadButton::RightThumb);
const TURN_LEFT: Action = Action::new("Turn left").key(Key::KeyQ).pad(PadButton::LeftTrigger);
const TURN_RIGHT: Action = Action::new("Turn right").key(Key::KeyE).pad(PadButton::RightTrigger);
const ZOOM_OUT: Action = Action::new("Zoom out").key(Key::Minus).pad(PadButton::LeftTrigger2);
const ZOOM_IN: Action = Action::new("Zoom in").key(Key::Equal).pad(PadButton::RightTrigger2);
const SHIFT: Action = Action::new("Add; save bookmark").key(Key::ShiftLeft).pad(PadButton::Select);
const BOOKMARKS: [Action; 3] = [
    Action::new("Bookmark (also X, C)").key(Key::KeyZ).pad(PadButton::DPadDown),
    Action::new("Bookmark 2").key(Key::KeyX),
    Action::new("Bookmark 3").key(Key::KeyC),
];
/// In the order of [`Kind::TROOPS`].
pub(super) const BUILD: [Action; 3] = [
    Action::new("Build striders").key(Key::Digit1).pad(PadButton::DPadLeft),
    Action::new("Build tanks").key(Key::Digit2).pad(PadButton::DPadUp),
    Action::new("Build mortars").key(Key::Digit3).pad(PadButton::DPadRight),
];

/// The cards of the HUD name the buttons that build.
pub(super) const ACTIONS: &[Action] = &[
    SELECT,
    ORDER,
    ADVANCE,
    ARMY,
    FOLLOW,
    GRAB,
    TURN_LEFT,
    TURN_RIGHT,
    ZOOM_OUT,
    ZOOM_IN,
    BOOKMARKS[0],
    SHIFT,
];

/// A press that moves less than this, in half pictures, is a click. A click this near to a unit
/// takes it, however small it is drawn.
const CLICK: f64 = 0.03;
/// The ground under the cursor is looked for in steps of this length.
const PICK_STEP_M: f64 = 1.0;
/// The strength and length of the rumble for a blow to a building, and for the fall of one.
const BLOW: (f32, f64) = (0.25, 0.1);
const FALL: (f32, f64) = (1.0, 0.6);

/// What one player is doing with their cursor and with the map. A demo's gaze moves these too.
#[derive(Default)]
pub(super) struct Hands {
    pub(super) cursor: Cursor,
    /// Where a selection box was begun. It is on the ground, so that the box can be panned wider.
    pub(super) box_from: Option<DVec3>,
    /// The place on the minimap that is being pressed.
    pub(super) mark: Option<DVec2>,
    pub(super) grabs: bool,
    pub(super) follows: bool,
    /// The bookmarks being saved and recalled, from 1; 0 is none.
    pub(super) saves: usize,
    pub(super) recalls: usize,
    is_over_hud: bool,
    /// The time of the last frame, since which a blow is news.
    felt_s: f64,
}

impl Hands {
    pub(super) fn control(
        &mut self,
        seat: &Seat<'_>,
        round: &Round,
        terrain: &Terrain,
        command: &mut Command,
        requests: &mut Requests,
    ) {
        let input = seat.input;
        self.cursor.update(seat, input.look().stick);
        (self.grabs, self.follows) = (input.held(GRAB), input.held(FOLLOW));
        let bookmark =
            BOOKMARKS.iter().position(|it| input.pressed(*it)).map_or(0, |index| index + 1);
        (self.saves, self.recalls) = if input.held(SHIFT) { (bookmark, 0) } else { (0, bookmark) };

        let bought = Kind::TROOPS.into_iter().find(|kind| input.pressed(BUILD[*kind as usize]));
        command.build = bought.or(command.build);
        if input.pressed(ARMY) {
            command.select = Some(Selection::Everybody);
        }
        self.point(seat, round, terrain, command);
        self.feel(seat.player, round, requests);
        panels::offer_restart(input, round.is_over(), requests);
    }

    pub(super) fn look(&self, input: &PlayerInput) -> Look {
        let axis = |more, less| f64::from(input.held(more)) - f64::from(input.held(less));
        let mut look = Look::stick(DVec2::X * axis(TURN_RIGHT, TURN_LEFT));
        (look.movement, look.zoom) = (input.movement(), input.look().zoom);
        look.rise = axis(ZOOM_OUT, ZOOM_IN);
        let is_free = self.grabs || (!self.is_over_hud && self.mark.is_none());
        look.cursor = self.cursor.at().filter(|_| is_free && !input.device().is_none());
        look
    }

    /// Whatever is done with the cursor: on the minimap, on a card or on the island.
    fn point(&mut self, seat: &Seat<'_>, round: &Round, terrain: &Terrain, command: &mut Command) {
        let (input, view) = (seat.input, &seat.viewport.view);
        let Some(screen) = self.cursor.at() else {
            // A box that is let go outside the pane ends where the cursor left.
            if !input.held(SELECT) {
                self.let_go(seat, round, command);
            }
            return;
        };
        let on_map = layout::minimap(terrain, view).and_then(|map| map.pick(screen, view.aspect));
        let card = layout::card_at(screen, view.aspect);
        self.is_over_hud = on_map.is_some() || card.is_some();

        if input.pressed(SELECT) {
            self.box_from = (!self.is_over_hud).then(|| ground_at(view, screen, terrain));
            (self.mark, command.build) = (on_map, card.or(command.build));
        }
        self.mark = self.mark.map(|mark| on_map.unwrap_or(mark));
        if !input.held(SELECT) {
            self.let_go(seat, round, command);
        }

        if card.is_none() && (input.pressed(ORDER) || input.pressed(ADVANCE)) {
            let place = on_map.unwrap_or_else(|| ground_at(view, screen, terrain).xz());
            let is_enemy = |side: u8| usize::from(side) != seat.player && on_map.is_none();
            command.order = Some(match unit_at(view, screen, round, is_enemy) {
                _ if input.pressed(ADVANCE) => Order::Advance(place),
                Some(slot) => Order::Attack(slot),
                None => Order::Move(place),
            });
        }
    }

    /// Ends a press of the button that selects.
    fn let_go(&mut self, seat: &Seat<'_>, round: &Round, command: &mut Command) {
        let (view, to) = (&seat.viewport.view, self.cursor.last());
        self.mark = None;
        let Some(from) = self.box_from.take().and_then(|from| view.project(from)) else { return };
        let is_own = |side: u8| usize::from(side) == seat.player;
        command.adds = seat.input.held(SHIFT);
        command.select = Some(if from.distance(to) < CLICK {
            unit_at(view, to, round, is_own).map_or(Selection::Nobody, Selection::One)
        } else {
            boxed(view, from, to)
        });
    }

    fn feel(&mut self, side: usize, round: &Round, requests: &mut Requests) {
        let since_s = round.time_s - std::mem::replace(&mut self.felt_s, round.time_s);
        for building in round.buildings(side) {
            if (0.0..since_s).contains(&building.health.since_hurt_s(round.time_s)) {
                let (strength, seconds) = if building.is_alive() { BLOW } else { FALL };
                requests.rumble(side, strength, seconds);
            }
        }
    }
}

/// The ground, or the water, that shows at `screen`.
pub(super) fn ground_at(view: &View, screen: DVec2, terrain: &Terrain) -> DVec3 {
    let ray = view.ray(screen);
    let sea = ray.level_within(0.0, view.lens.far);
    ray.terrain(|at| terrain.height(at), sea.distance(ray.origin), PICK_STEP_M).unwrap_or(sea)
}

/// The slot of the unit that is drawn at `screen`, among the sides that are wanted.
fn unit_at(
    view: &View,
    screen: DVec2,
    round: &Round,
    wanted: impl Fn(u8) -> bool,
) -> Option<usize> {
    let ray = view.ray(screen);
    let units = round.units.iter().enumerate().filter(|(_, it)| it.is_alive() && wanted(it.side));
    let misses = units.map(|(slot, unit)| {
        let depth_m = (unit.middle() - ray.origin).dot(ray.direction);
        let size_m = (1.3 * unit.kind.stats().radius_m).max(CLICK * view.lens.half_height(depth_m));
        (slot, ray.at(depth_m).distance(unit.middle()) / size_m)
    });
    misses.filter(|miss| miss.1 <= 1.0).min_by(|a, b| a.1.total_cmp(&b.1)).map(|miss| miss.0)
}

/// All that shows between two corners of a box on the screen.
fn boxed(view: &View, from: DVec2, to: DVec2) -> Selection {
    let (low, high) = (from.min(to), from.max(to));
    let rays = [low, low.with_y(high.y), high, high.with_y(low.y)].map(|corner| view.ray(corner));
    Selection::Within([0, 1, 2, 3].map(|side| {
        let (ray, next) = (rays[side], rays[(side + 1) % 4]);
        let inward = ray.direction.cross(next.at(1.0) - ray.origin);
        inward.extend(-inward.dot(ray.origin))
    }))
}

#[cfg(test)]
mod tests {
    use glam::dvec2;
    use sightline_camera::{Lens, Pose};
    use sightline_sim::tick::{Rules, Setup};

    use super::*;
    use crate::rts::rules::War;

    /// Views of the first army from the side of a hill, in both projections and three shapes of pane.
    fn views(round: &Round) -> impl Iterator<Item = View> {
        let army = round.troops(0).next().unwrap().at;
        let pose = Pose::looking_at(army + DVec3::new(9.0, 22.0, 24.0), army);
        [Lens::perspective(40.0), Lens::orthographic(24.0)].into_iter().flat_map(move |lens| {
            [16.0 / 9.0, 8.0 / 9.0, 32.0 / 9.0].map(|aspect| View::new(pose, lens, aspect))
        })
    }

    #[test]
    fn a_box_takes_just_the_units_that_are_drawn_inside_it() {
        let war = War::new(&Setup::new(1, 0)).unwrap();
        let (from, to) = (dvec2(0.3, -0.35), dvec2(-0.1, 0.2));
        for view in views(war.round()) {
            let mut taken = 0;
            for unit in war.round().troops(0) {
                let at = view.project(unit.middle()).unwrap();
                let is_inside = at == at.clamp(from.min(to), from.max(to));
                assert_eq!(boxed(&view, from, to).takes(0, unit.middle()), is_inside);
                taken += usize::from(is_inside);
            }
            assert!((1..32).contains(&taken), "{taken} of 32");
        }
    }

    #[test]
    fn a_click_finds_the_unit_and_the_hillside_that_are_drawn_under_it() {
        let war = War::new(&Setup::new(1, 0)).unwrap();
        let round = war.round();
        for view in views(round) {
            for slot in round.slots(0).filter(|slot| round.units[*slot].is_troop()) {
                let unit = &round.units[slot];
                let [body, feet] = [unit.middle(), unit.at].map(|at| view.project(at).unwrap());
                assert_eq!(unit_at(&view, body, round, |side| side == 0), Some(slot));
                assert_eq!(unit_at(&view, body, round, |side| side == 1), None);
                assert!(ground_at(&view, feet, &war.terrain).distance(unit.at) < 1e-6);
            }
        }
    }
}
