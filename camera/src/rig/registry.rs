//! The stages that a rig file can name.

use serde::de::DeserializeOwned;

use crate::file::strict::{DecodeError, TomlDeserializer};
use crate::stages::{Slot, Stage, with_built_in_kinds};

type Make = fn(TomlDeserializer<'_>) -> Result<Box<dyn Stage>, DecodeError>;

/// The `kind`s of stage that a rig file can name. By default, the built-in ones.
#[derive(Clone, Debug)]
pub struct Registry(Vec<(Slot, &'static str, Make)>);

impl Default for Registry {
    fn default() -> Self {
        with_built_in_kinds!(Self(Vec::new()), with)
    }
}

impl Registry {
    /// Adds a kind of stage, replacing any of that name in that slot. All the keys of its table
    /// except `kind` are deserialised into `T`.
    pub fn with<T>(mut self, slot: Slot, kind: &'static str) -> Self
    where
        T: Stage + DeserializeOwned + 'static,
    {
        self.0.retain(|entry| (entry.0, entry.1) != (slot, kind));
        self.0.push((slot, kind, |table| Ok(Box::new(T::deserialize(table)?))));
        self
    }

    /// Every kind, with its slot.
    pub fn kinds(&self) -> impl Iterator<Item = (Slot, &'static str)> {
        self.0.iter().map(|(slot, kind, _)| (*slot, *kind))
    }

    pub(super) fn maker(&self, slot: Slot, kind: &str) -> Option<(&'static str, Make)> {
        self.0
            .iter()
            .find(|entry| (entry.0, entry.1) == (slot, kind))
            .map(|entry| (entry.1, entry.2))
    }
}
