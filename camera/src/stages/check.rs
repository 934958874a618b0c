//! The ranges of a stage's numbers. List each number in [`numbers!`]: a rig that puts it out of
//! range is then refused, and a rig may make it a [`Driven`](super::Driven) value.
//!
//! ```
//! use sightline_camera::report::Fault;
//! use sightline_camera::stages::check::{LENGTH, SECONDS, numbers};
//! use sightline_camera::stages::{Context, Shot, Slot, Stage};
//! use sightline_camera::{Camera, Rig};
//!
//! #[derive(Clone, Debug)]
//! struct Hover {
//!     height: f64,
//!     rise_s: f64,
//! }
//!
//! impl Stage for Hover {
//!     fn step(&mut self, shot: &mut Shot, _: &mut Context<'_>) -> Result<(), Fault> {
//!         shot.pose.position.y += self.height;
//!         Ok(())
//!     }
//!
//!     numbers!(height: LENGTH; rise_s: SECONDS);
//! }
//!
//! let camera = Camera::new("drone").stage(Slot::Body, Hover { height: 2.0, rise_s: -1.0 });
//! assert_eq!(Rig::builder().camera(camera).build().unwrap_err().invalid.key, "rise_s");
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

/// One numeric key of a stage. [`numbers!`] makes these.
#[non_exhaustive]
pub struct Number<'a> {
    /// Its name in a rig file, which is the name of its field.
    pub key: &'static str,
    /// The values that it may have.
    pub range: RangeInclusive<f64>,
    /// The field.
    pub value: &'a mut dyn Numbers,
}

impl<'a> Number<'a> {
    /// The key `key`, whose field is `value`.
    #[inline]
    pub fn new(key: &'static str, range: RangeInclusive<f64>, value: &'a mut dyn Numbers) -> Self {
        Self { key, range, value }
    }
}

/// Implements [`Stage::number`](super::Stage::number) from a list of fields and their ranges. Write
/// it in the `impl Stage`: `numbers!(hold_s, ease_s: SECONDS; radius: LENGTH);`.
#[doc(hidden)]
#[macro_export]
macro_rules! __numbers {
    ($($($field:ident),+: $range:expr);+ $(;)?) => {
        fn number(&mut self, index: usize) -> Option<$crate::stages::check::Number<'_>> {
            let mut count = 0;
            $($(
                count += 1;
                if index + 1 == count {
                    let key = stringify!($field);
                    return Some($crate::stages::check::Number::new(key, $range, &mut self.$field));
                }
            )+)+
            None
        }
    };
}
#[doc(inline)]
pub use __numbers as numbers;

/// A table of a rig whose numbers may be driven: a stage, a lens, a look or the amounts.
pub(crate) trait Settings {
    /// As [`Stage::number`](super::Stage::number).
    fn number(&mut self, index: usize) -> Option<Number<'_>>;

    /// As [`Stage::check`](super::Stage::check).
    fn check(&self) -> Result<(), Invalid> {
        Ok(())
    }
}

/// Checks each of a table's numbers against its range.
pub(crate) fn check_ranges(settings: &mut (impl Settings + ?Sized)) -> Result<(), Invalid> {
    let mut index = 0;
    while let Some(Number { key, range, value }) = settings.number(index) {
        value.within(key, range)?;
        index += 1;
    }
    Ok(())
}

/// For numbers that cannot be driven: checks fields against ranges, and returns an [`Invalid`] from
/// the calling function for the first that is outside: `in_range!(self, hold_s: SECONDS)`.
#[doc(hidden)]
#[macro_export]
macro_rules! __in_range {
    ($settings:expr, $($($field:ident),+: $range:expr);+ $(;)?) => {
        $($($crate::stages::check::Numbers::within(&$settings.$field, stringify!($field), $range)?;)+)+
    };
}
#[doc(inline)]
pub use __in_range as in_range;

