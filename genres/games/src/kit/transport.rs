//! Playback controls for a timeline: pause, scrub, speed and loop, with their commands and HUD.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use sightline_camera::Cues;
use sightline_camera::clips::Timeline;
use sightline_engine::input::{Action, Device, Key, MouseButton, PadButton, PlayerInput};
use sightline_engine::ui::{Hud, Icon, Place};
use sightline_sim::tick::{self, Bot, Outcome, Rules, SetupError, StateHash};

use super::panels::{self, CREAM, EMPTY, GOLD, Hint, SHADE, SMALL};

const PLAY: Action = Action::new("Play or hold").key(Key::Space).pad(PadButton::South);
const SLOWER: Action = Action::new("Slower").key(Key::Minus).pad(PadButton::LeftTrigger);
const FASTER: Action = Action::new("Faster").key(Key::Equal).pad(PadButton::RightTrigger);
const LOOP: Action = Action::new("Loop").key(Key::KeyL).pad(PadButton::North);
const DRAG: Action = Action::new("Go to a time").mouse(MouseButton::Left);
pub(crate) const ACTIONS: &[Action] = &[PLAY, SLOWER, FASTER, LOOP, DRAG];
const SCRUB: Hint = Hint::new("Scrub", "A D", "Left stick");

/// The playback speed is 2 to the power of a step in this range.
const MIN_SPEED_STEP: i32 = -3;
const MAX_SPEED_STEP: i32 = 2;
/// At full stick deflection, scrubbing is this many times as fast as playback.
const SCRUB_SPEED: f64 = 6.0;
/// The left end, right end and vertical position of the bar, as fractions of the pane.
const BAR_LEFT: f32 = 0.06;
const BAR_RIGHT: f32 = 0.94;
const BAR_Y: f32 = 0.88;

/// A viewer's playback command for one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Command {
    pub(crate) toggle: bool,
    pub(crate) toggle_loop: bool,
    /// The number of speed steps to add.
    pub(crate) faster: i8,
    /// From −1 (backwards) to 1.
    pub(crate) scrub: f64,
    /// The fraction of the duration to seek to.
    pub(crate) seek: Option<f64>,
}

impl tick::Command for Command {
    fn clear_presses(&mut self) {
        *self = Self { scrub: self.scrub, seek: self.seek, ..Self::default() };
    }
}

impl Command {
    pub(crate) fn read(&mut self, input: &PlayerInput) {
        self.toggle |= input.pressed(PLAY);
        self.toggle_loop |= input.pressed(LOOP);
        let steps = i8::from(input.pressed(FASTER)) - i8::from(input.pressed(SLOWER));
        self.faster = self.faster.saturating_add(steps);
        self.scrub = input.movement().x;
        let along = |x: f64| (x - f64::from(BAR_LEFT)) / f64::from(BAR_RIGHT - BAR_LEFT);
        self.seek = input.pointer().filter(|_| input.held(DRAG)).map(|at| along(at.x));
    }
}

/// The demo bot of a timeline. It gives no commands.
pub(crate) struct IdleBot;

impl<R: Rules<Command = Command>> Bot<R> for IdleBot {
    fn new(_rules: &R, _player: usize) -> Self {
        Self
    }

    fn command(&mut self, _rules: &R) -> Command {
        Command::default()
    }
}

/// A timeline and its playback state. It starts out playing.
pub(crate) struct Transport {
    timeline: Timeline,
    head: Playhead,
}

/// The playback state at one instant.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Playhead {
    pub(crate) time_s: f64,
    duration_s: f64,
    speed_step: i32,
    paused: bool,
    looping: bool,
}

impl Transport {
    pub(crate) fn new(duration_s: f64, looping: bool) -> Result<Self, SetupError> {
        let head = Playhead { duration_s, looping, ..Playhead::default() };
        let mut transport = Self { timeline: Timeline::new(duration_s)?, head };
        transport.timeline.set_looping(looping);
        transport.restart();
        Ok(transport)
    }

    pub(crate) fn restart(&mut self) {
        self.head.paused = false;
        self.timeline.play();
    }

