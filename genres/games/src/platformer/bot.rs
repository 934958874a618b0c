//! A bot that knows the way, and works out its own jumps: it tries each on a copy of its body, and
//! makes one that lands safely and further on.

use sightline_sim::tick::{Bot, Rules};

use super::rules::{Body, Command, Course, Feat, Journey, Marks};

/// A manoeuvre that is still in the air after this many ticks is given up.
const LONGEST_TICKS: u32 = 200;
/// A run is looked at this far ahead, and is made this much at a time. Stopping takes most of a step.
const RUN_TICKS: u32 = 18;
const STEP_TICKS: u32 = 5;
const WAIT_TICKS: u32 = 16;
/// How long the jump button is held, how long the stick is, and when to dash.
const HOLDS: [u32; 2] = [30, 7];
const PUSHES: [u32; 5] = [u32::MAX, 36, 28, 20, 12];
const DASHES: [u32; 2] = [22, 32];
/// The least that a run, a jump and a step must gain to be worth making.
const WORTH_M: (f64, f64, f64) = (1.1, 2.0, 0.2);
/// Each player's bot stops this much longer than the last one's at each door, so that they spread out.
const STAGGER_TICKS: u32 = 14;

/// What the hands do from one footing to the next, counted in ticks.
#[derive(Clone, Copy)]
struct Manoeuvre {
    way: f64,
    push: u32,
    hold: u32,
    dash: Option<u32>,
    /// It ends on the ground, and no sooner than this.
    least: u32,
}

impl Manoeuvre {
    const fn run(way: f64, least: u32) -> Self {
        Self { way, push: u32::MAX, hold: 0, dash: None, least }
    }

    const fn jump(way: f64, push: u32, hold: u32) -> Self {
        Self { way, push, hold, dash: None, least: 1 }
    }

    fn command(&self, tick: u32) -> Command {
        Command {
            run: if tick < self.push { self.way } else { 0.0 },
            jump: tick == 0 && self.hold > 0,
            jump_held: tick < self.hold,
            dash: self.dash == Some(tick),
        }
    }

    fn is_over(&self, tick: u32, body: &Body) -> bool {
        tick >= self.least && body.is_grounded()
    }
}

/// A future, as far as it has been imagined.
#[derive(Clone, Copy)]
struct Prospect<'a> {
    course: &'a Course,
    body: Body,
    squashed: Marks,
    time_s: f64,
}

impl Prospect<'_> {
    /// How things stand after `manoeuvre`, if it is survived.
    fn after(mut self, manoeuvre: Manoeuvre) -> Option<Self> {
        for tick in 0..LONGEST_TICKS {
            self.time_s += Journey::TICK_S;
            let (command, time) = (manoeuvre.command(tick), [self.time_s, Journey::TICK_S]);
            let feat = self.body.step(&command, self.course, &mut self.squashed, time);
            if matches!(feat, Some(Feat::Drowned | Feat::Stung)) {
                return None;
            }
            if manoeuvre.is_over(tick + 1, &self.body) {
                return Some(self);
            }
        }
        None
    }

    /// Whether there is a way to go on living from here.
    fn is_safe(&self) -> bool {
        let escapes = [1.0, 0.0, -1.0].map(|way| Manoeuvre::jump(way, u32::MAX, HOLDS[0]));
        let can_rest =
            |prospect: Self| prospect.after(Manoeuvre::run(0.0, 2 * WAIT_TICKS)).is_some();
        can_rest(*self) || escapes.iter().any(|escape| self.after(*escape).is_some_and(can_rest))
    }

    fn worth_m(&self) -> f64 {
        let (along_m, straying_m) = self.course.locate(self.body.feet);
        along_m - straying_m
    }

    /// The safe one of `manoeuvres` that gains most, if that is more than `least_m`. Sliding on
    /// against the stick is no gain: it would make the bot stutter.
    fn best(&self, manoeuvres: impl Iterator<Item = Manoeuvre>, least_m: f64) -> Option<Manoeuvre> {
        let (mut best, mut best_m) = (None, self.worth_m() + least_m);
        for manoeuvre in manoeuvres {
            if let Some(end) = self.after(manoeuvre).filter(|end| end.worth_m() > best_m)
                && end.body.velocity.x * manoeuvre.way >= 0.0
                && end.is_safe()
            {
                (best, best_m) = (Some(manoeuvre), end.worth_m());
            }
        }
        best
    }

    /// The plainest thing that gets on: a run, a jump, a step nearer the edge, a dash, or a wait.
    fn choose(&self) -> Manoeuvre {
        let ways = || [1.0, -1.0].into_iter();
        let runs = |ticks| ways().map(move |way| Manoeuvre::run(way, ticks));
        let jumps = || {
            let held = |way, hold| PUSHES.map(|push| Manoeuvre::jump(way, push, hold));
            ways().flat_map(move |way| HOLDS.map(|hold| held(way, hold))).flatten()
        };
        let dashes = DASHES
            .into_iter()
            .map(|tick| Manoeuvre { dash: Some(tick), ..Manoeuvre::jump(1.0, u32::MAX, HOLDS[0]) });
        let wait = Manoeuvre::run(0.0, WAIT_TICKS);
        (self.best(runs(RUN_TICKS), WORTH_M.0).map(|run| Manoeuvre { least: STEP_TICKS, ..run }))
            .or_else(|| self.best(jumps(), WORTH_M.1))
            .or_else(|| self.best(runs(STEP_TICKS), WORTH_M.2))
            .or_else(|| self.best(dashes, WORTH_M.1))
            .or_else(|| self.best([wait].into_iter(), f64::NEG_INFINITY))
            .or_else(|| self.best(jumps().chain(runs(RUN_TICKS)), f64::NEG_INFINITY))
            .unwrap_or(wait)
    }
}

pub(super) struct Runner {
    player: usize,
    manoeuvre: Manoeuvre,
    tick: u32,
    /// The furthest room that it has stopped in.
    room: Option<usize>,
}

impl Bot<Journey> for Runner {
    fn new(_journey: &Journey, player: usize) -> Self {
        Self { player, manoeuvre: Manoeuvre::run(0.0, WAIT_TICKS), tick: 0, room: None }
    }

    fn command(&mut self, journey: &Journey) -> Command {
        let round = &journey.ticks.now;
        let hero = &round.heroes[self.player];
        if !hero.is_running() {
            (self.manoeuvre, self.tick) = (Manoeuvre::run(0.0, 0), 0);
        } else if self.manoeuvre.is_over(self.tick, &hero.body) {
            let (course, body) = (&journey.course, hero.body);
            let now = Prospect { course, body, squashed: round.squashed, time_s: round.time_s };
            let is_new = self.room < Some(hero.room);
            self.room = self.room.max(Some(hero.room));
            let pause = Manoeuvre::run(0.0, STAGGER_TICKS * self.player as u32);
            let pauses = [pause].into_iter().filter(|pause| is_new && pause.least > 0);
            let next = now.best(pauses, f64::NEG_INFINITY).unwrap_or_else(|| now.choose());
            (self.manoeuvre, self.tick) = (next, 0);
        }
        self.tick += 1;
        self.manoeuvre.command(self.tick - 1)
    }
}
