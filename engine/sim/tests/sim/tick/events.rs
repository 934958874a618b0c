use std::time::Duration;

use glam::DVec3;
use sightline_camera::WorldQuery;
use sightline_camera::query::EmptyWorld;
use sightline_sim::tick::{
    Journal, Outcome, Pilot, Rules, Setup, SetupError, Simulation, StateHash, frame_end,
};

/// Pushes each tick's number to journal 0, and every third also to journal 1. Journal 0 starts each
/// round with a 0.
struct Counter {
    ticks: u32,
    journals: [Journal<u32>; 2],
}

impl Counter {
    fn start() -> Self {
        let mut journals = <[Journal<u32>; 2]>::default();
        journals[0].push(0.0, DVec3::ZERO, 0);
        Self { ticks: 0, journals }
    }
}

impl Rules for Counter {
    type Command = ();
    type Snapshot = [Journal<u32>; 2];

    fn new(_: &Setup) -> Result<Self, SetupError> {
        Ok(Self::start())
    }

    fn restart(&mut self) {
        *self = Self::start();
    }

    fn tick(&mut self, _: &[()]) {
        self.ticks += 1;
        self.journals[0].push(0.0, DVec3::ZERO, self.ticks);
        if self.ticks.is_multiple_of(3) {
            self.journals[1].push(0.0, DVec3::ZERO, self.ticks);
        }
    }

    fn interpolate(&mut self, _: f64, snapshot: &mut Self::Snapshot) {
        snapshot.clone_from(&self.journals);
    }

    fn world(&self) -> impl WorldQuery + '_ {
        EmptyWorld
    }

    fn outcome(&self, _: usize) -> Outcome {
        Outcome::Running
    }

    fn hash(&self, hash: &mut StateHash) {
        hash.add(self.ticks);
    }

    fn journals(snapshot: &mut Self::Snapshot) -> &mut [Journal<impl Sized>] {
        snapshot
    }
}

fn new_events(journals: &[Journal<u32>; 2]) -> [Vec<u32>; 2] {
    journals.each_ref().map(|journal| journal.new_events().map(|event| event.kind).collect())
}

fn frame(simulation: &mut Simulation<Counter>, length: Duration) -> [Vec<u32>; 2] {
    new_events(simulation.input().simulate(length).unwrap().interpolate().snapshot)
}

#[test]
fn each_event_is_new_on_exactly_one_frame_at_any_frame_rate() {
    for fps in [10, 60, 144] {
        let mut simulation = Simulation::new(Counter::start(), 1, Pilot::People);
        let mut seen = [Vec::new(), Vec::new()];
        for number in 0..fps {
            let length = frame_end(number + 1, fps as f64) - frame_end(number, fps as f64);
            let events = frame(&mut simulation, length);
            // The next frame's input step sees the same moment.
            assert_eq!(new_events(simulation.input().commands().0.snapshot), events);
            seen[0].extend_from_slice(&events[0]);
            seen[1].extend_from_slice(&events[1]);
        }
        assert!(seen[0].iter().copied().eq(0..=60), "{fps} fps: {seen:?}");
        assert!(seen[1].iter().copied().eq((3..=60).step_by(3)), "{fps} fps: {seen:?}");
        // The journal still has the last 32, to draw effects from.
        assert!(simulation.moment().snapshot[0].iter().map(|event| event.kind).eq(29..=60));
    }
}

#[test]
fn a_pause_repeats_no_event_and_a_restart_skips_none() {
    let mut simulation = Simulation::new(Counter::start(), 1, Pilot::People);
    let three_ticks = frame_end(3, 60.0);
    let first_events = [vec![0, 1, 2, 3], vec![3]];
    assert_eq!(frame(&mut simulation, three_ticks), first_events);
    assert!(frame(&mut simulation, Duration::ZERO).iter().all(Vec::is_empty));
    simulation.input().restart().unwrap();
    assert_eq!(frame(&mut simulation, three_ticks), first_events);
}
