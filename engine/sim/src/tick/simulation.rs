//! Runs a game's rules on a fixed timestep, and interpolates a read-only snapshot for each frame.

use std::time::Duration;

use sightline_camera::{Look, WorldQuery};

use super::clock::{Clock, MAX_TICKS_PER_FRAME};
use super::recording::{Recorder, RecordingError};
use super::replay::Replay;
use super::rules::{Bot, Command, Outcome, Rules, StateHash};

/// Where a simulation's commands come from.
#[non_exhaustive]
#[doc(alias = "CommandSource")]
pub enum Pilot<R: Rules> {
    /// Human players. The frame loop writes their commands through [`Simulation::input`].
    People,
    /// A bot for every player, created anew for each round. See [`bots`](Self::bots).
    Bots(fn(&R, usize) -> Box<dyn Bot<R>>),
    /// They are read from a recording, and every tick is checked against it.
    Replay(Replay<R::Command>),
}

impl<R: Rules> Pilot<R> {
    /// A `B` plays for every player.
    pub fn bots<B: Bot<R>>() -> Self {
        Self::Bots(|rules, player| Box::new(B::new(rules, player)))
    }
}

/// A match in progress: the rules, their clock and the pending commands.
///
/// A frame calls [`input`](Self::input), [`Input::simulate`] and [`Ticked::interpolate`]. Each
/// returns the only type that has the next method (the typestate pattern), which fixes the order.
pub struct Simulation<R: Rules> {
    rules: R,
    clock: Clock,
    pilot: Pilot<R>,
    bots: Vec<Box<dyn Bot<R>>>,
    commands: Vec<R::Command>,
    recorder: Option<Recorder>,
    snapshot: R::Snapshot,
    /// For each journal, the serial of the last event that a frame has seen in this round.
    event_cursors: Vec<u64>,
    snapshot_s: f64,
    snapshot_dt_s: f64,
    round: u32,
    first_outcome: Outcome,
    halts_at_outcome: bool,
}

impl<R: Rules> Simulation<R> {
    /// Starts a match for `players`, with a snapshot of its initial state.
    pub fn new(rules: R, players: usize, pilot: Pilot<R>) -> Self {
        let mut simulation = Self {
            rules,
            clock: Clock::new(R::TICK_HZ),
            pilot,
            bots: Vec::new(),
            commands: vec![R::Command::default(); players],
            recorder: None,
            snapshot: R::Snapshot::default(),
            event_cursors: Vec::new(),
            snapshot_s: 0.0,
            snapshot_dt_s: 0.0,
            round: 0,
            first_outcome: Outcome::Running,
            halts_at_outcome: false,
        };
        simulation.begin_round();
        simulation.rules.interpolate(0.0, &mut simulation.snapshot);
        simulation
    }

    /// Writes every tick from now on to `recorder`.
    pub fn record(&mut self, recorder: Recorder) {
        self.recorder = Some(recorder);
    }

    /// Flushes the recording, and stops recording.
    pub fn finish_recording(&mut self) -> Result<(), RecordingError> {
        self.recorder.take().map_or(Ok(()), |mut recorder| recorder.flush())
    }

    /// Stops on the tick that decides the first round, at any frame rate.
    pub fn halt_at_outcome(&mut self) {
        self.halts_at_outcome = true;
    }

    /// Takes the commands from people from now on, if bots gave them.
    pub fn stop_bots(&mut self) {
        if matches!(self.pilot, Pilot::Bots(_)) {
            self.pilot = Pilot::People;
            self.commands.fill(R::Command::default());
        }
    }

    /// Starts a new round under other rules, as when a level has been edited. It ends any recording,
    /// since that could not be replayed.
    pub fn replace_rules(&mut self, rules: R) -> Result<(), RecordingError> {
        self.rules = rules;
        self.event_cursors.fill(0);
        self.commands.fill(R::Command::default());
        self.round += 1;
        self.begin_round();
        self.rules.interpolate(0.0, &mut self.snapshot);
        self.finish_recording()
    }

    /// Whether ticks are being recorded.
    pub fn is_recording(&self) -> bool {
        self.recorder.is_some()
    }

