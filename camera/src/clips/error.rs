//! Why a clip is refused.

use std::fmt::Display;

/// What is wrong with a clip, or with a request made of one. It names the track and the key.
#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct ClipError(String);

impl ClipError {
    pub(super) fn new(message: impl Display) -> Self {
        Self(message.to_string())
    }

    /// Prefixes the message with the part of the clip that holds the error.
    pub(super) fn within(self, place: impl Display) -> Self {
        Self(format!("{place}: {}", self.0))
    }
}

/// Refuses a time, duration or speed that is negative or not finite.
pub(super) fn check_non_negative(what: &str, value: f64) -> Result<f64, ClipError> {
    let refusal =
        || ClipError::new(format!("{what} is {value}, and must be finite and not negative"));
    (value.is_finite() && value >= 0.0).then_some(value).ok_or_else(refusal)
}
