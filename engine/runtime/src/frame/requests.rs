//! What a presenter may ask of the frame loop.

use sightline_sim::tick::MAX_PLAYERS;

use crate::input::Pulse;

/// A presenter's hold on the frame loop. The time scale stays until it is set again.
#[derive(Clone, Debug)]
pub struct Requests {
    time_scale: f64,
    pub(super) restart: bool,
    pub(super) photo: bool,
    pub(super) pulses: [Option<Pulse>; 2],
    pub(super) rumbles: [Option<Pulse>; MAX_PLAYERS],
}

impl Default for Requests {
    fn default() -> Self {
        Self {
            time_scale: 1.0,
            restart: false,
            photo: false,
            pulses: [None; 2],
            rumbles: [None; MAX_PLAYERS],
        }
    }
}

impl Requests {
    /// The fastest that game time can be asked to run.
    pub const MAX_TIME_SCALE: f64 = 8.0;

    /// Runs game time at `scale` times real time. At 0 the simulation is paused, while input and
    /// real-time cameras go on.
    ///
    /// This is for what a player asks for. Hit-stop belongs in
    /// [`Rules::time_scale`](sightline_sim::tick::Rules::time_scale), where it is exact to the tick.
    pub fn set_time_scale(&mut self, scale: f64) {
        self.time_scale = if scale.is_nan() { 1.0 } else { scale.clamp(0.0, Self::MAX_TIME_SCALE) };
    }

    /// The time scale that was set last.
    pub fn time_scale(&self) -> f64 {
        self.time_scale
    }

    /// Starts the round again, with fresh brains.
    pub fn restart(&mut self) {
        self.restart = true;
    }

    /// Buzzes the left (0) or right (1) controller of a headset, at a `strength` from 0 to 1.
    pub fn buzz(&mut self, hand: usize, strength: f32, seconds: f64) {
        if let Some(pulse) = self.pulses.get_mut(hand) {
            *pulse = Some(Pulse { strength, seconds });
        }
    }

    /// Shakes `player`'s pad, at a `strength` from 0 to 1. The strongest request of a frame wins.
    /// Nothing happens to a player who watches, or who is at the keyboard.
    pub fn rumble(&mut self, player: usize, strength: f32, seconds: f64) {
        if let Some(rumble) = self.rumbles.get_mut(player)
            && strength > rumble.map_or(0.0, |other| other.strength)
        {
            *rumble = Some(Pulse { strength, seconds });
        }
    }

    /// Saves this frame as a PNG, under a name that no file has yet.
    pub fn take_photo(&mut self) {
        self.photo = true;
    }
}
