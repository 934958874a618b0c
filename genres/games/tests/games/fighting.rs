//! End-to-end tests of `fighting`, played by its bots.

use sightline_camera::trace::TraceLine;
use sightline_engine::frame::{Host, HostError, Players, ViewportFrame};
use sightline_games::GAMES;
use sightline_sim::tick::{Outcome, Setup};

use crate::standards::{play, standards};
use crate::trace_log::{TraceLog, demo, refusal};

const GAME: &str = "fighting";

standards!(GAME);

/// Each pair of consecutive frames.
fn steps(watch: &TraceLog) -> impl Iterator<Item = (&TraceLine, &TraceLine)> {
    watch.lines.iter().zip(&watch.lines[1..])
}

#[test]
fn a_demo_shows_every_shot_and_cuts_only_where_it_is_meant_to() {
    for players in 1..=4 {
        let (summary, watch) = play(GAME, Setup::new(players, 0), 30.0);
        assert_ne!(summary.outcome, Outcome::Running, "{players} players");
        for camera in ["intro", "duel", "super", "flurry", "knockout", "result"] {
            assert!(watch.lines.iter().any(|line| line.camera == camera), "{players}: {camera}");
        }
        for (last, line) in steps(&watch) {
            let is_meant = last.camera != line.camera
                && (last.camera == "super"
                    || ["intro", "super", "result"].contains(&&*line.camera));
            assert_eq!(line.cut, is_meant, "{} to {} at {} s", last.camera, line.camera, line.t);
            assert!(line.view == 0 && (line.blending || !line.subjects.is_empty()));
        }
    }
}

#[test]
fn the_view_turns_with_a_duel_but_never_flips_and_returns_after_a_super() {
    let (_, watch) = play(GAME, Setup::new(1, 0), 60.0);
    let duel = watch.lines.iter().filter(|line| line.camera != "super");
    let mut turned_deg = 0.0_f64;
    let mut supers = 0;
    for (last, line) in duel.clone().zip(duel.skip(1)) {
        if [last, line].iter().any(|line| line.camera != "duel" || line.blending) {
            continue;
        }
        let turn = last.steady_pose().forward().angle_between(line.steady_pose().forward());
        // The duel camera keeps updating during a super, so it can turn further across that cut.
        let most_deg = if line.cut { 45.0 } else { 4.0 };
        assert!(turn.to_degrees() < most_deg, "at {} s", line.t);
        assert_eq!(last.lens, line.lens);
        turned_deg += turn.to_degrees();
        supers += u32::from(line.cut);
    }
    assert!(turned_deg > 90.0 && supers > 0, "{turned_deg}°, {supers} supers");
}

#[test]
fn no_head_goes_behind_the_health_bars() {
    /// The highest screen position of a head while the bars show, and the highest jump.
    #[derive(Default)]
    struct Heads {
        screen_y: f64,
        jump: f64,
    }

    impl Host for Heads {
        fn viewport_frame(&mut self, frame: &ViewportFrame<'_>) -> Result<(), HostError> {
            if frame.brain.camera() == "duel" && !frame.view.blending {
                let mut view = *frame.view;
                view.pose = view.unshaken;
                for fighter in frame.brain.cues().all_targets().filter_map(|(_, target)| target) {
                    self.screen_y = self.screen_y.max(view.project(fighter.point(1.0)).unwrap().y);
                    self.jump = self.jump.max(fighter.position.y);
                }
            }
            Ok(())
        }
    }

    // A row of bars is 58 points high, on a screen of 540.
    for (players, rows) in [(1, 1.0), (4, 2.0)] {
        let mut heads = Heads::default();
        let game = GAMES.iter().find(|game| game.name == GAME).unwrap();
        game.play(demo(GAME, Setup::new(players, 0), 30.0), &mut heads).unwrap();
        assert!(heads.jump > 1.5, "{}", heads.jump);
        assert!(heads.screen_y < 1.0 - 2.0 * rows * 58.0 / 540.0, "{players}: {}", heads.screen_y);
    }
}

#[test]
fn the_computer_beats_a_player_who_does_nothing_even_at_its_easiest() {
    let mut setup = Setup::new(1, 0);
    setup.options.insert("difficulty".into(), "1".into());
    let mut run = demo(GAME, setup, 20.0);
    run.players = Players::People;
    assert_eq!(TraceLog::play(GAME, run).unwrap().0.outcome, Outcome::Lost);
}

#[test]
fn what_it_cannot_play_is_refused_with_the_remedy() {
    let with_difficulty = |players, value: &str| {
        let mut setup = Setup::new(players, 0);
        setup.options.insert("difficulty".into(), value.into());
        setup
    };
    let mut elsewhere = Setup::new(1, 0);
    elsewhere.level = Some("room.glb".into());
    for (setup, remedy) in [
        (with_difficulty(1, "0"), "1, 2 or 3"),
        (with_difficulty(1, "4"), "1, 2 or 3"),
        (with_difficulty(1, "hard"), "for --difficulty"),
        (with_difficulty(2, "1"), "leave out --players"),
        (elsewhere, "leave out --level"),
    ] {
        let error = refusal(GAME, setup);
        assert!(error.contains(remedy), "{error}");
    }
}
