//! End-to-end tests of `sandbox`.

use std::time::Duration;

use glam::DVec3;
use sightline_camera::Rig;
use sightline_engine::frame::{Run, Summary};
use sightline_games::GAMES;
use sightline_sim::tick::Setup;

use crate::standards;
use crate::trace_log::{TraceLog, demo, is_full_run, refusal};

const GAME: &str = "sandbox";

/// A demo under a built-in rig, with the movement that suits it.
fn demo_under(rig: &str, players: usize, fps: f64, seconds: u64) -> Run {
    let mut setup = Setup::new(players, 0);
    GAMES.iter().find(|game| game.name == GAME).unwrap().apply_rig_defaults(rig, &mut setup);
    let mut run = demo(GAME, setup, fps);
    run.rig = Rig::builtin(rig).unwrap();
    run.length = Some(Duration::from_secs(seconds));
    run
}

fn play(run: Run) -> (Summary, TraceLog) {
    TraceLog::play(GAME, run).unwrap()
}

#[test]
fn the_audit_finds_nothing_in_a_tour_of_the_gym() {
    let level = sightline_games::level(GAME, 0).unwrap();
    for (players, fps) in [(1, 60.0), (4, 30.0)] {
        let (_, log) = play(demo_under(GAME, players, fps, 120));
        let findings = log.audit(&level).findings;
        assert!(findings.is_empty(), "{players} players: {findings:#?}");
        let highest_m = log.lines.iter().map(|line| line.subjects[0].y).fold(0.0, f64::max);
        assert!(highest_m > 14.0, "nobody went round the loop: {highest_m}");
    }
}

#[test]
fn the_seed_decides_a_run_and_the_frame_rate_does_not() {
    standards::only_the_seed_decides(GAME);
}

#[test]
fn every_built_in_rig_gets_its_cues_and_follows_a_moving_character() {
    for rig in Rig::builtin_names() {
        let (_, log) = play(demo_under(rig, 1, 30.0, if is_full_run() { 60 } else { 12 }));
        assert_eq!(log.diagnostics, [] as [String; 0], "{rig}");
        let poses = || log.lines.iter().map(|line| line.pose);
        let first = log.lines[0].pose;
        let moves = poses().any(|pose| {
            pose.position.distance(first.position) > 2.0
                || pose.forward().dot(first.forward()) < 0.99
        });
        assert!(moves, "{rig} never moves");
    }
}

#[test]
fn the_rig_never_changes_a_run_and_the_movement_does() {
    let hash = |movement: &str, rig: &str| {
        let mut run = demo_under(rig, 2, 20.0, 6);
        run.setup.options.insert("move".to_owned(), movement.to_owned());
        play(run).0.state_hash
    };
    let hashes = ["walk", "first-person", "click", "side", "drive", "boat"].map(|movement| {
        assert_eq!(hash(movement, "fps"), hash(movement, "racing"), "{movement}");
        hash(movement, "rts")
    });
    assert!(hashes.iter().enumerate().all(|(index, hash)| !hashes[..index].contains(hash)));
}

#[test]
fn the_boats_camera_stays_level_and_dry_and_takes_out_most_of_the_heave() {
    let level = sightline_games::level(GAME, 0).unwrap();
    let harbour = level.zones.iter().find(|zone| zone.name == "harbour").unwrap();
    let surface_y = harbour.center.y + harbour.size.y / 2.0;
    let (summary, log) = play(demo_under("boat", 1, 60.0, 60));
    for line in &log.lines {
        let roll_deg = (line.pose.rotation * DVec3::X).y.asin().to_degrees();
        assert!(roll_deg.abs() < 3.0 && line.pose.position.y > surface_y + 1.0, "at {} s", line.t);
    }
    let vertical_travel_m = |height: fn(&sightline_camera::trace::TraceLine) -> f64| -> f64 {
        log.lines[300..].windows(2).map(|two| (height(&two[1]) - height(&two[0])).abs()).sum()
    };
    let boat_m = vertical_travel_m(|line| line.subjects[0].y);
    let camera_m = vertical_travel_m(|line| line.pose.position.y);
    assert!(boat_m > 3.0 && camera_m < 0.3 * boat_m, "{camera_m} of {boat_m}");
    let start = log.lines[0].subjects[0];
    assert!(log.lines.iter().any(|line| line.subjects[0].distance(start) > 15.0));
    assert!(log.audit(&level).findings.is_empty(), "{:#?}", log.audit(&level).findings);

    let water = summary.water.unwrap();
    assert!(water.volume_error < 1e-9 && water.impulse_error < 1e-9, "{water:?}");
    assert_eq!(play(demo_under("boat", 1, 24.0, 60)).0.state_hash, summary.state_hash);
}

#[test]
fn bad_options_are_refused_by_name() {
    for (option, value, cause) in [
        ("move", "fly", "use walk, first-person"),
        ("heading", "NaN", "--heading must be a number"),
        ("character", "nobody.glb", "nobody.glb"),
        ("run", "Sprint", "--run needs --character"),
    ] {
        let mut setup = Setup::new(1, 0);
        setup.options.insert(option.to_owned(), value.to_owned());
        let message = refusal(GAME, setup);
        assert!(message.contains(cause), "{message}");
    }
}
