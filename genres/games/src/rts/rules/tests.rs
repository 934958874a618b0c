use glam::{DVec2, Vec3Swizzles, dvec2};

use super::*;

fn war(players: usize, units: usize, melee: bool) -> War {
    let mut setup = Setup::new(players, 3);
    setup.options.insert(UNITS.into(), units.to_string());
    War::new(&if melee { setup.with_switch(MELEE) } else { setup }).unwrap()
}

/// Gives the first of two players one command, and lets `seconds` pass.
fn play(war: &mut War, command: Command, seconds: u32, mut each: impl FnMut(&War)) {
    let mut commands = [command, Command::default()];
    for _ in 0..seconds * War::TICK_HZ {
        war.tick(&commands);
        commands[0] = Command::default();
        each(war);
    }
}

fn everybody(order: Order) -> Command {
    Command { select: Some(Selection::Everybody), order: Some(order), ..Command::default() }
}

#[test]
fn every_well_and_base_can_be_walked_to_on_any_island() {
    for seed in 0..6 {
        let war = War::new(&Setup::new(4, seed)).unwrap();
        let (round, mut field) = (war.round(), crate::kit::grid::FlowField::new(&war.grid));
        field.lead_to(&war.grid, [round.sides[0].rally]);
        let bases = (0..4).map(|side| round.base(side).at);
        for at in round.wells.iter().map(|well| well.at.xz()).chain(bases.map(|at| at.xz())) {
            let beside = war.grid.nearest_open(at).unwrap();
            assert!(beside.distance(at) < 8.0 && field.distance_m(&war.grid, beside).is_some());
        }
    }
}

#[test]
fn an_army_goes_round_a_lake_and_comes_to_rest_on_the_far_shore() {
    let (mut war, near, far) = (war(2, 48, false), dvec2(-53.0, 0.0), dvec2(-15.0, 0.0));
    assert!(!war.grid.is_clear(near, far));
    for goal in [near, far] {
        play(&mut war, everybody(Order::Move(goal)), 24, |war| {
            assert!(war.round().troops(0).all(|unit| war.grid.is_open(unit.at.xz())));
        });
        for unit in war.round().troops(0) {
            assert!(unit.at.xz().distance(goal) < 13.0 && unit.plan.is_none(), "{unit:?}");
        }
    }
}

#[test]
fn a_squad_is_paid_for_built_and_sent_to_the_rally_point() {
    let (mut war, rally) = (war(2, 0, false), dvec2(-44.0, 20.0));
    let order = Some(Order::Move(rally));
    play(&mut war, Command { build: Some(Kind::Tank), order, ..Command::default() }, 15, |_| {});
    // 300 at first, less 150, and 18 a second.
    assert!((war.round().sides[0].ore - 420.0).abs() < 1e-6);
    let tanks: Vec<_> =
        war.round().troops(0).map(|it| (it.kind, it.at.xz().distance(rally) < 6.0)).collect();
    assert_eq!(tanks, [(Kind::Tank, true); 2]);
}

#[test]
fn a_well_that_is_stood_at_adds_to_the_income() {
    let mut war = war(2, 8, false);
    play(&mut war, everybody(Order::Advance(dvec2(-67.0, 0.0))), 16, |_| {});
    assert_eq!(
        war.round().sides.iter().map(|side| side.income()).collect::<Vec<_>>(),
        [24.0, 18.0]
    );
}

#[test]
fn an_attack_on_a_base_passes_its_towers_by_and_ends_the_war() {
    let mut war = war(2, 300, false);
    let slots = war.round().slots(1);
    war.ticks.now.units[slots.start + 3..slots.end].fill(Unit::vacant(1));
    play(&mut war, everybody(Order::Attack(slots.start)), 70, |_| {});
    assert_eq!([0, 1].map(|side| war.outcome(side)), [Outcome::Won, Outcome::Lost]);
    war.restart();
    assert_eq!((war.outcome(1), war.round().troops(1).count()), (Outcome::Running, 150));
}

#[test]
fn commands_that_make_no_sense_do_nothing() {
    let mut war = war(2, 48, false);
    for order in [Order::Move(DVec2::NAN), Order::Attack(usize::MAX), Order::Attack(0)] {
        play(&mut war, Command { build: Some(Kind::Base), ..everybody(order) }, 1, |_| {});
        let side = &war.round().sides[0];
        assert!(side.ordered.is_none() && side.queue.is_empty());
    }
}

/// The benchmark's claim rests on this.
#[test]
fn in_a_melee_of_any_size_the_units_are_there_and_fight_for_two_seconds() {
    for units in [1_000, 10_000] {
        let mut war = war(2, units, true);
        let troops = |war: &War| war.round().units.iter().filter(|it| it.is_troop()).count();
        assert_eq!(troops(&war), units);
        play(&mut war, Command::default(), 2, |_| {});
        let fired = war.round().units.iter().filter(|unit| unit.fired_s > 0.0).count();
        assert!(
            fired * 100 >= units * 95 && troops(&war) * 100 >= units * 80,
            "{fired}, {}",
            troops(&war)
        );
    }
}
