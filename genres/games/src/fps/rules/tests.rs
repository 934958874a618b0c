//! Tests of the rules, with scripted commands.

use glam::{DVec2, DVec3, dvec3};
use sightline_camera::math::Angles;
use sightline_sim::level::Marker;
use sightline_sim::tick::{Outcome, Rules, Setup};

use super::{Command, FpsRules, Round, Soldier, WeaponAction};

/// A deathmatch in the play phase, with two soldiers at these positions.
fn duel(positions: [DVec3; 2]) -> FpsRules {
    let mut rules = FpsRules::new(&Setup::new(2, 1)).unwrap();
    let soldiers = positions
        .map(|at| Soldier::new(&rules.layout.physics, &Marker::new("spawn", at, 0.0), 0.0));
    rules.ticks.now.soldiers.copy_from_slice(&soldiers);
    hold(&mut rules, [Command::default(); 2], 200);
    rules
}

fn hold(rules: &mut FpsRules, commands: [Command; 2], ticks: u32) -> &Round {
    for _ in 0..ticks {
        rules.tick(&commands);
    }
    &rules.ticks.now
}

/// The first soldier fires the scoped weapon once at `point`, while the second sends `other`.
fn snipe(rules: &mut FpsRules, point: DVec3, other: Command) -> Soldier {
    let Angles { yaw_deg, pitch_deg } = Angles::toward(point - rules.ticks.now.soldiers[0].eye());
    let aim = Command {
        aim_deg: Some(DVec2::new(yaw_deg, pitch_deg)),
        sights: true,
        ..Command::default()
    };
    hold(rules, [Command { swap: rules.ticks.now.soldiers[0].weapons.held == 0, ..aim }, other], 1);
    hold(rules, [aim, other], 60);
    hold(rules, [Command { pull: true, ..aim }, other], 1).soldiers[1]
}

/// Either side of the low wall that stands 13 m north of the middle.
const ACROSS_COVER: [DVec3; 2] = [dvec3(0.0, 0.0, -8.0), dvec3(0.0, 0.0, -14.2)];

#[test]
fn crouching_behind_cover_is_safe_and_a_headshot_kills() {
    let mut rules = duel(ACROSS_COVER);
    let head = ACROSS_COVER[1].with_y(1.65);
    let crouch = Command { crouch: true, ..Command::default() };
    assert!(snipe(&mut rules, head, crouch).health.is_full());
    assert!(snipe(&mut rules, head.with_y(1.0), crouch).health.is_full());
    assert_eq!(snipe(&mut rules, head.with_y(1.4), Command::default()).health.current(), 30.0);
    assert!(!snipe(&mut rules, head, Command::default()).is_alive());

    let round = hold(&mut rules, [Command::default(); 2], 181);
    let [first, second] = [round.soldiers[0], round.soldiers[1]];
    assert_eq!((first.kills, second.life, second.health.is_full()), (1, 1, true));
    assert!(second.feet().distance(first.feet()) > 19.0);
}

#[test]
fn a_cell_damages_nearby_soldiers_and_a_suicide_scores_nothing() {
    let mut rules = duel(ACROSS_COVER);
    let cell = rules.ticks.now.cells[0].at;
    rules.ticks.now.soldiers[0] =
        Soldier::new(&rules.layout.physics, &Marker::new("spawn", cell + DVec3::X * 1.5, 0.0), 0.0);
    rules.ticks.now.soldiers[0].health.hurt(60.0, rules.ticks.now.time_s);
    snipe(&mut rules, cell + DVec3::Y * 0.6, Command::default());
    let round = &rules.ticks.now;
    assert_eq!((round.soldiers[0].is_alive(), round.soldiers[0].kills), (false, 0));
    assert_eq!(round.intact_cells().count(), round.cells.len() - 1);
}

#[test]
fn an_empty_rifle_reloads_itself() {
    let mut rules = duel(ACROSS_COVER);
    let fire = [Command { trigger: true, aim_deg: Some(DVec2::Y * 80.0), ..Command::default() }; 2];
    // Thirty shots, seven ticks apart.
    let weapons = hold(&mut rules, fire, 30 * 7 + 2).soldiers[0].weapons;
    assert_eq!((weapons.ammo(), weapons.action), (0, WeaponAction::Reloading));
    assert_eq!(hold(&mut rules, [Command::default(); 2], 90).soldiers[0].weapons.ammo(), 30);
}

#[test]
fn a_command_with_non_finite_numbers_is_ignored() {
    let mut rules = duel(ACROSS_COVER);
    let before = rules.ticks.now.soldiers[0];
    let invalid =
        Command { movement: DVec2::NAN, aim_deg: Some(DVec2::INFINITY), ..Command::default() };
    let after = hold(&mut rules, [invalid; 2], 5).soldiers[0];
    assert_eq!((after.feet(), after.aim), (before.feet(), before.aim));
}

#[test]
fn a_tied_deathmatch_goes_on_until_someone_is_ahead() {
    let mut rules = duel(ACROSS_COVER);
    hold(&mut rules, [Command::default(); 2], 185 * 60);
    assert_eq!(rules.outcome(0), Outcome::Running);
    snipe(&mut rules, ACROSS_COVER[1].with_y(1.65), Command::default());
    hold(&mut rules, [Command::default(); 2], 61);
    assert_eq!([0, 1].map(|player| rules.outcome(player)), [Outcome::Won, Outcome::Lost]);
}

#[test]
fn every_waypoint_leads_to_every_other() {
    let waypoints = FpsRules::new(&Setup::new(1, 0)).unwrap().layout.waypoints;
    let count = waypoints.points().len();
    for (from, goal) in (0..count * count).map(|pair| (pair / count, pair % count)) {
        let path = std::iter::successors(Some(from), |&at| waypoints.next_waypoint(at, goal));
        assert_eq!(path.take(count).last(), Some(goal), "from {}", waypoints.points()[from]);
    }
}
