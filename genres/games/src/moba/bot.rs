//! A demo's player: the computer's own tactics, with quicker wits and a truer aim.

use sightline_sim::tick::Bot;

use super::rules::{Command, Siege, Tactician, Wits};

const WITS: Wits = Wits { think_ticks: 8, miss_m: 0.3, alertness: 0.9 };

pub(super) struct Veteran(Tactician);

impl Bot<Siege> for Veteran {
    fn new(siege: &Siege, player: usize) -> Self {
        Self(Tactician::new(player, WITS, siege.seed))
    }

    fn command(&mut self, siege: &Siege) -> Command {
        self.0.command(&siege.ticks.now, &siege.vale)
    }
}
