//! Tests of the rules.

use glam::{DVec2, dvec2};
use sightline_sim::tick::{Command as _, Outcome, Rules, Setup};

use super::*;
use crate::arpg::dungeon::RoomKind;
use crate::kit::grid::FlowField;
use crate::kit::steering::Ground;
use crate::kit::walker::Walker;

/// A dungeon with only the heroes and the king.
fn empty_dungeon(players: usize) -> ArpgRules {
    let mut rules = ArpgRules::new(&Setup::new(players, 1)).unwrap();
    rules.ticks.now.enemies.retain(|it| it.kind == EnemyKind::King);
    rules
}

fn run(rules: &mut ArpgRules, commands: &[Command], seconds: f64) {
    let mut commands = commands.to_vec();
    for _ in 0..(seconds / ArpgRules::TICK_S).round() as u32 {
        rules.tick(&commands);
        for command in &mut commands {
            command.clear_presses();
        }
    }
}

fn go(to: DVec2) -> Command {
    Command { order: Some(Order::MoveTo(to)), ..Command::default() }
}

fn place(rules: &mut ArpgRules, player: usize, position: DVec2) {
    rules.ticks.now.heroes[player].walker = Walker::on_floor(Ground::from_flat(position), 0.0);
}

#[test]
fn every_room_of_every_seed_can_be_reached_but_the_kings() {
    for seed in 0..24 {
        let layout = Layout::new(seed);
        let mut grid = navigation::build_grid(&layout);
        grid.set_open(layout.gate.center, layout.gate.half, false);
        let mut field = FlowField::new(&grid);
        field.compute(&grid, [layout.entry().floor.center]);
        for room in &layout.rooms {
            let is_reached = field.distance_m(&grid, room.floor.corner(DVec2::ONE, 1.0)).is_some();
            assert_eq!(is_reached, room.kind != RoomKind::Throne, "seed {seed}, {room:?}");
        }
        let vaults = layout.rooms.iter().filter(|room| room.kind == RoomKind::Vault);
        assert_eq!(vaults.count(), VAULT_COUNT);
        assert!(layout == Layout::new(seed) && layout != Layout::new(seed + 1));
    }
}

#[test]
fn one_click_leads_through_doors_to_a_far_room_and_the_stick_cancels_it() {
    let mut rules = empty_dungeon(1);
    let goal = rules.layout.rooms[7].floor.corner(DVec2::ONE, 1.2);
    run(&mut rules, &[go(goal)], 30.0);
    let hero = rules.ticks.now.heroes[0];
    assert!(hero.position().distance(goal) < 0.2 && hero.order.is_none(), "{}", hero.position());

    run(&mut rules, &[go(DVec2::ZERO)], 0.1);
    run(&mut rules, &[Command { movement: DVec2::X, ..Command::default() }], 0.1);
    assert_eq!(rules.ticks.now.heroes[0].order, None);
}

#[test]
fn a_dash_does_not_skid() {
    let mut rules = empty_dungeon(1);
    let start = rules.ticks.now.heroes[0].position();
    let dash =
        Command { press: Some(HeroAction::Dash), aim: Some(DVec2::ONE), ..Command::default() };
    run(&mut rules, &[dash], 1.0);
    // 18 m/s for 0.25 s, and 6.2² ÷ (2 × 42) to stop, give or take a tick.
    assert!((rules.ticks.now.heroes[0].position().distance(start) - 4.96).abs() < 0.35);
}

#[test]
fn the_tether_holds_a_runner_whose_friend_stands_still() {
    let mut rules = empty_dungeon(2);
    let start = rules.ticks.now.heroes[1].position();
    let goal = rules.layout.rooms[7].floor.center;
    let runner = Command { press: Some(HeroAction::Dash), ..go(goal) };
    for _ in 0..8 {
        run(&mut rules, &[runner, Command::default()], 1.5);
        assert!(rules.ticks.now.heroes[0].position().distance(start) < 18.05);
    }
    assert!(rules.ticks.now.heroes[0].position().distance(start) > 17.5);
    assert!(rules.ticks.now.heroes[1].position().distance(start) < 1.0);
}

#[test]
fn the_gate_takes_three_seals_and_the_king_waits_for_the_whole_party() {
    let mut rules = empty_dungeon(2);
    let gate = rules.layout.gate.center;
    let center = rules.layout.throne_room().floor.center;
    let outside = gate + (gate - center).normalize() * 2.0;
    place(&mut rules, 0, outside);
    place(&mut rules, 1, outside + (gate - center).normalize() * 2.0);
    let is_in = |rules: &ArpgRules| {
        rules.layout.throne_room().floor.contains(rules.ticks.now.heroes[0].position(), 0.0)
    };
    for (seals, enters) in [(2, false), (3, true)] {
        rules.ticks.now.seals = seals;
        run(&mut rules, &[go(center), Command::default()], 3.0);
        assert_eq!(is_in(&rules), enters);
    }
    assert_eq!(rules.ticks.now.phase, Phase::GateOpen);
    run(&mut rules, &[Command::default(), go(center)], 2.0);
    assert_eq!(rules.ticks.now.phase, Phase::BossFight);
    assert!(!rules.grid.is_open(gate));
}

#[test]
fn a_dead_hero_revives_beside_a_friend_and_the_last_death_loses() {
    let mut rules = empty_dungeon(2);
    let friend = rules.layout.entry().floor.center + 4.0;
    place(&mut rules, 1, friend);
    let position = rules.ticks.now.heroes[0].position();
    rules.ticks.now.damage_heroes_in_circle(position, 1.0, 1000.0);
    run(&mut rules, &[Command::default(); 2], 7.9);
    assert!(!rules.ticks.now.heroes[0].is_alive() && rules.outcome(0) == Outcome::Running);
    run(&mut rules, &[Command::default(); 2], 0.2);
    assert!(rules.ticks.now.heroes[0].is_alive());
    assert!(rules.ticks.now.heroes[0].position().distance(friend) < 1.5);

    rules.ticks.now.damage_heroes_in_circle(friend, 3.0, 1000.0);
    run(&mut rules, &[Command::default(); 2], 0.1);
    assert_eq!(rules.outcome(0), Outcome::Lost);
}

#[test]
fn a_hero_who_stands_in_a_pack_is_killed() {
    let mut rules = ArpgRules::new(&Setup::new(1, 1)).unwrap();
    let position = rules.layout.rooms[1].floor.center + 3.0;
    place(&mut rules, 0, position);
    run(&mut rules, &[Command::default()], 15.0);
    assert_eq!(rules.outcome(0), Outcome::Lost);
}

#[test]
fn invalid_commands_leave_the_hero_valid() {
    let mut rules = empty_dungeon(1);
    for invalid in [f64::NAN, f64::INFINITY, -1e300] {
        let invalid = dvec2(invalid, 1.0);
        for order in [Order::MoveTo(invalid), Order::Attack(usize::MAX)] {
            let order = Some(order);
            let aim = Some(invalid);
            let press = Some(HeroAction::Down);
            run(
                &mut rules,
                &[Command { movement: invalid, order, aim, press, bolt: true, ..go(invalid) }],
                0.5,
            );
        }
        let hero = rules.ticks.now.heroes[0];
        assert!(rules.grid.is_open(hero.position()) && hero.action != HeroAction::Down, "{hero:?}");
    }
}
