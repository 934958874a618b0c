//! A game's entry in a registry.

use sightline_camera::Rig;
use sightline_sim::level::Level;

use super::blank::Blank;
use super::host::Host;
use super::presenter::Presenter;
use super::run::{Run, RunError, Summary};
use super::session;

/// A game that can be listed and played by name.
///
/// Games are constants: `Game::new::<Adventure>("adventure", "Explore a ruined keep")`.
#[derive(Clone, Copy, Debug)]
pub struct Game {
    /// What the command line calls it.
    pub name: &'static str,
    /// What it is, in a line.
    pub about: &'static str,
    /// The options that it alone has.
    pub options: &'static [GameOption],
    /// Whether it can be played in a headset.
    pub is_for_headset: bool,
    rig: Option<&'static str>,
    level: Option<fn(u64) -> Level>,
    play: fn(Run, &mut dyn Host) -> Result<Summary, RunError>,
}

impl Game {
    /// Nothing to play and nothing to see: a backdrop for a host's own panels.
    pub const BLANK: Self = Self::new::<Blank>("blank", "").with_rig("cameras.none = {}");

    /// The game that `P` presents.
    pub const fn new<P: Presenter>(name: &'static str, about: &'static str) -> Self {
        Self {
            name,
            about,
            options: &[],
            is_for_headset: P::IS_FOR_HEADSET,
            rig: None,
            level: None,
            play: session::play::<P>,
        }
    }

    /// With options of its own, which reach it in its [`Setup`](sightline_sim::tick::Setup).
    #[must_use]
    pub const fn with_options(self, options: &'static [GameOption]) -> Self {
        Self { options, ..self }
    }

    /// With the level that it is played in, given the seed.
    #[must_use]
    pub const fn with_level(self, level: fn(u64) -> Level) -> Self {
        Self { level: Some(level), ..self }
    }

    /// With the text of a rig, in place of the built-in one that has its name.
    #[must_use]
    pub const fn with_rig(self, toml: &'static str) -> Self {
        Self { rig: Some(toml), ..self }
    }

    /// The text of the rig that it is played under, unless a player brings their own.
    pub fn rig_toml(&self) -> Option<&'static str> {
        self.rig.or_else(|| Rig::builtin_toml(self.name))
    }

    /// That rig.
    pub fn rig(&self) -> Option<Rig> {
        Rig::from_toml(self.rig_toml()?).ok()
    }

    /// The level that it is played in from `seed`, for checking a trace against it.
    pub fn level(&self, seed: u64) -> Option<Level> {
        self.level.map(|level| level(seed))
    }

    /// Plays until the run is over or the player leaves.
    pub fn play(&self, run: Run, host: &mut dyn Host) -> Result<Summary, RunError> {
        (self.play)(run, host)
    }
}

/// A command-line option of one game.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct GameOption {
    /// Its name, without the dashes.
    pub name: &'static str,
    /// What its value is called in the help, unless it is a switch.
    pub value_name: Option<&'static str>,
    /// What it does, in a line.
    pub help: &'static str,
}

impl GameOption {
    /// An option that is on or off, such as `--coop`.
    pub const fn switch(name: &'static str, help: &'static str) -> Self {
        Self { name, value_name: None, help }
    }

    /// An option that takes a value, such as `--units N`.
    pub const fn value(name: &'static str, value_name: &'static str, help: &'static str) -> Self {
        Self { name, value_name: Some(value_name), help }
    }
}
