//! A scenario's rig: built in, in a file, or inline.

use std::fmt;
use std::path::{Path, PathBuf};

use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use sightline_camera::Rig;
use sightline_camera::rig::Registry;

use crate::error::{ValueError, unknown_name};
use crate::kind::{self, FileKind};
use crate::{LabError, text};

/// Reads a rig file, which may name the stages in `registry`.
pub fn read_rig(path: &Path, registry: &Registry) -> Result<Rig, LabError> {
    let text = kind::read_text(path, FileKind::Rig)?;
    Rig::from_toml_with(&text, registry).map_err(|error| {
        if text.trim_start().starts_with('{') && kind::kind_of_text(&text) == Some(FileKind::Rig) {
            let message = "a rig file is TOML, not JSON; only a rig inside a scenario may be JSON";
            return LabError::in_file(path, message);
        }
        kind::parse_error(path, &text, FileKind::Rig, error)
    })
}

/// The rig in the file `name`, relative to `folder`, or else the built-in one of that name.
pub fn find_rig(name: &Path, folder: &Path, registry: &Registry) -> Result<Rig, LabError> {
    let Some(name) = built_in_name(name, folder) else {
        return read_rig(&folder.join(name), registry);
    };
    let Some(text) = Rig::builtin_toml(name) else {
        let known: Vec<&str> = Rig::builtin_names().collect();
        return Err(LabError::new(unknown_name("built-in rig", name, known.into_iter())));
    };
    // A registry may replace a built-in stage.
    Rig::from_toml_with(text, registry).map_err(|error| LabError::in_file(name.as_ref(), error))
}

/// `name`, if it means a built-in rig: it is a bare word, and `folder` has no file of that name.
pub fn built_in_name<'a>(name: &'a Path, folder: &Path) -> Option<&'a str> {
    let is_bare = name.extension().is_none() && name.components().count() == 1;
    name.to_str().filter(|_| is_bare && !folder.join(name).is_file())
}

#[derive(Clone, Debug)]
pub(super) enum RigSource {
    Named(PathBuf),
    /// A table of the scenario, converted to TOML, which is the only format that rigs are read
    /// from.
    Table(String),
    /// A string of several lines that holds a rig file's text.
    Text(String),
}

impl RigSource {
    pub(super) fn name(&self) -> Option<&Path> {
        match self {
            Self::Named(name) => Some(name),
            Self::Table(_) | Self::Text(_) => None,
        }
    }

    pub(super) fn load(&self, folder: &Path, registry: &Registry) -> Result<Rig, ValueError> {
        match self {
            Self::Named(name) => {
                find_rig(name, folder, registry).map_err(|error| ValueError::at(&[&"rig"], error))
            }
            // The error's line is in the generated TOML, but its path is the same in the user's
            // file.
            Self::Table(toml) => Rig::from_toml_with(toml, registry).map_err(|error| {
                ValueError { path: error.path_in(toml), message: error.message }.within(&[&"rig"])
            }),
            Self::Text(toml) => Rig::from_toml_with(toml, registry).map_err(|error| {
                ValueError::at(
                    &[&"rig"],
                    format!("line {} of the rig: {}", error.line, error.message),
                )
            }),
        }
    }
}

impl<'de> Deserialize<'de> for RigSource {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(RigSourceVisitor)
    }
}

struct RigSourceVisitor;

impl<'de> Visitor<'de> for RigSourceVisitor {
    type Value = RigSource;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a game's name, the path of a rig file, or the rig itself")
    }

    fn visit_str<E>(self, text: &str) -> Result<RigSource, E> {
        Ok(if text.contains('\n') {
            RigSource::Text(text.into())
        } else {
            RigSource::Named(text::path(text))
        })
    }

    fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<RigSource, A::Error> {
        let table = toml::Table::deserialize(MapAccessDeserializer::new(table))?;
        toml::to_string(&table).map(RigSource::Table).map_err(A::Error::custom)
    }
}
