//! Recording and replaying every game.

use std::fs;
use std::io::Cursor;
use std::time::Duration;

use sightline_camera::Rig;
use sightline_engine::frame::{Game, Players, RunError, Summary};
use sightline_games::GAMES;
use sightline_sim::tick::{Recorder, Recording, RecordingError, Setup};

use crate::trace_log::{TraceLog, demo, is_full_run};

/// A rig that is unrelated to any game.
const UNRELATED_RIG: &str = "cameras.post.body = { kind = 'fixed', position = [0, 50, 0] }";

fn record(game: &Game, seconds: u64) -> (Summary, String) {
    let setup = Setup::new(if game.is_for_headset { 1 } else { 2 }, 4);
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut run = demo(game.name, setup.clone(), 60.0);
    run.length = Some(Duration::from_secs(seconds));
    run.recorder = Some(Recorder::new(file.reopen().unwrap(), game.name, &setup).unwrap());
    (TraceLog::play(game.name, run).unwrap().0, fs::read_to_string(file).unwrap())
}

fn replay(game: &Game, text: &str, fps: f64) -> Result<Summary, RunError> {
    let recording = Recording::open(Cursor::new(text.to_owned()))?;
    let mut run = demo(game.name, recording.header().setup.clone(), fps);
    run.rig = Rig::from_toml(UNRELATED_RIG).unwrap();
    run.players = Players::Replay(recording);
    TraceLog::play(game.name, run).map(|(summary, _)| summary)
}

#[test]
fn a_replay_ends_in_the_same_state_at_any_rate_and_under_any_rig() {
    for game in GAMES {
        let (played, text) = record(game, if is_full_run() { 300 } else { 15 });
        for fps in [23.0, 171.0] {
            let replayed = replay(game, &text, fps).unwrap();
            assert_eq!(
                (replayed.ticks, replayed.state_hash),
                (played.ticks, played.state_hash),
                "{}",
                game.name
            );
        }
        let cut = replay(game, &text[..text.find(r#""number":101,"#).unwrap() + 20], 60.0).unwrap();
        assert_eq!(cut.ticks, 100, "{}", game.name);
    }
}

#[test]
fn a_replay_with_a_wrong_hash_names_the_tick() {
    for game in GAMES {
        let text = record(game, 3).1;
        let (head, tail) = text.split_at(text.find(r#""number":50,"#).unwrap());
        let hash = tail.find(r#""hash":""#).unwrap() + 8;
        let altered = [head, &tail[..hash], "0123456789abcdef", &tail[hash + 16..]].concat();
        let error = replay(game, &altered, 60.0).unwrap_err();
        assert!(matches!(error, RunError::Recording(RecordingError::Mismatch { .. })));
        assert!(error.to_string().contains("at tick 50"), "{}: {error}", game.name);
    }
}

/// The rules run a corrupt command before the state hash can reveal it, so they must tolerate any.
#[test]
fn no_damage_to_a_recording_makes_a_game_panic() {
    const BAD_VALUES: [&str; 9] =
        ["-1", "7", "255", "65535", "4294967295", "1e30", "-1e300", "null", "\""];
    let mut random = fastrand::Rng::with_seed(3);
    for game in GAMES {
        let text = record(game, 8).1;
        let is_numeric = |letter: char| letter.is_ascii_digit() || "-.".contains(letter);
        let commands = text
            .match_indices(r#""commands":"#)
            .map(|(at, _)| at..at + text[at..].find("hash").unwrap());
        let digits: Vec<_> =
            commands.flatten().filter(|at| text.as_bytes()[*at].is_ascii_digit()).collect();
        let mut refused = 0;
        for _ in 0..if is_full_run() { 150 } else { 6 } {
            // Replace a whole number in a command, or else any one byte.
            let span = match random.choice(&digits).filter(|_| random.u8(..4) > 0) {
                Some(&at) => {
                    text[..at].trim_end_matches(is_numeric).len()
                        ..at + text[at..].find(|it| !is_numeric(it)).unwrap()
                }
                None => Some(random.usize(..text.len())).map(|at| at..at + 1).unwrap(),
            };
            let mut damaged = text.clone();
            damaged.replace_range(span, random.choice(BAD_VALUES).unwrap());
            refused += usize::from(replay(game, &damaged, 20.0).is_err());
        }
        assert!(refused > 0, "{}: no damage was noticed", game.name);
    }
}
