//! The games under the audit, over seeds, options and shapes of screen.

use std::time::Duration;

use glam::UVec2;
use sightline_sim::tick::Setup;

use crate::trace_log::{TraceLog, demo, is_full_run};

const PORTRAIT: UVec2 = UVec2::new(720, 1280);
const WIDE: UVec2 = UVec2::new(1280, 720);
const ULTRAWIDE: UVec2 = UVec2::new(2560, 720);

/// A game, its number of players and its option: `name`, or `name=value`.
type Mode = (&'static str, usize, Option<&'static str>);

const MODES: [Mode; 10] = [
    ("platformer", 1, None),
    ("platformer", 2, None),
    ("platformer", 3, Some("coop")),
    ("rts", 1, None),
    ("rts", 1, Some("melee")),
    ("rts", 3, None),
    ("moba", 1, None),
    ("moba", 1, Some("spectate")),
    ("arpg", 1, None),
    ("arpg", 3, None),
];

const RIDING_MODES: [Mode; 13] = [
    ("fps", 1, None),
    ("fps", 2, Some("coop")),
    ("fps", 3, None),
    ("racing", 2, None),
    ("racing", 1, Some("view=chase")),
    ("racing", 1, Some("view=hood")),
    ("racing", 1, Some("view=bumper")),
    ("racing", 1, Some("view=cockpit")),
    ("racing", 1, Some("view=simulation")),
    ("racing", 1, Some("view=trackside")),
    ("launch", 4, None),
    ("vr", 1, None),
    ("vr", 1, Some("seated")),
];

fn assert_clean(mode: Mode, seed: u64, size: UVec2, seconds: u64) {
    let (game, players, option) = mode;
    let mut setup = Setup::new(players, seed);
    if let Some((name, value)) = option.and_then(|option| option.split_once('=')) {
        setup.options.insert(name.into(), value.into());
    } else if let Some(switch) = option {
        setup = setup.with_switch(switch);
    }
    let mut run = demo(game, setup, 60.0);
    run.size = size;
    run.length = Some(Duration::from_secs(seconds));
    let level = sightline_games::level(game, seed).unwrap();
    let findings = TraceLog::play(game, run).unwrap().1.audit(&level).findings;
    assert!(findings.is_empty(), "{mode:?}, seed {seed}, {size}: {findings:#?}");
}

#[test]
fn the_audit_finds_nothing_on_any_screen() {
    assert_clean(("arpg", 1, None), 1, PORTRAIT, 105);
    assert_clean(("adventure", 2, Some("coop")), 5, WIDE, 42);
    assert_clean(("fighting", 1, None), 4, WIDE, 56);
    assert_clean(("rts", 1, Some("melee")), 1, WIDE, 8);
    assert_clean(("moba", 1, Some("spectate")), 2, PORTRAIT, 10);
    assert_clean(("platformer", 3, Some("coop")), 23, WIDE, 50);
    assert_clean(("platformer", 4, Some("coop")), 3, ULTRAWIDE, 5);
    for seed in if is_full_run() { 2..5 } else { 0..0 } {
        for mode in MODES {
            assert_clean(mode, seed, PORTRAIT, 150);
            assert_clean(mode, seed, ULTRAWIDE, 150);
        }
    }
}

#[test]
fn the_audit_finds_nothing_in_first_person_or_on_a_vehicle() {
    assert_clean(("fps", 1, None), 2, PORTRAIT, 15);
    assert_clean(("racing", 1, Some("view=chase")), 2, PORTRAIT, 15);
    assert_clean(("racing", 1, Some("view=cockpit")), 3, ULTRAWIDE, 15);
    assert_clean(("launch", 4, None), 2, PORTRAIT, 20);
    assert_clean(("vr", 1, None), 2, ULTRAWIDE, 15);
    for seed in if is_full_run() { 2..4 } else { 0..0 } {
        for mode in RIDING_MODES {
            assert_clean(mode, seed, PORTRAIT, 90);
            assert_clean(mode, seed, ULTRAWIDE, 90);
        }
    }
}