    /// Applies every viewer's command.
    pub(crate) fn tick(&mut self, commands: &[Command], dt: f64) {
        let mut has_seeked = false;
        for command in commands {
            self.press(command);
            let scrubbed_s = command.scrub.clamp(-1.0, 1.0) * SCRUB_SPEED * self.head.speed() * dt;
            let scrubbed_s = (scrubbed_s != 0.0).then(|| self.at(1.0).time_s + scrubbed_s);
            if let Some(time_s) =
                command.seek.map(|fraction| fraction * self.head.duration_s).or(scrubbed_s)
            {
                has_seeked |= self.timeline.seek(time_s.clamp(0.0, self.head.duration_s)).is_ok();
            }
        }
        if !has_seeked {
            self.timeline.tick(dt);
        }
    }

    fn press(&mut self, command: &Command) {
        if command.toggle && self.timeline.is_finished() {
            self.restart();
        } else if command.toggle {
            self.head.paused ^= true;
            if self.head.paused { self.timeline.pause() } else { self.timeline.resume() }
        }
        if command.toggle_loop {
            self.head.looping ^= true;
            self.timeline.set_looping(self.head.looping);
        }
        if command.faster != 0 {
            self.head.speed_step = (self.head.speed_step + i32::from(command.faster))
                .clamp(MIN_SPEED_STEP, MAX_SPEED_STEP);
            self.timeline.set_speed(self.head.speed()).expect("a power of two is a speed");
        }
    }

    /// The playback state `alpha` of the way through the last tick.
    pub(crate) fn at(&self, alpha: f64) -> Playhead {
        Playhead { time_s: self.timeline.sample(alpha).unwrap_or_default(), ..self.head }
    }

    /// Playing to the end counts as a win.
    pub(crate) fn outcome(&self) -> Outcome {
        if self.timeline.is_finished() { Outcome::Won } else { Outcome::Running }
    }

    pub(crate) fn hash(&self, hash: &mut StateHash) {
        hash.add((self.head.speed_step, self.head.paused, self.head.looping));
        hash.add_floats([self.timeline.elapsed_s()]);
    }
}

impl Playhead {
    fn speed(&self) -> f64 {
        2_f64.powi(self.speed_step)
    }

    /// The speed at which it is playing. It is 0 in a pause.
    pub(crate) fn rate(&self) -> f64 {
        if self.paused { 0.0 } else { self.speed() }
    }

    /// Whether time has jumped from `last_s` by more than `dt` of scrubbing could cover.
    pub(crate) fn has_jumped(&self, last_s: f64, dt: f64) -> bool {
        /// A tick that seeks is not interpolated, so its whole change can arrive in one frame.
        const TICK_S: f64 = 1.0 / 60.0;
        (self.time_s - last_s).abs() > (dt + TICK_S) * SCRUB_SPEED * self.speed()
    }

    /// Flags a camera cut if time [has jumped](Self::has_jumped).
    pub(crate) fn flag_seek_cut(&self, cues: &mut Cues, last_s: f64, dt: f64) {
        if self.has_jumped(last_s, dt) {
            cues.shift_origin(glam::DVec3::ZERO);
        }
    }

    /// Draws the bar with a marker at each of `marks_s`, the time, and the control hints.
    pub(crate) fn write(&self, hud: &mut Hud, marks_s: impl Iterator<Item = f64>, device: Device) {
        let place = |time_s: f64| {
            let fraction = if self.duration_s > 0.0 { time_s / self.duration_s } else { 1.0 };
            Place::fraction(Vec2::new(BAR_LEFT + (BAR_RIGHT - BAR_LEFT) * fraction as f32, BAR_Y))
        };
        let start = Place::fraction(Vec2::new(BAR_LEFT, BAR_Y));
        let end = place(self.duration_s);
        hud.line(start, end, 6.0, EMPTY);
        hud.line(start, place(self.time_s), 3.0, GOLD);
        for mark_s in marks_s {
            hud.icon(place(mark_s), Icon::Diamond, 9.0, CREAM);
        }
        hud.icon(place(self.time_s), Icon::Dot, 14.0, GOLD);

        let now = panels::clock(self.time_s);
        let length = panels::clock(self.duration_s);
        let held = if self.paused { "  held" } else { "" };
        let looping = if self.looping { "  looping" } else { "" };
        let text = format_args!("{now:.2} / {length:.2}  ×{}{looping}{held}", self.speed());
        hud.text(start.offset(0.0, -10.0).pivot(0.0, 1.0), SMALL.backed(SHADE), text);
        panels::hints(hud, self.time_s, device, &[SCRUB], &[PLAY, SLOWER, FASTER, LOOP]);
    }
}
