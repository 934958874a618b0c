//! Checking that settings are in range.

use std::ops::RangeInclusive;

use glam::{DVec2, DVec3};

/// The usual ranges.
pub(crate) const SECONDS: RangeInclusive<f64> = 0.0..=86_400.0;
pub(crate) const LENGTH: RangeInclusive<f64> = 0.0..=1e6;
pub(crate) const POSITIVE: RangeInclusive<f64> = 1e-4..=1e6;
pub(crate) const COORDINATE: RangeInclusive<f64> = -1e12..=1e12;
pub(crate) const FRACTION: RangeInclusive<f64> = 0.0..=1.0;
pub(crate) const SCREEN: RangeInclusive<f64> = -1.0..=1.0;
pub(crate) const AMOUNT: RangeInclusive<f64> = 0.0..=100.0;
pub(crate) const ANGLE: RangeInclusive<f64> = -3600.0..=3600.0;
pub(crate) const PITCH: RangeInclusive<f64> = -90.0..=90.0;
pub(crate) const HALF_TURN: RangeInclusive<f64> = 0.0..=180.0;

/// A setting that cannot be used.
#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
#[error("`{key}` {reason}")]
#[non_exhaustive]
pub struct Invalid {
    /// The setting's name.
    pub key: &'static str,
    /// What is wrong, in words that follow the name: "must be above 0".
    pub reason: String,
}

impl Invalid {
    /// An error for the setting `key`, unless `holds`.
    ///
    /// # Errors
    ///
    /// If not `holds`.
    pub fn unless(holds: bool, key: &'static str, reason: &str) -> Result<(), Self> {
        if holds { Ok(()) } else { Err(Self { key, reason: reason.to_owned() }) }
    }
}

/// Checks fields against ranges, and returns at the first that is outside:
/// `in_range!(self, hold_s, ease_s: SECONDS; radius: LENGTH)`.
macro_rules! in_range {
    ($settings:expr, $($($field:ident),+: $range:expr);+ $(;)?) => {
        $($($crate::stages::check::Numbers::within(&$settings.$field, stringify!($field), $range)?;)+)+
    };
}
pub(crate) use in_range;

/// A setting that is made of numbers.
pub(crate) trait Numbers {
    fn within(&self, key: &'static str, range: RangeInclusive<f64>) -> Result<(), Invalid>;
}

impl Numbers for f64 {
    fn within(&self, key: &'static str, range: RangeInclusive<f64>) -> Result<(), Invalid> {
        let (low, high) = (range.start(), range.end());
        let reason = || format!("is {self:?}, and must be from {low} to {high}");
        range.contains(self).then_some(()).ok_or_else(|| Invalid { key, reason: reason() })
    }
}

impl<T: Numbers> Numbers for [T] {
    fn within(&self, key: &'static str, range: RangeInclusive<f64>) -> Result<(), Invalid> {
        self.iter().try_for_each(|item| item.within(key, range.clone()))
    }
}

impl Numbers for [DVec2; 2] {
    fn within(&self, key: &'static str, range: RangeInclusive<f64>) -> Result<(), Invalid> {
        self.as_slice().within(key, range)
    }
}

impl<T: Numbers> Numbers for Vec<T> {
    fn within(&self, key: &'static str, range: RangeInclusive<f64>) -> Result<(), Invalid> {
        self.as_slice().within(key, range)
    }
}

impl<T: Numbers> Numbers for Option<T> {
    fn within(&self, key: &'static str, range: RangeInclusive<f64>) -> Result<(), Invalid> {
        self.as_slice().within(key, range)
    }
}

impl Numbers for DVec2 {
    fn within(&self, key: &'static str, range: RangeInclusive<f64>) -> Result<(), Invalid> {
        self.to_array().as_slice().within(key, range)
    }
}

impl Numbers for DVec3 {
    fn within(&self, key: &'static str, range: RangeInclusive<f64>) -> Result<(), Invalid> {
        self.to_array().as_slice().within(key, range)
    }
}

/// A pair is a least and a greatest value.
impl Numbers for [f64; 2] {
    fn within(&self, key: &'static str, range: RangeInclusive<f64>) -> Result<(), Invalid> {
        self.as_slice().within(key, range)?;
        Invalid::unless(self[0] <= self[1], key, "must give its least value first")
    }
}
