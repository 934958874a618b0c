//! The error that serde raises when a value does not fit its type.

use std::fmt;

use serde::de::{self, Expected, Unexpected};

use crate::file::syntax::describe_lookalike;
use crate::file::{FileError, nearest};

/// A message lists no more valid names than this.
const MAX_LISTED_NAMES: usize = 64;

/// A value that does not fit its type.
#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
pub(crate) struct DecodeError {
    cause: Cause,
    /// Where the innermost value that holds the error starts, once that is known.
    pub(crate) offset: Option<usize>,
}

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error("{0}")]
    Unknown(UnknownName),
    #[error("{0}")]
    Other(String),
}

impl DecodeError {
    /// The unknown key or variant, if that is what is wrong.
    pub(crate) fn unknown_name(&mut self) -> Option<&mut UnknownName> {
        match &mut self.cause {
            Cause::Unknown(unknown) => Some(unknown),
            Cause::Other(_) => None,
        }
    }

    pub(crate) fn in_text(self, text: &str) -> FileError {
        FileError::at(text, self.offset.unwrap_or(0), self.cause)
    }

    /// Places the error at `offset`, unless it already has a more exact place.
    pub(crate) fn or_at(self, offset: usize) -> Self {
        Self { offset: self.offset.or(Some(offset)), ..self }
    }

    fn unknown(what: &'static str, name: &str, valid: &[&str]) -> Self {
        let unknown = UnknownName::new(what, name, valid.iter().copied());
        Self { cause: Cause::Unknown(unknown), offset: None }
    }
}

impl de::Error for DecodeError {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self { cause: Cause::Other(message.to_string()), offset: None }
    }

    fn unknown_field(name: &str, valid: &'static [&'static str]) -> Self {
        Self::unknown("field", name, valid)
    }

    fn unknown_variant(name: &str, valid: &'static [&'static str]) -> Self {
        Self::unknown("value", name, valid)
    }

    fn invalid_type(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        let expected = describe_type(expected);
        Self::custom(match found {
            Unexpected::Str(text)
                if text.parse::<f64>().is_ok() || text.parse::<bool>().is_ok() =>
            {
                format!("expected {expected}, but {text:?} is a string; remove the quotes")
            }
            Unexpected::Str(text) => format!("expected {expected}, but found the string {text:?}"),
            Unexpected::Float(number) => format!("expected {expected}, but found {number:?}"),
            Unexpected::Unit => format!("expected {expected}, but found null"),
            Unexpected::Seq => format!("expected {expected}, but found a list"),
            Unexpected::Map => format!("expected {expected}, but found a table"),
            _ => format!("expected {expected}, but found the {found}"),
        })
    }

    fn invalid_value(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::custom(format!("the {found} is out of range; expected {}", describe_range(expected)))
    }
}

impl From<toml::de::Error> for DecodeError {
    fn from(error: toml::de::Error) -> Self {
        let cause = Cause::Other(error.message().trim_end().to_owned());
        Self { cause, offset: error.span().map(|span| span.start) }
    }
}

/// serde describes numbers by their Rust types, which mean nothing to the author of a file.
fn describe_type(expected: &dyn Expected) -> String {
    let name = expected.to_string();
    match name.as_str() {
        "f32" | "f64" => "a number".into(),
        "i8" | "i16" | "i32" | "i64" | "isize" => "a whole number".into(),
        "u8" | "u16" | "u32" | "u64" | "usize" => "a whole number, 0 or more".into(),
        _ => name,
    }
}

/// As [`describe_type`], with the limits of an integer type.
fn describe_range(expected: &dyn Expected) -> String {
    let (min, max): (i128, i128) = match expected.to_string().as_str() {
        "u8" => (0, u8::MAX.into()),
        "u16" => (0, u16::MAX.into()),
        "u32" => (0, u32::MAX.into()),
        "i8" => (i8::MIN.into(), i8::MAX.into()),
        "i16" => (i16::MIN.into(), i16::MAX.into()),
        "i32" => (i32::MIN.into(), i32::MAX.into()),
        "i64" => (i64::MIN.into(), i64::MAX.into()),
        _ => return describe_type(expected),
    };
    match min {
        0 => format!("{}, up to {max}", describe_type(expected)),
        _ => format!("{} from {min} to {max}", describe_type(expected)),
    }
}

/// A name that is not one of the valid ones. It prints with the nearest of them.
#[derive(Debug)]
pub(crate) struct UnknownName {
    what: &'static str,
    name: String,
    pub(crate) valid: Vec<String>,
}

impl UnknownName {
    pub(crate) fn new<'a>(
        what: &'static str,
        name: &str,
        valid: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        Self { what, name: name.into(), valid: valid.into_iter().map(String::from).collect() }
    }

    pub(crate) fn nearest(&self) -> Option<&str> {
        nearest(&self.name, self.valid.iter().map(String::as_str))
    }
}

impl fmt::Display for UnknownName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "unknown {} `{}`", self.what, self.name)?;
        if let Some(lookalike) = self.name.chars().find_map(describe_lookalike) {
            return write!(f, ": it contains {lookalike}");
        }
        match self.nearest() {
            Some(nearest) => write!(f, ": did you mean `{nearest}`? Expected ")?,
            None => write!(f, ", expected ")?,
        }
        let listed = self.valid.iter().take(MAX_LISTED_NAMES);
        let listed: Vec<_> = listed.map(|name| format!("`{name}`")).collect();
        match self.valid.len() {
            0 => write!(f, "none here"),
            1 => write!(f, "{}", listed[0]),
            count if count == listed.len() => write!(f, "one of {}", listed.join(", ")),
            count => write!(f, "one of {} and {} more", listed.join(", "), count - listed.len()),
        }
    }
}
