//! Subtractive and FM synthesis of one layer: an oscillator, two filters and an envelope.
//!
//! Pitch, cut-offs and the envelope are computed once for each block of samples, and the envelope
//! is interpolated within it. It starts and ends at zero, so a layer cannot click. The result is
//! normalised, so that a recipe's levels mean the same for every wave and filter.

use std::f32::consts::TAU;

use sightline_camera::math::smoothstep;

use super::recipe::{Layer, Wave};

/// kira resamples to the output's rate. The recipes have little above 12 kHz.
pub(super) const SAMPLE_RATE: u32 = 32_000;
const RATE: f64 = SAMPLE_RATE as f64;
/// Frequencies are kept below this, clear of the Nyquist limit.
const HIGHEST_HZ: f64 = 0.42 * RATE;
const BLOCK: usize = 32;
/// A layer's level is that of its loudest stretch of this length, about the ear's own.
const LOUDNESS_WINDOW_S: f64 = 0.05;
/// The end of a layer that fills a loop overlaps its start for this long.
const CROSSFADE_S: f64 = 0.2;

/// What a layer is asked to play.
#[derive(Clone, Copy)]
pub(super) struct Note {
    pub(super) hz: f64,
    pub(super) seconds: f64,
    /// The note is one whole loop, and its end must join its start.
    pub(super) fills_loop: bool,
    /// Layers with different seeds have unrelated noise.
    pub(super) seed: u32,
}

pub(super) fn samples_in(seconds: f64) -> usize {
    (seconds * RATE).round() as usize
}

pub(super) fn amplitude(decibels: f64) -> f32 {
    10_f64.powf(decibels / 20.0) as f32
}

/// The layer's samples. Its loudest stretch has an RMS level of 1.
pub(super) fn render(layer: &Layer, note: Note) -> Vec<f32> {
    let envelope = Envelope::new(layer, note);
    let mut samples = vec![0.0; samples_in(envelope.seconds).next_multiple_of(BLOCK)];
    let mut oscillator = Oscillator::new(note.seed);
    let (mut lowpass, mut highpass) = (Filter::default(), Filter::default());
    let mut level = 0.0;
    for (index, block) in samples.chunks_mut(BLOCK).enumerate() {
        let time_s = ((index + 1) * BLOCK) as f64 / RATE;
        let progress = (time_s / layer.sweep_s.unwrap_or(envelope.seconds)).min(1.0);
        let mut hz = layer.hz.map_or(note.hz, |hz| hz.at(progress)) * layer.ratio.at(progress);
        if envelope.is_crossfaded {
            // A tone must have whole cycles in the loop, or the crossfade would cancel it.
            hz = (hz * note.seconds).round() / note.seconds;
        }
        hz *= 1.0 + wobble(layer.vibrato, time_s);
        oscillator.fill(block, layer, (hz.min(HIGHEST_HZ) / RATE) as f32, level);
        if let Some(cutoff) = layer.lowpass {
            lowpass.run(block, cutoff.at(progress), layer.resonance, |low, _| low);
        }
        if let Some(cutoff) = layer.highpass {
            highpass.run(block, cutoff.at(progress), 0.7, |_, high| high);
        }
        let next_level = (envelope.at(time_s) * (1.0 + wobble(layer.tremolo, time_s))) as f32;
        let slope = (next_level - level) / BLOCK as f32;
        for sample in block {
            level += slope;
            *sample *= level;
        }
    }
    normalise(&mut samples);
    samples
}

/// A low-frequency oscillator, between −`depth` and `depth`.
fn wobble([hz, depth]: [f64; 2], time_s: f64) -> f64 {
    if depth == 0.0 { 0.0 } else { depth * (std::f64::consts::TAU * hz * time_s).sin() }
}

fn normalise(samples: &mut [f32]) {
    let window = samples_in(LOUDNESS_WINDOW_S);
    let energy = |stretch: &[f32]| stretch.iter().map(|sample| sample * sample).sum::<f32>();
    let loudest = samples.chunks(window).map(energy).fold(0.0, f32::max);
    if loudest > 1e-20 {
        let gain = (window.min(samples.len()) as f32 / loudest).sqrt();
        samples.iter_mut().for_each(|sample| *sample *= gain);
    }
}

/// An attack, an exponential fall, and a release.
struct Envelope {
    seconds: f64,
    attack_s: f64,
    release_s: f64,
    fall_db: f64,
    is_crossfaded: bool,
    is_noise: bool,
}

