//! Turns each frame's list of sounds into voices: it starts, moves and stops them.
//!
//! Every change of volume, panning or pitch is eased over about a frame, and every loop fades in
//! and out, so nothing clicks. When a sound has more requests than voices, the loudest win.

use std::time::Duration;

use kira::backend::Renderer;
use kira::sound::PlaybackState;
use kira::sound::static_sound::StaticSoundHandle;
use kira::{Panning, PlaybackRate};

use super::bank::Bank;
use super::buses::{Buses, decibels, tween};
use super::placement::Placement;
use crate::sound::list::Sound;
use crate::sound::output::{SoundError, SoundFrame};

/// A sound quieter than this gets no voice.
const AUDIBLE_GAIN: f64 = 0.004;
/// Slow motion lowers the pitch by two octaves at most. A fast game does not raise it.
const SLOWEST: f64 = 0.25;
const LOOP_FADE_IN_S: f64 = 0.1;
const LOOP_FADE_OUT_S: f64 = 0.25;
const STEAL_FADE_S: f64 = 0.04;
/// A new sound takes another's voice only if it is this many times as loud.
const STEAL_RATIO: f64 = 2.0;
const MUSIC_FADE_S: f64 = 0.4;
/// The music's gain while a sound ducks it.
const DUCKED_GAIN: f64 = 0.15;
/// Multiples of this, modulo 1, are spread evenly and never repeat.
const GOLDEN_RATIO: f64 = 1.618_033_988_749_895;

pub(super) struct Mixer {
    bank: Bank,
    buses: Buses,
    music: Option<StaticSoundHandle>,
    is_music_ducked: bool,
    voices: Vec<Voice>,
    /// This frame's sounds that have no voice yet. It is kept to avoid allocating.
    requests: Vec<Emitter>,
    speed: f64,
    was_cut: bool,
    /// How many voices have started, which varies each one.
    started: u32,
    /// The names that were asked for and are not in the bank, and how many have been reported.
    unknown: Vec<&'static str>,
    reported: usize,
}

/// A sound, and how it is heard.
#[derive(Clone, Copy)]
struct Emitter {
    sound: Sound,
    /// Its index in the bank.
    sample: usize,
    /// The game's number for a loop. A one-shot has none.
    source: Option<usize>,
    placement: Placement,
}

struct Voice {
    emitter: Emitter,
    handle: StaticSoundHandle,
    /// The fraction of a one-shot that has played.
    played: f64,
}

impl Mixer {
    pub(super) fn new(bank: Bank, sample_rate: u32) -> (Self, Renderer) {
        let (buses, renderer) = Buses::new(bank.room, sample_rate);
        let mixer = Self {
            bank,
            buses,
            music: None,
            is_music_ducked: false,
            voices: Vec::new(),
            requests: Vec::new(),
            speed: 1.0,
            was_cut: false,
            started: 0,
            unknown: Vec::new(),
            reported: 0,
        };
        (mixer, renderer)
    }

    /// May return a warning about a name that the bank lacks.
    pub(super) fn update(&mut self, frame: &SoundFrame<'_>) -> Option<SoundError> {
        self.buses.set_volumes(frame.volumes);
        if let Some(sample) = frame.menu_sound.and_then(|name| self.find(name)) {
            self.buses.menus.play(self.bank.samples[sample].data.clone()).ok();
        }
        if frame.is_new_round {
            for mut voice in self.voices.extract_if(.., |voice| voice.emitter.source.is_none()) {
                voice.handle.stop(tween(STEAL_FADE_S));
            }
        }
        let is_running = frame.speed > 0.0;
        self.buses.set_paused(!is_running);
        if is_running {
            self.update_music(frame);
            self.move_voices(frame);
            self.start_voices(frame);
        }
        let unknown = self.unknown.get(self.reported)?;
        self.reported += 1;
        Some(SoundError::UnknownSound(unknown))
    }

    pub(super) fn fade_out(&mut self, duration: Duration) {
        self.buses.fade_out(duration);
    }

    fn find(&mut self, name: &'static str) -> Option<usize> {
        let sample = self.bank.find(name);
        if sample.is_none() && !self.unknown.contains(&name) {
            self.unknown.push(name);
        }
        sample
    }

    fn update_music(&mut self, frame: &SoundFrame<'_>) {
        let last_speed = std::mem::replace(&mut self.speed, frame.speed.clamp(SLOWEST, 1.0));
        if let Some(data) = self.bank.music.take() {
            let data = data.loop_region(..).playback_rate(self.speed);
            self.music = self.buses.music.play(data.fade_in_tween(tween(MUSIC_FADE_S))).ok();
        }
        let Some(music) = &mut self.music else { return };
        if self.speed != last_speed {
            music.set_playback_rate(self.speed, tween(easing_s(frame)));
        }
        let ducks = |voice: &Voice| self.bank.samples[voice.emitter.sample].ducks_music;
        let is_ducked = self.voices.iter().any(ducks);
        if std::mem::replace(&mut self.is_music_ducked, is_ducked) != is_ducked {
            let gain = if is_ducked { DUCKED_GAIN } else { 1.0 };
            music.set_volume(decibels(gain), tween(MUSIC_FADE_S));
        }
    }