    /// Simulates `length` of real time with no frames. Its events are never new to a presenter.
    pub fn skip(&mut self, mut length: Duration) -> Result<(), RecordingError> {
        /// Short enough that no tick is dropped.
        const STEP: Duration = Duration::from_millis(20);
        while !length.is_zero() {
            self.input().simulate(length.min(STEP))?.interpolate();
            length = length.saturating_sub(STEP);
        }
        Ok(())
    }

    /// Begins a frame.
    pub fn input(&mut self) -> Input<'_, R> {
        Input(self)
    }

    /// The last interpolated moment.
    pub fn moment(&self) -> Moment<'_, R> {
        Moment {
            snapshot: &self.snapshot,
            rules: &self.rules,
            game_s: self.snapshot_s,
            game_dt_s: self.snapshot_dt_s,
            round: self.round,
        }
    }

    /// The rules, as of the last tick.
    pub fn rules(&self) -> &R {
        &self.rules
    }

    /// How many ticks have run, over all rounds.
    pub fn ticks(&self) -> u64 {
        self.clock.ticks()
    }

    /// Real time that was never simulated, because frames were too long.
    pub fn dropped(&self) -> Duration {
        self.clock.dropped()
    }

    /// The first player's outcome in the first round that was decided.
    pub fn first_outcome(&self) -> Outcome {
        self.first_outcome
    }

    /// The hash of the rules' state, as of the last tick.
    pub fn state_hash(&self) -> u64 {
        let mut hash = StateHash::default();
        self.rules.hash(&mut hash);
        hash.finish()
    }

    /// Whether there will be no more ticks: the replay has ended, or the match has halted at its
    /// outcome.
    pub fn is_over(&self) -> bool {
        let has_replay_ended =
            matches!(&self.pilot, Pilot::Replay(replay) if replay.next_tick().is_none());
        has_replay_ended || (self.halts_at_outcome && self.first_outcome != Outcome::Running)
    }

    fn begin_round(&mut self) {
        if let Pilot::Bots(new_bot) = self.pilot {
            let players = 0..self.commands.len();
            self.bots = players.map(|player| new_bot(&self.rules, player)).collect();
        }
        self.clock.set_time_scale(self.rules.time_scale());
    }

    fn restart(&mut self) -> Result<(), RecordingError> {
        self.rules.restart();
        self.round += 1;
        self.event_cursors.fill(0);
        self.commands.fill(R::Command::default());
        self.begin_round();
        self.recorder.as_mut().map_or(Ok(()), Recorder::restart)
    }

    fn tick(&mut self) -> Result<(), RecordingError> {
        self.clock.consume_tick();
        if let Pilot::Replay(replay) = &self.pilot {
            for _ in 0..replay.next_tick().map_or(0, |tick| tick.restarts) {
                self.restart()?;
            }
        }
        match &self.pilot {
            Pilot::People => {}
            Pilot::Bots(_) => {
                for (command, bot) in self.commands.iter_mut().zip(&mut self.bots) {
                    *command = bot.command(&self.rules);
                }
            }
            Pilot::Replay(replay) => {
                if let Some(tick) = replay.next_tick() {
                    self.commands.clone_from(&tick.commands);
                }
            }
        }
        self.rules.tick(&self.commands);
        self.clock.set_time_scale(self.rules.time_scale());
        if self.first_outcome == Outcome::Running {
            self.first_outcome = self.rules.outcome(0);
        }
        self.record_and_verify()?;
        self.clear_presses();
        Ok(())
    }

    fn clear_presses(&mut self) {
        for command in &mut self.commands {
            command.clear_presses();
        }
    }

    fn deliver_events(&mut self) {
        let journals = R::journals(&mut self.snapshot);
        self.event_cursors.resize(journals.len(), 0);
        for (journal, cursor) in journals.iter_mut().zip(&mut self.event_cursors) {
            journal.deliver(cursor);
        }
    }

    /// Records the tick, and checks it against a replay. The state is hashed only if one of them
    /// needs it.
    fn record_and_verify(&mut self) -> Result<(), RecordingError> {
        if self.recorder.is_none() && !matches!(self.pilot, Pilot::Replay(_)) {
            return Ok(());
        }
        let hash = self.state_hash();
        if let Some(recorder) = &mut self.recorder {
            recorder.tick(self.clock.ticks(), &self.commands, hash)?;
        }
        match &mut self.pilot {
            Pilot::Replay(replay) => replay.check(hash),
            Pilot::People | Pilot::Bots(_) => Ok(()),
        }
    }
}

