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

fn one_second_of_bots() -> String {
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
fn a_human_match_with_a_restart_replays_at_any_frame_rate() {
    let (text, hash) = record(Pilot::People, |dash| {
        for number in 0..100_u32 {
            if number == 40 {
                dash.input().restart().unwrap();
            }
            frame(dash, Duration::from_millis((number * 7 % 31).into()), |step| {
                step.metres = f64::from(number).sin();
                step.hop |= number % 13 == 0;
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
fn a_truncated_file_plays_its_complete_lines() {
    let text = one_second_of_bots();
    for cut in text.find('\n').unwrap()..600 {
        let whole_ticks = text[..cut].matches("\"}}").count();
        assert_eq!(replay(&text[..cut], 30).unwrap().ticks(), whole_ticks as u64, "cut at {cut}");
    }
}

#[test]
fn a_mismatch_names_its_tick() {
    let edited = one_second_of_bots()
        .replace(r#":17,"commands":[{"metres":0.25"#, r#":17,"commands":[{"metres":0.5"#);
    assert!(matches!(replay(edited, 30), Err(RecordingError::Mismatch { tick: 17 })));
}

#[test]
fn crlf_and_a_byte_order_mark_change_nothing() {
    let text = one_second_of_bots();
    let saved = format!("\u{feff}{}", text.replace('\n', "\r\n\r\n"));
    assert_eq!(replay(saved, 60).unwrap().state_hash(), replay(text, 60).unwrap().state_hash());
}

#[test]
fn a_recording_saved_as_utf16_replays() {
    let text = one_second_of_bots();
    let hash = replay(&*text, 60).unwrap().state_hash();
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let saved: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(to_bytes).collect();
        assert_eq!(replay(saved, 60).unwrap().state_hash(), hash);
    }
}

#[test]
fn a_damaged_file_is_refused_with_its_line() {
    let text = one_second_of_bots();
    for (damaged, expected) in [
        (String::new(), "line 1: the file is empty"),
        ("version = 1\n".to_owned(), "line 1: this is not a Sightline recording"),
        ("[".repeat(2 << 20), "line 1: a line of over 1 MiB"),
        (text.replace("recording\":1", "recording\":2"), "line 1: the recording has version 2"),
        (text.replace("players\":1", "players\":0"), "line 1: `players` must be from 1 to 4"),
        (text.replace("players\":1", "players\":2"), "line 2: the number of commands is not"),
        (text.replace("number\":3,", "number\":4,"), "line 4: expected tick 3, but found tick 4"),
        (text.replacen("metres", "meters", 1), "line 2: missing field `metres`; fix this"),
        (
            text.replace("recording\":1", "recording\":\"1\""),
            "line 1: `sightline_recording` is \"1\", but it must be a version number without quotes",
        ),
        (text.replace("\"game\":", "\"game\":\u{a0}"), "line 1: the line has a non-breaking"),
        (text.replace("number\":3,", "number\":\u{a0}3,"), "line 4: the line has a non-breaking"),
    ] {
        let message = open(damaged).err().unwrap().to_string();
        assert!(message.starts_with(expected), "{message}");
    }
}
