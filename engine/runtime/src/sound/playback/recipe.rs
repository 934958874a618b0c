//! The format of a game's sound file. docs/sound.md has an example and every key.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::Deserialize;
use sightline_camera::file;
use sightline_camera::stages::Invalid;
use sightline_camera::stages::check::{FRACTION, Numbers, POSITIVE, in_range};

use crate::sound::output::SoundError;

/// Nothing that is synthesised may be longer.
const LONGEST_S: f64 = 60.0;
const TIME: RangeInclusive<f64> = 0.0..=LONGEST_S;
/// A level that changes faster than this clicks.
const RAMP: RangeInclusive<f64> = 0.002..=LONGEST_S;
const STEP: RangeInclusive<f64> = 0.01..=LONGEST_S;
const LEVEL_DB: RangeInclusive<f64> = -80.0..=20.0;
const HERTZ: RangeInclusive<f64> = 1.0..=20_000.0;
const PAN: RangeInclusive<f64> = -1.0..=1.0;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Recipes {
    pub(super) room: Room,
    pub(super) music: Music,
    pub(super) instruments: BTreeMap<String, Vec<Layer>>,
    pub(super) sounds: BTreeMap<String, Recipe>,
}

/// The reverb.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Room {
    /// How long it rings, up to 0.95. Too low is a cupboard; too high smears every sound.
    pub(super) feedback: f64,
    /// The share of reverb in the effects. Too low is dry; too high hides where sounds are.
    pub(super) effects: f64,
    /// The share of reverb in the music. Too low is dry; too high blurs the rhythm.
    pub(super) music: f64,
}

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Music {
    /// Beats a minute. Too low drags; too high is frantic.
    pub(super) bpm: f64,
    pub(super) beats_per_bar: f64,
    /// The MIDI note of degree 0. Too low is muddy; too high is shrill.
    pub(super) root: f64,
    /// Each degree's semitones above the root. The sounds' notes use this scale too.
    pub(super) scale: Vec<f64>,
    /// For each bar of the loop, the degree that its chord is built on.
    pub(super) chords: Vec<i8>,
    /// Its level beside other games' music. Too low is lost under the effects; too high hides them.
    pub(super) gain_db: f64,
    pub(super) parts: Vec<Part>,
}

impl Default for Music {
    fn default() -> Self {
        Self {
            bpm: 120.0,
            beats_per_bar: 4.0,
            root: 60.0,
            scale: vec![0.0, 2.0, 4.0, 5.0, 7.0, 9.0, 11.0],
            chords: vec![0],
            gain_db: 0.0,
            parts: Vec::new(),
        }
    }
}

impl Music {
    pub(super) fn bar_s(&self) -> f64 {
        self.beats_per_bar * 60.0 / self.bpm
    }

    pub(super) fn loop_s(&self) -> f64 {
        self.bar_s() * self.chords.len() as f64
    }

    /// The frequency of a degree of the scale, in equal temperament.
    pub(super) fn hertz(&self, degree: i32, octave: i8) -> f64 {
        let degrees = self.scale.len() as i32;
        let octaves = f64::from(degree.div_euclid(degrees) + i32::from(octave));
        let note = self.root + self.scale[degree.rem_euclid(degrees) as usize] + 12.0 * octaves;
        440.0 * ((note - 69.0) / 12.0).exp2()
    }
}

/// One instrument's line. Its notes repeat until the loop is full.
#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Part {
    pub(super) instrument: String,
    pub(super) notes: Vec<Step>,
    /// The length of one step of `notes`.
    pub(super) beats: f64,
    pub(super) octave: i8,
    /// Whether its degrees count from each bar's chord. A melody's count from the root.
    pub(super) follows_chords: bool,
    /// Its level beside the other parts. Too low is not heard; too high turns the others down.
    pub(super) gain_db: f64,
    /// From −1, left, to 1. Too far out is tiring in headphones.
    pub(super) pan: f64,
}

impl Default for Part {
    fn default() -> Self {
        Self {
            instrument: String::new(),
            notes: vec![Step::Note(0)],
            beats: 1.0,
            octave: 0,
            follows_chords: true,
            gain_db: 0.0,
            pan: 0.0,
        }
    }
}

/// One step of a line of notes.
#[derive(Deserialize)]
#[serde(untagged, expecting = "a step is a degree, a list of degrees, \"-\" or \".\"")]
pub(super) enum Step {
    Note(i8),
    Chord(Vec<i8>),
    Mark(Mark),
}

