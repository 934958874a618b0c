//! Collects the keys that a clip's objects have but the format does not, for warnings.
//!
//! They are not errors, because other tools add keys of their own to the same format.

use std::collections::BTreeMap;

use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer};

use crate::file::nearest;

const FORMULA_KEYS: [&str; 2] = ["functions", "formula_transforms"];

/// The keys that no other field took. Declare it last, with `#[serde(flatten, skip_serializing)]`.
///
/// Every keyframe has one, so it is a single pointer, which is null when there are no such keys.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct UnknownKeys(Option<Box<Names>>);

#[derive(Clone, Debug, PartialEq)]
struct Names(Vec<String>);

impl UnknownKeys {
    /// Empties it, and returns a warning for each key that suggests the nearest of `valid`.
    pub(super) fn take_warnings(&mut self, valid: &[&str]) -> Vec<String> {
        let warning = |key: String| match nearest(&key, valid.iter().copied()) {
            _ if FORMULA_KEYS.contains(&key.as_str()) => {
                format!("`{key}` holds formula tracks, which are not played")
            }
            Some(near) => format!("the key `{key}` is ignored: did you mean `{near}`?"),
            None => format!("the key `{key}` is ignored"),
        };
        self.0.take().into_iter().flat_map(|names| names.0).map(warning).collect()
    }
}

impl<'de> Deserialize<'de> for UnknownKeys {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let entries = BTreeMap::<String, IgnoredAny>::deserialize(deserializer)?;
        let names = Names(entries.into_keys().collect());
        Ok(Self((!names.0.is_empty()).then(|| Box::new(names))))
    }
}
