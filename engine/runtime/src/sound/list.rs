//! The sounds that a game asks for in one frame.

use fnv::FnvHashMap;
use glam::DVec3;

/// A recipe from the game's sound file, and how to play it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use = "give it to a `SoundList`"]
#[doc(alias("AudioSource", "Emitter"))]
pub struct Sound {
    pub(super) name: &'static str,
    pub(super) position: Option<DVec3>,
    pub(super) velocity: Option<DVec3>,
    pub(super) gain: f64,
    pub(super) pitch: f64,
}

impl Sound {
    /// The recipe called `name`, with no place in the world: every player hears it alike.
    pub const fn new(name: &'static str) -> Self {
        Self { name, position: None, velocity: None, gain: 1.0, pitch: 1.0 }
    }

    /// The recipe called `name`, at a world position. The nearest listener hears it.
    pub const fn at(name: &'static str, position: DVec3) -> Self {
        Self { position: Some(position), ..Self::new(name) }
    }

    /// Makes it travel, and gives it a Doppler shift. Without a velocity it has none.
    pub const fn moving(self, velocity: DVec3) -> Self {
        Self { velocity: Some(velocity), ..self }
    }

    /// Scales its amplitude, from 0 to 1. Values outside that are clamped.
    pub const fn gain(self, gain: f64) -> Self {
        Self { gain, ..self }
    }

    /// Scales its pitch and its speed: 2 is an octave higher.
    pub const fn pitch(self, pitch: f64) -> Self {
        Self { pitch, ..self }
    }
}

/// The sounds of one frame. It starts each frame empty, but remembers the values that it was asked
/// to watch until the round ends.
#[derive(Debug, Default)]
pub struct SoundList {
    pub(super) one_shots: Vec<Sound>,
    pub(super) loops: Vec<(usize, Sound)>,
    speed: Option<f64>,
    watched: FnvHashMap<(&'static str, usize), f64>,
}

impl SoundList {
    /// Plays a sound once. Call it for each of a journal's
    /// [`new_events`](sightline_sim::tick::Journal::new_events).
    pub fn play(&mut self, sound: Sound) {
        self.one_shots.push(sound);
    }

    /// Keeps a looping sound playing through this frame, with these settings. It fades out on the
    /// first frame that does not hold it. `source` tells loops of the same name apart.
    pub fn hold(&mut self, source: usize, sound: Sound) {
        self.loops.push((source, sound));
    }

    /// Plays a sound once whenever `value` is greater than in the last frame. Use it where the rules
    /// have no event: for a counter, the time of the last shot, or a flag that turns on.
    pub fn play_on_rise(&mut self, source: usize, value: impl Into<f64>, sound: Sound) {
        if self.has_risen(sound.name, source, value) {
            self.play(sound);
        }
    }

    /// Whether `value` is greater than at the last call with this `name` and `source`.
    pub fn has_risen(&mut self, name: &'static str, source: usize, value: impl Into<f64>) -> bool {
        let value = value.into();
        value > self.previous(name, source, value)
    }

    /// Stores `value`, and returns the one from the last call with this `name` and `source`. The
    /// first call of a round returns `value` itself.
    pub fn previous(&mut self, name: &'static str, source: usize, value: f64) -> f64 {
        self.watched.insert((name, source), value).unwrap_or(value)
    }

    /// Slows all the game's sound in this frame, or pauses it at 0. Only a game with a clock of its
    /// own needs this: sound already follows the pause screen and the time scale.
    pub fn set_speed(&mut self, speed: f64) {
        self.speed = Some(speed);
    }

    pub(crate) fn speed(&self) -> f64 {
        self.speed.unwrap_or(1.0)
    }

    pub(crate) fn begin_frame(&mut self, is_new_round: bool) {
        self.one_shots.clear();
        self.loops.clear();
        self.speed = None;
        if is_new_round {
            self.watched.clear();
        }
    }
}