#[derive(Deserialize)]
pub(super) enum Mark {
    /// The last note continues.
    #[serde(rename = "-")]
    Tie,
    #[serde(rename = ".")]
    Rest,
}

impl Step {
    /// The degrees that start on this step.
    pub(super) fn degrees(&self) -> &[i8] {
        match self {
            Self::Note(degree) => std::slice::from_ref(degree),
            Self::Chord(degrees) => degrees,
            Self::Mark(_) => &[],
        }
    }
}

/// One sound effect.
#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Recipe {
    pub(super) layers: Vec<Layer>,
    /// Replaces `layers` with those of an instrument.
    pub(super) instrument: Option<String>,
    pub(super) notes: Vec<Step>,
    /// The length of one step of `notes`.
    pub(super) step_s: f64,
    pub(super) octave: i8,
    /// Makes it a loop of this length. Too short and the repeat is heard; too long slows start-up.
    pub(super) loop_s: Option<f64>,
    /// Its level, below full scale. Too low is lost under the music; too high ducks everything else.
    pub(super) gain_db: f64,
    /// It is at full volume within this distance. Too low and it vanishes a few steps away; too
    /// high and distant things sound close.
    pub(super) near: f64,
    /// The largest random change of pitch, as a fraction. Too low and repeats sound mechanical; too
    /// high is out of tune.
    pub(super) vary: f64,
    /// How many may play at once. Too low drops sounds in a crowd; too high is a wash of noise.
    pub(super) voices: u8,
    pub(super) ducks_music: bool,
}

impl Default for Recipe {
    fn default() -> Self {
        Self {
            layers: Vec::new(),
            instrument: None,
            notes: vec![Step::Note(0)],
            step_s: 0.1,
            octave: 0,
            loop_s: None,
            gain_db: -20.0,
            near: 4.0,
            vary: 0.0,
            voices: 6,
            ducks_music: false,
        }
    }
}

/// One oscillator, with its filters and its envelope.
#[derive(Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Layer {
    pub(super) wave: Wave,
    /// A fixed frequency. Without it, the layer plays the note.
    pub(super) hz: Option<Sweep>,
    /// Multiplies the frequency.
    pub(super) ratio: Sweep,
    /// Cut-off frequencies. A low-pass too low is muffled; a high-pass too high is thin.
    pub(super) lowpass: Option<Sweep>,
    pub(super) highpass: Option<Sweep>,
    /// The low-pass filter's Q. Too low is dull; too high whistles.
    pub(super) resonance: f64,
    /// How long sweeps take, if not the whole length. Too short is a click; too long is a siren.
    pub(super) sweep_s: Option<f64>,
    /// Frequency modulation of a sine: the modulator's ratio, and its index, which follows the
    /// envelope. Too low an index is a plain tone; too high is harsh.
    pub(super) fm: [f64; 2],
    /// A rate in hertz, and a depth as a fraction. Too deep is seasick.
    pub(super) vibrato: [f64; 2],
    pub(super) tremolo: [f64; 2],
    /// Its length. Without it, the layer lasts as long as the note, or the loop.
    pub(super) seconds: Option<f64>,
    /// Too short an attack or a release ticks; too long an attack sounds late.
    pub(super) attack_s: f64,
    pub(super) release_s: f64,
    /// How far the level falls over its length: by default 40 with `seconds`, and otherwise 0. Too
    /// low drones; too high is only a tick.
    pub(super) fall_db: Option<f64>,
    /// When it starts, how many times it plays, and the time between those.
    pub(super) at_s: f64,
    pub(super) times: u8,
    pub(super) every_s: f64,
    /// Its level beside the other layers, whatever its wave and filters.
    pub(super) gain_db: f64,
    pub(super) pan: f64,
}