    fn move_voices(&mut self, frame: &SoundFrame<'_>) {
        let easing = tween(easing_s(frame));
        // A cut may change the Doppler shift, and a glide to the new one would be a chirp. So the
        // pitch steps, one frame after the cut, when the listener's new velocity is known.
        let was_cut = std::mem::replace(&mut self.was_cut, frame.is_cut);
        let pitch_easing = if was_cut { tween(0.0) } else { easing };
        let Self { voices, bank, speed, .. } = self;
        voices.retain_mut(|Voice { emitter, handle, played }| {
            let sample = &bank.samples[emitter.sample];
            let sound = &mut emitter.sound;
            if let Some(source) = emitter.source {
                let is_same = |it: &&(usize, Sound)| it.0 == source && it.1.name == sound.name;
                *sound = frame.list.loops.iter().find(is_same).map_or(sound.gain(0.0), |it| it.1);
            } else {
                *played += frame.dt_s * *speed * sound.pitch / sample.seconds;
                if let Some((position, velocity)) = sound.position.as_mut().zip(sound.velocity) {
                    *position += velocity * frame.dt_s * frame.speed;
                }
            }
            let last_doppler = emitter.placement.doppler;
            emitter.placement = Placement::of(sound, sample.near, frame.listeners);
            if frame.is_cut {
                emitter.placement.doppler = last_doppler;
            }
            if emitter.placement.gain < AUDIBLE_GAIN {
                handle.stop(tween(LOOP_FADE_OUT_S));
                return false;
            }
            handle.set_volume(decibels(emitter.placement.gain), easing);
            handle.set_panning(emitter.panning(), easing);
            handle.set_playback_rate(emitter.rate(*speed), pitch_easing);
            handle.state() != PlaybackState::Stopped
        });
    }

    fn start_voices(&mut self, frame: &SoundFrame<'_>) {
        let mut requests = std::mem::take(&mut self.requests);
        let one_shots = frame.list.one_shots.iter().map(|sound| (None, *sound));
        let loops = frame.list.loops.iter().map(|(source, sound)| (Some(*source), *sound));
        for (source, sound) in one_shots.chain(loops) {
            let Some(sample) = self.find(sound.name) else { continue };
            let placement = Placement::of(&sound, self.bank.samples[sample].near, frame.listeners);
            // Twice the level at which it stops, so that a loop at the edge does not flutter.
            if placement.gain > 2.0 * AUDIBLE_GAIN {
                requests.push(Emitter { sound, sample, source, placement });
            }
        }
        requests.sort_unstable_by(|a, b| b.placement.gain.total_cmp(&a.placement.gain));
        for emitter in requests.drain(..) {
            if self.make_room(&emitter) {
                self.start(emitter);
            }
        }
        self.requests = requests;
    }

    /// Whether `emitter` should start. At its sound's limit, it may take the quietest one's voice.
    fn make_room(&mut self, emitter: &Emitter) -> bool {
        let rivals = self.voices.iter().enumerate();
        let rivals = rivals.filter(|(_, voice)| voice.emitter.sample == emitter.sample);
        let is_playing = |(_, voice): (usize, &Voice)| voice.emitter.source == emitter.source;
        if emitter.source.is_some() && rivals.clone().any(is_playing) {
            return false;
        }
        if rivals.clone().count() < self.bank.samples[emitter.sample].voices {
            return true;
        }
        let levels = rivals.map(|(index, voice)| (index, voice.level()));
        match levels.min_by(|a, b| a.1.total_cmp(&b.1)) {
            Some((index, level)) if emitter.placement.gain > STEAL_RATIO * level => {
                self.voices.swap_remove(index).handle.stop(tween(STEAL_FADE_S));
                true
            }
            _ => false,
        }
    }

    fn start(&mut self, mut emitter: Emitter) {
        let sample = &self.bank.samples[emitter.sample];
        self.started = self.started.wrapping_add(1);
        let random = (f64::from(self.started) * GOLDEN_RATIO).fract();
        let mut data = sample.data.clone();
        if emitter.source.is_some() {
            // Copies of a loop that were in step would sound like one.
            data = data.loop_region(..).start_position(random * sample.seconds);
            data = data.fade_in_tween(tween(LOOP_FADE_IN_S));
        } else {
            emitter.sound.pitch *= 1.0 + sample.vary * (2.0 * random - 1.0);
        }
        data.settings = (data.settings.volume(decibels(emitter.placement.gain)))
            .panning(emitter.panning())
            .playback_rate(emitter.rate(self.speed));
        if let Ok(handle) = self.buses.effects.play(data) {
            self.voices.push(Voice { emitter, handle, played: 0.0 });
        }
    }
}

impl Emitter {
    fn panning(&self) -> Panning {
        Panning(self.placement.pan as f32)
    }

    fn rate(&self, speed: f64) -> PlaybackRate {
        PlaybackRate(self.sound.pitch.clamp(0.1, 10.0) * self.placement.doppler * speed)
    }
}

impl Voice {
    /// A rough measure of how loud it still is.
    fn level(&self) -> f64 {
        self.emitter.placement.gain * (1.0 - self.played).max(0.0)
    }
}

/// A change takes a little longer than a frame, so that it is still moving when the next arrives.
fn easing_s(frame: &SoundFrame<'_>) -> f64 {
    (1.5 * frame.dt_s).clamp(0.03, 0.15)
}
