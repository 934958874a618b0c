//! Turns a player's input into commands (selection and orders) and look input (pan, zoom and turn).

use glam::{DVec2, DVec3, Vec3Swizzles};
use sightline_camera::{Look, View};
use sightline_engine::frame::{Requests, Seat};
use sightline_engine::input::{Action, Key, MouseButton, PadButton, PlayerInput};

use super::hud_layout;
use super::rules::{Command, Order, Round, Selection, Terrain, UnitKind};
use crate::kit::cursor::Cursor;
use crate::kit::panels;

pub(super) const SELECT: Action =
    Action::new("Select").mouse(MouseButton::Left).pad(PadButton::South);
pub(super) const ORDER: Action =
    Action::new("Move, attack").mouse(MouseButton::Right).pad(PadButton::East);
pub(super) const ATTACK_MOVE: Action =
    Action::new("Attack-move").key(Key::KeyF).pad(PadButton::West);
pub(super) const SELECT_ALL: Action = Action::new("Select all").key(Key::Tab).pad(PadButton::North);
pub(super) const FOLLOW: Action = Action::new("Follow").key(Key::Space).pad(PadButton::LeftThumb);
const DRAG: Action =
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
/// In the order of [`UnitKind::TROOPS`].
pub(super) const BUILD: [Action; 3] = [
    Action::new("Build striders").key(Key::Digit1).pad(PadButton::DPadLeft),
    Action::new("Build tanks").key(Key::Digit2).pad(PadButton::DPadUp),
    Action::new("Build mortars").key(Key::Digit3).pad(PadButton::DPadRight),
];

/// The controls listed for the player. The HUD's build buttons show their own bindings.
pub(super) const ACTIONS: &[Action] = &[
    SELECT,
    ORDER,
    ATTACK_MOVE,
    SELECT_ALL,
    FOLLOW,
    DRAG,
    TURN_LEFT,
    TURN_RIGHT,
    ZOOM_OUT,
    ZOOM_IN,
    BOOKMARKS[0],
    SHIFT,
];

/// A press that moves less than this, in half screen heights, is a click. It is also the least pick
/// radius of a unit, however small the unit is drawn.
const CLICK_RADIUS: f64 = 0.03;
/// The step length of the ray march that finds the ground under the cursor.
const PICK_STEP_M: f64 = 1.0;

/// One player's cursor state and camera requests. In a demo, `DemoLook` sets them.
#[derive(Default)]
pub(super) struct Controller {
    pub(super) cursor: Cursor,
    /// Where the selection box began. It is a point on the ground, so that panning can enlarge the
    /// box.
    pub(super) box_start: Option<DVec3>,
    /// The map position that is being pressed on the minimap.
    pub(super) minimap_press: Option<DVec2>,
    pub(super) is_dragging: bool,
    pub(super) is_following: bool,
    /// The bookmarks to save and to recall in this frame, counted from 1. 0 means none.
    pub(super) save_bookmark: usize,
    pub(super) recall_bookmark: usize,
    is_over_hud: bool,
    /// The game time of the last frame. Damage after it starts a rumble.
    last_frame_s: f64,
}

impl Controller {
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
        self.is_dragging = input.held(DRAG);
        self.is_following = input.held(FOLLOW);
        let bookmark =
            BOOKMARKS.iter().position(|it| input.pressed(*it)).map_or(0, |index| index + 1);
        let is_saving = input.held(SHIFT);
        self.save_bookmark = if is_saving { bookmark } else { 0 };
        self.recall_bookmark = if is_saving { 0 } else { bookmark };

        let bought = UnitKind::TROOPS.into_iter().find(|kind| input.pressed(BUILD[*kind as usize]));
        command.build = bought.or(command.build);
        if input.pressed(SELECT_ALL) {
            command.select = Some(Selection::Everybody);
        }
        self.handle_cursor(seat, round, terrain, command);
        self.rumble(seat.player, round, requests);
        panels::offer_restart(input, round.is_over(), requests);
    }

    pub(super) fn look(&self, input: &PlayerInput) -> Look {
        let axis = |more, less| input.value(more) - input.value(less);
        let mut look = Look::stick(DVec2::X * axis(TURN_RIGHT, TURN_LEFT));
        look.movement = input.movement();
        look.zoom = input.look().zoom;
        look.rise = axis(ZOOM_OUT, ZOOM_IN);
        let is_free = self.is_dragging || (!self.is_over_hud && self.minimap_press.is_none());
        look.cursor = self.cursor.position().filter(|_| is_free && !input.device().is_none());
        look
    }

    /// Handles clicks and drags on the minimap, the build buttons and the world.
    fn handle_cursor(
        &mut self,
        seat: &Seat<'_>,
        round: &Round,
        terrain: &Terrain,
        command: &mut Command,
    ) {
        let input = seat.input;
        let view = &seat.viewport.view;
        let Some(screen) = self.cursor.position() else {
            // A box that is released outside the viewport ends where the cursor left it.
            if !input.held(SELECT) {
                self.finish_selection(seat, round, command);
            }
            return;
        };
        let on_map =
            hud_layout::minimap(terrain, view).and_then(|map| map.pick(screen, view.aspect));
        let build_button = hud_layout::build_button_at(screen, view.aspect);
        self.is_over_hud = on_map.is_some() || build_button.is_some();

        if input.pressed(SELECT) {
            self.box_start = (!self.is_over_hud).then(|| ground_at(view, screen, terrain));
            self.minimap_press = on_map;
            command.build = build_button.or(command.build);
        }
        self.minimap_press =
            self.minimap_press.map(|minimap_press| on_map.unwrap_or(minimap_press));
        if !input.held(SELECT) {
            self.finish_selection(seat, round, command);
        }

        if build_button.is_none() && (input.pressed(ORDER) || input.pressed(ATTACK_MOVE)) {
            let position_on_map = on_map.unwrap_or_else(|| ground_at(view, screen, terrain).xz());
            let is_enemy = |side: u8| usize::from(side) != seat.player && on_map.is_none();
            command.order = Some(match unit_at(view, screen, round, is_enemy) {
                _ if input.pressed(ATTACK_MOVE) => Order::AttackMove(position_on_map),
                Some(slot) => Order::Attack(slot),
                None => Order::Move(position_on_map),
            });
        }
    }

    /// Completes a click or box selection when its button is released.
    fn finish_selection(&mut self, seat: &Seat<'_>, round: &Round, command: &mut Command) {
        let view = &seat.viewport.view;
        let to = self.cursor.last_position();
        self.minimap_press = None;
        let Some(from) = self.box_start.take().and_then(|from| view.project(from)) else { return };
        let is_own = |side: u8| usize::from(side) == seat.player;
        command.add_to_selection = seat.input.held(SHIFT);
        command.select = Some(if from.distance(to) < CLICK_RADIUS {
            unit_at(view, to, round, is_own).map_or(Selection::Nobody, Selection::One)
        } else {
            box_selection(view, from, to)
        });
    }

    fn rumble(&mut self, side: usize, round: &Round, requests: &mut Requests) {
        let since_s = round.time_s - std::mem::replace(&mut self.last_frame_s, round.time_s);
        for building in round.buildings(side) {
            if (0.0..since_s).contains(&building.health.since_hurt_s(round.time_s)) {
                let (strength, seconds) =
                    if building.is_alive() { (0.25, 0.1) } else { (1.0, 0.6) };
                requests.rumble(side, strength, seconds);
            }
        }
    }
}

