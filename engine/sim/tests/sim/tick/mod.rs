//! The clock, latched presses, events and recordings, on a game small enough to work out by hand.

mod clock;
mod events;
mod recording;

use std::time::Duration;

use serde::{Deserialize, Serialize};
use sightline_camera::WorldQuery;
use sightline_camera::query::EmptyWorld;
use sightline_sim::tick::{
    Bot, Command, Outcome, Pilot, RecordingError, Rules, Setup, SetupError, Simulation, StateHash,
    frame_end,
};

const FINISH_M: f64 = 100.0;

/// A runner on a line, who wins at [`FINISH_M`]. A hop stretches the next tick to six.
#[derive(Default)]
struct Dash {
    previous_m: f64,
    position_m: f64,
    hops: u32,
    hopped: bool,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Step {
    metres: f64,
    hop: bool,
}

impl Command for Step {
    fn clear_presses(&mut self) {
        self.hop = false;
    }
}

/// Runs 0.25 m a tick, and hops on reaching each tenth metre.
struct Runner;

impl Bot<Dash> for Runner {
    fn new(_: &Dash, _: usize) -> Self {
        Self
    }

    fn command(&mut self, dash: &Dash) -> Step {
        Step { metres: 0.25, hop: dash.position_m % 10.0 == 9.75 }
    }
}

impl Rules for Dash {
    type Command = Step;
    type Snapshot = f64;

    fn new(_: &Setup) -> Result<Self, SetupError> {
        Ok(Self::default())
    }

    fn restart(&mut self) {
        *self = Self::default();
    }

    fn tick(&mut self, commands: &[Step]) {
        self.previous_m = self.position_m;
        self.position_m += commands[0].metres;
        self.hopped = commands[0].hop;
        self.hops += u32::from(self.hopped);
    }

    fn interpolate(&mut self, alpha: f64, shown_m: &mut f64) {
        *shown_m = self.previous_m + (self.position_m - self.previous_m) * alpha;
    }

    fn world(&self) -> impl WorldQuery + '_ {
        EmptyWorld
    }

    fn outcome(&self, _: usize) -> Outcome {
        if self.position_m >= FINISH_M { Outcome::Won } else { Outcome::Running }
    }

    fn hash(&self, hash: &mut StateHash) {
        hash.add(self.hops);
        hash.add_floats([self.position_m]);
    }

    fn time_scale(&self) -> f64 {
        if self.hopped { 1.0 / 6.0 } else { 1.0 }
    }
}

fn dash(pilot: Pilot<Dash>) -> Simulation<Dash> {
    Simulation::new(Dash::default(), 1, pilot)
}

/// Runs one frame, in which `control` may change the pending command. Returns the snapshot.
fn frame(dash: &mut Simulation<Dash>, length: Duration, control: impl FnOnce(&mut Step)) -> f64 {
    let mut input = dash.input();
    control(&mut input.commands().1[0]);
    *input.simulate(length).unwrap().interpolate().snapshot
}

fn run(dash: &mut Simulation<Dash>, fps: u64, seconds: u64) -> Result<(), RecordingError> {
    for frame in 0..fps * seconds {
        let length = frame_end(frame + 1, fps as f64) - frame_end(frame, fps as f64);
        dash.input().simulate(length)?.interpolate();
    }
    Ok(())
}
