//! How a bot moves the camera in a demo: through the same hands as a person, and only for show.
//!
//! It goes round a routine that uses every way of getting about, and each takes it to the front.

use glam::{DVec2, DVec3, Vec3Swizzles};
use sightline_camera::math::smoothstep;
use sightline_camera::{Look, View};
use sightline_sim::tick::Moment;

use super::controls::{Hands, ground_at};
use super::layout;
use super::rules::{Round, Terrain, War, heart_of};

#[derive(Clone, Copy, PartialEq)]
enum Act {
    /// Rests the camera, and shows the bot's orders with the cursor.
    Watch,
    /// Pans to the front: with the keys, with the picture's edge, or by dragging the ground.
    Keys,
    Edge,
    Drag,
    /// Points at the front, and rolls the wheel until the camera is about this many metres high.
    Wheel(f64),
    /// Holds the key that zooms out.
    Survey,
    /// Holds a turn key: 1 is right.
    Turn(f64),
    Follow,
    SaveBookmark,
    Bookmark,
    Minimap,
}

/// Each act, and how long it lasts.
const ROUTINE: [(Act, f64); 22] = [
    (Act::SaveBookmark, 2.6),
    (Act::Watch, 2.0),
    (Act::Follow, 5.0),
    (Act::Edge, 2.0),
    (Act::Survey, 4.0),
    (Act::Wheel(34.0), 2.5),
    (Act::Keys, 1.5),
    (Act::Watch, 2.0),
    (Act::Drag, 1.6),
    (Act::Wheel(22.0), 1.5),
    (Act::Keys, 1.5),
    (Act::Turn(1.0), 0.5),
    (Act::Watch, 2.5),
    (Act::Follow, 4.0),
    (Act::Turn(-1.0), 0.5),
    (Act::Wheel(32.0), 1.5),
    (Act::Bookmark, 2.5),
    (Act::Minimap, 1.5),
    (Act::Watch, 3.0),
    (Act::Edge, 1.5),
    (Act::Drag, 1.6),
    (Act::Keys, 1.5),
];
/// The routine's first act is not repeated.
const REPEATS_FROM: usize = 1;

/// The time from one click of the wheel to the next.
const WHEEL_S: f64 = 0.05;
/// About how much nearer one click takes the camera.
const WHEEL_STEP: f64 = 1.22;
/// The cursor stays this near to the middle, unless it means to pan.
const CALM: f64 = 0.7;
const AT_EDGE: f64 = 0.97;
/// A pan eases off as the front comes this near to the middle of the picture.
const NEAR: f64 = 0.5;
/// A hand takes this long to get to what it is about to press or drag.
const REACH_S: f64 = 0.6;
/// A box is shown for this long after the bot has selected.
const BOX_S: f64 = 0.5;
/// A unit that has fired within this time is at the front, and this many make a battle.
const FIGHTING_S: f64 = 2.0;
const BATTLE: usize = 4;

#[derive(Default)]
pub(super) struct Gaze {
    act: usize,
    act_s: f64,
    /// It has been once round the routine.
    has_toured: bool,
    scene: Option<Scene>,
}

/// How things stood when an act began. An eye that chased every change would tremble.
#[derive(Clone, Copy)]
struct Scene {
    act: Act,
    front: DVec3,
    /// Where the front was in the picture, and how far below the camera.
    seen: DVec2,
    below_m: f64,
}

