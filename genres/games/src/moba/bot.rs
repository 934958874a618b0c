//! The bot uses the computer's hero AI, with faster decisions and better aim.

use sightline_sim::tick::Bot;

use super::rules::{AiSkill, Command, HeroAi, MobaRules};

const BOT_SKILL: AiSkill = AiSkill { decision_ticks: 8, aim_error_m: 0.3, dodge_chance: 0.9 };

pub(super) struct MobaBot(HeroAi);

impl Bot<MobaRules> for MobaBot {
    fn new(rules: &MobaRules, player: usize) -> Self {
        Self(HeroAi::new(player, BOT_SKILL, rules.seed))
    }

    fn command(&mut self, rules: &MobaRules) -> Command {
        self.0.command(&rules.ticks.now, &rules.layout)
    }
}
