//! Tests of the rules. The tests control every hero.

use glam::DVec2;

use super::*;

const EMBER_HERO: usize = 1;

fn new_rules() -> MobaRules {
    let mut rules = MobaRules::new(&Setup::new(1, 0)).unwrap();
    rules.player_count = HERO_COUNT;
    rules.ticks = TickBuffer::new(Round::new(&rules.layout, 0));
    rules
}

fn place(rules: &mut MobaRules, slot: usize, position: DVec2) {
    let Unit { kind, team, lane, .. } = rules.ticks.now.units[slot];
    rules.ticks.now.units[slot] = Unit::new(kind, team, lane, position, 0.0);
}

/// Gives the first hero one command, and runs the simulation.
fn play(rules: &mut MobaRules, mut command: Command, seconds: f64) -> &Round {
    for _ in 0..(seconds * 30.0).round() as u32 {
        let mut commands = [Command::default(); HERO_COUNT];
        commands[0] = std::mem::take(&mut command);
        rules.tick(&commands);
    }
    &rules.ticks.now
}

fn ordered(order: Order) -> Command {
    Command { order: Some(order), ..Command::default() }
}

#[test]
fn one_click_takes_a_hero_round_anything_and_stops_them_there() {
    let mut rules = new_rules();
    for thicket in rules.layout.thickets.clone() {
        rules.restart();
        let across = DVec2::X * (thicket.radius_m + 0.9);
        place(&mut rules, 0, thicket.center - across);
        let hero = play(&mut rules, ordered(Order::MoveTo(thicket.center + across)), 2.9).units[0];
        assert!(
            hero.position().distance(thicket.center + across) < 0.2,
            "{thicket:?}: {}",
            hero.position()
        );
        assert_eq!(hero.walker.velocity.length(), 0.0);
    }
}

#[test]
fn a_lance_hits_each_enemy_on_its_line_once_and_has_a_cooldown() {
    let mut rules = new_rules();
    for (slot, position) in [(0, (-6.0, -6.0)), (1, (0.0, 0.0)), (3, (2.0, 2.0)), (5, (2.5, -0.5))]
    {
        place(&mut rules, slot, position.into());
    }
    let lance = Command { casts: [Some(DVec2::ZERO), None], ..Command::default() };
    for _ in 0..2 {
        let round = play(&mut rules, lance, 1.0);
        assert_eq!([1, 3, 5].map(|slot| round.units[slot].health.current()), [515.0, 515.0, 600.0]);
    }
}

#[test]
fn starfall_lands_after_a_delay_and_within_its_range() {
    let mut rules = new_rules();
    place(&mut rules, 0, DVec2::splat(-7.0));
    place(&mut rules, EMBER_HERO, DVec2::splat(1.0));
    let star = Command { casts: [None, Some(DVec2::splat(30.0))], ..Command::default() };
    assert!(play(&mut rules, star, 0.7).units[EMBER_HERO].health.is_full());
    assert_eq!(play(&mut rules, Command::default(), 0.5).units[EMBER_HERO].health.current(), 465.0);
}

#[test]
fn structures_fall_in_order_and_the_core_decides_the_match() {
    let mut rules = new_rules();
    let outer = Round::tower(Team::Ember, 1);
    let core = Round::core(Team::Ember);
    for falls in [outer, outer + 1, core] {
        assert_eq!(rules.outcome(0), Outcome::Running);
        for slot in [core, outer + 1, outer] {
            rules.ticks.now.apply_damage(slot, 1e9, 0);
            assert_eq!(rules.ticks.now.units[slot].is_alive(), slot > falls);
        }
    }
    assert_eq!([0, 1].map(|player| rules.outcome(player)), [Outcome::Won, Outcome::Lost]);
}

#[test]
fn a_tower_kills_a_lone_hero_who_comes_back_at_the_fountain() {
    let mut rules = new_rules();
    let tower = Round::tower(Team::Ember, 0);
    let beside = rules.ticks.now.units[tower].position() + DVec2::X * -3.0;
    place(&mut rules, 0, beside);
    rules.ticks.now.units[0].health.hurt(400.0, 0.0);
    assert_eq!(play(&mut rules, Command::default(), 3.0).heroes[0].killer, Some(tower));
    assert!(!play(&mut rules, Command::default(), 6.0).units[0].is_alive());
    let hero = play(&mut rules, Command::default(), 1.5).units[0];
    assert!(hero.health.is_full() && hero.position() == rules.layout.side(Team::Azure).fountain);
}

#[test]
fn invalid_orders_are_ignored() {
    let mut rules = new_rules();
    let start = rules.ticks.now.units[0].position();
    for order in [Order::Attack(usize::MAX), Order::Attack(2), Order::MoveTo(DVec2::NAN)] {
        let command = Command { order: Some(order), casts: [Some(DVec2::MAX), Some(DVec2::NAN)] };
        assert_eq!(play(&mut rules, command, 0.5).units[0].position(), start);
    }
}
