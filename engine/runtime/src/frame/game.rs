//! A game's entry in a registry.

use sightline_camera::Rig;
use sightline_sim::level::Level;
use sightline_sim::tick::{MAX_PLAYERS, Setup};

use super::blank::Blank;
use super::game_loop;
use super::interface::host::Host;
use super::interface::presenter::Presenter;
use super::interface::run::{GameFiles, Run, RunError, Summary};

/// A game that can be listed and played by name.
///
/// Declare one as a constant: `Game::new::<Adventure>("adventure", "Explore a ruined keep")`.
#[derive(Clone, Copy, Debug)]
pub struct Game {
    /// Its name on the command line.
    pub name: &'static str,
    /// A one-line description.
    pub about: &'static str,
    /// Its name in a menu.
    pub title: &'static str,
    /// The camera problem that it solves, in a line. It may be empty.
    pub camera_problem: &'static str,
    /// Its own command-line options.
    pub options: &'static [GameOption],
    /// Whether it can be played in a headset.
    pub is_for_headset: bool,
    rig: Option<&'static str>,
    files: GameFiles,
    level: Option<fn(u64) -> Level>,
    apply_rig_defaults: fn(&str, &mut Setup),
    play: fn(Run, GameFiles, &mut dyn Host) -> Result<Summary, RunError>,
}

impl Game {
    /// An empty game with no views, as a backdrop for a host's panels.
    pub const BLANK: Self = Self::new::<Blank>("blank", "").with_rig("cameras.none = {}");

    /// The game that `P` presents.
    pub const fn new<P: Presenter>(name: &'static str, about: &'static str) -> Self {
        Self {
            name,
            about,
            title: name,
            camera_problem: "",
            options: &[],
            is_for_headset: P::IS_FOR_HEADSET,
            rig: None,
            files: GameFiles { sounds: "", captions: "" },
            level: None,
            apply_rig_defaults: |_, _| {},
            play: game_loop::play::<P>,
        }
    }

    /// Adds command-line options. Their values arrive in the [`Setup`].
    #[must_use]
    pub const fn with_options(self, options: &'static [GameOption]) -> Self {
        Self { options, ..self }
    }

    /// Sets the function that builds the game's level from a seed.
    #[must_use]
    pub const fn with_level(self, level: fn(u64) -> Level) -> Self {
        Self { level: Some(level), ..self }
    }

    /// Sets the function that fills in a setup's missing options to suit a built-in rig, by its name.
    #[must_use]
    pub const fn with_rig_defaults(self, apply_rig_defaults: fn(&str, &mut Setup)) -> Self {
        Self { apply_rig_defaults, ..self }
    }

    /// Fills in the options that `setup` lacks, to suit the built-in rig `name`.
    pub fn apply_rig_defaults(&self, name: &str, setup: &mut Setup) {
        (self.apply_rig_defaults)(name, setup);
    }

    /// Sets the rig's TOML. The default is the built-in rig with the game's name.
    #[must_use]
    pub const fn with_rig(self, toml: &'static str) -> Self {
        Self { rig: Some(toml), ..self }
    }

    /// Sets the TOML of the game's sound file: its music, and the recipes that its presenter names.
    #[must_use]
    pub const fn with_sounds(self, toml: &'static str) -> Self {
        Self { files: GameFiles { sounds: toml, ..self.files }, ..self }
    }

    /// Sets the TOML of the game's caption file.
    #[must_use]
    pub const fn with_captions(self, toml: &'static str) -> Self {
        Self { files: GameFiles { captions: toml, ..self.files }, ..self }
    }

    /// Sets the title, and the camera problem that the game shows.
    #[must_use]
    pub const fn with_title(self, title: &'static str, camera_problem: &'static str) -> Self {
        Self { title, camera_problem, ..self }
    }

    /// The TOML of the game's default rig.
    pub fn rig_toml(&self) -> Option<&'static str> {
        self.rig.or_else(|| Rig::builtin_toml(self.name))
    }

    /// The TOML of the game's sound file. It is empty if the game is silent.
    pub const fn sounds_toml(&self) -> &'static str {
        self.files.sounds
    }

    /// The TOML of the game's caption file. It is empty if the game has none.
    pub const fn captions_toml(&self) -> &'static str {
        self.files.captions
    }

    /// The game's default rig, parsed.
    pub fn rig(&self) -> Option<Rig> {
        Rig::from_toml(self.rig_toml()?).ok()
    }

    /// The game's level for `seed`, which an audit checks a camera trace against.
    pub fn level(&self, seed: u64) -> Option<Level> {
        self.level.map(|level| level(seed))
    }

    /// Runs the frame loop until the run ends.
    pub fn play(&self, run: Run, host: &mut dyn Host) -> Result<Summary, RunError> {
        (self.play)(run, self.files, host)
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
    /// A one-line description.
    pub help: &'static str,
    /// Its label in a menu. One without a label is only on the command line.
    pub label: Option<&'static str>,
    /// The values that a menu offers, unless it is a switch. The first is the default.
    pub choices: &'static [&'static str],
    /// The fewest and the most players that it allows.
    pub players: [usize; 2],
    /// Whether its value is the path of a glTF file, which is treated as the level's is: it is made
    /// absolute, watched for changes, and never overwritten.
    pub is_gltf_file: bool,
}

impl GameOption {
    /// An option that is on or off, such as `--coop`.
    pub const fn switch(name: &'static str, help: &'static str) -> Self {
        Self {
            name,
            value_name: None,
            help,
            label: None,
            choices: &[],
            players: [1, MAX_PLAYERS],
            is_gltf_file: false,
        }
    }

    /// An option that takes a value, such as `--units N`.
    pub const fn value(name: &'static str, value_name: &'static str, help: &'static str) -> Self {
        Self { value_name: Some(value_name), ..Self::switch(name, help) }
    }

    /// An option that names a glTF file.
    pub const fn gltf_file(name: &'static str, help: &'static str) -> Self {
        Self { is_gltf_file: true, ..Self::value(name, "F.glb", help) }
    }

    /// Offers it in a menu. A switch has no `choices`.
    #[must_use]
    pub const fn in_menu(self, label: &'static str, choices: &'static [&'static str]) -> Self {
        Self { label: Some(label), choices, ..self }
    }

    /// Says how many players it needs, so that a menu can keep to that.
    #[must_use]
    pub const fn for_players(self, fewest: usize, most: usize) -> Self {
        Self { players: [fewest, most], ..self }
    }
}
