//! A demo's hand on the mouse. It is only for show, and goes through every way to move the camera.

use glam::{BVec2, DVec2, DVec3};
use sightline_camera::View;

use super::controls::{Hands, MINIMAP, Mode};
use super::rules::{HEROES, Order, Round};
use crate::kit::cursor::Cursor;
use crate::kit::steering::Ground;

#[derive(Clone, Copy, PartialEq)]
enum Habit {
    Plays(Mode),
    /// Pans to the cursor's side of the hero, as far as the tether lets it.
    Scouts,
    Peeks,
    FollowsAlly,
    Centers,
    LetsTheDirectorChoose,
}

/// What it does, and for how long, over and over.
const ROUTINE: [(Habit, f64); 11] = [
    (Habit::Plays(Mode::Locked), 14.0),
    (Habit::Peeks, 2.0),
    (Habit::Plays(Mode::Locked), 4.0),
    (Habit::Scouts, 1.2),
    (Habit::Plays(Mode::SemiLocked), 9.0),
    (Habit::FollowsAlly, 3.0),
    (Habit::Plays(Mode::SemiLocked), 3.0),
    (Habit::Plays(Mode::Free), 10.0),
    (Habit::Centers, 2.0),
    (Habit::Plays(Mode::Locked), 6.0),
    (Habit::LetsTheDirectorChoose, 6.0),
];
/// Each player is this far behind the last in the routine.
const STAGGER_S: f64 = 14.0;
/// A dead player looks round for this long, and then leaves it to the director.
const ROAM_S: f64 = 4.5;
/// With a free camera it pans once its hero is this far out in the picture, until they are this near.
const STRAY: (f64, f64) = (0.55, 0.3);
/// Its cursor keeps within this much of the picture, unless it means to pan.
const REACH: f64 = 0.6;

#[derive(Default)]
pub(super) struct Gaze {
    cursor: Cursor,
    /// Whether it pans across, and up or down.
    pans: BVec2,
    /// Where it has chosen to peek.
    curiosity: Option<DVec2>,
}

impl Gaze {
    pub(super) fn act(
        &mut self,
        hands: &mut Hands,
        player: usize,
        view: &View,
        round: &Round,
        dt_s: f64,
    ) {
        let (hero, ally) = (&round.units[player], (player + 2) % HEROES);
        let habit = match hero.fallen_s(round.time_s) {
            Some(ROAM_S..) => Habit::LetsTheDirectorChoose,
            Some(_) => Habit::Plays(hands.mode),
            None => habit(round.time_s + STAGGER_S * player as f64),
        };
        hands.mode = match habit {
            Habit::Plays(mode) => mode,
            Habit::Scouts => Mode::SemiLocked,
            _ => hands.mode,
        };
        hands.ally = (habit == Habit::FollowsAlly).then_some(ally);
        hands.centers = habit == Habit::Centers;
        hands.is_directed = habit == Habit::LetsTheDirectorChoose;
        let curiosity = self.curiosity.unwrap_or(round.units[(ally + 2) % HEROES].at());
        self.curiosity = (habit == Habit::Peeks).then_some(curiosity);

        let on_screen = |point: DVec3| view.project(point).unwrap_or(DVec2::NEG_Y);
        let own = on_screen(hero.point(0.0));
        let most = DVec2::select(self.pans, DVec2::splat(STRAY.1), DVec2::splat(STRAY.0));
        self.pans = own.abs().cmpgt(most) & BVec2::splat(habit == Habit::Plays(Mode::Free));
        let errand = match round.heroes[player].order {
            Some(Order::Go(to)) => on_screen(DVec3::from_flat(to)),
            Some(Order::Attack(slot)) => on_screen(round.units[slot].point(0.5)),
            None => own,
        };
        let errand = errand / (errand.abs().max_element() / REACH).max(1.0);
        let to = match habit {
            Habit::Peeks => MINIMAP.screen(curiosity, view.aspect),
            Habit::Scouts => toward_edge(errand - own),
            _ => DVec2::select(self.pans, own.signum(), errand),
        };
        let presses = self.cursor.glide(to, dt_s) && habit == Habit::Peeks;
        hands.cursor = self.cursor;
        hands.point(view, round, player, presses, false);
    }
}

fn habit(time_s: f64) -> Habit {
    let mut left_s = time_s % ROUTINE.iter().map(|(_, seconds)| seconds).sum::<f64>();
    let is_now = |(_, seconds): &(Habit, f64)| {
        left_s -= seconds;
        left_s < 0.0
    };
    ROUTINE.into_iter().find(is_now).unwrap_or(ROUTINE[0]).0
}

/// The point of the picture's edge that lies along `way` from its middle.
fn toward_edge(way: DVec2) -> DVec2 {
    let way = way.normalize_or(DVec2::Y);
    way / way.abs().max_element()
}
