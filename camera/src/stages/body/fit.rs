//! Standing far enough back to see all of a goal.

use crate::math::{Damper, Response};
use crate::report::Fault;
use crate::stages::{Context, Shot};

/// Backing away must keep up with a group that scatters; closing in need not.
const OUT: f64 = 0.5;
const IN: f64 = 2.0;

/// The damped distance from which a goal's sphere fills a given part of the picture.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Fit {
    fast: Damper<f64>,
    slow: Damper<f64>,
}

impl Fit {
    pub(super) fn step(
        &mut self,
        fill: f64,
        [least, most]: [f64; 2],
        shot: &Shot,
        cx: &Context<'_>,
    ) -> Result<f64, Fault> {
        let slope = shot.lens.slope() * cx.aspect().min(1.0) * fill;
        let wanted = (shot.goal()?.radius * slope.recip().hypot(1.0)).max(least).min(most);
        // The larger of two dampers goes out at the fast one's pace, and in at the slow one's.
        let fast = self.fast.follow(wanted, cx.smoothing(Response::Spring, OUT), cx.dt);
        Ok(fast.max(self.slow.follow(wanted, cx.smoothing(Response::Spring, IN), cx.dt)))
    }
}
