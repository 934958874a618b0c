use std::fs;
use std::io::Cursor;
use std::time::Duration;

use glam::DVec2;
use sightline_camera::Look;
use sightline_sim::tick::{Pilot, Recorder, Recording, RecordingError, Setup, Simulation};

use super::{Dash, Runner, dash, frame, run};

/// Version 1 of the format, which every later build must play.
const VERSION_1: &str = r#"{"sightline_recording":1,"game":"dash","setup":{"players":1,"seed":7}}
{"look":{"game_s":0.01,"brain":0,"mouse":[3.0,0.0],"stick":[1.0,0.0]}}
{"look":{"game_s":0.02,"brain":0,"mouse":[4.0,0.0],"stick":[0.5,0.0]}}
"restart"
{"tick":{"number":1,"commands":[{"metres":0.0,"hop":false}],"hash":"5467b0da1d106495"}}
"#;

fn record(pilot: Pilot<Dash>, play: impl FnOnce(&mut Simulation<Dash>)) -> (String, u64) {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut dash = dash(pilot);
    dash.record(Recorder::new(file.reopen().unwrap(), "dash", &Setup::new(1, 7)).unwrap());
    play(&mut dash);
    dash.finish_recording().unwrap();
    (fs::read_to_string(file.path()).unwrap(), dash.state_hash())
}

fn bots_second() -> String {
    record(Pilot::bots::<Runner>(), |dash| run(dash, 60, 1).unwrap()).0
}

fn open(text: impl Into<Vec<u8>>) -> Result<Simulation<Dash>, RecordingError> {
    Ok(dash(Pilot::Replay(Recording::open(Cursor::new(text.into()))?.read()?)))
}

fn replay(text: impl Into<Vec<u8>>, fps: u64) -> Result<Simulation<Dash>, RecordingError> {
    let mut dash = open(text)?;
    run(&mut dash, fps, 5)?;
    assert!(dash.is_over());
    Ok(dash)
}

#[test]
fn a_persons_match_replays_at_any_frame_rate_with_its_restart() {
    let (text, hash) = record(Pilot::People, |dash| {
        for number in 0..100_u32 {
            if number == 40 {
                dash.input().restart().unwrap();
            }
            frame(dash, Duration::from_millis((number * 7 % 31).into()), |stride| {
                stride.metres = f64::from(number).sin();
                stride.hop |= number % 13 == 0;
            });
        }
    });
    for fps in [10, 60, 240] {
        let dash = replay(&*text, fps).unwrap();
        assert_eq!((dash.state_hash(), dash.moment().round), (hash, 1), "{fps} fps");
    }
}

#[test]
fn look_input_is_summed_and_held_in_longer_frames() {
    let mut dash = open(VERSION_1).unwrap();
    let mut look_after = |milliseconds| {
        let mut looks = [Look::mouse(DVec2::ONE)];
        let mut ticked = dash.input().simulate(Duration::from_millis(milliseconds)).unwrap();
        ticked.track_look(&mut looks).unwrap();
        (looks[0].mouse.x, looks[0].stick.x)
    };
    assert_eq!(
        [look_after(5), look_after(20), look_after(5)],
        [(0.0, 0.0), (7.0, 0.5), (0.0, 0.5)]
    );
}

#[test]
fn a_file_cut_anywhere_plays_its_whole_lines() {
    let text = bots_second();
    for cut in text.find('\n').unwrap()..600 {
        let whole_ticks = text[..cut].matches("\"}}").count();
        assert_eq!(replay(&text[..cut], 30).unwrap().ticks(), whole_ticks as u64, "cut at {cut}");
    }
}

#[test]
fn a_mismatch_names_its_tick() {
    let edited = bots_second()
        .replace(r#":17,"commands":[{"metres":0.25"#, r#":17,"commands":[{"metres":0.5"#);
    assert!(matches!(replay(edited, 30), Err(RecordingError::Mismatch { tick: 17 })));
}

#[test]
fn an_editors_line_ends_and_marks_change_nothing() {
    let text = bots_second();
    let saved = format!("\u{feff}{}", text.replace('\n', "\r\n\r\n"));
    assert_eq!(replay(saved, 60).unwrap().state_hash(), replay(text, 60).unwrap().state_hash());
}

#[test]
fn a_damaged_file_is_refused_with_its_line() {
    let text = bots_second();
    for (damaged, expected) in [
        (String::new(), "line 1: the file is empty"),
        ("version = 1\n".to_owned(), "line 1: this is not a Sightline recording"),
        ("[".repeat(2 << 20), "line 1: a line of over 1 MiB"),
        (text.replace("recording\":1", "recording\":2"), "line 1: the recording has version 2"),
        (text.replace("players\":1", "players\":0"), "line 1: `players` must be from 1 to 4"),
        (text.replace("players\":1", "players\":2"), "line 2: there is not one command for each"),
        (text.replace("number\":3,", "number\":4,"), "line 4: tick 4 stands where 3 is due"),
        (text.replacen("metres", "meters", 1), "line 2: missing field `metres`; cut the file"),
    ] {
        let message = open(damaged).err().unwrap().to_string();
        assert!(message.starts_with(expected), "{message}");
    }
}
