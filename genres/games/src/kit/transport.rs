//! Pausing, scrubbing and speeding a timeline: the commands, the buttons and the bar.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use sightline_camera::Cues;
use sightline_camera::clips::Timeline;
use sightline_engine::input::{Action, Device, Key, MouseButton, PadButton, PlayerInput};
use sightline_engine::ui::{Hud, Icon, Place};
use sightline_sim::tick::{self, Bot, Outcome, Rules, SetupError, StateHash};

use super::panels::{self, CREAM, EMPTY, GOLD, Hint, SMALL};

const PLAY: Action = Action::new("Play or hold").key(Key::Space).pad(PadButton::South);
const SLOWER: Action = Action::new("Slower").key(Key::Minus).pad(PadButton::LeftTrigger);
const FASTER: Action = Action::new("Faster").key(Key::Equal).pad(PadButton::RightTrigger);
const LOOP: Action = Action::new("Loop").key(Key::KeyL).pad(PadButton::North);
const DRAG: Action = Action::new("Go to a time").mouse(MouseButton::Left);
pub(crate) const ACTIONS: &[Action] = &[PLAY, SLOWER, FASTER, LOOP, DRAG];
const SCRUB: Hint = Hint::new("Scrub", "A D", "Left stick");

/// The speed is two to the power of a notch in this range.
const NOTCHES: (i32, i32) = (-3, 2);
/// A stick that is held right over moves time this many times as fast as play does.
const SCRUB_SPEED: f64 = 6.0;
/// The ends of the bar, and its height, as fractions of the pane.
const BAR: (f32, f32, f32) = (0.06, 0.94, 0.88);

/// What a viewer asks of the timeline in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Command {
    pub(crate) toggle: bool,
    pub(crate) toggle_loop: bool,
    /// Notches of speed to add.
    pub(crate) faster: i8,
    /// From −1, backwards, to 1.
    pub(crate) scrub: f64,
    /// A share of the length to go to.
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
        let notches = i8::from(input.pressed(FASTER)) - i8::from(input.pressed(SLOWER));
        self.faster = self.faster.saturating_add(notches);
        self.scrub = input.movement().x;
        let along = |x: f64| (x - f64::from(BAR.0)) / f64::from(BAR.1 - BAR.0);
        self.seek = input.pointer().filter(|_| input.held(DRAG)).map(|at| along(at.x));
    }
}

/// In a demo, a timeline is only watched.
pub(crate) struct Audience;

impl<R: Rules<Command = Command>> Bot<R> for Audience {
    fn new(_rules: &R, _player: usize) -> Self {
        Self
    }

    fn command(&mut self, _rules: &R) -> Command {
        Command::default()
    }
}

/// The owner of a timeline, which starts out playing.
pub(crate) struct Transport {
    timeline: Timeline,
    head: Playhead,
}

/// A timeline at one instant.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Playhead {
    pub(crate) time_s: f64,
    duration_s: f64,
    notch: i32,
    held: bool,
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
        self.head.held = false;
        self.timeline.play();
    }

    /// Any viewer may work it.
    pub(crate) fn tick(&mut self, commands: &[Command], dt: f64) {
        let mut is_sought = false;
        for command in commands {
            self.press(command);
            let scrubbed_s = command.scrub.clamp(-1.0, 1.0) * SCRUB_SPEED * self.head.speed() * dt;
            let scrubbed_s = (scrubbed_s != 0.0).then(|| self.at(1.0).time_s + scrubbed_s);
            if let Some(time_s) =
                command.seek.map(|share| share * self.head.duration_s).or(scrubbed_s)
            {
                is_sought |= self.timeline.seek(time_s.clamp(0.0, self.head.duration_s)).is_ok();
            }
        }
        if !is_sought {
            self.timeline.tick(dt);
        }
    }

    fn press(&mut self, command: &Command) {
        if command.toggle && self.timeline.is_finished() {
            self.restart();
        } else if command.toggle {
            self.head.held ^= true;
            if self.head.held { self.timeline.pause() } else { self.timeline.resume() }
        }
        if command.toggle_loop {
            self.head.looping ^= true;
            self.timeline.set_looping(self.head.looping);
        }
        if command.faster != 0 {
            self.head.notch =
                (self.head.notch + i32::from(command.faster)).clamp(NOTCHES.0, NOTCHES.1);
            self.timeline.set_speed(self.head.speed()).expect("a power of two is a speed");
        }
    }

    /// The instant `alpha` of the way through the last tick.
    pub(crate) fn at(&self, alpha: f64) -> Playhead {
        Playhead { time_s: self.timeline.sample(alpha).unwrap_or_default(), ..self.head }
    }

    /// Seeing it to the end is all that there is to win.
    pub(crate) fn outcome(&self) -> Outcome {
        if self.timeline.is_finished() { Outcome::Won } else { Outcome::Running }
    }

    pub(crate) fn hash(&self, hash: &mut StateHash) {
        hash.add((self.head.notch, self.head.held, self.head.looping));
        hash.add_floats([self.timeline.elapsed_s()]);
    }
}

impl Playhead {
    fn speed(&self) -> f64 {
        2_f64.powi(self.notch)
    }

    /// Tells a brain of a cut if the time has leapt from `last_s`, further than `dt` of scrubbing goes.
    pub(crate) fn flag_leap(&self, cues: &mut Cues, last_s: f64, dt: f64) {
        /// A tick that is sought in is not shown bit by bit, so it may come all at once.
        const TICK_S: f64 = 1.0 / 60.0;
        if (self.time_s - last_s).abs() > (dt + TICK_S) * SCRUB_SPEED * self.speed() {
            cues.shift_origin(glam::DVec3::ZERO);
        }
    }

    /// The bar, with a tick at each of `marks_s`, the time, and the buttons.
    pub(crate) fn write(&self, hud: &mut Hud, marks_s: impl Iterator<Item = f64>, device: Device) {
        let place = |time_s: f64| {
            let share = if self.duration_s > 0.0 { time_s / self.duration_s } else { 1.0 };
            Place::fraction(Vec2::new(BAR.0 + (BAR.1 - BAR.0) * share as f32, BAR.2))
        };
        let (start, end) = (Place::fraction(Vec2::new(BAR.0, BAR.2)), place(self.duration_s));
        hud.line(start, end, 6.0, EMPTY);
        hud.line(start, place(self.time_s), 3.0, GOLD);
        marks_s.for_each(|mark_s| hud.icon(place(mark_s), Icon::Diamond, 9.0, CREAM));
        hud.icon(place(self.time_s), Icon::Dot, 14.0, GOLD);

        let (now, length) = (panels::clock(self.time_s), panels::clock(self.duration_s));
        let held = if self.held { "  held" } else { "" };
        let looping = if self.looping { "  looping" } else { "" };
        let words = format_args!("{now:.2} / {length:.2}  ×{}{looping}{held}", self.speed());
        hud.text(start.offset(0.0, -10.0).pivot(0.0, 1.0), SMALL, words);
        panels::hints(hud, device, &[SCRUB], &[PLAY, SLOWER, FASTER, LOOP]);
    }
}
