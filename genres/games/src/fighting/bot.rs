//! The demo bot: the computer opponent's AI, at a level above its hardest difficulty.

use sightline_sim::tick::Bot;

use super::rules::{Command, Difficulty, FighterAi, FightingRules};

pub(super) struct FightingBot {
    ai: FighterAi,
}

impl Bot<FightingRules> for FightingBot {
    fn new(rules: &FightingRules, player: usize) -> Self {
        Self { ai: FighterAi::new(player, Difficulty::DEMO, rules.seed) }
    }

    fn command(&mut self, rules: &FightingRules) -> Command {
        self.ai.command(&rules.fight.now)
    }
}
