//! One clock for many cameras and models.

use super::error::{ClipError, not_negative};

/// The clock of one or more clips. Ticking advances it, and sampling never does.
///
/// Its owner drives it through `&mut`. Followers are handed only the time that [`Self::sample`]
/// gives, so there cannot be a second driver, and dropping a follower disturbs nothing. A paused
/// world does not tick it, and calls [`Self::pause`] to hold it between two ticks.
#[derive(Clone, Debug)]
pub struct Timeline {
    duration_s: f64,
    looping: bool,
    speed: f64,
    state: State,
    /// The time at the tick before the last, and at the last. Neither wraps.
    ticks_s: [f64; 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum State {
    Stopped,
    Playing,
    Paused,
}

impl Timeline {
    /// A stopped timeline as long as its longest clip. Shorter ones hold their end until it loops.
    ///
    /// # Errors
    ///
    /// If the duration is negative or not finite; and likewise for the times and speeds below.
    pub fn new(duration_s: f64) -> Result<Self, ClipError> {
        let duration_s = not_negative("the duration", duration_s)?;
        Ok(Self {
            duration_s,
            looping: false,
            speed: 1.0,
            state: State::Stopped,
            ticks_s: [0.0; 2],
        })
    }

    /// Plays from the start.
    pub fn play(&mut self) {
        (self.state, self.ticks_s) = (State::Playing, [0.0; 2]);
    }

    /// Holds the time of the last tick.
    pub fn pause(&mut self) {
        self.change(State::Playing, State::Paused);
    }

    /// Goes on from a pause.
    pub fn resume(&mut self) {
        self.change(State::Paused, State::Playing);
    }

    /// Ends it, so that its cameras go back to their providers' poses.
    pub fn stop(&mut self) {
        (self.state, self.ticks_s) = (State::Stopped, [0.0; 2]);
    }

    /// Goes to a time. It does not start playing: a stopped timeline is then paused there.
    pub fn seek(&mut self, time_s: f64) -> Result<(), ClipError> {
        self.ticks_s = [self.limited(not_negative("the time", time_s)?); 2];
        self.change(State::Stopped, State::Paused);
        Ok(())
    }

    /// Sets the timeline's seconds for each second that is ticked. 0 freezes it.
    pub fn set_speed(&mut self, speed: f64) -> Result<(), ClipError> {
        self.speed = not_negative("the speed", speed)?;
        self.ticks_s[0] = self.ticks_s[1];
        Ok(())
    }

    /// Whether it starts again at its end. Turned off, it finishes the lap that it is on.
    pub fn set_looping(&mut self, looping: bool) {
        if self.looping && !looping {
            self.ticks_s = [self.wrapped(self.ticks_s[1]); 2];
        }
        self.looping = looping;
    }

    /// Lets `dt` seconds pass, if it is playing.
    pub fn tick(&mut self, dt: f64) {
        let passed_s = dt * self.speed;
        if self.state == State::Playing && passed_s.is_finite() {
            self.ticks_s = [self.ticks_s[1], self.limited(self.ticks_s[1] + passed_s.max(0.0))];
        }
    }

    /// The time to sample clips at, `partial_tick` of the way from the tick before the last to the
    /// last. A stopped timeline has none.
    pub fn sample(&self, partial_tick: f64) -> Option<f64> {
        let [before, last] = self.ticks_s;
        let part = if partial_tick < 1.0 { partial_tick.max(0.0) } else { 1.0 };
        (self.state != State::Stopped).then(|| self.wrapped(last - (last - before) * (1.0 - part)))
    }

    /// The time of the last tick, which keeps growing while it loops.
    pub fn elapsed_s(&self) -> f64 {
        self.ticks_s[1]
    }

    /// Whether it is holding its end.
    pub fn is_finished(&self) -> bool {
        self.state != State::Stopped && !self.looping && self.ticks_s[1] >= self.duration_s
    }

    fn change(&mut self, from: State, to: State) {
        if self.state == from {
            (self.state, self.ticks_s[0]) = (to, self.ticks_s[1]);
        }
    }

    fn limited(&self, time_s: f64) -> f64 {
        if self.looping { time_s } else { time_s.min(self.duration_s) }
    }

    fn wrapped(&self, time_s: f64) -> f64 {
        if self.looping && self.duration_s > 0.0 {
            time_s % self.duration_s
        } else {
            time_s.min(self.duration_s)
        }
    }
}
