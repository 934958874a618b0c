//! Look-ahead: shows more of where the target is going.
//!
//! It uses the velocity that the game publishes. Differencing positions would amplify any jitter.
//! Positions only tell when, within a step, that velocity changed, so that frame rates agree.

use glam::DVec3;
use serde::Deserialize;

use crate::cues::Condition;
use crate::math::{Damper, Response};
use crate::report::{Fault, Meaning, Shape};
use crate::stages::check::{AMOUNT, LENGTH, SECONDS, numbers};
use crate::stages::{Context, Reads, Shot, Stage};

/// `look_ahead`: moves the goal ahead along the target's velocity.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct LookAhead {
    /// The lead, in seconds of travel. Too low and the player runs into the unseen; too high and
    /// every change of direction swings the view.
    pub seconds: f64,
    /// The longest lead, in metres. Too low and speed shows nothing extra; too high and the player
    /// reaches the screen's edge.
    pub max: f64,
    /// A state or condition, such as a dash, during which the lead is longer.
    pub boost_when: Option<Condition>,
    /// Multiplies the lead during that state, after `max`. Too low and a dash outruns the view; too
    /// high and it lurches.
    pub boost: f64,
    /// Whether to lead jumps and falls too.
    pub vertical: bool,
    /// How long the lead takes to change. Too low jerks at each start and stop; too high and it
    /// points the wrong way after a turn.
    pub damping_s: f64,
    /// The damping curve: `exponential` starts at once, and `spring` starts smoothly.
    pub response: Response,
    #[serde(skip)]
    lead: Damper<DVec3>,
    /// The goal's position and velocity in the last step.
    #[serde(skip)]
    last: Option<(DVec3, DVec3)>,
}

impl Default for LookAhead {
    fn default() -> Self {
        Self {
            seconds: 0.3,
            max: 2.0,
            boost_when: None,
            boost: 1.5,
            vertical: false,
            damping_s: 1.0,
            response: Response::Spring,
            lead: Damper::default(),
            last: None,
        }
    }
}

impl Stage for LookAhead {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        let goal = *shot.goal()?;
        let is_boosted = self.boost_when.as_ref().is_some_and(|when| when.is_true(cx.cues()));
        let boost = if is_boosted { self.boost } else { 1.0 };
        let lead_for = |velocity: DVec3| {
            let velocity = if self.vertical { velocity } else { cx.horizontal(velocity) };
            (velocity * self.seconds).clamp_length_max(self.max) * boost
        };
        let wanted = lead_for(goal.velocity);
        let damping = self.response.over(self.damping_s);
        let mut dt = cx.dt;
        if let Some((last_position, last_velocity)) = self.last.filter(|_| dt > 0.0) {
            // The velocity is taken to change at one instant, chosen to give the distance covered.
            let change = goal.velocity - last_velocity;
            let surplus = (goal.position - last_position) / dt - last_velocity;
            if change.length_squared() > 0.0 {
                let part_after = (surplus.dot(change) / change.length_squared()).clamp(0.0, 1.0);
                self.lead.follow(lead_for(last_velocity), damping, dt * (1.0 - part_after));
                self.lead.retarget(wanted);
                dt *= part_after;
            }
        }
        self.last = Some((goal.position, goal.velocity));
        let lead = self.lead.follow(wanted, damping, dt);
        shot.move_goal(lead);
        cx.draw(Shape::Line(goal.position, goal.position + lead), Meaning::Guide);
        Ok(())
    }

    fn reads(&self, reads: &mut Reads) {
        reads.condition(&self.boost_when);
    }

    fn reset(&mut self) {
        self.lead = Damper::default();
        self.last = None;
    }

    fn shift(&mut self, by: DVec3) {
        if let Some((position, _)) = &mut self.last {
            *position += by;
        }
    }

    fn inherit_state(&mut self, old: &Self) {
        self.lead = old.lead;
        self.last = old.last;
    }

    numbers!(seconds, damping_s: SECONDS; max: LENGTH; boost: AMOUNT);
}