/// The point on the ground or water under `screen`.
pub(super) fn ground_at(view: &View, screen: DVec2, terrain: &Terrain) -> DVec3 {
    let ray = view.ray(screen);
    let sea = ray.level_within(0.0, view.lens.far);
    ray.terrain(|position| terrain.height(position), sea.distance(ray.origin), PICK_STEP_M)
        .unwrap_or(sea)
}

/// Mouse picking: the slot of the unit under `screen`, among the sides that pass `wanted`.
fn unit_at(
    view: &View,
    screen: DVec2,
    round: &Round,
    wanted: impl Fn(u8) -> bool,
) -> Option<usize> {
    let ray = view.ray(screen);
    let units = round.units.iter().enumerate().filter(|(_, it)| it.is_alive() && wanted(it.side));
    let misses = units.map(|(slot, unit)| {
        let depth_m = (unit.center() - ray.origin).dot(ray.direction);
        let size_m =
            (1.3 * unit.kind.stats().radius_m).max(CLICK_RADIUS * view.lens.half_height(depth_m));
        (slot, ray.at(depth_m).distance(unit.center()) / size_m)
    });
    misses.filter(|miss| miss.1 <= 1.0).min_by(|a, b| a.1.total_cmp(&b.1)).map(|miss| miss.0)
}

/// Converts a box on the screen to the four world-space planes of its frustum.
fn box_selection(view: &View, from: DVec2, to: DVec2) -> Selection {
    let low = from.min(to);
    let high = from.max(to);
    let rays = [low, low.with_y(high.y), high, high.with_y(low.y)].map(|corner| view.ray(corner));
    Selection::Within([0, 1, 2, 3].map(|side| {
        let ray = rays[side];
        let next = rays[(side + 1) % 4];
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
    use crate::rts::rules::RtsRules;

    /// Views of the first army on a hillside, in both projections and three aspect ratios.
    fn views(round: &Round) -> impl Iterator<Item = View> {
        let army = round.troops(0).next().unwrap().position;
        let pose = Pose::looking_at(army + DVec3::new(9.0, 22.0, 24.0), army);
        [Lens::perspective(40.0), Lens::orthographic(24.0)].into_iter().flat_map(move |lens| {
            [16.0 / 9.0, 8.0 / 9.0, 32.0 / 9.0].map(|aspect| View::new(pose, lens, aspect))
        })
    }

    #[test]
    fn a_box_takes_just_the_units_that_are_drawn_inside_it() {
        let rules = RtsRules::new(&Setup::new(1, 0)).unwrap();
        let from = dvec2(0.3, -0.35);
        let to = dvec2(-0.1, 0.2);
        for view in views(rules.round()) {
            let mut taken = 0;
            for unit in rules.round().troops(0) {
                let position = view.project(unit.center()).unwrap();
                let is_inside = position == position.clamp(from.min(to), from.max(to));
                assert_eq!(box_selection(&view, from, to).contains(0, unit.center()), is_inside);
                taken += usize::from(is_inside);
            }
            assert!((1..32).contains(&taken), "{taken} of 32");
        }
    }

    #[test]
    fn a_click_finds_the_unit_and_the_hillside_that_are_drawn_under_it() {
        let rules = RtsRules::new(&Setup::new(1, 0)).unwrap();
        let round = rules.round();
        for view in views(round) {
            for slot in round.slots(0).filter(|slot| round.units[*slot].is_troop()) {
                let unit = &round.units[slot];
                let [body, feet] =
                    [unit.center(), unit.position].map(|position| view.project(position).unwrap());
                assert_eq!(unit_at(&view, body, round, |side| side == 0), Some(slot));
                assert_eq!(unit_at(&view, body, round, |side| side == 1), None);
                assert!(ground_at(&view, feet, &rules.terrain).distance(unit.position) < 1e-6);
            }
        }
    }
}
