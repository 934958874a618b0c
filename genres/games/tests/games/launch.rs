//! End-to-end tests of `launch`.

use sightline_sim::tick::{Outcome, Setup};

use crate::standards::{audit, play};

const GAME: &str = "launch";

#[test]
fn the_sequence_is_the_same_at_30_60_120_and_240_hz() {
    let (summary, slow) = play(GAME, Setup::new(2, 1), 30.0);
    assert_eq!(summary.outcome, Outcome::Won);
    for times in [2, 4, 8] {
        let (other, fast) = play(GAME, Setup::new(2, 1), 30.0 * times as f64);
        assert_eq!(other.state_hash, summary.state_hash);
        // The run ends within its last frame.
        let frames = slow.lines.chunks(2).zip(fast.lines.chunks(2).step_by(times)).take(1900);
        for (slow, fast) in frames.flat_map(|(slow, fast)| slow.iter().zip(fast)) {
            assert_eq!(slow.camera, fast.camera, "at {} s", slow.t);
            assert!(slow.pose.position.distance(fast.pose.position) < 1e-4, "at {} s", slow.t);
            assert!(slow.pose.rotation.abs_diff_eq(fast.pose.rotation, 1e-8), "at {} s", slow.t);
        }
    }
}

#[test]
fn far_from_the_origin_every_shot_is_shown_and_the_audit_finds_nothing() {
    for (players, fps) in [(1, 30.0), (1, 144.0), (4, 60.0)] {
        let audit = audit(GAME, Setup::new(players, 1), fps).1;
        assert!(audit.findings.is_empty(), "{players} players at {fps} fps: {:#?}", audit.findings);
        assert_eq!(audit.cuts, 8);
    }
    let lines = play(GAME, Setup::new(1, 1), 144.0).1.lines;
    assert!(lines.iter().all(|line| line.pose.position.length() > 490_000.0));
    // At over 20 km/s, the ship's screen position is stable to a thousandth of a pixel.
    let chase = lines.iter().filter(|line| line.camera == "chase");
    let mut spots = chase.map(|line| line.project(line.subjects[0]).unwrap());
    assert!(spots.clone().count() > 1000 && spots.all(|spot| spot.length() < 1e-6));
}
