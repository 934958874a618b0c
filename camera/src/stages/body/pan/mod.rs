//! A strategy (RTS or MOBA) camera: looks down on a map that the player pans and zooms.
//!
//! Panning, zooming, terrain following and bounds are one stage, because each affects the others. A
//! zoom toward the cursor also pans, and the bounds must correct the stored position, or a pan held
//! against an edge would wind up. `state.rs` has the steps of one frame.

mod altitude;
mod bookmarks;
mod bounds;
mod ground;
mod high_ground;
mod map_view;
mod state;

use glam::{DVec2, DVec3};
use serde::Deserialize;

use crate::cues::{Condition, CueKind, Name};
use crate::math::{Angles, Pose};
use crate::report::{Fault, Meaning, Shape};
use crate::stages::check::{AMOUNT, COORDINATE, LENGTH, POSITIVE, SECONDS, numbers};
use crate::stages::{Context, Reads, Shot, Stage};
use bookmarks::Bookmarks;
use map_view::MapView;
use state::PanState;

/// `pan`: looks down on a ground point that the player moves with the movement stick, edge
/// scrolling, a drag or a jump. It starts on the goal. The wheel changes its distance, and never
/// the lens. It needs no aim stage, assumes that +Y is up, and has a subject only while it is
/// locked or tethered. It runs on real time, whatever the camera's `clock`.
#[doc(alias("RtsCamera", "EdgeScroll"))]
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Pan {
    /// The starting distance to the ground at the screen's centre. Too low shows too little of a
    /// battle; too high and units are hard to click.
    pub distance: f64,
    /// The minimum and maximum distance. With none, it does not zoom. Too low a minimum shows
    /// coarse art; too high a maximum makes units unreadable.
    pub range: Option<[f64; 2]>,
    /// The pitch at the near and far ends of the range. Too flat and buildings hide units; too
    /// steep looks like a flat map.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 2]"))]
    pub pitch_deg: DVec2,
    /// The distance at which it reaches the second pitch, if that is not the far end. Too low and
    /// the view tips suddenly while zooming.
    pub pitched_at: Option<f64>,
    /// Each wheel step divides the distance by this. Too near 1 needs a lot of scrolling; too high
    /// is disorienting.
    pub zoom_step: f64,
    /// Zoom steps a second, while the `rise` control is held. Too low is tedious; too high
    /// overshoots.
    pub zoom_rate: f64,
    /// How long a zoom step takes. Too low looks like a cut; too high feels sluggish.
    pub zoom_s: f64,
    /// Whether zooming keeps the ground under the cursor in place.
    pub zoom_to_cursor: bool,
    /// The top pan speed, in screen heights a second. Too low and the player arrives late; too high
    /// overshoots.
    pub speed: f64,
    /// The edge-scrolling margin, as a fraction of the screen. 0 turns it off. Too low is hard to
    /// hit in a window; too high scrolls by accident.
    pub edge: f64,
    /// How long a pan takes to start and stop. Too low is harsh; too high slides past the mark.
    pub damping_s: f64,
    /// How long the view takes to follow a turn. Too low shows every mouse count; too high feels
    /// sluggish.
    pub turn_s: f64,
    /// The state in which the cursor drags the ground.
    pub grab_when: Condition,
    /// The state in which it moves to the goal and follows it.
    pub lock_when: Condition,
    /// If this names a state, the camera is also locked whenever that state is off.
    pub unlock_when: Option<Condition>,
    /// How long moving to the goal takes. Too low is disorienting; too high and it lags behind a
    /// locked target.
    pub lock_s: f64,
    /// How far it may pan from the goal, in metres across and up the screen. Too low prevents
    /// scouting; too high and the goal leaves the screen.
    #[cfg_attr(feature = "schema", schemars(with = "Option<[f64; 2]>"))]
    pub tether: Option<DVec2>,
    /// The state or condition that releases the tether.
    pub untether_when: Option<Condition>,
    /// While this target is published, the camera cuts to it and follows it.
    pub jump_to: Name,
    /// The signal that saves the position, zoom and yaw, when it changes to a number from 1 to 9.
    pub save_bookmark: Name,
    /// The signal that cuts to a saved bookmark, in the same way.
    pub bookmark: Name,
    /// Whether it follows the terrain's height. If not, it stays at the goal's height.
    pub follow_ground: bool,
    /// How long it takes to follow the terrain. Too low bounces over every cliff; too high and the
    /// scale changes on hills.
    pub ground_s: f64,
    /// The minimum distance from anything solid. Too low skims rooftops; too high and every tower
    /// lifts the camera.
    pub clearance: f64,
    /// The bounds that all the visible ground stays inside, once the game publishes them. The view
    /// passes them only to show its subject, or high ground near their edge.
    pub bounds: Name,
    /// The y of the lowest ground, where the bounds are measured. Too low and the map's edge is out
    /// of reach; too high shows what is beyond it.
    pub floor: f64,
    /// Whether zooming out stops when the view fills the bounds. If not, a wider view is centred on
    /// them.
    pub fit_bounds: bool,
    #[serde(skip)]
    state: Option<PanState>,
    #[serde(skip)]
    bookmarks: Bookmarks,
}

