//! A driver with more nerve than any rival, who drifts every bend for its boost.

use fastrand::Rng;
use sightline_sim::tick::{Bot, Rules};

use super::rules::{Command, Driver, Meeting};

/// The pull that it dares in a bend, in m/s².
const NERVE: f64 = 24.0;

pub(super) struct Ace {
    player: usize,
    driver: Driver,
}

impl Bot<Meeting> for Ace {
    fn new(meeting: &Meeting, player: usize) -> Self {
        let mut rng = Rng::with_seed(!meeting.seed ^ player as u64);
        Self { player, driver: Driver::new(NERVE, true, &mut rng) }
    }

    fn command(&mut self, meeting: &Meeting) -> Command {
        self.driver.command(self.player, &meeting.race.now.cars, &meeting.circuit, Meeting::TICK_S)
    }
}
