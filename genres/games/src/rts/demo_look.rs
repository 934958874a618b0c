//! Simulated camera input for demos. It uses the same `Controller` as a person. The rules never see
//! it.
//!
//! It loops through a routine that shows every way to move the camera, mostly toward the front
//! line.

use glam::{DVec2, DVec3, Vec3Swizzles};
use sightline_camera::math::smoothstep;
use sightline_camera::{Look, View};
use sightline_sim::tick::Moment;

use super::controls::{Controller, ground_at};
use super::hud_layout;
use super::rules::{Round, RtsRules, Terrain, robust_center};

#[derive(Clone, Copy, PartialEq)]
enum DemoStep {
    /// Leaves the camera still, and acts out the bot's orders with the cursor.
    Watch,
    /// Pans to the front line with the keys. `Edge` uses the screen's edge, and `Drag` drags the
    /// ground.
    Keys,
    Edge,
    Drag,
    /// Points at the front line, and turns the wheel until the camera is about this many metres
    /// high.
    Wheel(f64),
    /// Holds the zoom-out key.
    ZoomOut,
    /// Holds a turn key. 1 is right.
    Turn(f64),
    Follow,
    SaveBookmark,
    Bookmark,
    Minimap,
}

/// The demo's steps, with their lengths in seconds.
const ROUTINE: [(DemoStep, f64); 22] = [
    (DemoStep::SaveBookmark, 2.6),
    (DemoStep::Watch, 2.0),
    (DemoStep::Follow, 5.0),
    (DemoStep::Edge, 2.0),
    (DemoStep::ZoomOut, 4.0),
    (DemoStep::Wheel(34.0), 2.5),
    (DemoStep::Keys, 1.5),
    (DemoStep::Watch, 2.0),
    (DemoStep::Drag, 1.6),
    (DemoStep::Wheel(22.0), 1.5),
    (DemoStep::Keys, 1.5),
    (DemoStep::Turn(1.0), 0.5),
    (DemoStep::Watch, 2.5),
    (DemoStep::Follow, 4.0),
    (DemoStep::Turn(-1.0), 0.5),
    (DemoStep::Wheel(32.0), 1.5),
    (DemoStep::Bookmark, 2.5),
    (DemoStep::Minimap, 1.5),
    (DemoStep::Watch, 3.0),
    (DemoStep::Edge, 1.5),
    (DemoStep::Drag, 1.6),
    (DemoStep::Keys, 1.5),
];
/// The routine loops from this step, so the bookmark is saved only once.
const REPEATS_FROM: usize = 1;

/// The time between two notches of the mouse wheel.
const WHEEL_S: f64 = 0.05;
/// The approximate ratio by which one notch changes the camera's distance.
const WHEEL_STEP: f64 = 1.22;
/// The cursor stays this near the screen's centre, except to pan. The screen's edge is at 1.
const CURSOR_LIMIT: f64 = 0.7;
const AT_EDGE: f64 = 0.97;
/// A pan slows down when the front line is this near the screen's centre.
const PAN_SLOW_RADIUS: f64 = 0.5;
/// The time allowed for the cursor to reach what it will press or drag.
const CURSOR_TRAVEL_S: f64 = 0.6;
/// How long a selection box is shown after the bot selects units.
const BOX_S: f64 = 0.5;
/// A unit that has fired within this time is on the front line.
const FIGHTING_S: f64 = 2.0;
/// This many fighting units count as a battle.
const BATTLE_UNITS: usize = 4;

#[derive(Default)]
pub(super) struct DemoLook {
    step: usize,
    step_s: f64,
    /// Whether the routine has run through once.
    has_looped: bool,
    start: Option<StepStart>,
}

/// The situation at the start of a step. Tracking the front line on every frame would jitter.
#[derive(Clone, Copy)]
struct StepStart {
    step: DemoStep,
    front: DVec3,
    /// The front line's position on the screen.
    on_screen: DVec2,
    /// The camera's height above the front line.
    below_m: f64,
}

