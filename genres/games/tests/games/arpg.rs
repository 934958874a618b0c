//! Whole rounds of `arpg`.

use glam::DVec3;
use sightline_sim::tick::{Outcome, Setup};

use crate::standards::{self, standards};
use crate::trace_log::{is_full_run, refusal};

const GAME: &str = "arpg";

standards!(GAME);

#[test]
fn parties_win_in_any_dungeon_with_a_clean_camera() {
    for seed in 10..if is_full_run() { 34 } else { 11 } {
        let players = 1 + (seed as usize + 3) % 4;
        let (summary, audit) = standards::audit(GAME, Setup::new(players, seed), 30.0);
        assert_eq!(summary.outcome, Outcome::Won, "seed {seed}, {players} players");
        assert!(audit.findings.is_empty(), "seed {seed}, {players} players: {:#?}", audit.findings);
    }
}

#[test]
fn a_demo_shows_the_whole_camera_and_never_cuts() {
    let (_, watch) = standards::play(GAME, Setup::new(1, 0), 20.0);
    let mut cameras: Vec<&str> = watch.lines.iter().map(|line| line.camera.as_str()).collect();
    cameras.dedup();
    assert_eq!(cameras, ["hero", "boss", "victory"]);
    assert!(
        watch
            .lines
            .iter()
            .skip(1)
            .all(|line| !line.cut && (line.blending || !line.subjects.is_empty()))
    );

    let rests_at =
        |height: f64| watch.lines.iter().any(|line| (line.lens.ortho_height - height).abs() < 1e-3);
    assert!([15.0, 18.75, 0.0].into_iter().all(rests_at), "two zoom steps, and the long lens");
    let direction = watch.lines[0].steady_pose().forward();
    assert!(watch.lines.iter().all(|line| line.steady_pose().forward().distance(direction) < 1e-9));
}

#[test]
fn a_level_or_a_spawn_is_refused_with_a_reason() {
    let mut setup = Setup::new(1, 0);
    setup.spawn = Some(DVec3::ZERO);
    let error = refusal(GAME, setup);
    assert!(error.contains("--seed"), "{error}");
}
