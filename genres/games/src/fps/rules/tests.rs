//! The rules, a few ticks at a time.

use glam::{DVec2, DVec3, dvec3};
use sightline_camera::math::Angles;
use sightline_sim::level::Marker;
use sightline_sim::tick::{Outcome, Rules, Setup};

use super::{Battle, Command, Round, Soldier, Task};

/// A deathmatch in play, with the two soldiers standing at these places.
fn duel(places: [DVec3; 2]) -> Battle {
    let mut battle = Battle::new(&Setup::new(2, 1)).unwrap();
    let soldiers =
        places.map(|at| Soldier::new(&battle.site.physics, &Marker::new("spawn", at, 0.0), 0.0));
    battle.ticks.now.soldiers.copy_from_slice(&soldiers);
    hold(&mut battle, [Command::default(); 2], 200);
    battle
}

fn hold(battle: &mut Battle, commands: [Command; 2], ticks: u32) -> &Round {
    (0..ticks).for_each(|_| battle.tick(&commands));
    &battle.ticks.now
}

/// The first soldier takes the scoped weapon, and fires once at `point` while the second does `other`.
fn snipe(battle: &mut Battle, point: DVec3, other: Command) -> Soldier {
    let Angles { yaw_deg, pitch_deg } = Angles::toward(point - battle.ticks.now.soldiers[0].eye());
    let aim = Command {
        aim_deg: Some(DVec2::new(yaw_deg, pitch_deg)),
        sights: true,
        ..Command::default()
    };
    hold(battle, [Command { swap: battle.ticks.now.soldiers[0].arms.held == 0, ..aim }, other], 1);
    hold(battle, [aim, other], 60);
    hold(battle, [Command { pull: true, ..aim }, other], 1).soldiers[1]
}

/// Either side of the low wall that stands 13 m north of the middle.
const ACROSS_COVER: [DVec3; 2] = [dvec3(0.0, 0.0, -8.0), dvec3(0.0, 0.0, -14.2)];

#[test]
fn cover_hides_whoever_crouches_and_a_head_above_it_is_fatal() {
    let mut battle = duel(ACROSS_COVER);
    let (head, crouch) =
        (ACROSS_COVER[1].with_y(1.65), Command { crouch: true, ..Command::default() });
    assert!(snipe(&mut battle, head, crouch).health.is_full());
    assert!(snipe(&mut battle, head.with_y(1.0), crouch).health.is_full());
    assert_eq!(snipe(&mut battle, head.with_y(1.4), Command::default()).health.left(), 30.0);
    assert!(!snipe(&mut battle, head, Command::default()).is_alive());

    let round = hold(&mut battle, [Command::default(); 2], 181);
    let [first, second] = [round.soldiers[0], round.soldiers[1]];
    assert_eq!((first.kills, second.life, second.health.is_full()), (1, 1, true));
    assert!(second.feet().distance(first.feet()) > 19.0);
}

#[test]
fn a_cell_harms_those_near_it_and_a_suicide_scores_nothing() {
    let mut battle = duel(ACROSS_COVER);
    let cell = battle.ticks.now.cells[0].at;
    battle.ticks.now.soldiers[0] =
        Soldier::new(&battle.site.physics, &Marker::new("spawn", cell + DVec3::X * 1.5, 0.0), 0.0);
    battle.ticks.now.soldiers[0].health.hurt(60.0, battle.ticks.now.time_s);
    snipe(&mut battle, cell + DVec3::Y * 0.6, Command::default());
    let round = &battle.ticks.now;
    assert_eq!((round.soldiers[0].is_alive(), round.soldiers[0].kills), (false, 0));
    assert_eq!(round.whole_cells().count(), round.cells.len() - 1);
}

#[test]
fn an_empty_rifle_reloads_itself() {
    let mut battle = duel(ACROSS_COVER);
    let fire = [Command { trigger: true, aim_deg: Some(DVec2::Y * 80.0), ..Command::default() }; 2];
    // Thirty shots, seven ticks apart.
    let arms = hold(&mut battle, fire, 30 * 7 + 2).soldiers[0].arms;
    assert_eq!((arms.rounds(), arms.task), (0, Task::Reloading));
    assert_eq!(hold(&mut battle, [Command::default(); 2], 90).soldiers[0].arms.rounds(), 30);
}

#[test]
fn a_damaged_command_moves_nobody() {
    let mut battle = duel(ACROSS_COVER);
    let before = battle.ticks.now.soldiers[0];
    let damaged =
        Command { movement: DVec2::NAN, aim_deg: Some(DVec2::INFINITY), ..Command::default() };
    let after = hold(&mut battle, [damaged; 2], 5).soldiers[0];
    assert_eq!((after.feet(), after.aim), (before.feet(), before.aim));
}

#[test]
fn a_tied_deathmatch_goes_on_until_someone_is_ahead() {
    let mut battle = duel(ACROSS_COVER);
    hold(&mut battle, [Command::default(); 2], 185 * 60);
    assert_eq!(battle.outcome(0), Outcome::Running);
    snipe(&mut battle, ACROSS_COVER[1].with_y(1.65), Command::default());
    hold(&mut battle, [Command::default(); 2], 61);
    assert_eq!([0, 1].map(|player| battle.outcome(player)), [Outcome::Won, Outcome::Lost]);
}

#[test]
fn every_waypoint_leads_to_every_other() {
    let waypoints = Battle::new(&Setup::new(1, 0)).unwrap().site.waypoints;
    let count = waypoints.points().len();
    for (from, goal) in (0..count * count).map(|pair| (pair / count, pair % count)) {
        let way = std::iter::successors(Some(from), |&at| waypoints.hop(at, goal));
        assert_eq!(way.take(count).last(), Some(goal), "from {}", waypoints.points()[from]);
    }
}
