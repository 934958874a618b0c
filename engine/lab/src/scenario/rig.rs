//! A scenario's rig: built in, in a file, or written in place.

use std::fmt;
use std::path::{Path, PathBuf};

use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use sightline_camera::Rig;

use crate::error::unknown;
use crate::text::Fault;
use crate::{LabError, text};

/// Reads a rig file.
pub fn read_rig(path: &Path) -> Result<Rig, LabError> {
    Rig::from_toml(&text::read(path)?).map_err(|error| LabError::in_file(path, error))
}

/// The rig in the file `name`, relative to `folder`, or else the built-in one of that name.
pub fn find_rig(name: &Path, folder: &Path) -> Result<Rig, LabError> {
    let path = folder.join(name);
    let is_bare = name.extension().is_none() && name.components().count() == 1;
    match name.to_str().filter(|_| is_bare && !path.is_file()) {
        Some(name) => Rig::builtin(name).ok_or_else(|| {
            let known: Vec<&str> = Rig::builtin_names().collect();
            LabError::new(unknown("built-in rig", name, known.into_iter()))
        }),
        None => read_rig(&path),
    }
}

#[derive(Clone, Debug)]
pub(super) enum RigSource {
    Named(PathBuf),
    /// As TOML, since that is what a rig is read from.
    Inline(String),
}

impl RigSource {
    pub(super) fn name(&self) -> Option<&Path> {
        match self {
            Self::Named(name) => Some(name),
            Self::Inline(_) => None,
        }
    }

    pub(super) fn load(&self, folder: &Path) -> Result<Rig, Fault> {
        match self {
            Self::Named(name) => {
                find_rig(name, folder).map_err(|error| Fault::near(["rig"], error))
            }
            Self::Inline(toml) => Rig::from_toml(toml).map_err(|error| {
                // The line is one of our own making. Its table's header and its key lead to the user's.
                let lines: Vec<&str> = toml.lines().take(error.line).collect();
                let header = lines.iter().rfind(|line| line.starts_with('[')).unwrap_or(&"");
                let key = lines.last().and_then(|line| line.split_once(" =")).map(|(key, _)| key);
                let words =
                    header.split(['[', '.', ']']).filter(|word| !word.is_empty()).chain(key);
                Fault::near(
                    ["rig"].into_iter().chain(words.map(|word| word.trim_matches('"'))),
                    error.message,
                )
            }),
        }
    }
}

impl<'de> Deserialize<'de> for RigSource {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Forms)
    }
}

struct Forms;

impl<'de> Visitor<'de> for Forms {
    type Value = RigSource;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a game's name, the path of a rig file, or the rig itself")
    }

    fn visit_str<E>(self, text: &str) -> Result<RigSource, E> {
        Ok(if text.contains('\n') {
            RigSource::Inline(text.into())
        } else {
            RigSource::Named(text::path(text))
        })
    }

    fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<RigSource, A::Error> {
        let table = toml::Table::deserialize(MapAccessDeserializer::new(table))?;
        toml::to_string(&table).map(RigSource::Inline).map_err(A::Error::custom)
    }
}
