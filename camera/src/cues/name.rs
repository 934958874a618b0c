//! Names that are compared as numbers.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The name of a camera, target, state or signal. Its text is hashed once, when it is made, so
/// comparing two costs one instruction and cloning one allocates nothing.
#[derive(Clone)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(with = "String", inline))]
pub struct Name {
    hash: u64,
    text: Arc<str>,
}

impl Name {
    /// The text.
    pub fn as_str(&self) -> &str {
        &self.text
    }
}

impl Default for Name {
    fn default() -> Self {
        "".into()
    }
}

impl From<&str> for Name {
    fn from(text: &str) -> Self {
        // FNV-1a.
        let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        Self { hash: text.bytes().fold(0xcbf2_9ce4_8422_2325, mix), text: text.into() }
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash
    }
}

impl Eq for Name {}

impl PartialEq<str> for Name {
    #[inline]
    fn eq(&self, text: &str) -> bool {
        self.as_str() == text
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), f)
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl Serialize for Name {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(|text| text.as_str().into())
    }
}

/// Values by name. A game publishes a handful, so a search beats a hash map; and entries are never
/// removed, so publishing the same names again allocates nothing.
#[derive(Clone, Debug, Default)]
pub(super) struct Table<T>(Vec<(Name, T)>);

impl<T: Default> Table<T> {
    pub(super) fn get<K: ?Sized>(&self, key: &K) -> Option<&T>
    where
        Name: PartialEq<K>,
    {
        self.0.iter().find(|(name, _)| name == key).map(|(_, value)| value)
    }

    #[inline]
    pub(super) fn entry(&mut self, text: &str) -> &mut (Name, T) {
        let index = self.0.iter().position(|(name, _)| name == text);
        let index = index.unwrap_or_else(|| self.add(text));
        &mut self.0[index]
    }

    #[cold]
    fn add(&mut self, text: &str) -> usize {
        self.0.push((text.into(), T::default()));
        self.0.len() - 1
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (&Name, &T)> {
        self.0.iter().map(|(name, value)| (name, value))
    }
}

impl<T: Copy> Table<Vec<T>> {
    pub(super) fn set(&mut self, text: &str, items: impl IntoIterator<Item = T>) {
        let (_, list) = self.entry(text);
        list.clear();
        list.extend(items);
    }

    pub(super) fn list(&self, name: &Name) -> &[T] {
        self.get(name).map_or(&[], Vec::as_slice)
    }

    pub(super) fn lists(&self) -> impl Iterator<Item = (&Name, &[T])> {
        self.iter().map(|(name, list)| (name, list.as_slice()))
    }
}
