//! The bot plays by clicking, as a person would. In order of priority it dodges telegraphed
//! attacks, fights awake enemies, collects loot and walks to the objective.

use glam::DVec2;
use sightline_sim::tick::Bot;

use super::rules::{ArpgRules, Command, Enemy, Hero, HeroAction, Item, NOVA, Order};

/// The bot attacks enemies within this distance of the party's leader. All bots measure from the
/// leader, so they never pull the tether in opposite directions.
const AGGRO_RANGE_M: f64 = 13.0;
/// The bot moves until it is this far outside a danger zone.
const DODGE_MARGIN_M: f64 = 0.5;
/// Within this distance of a danger zone, the bot waits for the attack to land.
const DODGE_WAIT_M: f64 = 1.6;
/// How long the bot takes to react to a new danger zone.
const REACTION_TIME_S: f64 = 0.25;
/// The bot dashes when it is this far inside a danger zone.
const DASH_DEPTH_M: f64 = 1.4;
/// How far from the leader the other bots walk.
const FOLLOW_DISTANCE_M: f64 = 1.8;
/// The bot drinks a potion below this fraction of its health.
const DRINK_BELOW_HEALTH: f32 = 0.42;
/// The bot casts a nova when at least this many enemies are in range.
const NOVA_MIN_ENEMIES: usize = 3;
/// The bot fires bolts at enemies further away than this.
const BOLT_MIN_RANGE_M: f64 = 4.5;

pub(super) struct ArpgBot {
    player: usize,
    /// The direction of the current dodge, and the time at which it ends.
    dodge_direction: DVec2,
    dodge_until_s: f64,
}

impl ArpgBot {
    fn fight(&self, rules: &ArpgRules, leader: DVec2) -> Option<Command> {
        let round = &rules.ticks.now;
        let hero = &round.heroes[self.player];
        let position = round.heroes[self.player].position();
        let current_target = match hero.order {
            Some(Order::Attack(index)) => Some((index, &round.enemies[index])),
            _ => None,
        };
        let is_candidate =
            |it: &Enemy| it.is_awake() && it.position().distance(leader) < AGGRO_RANGE_M;
        let (index, target_enemy) =
            current_target.or_else(|| round.nearest_enemy(position, is_candidate))?;
        let is_near =
            |it: &&Enemy| it.is_awake() && it.surface_distance_m(position) < 0.7 * NOVA.radius_m;
        let has_line_of_fire = target_enemy.surface_distance_m(position) > BOLT_MIN_RANGE_M
            && rules.grid.is_clear(position, target_enemy.position());
        Some(Command {
            order: Some(Order::Attack(index)),
            aim: Some(target_enemy.position() - position),
            bolt: has_line_of_fire && hero.mana > HeroAction::Nova.mana() + HeroAction::Bolt.mana(),
            press: (round.enemies.iter().filter(is_near).count() >= NOVA_MIN_ENEMIES)
                .then_some(HeroAction::Nova),
            ..Command::default()
        })
    }

    /// Leaves any danger zone, then fires bolts from its edge until the attack has landed.
    fn dodge(&mut self, rules: &ArpgRules, hero: &Hero) -> Option<Command> {
        let round = &rules.ticks.now;
        let position = hero.position();
        let seen = || round.danger_zones().filter(|it| round.time_s - it.since_s > REACTION_TIME_S);
        let danger_depth_m = |position: DVec2| {
            seen().map(|it| it.radius_m - it.position.distance(position)).fold(f64::MIN, f64::max)
        };
        if danger_depth_m(position) < -DODGE_WAIT_M {
            return None;
        }
        if danger_depth_m(position) > -DODGE_MARGIN_M && round.time_s >= self.dodge_until_s {
            let directions =
                (0..12).map(|step| DVec2::from_angle(f64::from(step * 30).to_radians()));
            let open = directions
                .filter(|direction| rules.grid.is_clear(position, position + *direction * 2.0));
            let direction = open.min_by(|a, b| {
                danger_depth_m(position + *a * 2.0).total_cmp(&danger_depth_m(position + *b * 2.0))
            })?;
            self.dodge_direction = direction;
            self.dodge_until_s = round.time_s + REACTION_TIME_S;
        }
        if round.time_s < self.dodge_until_s {
            let press = (danger_depth_m(position) > DASH_DEPTH_M).then_some(HeroAction::Dash);
            return Some(Command { movement: self.dodge_direction, press, ..Command::default() });
        }
        Some(Command { order: Some(Order::MoveTo(position)), bolt: true, ..Command::default() })
    }

    /// Where to walk: to loot in the leader's room, or else to the objective. The other bots only
    /// follow the leader. With their own paths they could take different bridges, and the tether
    /// would then hold them in a deadlock.
    fn destination(&self, rules: &ArpgRules, leader: DVec2) -> DVec2 {
        let round = &rules.ticks.now;
        if round.heroes[..self.player].iter().any(Hero::is_alive) {
            return leader + DVec2::from_angle(self.player as f64 * 2.1) * FOLLOW_DISTANCE_M;
        }
        let room = rules.layout.rooms.iter().find(|room| room.floor.contains(leader, 0.0));
        let wants =
            |item| item != Item::Potion || round.heroes[self.player].potions < Hero::MAX_POTIONS;
        let pickups =
            round.pickups.iter().filter(|pickup| wants(pickup.item)).map(|pickup| pickup.position);
        let chests = round.containers.iter().filter(|it| it.is_chest && it.opened_at_s.is_none());
        let loot = pickups.chain(chests.map(|chest| chest.position));
        let near =
            loot.filter(|position| room.is_some_and(|room| room.floor.contains(*position, 0.0)));
        let nearest = near.min_by(|a, b| a.distance(leader).total_cmp(&b.distance(leader)));
        nearest.unwrap_or_else(|| round.objective(&rules.layout))
    }
}

impl Bot<ArpgRules> for ArpgBot {
    fn new(_: &ArpgRules, player: usize) -> Self {
        Self { player, dodge_direction: DVec2::ZERO, dodge_until_s: 0.0 }
    }

    fn command(&mut self, rules: &ArpgRules) -> Command {
        let round = &rules.ticks.now;
        let hero = &round.heroes[self.player];
        let Some(leader) = round.living_heroes().next().map(Hero::position) else {
            return Command::default();
        };
        let command = self.dodge(rules, hero).or_else(|| self.fight(rules, leader));
        let walk = || Command {
            order: Some(Order::MoveTo(self.destination(rules, leader))),
            ..Command::default()
        };
        Command {
            drink: hero.health.fraction() < DRINK_BELOW_HEALTH,
            ..command.unwrap_or_else(walk)
        }
    }
}
