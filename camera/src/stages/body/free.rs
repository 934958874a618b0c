//! A free-flying camera, as in a photo mode.
//!
//! The camera lags behind a point that moves exactly with the stick, which smooths starts and stops
//! at any frame rate.

use glam::{DQuat, DVec3};
use serde::Deserialize;

use crate::math::{Angles, Damper, Pose, Response};
use crate::report::Fault;
use crate::stages::check::{HALF_TURN, LENGTH, SECONDS, numbers};
use crate::stages::{Context, Shot, Stage};

/// `free`: starts from the last view, and flies where the player steers. It needs no aim stage, and
/// its shot has no focus. It flies on real time, whatever the camera's clock.
/// A `slide` limit keeps it out of walls.
#[doc(alias("FlyCamera", "SpectatorPawn"))]
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Free {
    /// The top speed, in metres a second. Too low is tedious; too high makes fine framing hard.
    pub speed: f64,
    /// How long it takes to start and stop. Too low looks jerky in a recording; too high and it
    /// slides past the mark.
    pub damping_s: f64,
    /// The furthest that it may go from where the goal was at the start. Too low limits the angles;
    /// too high shows unfinished parts of the level.
    pub tether: Option<f64>,
    /// The largest roll in each direction. 0 keeps the horizon level, and 90 allows portrait shots.
    pub max_roll_deg: f64,
    /// The roll speed. Too low is tedious; too high and the horizon is hard to level.
    pub roll_deg_s: f64,
    #[serde(skip)]
    flight: Option<Flight>,
}

#[derive(Clone, Copy, Debug)]
struct Flight {
    anchor: DVec3,
    /// The starting position, until the first step uses it.
    start: Option<DVec3>,
    /// The lag behind a point that moves exactly with the stick.
    lag: Damper<DVec3>,
    roll_deg: f64,
}

impl Default for Free {
    fn default() -> Self {
        Self {
            speed: 5.0,
            damping_s: 0.4,
            tether: None,
            max_roll_deg: 90.0,
            roll_deg_s: 45.0,
            flight: None,
        }
    }
}

impl Flight {
    fn from(pose: Pose, shot: &mut Shot, cx: &Context<'_>) -> Self {
        let (angles, roll_deg) = Angles::with_roll(cx.up_frame().conjugate() * pose.rotation);
        let turned = angles + cx.look_turn();
        shot.control = Angles::new(turned.yaw_deg, turned.pitch_deg.clamp(-90.0, 90.0));
        let anchor = shot.goal.map_or(pose.position, |goal| goal.position);
        Self { anchor, start: Some(pose.position), lag: Damper::default(), roll_deg }
    }
}

impl Stage for Free {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let flight = self.flight.get_or_insert_with(|| {
            let goal = shot.goal.map_or(cx.authored(DVec3::ZERO), |goal| goal.position);
            let at_goal = Pose::new(goal, cx.rotation(shot.control));
            Flight::from(cx.previous_pose().copied().unwrap_or(at_goal), shot, cx)
        });
        let rotation = cx.rotation(shot.control);
        let stick = cx.look().flight_movement();
        let heading = rotation * stick.with_y(0.0) + cx.up() * stick.y;
        let movement = heading.clamp_length_max(1.0) * (self.speed * cx.real_dt());
        let lag_before = flight.lag.gap();
        let lag_after =
            flight.lag.trail(movement, Response::Exponential.over(self.damping_s), cx.real_dt());
        // Continue from the position after the limits, so that backing away from a wall responds at
        // once.
        let from = flight.start.take().or(cx.last_position).unwrap_or(flight.anchor);
        let offset = from + movement + lag_after - lag_before - flight.anchor;
        let position = flight.anchor + offset.clamp_length_max(self.tether.unwrap_or(f64::MAX));

        let roll_deg = flight.roll_deg + cx.look().roll * self.roll_deg_s * cx.real_dt();
        flight.roll_deg = roll_deg.clamp(-self.max_roll_deg, self.max_roll_deg);
        let roll = DQuat::from_rotation_z(flight.roll_deg.to_radians());
        shot.pose = Pose::new(position, rotation * roll);
        shot.steering.roll_deg = flight.roll_deg;
        shot.status.intended_roll_deg += flight.roll_deg;
        shot.focus = None;
        shot.pivot = None;
        Ok(())
    }

    fn reset(&mut self) {
        self.flight = None;
    }

    fn shift(&mut self, by: DVec3) {
        if let Some(flight) = &mut self.flight {
            flight.anchor += by;
        }
    }

    fn adopt(&mut self, pose: Pose, shot: &mut Shot, cx: &Context<'_>) {
        self.flight = Some(Flight::from(pose, shot, cx));
    }

    fn inherit_state(&mut self, old: &Self) {
        self.flight = old.flight;
    }

    fn runs_on_real_time(&self) -> bool {
        true
    }

    fn uses_control(&self) -> bool {
        true
    }

    numbers!(speed, tether, roll_deg_s: LENGTH; damping_s: SECONDS; max_roll_deg: HALF_TURN);
}
