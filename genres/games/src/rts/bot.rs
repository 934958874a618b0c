//! Who plays in a demo: a general who is quicker and bolder than the computer's.

use sightline_sim::tick::Bot;

use super::rules::{Command, General, Temper, War};

const KEEN: Temper = Temper { ponders_s: 3.0, odds: 2.2, patience_s: (75.0, 260.0) };

pub(super) struct Marshal(General);

impl Bot<War> for Marshal {
    fn new(war: &War, player: usize) -> Self {
        Self(General::new(player, KEEN, war.seed))
    }

    fn command(&mut self, war: &War) -> Command {
        self.0.command(war.round())
    }
}
