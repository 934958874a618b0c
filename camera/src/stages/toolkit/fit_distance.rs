//! Zoom to fit: the camera distance that frames a bounding sphere.

use crate::math::{Damper, Response};
use crate::report::Fault;
use crate::stages::{Context, Shot};

/// Moving out is fast, because it must keep up with a group that scatters.
const OUT_S: f64 = 0.5;
/// Moving in is slow, so that the distance does not pump.
const IN_S: f64 = 2.0;

/// The damped distance at which the goal's sphere fills a fraction of the screen.
///
/// It is the larger of a fast damper and a slow one, so it moves out fast and in slowly.
#[derive(Clone, Copy, Debug, Default)]
pub struct FitDistance {
    fast: Damper<f64>,
    slow: Damper<f64>,
}

impl FitDistance {
    /// Steps toward the distance, from `min` to `max`, at which the sphere fills the fraction `fill`
    /// of the screen's shorter side. Returns the damped distance.
    ///
    /// # Errors
    ///
    /// If the shot has no goal.
    pub fn step(
        &mut self,
        fill: f64,
        [min, max]: [f64; 2],
        shot: &Shot,
        cx: &Context<'_>,
    ) -> Result<f64, Fault> {
        let clear = cx.safe_area().centered_size();
        let slope = shot.lens.slope() * (cx.aspect() * clear.x).min(clear.y) * fill;
        // The distance is radius ÷ sin(half angle), and `slope` is that angle's tangent.
        let wanted = (shot.goal()?.radius * slope.recip().hypot(1.0)).max(min).min(max);
        let fast = self.fast.follow(wanted, cx.smoothing(Response::Spring, OUT_S), cx.dt);
        let slow = self.slow.follow(wanted, cx.smoothing(Response::Spring, IN_S), cx.dt);
        // The way back in starts from the furthest distance (peak hold), so jumps do not pump it.
        if fast > slow {
            self.slow = Damper::at(fast);
            self.slow.retarget(wanted);
        }
        Ok(fast.max(slow))
    }
}
