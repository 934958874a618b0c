//! The rules, one at a time, with every hero in the test's hands.

use glam::DVec2;

use super::*;

const EMBER_HERO: usize = 1;

fn siege() -> Siege {
    let mut siege = Siege::new(&Setup::new(1, 0)).unwrap();
    siege.people = HEROES;
    siege.ticks = Ticks::new(Round::new(&siege.vale, 0));
    siege
}

fn place(siege: &mut Siege, slot: usize, at: DVec2) {
    let Unit { kind, team, lane, .. } = siege.ticks.now.units[slot];
    siege.ticks.now.units[slot] = Unit::new(kind, team, lane, at, 0.0);
}

/// Gives the first hero one command, and lets time pass.
fn play(siege: &mut Siege, mut command: Command, seconds: f64) -> &Round {
    for _ in 0..(seconds * 30.0).round() as u32 {
        let mut commands = [Command::default(); HEROES];
        commands[0] = std::mem::take(&mut command);
        siege.tick(&commands);
    }
    &siege.ticks.now
}

fn ordered(order: Order) -> Command {
    Command { order: Some(order), ..Command::default() }
}

#[test]
fn one_click_takes_a_hero_round_anything_and_stops_them_there() {
    let mut siege = siege();
    for thicket in siege.vale.thickets.clone() {
        siege.restart();
        let across = DVec2::X * (thicket.radius_m + 0.9);
        place(&mut siege, 0, thicket.center - across);
        let hero = play(&mut siege, ordered(Order::Go(thicket.center + across)), 2.9).units[0];
        assert!(hero.at().distance(thicket.center + across) < 0.2, "{thicket:?}: {}", hero.at());
        assert_eq!(hero.walker.velocity.length(), 0.0);
    }
}

#[test]
fn a_lance_harms_once_all_on_its_line_and_then_must_cool() {
    let mut siege = siege();
    for (slot, at) in [(0, (-6.0, -6.0)), (1, (0.0, 0.0)), (3, (2.0, 2.0)), (5, (2.5, -0.5))] {
        place(&mut siege, slot, at.into());
    }
    let lance = Command { casts: [Some(DVec2::ZERO), None], ..Command::default() };
    for _ in 0..2 {
        let round = play(&mut siege, lance, 1.0);
        assert_eq!([1, 3, 5].map(|slot| round.units[slot].health.left()), [515.0, 515.0, 600.0]);
    }
}

#[test]
fn a_star_lands_late_and_no_further_than_its_range() {
    let mut siege = siege();
    place(&mut siege, 0, DVec2::splat(-7.0));
    place(&mut siege, EMBER_HERO, DVec2::splat(1.0));
    let star = Command { casts: [None, Some(DVec2::splat(30.0))], ..Command::default() };
    assert!(play(&mut siege, star, 0.7).units[EMBER_HERO].health.is_full());
    assert_eq!(play(&mut siege, Command::default(), 0.5).units[EMBER_HERO].health.left(), 465.0);
}

#[test]
fn structures_fall_in_order_and_the_core_decides_the_match() {
    let mut siege = siege();
    let (outer, core) = (Round::tower(Team::Ember, 1), Round::core(Team::Ember));
    for falls in [outer, outer + 1, core] {
        assert_eq!(siege.outcome(0), Outcome::Running);
        for slot in [core, outer + 1, outer] {
            siege.ticks.now.harm(slot, 1e9, 0);
            assert_eq!(siege.ticks.now.units[slot].is_alive(), slot > falls);
        }
    }
    assert_eq!([0, 1].map(|player| siege.outcome(player)), [Outcome::Won, Outcome::Lost]);
}

#[test]
fn a_tower_kills_a_lone_hero_who_comes_back_at_the_fountain() {
    let mut siege = siege();
    let tower = Round::tower(Team::Ember, 0);
    let beside = siege.ticks.now.units[tower].at() + DVec2::X * -3.0;
    place(&mut siege, 0, beside);
    siege.ticks.now.units[0].health.hurt(400.0, 0.0);
    assert_eq!(play(&mut siege, Command::default(), 3.0).heroes[0].killer, Some(tower));
    assert!(!play(&mut siege, Command::default(), 6.0).units[0].is_alive());
    let hero = play(&mut siege, Command::default(), 1.5).units[0];
    assert!(hero.health.is_full() && hero.at() == siege.vale.side(Team::Azure).fountain);
}

#[test]
fn orders_that_make_no_sense_are_ignored() {
    let mut siege = siege();
    let start = siege.ticks.now.units[0].at();
    for order in [Order::Attack(usize::MAX), Order::Attack(2), Order::Go(DVec2::NAN)] {
        let command = Command { order: Some(order), casts: [Some(DVec2::MAX), Some(DVec2::NAN)] };
        assert_eq!(play(&mut siege, command, 0.5).units[0].at(), start);
    }
}
