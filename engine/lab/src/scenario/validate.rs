//! Validates values during parsing, so that an error gets the value's line.

use std::fmt;
use std::marker::PhantomData;
use std::ops::{Deref, RangeInclusive};

use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

/// No number in a scenario may be larger than this.
const MAX_MAGNITUDE: f64 = 1e9;

/// A table with rules of its own, beyond having finite numbers.
pub(crate) trait Validate {
    fn validate(&self) -> Result<(), String>;
}

/// A table whose numbers are finite and whose [`Validate`] checks pass.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(transparent)]
pub(crate) struct Validated<T>(pub(crate) T);

impl<T> Deref for Validated<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<'de, T: Validate + Serialize + Deserialize<'de>> Deserialize<'de> for Validated<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct TableVisitor<T>(PhantomData<T>);

        impl<'de, T: Validate + Serialize + Deserialize<'de>> Visitor<'de> for TableVisitor<T> {
            type Value = Validated<T>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a table of keys and values")
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Validated<T>, A::Error> {
                let table: T = finite(MapAccessDeserializer::new(map))?;
                table.validate().map(|()| Validated(table)).map_err(A::Error::custom)
            }
        }
        deserializer.deserialize_map(TableVisitor(PhantomData))
    }
}

/// Reads any value, and refuses it if a number anywhere in it is not finite, or is too large.
pub(super) fn finite<'de, D, T>(deserializer: D) -> Result<T, D::Error>
where
    D: Deserializer<'de>,
    T: Serialize + Deserialize<'de>,
{
    /// Absent keys are not serialized, so a `null` can only be a NaN or an infinity.
    fn find_bad_key<'a>(key: &'a str, value: &'a Value) -> Option<&'a str> {
        match value {
            Value::Null => Some(key),
            Value::Number(number) => {
                (number.is_f64() && number.as_f64()?.abs() > MAX_MAGNITUDE).then_some(key)
            }
            Value::Array(items) => items.iter().find_map(|item| find_bad_key(key, item)),
            Value::Object(table) => table.iter().find_map(|(key, item)| find_bad_key(key, item)),
            _ => None,
        }
    }
    let value = T::deserialize(deserializer)?;
    match find_bad_key("this", &serde_json::to_value(&value).map_err(D::Error::custom)?) {
        Some(key) => Err(D::Error::custom(format!(
            "`{key}` must be finite, and within the limit of ±{MAX_MAGNITUDE:e}"
        ))),
        None => Ok(value),
    }
}

pub(crate) fn in_range(key: &str, value: f64, range: RangeInclusive<f64>) -> Result<(), String> {
    if range.contains(&value) {
        return Ok(());
    }
    Err(format!("`{key}` is {value}, outside the limits of {} to {}", range.start(), range.end()))
}

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Declares a table of optional keys, with a few required ones. Absent keys are not serialized.
macro_rules! optional_keys {
    ($(#[$meta:meta])* struct $name:ident { $($(#[$field_meta:meta])* $field:ident: $type:ty,)* } $(required { $($needed:ident: $needed_type:ty,)* })?) => {
        $(#[$meta])*
        #[derive(Clone, Debug, Default, PartialEq, serde::Deserialize, serde::Serialize)]
        #[serde(deny_unknown_fields)]
        pub(crate) struct $name {
            $($(pub(crate) $needed: $needed_type,)*)?
            $(
                $(#[$field_meta])*
                #[serde(default, skip_serializing_if = "crate::scenario::validate::is_default")]
                pub(crate) $field: $type,
            )*
        }
    };
}
pub(super) use optional_keys;
