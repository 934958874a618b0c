//! Directional camera kicks.
//!
//! Each impulse is attenuated by its distance when it starts, and then plays its envelope in one of
//! a fixed number of slots. The offsets are summed and clamped.

use std::f64::consts::{PI, TAU};

use glam::DVec3;
use serde::Deserialize;

use crate::cues::{Cue, Envelope, Impulse};
use crate::math::smoothstep;
use crate::report::Fault;
use crate::stages::check::{LENGTH, numbers};
use crate::stages::{Context, Shot, Stage};

/// The most impulses that play at once. A new one replaces the one that is nearest to its end.
const MAX_PLAYING: usize = 8;
/// A recoil peaks at this fraction of its duration.
const RECOIL_PEAK: f64 = 0.15;
/// The number of oscillations in a rumble.
const RUMBLE_CYCLES: f64 = 4.0;

/// `impulses`: moves the camera by the impulses that the game sends.
#[doc(alias("ImpulseListener"))]
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Impulses {
    /// A bit mask of the impulse channels that it responds to.
    pub channels: u32,
    /// The largest total offset, in metres. Too low and big hits feel like small ones; too high and
    /// stacked hits throw the view.
    pub max: f64,
    /// Each attenuated impulse, and its progress from 0 to 1.
    #[serde(skip)]
    playing: [Option<(Impulse, f64)>; MAX_PLAYING],
}

impl Default for Impulses {
    fn default() -> Self {
        Self { channels: u32::MAX, max: 0.4, playing: [None; MAX_PLAYING] }
    }
}

impl Impulses {
    fn start(&mut self, mut impulse: Impulse, camera: DVec3) {
        if let Some(source) = impulse.source {
            impulse.kick *= 1.0 - smoothstep(0.0, impulse.range, source.distance(camera));
        }
        let done = |slot: &Option<(Impulse, f64)>| slot.map_or(f64::MAX, |(_, progress)| progress);
        let slot = self.playing.iter_mut().max_by(|a, b| done(a).total_cmp(&done(b)));
        if let Some(slot) = slot.filter(|_| impulse.seconds > 0.0 && impulse.kick != DVec3::ZERO) {
            *slot = Some((impulse, 0.0));
        }
    }
}

fn strength(envelope: Envelope, progress: f64) -> f64 {
    let recoil = smoothstep(0.0, RECOIL_PEAK, progress) * smoothstep(1.0, RECOIL_PEAK, progress);
    match envelope {
        Envelope::Bump => (PI * progress).sin().powi(2),

        Envelope::Rumble => recoil * (TAU * RUMBLE_CYCLES * (progress - RECOIL_PEAK)).cos(),
        // `Recoil`. The enum is non-exhaustive, so a copy of this file needs the wildcard.
        _ => recoil,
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
        for slot in &mut self.playing {
            *slot = slot
                .map(|(impulse, progress)| (impulse, progress + cx.dt / impulse.seconds))
                .filter(|(_, progress)| *progress < 1.0);
            if let Some((impulse, progress)) = slot {
                kick += impulse.kick * strength(impulse.envelope, *progress);
            }
        }
        shot.pose.position +=
            kick.clamp_length_max(self.max) * (shot.amounts.shake * cx.comfort().shake);
        Ok(())
    }

    fn reset(&mut self) {
        self.playing = [None; MAX_PLAYING];
    }

    fn inherit_state(&mut self, old: &Self) {
        self.playing = old.playing;
    }

    numbers!(max: LENGTH);
}
