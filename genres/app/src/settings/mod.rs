//! What players have chosen, as it is stored between runs.

mod merge;
mod store;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use sightline_camera::{Comfort, vr};
use sightline_engine::frame::Preferences;
use sightline_engine::input::Bindings;
use sightline_engine::render::Quality;
use sightline_sim::tick::MAX_PLAYERS;
pub(crate) use store::Store;

/// The newest version of the format, which is also the oldest.
const VERSION: i64 = 1;

pub(crate) const UI_SCALES: RangeInclusive<f64> = 0.7..=1.3;
const FRAME_RATES: RangeInclusive<f64> = 1.0..=10_000.0;
const ATTRACT_S: RangeInclusive<f64> = 0.0..=86_400.0;

/// One of the numbers of [`Comfort`].
pub(crate) struct Amount {
    key: &'static str,
    pub(crate) label: &'static str,
    pub(crate) range: RangeInclusive<f64>,
    pub(crate) of: fn(&mut Comfort) -> &mut f64,
}

macro_rules! amounts {
    ($($key:ident, $label:literal, $range:expr;)*) => {
        &[$(Amount { key: stringify!($key), label: $label, range: $range, of: |it| &mut it.$key }),*]
    };
}

pub(crate) const AMOUNTS: &[Amount] = amounts! {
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
    /// How long the hub waits before bots show a game. At 0 they never do.
    pub(crate) attract_after_s: f64,
    display: Display,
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
}

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(default, deny_unknown_fields)]
struct Player {
    comfort: Comfort,
    /// By game.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    bindings: BTreeMap<String, Bindings>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: VERSION,
            attract_after_s: 45.0,
            display: Display::default(),
            headset: vr::Settings::default(),
            players: Vec::new(),
        }
    }
}

impl Default for Display {
    fn default() -> Self {
        Self::of(&Preferences::default())
    }
}

impl Display {
    fn of(
        &Preferences { fullscreen, vsync, most_fps, quality, ui_scale, .. }: &Preferences,
    ) -> Self {
        // Widened as it is, 1.1 would be written as 1.100000023841858.
        let ui_scale = (f64::from(ui_scale) * 100.0).round() / 100.0;
        Self { fullscreen, vsync, most_fps, quality, ui_scale }
    }
}

impl Settings {
    /// What they say for a run of `game`.
    pub(crate) fn preferences(&self, game: &str) -> Preferences {
        let (mut chosen, display) = (Preferences::default(), self.display);
        (chosen.fullscreen, chosen.vsync) = (display.fullscreen, display.vsync);
        (chosen.most_fps, chosen.quality) = (display.most_fps, display.quality);
        (chosen.ui_scale, chosen.headset) = (display.ui_scale as f32, self.headset);
        for (seat, player) in self.players.iter().enumerate() {
            chosen.comfort[seat] = player.comfort;
            chosen.bindings[seat] = player.bindings.get(game).copied().unwrap_or_default();
        }
        chosen
    }

    /// Takes what was changed in a run of `game`. A quality from the command line is not a choice
    /// of the player's, so it is kept only if they change it.
    pub(crate) fn take_change(&mut self, game: &str, before: &Preferences, now: &Preferences) {
        let quality =
            if before.quality == now.quality { self.display.quality } else { now.quality };
        (self.display, self.headset) = (Display { quality, ..Display::of(now) }, now.headset);
        self.players.resize_with(MAX_PLAYERS, Player::default);
        for (seat, player) in self.players.iter_mut().enumerate() {
            player.comfort = now.comfort[seat];
            player.bindings.insert(game.to_owned(), now.bindings[seat]);
            player.bindings.retain(|_, bindings| *bindings != Bindings::NONE);
        }
        self.drop_default_players();
    }

    fn drop_default_players(&mut self) {
        while self.players.pop_if(|last| *last == Player::default()).is_some() {}
    }

    fn check(&self) -> Result<(), String> {
        let within = |key: &str, value: f64, range: &RangeInclusive<f64>| {
            let (least, most) = (range.start(), range.end());
            let fault = || format!("`{key}` is {value}, and must be from {least} to {most}");
            range.contains(&value).then_some(()).ok_or_else(fault)
        };
        if self.version != VERSION {
            return Err(format!("`version` is {}, and must be {VERSION}", self.version));
        }
        if self.players.len() > MAX_PLAYERS {
            return Err(format!("it has more than {MAX_PLAYERS} players"));
        }
        within("attract_after_s", self.attract_after_s, &ATTRACT_S)?;
        within("ui_scale", self.display.ui_scale, &UI_SCALES)?;
        self.display.most_fps.map_or(Ok(()), |fps| within("most_fps", fps, &FRAME_RATES))?;
        for mut comfort in self.players.iter().map(|player| player.comfort) {
            AMOUNTS.iter().try_for_each(|it| within(it.key, *(it.of)(&mut comfort), &it.range))?;
        }
        Ok(())
    }
}
