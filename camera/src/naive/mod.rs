//! The cameras that a first attempt usually has, to compare the built-in rigs with.
//!
//! Each follows the last simulation tick, smooths with a fixed fraction per frame, tests for walls
//! with one ray, and does no framing. Their distances and lenses are those of the game's own rig.
//! Do not ship them.

use glam::DVec3;
use serde::Deserialize;

use crate::cues::{Cues, Name, Target};
use crate::query::Layer;
use crate::report::Fault;
use crate::rig::{Registry, Rig};
use crate::stages::{Context, Shot, Slot, Stage};
use crate::view::View;

/// Each game's rig, in a table under the game's name.
const RIGS: &str = include_str!("rigs.toml");
/// The target with the player's view's pose, and the signal that is 1 when it cuts.
const PLAYERS_VIEW: &str = "players_view";

/// The naive rig for the game called `game`, if it has one.
pub fn rig(game: &str) -> Option<Rig> {
    let registry = Registry::default()
        .with::<LerpToTick>(Slot::Goal, "lerp_to_tick")
        .with::<PlayersAngles>(Slot::Steer, "players_angles")
        .with::<RayPullIn>(Slot::Limits, "ray_pull_in");
    let rigs: toml::Table = RIGS.parse().ok()?;
    Rig::from_toml_with(&toml::to_string(rigs.get(game)?).ok()?, &registry).ok()
}

/// Tells a naive camera which way the player's own view faces.
///
/// The player steers by one view only. Without this, the other would soon face the wrong way
/// through no fault of its own.
pub fn publish_players_view(cues: &mut Cues, view: &View) {
    cues.set_target(
        PLAYERS_VIEW,
        Target::at(view.unshaken.position).rotated(view.unshaken.rotation),
    );
    cues.set_signal(PLAYERS_VIEW, f64::from(view.cut));
}

/// `position = lerp(position, target.position, fraction)` on each frame.
///
/// It reads the target where the last tick left it, so it judders unless frames and ticks line up.
/// It ignores the frame's length, so it lags more at a low frame rate.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct LerpToTick {
    tick_hz: f64,
    fraction: f64,
    #[serde(skip)]
    ticks: f64,
    #[serde(skip)]
    position: Option<DVec3>,
}

impl Stage for LerpToTick {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        /// A frame that ends on a tick must not miss it through rounding.
        const ROUNDING_TICKS: f64 = 1e-3;
        self.ticks += cx.dt * self.tick_hz;
        let since_tick_s = (self.ticks - (self.ticks + ROUNDING_TICKS).floor()) / self.tick_hz;
        let goal = *shot.goal()?;
        let at_tick = goal.position - goal.velocity * since_tick_s;
        let position = self.position.map_or(at_tick, |last| last.lerp(at_tick, self.fraction));
        self.position = Some(position);
        shot.move_goal(position - goal.position);
        shot.pivot = Some(position);
        Ok(())
    }

    fn reset(&mut self) {
        self.position = None;
    }

    fn shift(&mut self, by: DVec3) {
        self.position = self.position.map(|position| position + by);
    }
}

/// Takes the yaw, and the pitch if `pitch` is set, from the player's own view.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct PlayersAngles {
    #[serde(default)]
    pitch: bool,
    #[serde(skip, default = "players_view")]
    view: Name,
}

fn players_view() -> Name {
    PLAYERS_VIEW.into()
}

impl Stage for PlayersAngles {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let Some(view) = cx.cues().target(&self.view) else { return Ok(()) };
        let angles = cx.angles_toward(view.rotation * DVec3::NEG_Z);
        shot.control.yaw_deg = angles.yaw_deg;
        if self.pitch {
            shot.control.pitch_deg = angles.pitch_deg;
        }
        shot.cut |= cx.cues().signal(&self.view) > 0.0;
        Ok(())
    }

    fn uses_control(&self) -> bool {
        true
    }
}

/// Casts one ray from the pivot, and puts the camera `gap` metres short of what it hits.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct RayPullIn {
    gap: f64,
}

impl Stage for RayPullIn {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let Some(pivot) = shot.pivot else { return Ok(()) };
        if let Some(hit) = cx.world().ray(pivot, shot.pose.position, Layer::Solid) {
            shot.pose.position =
                pivot.move_towards(shot.pose.position, (hit.distance - self.gap).max(0.0));
        }
        Ok(())
    }
}
