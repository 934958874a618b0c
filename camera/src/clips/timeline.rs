//! One clock for many cameras and models.

use super::error::{ClipError, check_non_negative};

/// The clock of one or more clips. Ticking advances it, and sampling never does.
///
/// Its owner advances it through `&mut`. Followers get only the time from [`Self::sample`], so
/// nothing else can advance it, and dropping a follower has no effect on it. When the game is
/// paused, stop ticking it and call [`Self::pause`], so that interpolation stops too.
#[derive(Clone, Debug)]
#[doc(alias("playhead", "PlayableDirector", "Sequencer", "AnimationPlayer"))]
pub struct Timeline {
    duration_s: f64,
    looping: bool,
    speed: f64,
    state: State,
    /// The time at the previous tick and at the latest one. Neither wraps when looping.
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
        let duration_s = check_non_negative("the duration", duration_s)?;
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
        self.state = State::Playing;
        self.ticks_s = [0.0; 2];
    }

    /// Pauses at the time of the latest tick.
    pub fn pause(&mut self) {
        self.transition(State::Playing, State::Paused);
    }

    /// Resumes after a pause.
    pub fn resume(&mut self) {
        self.transition(State::Paused, State::Playing);
    }

    /// Stops it, so that its cameras return to their providers' poses.
    pub fn stop(&mut self) {
        self.state = State::Stopped;
        self.ticks_s = [0.0; 2];
    }

    /// Goes to a time. It does not start playing: a stopped timeline is then paused there.
    pub fn seek(&mut self, time_s: f64) -> Result<(), ClipError> {
        self.ticks_s = [self.clamped(check_non_negative("the time", time_s)?); 2];
        self.transition(State::Stopped, State::Paused);
        Ok(())
    }

    /// Sets the playback rate: 1 is normal, and 0 freezes it.
    pub fn set_speed(&mut self, speed: f64) -> Result<(), ClipError> {
        self.speed = check_non_negative("the speed", speed)?;
        self.ticks_s[0] = self.ticks_s[1];
        Ok(())
    }

    /// Sets whether it loops. When looping is turned off, it finishes the current loop.
    pub fn set_looping(&mut self, looping: bool) {
        if self.looping && !looping {
            self.ticks_s = [self.wrapped(self.ticks_s[1]); 2];
        }
        self.looping = looping;
    }

    /// Advances by `dt` seconds, if it is playing.
    pub fn tick(&mut self, dt: f64) {
        let passed_s = dt * self.speed;
        if self.state == State::Playing && passed_s.is_finite() {
            self.ticks_s = [self.ticks_s[1], self.clamped(self.ticks_s[1] + passed_s.max(0.0))];
        }
    }

    /// The time to sample clips at, `partial_tick` of the way from the previous tick to the
    /// latest. A stopped timeline has none.
    pub fn sample(&self, partial_tick: f64) -> Option<f64> {
        let [before, last] = self.ticks_s;
        let part = if partial_tick < 1.0 { partial_tick.max(0.0) } else { 1.0 };
        (self.state != State::Stopped).then(|| self.wrapped(last - (last - before) * (1.0 - part)))
    }

    /// The time of the last tick, which keeps growing while it loops.
    pub fn elapsed_s(&self) -> f64 {
        self.ticks_s[1]
    }

    /// Whether it has reached its end, and is not looping.
    pub fn is_finished(&self) -> bool {
        self.state != State::Stopped && !self.looping && self.ticks_s[1] >= self.duration_s
    }

    fn transition(&mut self, from: State, to: State) {
        if self.state == from {
            self.state = to;
            self.ticks_s[0] = self.ticks_s[1];
        }
    }

    fn clamped(&self, time_s: f64) -> f64 {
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
