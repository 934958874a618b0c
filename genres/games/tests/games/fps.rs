//! End-to-end tests of `fps`, played by its bots.

use sightline_engine::frame::Players;
use sightline_sim::tick::{Outcome, Setup};

use crate::standards::{play, standards};
use crate::trace_log::{TraceLog, demo, refusal};

standards!("fps");

#[test]
fn a_demo_shows_every_stance_and_both_sights() {
    let (_, watch) = play("fps", Setup::new(1, 0), 30.0);
    for state in ["aim", "scope", "sprint", "crouch"] {
        assert!(watch.states.contains(state), "never {state}");
    }
    let widths = || watch.lines.iter().map(|line| line.lens.hfov_deg(line.aspect));
    // 95° across, four times magnified: 2·atan(tan 47.5° ÷ 4).
    assert!((widths().fold(f64::MAX, f64::min) - 30.52).abs() < 0.01);
    assert!((99.0..110.0).contains(&widths().fold(0.0, f64::max)));
}

#[test]
fn the_only_cuts_in_a_deathmatch_are_respawns() {
    let (summary, watch) = play("fps", Setup::new(4, 3), 30.0);
    assert_ne!(summary.outcome, Outcome::Running);
    let mut respawns = 0;
    for (before, line) in watch.lines.iter().zip(&watch.lines[4..]) {
        let is_respawn = (before.camera.as_str(), line.camera.as_str()) == ("down", "eyes");
        assert_eq!(line.cut, is_respawn, "view {} at {} s", line.view, line.t);
        assert_eq!(
            line.subjects.is_empty(),
            line.camera == "eyes" || line.blending,
            "at {} s",
            line.t
        );
        respawns += u32::from(is_respawn);
    }
    assert!(respawns >= 14, "{respawns}");
}

#[test]
fn the_enemies_beat_a_player_who_stands_still() {
    let mut run = demo("fps", Setup::new(1, 2), 20.0);
    run.players = Players::People;
    assert_eq!(TraceLog::play("fps", run).unwrap().0.outcome, Outcome::Lost);
}

#[test]
fn two_bots_win_in_co_op() {
    assert_eq!(play("fps", Setup::new(2, 1).with_switch("coop"), 20.0).0.outcome, Outcome::Won);
}

#[test]
fn another_level_is_refused_with_the_reason() {
    let mut setup = Setup::new(1, 0);
    setup.level = Some("castle.glb".into());
    let error = refusal("fps", setup);
    assert!(error.contains("takes no --level"), "{error}");
}
