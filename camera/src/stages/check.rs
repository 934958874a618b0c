//! Range checks for a stage's settings, for use in [`Stage::check`](super::Stage::check).
//!
//! ```
//! use sightline_camera::stages::Invalid;
//! use sightline_camera::stages::check::{LENGTH, SECONDS, in_range};
//!
//! struct Settings {
//!     radius: f64,
//!     hold_s: f64,
//! }
//!
//! fn check(settings: &Settings) -> Result<(), Invalid> {
//!     in_range!(settings, radius: LENGTH; hold_s: SECONDS);
//!     Ok(())
//! }
//!
//! assert_eq!(check(&Settings { radius: 0.2, hold_s: -1.0 }).unwrap_err().key, "hold_s");
//! ```

use std::ops::RangeInclusive;

use glam::{DVec2, DVec3};

/// A duration, from 0 to one day.
pub const SECONDS: RangeInclusive<f64> = 0.0..=86_400.0;
/// A length or a speed that may be 0.
pub const LENGTH: RangeInclusive<f64> = 0.0..=1e6;
/// A value that must not be 0, such as a divisor.
pub const POSITIVE: RangeInclusive<f64> = 1e-4..=1e6;
/// A position or an offset, of either sign.
pub const COORDINATE: RangeInclusive<f64> = -1e12..=1e12;
/// A fraction from 0 to 1.
pub const FRACTION: RangeInclusive<f64> = 0.0..=1.0;
/// A screen coordinate, from −1 to 1.
pub const SCREEN: RangeInclusive<f64> = -1.0..=1.0;
/// A multiplier that is not negative.
pub const AMOUNT: RangeInclusive<f64> = 0.0..=100.0;
/// An angle in degrees, of up to ten turns either way.
pub const ANGLE: RangeInclusive<f64> = -3600.0..=3600.0;
/// An angle in degrees, from straight down to straight up.
pub const PITCH: RangeInclusive<f64> = -90.0..=90.0;
/// An angle in degrees, from 0 to 180.
pub const HALF_TURN: RangeInclusive<f64> = 0.0..=180.0;

/// A setting with an invalid value.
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
    /// Returns an error for the setting `key`, unless `condition` is true.
    ///
    /// # Errors
    ///
    /// If `condition` is false.
    pub fn unless(condition: bool, key: &'static str, reason: &str) -> Result<(), Self> {
        if condition { Ok(()) } else { Err(Self { key, reason: reason.to_owned() }) }
    }
}

/// Checks fields against ranges, and returns an [`Invalid`] from the calling function for the first
/// that is outside: `in_range!(self, hold_s, ease_s: SECONDS; radius: LENGTH)`.
#[doc(hidden)]
#[macro_export]
macro_rules! __in_range {
    ($settings:expr, $($($field:ident),+: $range:expr);+ $(;)?) => {
        $($($crate::stages::check::Numbers::within(&$settings.$field, stringify!($field), $range)?;)+)+
    };
}
#[doc(inline)]
pub use __in_range as in_range;

/// A setting that [`in_range!`] can check: a number, a vector, or a list or option of those.
pub trait Numbers {
    /// Checks that every number is in `range`. NaN never is.
    ///
    /// # Errors
    ///
    /// Names `key` and the first number that is outside.
    fn within(&self, key: &'static str, range: RangeInclusive<f64>) -> Result<(), Invalid>;
}

impl Numbers for f64 {
    fn within(&self, key: &'static str, range: RangeInclusive<f64>) -> Result<(), Invalid> {
        let low = range.start();
        let high = range.end();
        let reason = || format!("is {self:?}, and must be from {low} to {high}");
        if range.contains(self) { Ok(()) } else { Err(Invalid { key, reason: reason() }) }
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

/// A pair is a minimum and a maximum, so it must also be in order.
impl Numbers for [f64; 2] {
    fn within(&self, key: &'static str, range: RangeInclusive<f64>) -> Result<(), Invalid> {
        self.as_slice().within(key, range)?;
        Invalid::unless(self[0] <= self[1], key, "must give its least value first")
    }
}
