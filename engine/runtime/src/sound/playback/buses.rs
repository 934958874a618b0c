//! The mixer's tracks and their effects.
//!
//! ```text
//! effects → reverb ┐
//! music → reverb   ├→ compressor → limiter → master volume → the output
//! menus            ┘
//! ```

use std::convert::Infallible;
use std::time::Duration;

use kira::backend::{Backend, Renderer};
use kira::effect::compressor::CompressorBuilder;
use kira::effect::reverb::ReverbBuilder;
use kira::track::{MainTrackBuilder, TrackBuilder, TrackHandle, TrackPlaybackState};
use kira::{AudioManager, AudioManagerSettings, Capacities, Decibels, Mix, Tween};

use super::recipe::Room;
use crate::sound::output::Volumes;

/// The most sounds that play at once. Any more are dropped.
const MAX_VOICES: usize = 64;
/// Above this level, a busy scene gets louder only a third as fast.
const COMPRESSOR_DB: f64 = -16.0;
/// No sample is louder than this.
const CEILING_DB: f64 = -2.0;
const PAUSE_FADE_S: f64 = 0.06;
const VOLUME_FADE_S: f64 = 0.08;

pub(super) struct Buses {
    manager: AudioManager<Detached>,
    pub(super) effects: TrackHandle,
    pub(super) music: TrackHandle,
    pub(super) menus: TrackHandle,
    volumes: Option<Volumes>,
}

impl Buses {
    /// Also returns the renderer, from which an output pulls the samples.
    pub(super) fn new(room: Room, sample_rate: u32) -> (Self, Renderer) {
        let compressor = CompressorBuilder::new()
            .threshold(COMPRESSOR_DB)
            .ratio(3.0)
            .attack_duration(Duration::from_millis(4))
            .release_duration(Duration::from_millis(250));
        // With no attack time, it reacts to a peak on that very sample.
        let limiter = CompressorBuilder::new()
            .threshold(CEILING_DB)
            .ratio(1e6)
            .attack_duration(Duration::ZERO)
            .release_duration(Duration::from_millis(150));
        let Ok(mut manager) = AudioManager::<Detached>::new(AudioManagerSettings {
            capacities: Capacities::default(),
            main_track_builder: MainTrackBuilder::new()
                .with_effect(compressor)
                .with_effect(limiter),
            internal_buffer_size: 128,
            backend_settings: sample_rate,
        });
        let mut add_track = |reverb_mix: f64| {
            let mut track = TrackBuilder::new().sound_capacity(MAX_VOICES);
            if reverb_mix > 0.0 {
                let reverb = ReverbBuilder::new().feedback(room.feedback).damping(0.45);
                track.add_effect(reverb.mix(Mix(reverb_mix as f32)));
            }
            manager.add_sub_track(track).expect("a new manager has room for three tracks")
        };
        let [effects, music, menus] = [room.effects, room.music, 0.0].map(&mut add_track);
        let renderer = manager.backend_mut().0.take().expect("a manager starts its backend");
        (Self { manager, effects, music, menus, volumes: None }, renderer)
    }

    pub(super) fn set_volumes(&mut self, volumes: Volumes) {
        let fade = match self.volumes.replace(volumes) {
            Some(last) if last == volumes => return,
            Some(_) => tween(VOLUME_FADE_S),
            None => tween(0.0),
        };
        let level = |volume: f64| decibels(volume.clamp(0.0, 1.0).powi(2));
        self.manager.main_track().set_volume(level(volumes.master), fade);
        self.music.set_volume(level(volumes.music), fade);
        self.effects.set_volume(level(volumes.effects), fade);
        self.menus.set_volume(level(volumes.effects), fade);
    }

    /// Pauses or resumes all but the menus. Call it on every frame: kira may reorder a pause and a
    /// resume that arrive together, so this compares with the state that a track is really in.
    pub(super) fn set_paused(&mut self, is_paused: bool) {
        for track in [&mut self.effects, &mut self.music] {
            let is_playing =
                matches!(track.state(), TrackPlaybackState::Playing | TrackPlaybackState::Resuming);
            if is_paused && is_playing {
                track.pause(tween(PAUSE_FADE_S));
            } else if !is_paused && !is_playing {
                track.resume(tween(PAUSE_FADE_S));
            }
        }
    }

    pub(super) fn fade_out(&mut self, duration: Duration) {
        self.manager.main_track().set_volume(Decibels::SILENCE, tween(duration.as_secs_f64()));
    }
}

/// A linear change that starts now.
pub(super) fn tween(seconds: f64) -> Tween {
    Tween { duration: Duration::from_secs_f64(seconds), ..Tween::default() }
}

pub(super) fn decibels(gain: f64) -> Decibels {
    Decibels((20.0 * gain.log10() as f32).max(Decibels::SILENCE.0))
}

/// A kira backend that only keeps the renderer, for an output to take. kira's own cpal backend
/// panics if a device fails to reopen, and cannot write a file.
struct Detached(Option<Renderer>);

impl Backend for Detached {
    type Settings = u32;
    type Error = Infallible;

    fn setup(sample_rate: u32, _buffer_size: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), sample_rate))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}
