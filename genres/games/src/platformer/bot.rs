//! The bot. It plans by forward simulation: it tries candidate inputs on a copy of its body, and
//! picks one that lands safely and further along the route.

use sightline_sim::tick::{Bot, Rules};

use super::rules::{Body, BodyEvent, Command, IndexSet, Layout, PlatformerRules};

/// A plan that is still airborne after this many ticks is rejected.
const MAX_PLAN_TICKS: u32 = 200;
/// A run is simulated for `RUN_TICKS`, but only `STEP_TICKS` of it are played before replanning.
/// Stopping takes most of a step.
const RUN_TICKS: u32 = 18;
const STEP_TICKS: u32 = 5;
const WAIT_TICKS: u32 = 16;
/// The candidate values, in ticks: how long to hold jump, how long to hold the stick, and when to
/// dash.
const JUMP_HOLD_TICKS: [u32; 2] = [30, 7];
const RUN_HOLD_TICKS: [u32; 5] = [u32::MAX, 36, 28, 20, 12];
const DASH_TICKS: [u32; 2] = [22, 32];
/// How long to back away, and then to run up, when the hero is too close to a hazard to clear it.
const RUN_UP_TICKS: [[u32; 2]; 3] = [[16, 14], [16, 19], [16, 23]];
/// The least progress that makes a run, a jump or a short step worth playing.
const MIN_RUN_GAIN_M: f64 = 1.1;
const MIN_JUMP_GAIN_M: f64 = 2.0;
const MIN_STEP_GAIN_M: f64 = 0.2;
/// At each room's entrance, a bot pauses for this long times its player index, so that the bots
/// spread out.
const STAGGER_TICKS: u32 = 14;

/// A sequence of inputs from one grounded position to the next. Times are in ticks.
#[derive(Clone, Copy)]
struct InputPlan {
    direction: f64,
    /// It first runs back, and then forward, for this long. The other times count from after that.
    run_up_ticks: [u32; 2],
    run_ticks: u32,
    jump_ticks: u32,
    dash: Option<u32>,
    /// The plan ends on the ground, after at least this many ticks.
    min_ticks: u32,
}

impl InputPlan {
    const fn run(direction: f64, min_ticks: u32) -> Self {
        Self {
            direction,
            run_up_ticks: [0; 2],
            run_ticks: u32::MAX,
            jump_ticks: 0,
            dash: None,
            min_ticks,
        }
    }

    const fn jump(direction: f64, run_ticks: u32, jump_ticks: u32) -> Self {
        Self { direction, run_up_ticks: [0; 2], run_ticks, jump_ticks, dash: None, min_ticks: 1 }
    }

    fn command(&self, tick: u32) -> Command {
        let [back_ticks, forward_ticks] = self.run_up_ticks;
        let Some(tick) = tick.checked_sub(back_ticks + forward_ticks) else {
            let run = if tick < back_ticks { -self.direction } else { self.direction };
            return Command { run, ..Command::default() };
        };
        Command {
            run: if tick < self.run_ticks { self.direction } else { 0.0 },
            jump: tick == 0 && self.jump_ticks > 0,
            jump_held: tick < self.jump_ticks,
            dash: self.dash == Some(tick),
        }
    }

    fn is_over(&self, tick: u32, body: &Body) -> bool {
        tick >= self.run_up_ticks.iter().sum::<u32>() + self.min_ticks && body.is_grounded()
    }
}

/// A simulated future state of the hero.
#[derive(Clone, Copy)]
struct Prediction<'a> {
    layout: &'a Layout,
    body: Body,
    squashed: IndexSet,
    time_s: f64,
}

