//! Easing curves for blends and camera moves.

use std::f64::consts::{FRAC_PI_2, TAU};

use serde::{Deserialize, Serialize};

/// An easing curve from 0 to 1. In files, its name is in snake case: `ease_in_out_sine`.
#[derive(Clone, Copy, Debug, Default, Deserialize, Eq, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Easing {
    /// Constant speed.
    #[default]
    Linear,
    /// t².
    EaseInQuad,
    /// t², mirrored.
    EaseOutQuad,
    /// t² at both ends.
    EaseInOutQuad,
    /// t³.
    EaseInCubic,
    /// t³, mirrored.
    EaseOutCubic,
    /// t³ at both ends.
    EaseInOutCubic,
    /// A quarter of a cosine.
    EaseInSine,
    /// A quarter of a sine.
    EaseOutSine,
    /// Half a cosine.
    EaseInOutSine,
    /// Moves backward at the start, and overshoots at the end.
    Back,
    /// Oscillates at both ends.
    Elastic,
    /// Arrives after a quarter of the time, and bounces three times.
    Bounce,
}

impl Easing {
    /// The curve at `progress`, which is clamped to 0..=1.
    pub fn apply(self, progress: f64) -> f64 {
        if progress <= 0.0 || progress >= 1.0 {
            return progress.clamp(0.0, 1.0);
        }
        let t = progress;
        let out = |ease_in: fn(f64) -> f64| 1.0 - ease_in(1.0 - t);
        let in_out = |ease_in: fn(f64) -> f64| {
            if t < 0.5 { ease_in(2.0 * t) / 2.0 } else { 1.0 - ease_in(2.0 - 2.0 * t) / 2.0 }
        };
        match self {
            Self::Linear => t,
            Self::EaseInQuad => quad(t),
            Self::EaseOutQuad => out(quad),
            Self::EaseInOutQuad => in_out(quad),
            Self::EaseInCubic => cubic(t),
            Self::EaseOutCubic => out(cubic),
            Self::EaseInOutCubic => in_out(cubic),
            Self::EaseInSine => sine(t),
            Self::EaseOutSine => out(sine),
            Self::EaseInOutSine => in_out(sine),
            Self::Back => in_out(back),
            Self::Elastic => in_out(elastic),
            Self::Bounce => bounce(t),
        }
    }
}

fn quad(t: f64) -> f64 {
    t * t
}

fn cubic(t: f64) -> f64 {
    t * t * t
}

fn sine(t: f64) -> f64 {
    1.0 - (t * FRAC_PI_2).cos()
}

fn back(t: f64) -> f64 {
    const OVERSHOOT: f64 = 1.70158 * 1.525;
    t * t * ((OVERSHOOT + 1.0) * t - OVERSHOOT)
}

fn elastic(t: f64) -> f64 {
    const PERIOD: f64 = 0.3;
    (10.0 * (t - 1.0)).exp2() * ((t - 1.0) * TAU / PERIOD).cos()
}

fn bounce(t: f64) -> f64 {
    let segment = (4.0 * t).floor();
    let u = (4.0 * t).fract();
    if segment == 0.0 { u * u } else { 1.0 - 4.0 * u * (1.0 - u) / 4.0_f64.powf(segment) }
}
