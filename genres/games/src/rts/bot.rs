//! The bot uses the computer's army AI, with faster and more aggressive settings.

use sightline_sim::tick::Bot;

use super::rules::{AiSettings, ArmyAi, Command, RtsRules};

const BOT_SETTINGS: AiSettings = AiSettings {
    order_interval_s: 3.0,
    attack_ratio: 2.2,
    earliest_attack_s: 75.0,
    latest_attack_s: 260.0,
};

pub(super) struct RtsBot(ArmyAi);

impl Bot<RtsRules> for RtsBot {
    fn new(rules: &RtsRules, player: usize) -> Self {
        Self(ArmyAi::new(player, BOT_SETTINGS, rules.seed))
    }

    fn command(&mut self, rules: &RtsRules) -> Command {
        self.0.command(rules.round())
    }
}
