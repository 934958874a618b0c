//! A scenario's `expect`: what its cameras must do.

use std::collections::BTreeMap;
use std::fmt;

use glam::DVec3;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use sightline_camera::audit::{Kind, Limits};

use super::validate::{Validate, Validated, optional_keys};

/// The tolerance of a range that is written as one number, in the measurement's own unit.
pub(crate) const TOLERANCE: f64 = 0.001;

optional_keys! {
    /// Only what is written is checked.
    struct Expect {
        findings: Option<AllowedFindings>,
        cuts: Option<Range>,
        exempt_s: Option<Range>,
        /// How many distinct diagnostics the brain may report.
        diagnostics: Option<Range>,
        limits: Limits,
        sweep: Option<SweepLimits>,
        frames: Vec<Validated<FrameCheck>>,
    }
}

impl Validate for Expect {
    fn validate(&self) -> Result<(), String> {
        self.limits.validate().map_err(|error| error.to_string())
    }
}

optional_keys! {
    /// How far the paths at different frame rates may diverge.
    struct SweepLimits {
        position_m: Option<f64>,
        angle_deg: Option<f64>,
    }
}

optional_keys! {
    /// What must hold at one time, or on every frame between two.
    struct FrameCheck {
        at: Option<f64>,
        from: Option<f64>,
        to: Option<f64>,
        /// The target for distance, lag and screen position. By default, the first subject.
        target: Option<String>,
        camera: Option<String>,
        blending: Option<bool>,
        position: Option<DVec3>,
        /// From the target to the camera.
        offset: Option<DVec3>,
        within_m: Option<f64>,
        /// These three measure the rendered position, effects included.
        pixels_per_m: Option<f64>,
        velocity_x: Option<Range>,
        velocity_y: Option<Range>,
        x: Option<Range>,
        y: Option<Range>,
        z: Option<Range>,
        yaw_deg: Option<Range>,
        pitch_deg: Option<Range>,
        roll_deg: Option<Range>,
        /// The yaw of the direction that the player moves in with the stick pushed up.
        heading_deg: Option<Range>,
        vfov_deg: Option<Range>,
        hfov_deg: Option<Range>,
        ortho_height: Option<Range>,
        distance_m: Option<Range>,
        lag_m: Option<Range>,
        /// The offset at which `lag_m` is zero. By default, the first frame's.
        rest_offset: Option<DVec3>,
        screen_x: Option<Range>,
        screen_y: Option<Range>,
        /// Where all four corners of the view meet the plane y = 0.
        ground_x: Option<Range>,
        ground_z: Option<Range>,
        shake_deg: Option<Range>,
        shake_m: Option<Range>,
        sights: Option<Range>,
        /// The angle between the held weapon and the view.
        held_deg: Option<Range>,
        avatar_opacity: Option<Range>,
        /// Each is for the box with the same index in `boxes`.
        box_opacity: Vec<Range>,
    }
}

impl FrameCheck {
    /// When it starts to apply, or `None` if it applies from the first frame.
    pub(crate) fn start_t(&self) -> Option<f64> {
        self.at.or(self.from)
    }
}

impl Validate for FrameCheck {
    fn validate(&self) -> Result<(), String> {
        let Self { at, from, to, within_m, rest_offset, .. } = *self;
        let without_expectations = Self {
            at,
            from,
            to,
            within_m,
            rest_offset,
            target: self.target.clone(),
            ..Self::default()
        };
        if *self == without_expectations {
            Err("this expects nothing; give it a `camera`, a `position`, a `lag_m` or another key"
                .into())
        } else if at.is_some() && from.or(to).is_some() {
            Err("give `at`, or `from` and `to`, but not both".into())
        } else if to.is_some() && from > to {
            Err("time runs backwards: `from` is after `to`".into())
        } else {
            Ok(())
        }
    }
}

/// The values that a measurement may take, ends included.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Range {
    #[serde(skip_serializing_if = "Option::is_none")]
    min: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max: Option<f64>,
}

impl Range {
    pub(crate) fn at_most(max: f64) -> Self {
        Self { min: None, max: Some(max) }
    }

    fn about(value: f64, within: f64) -> Self {
        Self { min: Some(value - within), max: Some(value + within) }
    }

