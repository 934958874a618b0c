//! Simulated mouse input for demos. It shows every way to move the camera. The rules never see it.

use glam::{BVec2, DVec2, DVec3};
use sightline_camera::View;

use super::controls::{CameraMode, Controller, MINIMAP};
use super::rules::{HERO_COUNT, Order, Round};
use crate::kit::cursor::Cursor;
use crate::kit::steering::Ground;

#[derive(Clone, Copy, PartialEq)]
enum DemoStep {
    Play(CameraMode),
    /// Pans toward the cursor's side of the hero, as far as the tether allows.
    Scout,
    Peek,
    FollowAlly,
    Center,
    Director,
}

/// The demo's steps, with their lengths in seconds. It repeats.
const ROUTINE: [(DemoStep, f64); 11] = [
    (DemoStep::Play(CameraMode::Locked), 14.0),
    (DemoStep::Peek, 2.0),
    (DemoStep::Play(CameraMode::Locked), 4.0),
    (DemoStep::Scout, 1.2),
    (DemoStep::Play(CameraMode::SemiLocked), 9.0),
    (DemoStep::FollowAlly, 3.0),
    (DemoStep::Play(CameraMode::SemiLocked), 3.0),
    (DemoStep::Play(CameraMode::Free), 10.0),
    (DemoStep::Center, 2.0),
    (DemoStep::Play(CameraMode::Locked), 6.0),
    (DemoStep::Director, 6.0),
];
/// The time offset between players' routines.
const PLAYER_OFFSET_S: f64 = 14.0;
/// A dead player pans freely for this long, and then turns the director on.
const FREE_LOOK_AFTER_DEATH_S: f64 = 4.5;
/// With a free camera, panning starts when the hero is this far from the screen's centre. The
/// screen's edge is at 1.
const PAN_START: f64 = 0.55;
/// It stops when the hero is back within this distance.
const PAN_STOP: f64 = 0.3;
/// The cursor stays this near the screen's centre, except to pan.
const CURSOR_LIMIT: f64 = 0.6;

#[derive(Default)]
pub(super) struct DemoLook {
    cursor: Cursor,
    /// Whether it is edge panning, on each axis.
    is_panning: BVec2,
    /// The map position of the current peek.
    peek_position: Option<DVec2>,
}

impl DemoLook {
    pub(super) fn update(
        &mut self,
        controller: &mut Controller,
        player: usize,
        view: &View,
        round: &Round,
        dt_s: f64,
    ) {
        let hero = &round.units[player];
        let ally = (player + 2) % HERO_COUNT;
        let step = match hero.dead_for_s(round.time_s) {
            Some(FREE_LOOK_AFTER_DEATH_S..) => DemoStep::Director,
            Some(_) => DemoStep::Play(controller.mode),
            None => step_at(round.time_s + PLAYER_OFFSET_S * player as f64),
        };
        controller.mode = match step {
            DemoStep::Play(mode) => mode,
            DemoStep::Scout => CameraMode::SemiLocked,
            _ => controller.mode,
        };
        controller.ally = (step == DemoStep::FollowAlly).then_some(ally);
        controller.is_centering = step == DemoStep::Center;
        controller.is_directed = step == DemoStep::Director;
        let peek_position =
            self.peek_position.unwrap_or(round.units[(ally + 2) % HERO_COUNT].position());
        self.peek_position = (step == DemoStep::Peek).then_some(peek_position);

        let on_screen = |point: DVec3| view.project(point).unwrap_or(DVec2::NEG_Y);
        let hero_on_screen = on_screen(hero.point(0.0));
        let threshold =
            DVec2::select(self.is_panning, DVec2::splat(PAN_STOP), DVec2::splat(PAN_START));
        self.is_panning = hero_on_screen.abs().cmpgt(threshold)
            & BVec2::splat(step == DemoStep::Play(CameraMode::Free));
        let order_on_screen = match round.heroes[player].order {
            Some(Order::MoveTo(to)) => on_screen(DVec3::from_flat(to)),
            Some(Order::Attack(slot)) => on_screen(round.units[slot].point(0.5)),
            None => hero_on_screen,
        };
        let order_on_screen =
            order_on_screen / (order_on_screen.abs().max_element() / CURSOR_LIMIT).max(1.0);
        let to = match step {
            DemoStep::Peek => MINIMAP.screen(peek_position, view.aspect),
            DemoStep::Scout => toward_edge(order_on_screen - hero_on_screen),
            _ => DVec2::select(self.is_panning, hero_on_screen.signum(), order_on_screen),
        };
        let presses = self.cursor.move_toward(to, dt_s) && step == DemoStep::Peek;
        controller.cursor = self.cursor;
        controller.update_hover(view, round, player, presses, false);
    }
}

fn step_at(time_s: f64) -> DemoStep {
    let mut left_s = time_s % ROUTINE.iter().map(|(_, seconds)| seconds).sum::<f64>();
    let is_now = |(_, seconds): &(DemoStep, f64)| {
        left_s -= seconds;
        left_s < 0.0
    };
    ROUTINE.into_iter().find(is_now).unwrap_or(ROUTINE[0]).0
}

/// The point on the screen's edge in `direction` from its centre.
fn toward_edge(direction: DVec2) -> DVec2 {
    let direction = direction.normalize_or(DVec2::Y);
    direction / direction.abs().max_element()
}
