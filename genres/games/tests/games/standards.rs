//! The tests that every game for one to four players must pass.

use sightline_camera::audit::Audit;
use sightline_engine::frame::{Players, Summary};
use sightline_sim::tick::{Outcome, Setup};

use crate::trace_log::{TraceLog, demo, is_full_run};

/// The largest fraction of a demo that may be exempt from the audit.
const MAX_EXEMPT_FRACTION: f64 = 0.02;

/// Declares the tests below for one game: `standards!("racing");`.
macro_rules! standards {
    ($game:expr) => {
        #[test]
        fn the_bot_wins_within_300_s_on_any_seed() {
            $crate::standards::the_bot_wins($game);
        }

        #[test]
        fn a_player_who_does_nothing_does_not_win() {
            $crate::standards::idling_does_not_win($game);
        }

        #[test]
        fn the_seed_decides_a_match_and_the_frame_rate_does_not() {
            $crate::standards::only_the_seed_decides($game);
        }

        #[test]
        fn the_audit_finds_nothing_in_a_demo() {
            $crate::standards::demos_are_clean($game);
        }
    };
}
pub(crate) use standards;

/// Plays a demo to its outcome.
pub(crate) fn play(game: &str, setup: Setup, fps: f64) -> (Summary, TraceLog) {
    TraceLog::play(game, demo(game, setup, fps)).unwrap()
}

/// Plays a demo, and audits it in its level.
pub(crate) fn audit(game: &str, setup: Setup, fps: f64) -> (Summary, Audit) {
    let level = sightline_games::level(game, setup.seed).expect("every game has a level");
    let (summary, watch) = play(game, setup, fps);
    (summary, watch.audit(&level))
}

pub(crate) fn the_bot_wins(game: &str) {
    for seed in 1..if is_full_run() { 9 } else { 3 } {
        assert_eq!(play(game, Setup::new(1, seed), 20.0).0.outcome, Outcome::Won, "seed {seed}");
    }
}

pub(crate) fn idling_does_not_win(game: &str) {
    let mut run = demo(game, Setup::new(1, 0), 20.0);
    run.players = Players::People;
    assert_ne!(TraceLog::play(game, run).unwrap().0.outcome, Outcome::Won);
}

pub(crate) fn only_the_seed_decides(game: &str) {
    let hash = |seed, fps| {
        let mut run = demo(game, Setup::new(1, seed), fps);
        run.length = run.length.map(|length| if is_full_run() { length } else { length / 10 });
        TraceLog::play(game, run).unwrap().0.state_hash
    };
    let slow = hash(5, 24.0);
    assert_eq!(slow, hash(5, 144.0));
    assert_ne!(slow, hash(6, 24.0));
}

pub(crate) fn demos_are_clean(game: &str) {
    let configurations = [30.0, 60.0, 144.0].into_iter().flat_map(|fps| [(1, fps), (4, fps)]);
    // Two players have portrait viewports, and the third of three has a very wide one.
    let configurations = configurations.chain([(2, 30.0), (3, 30.0)]);
    for (players, fps) in
        configurations.filter(|run| is_full_run() || matches!(run, (1, 60.0) | (4, 30.0)))
    {
        let (summary, audit) = audit(game, Setup::new(players, 0), fps);
        assert!(audit.findings.is_empty(), "{players} players at {fps} fps: {:#?}", audit.findings);
        let max_exempt_s = MAX_EXEMPT_FRACTION * summary.length.as_secs_f64();
        assert!(
            audit.exempt_s < max_exempt_s,
            "{players} players: {} s are exempt",
            audit.exempt_s
        );
    }
}
