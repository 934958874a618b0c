//! Raises the camera's pivot from the target's feet to its chest or head.
//!
//! It rises along up, or along a vehicle's own up while that drives on a steep track: in a loop, up
//! points through the track.
//!
//! An upward sphere cast finds low ceilings. The pivot ducks under one on a spring, holds, and then
//! eases back up. It drops at once only as far as it must to stay out of the ceiling.

use glam::DVec3;
use serde::Deserialize;

use crate::cues::Target;
use crate::math::{Damper, Response};
use crate::report::{Fault, Meaning, Shape};
use crate::stages::check::{COORDINATE, numbers};
use crate::stages::probe::Probe;
use crate::stages::toolkit::TrackLean;
use crate::stages::{Context, Shot, Stage};

/// The gap kept between the pivot and a ceiling, so that the camera can still look down a little.
const HEADROOM: f64 = 0.5;
/// The radius of the ceiling probe. It is smaller than a character's, so it does not hit walls.
const PROBE_RADIUS: f64 = 0.2;
/// How long the pivot stays low after it leaves a ceiling.
const HOLD_S: f64 = 0.2;
/// How long it then takes to rise.
const RISE_S: f64 = 0.8;
/// How long it takes to duck.
const DUCK_S: f64 = 0.4;

/// `pivot`: raises the goal, the focus and the root of the boom. It stays below any low ceiling.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Pivot {
    /// The height above the target's position, in metres. Too low and the character blocks the view
    /// ahead; too high and its feet leave the screen.
    pub height: f64,
    #[serde(skip)]
    state: PivotState,
}

#[derive(Clone, Copy, Debug, Default)]
struct PivotState {
    /// The fraction of the height that is in use.
    extension: Damper<f64>,
    /// The fraction that it is heading for.
    held: f64,
    hold_left_s: f64,
    lean: TrackLean,
}

/// The fractions of the pivot's height that fit under a ceiling. Each is at least a half.
struct Room {
    with_headroom: f64,
    touching: f64,
}

impl Default for Pivot {
    fn default() -> Self {
        Self { height: 1.5, state: PivotState::default() }
    }
}

impl Pivot {
    /// The direction to rise in. It is shorter than 1 while it passes from one up to the other.
    fn axis(&mut self, goal: Option<&Target>, cx: &Context<'_>) -> DVec3 {
        let Some(goal) = goal else { return cx.up() };
        cx.up().lerp(goal.rotation * DVec3::Y, self.state.lean.weight(goal, cx))
    }

    fn room(&self, feet: DVec3, axis: DVec3, cx: &Context<'_>) -> Room {
        let probe = Probe { world: cx.world(), radius: PROBE_RADIUS };
        let spare = HEADROOM - PROBE_RADIUS;
        let at = |height| feet + axis * height;
        let tall = self.height > 2.0 * HEADROOM;
        let hit =
            tall.then(|| probe.sweep(at(self.height / 2.0), at(self.height + spare))).flatten();
        // Ignore walls that the probe grazes. Only a surface that faces down limits the height.
        let ceiling = hit.filter(|hit| hit.normal.dot(axis) < -0.1);
        let fraction = |gap: f64| {
            ceiling.map_or(1.0, |hit| (0.5 + (hit.distance - gap).max(0.0) / self.height).min(1.0))
        };
        Room { with_headroom: fraction(spare), touching: fraction(0.0) }
    }

    fn extension(&mut self, room: &Room, dt: f64) -> f64 {
        let state = &mut self.state;
        state.hold_left_s -= dt;
        if room.with_headroom < 1.0 && room.with_headroom <= state.held {
            state.hold_left_s = HOLD_S;
        }
        if room.with_headroom < state.held || state.hold_left_s <= 0.0 {
            state.held = room.with_headroom;
        }
        let seconds = if state.held < state.extension.value() { DUCK_S } else { RISE_S };
        let extension = state.extension.approach(state.held, Response::Spring.over(seconds), dt);
        if extension > room.touching {
            state.extension.set_gap(room.touching - state.held);
        }
        extension.min(room.touching)
    }
}

impl Stage for Pivot {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let axis = self.axis(shot.goal.as_ref(), cx);
        let open = Room { with_headroom: 1.0, touching: 1.0 };
        let room = shot.pivot.map_or(open, |feet| self.room(feet, axis, cx));
        let rise = axis * (self.height * self.extension(&room, cx.dt));
        shot.move_goal(rise);
        for point in [&mut shot.focus, &mut shot.pivot].into_iter().flatten() {
            *point += rise;
            cx.draw(Shape::Sphere(*point, 0.06), Meaning::Subject);
        }
        Ok(())
    }

    fn reset(&mut self) {
        self.state = PivotState::default();
    }

    fn inherit_state(&mut self, old: &Self) {
        self.state = old.state;
    }

    numbers!(height: COORDINATE);
}
