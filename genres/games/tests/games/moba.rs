//! Whole matches of `moba`.

use std::collections::BTreeSet;

use glam::DVec3;
use sightline_camera::trace::TraceLine;
use sightline_sim::tick::Setup;

use crate::standards::{audit, play, standards};
use crate::trace_log::{TraceLog, demo, refusal};

standards!("moba");

#[test]
fn a_demo_moves_the_camera_in_every_way_and_cuts_only_to_peek() {
    let (_, watch) = play("moba", Setup::new(4, 0), 20.0);
    for state in ["south_west", "north_east", "unlocked", "free", "center", "dying", "directed"] {
        assert!(watch.states.contains(state), "{state}");
    }
    assert!(watch.cameras().is_superset(&["play", "death", "director", "director_fight"].into()));

    let own: Vec<_> = watch.lines.iter().filter(|line| line.view == 0).collect();
    let cuts: Vec<_> = own.windows(2).filter(|pair| pair[1].cut).collect();
    assert!(cuts.len() >= 2, "it never peeked");
    // A peek has no subject. Its cursor is on the minimap, so the look input has none.
    let is_peek =
        |line: &&TraceLine| line.subjects.is_empty() && line.look.unwrap().cursor.is_none();
    for pair in cuts {
        assert!(pair.iter().any(is_peek), "a cut at {} s", pair[1].t);
    }
    let followed = own.iter().filter(|line| !line.subjects.is_empty()).count();
    assert!(followed > own.len() * 2 / 3, "{followed} of {} frames have a subject", own.len());
}

#[test]
fn a_spectated_match_has_no_cuts_and_no_audit_findings() {
    let (_, audit) = audit("moba", Setup::new(1, 0).with_switch("spectate"), 30.0);
    assert_eq!((audit.findings.len(), audit.cuts), (0, 0), "{:#?}", audit.findings);
}

#[test]
fn the_director_visits_every_lane_and_holds_each_shot() {
    let mut run = demo("moba", Setup::new(1, 1).with_switch("spectate"), 10.0);
    run.length = run.length.map(|length| length / 3);
    let (_, watch) = TraceLog::play("moba", run).unwrap();
    assert_eq!(watch.cameras(), ["director", "director_fight"].into());
    let subjects: Vec<(f64, DVec3)> =
        watch.lines.iter().filter_map(|line| Some((line.t, *line.subjects.first()?))).collect();
    let lanes: BTreeSet<_> =
        subjects.iter().map(|(_, at)| ((at.x + at.z) / 25.0).clamp(-1.0, 1.0) as i32).collect();
    assert_eq!(lanes.len(), 3);
    // The director holds a subject for between 3 and 12 s.
    let is_swap =
        |pair: &&[(f64, DVec3)]| pair[0].1.distance(pair[1].1) > 10.0 * (pair[1].0 - pair[0].0);
    let swaps = subjects.windows(2).filter(is_swap).count();
    assert!((100 / 12..=100 / 3).contains(&swaps), "{swaps}");
}

#[test]
fn a_spawn_is_refused_with_advice() {
    let mut setup = Setup::new(1, 0);
    setup.spawn = Some(DVec3::ZERO);
    let error = refusal("moba", setup);
    assert!(error.contains("leave out --level and --spawn"), "{error}");
}
