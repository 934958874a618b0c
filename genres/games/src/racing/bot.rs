//! The bot uses the rivals' AI driver. It corners harder than any rival, and drifts every bend for
//! the boost.

use fastrand::Rng;
use sightline_sim::tick::{Bot, Rules};

use super::rules::{AiDriver, Command, RacingRules};

/// The bot's cornering limit, in m/s².
const MAX_LATERAL_ACCEL: f64 = 24.0;

pub(super) struct RacingBot {
    player: usize,
    driver: AiDriver,
}

impl Bot<RacingRules> for RacingBot {
    fn new(rules: &RacingRules, player: usize) -> Self {
        let mut rng = Rng::with_seed(!rules.seed ^ player as u64);
        Self { player, driver: AiDriver::new(MAX_LATERAL_ACCEL, true, &mut rng) }
    }

    fn command(&mut self, rules: &RacingRules) -> Command {
        self.driver.command(self.player, &rules.race.now.cars, &rules.circuit, RacingRules::TICK_S)
    }
}
