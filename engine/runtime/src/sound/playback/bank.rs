//! A game's sounds and music as samples.
//!
//! Sounds and music are both lines of notes played on layers. Each distinct note is synthesised
//! once, and added wherever it recurs. In a loop, whatever rings past the end is added to the
//! start, so the loop has no seam.

use std::thread;

use fnv::FnvHashMap;
use kira::sound::static_sound::{StaticSoundData, StaticSoundSettings};
use kira::{Frame, Panning};

use super::recipe::{Layer, Mark, Music, Recipe, Recipes, Room, Step};
use super::synth::{self, Note, SAMPLE_RATE, amplitude, samples_in};

/// The RMS level that all music is brought to, which gives every game the same loudness.
const MUSIC_DB: f64 = -29.5;
/// The ear hears less of the bass, so that level is measured above about this frequency.
const LOUDNESS_HIGHPASS_HZ: f32 = 100.0;
/// Every second step of a part is this much softer, so that it does not sound like a metronome.
const OFFBEAT_GAIN: f32 = 0.82;

pub(super) struct Bank {
    pub(super) room: Room,
    pub(super) music: Option<StaticSoundData>,
    pub(super) samples: Vec<Sample>,
    indices: FnvHashMap<String, usize>,
}

/// One sound effect. The other fields are its [`Recipe`]'s.
pub(super) struct Sample {
    pub(super) data: StaticSoundData,
    pub(super) seconds: f64,
    pub(super) near: f64,
    pub(super) vary: f64,
    pub(super) voices: usize,
    pub(super) ducks_music: bool,
}

impl Bank {
    pub(super) fn new(recipes: &Recipes) -> Self {
        let mut music = None;
        let samples = thread::scope(|scope| {
            scope.spawn(|| music = render_music(recipes));
            (0..).zip(recipes.sounds.values()).map(|(n, it)| render_sound(recipes, it, n)).collect()
        });
        let indices = recipes.sounds.keys().cloned().zip(0..).collect();
        Self { room: recipes.room, music, samples, indices }
    }

    /// The index in `samples` of the sound called `name`.
    pub(super) fn find(&self, name: &str) -> Option<usize> {
        self.indices.get(name).copied()
    }
}

fn render_sound(recipes: &Recipes, recipe: &Recipe, seed: u32) -> Sample {
    let mut canvas = Canvas::new(recipe.loop_s);
    let line = Line {
        layers: recipe.instrument.as_ref().map_or(&recipe.layers, |it| &recipes.instruments[it]),
        notes: &recipe.notes,
        steps: recipe.notes.len(),
        step_s: recipe.loop_s.map_or(recipe.step_s, |loop_s| loop_s / recipe.notes.len() as f64),
        octave: recipe.octave,
        follows_chords: false,
        gain: amplitude(recipe.gain_db),
        pan: 0.0,
        seed,
    };
    canvas.add_line(&line, &recipes.music);
    let data = canvas.into_data();
    Sample {
        seconds: data.duration().as_secs_f64(),
        data,
        near: recipe.near,
        vary: recipe.vary,
        voices: recipe.voices.into(),
        ducks_music: recipe.ducks_music,
    }
}

fn render_music(Recipes { music, instruments, .. }: &Recipes) -> Option<StaticSoundData> {
    if music.parts.is_empty() {
        return None;
    }
    let mut canvas = Canvas::new(Some(music.loop_s()));
    for (seed, part) in (0..).zip(&music.parts) {
        let step_s = part.beats * 60.0 / music.bpm;
        let line = Line {
            layers: &instruments[&part.instrument],
            notes: &part.notes,
            steps: (music.loop_s() / step_s).round() as usize,
            step_s,
            octave: part.octave,
            follows_chords: part.follows_chords,
            gain: amplitude(part.gain_db),
            pan: part.pan,
            seed,
        };
        canvas.add_line(&line, music);
    }
    canvas.set_loudness(MUSIC_DB + music.gain_db);
    Some(canvas.into_data())
}

/// Notes for one set of layers. They repeat for `steps` steps.
struct Line<'a> {
    layers: &'a [Layer],
    notes: &'a [Step],
    steps: usize,
    step_s: f64,
    octave: i8,
    follows_chords: bool,
    gain: f32,
    pan: f64,
    seed: u32,
}