/// A frame's first step, in which players give their commands.
#[must_use = "the next step is `simulate`"]
pub struct Input<'a, R: Rules>(&'a mut Simulation<R>);

impl<'a, R: Rules> Input<'a, R> {
    /// The moment that the players last saw, and their pending commands. Bots and replays overwrite
    /// the commands.
    pub fn commands(&mut self) -> (Moment<'_, R>, &mut [R::Command]) {
        let simulation = &mut *self.0;
        let moment = Moment {
            snapshot: &simulation.snapshot,
            rules: &simulation.rules,
            game_s: simulation.snapshot_s,
            game_dt_s: simulation.snapshot_dt_s,
            round: simulation.round,
        };
        (moment, &mut simulation.commands)
    }

    /// Restarts the round. A replay ignores this, and restarts only where its recording did.
    pub fn restart(&mut self) -> Result<(), RecordingError> {
        match self.0.pilot {
            Pilot::People | Pilot::Bots(_) => self.0.restart(),
            Pilot::Replay(_) => Ok(()),
        }
    }

    /// Clears the latched presses, so that one made during a pause does not act after it.
    pub fn clear_presses(&mut self) {
        self.0.clear_presses();
    }

    /// Advances the clock by `elapsed`, and runs the ticks that are due, up to eight.
    pub fn simulate(self, elapsed: Duration) -> Result<Ticked<'a, R>, RecordingError> {
        let simulation = self.0;
        simulation.clock.advance(elapsed);
        for _ in 0..MAX_TICKS_PER_FRAME {
            if simulation.is_over() || !simulation.clock.tick_is_due() {
                break;
            }
            simulation.tick()?;
        }
        if !simulation.is_over() {
            simulation.clock.drop_backlog();
        }
        Ok(Ticked(simulation))
    }
}

/// A frame's second step: the ticks have run, and the snapshot is not yet updated.
#[must_use = "the next step is `interpolate`"]
pub struct Ticked<'a, R: Rules>(&'a mut Simulation<R>);

impl<'a, R: Rules> Ticked<'a, R> {
    /// Records this frame's look input for each brain. A replay first overwrites it with the
    /// recorded input. The rules never see it.
    pub fn track_look(&mut self, looks: &mut [Look]) -> Result<(), RecordingError> {
        let game_s = self.0.clock.game_s();
        if let Pilot::Replay(replay) = &mut self.0.pilot {
            replay.look(game_s, looks);
        }
        self.0.recorder.as_mut().map_or(Ok(()), |recorder| recorder.look(game_s, looks))
    }

    /// Interpolates this frame's snapshot, and marks its new events.
    pub fn interpolate(self) -> Moment<'a, R> {
        let simulation = self.0;
        simulation.rules.interpolate(simulation.clock.alpha(), &mut simulation.snapshot);
        simulation.deliver_events();
        let game_s = simulation.clock.game_s();
        simulation.snapshot_dt_s = (game_s - simulation.snapshot_s).max(0.0);
        simulation.snapshot_s = game_s;
        simulation.moment()
    }
}

/// A read-only view of the simulation at one frame's time, between the last two ticks. Cues,
/// cameras and rendering see nothing else of it.
#[doc(alias = "FrameState", alias = "InterpolatedState")]
pub struct Moment<'a, R: Rules> {
    /// The interpolated game state.
    pub snapshot: &'a R::Snapshot,
    /// Game time since the match began. It stops in a pause, and is not reset by a restart.
    pub game_s: f64,
    /// Game time since the last frame.
    pub game_dt_s: f64,
    /// How many times the round has been restarted. There is no interpolation across a restart.
    pub round: u32,
    rules: &'a R,
}

impl<'a, R: Rules> Moment<'a, R> {
    /// The collision world for cameras and picking, with moving objects at their interpolated
    /// poses.
    pub fn world(&self) -> impl WorldQuery + 'a {
        self.rules.world()
    }

    /// The round's outcome for `player`.
    pub fn outcome(&self, player: usize) -> Outcome {
        self.rules.outcome(player)
    }
}