impl Prediction<'_> {
    /// The state after `plan`, or `None` if the hero dies or never lands.
    fn after(mut self, plan: InputPlan) -> Option<Self> {
        for tick in 0..MAX_PLAN_TICKS {
            self.time_s += PlatformerRules::TICK_S;
            let command = plan.command(tick);
            let body_event = self.body.step(
                &command,
                self.layout,
                &mut self.squashed,
                self.time_s,
                PlatformerRules::TICK_S,
            );
            if matches!(body_event, Some(BodyEvent::Drowned | BodyEvent::Killed)) {
                return None;
            }
            if plan.is_over(tick + 1, &self.body) {
                return Some(self);
            }
        }
        None
    }

    /// Whether the hero can survive from here, by standing still or after one jump.
    fn is_safe(&self) -> bool {
        let escapes = [1.0, 0.0, -1.0]
            .map(|direction| InputPlan::jump(direction, u32::MAX, JUMP_HOLD_TICKS[0]));
        let can_rest =
            |prediction: Self| prediction.after(InputPlan::run(0.0, 2 * WAIT_TICKS)).is_some();
        can_rest(*self) || escapes.iter().any(|escape| self.after(*escape).is_some_and(can_rest))
    }

    fn score_m(&self) -> f64 {
        let position = self.layout.locate(self.body.feet);
        position.along_m - position.off_route_cost_m
    }

    /// The safe plan that makes the most progress, if that exceeds `min_gain_m`. A plan that ends
    /// sliding against its own direction is rejected, because it would make the bot stutter.
    fn best(&self, plans: impl Iterator<Item = InputPlan>, min_gain_m: f64) -> Option<InputPlan> {
        let mut best = None;
        let mut best_m = self.score_m() + min_gain_m;
        for plan in plans {
            if let Some(end) = self.after(plan).filter(|end| end.score_m() > best_m)
                && end.body.velocity.x * plan.direction >= 0.0
                && end.is_safe()
            {
                best = Some(plan);
                best_m = end.score_m();
            }
        }
        best
    }

    /// The simplest plan that makes progress: a run, a jump, a short step, a dash, a jump with
    /// a run-up, or else a wait.
    fn choose(&self) -> InputPlan {
        let directions = || [1.0, -1.0].into_iter();
        let runs = |ticks| directions().map(move |direction| InputPlan::run(direction, ticks));
        let jumps = || {
            let held = |direction, jump_ticks| {
                RUN_HOLD_TICKS.map(|run_ticks| InputPlan::jump(direction, run_ticks, jump_ticks))
            };
            directions()
                .flat_map(move |direction| {
                    JUMP_HOLD_TICKS.map(|jump_ticks| held(direction, jump_ticks))
                })
                .flatten()
        };
        let dashes = DASH_TICKS.into_iter().map(|tick| InputPlan {
            dash: Some(tick),
            ..InputPlan::jump(1.0, u32::MAX, JUMP_HOLD_TICKS[0])
        });
        let run_up_jumps = RUN_UP_TICKS.into_iter().flat_map(|run_up_ticks| {
            directions().map(move |direction| InputPlan {
                run_up_ticks,
                ..InputPlan::jump(direction, u32::MAX, JUMP_HOLD_TICKS[0])
            })
        });
        let wait = InputPlan::run(0.0, WAIT_TICKS);
        (self
            .best(runs(RUN_TICKS), MIN_RUN_GAIN_M)
            .map(|run| InputPlan { min_ticks: STEP_TICKS, ..run }))
        .or_else(|| self.best(jumps(), MIN_JUMP_GAIN_M))
        .or_else(|| self.best(runs(STEP_TICKS), MIN_STEP_GAIN_M))
        .or_else(|| self.best(dashes, MIN_JUMP_GAIN_M))
        .or_else(|| self.best(run_up_jumps, MIN_JUMP_GAIN_M))
        .or_else(|| self.best([wait].into_iter(), f64::NEG_INFINITY))
        .or_else(|| self.best(jumps().chain(runs(RUN_TICKS)), f64::NEG_INFINITY))
        .unwrap_or(wait)
    }
}

pub(super) struct PlatformerBot {
    player: usize,
    plan: InputPlan,
    tick: u32,
    /// The furthest room that the bot has entered.
    room: Option<usize>,
}

impl Bot<PlatformerRules> for PlatformerBot {
    fn new(_rules: &PlatformerRules, player: usize) -> Self {
        Self { player, plan: InputPlan::run(0.0, WAIT_TICKS), tick: 0, room: None }
    }

    fn command(&mut self, rules: &PlatformerRules) -> Command {
        let round = &rules.ticks.now;
        let hero = &round.heroes[self.player];
        if !hero.is_active() {
            self.plan = InputPlan::run(0.0, 0);
            self.tick = 0;
        } else if self.plan.is_over(self.tick, &hero.body) {
            let layout = &rules.layout;
            let body = hero.body;
            let now = Prediction { layout, body, squashed: round.squashed, time_s: round.time_s };
            let is_new = self.room < Some(hero.room);
            self.room = self.room.max(Some(hero.room));
            let pause = InputPlan::run(0.0, STAGGER_TICKS * self.player as u32);
            let pauses = [pause].into_iter().filter(|pause| is_new && pause.min_ticks > 0);
            let next = now.best(pauses, f64::NEG_INFINITY).unwrap_or_else(|| now.choose());
            self.plan = next;
            self.tick = 0;
        }
        self.tick += 1;
        self.plan.command(self.tick - 1)
    }
}
