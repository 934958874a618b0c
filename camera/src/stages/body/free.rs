//! Flying the camera by hand, as in a photo mode.

use glam::{DQuat, DVec3};
use serde::Deserialize;

use crate::math::{Angles, Damper, Pose, Response};
use crate::report::Fault;
use crate::stages::check::{HALF_TURN, LENGTH, SECONDS, in_range};
use crate::stages::{Context, Invalid, Shot, Stage};

/// `free`: takes off from the last view, and flies where the player steers. It needs no aim stage,
/// and its shot has no subject. A `slide` limit keeps it out of walls.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Free {
    /// The top speed, in metres a second.
    pub speed: f64,
    /// How long it takes to gather speed, and to stop.
    pub damping_s: f64,
    /// The furthest that it may go from where the goal was when it took off.
    pub tether: Option<f64>,
    /// The furthest that it may roll, each way.
    pub max_roll_deg: f64,
    /// How fast it rolls.
    pub roll_deg_s: f64,
    #[serde(skip)]
    flight: Option<Flight>,
}

#[derive(Clone, Copy, Debug)]
struct Flight {
    anchor: DVec3,
    /// Where it starts from, until it has flown a step.
    start: Option<DVec3>,
    /// How far the camera trails a point that moves exactly as the stick says.
    glide: Damper<DVec3>,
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
        shot.control = angles;
        let anchor = shot.goal.map_or(pose.position, |goal| goal.position);
        Self { anchor, start: Some(pose.position), glide: Damper::default(), roll_deg }
    }
}

impl Stage for Free {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let flight = self.flight.get_or_insert_with(|| {
            let goal = shot.goal.map_or(cx.authored(DVec3::ZERO), |goal| goal.position);
            let at_goal = Pose::new(goal, cx.rotation(shot.control));
            Flight::from(cx.previous_pose().copied().unwrap_or(at_goal), shot, cx)
        });
        let (rotation, stick) = (cx.rotation(shot.control), cx.look().flight());
        let heading = rotation * stick.with_y(0.0) + cx.up() * stick.y;
        let pushed = heading.clamp_length_max(1.0) * (self.speed * cx.dt);
        let trailed = flight.glide.gap();
        let trails = flight.glide.trail(pushed, Response::Exponential.over(self.damping_s), cx.dt);
        // It goes on from where the limits left it, so backing off a wall moves it at once.
        let from = flight.start.take().or(cx.last_position).unwrap_or(flight.anchor);
        let out = from + pushed + trails - trailed - flight.anchor;
        let position = flight.anchor + out.clamp_length_max(self.tether.unwrap_or(f64::MAX));

        let roll_deg = flight.roll_deg + cx.look().roll * self.roll_deg_s * cx.dt;
        flight.roll_deg = roll_deg.clamp(-self.max_roll_deg, self.max_roll_deg);
        let roll = DQuat::from_rotation_z(flight.roll_deg.to_radians());
        shot.pose = Pose::new(position, rotation * roll);
        (shot.focus, shot.pivot) = (None, None);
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

    fn uses_control(&self) -> bool {
        true
    }

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, speed, tether, roll_deg_s: LENGTH; damping_s: SECONDS; max_roll_deg: HALF_TURN);
        Ok(())
    }
}
