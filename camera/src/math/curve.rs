//! A piecewise linear curve, for driven values and blends.

use std::fmt;
use std::sync::Arc;

use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::Easing;

/// The most points in a curve.
const MAX_POINTS: usize = 1024;
/// The largest coordinate. It keeps the differences between points finite.
const MAX_COORDINATE: f64 = 1e12;

/// Straight lines between points, with the ends held. Cloning one allocates nothing.
///
/// ```
/// let distance = sightline_camera::math::Curve::new([[0.0, 3.0], [20.0, 7.0]])?;
/// assert_eq!([-5.0, 5.0, 99.0].map(|speed| distance.at(speed)), [3.0, 4.0, 7.0]);
/// # Ok::<(), sightline_camera::math::CurveError>(())
/// ```
#[doc(alias("AnimationCurve", "UCurveFloat"))]
#[derive(Clone, Debug, PartialEq)]
pub struct Curve(Arc<[[f64; 2]]>);

/// Why some points are not a curve.
#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct CurveError(String);

impl Curve {
    /// A curve through `[input, output]` points.
    ///
    /// # Errors
    ///
    /// Unless there are from 1 to 1,024 finite points, with rising inputs.
    pub fn new(points: impl IntoIterator<Item = [f64; 2]>) -> Result<Self, CurveError> {
        let mut checked = Vec::new();
        for point in points {
            check_next(&checked, point)?;
            checked.push(point);
        }
        if checked.is_empty() {
            let example = "[[0, 3], [20, 7]]";
            return Err(CurveError(format!("a curve needs at least one point, as in {example}")));
        }
        Ok(Self(checked.into()))
    }

    /// Its points, in order of input.
    pub fn points(&self) -> &[[f64; 2]] {
        &self.0
    }

    /// The output at `input`.
    #[inline]
    pub fn at(&self, input: f64) -> f64 {
        let (before, after) = self.0.split_at(self.0.partition_point(|[x, _]| *x <= input));
        match (before.last(), after.first()) {
            (Some([x0, y0]), Some([x1, y1])) => y0 + (y1 - y0) * ((input - x0) / (x1 - x0)),
            (Some([_, end]), None) | (None, Some([_, end])) => *end,
            (None, None) => 0.0,
        }
    }
}

/// Checks that `point` may follow the `earlier` ones.
fn check_next(earlier: &[[f64; 2]], point: [f64; 2]) -> Result<(), CurveError> {
    let number = earlier.len() + 1;
    let reason = match earlier.last() {
        _ if number > MAX_POINTS => format!("a curve may have at most {MAX_POINTS} points"),
        _ if !point.iter().all(|value| value.abs() <= MAX_COORDINATE) => {
            format!("point {number} of the curve must be finite, and within ±{MAX_COORDINATE:e}")
        }
        Some([last, _]) if point[0] <= *last => format!(
            "a curve's inputs must rise, but point {number} is at {} and follows one at {last}",
            point[0]
        ),
        _ => return Ok(()),
    };
    Err(CurveError(reason))
}

impl<'de> Deserialize<'de> for Curve {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Points)
    }
}

struct Points;

impl<'de> Visitor<'de> for Points {
    type Value = Curve;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a curve: a list of points, as in [[0, 3], [20, 7]]")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Curve, A::Error> {
        let mut points = Vec::new();
        while let Some(point) = list.next_element_seed(NextPoint(&points))? {
            points.push(point);
        }
        Curve::new(points).map_err(de::Error::custom)
    }
}

/// Reads and checks the point after these, so that an error is placed at that point.
struct NextPoint<'a>(&'a [[f64; 2]]);

impl<'de> de::DeserializeSeed<'de> for NextPoint<'_> {
    type Value = [f64; 2];

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<[f64; 2], D::Error> {
        deserializer.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for NextPoint<'_> {
    type Value = [f64; 2];

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a point of a curve: [input, output]")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<[f64; 2], A::Error> {
        let numbers = Vec::<f64>::deserialize(de::value::SeqAccessDeserializer::new(list))?;
        let point = <[f64; 2]>::try_from(numbers.as_slice())
            .map_err(|_| de::Error::invalid_length(numbers.len(), &self))?;
        check_next(self.0, point).map(|()| point).map_err(de::Error::custom)
    }
}

/// A blend's weight as its time goes from 0 to 1.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(untagged))]
#[non_exhaustive]
pub enum BlendCurve {
    /// A named curve.
    Easing(Easing),
    /// Points from `[0, 0]` to `[1, 1]`.
    Points(Curve),
}

impl BlendCurve {
    /// The weight at `progress`, which is clamped to 0..=1.
    pub fn apply(&self, progress: f64) -> f64 {
        match self {
            Self::Easing(easing) => easing.apply(progress),
            Self::Points(curve) => curve.at(progress),
        }
    }
}

impl From<Easing> for BlendCurve {
    fn from(easing: Easing) -> Self {
        Self::Easing(easing)
    }
}

impl From<Curve> for BlendCurve {
    fn from(curve: Curve) -> Self {
        Self::Points(curve)
    }
}

impl<'de> Deserialize<'de> for BlendCurve {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct NameOrPoints;

        impl<'de> Visitor<'de> for NameOrPoints {
            type Value = BlendCurve;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a curve's name, or points such as [[0, 0], [0.3, 0.8], [1, 1]]")
            }

            fn visit_str<E: de::Error>(self, name: &str) -> Result<BlendCurve, E> {
                Easing::deserialize(de::value::StrDeserializer::new(name)).map(BlendCurve::Easing)
            }

            fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<BlendCurve, A::Error> {
                Points.visit_seq(list).map(BlendCurve::Points)
            }
        }

        deserializer.deserialize_any(NameOrPoints)
    }
}

#[cfg(feature = "schema")]
impl schemars::JsonSchema for Curve {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "curve_points".into()
    }

    /// The rig's schema has the definition.
    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({ "$ref": "#/definitions/curve_points" })
    }
}
