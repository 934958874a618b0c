//! The parameters of a match.

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::Display;
use std::path::PathBuf;
use std::str::FromStr;

use glam::DVec3;
use serde::{Deserialize, Serialize};

/// The maximum number of local players.
pub const MAX_PLAYERS: usize = 4;

/// Why a match could not start. The message names the cause and the remedy.
pub type SetupError = Box<dyn Error + Send + Sync>;

/// The parameters of a match. A recording stores them, so that it replays the same match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Setup {
    /// The number of players, from 1 to [`MAX_PLAYERS`].
    pub players: usize,
    /// The seed of everything random in the rules.
    pub seed: u64,
    /// A glTF file that replaces the game's own level.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<PathBuf>,
    /// A position that replaces the level's spawn point.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub spawn: Option<DVec3>,
    /// The game's own options, by name. A switch that is on has an empty value.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub options: BTreeMap<String, String>,
}

impl Setup {
    /// A match in the game's own level, with none of its options.
    pub fn new(players: usize, seed: u64) -> Self {
        Self { players, seed, level: None, spawn: None, options: BTreeMap::new() }
    }

    /// Turns on the switch `name`.
    #[must_use]
    pub fn with_switch(mut self, name: &str) -> Self {
        self.options.insert(name.to_owned(), String::new());
        self
    }

    /// Returns an error if a level or a spawn point is set, for a game that supports neither. The
    /// message starts with `because`.
    pub fn refuse_level(&self, because: &str) -> Result<(), SetupError> {
        if self.level.is_some() || self.spawn.is_some() {
            return Err(format!("{because}: leave out --level and --spawn").into());
        }
        Ok(())
    }

    /// Whether the game's switch `name` is on.
    pub fn switch(&self, name: &str) -> bool {
        self.options.contains_key(name)
    }

    /// The value of the game's option `name`, if it was given.
    pub fn option<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<T>, SetupError> {
        let parse = |text: &String| {
            text.parse().map_err(|why| format!("invalid value `{text}` for --{name}: {why}").into())
        };
        self.options.get(name).map(parse).transpose()
    }
}