    /// How far outside it `value` is: 0 inside, and infinite for NaN.
    pub(crate) fn miss(self, value: f64) -> f64 {
        let below = self.min.map_or(0.0, |min| min - value);
        let above = self.max.map_or(0.0, |max| value - max);
        // A value that a stage holds exactly at a limit may be rounded past it.
        let miss = below.max(above) - 1e-9;
        if value.is_nan() { f64::INFINITY } else { miss.max(0.0) }
    }

    /// `angle_deg` plus the multiple of 360° that brings it nearest to this range.
    pub(crate) fn unwrap_deg(self, angle_deg: f64) -> f64 {
        let middle = self.min.zip(self.max).map_or(0.0, |(min, max)| min.midpoint(max));
        middle + sightline_camera::math::wrap_deg(angle_deg - middle)
    }
}

impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rounded = |value: f64| (value * 1e9).round() / 1e9;
        match (self.min.map(rounded), self.max.map(rounded)) {
            (Some(min), Some(max)) if rounded(max - min) <= 2.0 * TOLERANCE => {
                write!(f, "{}", rounded(min.midpoint(max)))
            }
            (Some(min), Some(max)) => write!(f, "{min} to {max}"),
            (Some(min), None) => write!(f, "at least {min}"),
            (None, max) => write!(f, "at most {}", max.unwrap_or(f64::INFINITY)),
        }
    }
}

impl<'de> Deserialize<'de> for Range {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(RangeVisitor)
    }
}

struct RangeVisitor;

impl<'de> Visitor<'de> for RangeVisitor {
    type Value = Range;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            "a number, [min, max], or a table of `min` and `max` or of `about` and `within`",
        )
    }

    fn visit_f64<E>(self, value: f64) -> Result<Range, E> {
        Ok(Range::about(value, TOLERANCE))
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<Range, E> {
        self.visit_f64(value as f64)
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<Range, E> {
        self.visit_f64(value as f64)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Range, A::Error> {
        match Vec::<f64>::deserialize(SeqAccessDeserializer::new(list))?[..] {
            [min, max] if min <= max => Ok(Range { min: Some(min), max: Some(max) }),
            _ => Err(A::Error::custom("a range is [min, max], the smaller first")),
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<Range, A::Error> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Ends {
            min: Option<f64>,
            max: Option<f64>,
            about: Option<f64>,
            within: Option<f64>,
        }
        match Ends::deserialize(MapAccessDeserializer::new(table))? {
            Ends { min: None, max: None, about: Some(value), within } => {
                Ok(Range::about(value, within.unwrap_or(TOLERANCE).abs()))
            }
            Ends { min, max, about: None, within: None }
                if min.or(max).is_some() && (max.is_none() || min <= max) =>
            {
                Ok(Range { min, max })
            }
            _ => Err(A::Error::custom(
                "give `min` and `max` (the smaller first), one of them, or `about` and `within`",
            )),
        }
    }
}

/// How many findings there may be.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub(crate) enum AllowedFindings {
    Total(u32),
    /// A kind that is not named is allowed none.
    ByKind(BTreeMap<Kind, u32>),
}

impl<'de> Deserialize<'de> for AllowedFindings {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AllowedFindingsVisitor)
    }
}

struct AllowedFindingsVisitor;

impl<'de> Visitor<'de> for AllowedFindingsVisitor {
    type Value = AllowedFindings;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a count, or a table of counts by kind of finding")
    }

    fn visit_f64<E: Error>(self, count: f64) -> Result<AllowedFindings, E> {
        let is_count = count >= 0.0 && count.fract() == 0.0;
        is_count
            .then_some(AllowedFindings::Total(count as u32))
            .ok_or_else(|| E::custom("a count is a whole number, 0 or more"))
    }

    fn visit_i64<E: Error>(self, count: i64) -> Result<AllowedFindings, E> {
        self.visit_f64(count as f64)
    }

    fn visit_u64<E: Error>(self, count: u64) -> Result<AllowedFindings, E> {
        self.visit_f64(count as f64)
    }

    fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<AllowedFindings, A::Error> {
        BTreeMap::deserialize(MapAccessDeserializer::new(table)).map(AllowedFindings::ByKind)
    }
}
