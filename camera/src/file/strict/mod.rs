//! Strict serde deserializers for TOML and JSON.
//!
//! Both refuse a repeated key and a list with too many items, and accept `10.0` as a whole number.
//! Both give serde a [`DecodeError`] as its error type, so an unknown name arrives together with the
//! valid ones, and the nearest can be suggested.

mod error;
#[cfg(feature = "json")]
mod json;
mod toml;

pub(crate) use self::error::{DecodeError, UnknownName};
#[cfg(feature = "json")]
pub use self::json::from_json;
pub use self::toml::from_toml;
pub(crate) use self::toml::{TomlDeserializer, Value, parse};

/// Reads JSON or TOML into any serde type. The text decides the format, not the file's name.
///
/// # Errors
///
/// As [`from_json`] or [`from_toml`].
#[cfg(feature = "json")]
pub fn from_json_or_toml<T: serde::de::DeserializeOwned>(
    text: &str,
) -> Result<T, super::FileError> {
    let text = super::without_bom(text);
    if super::syntax::is_json(text) { from_json(text) } else { from_toml(text) }
}

/// `value` as an integer, if it is exactly one. Scripts often write every number as a float.
fn as_whole_number(value: f64) -> Option<i64> {
    (value.fract() == 0.0 && value.abs() < 1e15).then_some(value as i64)
}

/// The error for a list of `length` items, of which the type took only `used`.
fn too_many_items<E: serde::de::Error>(length: usize, used: usize) -> E {
    E::invalid_length(length, &format!("a list of {used}").as_str())
}
