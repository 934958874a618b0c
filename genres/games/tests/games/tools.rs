//! The host's tools, in every game: photo mode, the observer, stepping and comfort settings.

use std::time::Duration;

use sightline_camera::{Look, View};
use sightline_engine::frame::{
    Game, Host, HostContext, HostError, RunCommand, Summary, ViewportFrame,
};
use sightline_games::GAMES;
use sightline_sim::tick::Setup;

use crate::trace_log::demo;

/// A host that runs a closure on each frame, and records what the first viewport showed.
struct ScriptedHost<F> {
    script: F,
    views: Vec<(String, View)>,
    viewports: usize,
}

impl<F: FnMut(&mut HostContext<'_>)> Host for ScriptedHost<F> {
    fn update(&mut self, context: &mut HostContext<'_>) -> bool {
        (self.script)(context);
        false
    }

    fn viewport_frame(&mut self, frame: &ViewportFrame<'_>) -> Result<(), HostError> {
        assert_eq!(frame.brain.diagnostics(), []);
        self.viewports = frame.viewport + 1;
        if frame.viewport == 0 {
            self.views.push((frame.brain.camera().to_owned(), *frame.view));
        }
        Ok(())
    }
}

/// Plays 12 s at 10 frames a second.
fn play<F: FnMut(&mut HostContext<'_>)>(game: &Game, script: F) -> (Summary, ScriptedHost<F>) {
    let mut run = demo(game.name, Setup::new(1, 1), 10.0);
    run.length = Some(Duration::from_secs(12));
    let mut host = ScriptedHost { script, views: Vec::new(), viewports: 0 };
    (game.play(run, &mut host).unwrap(), host)
}

#[test]
fn photo_mode_stops_any_game_and_takes_off_from_its_view() {
    for game in GAMES {
        let (whole, _) = play(game, |_| {});
        let (summary, host) = play(game, |context| {
            context.controls.command =
                (context.time.frame == 101).then_some(RunCommand::PhotoMode(0));
        });
        let (_, last) = &host.views[100];
        let (camera, photo) = &host.views[120];
        assert!(summary.ticks < whole.ticks * 9 / 10, "{} went on", game.name);
        assert_eq!((camera.as_str(), host.viewports), ("photo", 1), "{}", game.name);
        let apart_m = photo.pose.position.distance(last.unshaken.position);
        // From a first-person view, the photo camera moves back out of the head.
        let wanted_m = if ["fps", "vr"].contains(&game.name) { 0.3..2.3 } else { 0.0..0.3 };
        assert!(wanted_m.contains(&apart_m), "{}: {apart_m} m", game.name);
        assert!(photo.pose.forward().dot(last.unshaken.forward()) > 0.999, "{}", game.name);
    }
}

#[test]
fn an_observer_sees_the_games_camera_and_changes_nothing() {
    for game in GAMES {
        let (alone, own) = play(game, |_| {});
        let (summary, observed) = play(game, |context| {
            context.controls.observer = (context.time.frame > 110).then_some((0, Look::default()));
        });
        assert_eq!(summary.state_hash, alone.state_hash, "{}", game.name);
        let eye = observed.views[111].1.project(own.views[111].1.pose.position);
        assert!(eye.is_some_and(|at| at.abs().max_element() < 1.0), "{}: {eye:?}", game.name);
    }
}

#[test]
fn a_stopped_game_takes_one_tick_for_each_step_and_slow_motion_takes_its_share() {
    let stepped = play(&GAMES[0], |context| {
        context.controls.time_scale = 0.0;
        context.controls.command = (context.time.frame % 10 == 5).then_some(RunCommand::Step);
    });
    assert_eq!(stepped.0.ticks, 12);
    assert_eq!(play(&GAMES[0], |context| context.controls.time_scale = 0.25).0.ticks, 12 * 60 / 4);
}

#[test]
fn a_players_field_of_view_reaches_their_camera_and_not_the_rules() {
    let fps = GAMES.iter().find(|game| game.name == "fps").unwrap();
    let (plain, narrow) = play(fps, |_| {});
    let (widened, wide) = play(fps, |context| context.preferences.comfort[0].fov_offset_deg = 10.0);
    assert_eq!(plain.state_hash, widened.state_hash);
    assert!((wide.views[0].1.lens.vfov_deg - narrow.views[0].1.lens.vfov_deg - 10.0).abs() < 1e-9);
}
