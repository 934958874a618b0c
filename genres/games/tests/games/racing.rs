//! Whole races of `racing`.

use std::collections::BTreeSet;
use std::time::Duration;

use glam::DVec3;
use sightline_camera::trace::TraceLine;
use sightline_camera::{Brain, Frame, Pose};
use sightline_engine::frame::{Host, HostError, ViewportFrame};
use sightline_games::{GAMES, level};
use sightline_sim::tick::{Outcome, Setup};

use crate::standards::standards;
use crate::trace_log::{TraceLog, demo, is_full_run, refusal};

standards!("racing");

fn setup_with(options: &[(&str, &str)], players: usize) -> Setup {
    let mut setup = Setup::new(players, 0);
    setup.options.extend(options.iter().map(|&(name, value)| (name.into(), value.into())));
    setup
}

/// Plays a demo for `seconds`, whatever its outcome.
fn play_for(setup: Setup, fps: f64, seconds: u64) -> (Outcome, TraceLog) {
    let mut run = demo("racing", setup, fps);
    run.length = Some(Duration::from_secs(seconds));
    run.ends_at_outcome = false;
    let (summary, watch) = TraceLog::play("racing", run).unwrap();
    (summary.outcome, watch)
}

#[test]
fn a_demo_shows_every_view_and_cuts_only_to_change_it() {
    let (_, watch) = play_for(Setup::new(1, 0), 20.0, 80);
    let own: Vec<&TraceLine> = watch.lines.iter().filter(|line| line.view == 0).collect();
    let cameras: BTreeSet<&str> = own.iter().map(|line| line.camera.as_str()).collect();
    let wanted = ["bumper", "chase", "cockpit", "grid", "hood", "look_back", "simulation"];
    assert_eq!(cameras, BTreeSet::from(wanted));
    assert!(watch.states.contains("horizon_lock") && watch.states.contains("boost"));
    for pair in own.windows(2) {
        let last = pair[0];
        let line = pair[1];
        assert_eq!(line.cut, last.camera != line.camera && last.camera != "grid", "at {}", line.t);
        let follows = ["chase", "look_back", "grid"].contains(&line.camera.as_str());
        assert_eq!(line.subjects.len(), usize::from(follows), "{} at {}", line.camera, line.t);
    }
}

#[test]
fn each_player_has_a_mirror_that_looks_the_other_way() {
    let (_, watch) = play_for(Setup::new(4, 0), 20.0, 7);
    let views = &watch.lines[watch.lines.len() - 8..];
    for (own, mirror) in views[..4].iter().zip(&views[4..]) {
        assert_eq!([own.camera.as_str(), mirror.camera.as_str()], ["chase", "mirror"]);
        assert!(own.pose.forward().dot(mirror.pose.forward()) < -0.95);
        assert!(own.subjects[0].distance(mirror.pose.position) < 2.3);
    }
}

#[test]
fn the_replay_shows_the_race_again_from_the_posts_with_the_car_at_one_size() {
    for fps in [30.0, 60.0, 144.0].into_iter().take(if is_full_run() { 3 } else { 1 }) {
        let (_, watch) = play_for(setup_with(&[("laps", "1"), ("view", "trackside")], 1), fps, 95);
        assert!(watch.states.contains("replay"));
        let findings = watch.audit(&level("racing", 0).unwrap()).findings;
        assert!(findings.is_empty(), "at {fps} fps: {findings:#?}");

        for pair in watch.lines.windows(2) {
            let last = &pair[0];
            let line = &pair[1];
            assert!(line.cut || line.pose.position == last.pose.position, "it moves at {}", line.t);
            let height_m =
                2.0 * line.lens.half_height(line.subjects[0].distance(line.pose.position));
            assert!((height_m - 8.0).abs() < 1e-6 || line.lens.vfov_deg == 70.0, "at {}", line.t);
        }
        // The only jump back to the grid is the replay's start, one second before the lights at 4
        // s.
        let car: Vec<DVec3> = watch.lines.iter().map(|line| line.subjects[0]).collect();
        let replay = 1 + car.windows(2).position(|pair| pair[0].distance(pair[1]) > 20.0).unwrap();
        let live = &car[3 * fps as usize..replay - 2];
        let again = &car[replay..];
        assert!(again.len() > 30 * fps as usize);
        // The two are sampled up to a frame and a tick apart, at up to 60 m/s.
        assert!(
            live.iter().zip(again).all(|(live, again)| live.distance(*again) < 60.0 / fps + 1.0)
        );
    }
}

/// Records the first view's position in the space of the interpolated car.
#[derive(Default)]
struct OffsetRecorder {
    car: Pose,
    offsets: Vec<DVec3>,
}

impl Host for OffsetRecorder {
    fn cues(&mut self, _: usize, brain: &Brain, _: &Frame<'_>) {
        let car = brain.cues().target(&"player".into()).unwrap();
        self.car = Pose::new(car.position, car.rotation);
    }

    fn viewport_frame(&mut self, frame: &ViewportFrame<'_>) -> Result<(), HostError> {
        if frame.viewport == 0 {
            self.offsets.push(self.car.to_local(frame.view.pose.position));
        }
        Ok(())
    }
}

#[test]
fn a_view_on_the_car_keeps_its_place_between_ticks() {
    let racing = GAMES.iter().find(|game| game.name == "racing").unwrap();
    for fps in [24.0, 45.0, 59.0] {
        let mut run = demo("racing", setup_with(&[("view", "simulation")], 1), fps);
        let mut recorder = OffsetRecorder::default();
        run.length = Some(Duration::from_secs(12));
        racing.play(run, &mut recorder).unwrap();
        assert!(recorder.car.position.z < -100.0, "it has driven off");
        assert!(
            recorder
                .offsets
                .iter()
                .all(|offset| offset.distance(DVec3::new(0.0, 1.2, 0.38)) < 0.001)
        );
    }
}

#[test]
fn invalid_setups_are_refused_with_advice() {
    let mut with_spawn = Setup::new(1, 0);
    with_spawn.spawn = Some(DVec3::ZERO);
    for (setup, expected) in [
        (setup_with(&[("laps", "0")], 1), "from 1 to 20"),
        (setup_with(&[("laps", "many")], 1), "--laps"),
        (setup_with(&[("view", "roof")], 1), "chase, hood, bumper"),
        (with_spawn, "leave out --level and --spawn"),
    ] {
        let error = refusal("racing", setup);
        assert!(error.contains(expected), "{error}");
    }
}
