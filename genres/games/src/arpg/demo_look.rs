//! Simulated mouse input for demos: the cursor, the zoom and the lens. The rules never see it.

use glam::{DVec2, DVec3};
use sightline_camera::{Look, View};

use super::rules::{Order, Round};
use crate::kit::cursor::Cursor;
use crate::kit::steering::Ground;

/// The cursor points where the hero will be after this long.
const CURSOR_LEAD_S: f64 = 0.9;
/// The time constant of the cursor's exponential smoothing.
const CURSOR_SMOOTHING_S: f64 = 0.25;
/// The demo zooms in for a fight, and zooms out after this long without one.
const ZOOM_OUT_DELAY_S: f64 = 2.0;
/// The time between two notches of the mouse wheel.
const NOTCH_INTERVAL_S: f64 = 0.35;

#[derive(Clone, Copy, Default)]
pub(super) struct DemoLook {
    pub(super) cursor: Cursor,
    /// The demo shows the perspective lens while the party has exactly one seal.
    pub(super) wants_long_lens: bool,
    /// The zoom level in wheel notches. Positive is closer.
    notches: i32,
    last_notch_s: f64,
    last_fight_s: f64,
}

impl DemoLook {
    pub(super) fn look(&mut self, view: &View, round: &Round, dt: f64) -> Look {
        let hero = &round.heroes[0];
        let time_s = round.time_s;
        let point = match hero.order {
            Some(Order::Attack(index)) => {
                self.last_fight_s = time_s;
                round.enemies[index].target().point(0.5)
            }
            _ => DVec3::from_flat(hero.position()) + hero.walker.animation.drag * CURSOR_LEAD_S,
        };
        let from = self.cursor.position();
        let to = view.project(point).unwrap_or(DVec2::ZERO);
        self.cursor.move_toward(
            from.map_or(to, |from| from.lerp(to, 1.0 - (-dt / CURSOR_SMOOTHING_S).exp())),
            dt,
        );
        self.wants_long_lens = round.seals == 1;

        let wanted = if time_s - self.last_fight_s > ZOOM_OUT_DELAY_S { -1 } else { 0 };
        let notch = if time_s - self.last_notch_s > NOTCH_INTERVAL_S {
            (wanted - self.notches).signum()
        } else {
            0
        };
        if notch != 0 {
            self.notches += notch;
            self.last_notch_s = time_s;
        }
        let mut look = Look::default();
        look.cursor = self.cursor.position();
        look.zoom = notch.into();
        look
    }
}
