//! Look-to-apex for a driver's view, with free look on top.
//!
//! The stage projects the goal on to the track's spline, and measures the bend between there and a
//! point ahead. Look input moves the same damped angle directly. The spring runs only while the
//! player is idle, so it never fights them.

use glam::{DVec2, DVec3};
use serde::Deserialize;

use crate::cues::{CueKind, Name, Target};
use crate::math::{Angles, Damper, Response, smoothstep};
use crate::report::{Fault, Meaning, Shape};
use crate::stages::check::{FRACTION, HALF_TURN, POSITIVE, SECONDS, numbers};
use crate::stages::toolkit::{CarrierMotion, PathSpline};
use crate::stages::{Context, Reads, Shot, Stage};

/// `glance`: turns the goal toward where a path leads, as a driver looks to the apex. The player
/// can turn it too, and it returns once they have been idle for the camera's `look.idle_s`.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Glance {
    /// The path. Until the game publishes it, only the player turns the goal.
    pub path: Name,
    /// Whether the path is a loop.
    pub closed: bool,
    /// The greatest distance from the path at which it acts. Too low and it stops when the car runs
    /// wide; too high and it follows a road that the car has left.
    pub range: f64,
    /// How far ahead it looks, in seconds of travel. Too low and it turns only inside the bend; too
    /// high and it looks at the bend after this one.
    pub seconds: f64,
    /// The fraction of the bend's angle to turn by, scaled by the player's `assists` setting. Too
    /// low goes unnoticed; too high feels like oversteer.
    pub amount: f64,
    /// The largest automatic turn. Too low and hairpins stay hidden; too high and the player loses
    /// the car's heading.
    pub max_deg: f64,
    /// The furthest that the player can turn it, in yaw and pitch. Too low and they cannot check
    /// their sides; too high and they see through the seat.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 2]"))]
    pub reach_deg: DVec2,
    /// How long a turn takes. Too low snaps back from a look; too high and it lags through a
    /// chicane.
    pub damping_s: f64,
    #[serde(skip)]
    spline: PathSpline,
    /// The goal's distance along the path in the last step.
    #[serde(skip)]
    along: Option<f64>,
    /// The control rotation is reset to this on every step, so any difference is that frame's
    /// input.
    #[serde(skip)]
    neutral: Option<Angles>,
    #[serde(skip)]
    turn: Damper<Angles>,
    #[serde(skip)]
    carrier: CarrierMotion,
}

impl Default for Glance {
    fn default() -> Self {
        Self {
            path: "course".into(),
            closed: false,
            range: 20.0,
            seconds: 1.0,
            amount: 0.5,
            max_deg: 15.0,
            reach_deg: DVec2::new(120.0, 20.0),
            damping_s: 0.8,
            spline: PathSpline::default(),
            along: None,
            neutral: None,
            turn: Damper::default(),
            carrier: CarrierMotion::default(),
        }
    }
}

impl Glance {
    /// How far to the left the path bends ahead of the goal. It is measured from the path's
    /// tangent, so driving off centre or weaving on a straight causes no turn.
    fn bend_deg(&mut self, goal: &Target, cx: &mut Context<'_>) -> f64 {
        let Some(spline) = self.spline.get(cx.cues(), &self.path, self.closed) else { return 0.0 };
        let distance_at = |along: f64| spline.at(along).distance(goal.position);
        let followed = self.along.map(|along| spline.nearest_from(along, goal.position));
        let followed = followed.filter(|along| distance_at(*along) < self.range);
        let along = *self.along.insert(followed.unwrap_or_else(|| spline.nearest(goal.position)));

        let here = spline.at(along);
        let direction = spline.direction(along);
        let speed = goal.velocity.dot(direction);
        let ahead = spline.at(along + speed * self.seconds);
        cx.draw(Shape::Line(goal.position, ahead), Meaning::Guide);
        let travel = direction * speed.signum();
        let facing = smoothstep(0.0, 0.5, travel.dot(goal.rotation * DVec3::NEG_Z));
        let near = smoothstep(self.range, self.range / 2.0, distance_at(along));
        // The small step along the path gives a direction even when the goal is at rest.
        let chord = ahead - here + travel * 1e-3;
        // Left is the goal's own, so that the climb of a loop is not taken for a bend.
        let left = (goal.rotation * DVec3::Y).cross(travel).normalize_or_zero();
        let sideways = chord.dot(left);
        sideways.atan2((chord - left * sideways).length()).to_degrees() * facing * near
    }
}

impl Stage for Glance {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let bend_deg = self.bend_deg(shot.goal()?, cx) * self.amount;
        let wanted = bend_deg.clamp(-self.max_deg, self.max_deg) * cx.comfort().assists.min(1.0);

        let neutral = *self.neutral.get_or_insert(shot.control);
        // A carrier turns the control rotation too, but the goal already turns with it.
        let carried = Angles::new(self.carrier.step(shot.goal.as_ref(), cx).yaw_deg, 0.0);
        let input = std::mem::replace(&mut shot.control, neutral) - (neutral + carried);
        if input != Angles::ZERO {
            let Angles { yaw_deg, pitch_deg } = self.turn.value() + input;
            let clamped = DVec2::new(yaw_deg, pitch_deg).clamp(-self.reach_deg, self.reach_deg);
            self.turn = Damper::at(Angles::new(clamped.x, clamped.y));
        }
        let idle_dt = cx.idle_dt();
        // With no damping, the damper would snap to its goal even when `idle_dt` is 0.
        let damping = Response::Spring.over(self.damping_s.max(1e-6));
        shot.turn_goal(self.turn.follow(Angles::new(wanted, 0.0), damping, idle_dt).rotation());
        Ok(())
    }

    fn reads(&self, reads: &mut Reads) {
        reads.add(CueKind::Path, &self.path);
    }

    fn reset(&mut self) {
        self.along = None;
        self.neutral = None;
        self.turn = Damper::default();
        self.carrier = CarrierMotion::default();
    }

    fn inherit_state(&mut self, old: &Self) {
        self.spline.clone_from(&old.spline);
        self.along = old.along;
        self.neutral = old.neutral;
        self.turn = old.turn;
        self.carrier = old.carrier;
    }

    fn uses_control(&self) -> bool {
        true
    }

    numbers!(range: POSITIVE; seconds, damping_s: SECONDS; amount: FRACTION;
        max_deg, reach_deg: HALF_TURN);
}
