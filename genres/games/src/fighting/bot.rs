//! Who plays in a demo: the computer's own tactics, at a skill beyond any of its difficulties.

use sightline_sim::tick::Bot;

use super::rules::{Command, Contest, Skill, Tactics};

pub(super) struct Master(Tactics);

impl Bot<Contest> for Master {
    fn new(contest: &Contest, player: usize) -> Self {
        Self(Tactics::new(player, Skill::MASTER, contest.seed))
    }

    fn command(&mut self, contest: &Contest) -> Command {
        self.0.command(&contest.bout.now)
    }
}
