//! The bot's combat: it locks on, closes in, attacks, and dodges the enemy's attacks.

use glam::{DVec2, Vec3Swizzles};

use crate::adventure::rules::{
    AdventureRules, AiState, CharacterState, Command, Enemy, Hero, Shockwave,
};
use crate::kit::navigation::PathSegment;

/// Reaction time to an enemy's wind-up.
const REACTION_S: f64 = 0.2;
/// Safety margin outside an attack's hit radius.
const CLEARANCE_M: f64 = 1.0;
/// The bot jumps this long before a shockwave reaches it.
const JUMP_LEAD_S: f64 = 0.2;
/// The bot uses its bow on the colossus only from beyond this distance.
const BOW_MIN_DISTANCE_M: f64 = 5.5;
/// The bot uses its bow only while the colossus has more than this fraction of its health.
const BOW_MIN_BOSS_HEALTH: f64 = 0.82;
/// Within this fraction of the enemy's chase range, the bot dodges straight back.
const RETREAT_WITHIN: f64 = 0.4;
/// Beyond this fraction of the enemy's chase range, the bot dodges only sideways.
const CIRCLE_BEYOND: f64 = 0.7;

/// The command for fighting the nearest enemy that threatens this player, if there is one.
pub(super) fn fight(rules: &AdventureRules, player: usize) -> Option<Command> {
    let round = &rules.ticks.now;
    let hero = &rules.ticks.now.heroes[player];
    let distance_m = |enemy: &Enemy| enemy.feet().distance(hero.feet());
    let is_threat = |(index, enemy): &(usize, &Enemy)| {
        let is_reachable = || {
            enemy.kind.is_boss
                || PathSegment::find(&rules.physics, hero.feet(), enemy.feet())
                    .is_some_and(|leg| !leg.needs_jump)
        };
        let is_engaged = hero.lock == Some(*index) && distance_m(enemy) < enemy.kind.chase_m;
        enemy.is_awake() && (is_engaged || (enemy.is_in_range(hero.feet()) && is_reachable()))
    };
    let threats = round.enemies.iter().enumerate().filter(is_threat);
    let (index, enemy) = threats.min_by(|a, b| distance_m(a.1).total_cmp(&distance_m(b.1)))?;

    let mut command = Command { lock: Some(index), jump_held: true, ..Command::default() };
    let toward = (enemy.feet() - hero.feet()).xz().normalize_or_zero();
    let gap_m = distance_m(enemy) - enemy.radius_m();
    let state_age_s = round.time_s - enemy.state_since_s;
    let is_healthy = enemy.health.current() > BOW_MIN_BOSS_HEALTH * enemy.health.max();
    if enemy.state == AiState::WindingUp {
        command.movement = dodge(hero, enemy, toward) * f64::from(state_age_s > REACTION_S);
    } else if enemy.kind.is_boss && distance_m(enemy) > BOW_MIN_DISTANCE_M && is_healthy {
        // Wait until the boss is half awake before drawing the bow.
        let is_awake = enemy.state != AiState::Waking || state_age_s > enemy.kind.waking_s / 2.0;
        command.aim = is_awake.then(|| enemy.target().point(0.7));
        command.attack = command.aim.is_some();
        command.lock = None;
    } else if rules.physics.cast_ray(hero.chest(), enemy.nearest_point(hero.chest())).is_some() {
        // Line of sight is blocked, usually by a pillar, so strafe around it.
        command.movement = 0.7 * toward.perp();
    } else {
        command.movement = toward * (gap_m - 0.7 * Hero::REACH_M).clamp(0.0, 1.0);
        // A strike cannot be cancelled, so do not start one just before the enemy recovers.
        let is_late = enemy.state == AiState::Recovering
            && state_age_s + Hero::STRIKE_S > enemy.kind.recovery_s;
        command.attack = gap_m < Hero::REACH_M && hero.state == CharacterState::Free && !is_late;
    }
    if let Some(wave) = round.shockwave {
        let lead_m = hero.feet().distance(wave.center) - wave.radius_m(round.time_s);
        command.jump = (0.0..JUMP_LEAD_S * Shockwave::SPEED).contains(&lead_m);
    }
    Some(command)
}

/// Backs out of the hit radius, and curves around the enemy to stay inside its chase range.
fn dodge(hero: &Hero, enemy: &Enemy, toward: DVec2) -> DVec2 {
    let overlap_m =
        enemy.kind.hit_radius_m + CLEARANCE_M - hero.feet().distance(enemy.hit_center());
    let homeward = (enemy.home - hero.feet()).xz();
    let sideways = toward.perp() * toward.perp().dot(homeward).signum();
    let strayed = (homeward.length() / enemy.kind.chase_m - RETREAT_WITHIN)
        / (CIRCLE_BEYOND - RETREAT_WITHIN);
    (-toward).lerp(sideways, strayed.clamp(0.0, 1.0)).normalize_or_zero()
        * (2.0 * overlap_m).clamp(0.0, 1.0)
}
