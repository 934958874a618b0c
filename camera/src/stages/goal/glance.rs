//! Looking into a bend, unless the player is looking somewhere else.

use glam::{DVec2, DVec3};
use serde::Deserialize;

use crate::cues::{Name, Target};
use crate::math::{Angles, Damper, Response, Spline, smoothstep, wrap_deg};
use crate::report::{Fault, Meaning, Shape};
use crate::stages::check::{FRACTION, HALF_TURN, POSITIVE, SECONDS, in_range};
use crate::stages::{Context, Invalid, Shot, Stage};

/// `glance`: turns the goal toward where a path leads, as a driver looks to the apex. The player can
/// turn it too, and it comes back once they have been idle for the camera's `look.idle_s`.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Glance {
    /// The path. Until the game publishes it, only the player turns the goal.
    pub path: Name,
    /// Whether the path is a loop.
    pub closed: bool,
    /// The goal must be this near to the path.
    pub range: f64,
    /// It looks toward where the goal will be after this long.
    pub seconds: f64,
    /// The part of the angle to there that it turns by. The player's `assists` setting scales it.
    pub amount: f64,
    /// The furthest that it turns by itself.
    pub max_deg: f64,
    /// The furthest that the player can turn it, in yaw and in pitch.
    #[cfg_attr(feature = "schema", schemars(with = "[f64; 2]"))]
    pub reach_deg: DVec2,
    /// How long a turn takes.
    pub damping_s: f64,
    #[serde(skip)]
    course: Spline,
    /// How far along the path the goal was.
    #[serde(skip)]
    along: Option<f64>,
    /// Where the control is held, so that its change is this frame's input.
    #[serde(skip)]
    rest: Option<Angles>,
    #[serde(skip)]
    turn: Damper<Angles>,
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
            course: Spline::default(),
            along: None,
            rest: None,
            turn: Damper::default(),
        }
    }
}

impl Glance {
    /// How far left the path bends ahead of the goal. It is measured from the path's own direction,
    /// so that keeping to one side of a straight, or weaving along it, turns nothing.
    fn bend_deg(&mut self, goal: &Target, cx: &mut Context<'_>) -> f64 {
        let points = cx.cues().path(&self.path);
        if points.len() < 2 || !points.iter().all(|point| point.is_finite()) {
            return 0.0;
        }
        let course = &mut self.course;
        course.set(points, self.closed);
        let away = |along: f64| course.at(along).distance(goal.position);
        let followed = self.along.map(|along| course.nearest_from(along, goal.position));
        let followed = followed.filter(|along| away(*along) < self.range);
        let along = *self.along.insert(followed.unwrap_or_else(|| course.nearest(goal.position)));

        let (here, direction) = (course.at(along), course.direction(along));
        let speed = goal.velocity.dot(direction);
        let ahead = course.at(along + speed * self.seconds);
        cx.draw(Shape::Line(goal.position, ahead), Meaning::Guide);
        let way = direction * speed.signum();
        let facing = smoothstep(0.0, 0.5, way.dot(goal.rotation * DVec3::NEG_Z));
        let near = smoothstep(self.range, self.range / 2.0, away(along));
        // The step along the path gives a goal at rest a direction.
        let [from, to] = [way, ahead - here + way * 1e-3].map(|way| cx.angles_toward(way).yaw_deg);
        wrap_deg(to - from) * facing * near
    }
}

impl Stage for Glance {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let bend_deg = self.bend_deg(shot.goal()?, cx) * self.amount;
        let wanted = bend_deg.clamp(-self.max_deg, self.max_deg) * cx.comfort().assists.min(1.0);

        let rest = *self.rest.get_or_insert(shot.control);
        let input = std::mem::replace(&mut shot.control, rest) - rest;
        if input != Angles::ZERO {
            let Angles { yaw_deg, pitch_deg } = self.turn.value() + input;
            let held = DVec2::new(yaw_deg, pitch_deg).clamp(-self.reach_deg, self.reach_deg);
            self.turn = Damper::at(Angles::new(held.x, held.y));
        }
        let idle_dt = cx.idle_dt();
        // A damper that is rigid would take no notice of having been given no time.
        let damping = Response::Spring.over(self.damping_s.max(1e-6));
        shot.turn_goal(self.turn.follow(Angles::new(wanted, 0.0), damping, idle_dt).rotation());
        Ok(())
    }

    fn reset(&mut self) {
        (self.along, self.rest, self.turn) = Default::default();
    }

    fn uses_control(&self) -> bool {
        true
    }

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, range: POSITIVE; seconds, damping_s: SECONDS; amount: FRACTION;
            max_deg, reach_deg: HALF_TURN);
        Ok(())
    }
}
