//! A bot's hand on the mouse. It is only for show: no rule ever sees it.

use glam::{DVec2, DVec3};
use sightline_camera::{Look, View};

use super::rules::{Order, Round};
use crate::kit::cursor::Cursor;
use crate::kit::steering::Ground;

/// A person holds the cursor about this far ahead of their hero's run, in seconds of it.
const AHEAD_S: f64 = 0.9;
/// A hand takes about this long to follow what the eye has chosen.
const HAND_S: f64 = 0.25;
/// It zooms in for a fight, and out again after this long without one.
const CALM_S: f64 = 2.0;
/// The time from one notch of the wheel to the next.
const NOTCH_S: f64 = 0.35;

#[derive(Clone, Copy, Default)]
pub(super) struct Gaze {
    pub(super) cursor: Cursor,
    /// It tries the other lens for the second seal.
    pub(super) wants_long_lens: bool,
    /// How many notches in it has turned the wheel, and when it last did.
    notches: i32,
    turned_at_s: f64,
    fought_at_s: f64,
}

impl Gaze {
    pub(super) fn look(&mut self, view: &View, round: &Round, dt: f64) -> Look {
        let (hero, time_s) = (&round.heroes[0], round.time_s);
        let point = match hero.order {
            Some(Order::Hunt(index)) => {
                self.fought_at_s = time_s;
                round.monsters[index].target().point(0.5)
            }
            _ => DVec3::from_flat(hero.at()) + hero.walker.carriage.drag * AHEAD_S,
        };
        let (from, to) = (self.cursor.at(), view.project(point).unwrap_or(DVec2::ZERO));
        self.cursor.glide(from.map_or(to, |from| from.lerp(to, 1.0 - (-dt / HAND_S).exp())), dt);
        self.wants_long_lens = round.seals == 1;

        let wanted = if time_s - self.fought_at_s > CALM_S { -1 } else { 0 };
        let notch =
            if time_s - self.turned_at_s > NOTCH_S { (wanted - self.notches).signum() } else { 0 };
        if notch != 0 {
            (self.notches, self.turned_at_s) = (self.notches + notch, time_s);
        }
        let mut look = Look::default();
        (look.cursor, look.zoom) = (self.cursor.at(), notch.into());
        look
    }
}
