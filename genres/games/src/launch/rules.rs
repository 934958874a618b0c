//! The timeline, and the one thing on it that has no closed form.

use glam::FloatExt;
use sightline_camera::WorldQuery;
use sightline_camera::query::EmptyWorld;
use sightline_sim::motion::Latch;
use sightline_sim::tick::{Outcome, Rules, Setup, SetupError, StateHash};

use super::flight::{Fix, Flight, PHASES, Phase};
use crate::kit::transport::{Command, Playhead, Transport};

/// The solar wings are let go this long after staging, and take about this long to open.
const WINGS_S: (f64, f64) = (2.5, 2.2);

pub(super) struct Mission {
    flight: Flight,
    transport: Transport,
    wings: Wings,
}

/// One instant of the sequence.
#[derive(Clone, Copy, Default)]
pub(super) struct Still {
    pub(super) head: Playhead,
    pub(super) fix: Fix,
    /// How far the wings are open, from 0 to 1.
    pub(super) wings: f64,
    pub(super) seed: u64,
}

/// A spring on the timeline's own ticks. Going back in time starts it again, so it can be sought.
struct Wings {
    ticks: u32,
    before: f64,
    latch: Latch,
}

impl Wings {
    fn folded() -> Self {
        Self { ticks: 0, before: 0.0, latch: Latch::new(0.0, WINGS_S.1) }
    }

    fn at(&mut self, time_s: f64) -> f64 {
        let ticks = (PHASES.since_s(Phase::Staging, time_s) - WINGS_S.0).max(0.0) / Mission::TICK_S;
        if self.ticks > ticks as u32 + 1 {
            *self = Self::folded();
        }
        while self.ticks <= ticks as u32 {
            (self.ticks, self.before) = (self.ticks + 1, self.latch.value());
            self.latch.step(1.0, Mission::TICK_S);
        }
        self.before.lerp(self.latch.value(), ticks.fract())
    }
}

impl Rules for Mission {
    type Command = Command;
    type Snapshot = Still;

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

    fn interpolate(&mut self, alpha: f64, snapshot: &mut Still) {
        let head = self.transport.at(alpha);
        let (fix, wings) = (self.flight.at(head.time_s), self.wings.at(head.time_s));
        *snapshot = Still { head, fix, wings, seed: self.flight.seed };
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

    fn after(mission: &mut Mission, command: Command, ticks: u32) -> Still {
        let mut still = Still::default();
        for _ in 0..ticks {
            mission.tick(&[command]);
            mission.interpolate(1.0, &mut still);
        }
        still
    }

    #[test]
    fn seeking_forwards_or_back_shows_what_playing_does() {
        let new = || Mission::new(&Setup::new(1, 4)).unwrap();
        let played = after(&mut new(), Command::default(), 1700);
        assert!((0.1..0.9).contains(&played.wings), "{}", played.wings);
        let seek =
            Command { seek: Some(played.head.time_s / PHASES.duration_s()), ..Command::default() };
        for ticks_first in [0, 3000] {
            let mut mission = new();
            after(&mut mission, Command::default(), ticks_first);
            let sought = after(&mut mission, seek, 1);
            assert!(sought.fix.booster.position.distance(played.fix.booster.position) < 1e-9);
            assert!((sought.wings - played.wings).abs() < 1e-9);
        }
    }

    #[test]
    fn it_holds_scrubs_changes_speed_loops_and_plays_again_from_the_end() {
        let (mission, idle) = (&mut Mission::new(&Setup::new(1, 0)).unwrap(), Command::default());
        let mut expect = |command, ticks, time_s: f64| {
            let found_s = after(mission, command, ticks).head.time_s;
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
