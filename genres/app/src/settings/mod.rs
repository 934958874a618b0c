//! The players' settings, which are stored between runs.

mod encoding;
pub(crate) mod key_path;
mod read;
mod store;
mod write;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

pub(crate) use encoding::Encoding;
pub(crate) use read::is_settings_file;
use serde::{Deserialize, Serialize};
use sightline_camera::{Comfort, vr};
use sightline_engine::frame::Preferences;
use sightline_engine::input::Bindings;
use sightline_engine::render::Quality;
use sightline_engine::sound::Volumes;
use sightline_sim::tick::MAX_PLAYERS;
pub(crate) use store::SettingsStore;

/// The only version of the file format so far.
const VERSION: i64 = 1;

pub(crate) const UI_SCALES: RangeInclusive<f64> = 0.7..=1.3;
pub(crate) const VOLUMES: RangeInclusive<f64> = 0.0..=1.0;
const FRAME_RATES: RangeInclusive<f64> = 1.0..=10_000.0;
const ATTRACT_S: RangeInclusive<f64> = 0.0..=86_400.0;

/// One numeric setting of [`Comfort`].
pub(crate) struct ComfortSetting {
    pub(crate) label: &'static str,
    pub(crate) range: RangeInclusive<f64>,
    pub(crate) field: fn(&mut Comfort) -> &mut f64,
}

macro_rules! comfort_settings {
    ($($key:ident, $label:literal, $range:expr;)*) => {
        &[$(ComfortSetting { label: $label, range: $range, field: |comfort| &mut comfort.$key }),*]
    };
}

pub(crate) const COMFORT_SETTINGS: &[ComfortSetting] = comfort_settings! {
    fov_offset_deg, "Field of view", -20.0..=30.0;
    sensitivity, "Sensitivity", 0.1..=5.0;
    shake, "Shake and recoil", 0.0..=2.0;
    bob, "Head bob", 0.0..=2.0;
    sway, "Sway", 0.0..=2.0;
    blur, "Motion blur", 0.0..=1.0;
    fov_effects, "Field of view effects", 0.0..=2.0;
    smoothing, "Smoothing", 0.0..=2.0;
    assists, "Assists", 0.0..=2.0;
};

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Settings {
    version: i64,
    /// How long the hub is idle before attract mode starts. 0 disables attract mode.
    pub(crate) attract_after_s: f64,
    display: Display,
    volumes: Volumes,
    headset: vr::Settings,
    players: Vec<Player>,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
#[serde(default, deny_unknown_fields)]
struct Display {
    fullscreen: bool,
    vsync: bool,
    most_fps: Option<f64>,
    quality: Option<Quality>,
    ui_scale: f64,
    captions: bool,
}

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(default, deny_unknown_fields)]
struct Player {
    comfort: Comfort,
    /// Keyed by the game's name.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    bindings: BTreeMap<String, Bindings>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: VERSION,
            attract_after_s: 45.0,
            display: Display::default(),
            volumes: Volumes::default(),
            headset: vr::Settings::default(),
            players: Vec::new(),
        }
    }
}

impl Default for Display {
    fn default() -> Self {
        Self::from_preferences(&Preferences::default())
    }
}

impl Display {
    fn from_preferences(
        &Preferences { fullscreen, vsync, most_fps, quality, ui_scale, captions, .. }: &Preferences,
    ) -> Self {
        // Rounded, or the `f32` 1.1 would be written as 1.100000023841858.
        let ui_scale = (f64::from(ui_scale) * 100.0).round() / 100.0;
        Self { fullscreen, vsync, most_fps, quality, ui_scale, captions }
    }
}

impl Settings {
    /// The preferences for a run of `game`.
    pub(crate) fn preferences(&self, game: &str) -> Preferences {
        let mut preferences = Preferences::default();
        preferences.fullscreen = self.display.fullscreen;
        preferences.vsync = self.display.vsync;
        preferences.most_fps = self.display.most_fps;
        preferences.quality = self.display.quality;
        preferences.ui_scale = self.display.ui_scale as f32;
        preferences.captions = self.display.captions;
        preferences.volumes = self.volumes;
        preferences.headset = self.headset;
        for (index, player) in self.players.iter().enumerate() {
            preferences.comfort[index] = player.comfort;
            preferences.bindings[index] = player.bindings.get(game).copied().unwrap_or_default();
        }
        preferences
    }

    /// Stores the preferences of a run of `game`, which changed from `before` to `now`.
    pub(crate) fn apply_preferences(
        &mut self,
        game: &str,
        before: &Preferences,
        now: &Preferences,
    ) {
        let mut display = Display::from_preferences(now);
        // A quality from the command line is stored only if the player changes it.
        if before.quality == now.quality {
            display.quality = self.display.quality;
        }
        // An unchanged scale keeps all the digits that the file gave it.
        if before.ui_scale == now.ui_scale {
            display.ui_scale = self.display.ui_scale;
        }
        self.display = display;
        self.volumes = now.volumes;
        self.headset = now.headset;
        self.players.resize_with(MAX_PLAYERS, Player::default);
        for (index, player) in self.players.iter_mut().enumerate() {
            player.comfort = now.comfort[index];
            player.bindings.insert(game.to_owned(), now.bindings[index]);
            player.bindings.retain(|_, bindings| *bindings != Bindings::NONE);
        }

        while self.players.pop_if(|last| *last == Player::default()).is_some() {}
    }

    /// Checks the ranges. The caller knows which value it is testing, so the error does not name it.
    fn validate(&self) -> Result<(), String> {
        if self.version != VERSION {
            return Err(format!("it must be {VERSION}"));
        }
        if self.players.len() > MAX_PLAYERS {
            return Err(format!("the limit is {MAX_PLAYERS} players"));
        }
        check_range(self.attract_after_s, &ATTRACT_S)?;
        check_range(self.display.ui_scale, &UI_SCALES)?;
        for volume in [self.volumes.master, self.volumes.effects, self.volumes.music] {
            check_range(volume, &VOLUMES)?;
        }
        if let Some(fps) = self.display.most_fps {
            check_range(fps, &FRAME_RATES)?;
        }
        for mut comfort in self.players.iter().map(|player| player.comfort) {
            for setting in COMFORT_SETTINGS {
                check_range(*(setting.field)(&mut comfort), &setting.range)?;
            }
        }
        Ok(())
    }
}

fn check_range(value: f64, range: &RangeInclusive<f64>) -> Result<(), String> {
    if range.contains(&value) {
        return Ok(());
    }
    Err(format!("it is {value}, and must be from {} to {}", range.start(), range.end()))
}
