//! What a match is started with.

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::Display;
use std::path::PathBuf;
use std::str::FromStr;

use glam::DVec3;
use serde::{Deserialize, Serialize};

/// The most people who can play on one machine.
pub const MAX_PLAYERS: usize = 4;

/// Why a match could not start. The message names the cause and the remedy.
pub type SetupError = Box<dyn Error + Send + Sync>;

/// The choices that a match starts from. A recording stores them, so that it replays the same match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Setup {
    /// How many play, from 1 to [`MAX_PLAYERS`].
    pub players: usize,
    /// The seed of everything random in the rules.
    pub seed: u64,
    /// A glTF file to play in, in place of the game's own level.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<PathBuf>,
    /// Where the players start, in place of the level's own spawn.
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

    /// The same match with the switch `name` on.
    #[must_use]
    pub fn with_switch(mut self, name: &str) -> Self {
        self.options.insert(name.to_owned(), String::new());
        self
    }

    /// Refuses a level or a spawn, for a game that has no use for either. `because` says why not.
    pub fn refuse_level(&self, because: &str) -> Result<(), SetupError> {
        match self.level.is_some() || self.spawn.is_some() {
            true => Err(format!("{because}: leave out --level and --spawn").into()),
            false => Ok(()),
        }
    }

    /// Whether the game's switch `name` is on.
    pub fn switch(&self, name: &str) -> bool {
        self.options.contains_key(name)
    }

    /// The value of the game's option `name`, if it was given.
    pub fn option<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<T>, SetupError> {
        let parse = |text: &String| {
            text.parse().map_err(|why| format!("`{text}` is no value for --{name}: {why}").into())
        };
        self.options.get(name).map(parse).transpose()
    }
}
