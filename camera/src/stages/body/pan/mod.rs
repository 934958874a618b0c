//! Looking down on a map that the player moves over.
//!
//! Panning, zooming, the ground's height and the bounds are one stage because each feeds the
//! others: a zoom toward the cursor pans, and the bounds must push back on what was asked for, or
//! a pan held against an edge would wind up.

mod bookmarks;
mod ground;
mod hover;
mod spot;

use glam::{DVec2, DVec3};
use serde::Deserialize;

use crate::cues::Name;
use crate::math::{Angles, Pose};
use crate::report::{Fault, Meaning, Shape};
use crate::stages::check::{AMOUNT, COORDINATE, LENGTH, POSITIVE, SECONDS, in_range};
use crate::stages::{Context, Invalid, Shot, Stage};
use bookmarks::Bookmarks;
use hover::Hover;
use spot::Spot;

/// `pan`: looks down on a point of the ground that the player moves, by the movement stick, the
/// picture's edge, a drag or a jump. It starts on the goal. The wheel dollies it, and never changes
/// the lens. It needs no aim stage, takes +Y for up, and has a subject only while it is locked or
/// tethered.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Pan {
    /// How far it starts from the ground in the middle of the picture.
    pub distance: f64,
    /// The least and greatest that zooming may make that. With none, it does not zoom.
    pub range: Option<[f64; 2]>,
    /// The pitch at the near end of the range, and at the far end.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 2]"))]
    pub pitch_deg: DVec2,
    /// The distance from which it has the second pitch, if that is not the far end.
    pub pitched_at: Option<f64>,
    /// Each wheel step divides the distance by this.
    pub zoom_step: f64,
    /// Steps a second, while the `rise` control is held.
    pub zoom_rate: f64,
    /// How long a step takes.
    pub zoom_s: f64,
    /// A zoom keeps the ground under the cursor where it is.
    pub zoom_to_cursor: bool,
    /// The top speed of a pan, in picture heights a second.
    pub speed: f64,
    /// The part of the picture, at each edge, in which the cursor pans it.
    pub edge: f64,
    /// How long a pan takes to gather speed, and to stop.
    pub damping_s: f64,
    /// How long the view takes to catch up with a turn.
    pub turn_s: f64,
    /// The state in which the ground stays under the cursor as that moves.
    pub grab_when: Name,
    /// The state in which it goes to the goal, and follows it.
    pub lock_when: Name,
    /// If it names a state, it is locked whenever that is off as well.
    pub unlock_when: Option<Name>,
    /// How long going to the goal takes.
    pub lock_s: f64,
    /// How far it may pan from the goal: across the picture, and along it.
    #[cfg_attr(feature = "schema", schemars(with = "Option<[f64; 2]>"))]
    pub tether: Option<DVec2>,
    /// The state in which the tether is let go.
    pub untether_when: Option<Name>,
    /// While this target is published, it cuts there and follows it.
    pub jump_to: Name,
    /// The signal that saves the place, zoom and yaw as it changes to a number from 1 to 9.
    pub save_bookmark: Name,
    /// The signal that cuts back to a saved one in the same way.
    pub bookmark: Name,
    /// It rises and falls with the ground. If not, it keeps to the goal's height.
    pub follow_ground: bool,
    /// How long that takes.
    pub ground_s: f64,
    /// The least room that it keeps between itself and anything solid.
    pub clearance: f64,
    /// The bounds that all the ground in view stays inside, once the game publishes them.
    pub bounds: Name,
    /// The y of the lowest ground, at which the bounds are measured.
    pub floor: f64,
    /// It zooms out no further than fits in the bounds. If not, a wider view is centred on them.
    pub fit_bounds: bool,
    #[serde(skip)]
    hover: Option<Hover>,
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
            hover: None,
            bookmarks: Bookmarks::default(),
        }
    }
}

impl Pan {
    fn is_locked(&self, cx: &Context<'_>) -> bool {
        cx.cues().state(&self.lock_when)
            || self.unlock_when.as_ref().is_some_and(|state| !cx.cues().state(state))
    }

    fn tether_now(&self, cx: &Context<'_>) -> Option<DVec2> {
        self.tether.filter(|_| self.untether_when.as_ref().is_none_or(|it| !cx.cues().state(it)))
    }
}

impl Stage for Pan {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let goal = shot.goal()?.position;
        let mut hover = self.hover.take().unwrap_or_else(|| {
            Hover::new(Spot::new(goal, self.distance, shot.control.yaw_deg), self)
        });
        let signals = [&self.save_bookmark, &self.bookmark].map(|name| cx.cues().signal(name));
        if let Some(spot) = self.bookmarks.step(signals, hover.spot()) {
            hover = Hover::new(spot, self);
            (shot.control.yaw_deg, shot.cut) = (spot.yaw_deg, true);
        }
        hover.step(self, goal, shot, cx);

        shot.heading = Some(Angles::new(shot.control.yaw_deg, 0.0).forward());
        shot.lens.focus_distance = hover.spot().distance();
        shot.focus = shot.focus.filter(|_| hover.has_goal());
        shot.pivot = None;
        cx.draw(Shape::Sphere(hover.spot().center, 0.5), Meaning::Subject);
        let calm = DVec2::splat(1.0 - 2.0 * self.edge);
        cx.draw(Shape::ScreenBox(DVec2::ZERO, calm), Meaning::Clear);
        self.hover = Some(hover);
        Ok(())
    }

    fn reset(&mut self) {
        self.hover = None;
    }

    fn shift(&mut self, by: DVec3) {
        self.hover.iter_mut().for_each(|hover| hover.shift(by));
        self.bookmarks.shift(by);
    }

    fn adopt(&mut self, pose: Pose, shot: &mut Shot, cx: &Context<'_>) {
        let Some(goal) = shot.goal.map(|goal| goal.position) else { return };
        let center = ground::pick(self, pose, &shot.lens, DVec2::ZERO, goal.y, cx).unwrap_or(goal);
        shot.control.yaw_deg = Angles::with_roll(pose.rotation).0.yaw_deg;
        let spot = Spot::new(center, center.distance(pose.position), shot.control.yaw_deg);
        self.hover = Some(Hover::new(spot, self));
    }

    fn uses_control(&self) -> bool {
        true
    }

    fn needs_target(&self) -> bool {
        true
    }

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, distance, range, pitched_at: POSITIVE; pitch_deg: -90.0..=-5.0; zoom_step: 1.0..=10.0;
            zoom_rate, speed: AMOUNT; edge: 0.0..=0.5; zoom_s, damping_s, turn_s, lock_s, ground_s: SECONDS;
            tether, clearance: LENGTH; floor: COORDINATE);
        Ok(())
    }
}
