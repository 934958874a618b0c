//! The settings of a blend from one camera to another.

use serde::{Deserialize, Serialize};

use crate::cues::Name;
use crate::math::{BlendCurve, Easing};
use crate::stages::Invalid;
use crate::stages::check::{Numbers, POSITIVE, SECONDS, in_range};

/// Matches every camera, in a blend's `from` or `to`.
pub(super) const ANY: &str = "*";

/// A row of the blend table, or the default blend.
#[doc(alias("BlendDefinition", "transition"))]
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Blend {
    /// The outgoing camera, or `*`.
    pub from: Name,
    /// The incoming camera, or `*`.
    pub to: Name,
    /// Its duration; 0 is a cut. Too short feels like a jolt; too long and the player waits for the
    /// view that they asked for.
    pub seconds: f64,
    /// Replaces `seconds`: its average speed in metres a second. Too low and distant cameras take
    /// ages to reach; too high and near ones snap.
    pub speed: Option<f64>,
    /// Its easing curve: a name such as `linear` or `ease_in_out_sine`, or points of `[time, weight]`
    /// from `[0, 0]` to `[1, 1]`, with straight lines between them.
    pub curve: BlendCurve,
    /// Its path: `straight`, or `cylindrical` or `spherical` round the subject.
    pub path: Path,
    /// Moves the subject in a straight line across the screen, so that it never leaves it.
    pub keep_screen: bool,
    /// The incoming camera starts from the outgoing one's control rotation, or else from its pose.
    pub inherit: bool,
    /// The outgoing camera stops moving when the blend starts.
    pub freeze: bool,
    /// Fades to black, cuts, and fades back, without moving.
    pub fade: bool,
}

/// The path that a blend takes between two positions.
#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Path {
    /// A straight line.
    Straight,
    /// An arc round the subject, with the height changing linearly.
    Cylindrical,
    /// An arc round and over the subject.
    Spherical,
}

impl Default for Blend {
    fn default() -> Self {
        Self::over(1.0, Easing::Linear)
    }
}

impl Blend {
    /// A straight blend between any two cameras.
    pub fn over(seconds: f64, curve: impl Into<BlendCurve>) -> Self {
        Self {
            from: ANY.into(),
            to: ANY.into(),
            seconds,
            speed: None,
            curve: curve.into(),
            path: Path::Straight,
            keep_screen: false,
            inherit: false,
            freeze: false,
            fade: false,
        }
    }

    /// The same blend, for one pair of cameras. Either may be `*`.
    pub fn between(self, from: &str, to: &str) -> Self {
        Self { from: from.into(), to: to.into(), ..self }
    }

    pub(super) fn check(&self) -> Result<(), Invalid> {
        in_range!(self, seconds: SECONDS; speed: POSITIVE);
        let BlendCurve::Points(curve) = &self.curve else { return Ok(()) };
        let points = curve.points();
        let is_whole = points.first() == Some(&[0.0, 0.0]) && points.last() == Some(&[1.0, 1.0]);
        Invalid::unless(is_whole, "curve", "must start at [0, 0] and end at [1, 1]")?;
        points.iter().try_for_each(|[_, weight]| weight.within("curve", -1.0..=2.0))
    }
}
