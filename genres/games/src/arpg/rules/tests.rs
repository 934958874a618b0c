//! The rules, tick by tick.

use glam::{DVec2, dvec2};
use sightline_sim::tick::{Command as _, Outcome, Rules, Setup};

use super::*;
use crate::arpg::dungeon::Purpose;
use crate::kit::grid::FlowField;
use crate::kit::steering::Ground;
use crate::kit::walker::Walker;

/// A dungeon with nobody in it but the heroes and the king.
fn emptied(players: usize) -> Delve {
    let mut delve = Delve::new(&Setup::new(players, 1)).unwrap();
    delve.ticks.now.monsters.retain(|it| it.kind == Kind::King);
    delve
}

fn run(delve: &mut Delve, commands: &[Command], seconds: f64) {
    let mut commands = commands.to_vec();
    for _ in 0..(seconds / Delve::TICK_S).round() as u32 {
        delve.tick(&commands);
        commands.iter_mut().for_each(Command::clear_presses);
    }
}

fn go(to: DVec2) -> Command {
    Command { order: Some(Order::Go(to)), ..Command::default() }
}

fn place(delve: &mut Delve, player: usize, at: DVec2) {
    delve.ticks.now.heroes[player].walker = Walker::on_floor(Ground::from_flat(at), 0.0);
}

#[test]
fn every_room_of_every_seed_can_be_reached_but_the_kings() {
    for seed in 0..24 {
        let plan = Plan::new(seed);
        let mut grid = terrain::survey(&plan);
        grid.set_open(plan.gate.center, plan.gate.half, false);
        let mut field = FlowField::new(&grid);
        field.lead_to(&grid, [plan.entry().floor.center]);
        for room in &plan.rooms {
            let is_reached = field.distance_m(&grid, room.floor.corner(DVec2::ONE, 1.0)).is_some();
            assert_eq!(is_reached, room.purpose != Purpose::Throne, "seed {seed}, {room:?}");
        }
        let vaults = plan.rooms.iter().filter(|room| room.purpose == Purpose::Vault);
        assert_eq!(vaults.count(), VAULTS);
        assert!(plan == Plan::new(seed) && plan != Plan::new(seed + 1));
    }
}

#[test]
fn one_click_leads_through_doors_to_a_far_room_and_the_stick_cancels_it() {
    let mut delve = emptied(1);
    let goal = delve.plan.rooms[7].floor.corner(DVec2::ONE, 1.2);
    run(&mut delve, &[go(goal)], 30.0);
    let hero = delve.ticks.now.heroes[0];
    assert!(hero.at().distance(goal) < 0.2 && hero.order.is_none(), "{}", hero.at());

    run(&mut delve, &[go(DVec2::ZERO)], 0.1);
    run(&mut delve, &[Command { movement: DVec2::X, ..Command::default() }], 0.1);
    assert_eq!(delve.ticks.now.heroes[0].order, None);
}

#[test]
fn a_dash_does_not_skid() {
    let mut delve = emptied(1);
    let start = delve.ticks.now.heroes[0].at();
    let dash = Command { press: Some(Deed::Dash), aim: Some(DVec2::ONE), ..Command::default() };
    run(&mut delve, &[dash], 1.0);
    // 18 m/s for 0.25 s, and 6.2² ÷ (2 × 42) to stop, give or take a tick.
    assert!((delve.ticks.now.heroes[0].at().distance(start) - 4.96).abs() < 0.35);
}

#[test]
fn the_tether_holds_a_runner_whose_friend_stands_still() {
    let mut delve = emptied(2);
    let (start, goal) = (delve.ticks.now.heroes[1].at(), delve.plan.rooms[7].floor.center);
    let runner = Command { press: Some(Deed::Dash), ..go(goal) };
    for _ in 0..8 {
        run(&mut delve, &[runner, Command::default()], 1.5);
        assert!(delve.ticks.now.heroes[0].at().distance(start) < 18.05);
    }
    assert!(delve.ticks.now.heroes[0].at().distance(start) > 17.5);
    assert!(delve.ticks.now.heroes[1].at().distance(start) < 1.0);
}

#[test]
fn the_gate_takes_three_seals_and_the_king_waits_for_the_whole_party() {
    let mut delve = emptied(2);
    let (gate, middle) = (delve.plan.gate.center, delve.plan.throne_room().floor.center);
    let outside = gate + (gate - middle).normalize() * 2.0;
    place(&mut delve, 0, outside);
    place(&mut delve, 1, outside + (gate - middle).normalize() * 2.0);
    let is_in =
        |delve: &Delve| delve.plan.throne_room().floor.holds(delve.ticks.now.heroes[0].at(), 0.0);
    for (seals, enters) in [(2, false), (3, true)] {
        delve.ticks.now.seals = seals;
        run(&mut delve, &[go(middle), Command::default()], 3.0);
        assert_eq!(is_in(&delve), enters);
    }
    assert_eq!(delve.ticks.now.chapter, Chapter::GateOpen);
    run(&mut delve, &[Command::default(), go(middle)], 2.0);
    assert_eq!(delve.ticks.now.chapter, Chapter::Showdown);
    assert!(!delve.grid.is_open(gate));
}

#[test]
fn a_fallen_hero_rises_beside_a_friend_and_the_last_to_fall_loses() {
    let mut delve = emptied(2);
    let friend = delve.plan.entry().floor.center + 4.0;
    place(&mut delve, 1, friend);
    let at = delve.ticks.now.heroes[0].at();
    delve.ticks.now.blast(at, 1.0, 1000.0);
    run(&mut delve, &[Command::default(); 2], 7.9);
    assert!(!delve.ticks.now.heroes[0].stands() && delve.outcome(0) == Outcome::Running);
    run(&mut delve, &[Command::default(); 2], 0.2);
    assert!(delve.ticks.now.heroes[0].stands());
    assert!(delve.ticks.now.heroes[0].at().distance(friend) < 1.5);

    delve.ticks.now.blast(friend, 3.0, 1000.0);
    run(&mut delve, &[Command::default(); 2], 0.1);
    assert_eq!(delve.outcome(0), Outcome::Lost);
}

#[test]
fn a_hero_who_stands_in_a_pack_is_killed() {
    let mut delve = Delve::new(&Setup::new(1, 1)).unwrap();
    let at = delve.plan.rooms[1].floor.center + 3.0;
    place(&mut delve, 0, at);
    run(&mut delve, &[Command::default()], 15.0);
    assert_eq!(delve.outcome(0), Outcome::Lost);
}

#[test]
fn an_edited_recording_breaks_nothing() {
    let mut delve = emptied(1);
    for odd in [f64::NAN, f64::INFINITY, -1e300] {
        let odd = dvec2(odd, 1.0);
        for order in [Order::Go(odd), Order::Hunt(usize::MAX)] {
            let (order, aim, press) = (Some(order), Some(odd), Some(Deed::Down));
            run(
                &mut delve,
                &[Command { movement: odd, order, aim, press, bolt: true, ..go(odd) }],
                0.5,
            );
        }
        let hero = delve.ticks.now.heroes[0];
        assert!(delve.grid.is_open(hero.at()) && hero.deed != Deed::Down, "{hero:?}");
    }
}
