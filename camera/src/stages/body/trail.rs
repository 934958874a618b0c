//! Lagging behind a goal, by a different amount along each of three axes.

use std::fmt;

use glam::DVec3;
use serde::de::{self, Deserialize, Deserializer, SeqAccess, Visitor};

use crate::math::{Damper, ReferenceFrame, Response};
use crate::stages::Context;

/// The lag is kept in the given axes and turns with them, so orbiting never slides the subject
/// across the picture.
#[derive(Clone, Debug, Default)]
pub(super) struct Trail {
    last: Option<(DVec3, ReferenceFrame)>,
    lag: Damper<DVec3>,
}

impl Trail {
    /// Steps after `goal`, and gives the lag along `axes`.
    #[inline(always)]
    pub(super) fn step(
        &mut self,
        goal: DVec3,
        axes: ReferenceFrame,
        (response, damping_s): (Response, DVec3),
        max_lag: Option<f64>,
        cx: &Context<'_>,
    ) -> DVec3 {
        let (last_goal, last_axes) = self.last.replace((goal, axes)).unwrap_or((goal, axes));
        // Halfway through the step, the axes are right to second order.
        let moved = last_axes.halfway_to(axes).conjugate() * (goal - last_goal);
        let lag =
            self.lag.trail_by_axis(moved, response, damping_s * cx.comfort().smoothing, cx.dt);
        let Some(max_lag) = max_lag else { return lag };
        let lag = lag.clamp_length_max(max_lag);
        self.set(lag);
        lag
    }

    pub(super) fn set(&mut self, lag: DVec3) {
        self.lag.set_gap(lag);
    }

    pub(super) fn shift(&mut self, by: DVec3) {
        self.last = self.last.map(|(goal, axes)| (goal + by, axes));
    }
}

/// What [`per_axis`] reads.
#[cfg(feature = "schema")]
#[derive(schemars::JsonSchema)]
#[serde(untagged)]
#[expect(dead_code, reason = "only its schema is used")]
pub(super) enum PerAxis {
    Each([f64; 3]),
    All(f64),
}

/// Reads a time for each axis, or one for all three.
pub(super) fn per_axis<'de, D: Deserializer<'de>>(deserializer: D) -> Result<DVec3, D::Error> {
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