impl Default for Layer {
    fn default() -> Self {
        Self {
            wave: Wave::Sine,
            hz: None,
            ratio: Sweep::Fixed(1.0),
            lowpass: None,
            highpass: None,
            resonance: 0.7,
            sweep_s: None,
            fm: [0.0; 2],
            vibrato: [0.0; 2],
            tremolo: [0.0; 2],
            seconds: None,
            attack_s: 0.004,
            release_s: 0.03,
            fall_db: None,
            at_s: 0.0,
            times: 1,
            every_s: 0.1,
            gain_db: 0.0,
            pan: 0.0,
        }
    }
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
pub(super) enum Wave {
    Sine,
    Triangle,
    Saw,
    Square,
    Noise,
}

/// A number, or an exponential glide from one number to another.
#[derive(Clone, Copy, Deserialize)]
#[serde(untagged, expecting = "give a number, or a pair of numbers to sweep between")]
pub(super) enum Sweep {
    Fixed(f64),
    Between([f64; 2]),
}

impl Sweep {
    pub(super) fn at(self, progress: f64) -> f64 {
        match self {
            Self::Fixed(value) => value,
            Self::Between([from, to]) => from * (to / from).powf(progress),
        }
    }
}

impl Numbers for Sweep {
    fn within(&self, key: &'static str, range: RangeInclusive<f64>) -> Result<(), Invalid> {
        match self {
            Self::Fixed(value) => value.within(key, range),
            Self::Between(ends) => ends.as_slice().within(key, range),
        }
    }
}

impl Recipes {
    pub(super) fn from_toml(text: &str) -> Result<Self, SoundError> {
        let recipes: Self =
            file::from_toml(text).map_err(|error| SoundError::Recipes(error.to_string()))?;
        let in_table = |table: &str, checked: Result<(), Invalid>| {
            checked.map_err(|invalid| SoundError::Recipes(format!("in `{table}`, {invalid}")))
        };
        in_table("room", recipes.room.check())?;
        in_table("music", recipes.check_music())?;
        for (name, layers) in &recipes.instruments {
            in_table(&format!("instruments.{name}"), layers.iter().try_for_each(Layer::check))?;
        }
        for (name, recipe) in &recipes.sounds {
            in_table(&format!("sounds.{name}"), recipes.check_sound(recipe))?;
        }
        Ok(recipes)
    }

    fn check_music(&self) -> Result<(), Invalid> {
        let music = &self.music;
        in_range!(music, bpm: 20.0..=400.0; beats_per_bar: 1.0..=16.0; root: 0.0..=127.0);
        in_range!(music, scale: 0.0..=24.0; gain_db: LEVEL_DB);
        Invalid::unless(!music.scale.is_empty(), "scale", "is empty")?;
        Invalid::unless(!music.chords.is_empty(), "chords", "is empty")?;
        Invalid::unless(music.loop_s() <= LONGEST_S, "chords", "make a loop of over a minute")?;
        for part in &music.parts {
            in_range!(part, beats: 0.125..=64.0; gain_db: LEVEL_DB; pan: PAN);
            Invalid::unless(!part.notes.is_empty(), "notes", "is empty")?;
            self.check_instrument(&part.instrument)?;
        }
        Ok(())
    }

    fn check_sound(&self, recipe: &Recipe) -> Result<(), Invalid> {
        in_range!(recipe, step_s, loop_s: STEP; gain_db: LEVEL_DB; near: POSITIVE; vary: 0.0..=0.5);
        let seconds = recipe.step_s * recipe.notes.len() as f64;
        Invalid::unless(seconds <= LONGEST_S, "notes", "last over a minute")?;
        Invalid::unless(recipe.voices > 0, "voices", "must be at least 1")?;
        let has_one_source = recipe.instrument.is_some() == recipe.layers.is_empty();
        Invalid::unless(has_one_source, "layers", "or `instrument` must be given, but not both")?;
        recipe.instrument.iter().try_for_each(|name| self.check_instrument(name))?;
        recipe.layers.iter().try_for_each(Layer::check)
    }

    fn check_instrument(&self, name: &str) -> Result<(), Invalid> {
        let reason = format!("is {name:?}, which is not in `instruments`");
        Invalid::unless(self.instruments.contains_key(name), "instrument", &reason)
    }
}

impl Room {
    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, feedback: 0.0..=0.95; effects, music: FRACTION);
        Ok(())
    }
}

impl Layer {
    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, hz, lowpass, highpass: HERTZ; ratio: 0.01..=100.0; resonance: 0.5..=30.0);
        in_range!(self, seconds: STEP; sweep_s, attack_s, release_s: RAMP; at_s, every_s: TIME);
        in_range!(self, fall_db: 0.0..=200.0; gain_db: LEVEL_DB; pan: PAN);
        self.fm.as_slice().within("fm", 0.0..=50.0)?;
        for (key, [hz, depth]) in [("vibrato", self.vibrato), ("tremolo", self.tremolo)] {
            hz.within(key, 0.0..=200.0)?;
            depth.within(key, FRACTION)?;
        }
        let seconds = self.every_s * f64::from(self.times.saturating_sub(1));
        Invalid::unless(seconds <= LONGEST_S, "times", "last over a minute")
    }
}
