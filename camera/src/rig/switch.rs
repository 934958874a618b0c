//! A flag of a rig that is either fixed or follows a condition.

use std::fmt;

use serde::{Deserialize, Deserializer, de};

use crate::cues::{Condition, Cues};

/// A flag that is either fixed or follows a condition.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(untagged))]
#[non_exhaustive]
pub enum Switch {
    /// Always on, or always off.
    Fixed(bool),
    /// On while this state is on, or this condition holds.
    While(Condition),
}

impl Switch {
    pub(crate) fn is_on(&self, cues: &Cues) -> bool {
        match self {
            Self::Fixed(on) => *on,
            Self::While(condition) => condition.is_true(cues),
        }
    }
}

/// serde's `untagged` would drop the cause of a bad condition.
impl<'de> Deserialize<'de> for Switch {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct FlagOrCondition;

        impl de::Visitor<'_> for FlagOrCondition {
            type Value = Switch;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("true, false or the name of a state")
            }

            fn visit_bool<E: de::Error>(self, on: bool) -> Result<Switch, E> {
                Ok(Switch::Fixed(on))
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Switch, E> {
                text.parse().map(Switch::While).map_err(E::custom)
            }
        }

        deserializer.deserialize_any(FlagOrCondition)
    }
}