impl Line<'_> {
    fn step(&self, index: usize) -> &Step {
        &self.notes[index % self.notes.len()]
    }

    /// Each note's first step, its length in steps, and its degree in the scale.
    fn each_note(&self, music: &Music) -> impl Iterator<Item = (usize, usize, i32)> {
        (0..self.steps).flat_map(move |step| {
            let is_tie = |later: &usize| matches!(self.step(*later), Step::Mark(Mark::Tie));
            let length = 1 + (step + 1..self.steps).take_while(is_tie).count();
            // Rounding must not put a bar's first step in the bar before.
            let bar = (step as f64 * self.step_s / music.bar_s() + 1e-6) as usize;
            let chord =
                if self.follows_chords { music.chords[bar % music.chords.len()] } else { 0 };
            let degrees = self.step(step).degrees().iter();
            degrees.map(move |&degree| (step, length, i32::from(degree) + i32::from(chord)))
        })
    }
}

/// Stereo samples that notes are added to. A loop has a fixed length; anything else grows to fit.
struct Canvas {
    frames: Vec<Frame>,
    is_loop: bool,
}

impl Canvas {
    fn new(loop_s: Option<f64>) -> Self {
        Self { frames: vec![Frame::ZERO; loop_s.map_or(1, samples_in)], is_loop: loop_s.is_some() }
    }

    fn add_line(&mut self, line: &Line<'_>, music: &Music) {
        for (number, layer) in (0..).zip(line.layers) {
            let pan = Panning((line.pan + layer.pan) as f32);
            let gains = Frame::from_mono(line.gain * amplitude(layer.gain_db)).panned(pan);
            let mut rendered = FnvHashMap::default();
            for (step, length, degree) in line.each_note(music) {
                let note = Note {
                    hz: music.hertz(degree, line.octave),
                    seconds: length as f64 * line.step_s,
                    fills_loop: self.is_loop && length == line.steps,
                    seed: 64 * line.seed + number,
                };
                let key = (
                    layer.hz.is_none().then_some(degree),
                    layer.seconds.is_none().then_some(length),
                );
                let samples = rendered.entry(key).or_insert_with(|| synth::render(layer, note));
                let gains = if step % 2 == 0 { gains } else { gains * OFFBEAT_GAIN };
                for repeat in 0..layer.times {
                    let delay_s = layer.at_s + f64::from(repeat) * layer.every_s;
                    self.add(samples, samples_in(step as f64 * line.step_s + delay_s), gains);
                }
            }
        }
    }

    fn add(&mut self, mut samples: &[f32], mut start: usize, gains: Frame) {
        if !self.is_loop {
            self.frames.resize(self.frames.len().max(start + samples.len()), Frame::ZERO);
        }
        while !samples.is_empty() {
            start %= self.frames.len();
            let (now, later) = samples.split_at(samples.len().min(self.frames.len() - start));
            for (frame, sample) in self.frames[start..].iter_mut().zip(now) {
                frame.left += gains.left * sample;
                frame.right += gains.right * sample;
            }
            start += now.len();
            samples = later;
        }
    }

    /// Scales it to an RMS level, as measured through a one-pole high-pass filter.
    fn set_loudness(&mut self, decibels: f64) {
        let follow = std::f32::consts::TAU * LOUDNESS_HIGHPASS_HZ / SAMPLE_RATE as f32;
        let (mut bass, mut energy) = (0.0, 0.0);
        for frame in &self.frames {
            let middle = (frame.left + frame.right) / 2.0;
            bass += follow * (middle - bass);
            energy += f64::from(middle - bass).powi(2);
        }
        if energy > 0.0 {
            let gain = amplitude(decibels) / (energy / self.frames.len() as f64).sqrt() as f32;
            for frame in &mut self.frames {
                frame.left *= gain;
                frame.right *= gain;
            }
        }
    }

    fn into_data(self) -> StaticSoundData {
        let settings = StaticSoundSettings::new();
        StaticSoundData {
            sample_rate: SAMPLE_RATE,
            frames: self.frames.into(),
            settings,
            slice: None,
        }
    }
}