impl Gaze {
    pub(super) fn look(
        &mut self,
        side: usize,
        hands: &mut Hands,
        view: &View,
        moment: &Moment<'_, War>,
        terrain: &Terrain,
    ) -> Look {
        let (round, dt_s) = (moment.snapshot, moment.game_dt_s);
        if self.act_s >= ROUTINE[self.act].1 {
            let is_last = self.act + 1 == ROUTINE.len();
            let act = if is_last { REPEATS_FROM } else { self.act + 1 };
            *self = Self { act, has_toured: self.has_toured || is_last, ..Self::default() };
        }
        let was_s = self.act_s;
        self.act_s += dt_s;
        let scene = *self.scene.get_or_insert_with(|| {
            let (front, is_hot) = front(side, round, terrain);
            // Once it has shown every move, it does not look away from a battle.
            let act = match ROUTINE[self.act].0 {
                Act::Survey | Act::Bookmark | Act::Follow if is_hot && self.has_toured => Act::Keys,
                act => act,
            };
            let seen = view.project(front).unwrap_or(DVec2::NEG_Y);
            Scene { act, front, seen, below_m: view.pose.position.y - front.y }
        });
        let Scene { act, front, .. } = scene;
        let seen = view.project(front).unwrap_or(DVec2::NEG_Y);
        let calm = |at: DVec2| at * (CALM / at.abs().max_element()).min(1.0);
        let reached = was_s > REACH_S;

        let (mut look, box_from) = (Look::default(), hands.box_from.take());
        (hands.mark, hands.saves, hands.recalls) = (None, 0, 0);
        (hands.grabs, hands.follows) = (act == Act::Drag && reached, act == Act::Follow);
        let mut cursor = calm(hands.cursor.last());
        match act {
            Act::Watch | Act::Follow => {
                (cursor, hands.box_from) =
                    mime(side, round, view, box_from, terrain).unwrap_or((cursor, None));
                cursor = calm(cursor);
            }
            Act::Keys => look.movement = (seen / NEAR).clamp_length_max(1.0),
            Act::Edge if seen.dot(scene.seen.normalize_or_zero()) > NEAR => {
                cursor = scene.seen * (AT_EDGE / scene.seen.abs().max_element());
            }
            Act::Edge => {}
            Act::Drag if reached => {
                // A hand gathers speed.
                cursor *= (-4.0 * smoothstep(REACH_S, 1.5 * REACH_S, was_s) * dt_s).exp();
            }
            Act::Drag => cursor = calm(seen),
            Act::Wheel(height_m) => {
                let steps = (scene.below_m.max(1.0) / height_m).log(WHEEL_STEP).round();
                let rolled =
                    |by_s: f64| ((by_s - REACH_S) / WHEEL_S).floor().clamp(0.0, steps.abs());
                cursor = calm(scene.seen);
                look.zoom = (rolled(self.act_s) - rolled(was_s)) * steps.signum();
            }
            Act::Survey => look.rise = 1.0,
            Act::Turn(way) => look.stick.x = way,
            Act::SaveBookmark => hands.saves = 1,
            Act::Bookmark => hands.recalls = 1,
            Act::Minimap => {
                let map = layout::minimap(terrain, view);
                cursor = map.map_or(cursor, |map| map.screen(front.xz(), view.aspect));
                hands.mark = reached.then_some(front.xz());
            }
        }
        hands.cursor.glide(cursor, dt_s);
        look.cursor = hands.cursor.at().filter(|_| act != Act::Minimap);
        look
    }
}

/// Where a side's army is fighting, or else where it is, or else its base; and whether there is a
/// battle there.
fn front(side: usize, round: &Round, terrain: &Terrain) -> (DVec3, bool) {
    let fighting = round.troops(side).filter(|unit| round.time_s - unit.fired_s < FIGHTING_S);
    let Some(heart) = heart_of(fighting.clone()).or_else(|| heart_of(round.troops(side))) else {
        return (round.base(side).at, false);
    };
    let is_hot = fighting.clone().count() >= BATTLE;
    // A fight is best seen from between the two armies.
    let shots = fighting.map(|unit| unit.shot_at.xz().as_dvec2());
    let nearest = shots.min_by(|a, b| a.distance(heart).total_cmp(&b.distance(heart)));
    (terrain.ground(heart.midpoint(nearest.unwrap_or(heart))), is_hot)
}

/// Acts out the bot's last command: a box round what it selected, and then a click where it sent
/// them. Gives where the cursor should go, and where the box began.
fn mime(
    side: usize,
    round: &Round,
    view: &View,
    box_from: Option<DVec3>,
    terrain: &Terrain,
) -> Option<(DVec2, Option<DVec3>)> {
    if round.time_s - round.sides[side].selected_s > BOX_S {
        return Some((view.project(round.sides[side].ordered?.2)?, None));
    }
    let seen = round.troops(side).filter_map(|unit| view.project(unit.at));
    let (low, high) = (seen.filter(|at| at.abs().max_element() < CALM))
        .map(|at| (at, at))
        .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
    let corner = || ground_at(view, low.with_y(high.y + 0.1) - DVec2::X * 0.05, terrain);
    Some((high.with_y(low.y) + DVec2::new(0.05, -0.05), box_from.or_else(|| Some(corner()))))
}
