//! Position damping, with a separate time on each of three axes.

use std::fmt;

use glam::DVec3;
use serde::de::{self, Deserialize, Deserializer, SeqAccess, Visitor};

use crate::math::{Damper, ReferenceFrame, Response};
use crate::stages::Context;

/// The lag of a camera behind its goal.
///
/// The lag is stored in the given axes, and turns with them. So orbiting never slides the subject
/// across the screen.
#[derive(Clone, Copy, Debug, Default)]
pub struct PositionDamper {
    last: Option<(DVec3, ReferenceFrame)>,
    lag: Damper<DVec3>,
}

impl PositionDamper {
    /// Steps behind `goal`, and returns the lag in `axes`, at most `max_lag` metres long. The player's
    /// `smoothing` setting scales `damping_s`.
    #[inline(always)]
    pub fn step(
        &mut self,
        goal: DVec3,
        axes: ReferenceFrame,
        response: Response,
        damping_s: DVec3,
        max_lag: Option<f64>,
        cx: &Context<'_>,
    ) -> DVec3 {
        let (last_goal, last_axes) = self.last.replace((goal, axes)).unwrap_or((goal, axes));
        // Using the axes halfway through the step (the midpoint rule) is accurate to second order.
        let moved = last_axes.halfway_to(axes).conjugate() * (goal - last_goal);
        let lag =
            self.lag.trail_by_axis(moved, response, damping_s * cx.comfort().smoothing, cx.dt);
        let Some(max_lag) = max_lag else { return lag };
        let lag = lag.clamp_length_max(max_lag);
        self.set_lag(lag);
        lag
    }

    /// Overwrites the lag, as a limit does.
    pub fn set_lag(&mut self, lag: DVec3) {
        self.lag.set_gap(lag);
    }

    /// Moves the stored goal. Call it from [`Stage::shift`](crate::stages::Stage::shift).
    pub fn shift(&mut self, by: DVec3) {
        self.last = self.last.map(|(goal, axes)| (goal + by, axes));
    }
}

/// The schema of what [`per_axis`] reads, for `#[schemars(with = "PerAxis")]`.
#[cfg(feature = "schema")]
#[derive(Clone, Copy, Debug, schemars::JsonSchema)]
#[serde(untagged)]
pub enum PerAxis {
    /// Sideways, up and in depth.
    Each([f64; 3]),
    /// One time for all three.
    All(f64),
}

/// Reads a time for each axis, or one for all three: `#[serde(deserialize_with = "per_axis")]`.
///
/// # Errors
///
/// If the value is neither a number nor a list of three.
pub fn per_axis<'de, D: Deserializer<'de>>(deserializer: D) -> Result<DVec3, D::Error> {
    struct Times;

    impl<'de> Visitor<'de> for Times {
        type Value = DVec3;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a number, or three: sideways, up and in depth")
        }

        fn visit_f64<E: de::Error>(self, all: f64) -> Result<DVec3, E> {
            Ok(DVec3::splat(all))
        }

        fn visit_i64<E: de::Error>(self, all: i64) -> Result<DVec3, E> {
            self.visit_f64(all as f64)
        }

        fn visit_u64<E: de::Error>(self, all: u64) -> Result<DVec3, E> {
            self.visit_f64(all as f64)
        }

        fn visit_seq<A: SeqAccess<'de>>(self, each: A) -> Result<DVec3, A::Error> {
            let each = Vec::deserialize(de::value::SeqAccessDeserializer::new(each))?;
            let three = <[f64; 3]>::try_from(each.as_slice());
            three.map(DVec3::from).map_err(|_| de::Error::invalid_length(each.len(), &self))
        }
    }

    deserializer.deserialize_any(Times)
}
