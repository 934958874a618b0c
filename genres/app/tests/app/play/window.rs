//! A real window, driven by real key and mouse events.

use glam::DVec3;
use serde_json::Value;

use super::{NO_RENDER, heading, hero, overhead_rig};
use crate::desktop::Desktop;
use crate::sandbox::{Ended, SIGHTLINE, eventually};

fn has_aspect(aspect: f64) -> impl Fn(&Value) -> bool {
    move |line| (line["aspect"].as_f64().unwrap() - aspect).abs() < 0.001
}

#[test]
fn keys_move_the_hero_and_the_mouse_turns_the_camera() {
    let mut desktop = Desktop::new();
    desktop.play("", "--record run.rec");
    let start = desktop.line_after(0.2);

    desktop.xdotool("keydown w");
    let moved = desktop
        .await_line("the hero has run a metre", |line| hero(line).distance(hero(&start)) > 1.0);
    desktop.xdotool("keyup w");
    assert!(
        (hero(&moved) - hero(&start)).normalize().dot(heading(&start)) > 0.9,
        "W is not forward"
    );

    let before = desktop.line_after(0.3);
    desktop.xdotool("mousemove_relative 100 0 mousemove_relative 150 0");
    let right = heading(&before).cross(DVec3::Y);
    desktop.await_line("the camera has turned right", |line| heading(line).dot(right) > 0.2);

    desktop.xdotool("key alt+F4");
    let played = desktop.await_end();
    let lines = desktop.sandbox.lines("t.jsonl");
    let counts: f64 = lines.iter().filter_map(|line| line["look"]["mouse"][0].as_f64()).sum();
    assert_eq!(counts, 250.0, "each count is taken once");

    desktop.sandbox.run(&format!("{NO_RENDER} --replay run.rec --summary r.json")).expect(0, &[]);
    assert_eq!(desktop.sandbox.json("r.json")["state_hash"], played["state_hash"]);
}

#[test]
fn holding_w_to_skip_the_opening_runs_the_way_that_the_camera_then_faces() {
    let mut desktop = Desktop::new();
    desktop.start("", "play adventure --size 160x90 --trace t.jsonl");
    desktop.focus();
    assert_eq!(desktop.line_after(1.0)["camera"], "opening");
    desktop.xdotool("keydown w");
    let from = desktop.await_line("the blend has ended", |line| {
        line["camera"] != "opening" && line["blending"] != true
    });
    desktop.line_after(0.3);
    desktop.xdotool("keyup w");
    // The game runs on while a busy machine holds up the test, so the newest line may be much later.
    let lines = desktop.sandbox.lines("t.jsonl");
    let to = lines
        .iter()
        .find(|line| {
            line["t"].as_f64() > from["t"].as_f64() && hero(line).distance(hero(&from)) > 0.5
        })
        .unwrap();
    let off_deg = (hero(to) - hero(&from)).with_y(0.0).angle_between(heading(to)).to_degrees();
    assert!(off_deg < 8.0, "{off_deg}°");
}

#[test]
fn resizing_fullscreen_minimising_and_closing_are_clean() {
    let mut desktop = Desktop::new();
    desktop.play("", "--validate --screenshot last.png");
    let window = desktop.window.clone();

    desktop.xdotool(&format!("windowsize {window} 17 90 windowsize {window} 240 120"));
    desktop.await_line("it has the new shape", has_aspect(2.0));
    desktop.xdotool("key F11");
    desktop.await_line("it fills the screen", has_aspect(400.0 / 300.0));
    desktop.xdotool("key F11");
    desktop.await_line("it is a window again", has_aspect(2.0));

    // The key is released while the window is unfocused, so the game never receives the release.
    let start = desktop.line_after(0.1);
    desktop.xdotool("keydown s");
    desktop.await_line("the hero moves", |line| hero(line).distance(hero(&start)) > 0.2);
    desktop.minimise();
    desktop.xdotool("keyup s");
    desktop.xdotool(&format!("windowactivate --sync {window}"));
    let (stopped, later) = (desktop.line_after(0.6), desktop.line_after(0.3));
    assert!(hero(&stopped).distance(hero(&later)) < 0.05, "the key is stuck");

    desktop.xdotool("key alt+F4");
    assert_eq!(desktop.await_end()["validation_errors"], 0);
    assert_eq!(image::image_dimensions(desktop.sandbox.path("last.png")).unwrap(), (240, 120));
}

