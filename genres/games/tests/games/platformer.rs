//! End-to-end tests of `platformer`, played by its bot.

use glam::DVec3;
use sightline_camera::trace::TraceLine;
use sightline_engine::frame::Players;
use sightline_sim::tick::{Outcome, Setup};

use crate::standards::{audit, play, standards};
use crate::trace_log::{TraceLog, demo, is_full_run, refusal};

const GAME: &str = "platformer";

standards!(GAME);

fn frames_of<'a>(watch: &'a TraceLog, camera: &'a str) -> impl Iterator<Item = &'a TraceLine> {
    watch.lines.iter().filter(move |line| line.camera == camera && !line.blending)
}

#[test]
fn a_demo_shows_each_technique_in_turn_and_never_cuts() {
    let (_, watch) = play(GAME, Setup::new(1, 0), 30.0);
    let mut cameras: Vec<_> = watch.lines.iter().map(|line| line.camera.as_str()).collect();
    cameras.retain(|camera| !["follow", "finale"].contains(camera));
    cameras.dedup();
    let expected = "position_lock edge_snap window lerp dual_forward_focus platform_snap \
        region_anchors fall_look pixel_snap projected_focus auto_scroll cue_attractors";
    assert_eq!(cameras.join(" "), expected);
    assert!(watch.lines.iter().skip(1).all(|line| !line.cut && !line.subjects.is_empty()));
    assert!(watch.states.contains("dash"));

    assert!(frames_of(&watch, "pixel_snap").count() > 60);
    for pixels in frames_of(&watch, "pixel_snap").map(|line| line.pose.position * 16.0) {
        assert_eq!(pixels, pixels.round());
    }
    let scrolled: Vec<_> =
        frames_of(&watch, "auto_scroll").map(|line| line.steady_pose().position.x).collect();
    assert!(scrolled.len() > 300);
    for step in scrolled[15..].windows(2) {
        assert!((30.0 * (step[1] - step[0]) - 4.5).abs() < 0.01, "{step:?}");
    }
}

#[test]
fn a_party_on_one_screen_wins_and_stays_in_view() {
    let every =
        [2, 4].into_iter().flat_map(|players| [30.0, 60.0, 144.0].map(|fps| (players, fps)));
    for (players, fps) in every.filter(|run| is_full_run() || matches!(run, (4, 30.0))) {
        let (summary, audit) = audit(GAME, Setup::new(players, 1).with_switch("coop"), fps);
        assert!(audit.findings.is_empty(), "{players} at {fps} fps: {:#?}", audit.findings);
        assert_eq!((summary.outcome, audit.views, audit.cuts), (Outcome::Won, 1, 0));
    }
}

#[test]
fn every_bot_gets_past_the_urchins_of_the_switchback() {
    for (players, seed) in [(1, 7919), (4, 1)] {
        let mut run = demo(GAME, Setup::new(players, seed), 20.0);
        run.length = Some(std::time::Duration::from_secs(70));
        let (_, log) = TraceLog::play(GAME, run).unwrap();
        for line in log.lines.iter().rev().take(players) {
            // The next room starts at x = 250.
            assert!(line.subjects[0].x > 250.0, "seed {seed}, view {}", line.view);
        }
    }
}

#[test]
fn the_camera_follows_a_fallen_hero_back_without_a_cut() {
    // The storm kills a hero who stands still, repeatedly, until no lives are left.
    let mut setup = Setup::new(1, 0);
    setup.spawn = Some(DVec3::new(530.0, 9.0, 0.0));
    let mut run = demo(GAME, setup, 60.0);
    run.players = Players::People;
    let (summary, watch) = TraceLog::play(GAME, run).unwrap();
    let audit = watch.audit(&sightline_games::level(GAME, 0).unwrap());
    assert!(audit.findings.is_empty(), "{:#?}", audit.findings);
    assert_eq!((summary.outcome, audit.cuts), (Outcome::Lost, 0));
}

#[test]
fn what_it_cannot_play_is_refused_with_a_reason() {
    let mut in_level = Setup::new(1, 0);
    let mut at_sea = Setup::new(1, 0);
    in_level.level = Some("castle.glb".into());
    at_sea.spawn = Some(DVec3::new(41.0, 9.0, 0.0));
    for (setup, words) in [
        (in_level, "takes no --level"),
        (at_sea, "no safe ground under 41,9"),
        (Setup::new(1, 0).with_switch("coop"), "add --players 2"),
    ] {
        let error = refusal(GAME, setup);
        assert!(error.contains(words), "{error}");
    }
}
