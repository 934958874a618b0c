//! How a sound in the world reaches the nearest listener.
//!
//! It is worked out in `f64`, relative to the listener, so it is as exact 500 km from the origin as
//! beside it. kira's own spatial tracks are `f32`, have one listener each, and no Doppler shift.

use sightline_camera::Listener;
use sightline_camera::math::smoothstep;

use crate::sound::list::Sound;

/// A sound fades to nothing between these multiples of its `near` distance.
const FADE_OUT: [f64; 2] = [8.0, 16.0];
/// The panning of a sound straight to one side. The far ear still hears it, as a real one does.
const WIDEST_PAN: f64 = 0.85;
/// Closer than about this, a sound has no clear direction, so it cannot flip as it passes through.
const HEAD_M: f64 = 1.5;
const SPEED_OF_SOUND: f64 = 343.0;

#[derive(Clone, Copy)]
pub(super) struct Placement {
    /// Multiplies the amplitude.
    pub(super) gain: f64,
    /// From −1, left, to 1.
    pub(super) pan: f64,
    /// Multiplies the pitch.
    pub(super) doppler: f64,
}

impl Placement {
    const SILENT: Self = Self { gain: 0.0, pan: 0.0, doppler: 1.0 };

    /// Amplitude follows the inverse distance law beyond `near`: 6 dB less for each doubling. A
    /// sound with any value that is not finite is silent.
    pub(super) fn of(sound: &Sound, near: f64, listeners: &[Listener]) -> Self {
        let mut placement = Self { gain: sound.gain.clamp(0.0, 1.0), ..Self::SILENT };
        if let Some(position) = sound.position {
            let Some(listener) = Listener::nearest(listeners.iter().copied(), position) else {
                return Self::SILENT;
            };
            let offset = position - listener.pose.position;
            let distance = offset.length() / near;
            let direction = offset / (offset.length_squared() + HEAD_M * HEAD_M).sqrt();
            placement.gain *=
                (1.0 - smoothstep(FADE_OUT[0], FADE_OUT[1], distance)) / distance.max(1.0);
            placement.pan = WIDEST_PAN * direction.dot(listener.pose.right());
            if let Some(velocity) = sound.velocity {
                let receding = (velocity - listener.velocity).dot(direction) / SPEED_OF_SOUND;
                placement.doppler = 1.0 / (1.0 + receding.clamp(-0.5, 0.5));
            }
        }
        let sum = placement.gain + placement.pan + placement.doppler + sound.pitch;
        if sum.is_finite() { placement } else { Self::SILENT }
    }
}