#[test]
fn a_window_that_is_destroyed_from_outside_ends_the_run_cleanly() {
    let mut desktop = Desktop::new();
    desktop.play("", "--demo");
    desktop.line_after(0.3);
    desktop.xdotool(&format!("windowclose {}", desktop.window));
    assert_eq!(desktop.await_end()["frames"], desktop.sandbox.lines("t.jsonl").len());
}

#[test]
fn the_pause_screen_stops_time_restarts_and_quits() {
    let mut desktop = Desktop::new();
    desktop.play("", "--demo");
    let spawn = hero(&desktop.sandbox.lines("t.jsonl")[0]);
    desktop.await_line("the bot has set off", |line| hero(line).distance(spawn) > 2.0);

    desktop.press("Escape");
    let (paused, later) = (desktop.line_after(0.3), desktop.line_after(0.3));
    assert_eq!(hero(&paused), hero(&later));

    desktop.xdotool("key r");
    eventually("it cuts back to the spawn", || {
        let lines = desktop.sandbox.lines("t.jsonl");
        lines[1..]
            .iter()
            .any(|line| line["cut"] == true && hero(line).distance(spawn) < 0.5)
            .then_some(())
    });
    desktop.xdotool("key Escape key q");
    desktop.await_end();
}

#[test]
fn a_rig_reloads_on_save_and_a_broken_edit_keeps_the_last_good_one() {
    let mut desktop = Desktop::new();
    desktop.sandbox.write("rig.toml", overhead_rig("first", 4.0));
    desktop.play("", "--rig rig.toml --screenshot last.png");

    desktop.sandbox.write("rig.toml", overhead_rig("second", 6.0));
    desktop.await_line("the new rig is live", |line| line["camera"] == "second");

    desktop.sandbox.write("rig.toml", overhead_rig("third", 6.0).replace("offset", "ofset"));
    eventually("the error is printed", || {
        desktop.sandbox.text("log").contains("line 5").then_some(())
    });
    assert_eq!(desktop.line_after(0.1)["camera"], "second");

    desktop.photo();
    desktop.xdotool("key alt+F4");
    desktop.await_end();
    let is_red = |pixel: &&image::Rgb<u8>| pixel[0] > 110 && pixel[1] < 50 && pixel[2] < 50;
    for name in ["last.png", "adventure-photo-1.png"] {
        let picture = image::open(desktop.sandbox.path(name)).unwrap().into_rgb8();
        assert!(picture.pixels().filter(is_red).count() > 300, "{name} does not show the error");
    }
}

#[test]
fn a_key_draws_the_debug_shapes() {
    let mut desktop = Desktop::new();
    desktop.play("", "");
    let probe_pixels = |image: image::RgbImage| {
        image.pixels().filter(|pixel| pixel[1] > 220 && pixel[0] < 160 && pixel[2] < 200).count()
    };
    let before = probe_pixels(desktop.photo());
    desktop.press("F3");
    let after = probe_pixels(desktop.photo());
    assert!(after > before + 20, "{before}, then {after}");
}

#[test]
fn a_missing_keyboard_library_is_named() {
    let desktop = Desktop::new();
    for name in ["libxkbcommon-x11.so.0", "libxkbcommon-x11.so"] {
        desktop.sandbox.write(name, "");
    }
    let mut play = desktop.command(SIGHTLINE, "play adventure --seconds 0");
    Ended::of(play.env("LD_LIBRARY_PATH", desktop.sandbox.path("")))
        .expect(2, &["apt install libxkbcommon-x11-0"]);
}

#[test]
fn prompts_follow_the_keyboards_layout() {
    let desktop = Desktop::new();
    for (layout, keys) in
        [("us", "WASD"), ("fr", "ZQSD"), ("us -variant dvorak", ",AOE"), ("ru", "WASD")]
    {
        Ended::of(&mut desktop.command("setxkbmap", layout)).expect(0, &[]);
        Ended::of(&mut desktop.command(SIGHTLINE, "doctor"))
            .expect(0, &[&format!("keys are {keys}")]);
    }
}

#[test]
fn the_default_size_follows_the_desktops_scale_and_a_given_size_does_not() {
    let desktop = Desktop::with_screen("1920x1080");
    let size_with = |scale: &str, options: &str| {
        let words = format!("play launch --seconds 0 --screenshot last.png {options}");
        let mut play = desktop.command(SIGHTLINE, &words);
        Ended::of(play.env("WINIT_X11_SCALE_FACTOR", scale)).expect(0, &[]);
        image::image_dimensions(desktop.sandbox.path("last.png")).unwrap()
    };
    assert_eq!(size_with("2", "--size 160x90"), (160, 90));
    assert_eq!(size_with("1.25", ""), (1600, 900));
}