impl Default for Pan {
    fn default() -> Self {
        Self {
            distance: 40.0,
            range: None,
            pitch_deg: DVec2::new(-50.0, -85.0),
            pitched_at: None,
            zoom_step: 1.2,
            zoom_rate: 8.0,
            zoom_s: 0.4,
            zoom_to_cursor: true,
            speed: 1.2,
            edge: 0.05,
            damping_s: 0.25,
            turn_s: 0.0,
            grab_when: "grab".into(),
            lock_when: "center".into(),
            unlock_when: None,
            lock_s: 0.4,
            tether: None,
            untether_when: None,
            jump_to: "mark".into(),
            save_bookmark: "save_bookmark".into(),
            bookmark: "bookmark".into(),
            follow_ground: true,
            ground_s: 1.0,
            clearance: 2.0,
            bounds: "level".into(),
            floor: 0.0,
            fit_bounds: true,
            state: None,
            bookmarks: Bookmarks::default(),
        }
    }
}

impl Pan {
    fn is_locked(&self, cx: &Context<'_>) -> bool {
        self.lock_when.is_true(cx.cues())
            || self.unlock_when.as_ref().is_some_and(|when| !when.is_true(cx.cues()))
    }

    fn tether_now(&self, cx: &Context<'_>) -> Option<DVec2> {
        self.tether
            .filter(|_| self.untether_when.as_ref().is_none_or(|when| !when.is_true(cx.cues())))
    }
}

impl Stage for Pan {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let goal = shot.goal()?.position;
        let mut state = self.state.take().unwrap_or_else(|| {
            PanState::new(MapView::new(goal, self.distance, shot.control.yaw_deg), self)
        });
        let signals = [&self.save_bookmark, &self.bookmark].map(|name| cx.cues().signal(name));
        if let Some(view) = self.bookmarks.step(signals, state.view()) {
            state = PanState::new(view, self);
            shot.control.yaw_deg = view.yaw_deg;
            shot.cut = true;
        }
        let camera_dt = cx.dt;
        cx.dt = cx.real_dt();
        state.step(self, goal, shot, cx);
        cx.dt = camera_dt;

        shot.heading = Some(Angles::new(shot.control.yaw_deg, 0.0).forward());
        shot.lens.focus_distance = state.view().distance();
        shot.focus = shot.focus.filter(|_| state.has_goal());
        shot.pivot = None;
        shot.hearing.subject = Some(state.view().center);
        cx.draw(Shape::Sphere(state.view().center, 0.5), Meaning::Subject);
        let inside_margin = DVec2::splat(1.0 - 2.0 * self.edge);
        cx.draw(Shape::ScreenBox(DVec2::ZERO, inside_margin), Meaning::Clear);
        self.state = Some(state);
        Ok(())
    }

    fn reads(&self, reads: &mut Reads) {
        reads.condition(&self.grab_when);
        reads.condition(&self.lock_when);
        reads.condition(&self.unlock_when);
        reads.condition(&self.untether_when);
        reads.add(CueKind::Target, &self.jump_to);
        reads.add(CueKind::Signal, &self.save_bookmark);
        reads.add(CueKind::Signal, &self.bookmark);
        reads.add(CueKind::Bounds, &self.bounds);
    }

    fn reset(&mut self) {
        self.state = None;
    }

    fn shift(&mut self, by: DVec3) {
        if let Some(state) = &mut self.state {
            state.shift(by);
        }
        self.bookmarks.shift(by);
    }

    fn adopt(&mut self, pose: Pose, shot: &mut Shot, cx: &Context<'_>) {
        let Some(goal) = shot.goal.map(|goal| goal.position) else { return };
        let center = ground::pick(self, pose, &shot.lens, DVec2::ZERO, goal.y, cx).unwrap_or(goal);
        shot.control.yaw_deg = Angles::with_roll(pose.rotation).0.yaw_deg;
        let view = MapView::new(center, center.distance(pose.position), shot.control.yaw_deg);
        self.state = Some(PanState::new(view, self));
    }

    fn inherit_state(&mut self, old: &Self) {
        self.state = old.state.as_ref().map(|state| state.with_settings(self, old));
        self.bookmarks = old.bookmarks;
    }

    fn uses_control(&self) -> bool {
        true
    }

    fn runs_on_real_time(&self) -> bool {
        true
    }

    fn needs_target(&self) -> bool {
        true
    }

    numbers!(distance, range, pitched_at: POSITIVE; pitch_deg: -90.0..=-5.0; zoom_step: 1.0..=10.0;
        zoom_rate, speed: AMOUNT; edge: 0.0..=0.5; zoom_s, damping_s, turn_s, lock_s, ground_s: SECONDS;
        tether, clearance: LENGTH; floor: COORDINATE);
}