/// A field that [`numbers!`] and [`in_range!`] can take: a number, a vector, or a list or option of those.
pub trait Numbers {
    /// Checks that every number is in `range`. NaN never is.
    ///
    /// # Errors
    ///
    /// Names `key` and the first number that is outside.
    fn within(&self, key: &'static str, range: RangeInclusive<f64>) -> Result<(), Invalid>;

    /// Visits its numbers, in the order that a file gives them. Without this, none can be driven.
    fn for_each_mut(&mut self, _visit: &mut dyn FnMut(&mut f64)) {}
}

impl Numbers for f64 {
    fn within(&self, key: &'static str, range: RangeInclusive<f64>) -> Result<(), Invalid> {
        let low = range.start();
        let high = range.end();
        let reason = || format!("is {self:?}, and must be from {low} to {high}");
        if range.contains(self) { Ok(()) } else { Err(Invalid { key, reason: reason() }) }
    }

    fn for_each_mut(&mut self, visit: &mut dyn FnMut(&mut f64)) {
        visit(self);
    }
}

impl<T: Numbers> Numbers for [T] {
    fn within(&self, key: &'static str, range: RangeInclusive<f64>) -> Result<(), Invalid> {
        self.iter().try_for_each(|item| item.within(key, range.clone()))
    }

    fn for_each_mut(&mut self, visit: &mut dyn FnMut(&mut f64)) {
        for item in self {
            item.for_each_mut(visit);
        }
    }
}

impl Numbers for [DVec2; 2] {
    fn within(&self, key: &'static str, range: RangeInclusive<f64>) -> Result<(), Invalid> {
        self.as_slice().within(key, range)
    }

    fn for_each_mut(&mut self, visit: &mut dyn FnMut(&mut f64)) {
        self.as_mut_slice().for_each_mut(visit);
    }
}

impl<T: Numbers> Numbers for Vec<T> {
    fn within(&self, key: &'static str, range: RangeInclusive<f64>) -> Result<(), Invalid> {
        self.as_slice().within(key, range)
    }

    fn for_each_mut(&mut self, visit: &mut dyn FnMut(&mut f64)) {
        self.as_mut_slice().for_each_mut(visit);
    }
}

impl<T: Numbers> Numbers for Option<T> {
    fn within(&self, key: &'static str, range: RangeInclusive<f64>) -> Result<(), Invalid> {
        self.as_slice().within(key, range)
    }

    fn for_each_mut(&mut self, visit: &mut dyn FnMut(&mut f64)) {
        self.as_mut_slice().for_each_mut(visit);
    }
}

impl Numbers for DVec2 {
    fn within(&self, key: &'static str, range: RangeInclusive<f64>) -> Result<(), Invalid> {
        self.to_array().as_slice().within(key, range)
    }

    fn for_each_mut(&mut self, visit: &mut dyn FnMut(&mut f64)) {
        self.as_mut().as_mut_slice().for_each_mut(visit);
    }
}

impl Numbers for DVec3 {
    fn within(&self, key: &'static str, range: RangeInclusive<f64>) -> Result<(), Invalid> {
        self.to_array().as_slice().within(key, range)
    }

    fn for_each_mut(&mut self, visit: &mut dyn FnMut(&mut f64)) {
        self.as_mut().as_mut_slice().for_each_mut(visit);
    }
}

/// A pair is a minimum and a maximum, so it must also be in order.
impl Numbers for [f64; 2] {
    fn within(&self, key: &'static str, range: RangeInclusive<f64>) -> Result<(), Invalid> {
        self.as_slice().within(key, range)?;
        Invalid::unless(self[0] <= self[1], key, "must give its least value first")
    }

    fn for_each_mut(&mut self, visit: &mut dyn FnMut(&mut f64)) {
        self.as_mut_slice().for_each_mut(visit);
        // Driven ends may cross, and stages pass them to `clamp`, which would panic.
        self[1] = self[1].max(self[0]);
    }
}
