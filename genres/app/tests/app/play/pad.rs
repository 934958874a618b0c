//! A pad that umockdev emulates at the level of Linux's event devices, read through gilrs.

use std::fmt::Write;

use glam::DVec3;

use super::{heading, hero};
use crate::desktop::Desktop;
use crate::sandbox::{Ended, SIGHTLINE, Sandbox, eventually};

const NODE: &str = "input/event7";
const NAME: &str = "Test Pad";
/// USB, then the vendor, product and version of a pad that gilrs has a mapping for.
const IDENTITY: [u16; 4] = [0x03, 0x045e, 0x028e, 0x0114];
const BUTTONS: [usize; 11] =
    [0x130, 0x131, 0x133, 0x134, 0x136, 0x137, 0x13a, 0x13b, 0x13c, 0x13d, 0x13e];
const STICK: [i32; 2] = [-32_768, 32_767];
/// Each axis's code and range: two sticks, two triggers and the hat.
const AXES: [(usize, [i32; 2]); 8] = [
    (0, STICK),
    (1, STICK),
    (2, [0, 255]),
    (3, STICK),
    (4, STICK),
    (5, [0, 255]),
    (16, [-1, 1]),
    (17, [-1, 1]),
];
const LEFT_Y: usize = 1;
const RIGHT_X: usize = 3;
const RIGHT_TRIGGER: usize = 5;
const HAT_X: usize = 16;
const A: usize = BUTTONS[0];

/// Sets up a pad that plays `script` (seconds, axis or button, value). Returns the wrapper command
/// that a program must run under to see it.
fn plug_in(sandbox: &Sandbox, script: &[(f64, usize, i32)]) -> String {
    let device = [
        format!("P: /devices/virtual/input/input7/event7\nN: {NODE}\nA: dev=13:71"),
        format!("E: DEVNAME=/dev/{NODE}\nE: SUBSYSTEM=input\nE: ID_INPUT_JOYSTICK=1\n"),
    ];
    sandbox.write("pad.device", device.join("\n"));

    let mut answers = format!("@DEV /dev/{NODE}\n");
    let mut answer = |request: &str, mut bytes: Vec<u8>, size: usize| {
        bytes.resize(size, 0);
        let hex: String = bytes.iter().map(|byte| format!("{byte:02X}")).collect();
        writeln!(answers, "{request} 0 {hex}").unwrap();
    };
    answer("EVIOCGID", IDENTITY.iter().flat_map(|word| word.to_ne_bytes()).collect(), 8);
    answer("EVIOCGNAME", NAME.into(), 128);
    answer("EVIOCGBIT(1)", bit_set(BUTTONS), 96);
    answer("EVIOCGBIT(3)", bit_set(AXES.map(|(code, _)| code)), 8);
    answer("EVIOCGBIT(21)", Vec::new(), 16);
    for (code, [least, most]) in AXES {
        let request = if code == 0 { "EVIOCGABS".to_owned() } else { format!("EVIOCGABS({code})") };
        answer(&request, [0, least, most].iter().flat_map(|word| word.to_ne_bytes()).collect(), 24);
    }
    sandbox.write("pad.answers", answers);

    let report = |&(at, axis, value): &(f64, usize, i32)| {
        let kind = if BUTTONS.contains(&axis) { 1 } else { 3 };
        format!("E: {at:.6} {kind:04} {axis:04x} {value}\nE: {at:.6} 0000 0000 0\n")
    };
    sandbox.write("pad.script", script.iter().map(report).collect::<String>());
    format!("umockdev-run -d pad.device -i /dev/{NODE}=pad.answers -e /dev/{NODE}=pad.script --")
}

fn bit_set(bits: impl IntoIterator<Item = usize>) -> Vec<u8> {
    let mut bytes = vec![0; 96];
    for bit in bits {
        bytes[bit / 8] |= 1 << (bit % 8);
    }
    bytes
}

#[test]
fn a_pad_moves_its_own_player_and_turns_only_their_camera() {
    let mut desktop = Desktop::new();
    let script = [(0.0, LEFT_Y, 0), (0.1, LEFT_Y, STICK[0]), (0.2, RIGHT_X, STICK[1] / 2)];
    let wrapper = plug_in(&desktop.sandbox, &script);
    desktop.play(&wrapper, "--players 2");

    desktop.await_line("both views are traced", |line| line["view"] == 1);
    let lines = desktop.sandbox.lines("t.jsonl");
    let (first, second) = (&lines[0], &lines[1]);
    let right = heading(second).cross(DVec3::Y);
    let lines = eventually("the second player has run and turned right", || {
        let lines = desktop.sandbox.lines("t.jsonl");
        let theirs = || lines.iter().filter(|line| line["view"] == 1);
        let ran = theirs().any(|line| (hero(line) - hero(second)).dot(heading(second)) > 0.5);
        (ran && theirs().any(|line| heading(line).dot(right) > 0.3)).then_some(lines)
    });
    let still = lines.iter().rfind(|line| line["view"] == 0).unwrap();
    assert!((hero(still) - hero(first)).with_y(0.0).length() < 0.05);
    assert!(heading(still).dot(heading(first)) > 0.999);
}

#[test]
fn half_a_trigger_is_half_the_throttle_in_racing() {
    let mut desktop = Desktop::new();
    let wrapper = plug_in(&desktop.sandbox, &[(0.0, LEFT_Y, 0), (0.1, RIGHT_TRIGGER, 128)]);
    desktop.play_game("racing", &wrapper, "--record run.rec");
    desktop.line_after(1.0);
    desktop.xdotool("key alt+F4");
    desktop.await_end();
    assert!(desktop.sandbox.text("run.rec").contains(r#""throttle":0.50"#));
}

#[test]
fn doctor_lists_the_pad() {
    let sandbox = Sandbox::new();
    let mut doctor = sandbox.command("env", &plug_in(&sandbox, &[(0.0, LEFT_Y, 0)]));
    Ended::of(doctor.args([SIGHTLINE, "doctor"])).expect(0, &["Pads\n  Xbox 360"]);
}

#[test]
fn a_pad_navigates_the_hub() {
    let mut desktop = Desktop::new();
    let presses = [(HAT_X, 1), (HAT_X, 0), (A, 1), (A, 0), (A, 1), (A, 0)];
    let script: Vec<_> = (0..)
        .zip(presses)
        .map(|(step, (code, value))| (0.2 * f64::from(step), code, value))
        .collect();
    let wrapper = plug_in(&desktop.sandbox, &script);
    desktop.start(&wrapper, "hub --size 160x90");
    desktop.focus();
    desktop.await_title("Sightline: adventure");
}
