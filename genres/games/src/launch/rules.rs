//! The timeline, and the solar wings' spring, which is the only motion with no closed form.

use glam::FloatExt;
use sightline_camera::WorldQuery;
use sightline_camera::query::EmptyWorld;
use sightline_sim::motion::Latch;
use sightline_sim::tick::{Outcome, Rules, Setup, SetupError, StateHash};

use super::flight::{Flight, FlightState, PHASES, Phase};
use crate::kit::transport::{Command, Playhead, Transport};

/// The solar wings are released this long after staging.
const WINGS_DELAY_S: f64 = 2.5;
/// The approximate time that they take to open.
const WINGS_OPEN_S: f64 = 2.2;

pub(super) struct LaunchRules {
    flight: Flight,
    transport: Transport,
    wings: Wings,
}

/// One instant of the sequence.
#[derive(Clone, Copy, Default)]
pub(super) struct Snapshot {
    pub(super) playhead: Playhead,
    pub(super) flight_state: FlightState,
    /// How far the wings are open, from 0 to 1.
    pub(super) wings: f64,
    pub(super) seed: u64,
}

/// A spring simulated on the timeline's own ticks. Seeking backward re-simulates it from the start.
struct Wings {
    ticks: u32,
    before: f64,
    latch: Latch,
}

impl Wings {
    fn folded() -> Self {
        Self { ticks: 0, before: 0.0, latch: Latch::new(0.0, WINGS_OPEN_S) }
    }

    fn at(&mut self, time_s: f64) -> f64 {
        let ticks =
            (PHASES.since_s(Phase::Staging, time_s) - WINGS_DELAY_S).max(0.0) / LaunchRules::TICK_S;
        if self.ticks > ticks as u32 + 1 {
            *self = Self::folded();
        }
        while self.ticks <= ticks as u32 {
            self.ticks += 1;
            self.before = self.latch.value();
            self.latch.step(1.0, LaunchRules::TICK_S);
        }
        self.before.lerp(self.latch.value(), ticks.fract())
    }
}

impl Rules for LaunchRules {
    type Command = Command;
    type Snapshot = Snapshot;

    fn new(setup: &Setup) -> Result<Self, SetupError> {
        setup.refuse_level("launch flies from its own pad")?;
        let transport = Transport::new(PHASES.duration_s(), false)?;
        Ok(Self { flight: Flight::new(setup.seed), transport, wings: Wings::folded() })
    }

    fn restart(&mut self) {
        self.transport.restart();
    }

    fn tick(&mut self, commands: &[Command]) {
        self.transport.tick(commands, Self::TICK_S);
    }

    fn interpolate(&mut self, alpha: f64, snapshot: &mut Snapshot) {
        let playhead = self.transport.at(alpha);
        let flight_state = self.flight.at(playhead.time_s);
        let wings = self.wings.at(playhead.time_s);
        *snapshot = Snapshot { playhead, flight_state, wings, seed: self.flight.seed };
    }

    fn world(&self) -> impl WorldQuery + '_ {
        EmptyWorld
    }

    fn outcome(&self, _player: usize) -> Outcome {
        self.transport.outcome()
    }

    fn hash(&self, hash: &mut StateHash) {
        self.transport.hash(hash);
        hash.add(self.flight.seed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(rules: &mut LaunchRules, command: Command, ticks: u32) -> Snapshot {
        let mut snapshot = Snapshot::default();
        for _ in 0..ticks {
            rules.tick(&[command]);
            rules.interpolate(1.0, &mut snapshot);
        }
        snapshot
    }

    #[test]
    fn seeking_forwards_or_back_shows_what_playing_does() {
        let new = || LaunchRules::new(&Setup::new(1, 4)).unwrap();
        let played = after(&mut new(), Command::default(), 1700);
        assert!((0.1..0.9).contains(&played.wings), "{}", played.wings);
        let seek = Command {
            seek: Some(played.playhead.time_s / PHASES.duration_s()),
            ..Command::default()
        };
        for ticks_first in [0, 3000] {
            let mut rules = new();
            after(&mut rules, Command::default(), ticks_first);
            let seeked = after(&mut rules, seek, 1);
            assert!(
                seeked.flight_state.booster.position.distance(played.flight_state.booster.position)
                    < 1e-9
            );
            assert!((seeked.wings - played.wings).abs() < 1e-9);
        }
    }

    #[test]
    fn the_timeline_pauses_scrubs_changes_speed_loops_and_replays_from_the_end() {
        let rules = &mut LaunchRules::new(&Setup::new(1, 0)).unwrap();
        let idle = Command::default();
        let mut expect = |command, ticks, time_s: f64| {
            let found_s = after(rules, command, ticks).playhead.time_s;
            assert!((found_s - time_s).abs() < 1e-9, "{found_s} s after {command:?}");
        };
        expect(idle, 120, 2.0);
        expect(Command { toggle: true, ..idle }, 1, 2.0);
        expect(Command { scrub: 0.5, ..idle }, 60, 5.0);
        expect(idle, 60, 5.0);
        expect(Command { scrub: -1.0, ..idle }, 60, 0.0);
        expect(Command { scrub: f64::NAN, ..idle }, 1, 0.0);
        expect(Command { toggle: true, faster: 9, ..idle }, 1, 4.0 / 60.0);
        expect(idle, 1200, 63.7);
        expect(Command { toggle: true, toggle_loop: true, ..idle }, 1, 4.0 / 60.0);
        expect(idle, 959, 0.3);
    }
}
