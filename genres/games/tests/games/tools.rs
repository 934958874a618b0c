//! What a host can do to every game: photo mode, the observer, stepping and comfort settings.

use std::time::Duration;

use sightline_camera::{Look, View};
use sightline_engine::frame::{
    Game, Host, HostContext, HostError, RunCommand, Summary, ViewportFrame,
};
use sightline_games::GAMES;
use sightline_sim::tick::Setup;

use crate::watch::demo;

/// Works the booth on each frame, and keeps what the first viewport showed.
struct Hand<F> {
    work: F,
    seen: Vec<(String, View)>,
    viewports: usize,
}

impl<F: FnMut(&mut HostContext<'_>)> Host for Hand<F> {
    fn operate(&mut self, booth: &mut HostContext<'_>) -> bool {
        (self.work)(booth);
        false
    }

    fn shot(&mut self, shot: &ViewportFrame<'_>) -> Result<(), HostError> {
        assert_eq!(shot.brain.diagnostics(), []);
        self.viewports = shot.viewport + 1;
        self.seen
            .extend((shot.viewport == 0).then(|| (shot.brain.camera().to_owned(), *shot.view)));
        Ok(())
    }
}

/// Twelve seconds at ten frames each.
fn play<F: FnMut(&mut HostContext<'_>)>(game: &Game, work: F) -> (Summary, Hand<F>) {
    let mut run = demo(game.name, Setup::new(1, 1), 10.0);
    run.length = Some(Duration::from_secs(12));
    let mut hand = Hand { work, seen: Vec::new(), viewports: 0 };
    (game.play(run, &mut hand).unwrap(), hand)
}

#[test]
fn photo_mode_stops_any_game_and_takes_off_from_its_view() {
    for game in GAMES {
        let (whole, _) = play(game, |_| {});
        let (summary, hand) = play(game, |booth| {
            booth.controls.order = (booth.time.frame == 101).then_some(RunCommand::PhotoMode(0));
        });
        let ((_, last), (camera, photo)) = (&hand.seen[100], &hand.seen[120]);
        assert!(summary.ticks < whole.ticks * 9 / 10, "{} went on", game.name);
        assert_eq!((camera.as_str(), hand.viewports), ("photo", 1), "{}", game.name);
        let apart_m = photo.pose.position.distance(last.unshaken.position);
        // From inside a head, it steps back.
        let wanted_m = if ["fps", "vr"].contains(&game.name) { 0.3..2.3 } else { 0.0..0.3 };
        assert!(wanted_m.contains(&apart_m), "{}: {apart_m} m", game.name);
        assert!(photo.pose.forward().dot(last.unshaken.forward()) > 0.999, "{}", game.name);
    }
}

#[test]
fn an_observer_sees_the_games_camera_and_changes_nothing() {
    for game in GAMES {
        let (alone, own) = play(game, |_| {});
        let (summary, observed) = play(game, |booth| {
            booth.controls.observer = (booth.time.frame > 110).then_some((0, Look::default()));
        });
        assert_eq!(summary.state_hash, alone.state_hash, "{}", game.name);
        let eye = observed.seen[111].1.project(own.seen[111].1.pose.position);
        assert!(eye.is_some_and(|at| at.abs().max_element() < 1.0), "{}: {eye:?}", game.name);
    }
}

#[test]
fn a_stopped_game_takes_one_tick_for_each_step_and_slow_motion_takes_its_share() {
    let stepped = play(&GAMES[0], |booth| {
        booth.controls.time_scale = 0.0;
        booth.controls.order = (booth.time.frame % 10 == 5).then_some(RunCommand::Step);
    });
    assert_eq!(stepped.0.ticks, 12);
    assert_eq!(play(&GAMES[0], |booth| booth.controls.time_scale = 0.25).0.ticks, 12 * 60 / 4);
}

#[test]
fn a_players_field_of_view_reaches_their_camera_and_not_the_rules() {
    let fps = GAMES.iter().find(|game| game.name == "fps").unwrap();
    let (plain, narrow) = play(fps, |_| {});
    let (widened, wide) = play(fps, |booth| booth.preferences.comfort[0].fov_offset_deg = 10.0);
    assert_eq!(plain.state_hash, widened.state_hash);
    assert!((wide.seen[0].1.lens.vfov_deg - narrow.seen[0].1.lens.vfov_deg - 10.0).abs() < 1e-9);
}
