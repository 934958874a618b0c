//! Tests of the rules.

use glam::{DVec2, Vec3Swizzles, dvec2};

use super::*;

fn new_rules(players: usize, units: usize, melee: bool) -> RtsRules {
    let mut setup = Setup::new(players, 3);
    setup.options.insert(UNITS_OPTION.into(), units.to_string());
    RtsRules::new(&if melee { setup.with_switch(MELEE_OPTION) } else { setup }).unwrap()
}

/// Gives the first of two players one command, and runs for `seconds`. `each` runs after every
/// tick.
fn play(rules: &mut RtsRules, command: Command, seconds: u32, mut each: impl FnMut(&RtsRules)) {
    let mut commands = [command, Command::default()];
    for _ in 0..seconds * RtsRules::TICK_HZ {
        rules.tick(&commands);
        commands[0] = Command::default();
        each(rules);
    }
}

fn order_all(order: Order) -> Command {
    Command { select: Some(Selection::Everybody), order: Some(order), ..Command::default() }
}

#[test]
fn every_well_and_base_can_be_walked_to_on_any_island() {
    for seed in 0..6 {
        let rules = RtsRules::new(&Setup::new(4, seed)).unwrap();
        let round = rules.round();
        let mut field = crate::kit::grid::FlowField::new(&rules.grid);
        field.compute(&rules.grid, [round.sides[0].rally]);
        let bases = (0..4).map(|side| round.base(side).position);
        for position in round
            .wells
            .iter()
            .map(|well| well.position.xz())
            .chain(bases.map(|position| position.xz()))
        {
            let beside = rules.grid.nearest_open(position).unwrap();
            assert!(
                beside.distance(position) < 8.0 && field.distance_m(&rules.grid, beside).is_some()
            );
        }
    }
}

#[test]
fn an_army_goes_round_a_lake_and_comes_to_rest_on_the_far_shore() {
    let mut rules = new_rules(2, 48, false);
    let near = dvec2(-53.0, 0.0);
    let far = dvec2(-15.0, 0.0);
    assert!(!rules.grid.is_clear(near, far));
    for goal in [near, far] {
        play(&mut rules, order_all(Order::Move(goal)), 24, |rules| {
            assert!(rules.round().troops(0).all(|unit| rules.grid.is_open(unit.position.xz())));
        });
        for unit in rules.round().troops(0) {
            assert!(
                unit.position.xz().distance(goal) < 13.0 && unit.group_order.is_none(),
                "{unit:?}"
            );
        }
    }
}

#[test]
fn a_squad_is_paid_for_built_and_sent_to_the_rally_point() {
    let mut rules = new_rules(2, 0, false);
    let rally = dvec2(-44.0, 20.0);
    let order = Some(Order::Move(rally));
    play(
        &mut rules,
        Command { build: Some(UnitKind::Tank), order, ..Command::default() },
        15,
        |_| {},
    );
    // 300 at first, less 150, and 18 a second.
    assert!((rules.round().sides[0].ore - 420.0).abs() < 1e-6);
    let tanks: Vec<_> = rules
        .round()
        .troops(0)
        .map(|it| (it.kind, it.position.xz().distance(rally) < 6.0))
        .collect();
    assert_eq!(tanks, [(UnitKind::Tank, true); 2]);
}

#[test]
fn a_captured_well_adds_to_the_income() {
    let mut rules = new_rules(2, 8, false);
    play(&mut rules, order_all(Order::AttackMove(dvec2(-67.0, 0.0))), 16, |_| {});
    assert_eq!(
        rules.round().sides.iter().map(|side| side.income()).collect::<Vec<_>>(),
        [24.0, 18.0]
    );
}

#[test]
fn an_attack_on_a_base_ignores_its_towers_and_wins() {
    let mut rules = new_rules(2, 300, false);
    let slots = rules.round().slots(1);
    rules.ticks.now.units[slots.start + 3..slots.end].fill(Unit::vacant(1));
    play(&mut rules, order_all(Order::Attack(slots.start)), 70, |_| {});
    assert_eq!([0, 1].map(|side| rules.outcome(side)), [Outcome::Won, Outcome::Lost]);
    rules.restart();
    assert_eq!((rules.outcome(1), rules.round().troops(1).count()), (Outcome::Running, 150));
}

#[test]
fn invalid_commands_do_nothing() {
    let mut rules = new_rules(2, 48, false);
    for order in [Order::Move(DVec2::NAN), Order::Attack(usize::MAX), Order::Attack(0)] {
        play(&mut rules, Command { build: Some(UnitKind::Base), ..order_all(order) }, 1, |_| {});
        let side = &rules.round().sides[0];
        assert!(side.last_order.is_none() && side.queue.is_empty());
    }
}

/// The benchmark assumes this.
#[test]
fn in_a_melee_of_any_size_the_units_are_there_and_fight_for_two_seconds() {
    for units in [1_000, 10_000] {
        let mut rules = new_rules(2, units, true);
        let troops =
            |rules: &RtsRules| rules.round().units.iter().filter(|it| it.is_troop()).count();
        assert_eq!(troops(&rules), units);
        play(&mut rules, Command::default(), 2, |_| {});
        let fired = rules.round().units.iter().filter(|unit| unit.fired_s > 0.0).count();
        assert!(
            fired * 100 >= units * 95 && troops(&rules) * 100 >= units * 80,
            "{fired}, {}",
            troops(&rules)
        );
    }
}
