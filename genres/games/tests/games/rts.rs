//! Demos of `rts`.

use std::time::Duration;

use glam::DVec2;
use sightline_camera::math::Angles;
use sightline_camera::query::Ray;
use sightline_camera::trace::TraceLine;
use sightline_sim::tick::Setup;

use crate::standards::standards;
use crate::trace_log::{TraceLog, demo, refusal};

standards!("rts");

#[test]
fn a_very_wide_pane_that_rises_in_a_corner_of_the_map_does_not_jump() {
    // The bots follow, pan, zoom out to the whole map, zoom in again and drag against its edge.
    let audit = routine(3, ROUTINE_S).audit(&sightline_games::level("rts", 2).unwrap());
    assert!(audit.findings.is_empty(), "{:#?}", audit.findings);
}

/// The length of one pass through the demo's routine of camera moves.
const ROUTINE_S: u64 = 48;

fn routine(players: usize, seconds: u64) -> TraceLog {
    let mut run = demo("rts", Setup::new(players, 2), 30.0);
    run.length = Some(Duration::from_secs(seconds));
    TraceLog::play("rts", run).unwrap().1
}

/// Where the rays through the screen's corners meet sea level.
fn corners(line: &TraceLine) -> [DVec2; 4] {
    [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|corner| {
        let ray = Ray::through(line.steady_pose(), &line.lens, line.aspect, corner.into());
        ray.level(0.0).map(|at| DVec2::new(at.x, at.z)).unwrap()
    })
}

#[test]
fn a_demo_goes_from_units_to_the_whole_island_through_one_lens_and_cuts_only_to_jump() {
    let watch = routine(1, ROUTINE_S);
    assert!(watch.lines.iter().all(|line| line.lens.vfov_deg == 38.0));
    let widths = || watch.lines.iter().map(|line| corners(line)[0].distance(corners(line)[1]));
    assert!(widths().any(|width_m| width_m < 32.0) && widths().any(|width_m| width_m > 190.0));
    let yaw_deg = |line: &TraceLine| Angles::with_roll(line.pose.rotation).0.yaw_deg;
    assert!(watch.lines.iter().any(|line| yaw_deg(line) < -30.0));
    assert_eq!(watch.states.iter().collect::<Vec<_>>(), ["center", "grab"]);
    assert!(watch.lines.iter().any(|line| line.subjects.len() == 1), "a follow has its subject");
    // The first frame, the bookmark and the minimap.
    assert_eq!(watch.lines.iter().filter(|line| line.cut).count(), 3);
}

#[test]
fn no_pane_of_any_shape_sees_beyond_the_map_except_over_high_ground() {
    /// A unit on the highest crag, with the camera's margin.
    const HIGHEST_M: f64 = 14.0;
    // With three players, two viewports are 16:9 and one is 32:9. With two, both are 8:9.
    let lines = [2, 3].into_iter().flat_map(|players| routine(players, ROUTINE_S).lines);
    // While it follows a selection, showing that comes first.
    for line in lines.filter(|line| line.subjects.is_empty()) {
        let eye = line.steady_pose().position;
        for corner in corners(&line) {
            let raised = corner.lerp(DVec2::new(eye.x, eye.z), HIGHEST_M / eye.y);
            let inmost = corner.abs().min(raised.abs());
            assert!(inmost.cmple(DVec2::new(104.001, 62.001)).all(), "{corner} at {}", line.t);
        }
    }
}

#[test]
fn a_setup_that_cannot_be_played_is_refused_with_the_reason() {
    let with_units = |text: &str| {
        let mut setup = Setup::new(1, 0);
        setup.options.insert("units".into(), text.into());
        setup
    };
    let mut with_level = Setup::new(1, 0);
    with_level.level = Some("castle.glb".into());
    for (setup, reason) in [
        (with_units("many"), "for --units"),
        (with_units("20001"), "at most 20000"),
        (with_level, "leave out --level"),
    ] {
        let error = refusal("rts", setup);
        assert!(error.contains(reason), "{error}");
    }
}