impl DemoLook {
    pub(super) fn look(
        &mut self,
        side: usize,
        controller: &mut Controller,
        view: &View,
        moment: &Moment<'_, RtsRules>,
        terrain: &Terrain,
    ) -> Look {
        let round = moment.snapshot;
        let dt_s = moment.game_dt_s;
        if self.step_s >= ROUTINE[self.step].1 {
            let is_last = self.step + 1 == ROUTINE.len();
            let step = if is_last { REPEATS_FROM } else { self.step + 1 };
            *self = Self { step, has_looped: self.has_looped || is_last, ..Self::default() };
        }
        let was_s = self.step_s;
        self.step_s += dt_s;
        let start = *self.start.get_or_insert_with(|| {
            let (front, is_battle) = front(side, round, terrain);
            // After the first pass, skip the steps that would leave a battle.
            let step = match ROUTINE[self.step].0 {
                DemoStep::ZoomOut | DemoStep::Bookmark | DemoStep::Follow
                    if is_battle && self.has_looped =>
                {
                    DemoStep::Keys
                }
                step => step,
            };
            let on_screen = view.project(front).unwrap_or(DVec2::NEG_Y);
            StepStart { step, front, on_screen, below_m: view.pose.position.y - front.y }
        });
        let StepStart { step, front, .. } = start;
        let on_screen = view.project(front).unwrap_or(DVec2::NEG_Y);
        let limit =
            |position: DVec2| position * (CURSOR_LIMIT / position.abs().max_element()).min(1.0);
        let reached = was_s > CURSOR_TRAVEL_S;

        let mut look = Look::default();
        let box_start = controller.box_start.take();
        controller.minimap_press = None;
        controller.save_bookmark = 0;
        controller.recall_bookmark = 0;
        controller.is_dragging = step == DemoStep::Drag && reached;
        controller.is_following = step == DemoStep::Follow;
        let mut cursor = limit(controller.cursor.last_position());
        match step {
            DemoStep::Watch | DemoStep::Follow => {
                (cursor, controller.box_start) =
                    act_out_command(side, round, view, box_start, terrain)
                        .unwrap_or((cursor, None));
                cursor = limit(cursor);
            }
            DemoStep::Keys => look.movement = (on_screen / PAN_SLOW_RADIUS).clamp_length_max(1.0),
            DemoStep::Edge
                if on_screen.dot(start.on_screen.normalize_or_zero()) > PAN_SLOW_RADIUS =>
            {
                cursor = start.on_screen * (AT_EDGE / start.on_screen.abs().max_element());
            }
            DemoStep::Edge => {}
            DemoStep::Drag if reached => {
                // Accelerate the drag smoothly, as a person would.
                cursor *=
                    (-4.0 * smoothstep(CURSOR_TRAVEL_S, 1.5 * CURSOR_TRAVEL_S, was_s) * dt_s).exp();
            }
            DemoStep::Drag => cursor = limit(on_screen),
            DemoStep::Wheel(height_m) => {
                let steps = (start.below_m.max(1.0) / height_m).log(WHEEL_STEP).round();
                let rolled = |by_s: f64| {
                    ((by_s - CURSOR_TRAVEL_S) / WHEEL_S).floor().clamp(0.0, steps.abs())
                };
                cursor = limit(start.on_screen);
                look.zoom = (rolled(self.step_s) - rolled(was_s)) * steps.signum();
            }
            DemoStep::ZoomOut => look.rise = 1.0,
            DemoStep::Turn(direction) => look.stick.x = direction,
            DemoStep::SaveBookmark => controller.save_bookmark = 1,
            DemoStep::Bookmark => controller.recall_bookmark = 1,
            DemoStep::Minimap => {
                let map = hud_layout::minimap(terrain, view);
                cursor = map.map_or(cursor, |map| map.screen(front.xz(), view.aspect));
                controller.minimap_press = reached.then_some(front.xz());
            }
        }
        controller.cursor.move_toward(cursor, dt_s);
        look.cursor = controller.cursor.position().filter(|_| step != DemoStep::Minimap);
        look
    }
}

/// The front line: where a side's army is fighting, or else its army, or else its base. Also
/// returns whether there is a battle there.
fn front(side: usize, round: &Round, terrain: &Terrain) -> (DVec3, bool) {
    let fighting = round.troops(side).filter(|unit| round.time_s - unit.fired_s < FIGHTING_S);
    let Some(center) =
        robust_center(fighting.clone()).or_else(|| robust_center(round.troops(side)))
    else {
        return (round.base(side).position, false);
    };
    let is_battle = fighting.clone().count() >= BATTLE_UNITS;
    // Aim between the two armies, to show both.
    let aim_points = fighting.map(|unit| unit.last_aim_point.xz().as_dvec2());
    let nearest = aim_points.min_by(|a, b| a.distance(center).total_cmp(&b.distance(center)));
    (terrain.ground(center.midpoint(nearest.unwrap_or(center))), is_battle)
}

/// Acts out the bot's last command: a box around its selection, then a click on the destination.
/// Returns the cursor's target, and the box's start.
fn act_out_command(
    side: usize,
    round: &Round,
    view: &View,
    box_start: Option<DVec3>,
    terrain: &Terrain,
) -> Option<(DVec2, Option<DVec3>)> {
    if round.time_s - round.sides[side].selected_s > BOX_S {
        return Some((view.project(round.sides[side].last_order?.position)?, None));
    }
    let on_screen = round.troops(side).filter_map(|unit| view.project(unit.position));
    let (low, high) = (on_screen.filter(|position| position.abs().max_element() < CURSOR_LIMIT))
        .map(|position| (position, position))
        .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
    let corner = || ground_at(view, low.with_y(high.y + 0.1) - DVec2::X * 0.05, terrain);
    Some((high.with_y(low.y) + DVec2::new(0.05, -0.05), box_start.or_else(|| Some(corner()))))
}
