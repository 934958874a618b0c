//! Kicks that have a direction.

use std::f64::consts::{PI, TAU};

use glam::DVec3;
use serde::Deserialize;

use crate::cues::{Cue, Envelope, Impulse};
use crate::math::smoothstep;
use crate::report::Fault;
use crate::stages::check::{LENGTH, in_range};
use crate::stages::{Context, Invalid, Shot, Stage};

/// At most this many play at once; a new one takes the place of the one nearest its end.
const VOICES: usize = 8;
/// A recoil is at its furthest after this part of its time.
const RECOIL_PEAK: f64 = 0.15;
/// A rumble goes to and fro this many times.
const RUMBLES: f64 = 4.0;

/// `impulses`: moves the camera by the impulses that the game sends.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Impulses {
    /// One bit for each channel that is felt.
    pub channels: u32,
    /// The furthest that all of them together move the camera.
    pub max: f64,
    /// Each impulse, weakened by its distance, and how far through it is.
    #[serde(skip)]
    playing: [Option<(Impulse, f64)>; VOICES],
}

impl Default for Impulses {
    fn default() -> Self {
        Self { channels: u32::MAX, max: 0.4, playing: [None; VOICES] }
    }
}

impl Impulses {
    fn start(&mut self, mut impulse: Impulse, camera: DVec3) {
        if let Some(source) = impulse.source {
            impulse.kick *= 1.0 - smoothstep(0.0, impulse.range, source.distance(camera));
        }
        let done =
            |voice: &Option<(Impulse, f64)>| voice.map_or(f64::MAX, |(_, progress)| progress);
        let voice = self.playing.iter_mut().max_by(|a, b| done(a).total_cmp(&done(b)));
        if let Some(voice) = voice.filter(|_| impulse.seconds > 0.0 && impulse.kick != DVec3::ZERO)
        {
            *voice = Some((impulse, 0.0));
        }
    }
}

fn strength(envelope: Envelope, progress: f64) -> f64 {
    let recoil = smoothstep(0.0, RECOIL_PEAK, progress) * smoothstep(1.0, RECOIL_PEAK, progress);
    match envelope {
        Envelope::Bump => (PI * progress).sin().powi(2),
        Envelope::Recoil => recoil,
        Envelope::Rumble => recoil * (TAU * RUMBLES * (progress - RECOIL_PEAK)).cos(),
    }
}

impl Stage for Impulses {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        for event in cx.cues().events() {
            if let Cue::Impulse(impulse) = event
                && impulse.channels & self.channels != 0
            {
                self.start(*impulse, shot.pose.position);
            }
        }
        let mut kick = DVec3::ZERO;
        for voice in &mut self.playing {
            *voice = voice
                .map(|(impulse, progress)| (impulse, progress + cx.dt / impulse.seconds))
                .filter(|(_, progress)| *progress < 1.0);
            if let Some((impulse, progress)) = voice {
                kick += impulse.kick * strength(impulse.envelope, *progress);
            }
        }
        shot.pose.position +=
            kick.clamp_length_max(self.max) * (shot.amounts.shake * cx.comfort().shake);
        Ok(())
    }

    fn reset(&mut self) {
        self.playing = [None; VOICES];
    }

    fn check(&self) -> Result<(), Invalid> {
        in_range!(self, max: LENGTH);
        Ok(())
    }
}
