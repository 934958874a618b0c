//! End-to-end tests of `vr`, in its desktop preview.

use glam::DVec3;
use sightline_engine::frame::{Players, Summary};
use sightline_sim::tick::{Outcome, Setup};

use crate::trace_log::{TraceLog, demo, is_full_run, refusal};

const GAME: &str = "vr";

fn play(seed: u64, fps: f64) -> (Summary, TraceLog) {
    TraceLog::play(GAME, demo(GAME, Setup::new(1, seed), fps)).unwrap()
}

#[test]
fn the_bot_wins_on_any_seed() {
    for seed in 0..if is_full_run() { 48 } else { 4 } {
        assert_eq!(play(seed, 10.0).0.outcome, Outcome::Won, "seed {seed}");
    }
}

#[test]
fn the_clock_waits_for_a_player_who_has_not_begun() {
    let mut run = demo(GAME, Setup::new(1, 0), 10.0);
    run.players = Players::People;
    assert_eq!(TraceLog::play(GAME, run).unwrap().0.outcome, Outcome::Running);
}

#[test]
fn the_seed_decides_a_match_and_the_frame_rate_does_not() {
    let hash = |seed, fps| play(seed, fps).0.state_hash;
    assert_eq!(hash(5, 24.0), hash(5, 144.0));
    assert_ne!(hash(5, 24.0), hash(6, 24.0));
}

/// The preview's head is still in tracking space, so all of its movement comes from the game.
#[test]
fn the_player_moves_at_a_constant_speed_or_during_a_fade() {
    let lines = play(1, 60.0).1.lines;
    let mut glides = 0;
    let mut rides = 0;
    let mut teleports = 0;
    let mut odd = 0;
    for pair in lines.windows(2) {
        let velocity = (pair[1].pose.position - pair[0].pose.position) / pair[1].dt;
        if pair[1].cut {
            assert_eq!(pair[1].fade, 1.0, "at {} s", pair[1].t);
            teleports += 1;
        } else if velocity.abs_diff_eq(DVec3::X * 2.2, 1e-3) {
            glides += 1;
        } else if velocity.abs_diff_eq(DVec3::Y * 0.7, 1e-3) {
            rides += 1;
        } else if velocity.length() > 1e-3 {
            odd += 1;
        }
    }
    assert!(glides > 400 && rides > 600 && teleports == 3, "{glides}, {rides}, {teleports}");
    // A frame in which a glide or a lift ride starts or ends covers only part of a step.
    assert!(odd <= 4, "{odd}");
}

#[test]
fn it_refuses_more_players_and_other_levels() {
    let mut elsewhere = Setup::new(1, 0);
    elsewhere.spawn = Some(DVec3::ZERO);
    for (setup, remedy) in [(Setup::new(2, 0), "--players"), (elsewhere, "--spawn")] {
        let error = refusal(GAME, setup);
        assert!(error.contains(remedy), "{error}");
    }
}