impl Envelope {
    fn new(layer: &Layer, note: Note) -> Self {
        let is_crossfaded = note.fills_loop && layer.seconds.is_none();
        let crossfade_s = CROSSFADE_S.min(note.seconds);
        let (attack_s, release_s) = match is_crossfaded {
            true => (crossfade_s, crossfade_s),
            false => (layer.attack_s, layer.release_s),
        };
        Self {
            seconds: layer.seconds.unwrap_or(note.seconds + release_s),
            attack_s,
            release_s,
            fall_db: layer.fall_db.unwrap_or(if layer.seconds.is_some() { 40.0 } else { 0.0 }),
            is_crossfaded,
            is_noise: layer.wave == Wave::Noise,
        }
    }

    fn at(&self, time_s: f64) -> f64 {
        // The last block may end after the layer does, or just before.
        let left_s = self.seconds - time_s - 0.5 / RATE;
        let ramps =
            smoothstep(0.0, self.attack_s, time_s) * smoothstep(0.0, self.release_s, left_s);
        if self.is_crossfaded && self.is_noise {
            // Unrelated signals add by power, and not by amplitude.
            return ramps.sqrt();
        }
        let fallen = (time_s - self.attack_s).max(0.0) / self.seconds;
        ramps * f64::from(amplitude(-self.fall_db * fallen))
    }
}

struct Oscillator {
    /// Both are in cycles, from 0 to 1.
    phase: f64,
    modulator_phase: f64,
    noise: u32,
}

impl Oscillator {
    fn new(seed: u32) -> Self {
        Self { phase: 0.0, modulator_phase: 0.0, noise: seed.wrapping_mul(0x9E37_79B9) }
    }

    /// `step` is the cycles in one sample, and `level` is the envelope's.
    fn fill(&mut self, block: &mut [f32], layer: &Layer, step: f32, level: f32) {
        let modulator_step = (f64::from(step) * layer.fm[0]).fract();
        let index = layer.fm[1] as f32 * level;
        for sample in block {
            let phase = advance(&mut self.phase, step.into());
            *sample = match layer.wave {
                Wave::Sine if index == 0.0 => (TAU * phase).sin(),
                Wave::Sine => {
                    let modulator =
                        (TAU * advance(&mut self.modulator_phase, modulator_step)).sin();
                    (TAU * phase + index * modulator).sin()
                }
                Wave::Triangle => 4.0 * (phase - 0.5).abs() - 1.0,
                Wave::Saw => saw(phase, step),
                Wave::Square => {
                    let opposite = if phase < 0.5 { phase + 0.5 } else { phase - 0.5 };
                    saw(phase, step) - saw(opposite, step)
                }
                Wave::Noise => {
                    // A linear congruential generator, whose high bits are white enough.
                    self.noise = self.noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                    self.noise.cast_signed() as f32 / i32::MAX as f32
                }
            };
        }
    }
}

fn advance(phase: &mut f64, step: f64) -> f32 {
    *phase += step;
    if *phase >= 1.0 {
        *phase -= 1.0;
    }
    *phase as f32
}

/// A sawtooth whose jump is rounded off by a polynomial (PolyBLEP), which removes most aliasing.
fn saw(phase: f32, step: f32) -> f32 {
    let ramp = 2.0 * phase - 1.0;
    if phase < step {
        ramp + (1.0 - phase / step).powi(2)
    } else if phase > 1.0 - step {
        ramp - (1.0 - (1.0 - phase) / step).powi(2)
    } else {
        ramp
    }
}

/// A two-pole state-variable filter with trapezoidal integrators. It stays stable during a sweep.
#[derive(Default)]
struct Filter {
    band: f32,
    low: f32,
}

impl Filter {
    /// `choose` gets the low-passed sample and the high-passed one.
    fn run(&mut self, block: &mut [f32], hz: f64, q: f64, choose: impl Fn(f32, f32) -> f32) {
        let gain = (std::f64::consts::PI * hz.min(HIGHEST_HZ) / RATE).tan() as f32;
        let feedback = 1.0 / q as f32 + gain;
        let scale = 1.0 / (1.0 + gain * feedback);
        for sample in block {
            let high = (*sample - feedback * self.band - self.low) * scale;
            let band = gain * high + self.band;
            let low = gain * band + self.low;
            self.band = band + gain * high;
            self.low = low + gain * band;
            *sample = choose(low, high);
        }
    }
}
