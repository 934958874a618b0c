//! The value types of a level file. Each checks its range while it is deserialised, so an error has
//! a line number.

use glam::Vec3;
use serde::Deserialize;

use crate::scene::Color;

/// The version of the format that this build reads.
const VERSION: i64 = 1;
/// The largest coordinate or length. Within it, `f32` is accurate to a millimetre.
const MAX_EXTENT_M: f32 = 2000.0;
/// The smallest length.
const MIN_LENGTH_M: f32 = 0.01;
/// The largest repeat count.
const MAX_COUNT: u32 = 5000;

#[derive(Deserialize)]
#[serde(try_from = "i64")]
pub(super) struct Version;

impl TryFrom<i64> for Version {
    type Error = String;

    fn try_from(version: i64) -> Result<Self, String> {
        let out_of_range =
            || format!("this build reads levels of version {VERSION}, not {version}");
        (version == VERSION).then_some(Self).ok_or_else(out_of_range)
    }
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "Vec<f32>")]
pub(super) struct Point(pub(super) Vec3);

impl TryFrom<Vec<f32>> for Point {
    type Error = String;

    fn try_from(numbers: Vec<f32>) -> Result<Self, String> {
        match numbers[..] {
            [x, y, z] if numbers.iter().all(|n| n.abs() <= MAX_EXTENT_M) => {
                Ok(Self(Vec3::new(x, y, z)))
            }
            _ => Err(format!("give [x, y, z], each from -{MAX_EXTENT_M} to {MAX_EXTENT_M} metres")),
        }
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f32")]
pub(super) struct Length(pub(super) f32);

impl TryFrom<f32> for Length {
    type Error = String;

    fn try_from(metres: f32) -> Result<Self, String> {
        let out_of_range =
            || format!("give a length from {MIN_LENGTH_M} to {MAX_EXTENT_M} metres, not {metres}");
        (MIN_LENGTH_M..=MAX_EXTENT_M)
            .contains(&metres)
            .then_some(Self(metres))
            .ok_or_else(out_of_range)
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Vec<Length>")]
pub(super) struct Size(pub(super) Vec3);

impl TryFrom<Vec<Length>> for Size {
    type Error = &'static str;

    fn try_from(lengths: Vec<Length>) -> Result<Self, Self::Error> {
        match lengths[..] {
            [x, y, z] => Ok(Self(Vec3::new(x.0, y.0, z.0))),
            _ => Err("give a size as [width, height, depth]"),
        }
    }
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "f32")]
pub(super) struct Degrees(pub(super) f32);

impl TryFrom<f32> for Degrees {
    type Error = String;

    fn try_from(degrees: f32) -> Result<Self, String> {
        let out_of_range = || format!("give an angle from -360 to 360 degrees, not {degrees}");
        (degrees.abs() <= 360.0).then_some(Self(degrees)).ok_or_else(out_of_range)
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "i64")]
pub(super) struct Count(pub(super) u32);

impl Default for Count {
    fn default() -> Self {
        Self(1)
    }
}

impl TryFrom<i64> for Count {
    type Error = String;

    fn try_from(count: i64) -> Result<Self, String> {
        let fits = u32::try_from(count).ok().filter(|count| (1..=MAX_COUNT).contains(count));
        fits.map(Self).ok_or_else(|| format!("give a count from 1 to {MAX_COUNT}, not {count}"))
    }
}

/// How many times a place is built, evenly rotated about its origin.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "i64")]
pub(super) struct Copies(Count);

impl Copies {
    /// Markers and zones have no triangles, so nothing else limits how often they are copied.
    const MAX: i64 = 32;

    pub(super) fn yaws_deg(self) -> impl Iterator<Item = f32> {
        let Count(count) = self.0;
        (0..count).map(move |copy| 360.0 * copy as f32 / count as f32)
    }
}

impl TryFrom<i64> for Copies {
    type Error = String;

    fn try_from(count: i64) -> Result<Self, String> {
        let fits = (1..=Self::MAX).contains(&count).then_some(Self(Count(count as u32)));
        fits.ok_or_else(|| format!("give from 1 to {} copies, not {count}", Self::MAX))
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct Hex(pub(super) Color);

impl TryFrom<String> for Hex {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let is_rgb = |digits: &&str| digits.len() == 6 && !digits.starts_with('+');
        let digits = text.strip_prefix('#').filter(is_rgb);
        let rgb = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        rgb.map(|rgb| Self(Color::hex(rgb))).ok_or("give a colour as \"#RRGGBB\"")
    }
}
