//! `sightline play vr --xr`, on a real OpenXR runtime.

mod monado;
mod remote;

use glam::{DQuat, DVec2, DVec3, EulerRot, dvec3};
use image::RgbImage;
use serde_json::Value;

use crate::sandbox::{Ended, SIGHTLINE, eventually};
use monado::{Monado, with_monado};
use remote::{HEAD, LEFT, RIGHT, SQUEEZE, STICK_X, STICK_Y, TRIGGER};

/// The remote driver's headset.
const EYE_SPACING_M: f64 = 0.063;
const HFOV_DEG: f64 = 85.0;
/// The level starts the room at the world's origin, with four green orbs in a row here.
const RACK: DVec3 = dvec3(0.0, 1.12, -0.9);
const STANDING: DVec3 = dvec3(0.0, 1.7, 0.0);

fn pose(view: &Value) -> (DVec3, DQuat) {
    let (position, rotation) = (view["position"].clone(), view["rotation"].clone());
    (serde_json::from_value(position).unwrap(), serde_json::from_value(rotation).unwrap())
}

fn fade(view: &Value) -> f64 {
    view["fade"].as_f64().unwrap_or(0.0)
}

/// Starts the game with no window, the head at `head` and the controllers out of view.
fn begin(monado: &mut Monado, head: DVec3) -> Value {
    monado.remote.place(HEAD, head, DQuat::IDENTITY);
    for hand in [LEFT, RIGHT] {
        monado.remote.place(hand, dvec3(0.0, 0.8, 1.0), DQuat::IDENTITY);
    }
    monado.remote.send();
    monado.play("--quality minimum --headless");
    monado.send()
}

/// The centroid of an eye's orb-coloured pixels in `rows`, relative to the centre of its image.
fn orbs(eye: &RgbImage, rows: std::ops::Range<u32>) -> Option<DVec2> {
    let is_jade = |[r, g, b]: [u8; 3]| g > 200 && b > 150 && r < g - 50 && b < g;
    let found = eye.enumerate_pixels().filter(|(_, y, pixel)| rows.contains(y) && is_jade(pixel.0));
    let found: Vec<_> = found.map(|(x, y, _)| DVec2::new(x.into(), y.into()) + 0.5).collect();
    let middle = DVec2::new(eye.width().into(), eye.height().into()) / 2.0;
    (found.len() > 100).then(|| found.iter().sum::<DVec2>() / found.len() as f64 - middle)
}

fn brightness(eye: &RgbImage) -> f64 {
    eye.iter().map(|&byte| f64::from(byte)).sum::<f64>() / eye.len() as f64
}

#[test]
fn a_session_is_focused_submits_frames_and_exits_with_validation_silent() {
    with_monado("a_session_is_focused_submits_frames_and_exits_with_validation_silent", |monado| {
        Ended::of(&mut monado.environment.command(SIGHTLINE, "doctor"))
            .expect(0, &["runtime\n  Monado"]);
        monado.play("--validate --quality headset --demo --profile p.json");
        monado.send();
        // The compositor's window covers the game's, which is not drawn while it is hidden.
        monado.xdotool("search --name Sightline windowraise");
        monado.send();
        monado.quit();
        let summary = monado.await_end(&["frames shown"]);
        let states =
            "IDLE READY SYNCHRONIZED VISIBLE FOCUSED VISIBLE SYNCHRONIZED STOPPING IDLE EXITING";
        assert_eq!(summary["xr_states"], Value::from_iter(states.split(' ')));
        assert_eq!(summary["late_pipelines"], 0);
        assert!(summary["xr_runtime"].as_str().unwrap().contains("Monado"), "{summary}");
        assert!(summary["xr_frames"].as_u64().unwrap() > 0, "{summary}");
        assert_eq!(
            (&summary["xr_depth"], &summary["validation_errors"]),
            (&true.into(), &0.into())
        );

        let profile = monado.environment.sandbox.json("p.json");
        let events = profile["traceEvents"].as_array().unwrap();
        let cpu = events.iter().filter(|event| event["cat"] == "cpu");
        let zones: Vec<_> = cpu.map(|event| event["name"].as_str().unwrap()).collect();
        let count = |name: &str| zones.iter().filter(|zone| **zone == name).count() as u64;
        for zone in ["xr_wait_frame", "xr_wait_image", "xr_end_frame", "present", "xr_missed_frame"]
        {
            assert!(count(zone) > 0, "{zone}");
        }
        assert_eq!(summary["xr_missed_frames"], count("xr_missed_frame"));
        // The window is drawn after the eyes have gone to the runtime.
        let in_order = ["submit", "xr_end_frame", "spectator", "present"];
        let drawn = zones.windows(4).filter(|zones| *zones == in_order).count() as u64;
        assert!(drawn > 0 && drawn == count("spectator"), "{zones:?}");
    });
}

#[test]
fn both_eyes_show_the_scene_with_parallax_and_go_black_at_a_wall() {
    with_monado("both_eyes_show_the_scene_with_parallax_and_go_black_at_a_wall", |monado| {
        begin(monado, STANDING);
        for depth_m in [0.7, 1.3] {
            monado.remote.place(HEAD, RACK + DVec3::Z * depth_m, DQuat::IDENTITY);
            monado.send();
            // The compositor shows a frame some time after the game has traced it.
            eventually(&format!("the orbs have the parallax of {depth_m} m"), || {
                let eyes = monado.eyes();
                let left = orbs(&eyes[0], 230..310)?;
                let right = orbs(&eyes[1], 230..310)?;
                let focal_px =
                    f64::from(eyes[0].width()) / 2.0 / (HFOV_DEG / 2.0).to_radians().tan();
                // The visible surface of an orb is 4 cm nearer than its centre.
                let expected_px = focal_px * EYE_SPACING_M / (depth_m - 0.04);
                let has_parallax = (left.x - right.x - expected_px).abs() < 2.0;
                let is_centred = (left.y - right.y).abs() < 1.0 && (left + right).length() < 6.0;
                (has_parallax && is_centred).then_some(())
            });
        }

        // Lean sideways into a pillar whose surface is at x = -2.17.
        for (x, is_black) in [(-1.8, false), (-2.05, true), (-2.5, true), (-1.8, false)] {
            let head = dvec3(x, 1.7, 2.5);
            monado.remote.place(HEAD, head, DQuat::IDENTITY);
            assert!(pose(&monado.send()).0.distance(head) < 1e-5, "pushed back at {x}");
            let is_expected = |light: f64| if is_black { light < 1.0 } else { light > 80.0 };
            eventually(&format!("black is {is_black} at {x}"), || {
                monado.eyes().iter().map(brightness).all(is_expected).then_some(())
            });
        }
    });
}

#[test]
fn a_head_is_drawn_unchanged_and_controllers_turn_teleport_and_glide() {
    with_monado("a_head_is_drawn_unchanged_and_controllers_turn_teleport_and_glide", |monado| {
        begin(monado, STANDING);
        let (head, tilt) =
            (dvec3(0.6, 1.55, 0.8), DQuat::from_euler(EulerRot::YXZ, 0.7, -0.3, 0.4));
        monado.remote.place(HEAD, head, tilt);
        let (position, rotation) = pose(&monado.send());
        assert!(
            position.distance(head) < 1e-5 && rotation.abs_diff_eq(tilt, 1e-5),
            "{position} {rotation}"
        );

        // The head is 1 m off centre. A snap turn must pivot on it, and have no in-between frames.
        let before = monado.views().len();
        monado.remote.set(RIGHT + STICK_X, 1.0);
        let turned = DQuat::from_rotation_y(-30_f64.to_radians()) * tilt;
        assert!(pose(&monado.send()).1.abs_diff_eq(turned, 1e-5));
        for (position, rotation) in monado.views()[before..].iter().map(pose) {
            assert!(position.distance(head) < 1e-3, "{position}");
            assert!(rotation.abs_diff_eq(tilt, 1e-5) || rotation.abs_diff_eq(turned, 1e-5));
        }

        // A hand over the middle of the deck points east, along the bridge.
        let east = DQuat::from_rotation_y(-60_f64.to_radians());
        let hand = head + DQuat::from_rotation_y(30_f64.to_radians()) * (DVec3::Y * 1.2 - head);
        monado.remote.place(RIGHT, hand, east);
        monado.remote.set(RIGHT + TRIGGER, 1.0);
        assert!(pose(&monado.send()).0.distance(head) < 1e-3, "it teleports only on release");
        monado.remote.set(RIGHT + TRIGGER, 0.0);
        monado.send();
        let landing = eventually("the player teleports", || {
            monado.views().into_iter().skip(before).find(|view| pose(view).0.distance(head) > 1.0)
        });
        let landed = pose(&landing).0;
        assert!(
            landed.x > 4.0 && landed.z.abs() < 0.2 && (landed.y - head.y).abs() < 1e-5,
            "{landed}"
        );
        assert_eq!(fade(&landing), 1.0);

        monado.remote.place(HEAD, head, east);
        monado.remote.set(LEFT + STICK_Y, 0.6);
        let way = pose(&monado.send()).0 - landed;
        assert!(way.x > 0.01 && way.with_x(0.0).length() < 1e-3, "{way}");
    });
}

#[test]
fn a_hand_grabs_an_orb_and_uses_the_menu() {
    with_monado("a_hand_grabs_an_orb_and_uses_the_menu", |monado| {
        begin(monado, STANDING);
        let upper_half = |monado: &Monado| orbs(&monado.eyes()[0], 0..270);
        for (hand, squeeze, is_raised) in [
            (dvec3(0.0, 1.9, -0.6), 0.0, false),
            (RACK + DVec3::X * 0.1, 1.0, false),
            (dvec3(0.0, 1.9, -0.6), 1.0, true),
        ] {
            monado.remote.place(RIGHT, hand, DQuat::IDENTITY);
            monado.remote.set(RIGHT + SQUEEZE, squeeze);
            monado.send();
            eventually(&format!("raised is {is_raised} at {hand}"), || {
                (upper_half(monado).is_some() == is_raised).then_some(())
            });
        }

        // The menu's fourth row, just under eye level, changes to seated play.
        monado.remote.place(HEAD, STANDING.with_y(1.1), DQuat::IDENTITY);
        monado.remote.place(LEFT, dvec3(0.0, 1.04, -0.4), DQuat::IDENTITY);
        monado.remote.set_menu_button(LEFT, true);
        monado.send();
        monado.remote.set(LEFT + TRIGGER, 1.0);
        monado.send();
        let is_raised = |view: &Value| (pose(view).0.y - 1.65).abs() < 1e-5;
        eventually("the eyes are raised", || monado.views().pop().filter(is_raised));
    });
}

#[test]
fn the_game_pauses_while_another_program_has_the_headset() {
    with_monado("the_game_pauses_while_another_program_has_the_headset", |monado| {
        monado.play("--quality minimum --demo");
        monado.send();
        let other = "play vr --xr --headless --quality minimum --seconds 1";
        Ended::of(&mut monado.environment.command(SIGHTLINE, other)).expect(0, &[]);
        monado.send();
        monado.quit();
        let summary = monado.await_end(&[]);
        let states = summary["xr_states"].as_array().unwrap();
        assert_eq!(states.iter().filter(|&state| state == "FOCUSED").count(), 2, "{summary}");
        let [seconds, dropped_s, ticks] =
            ["seconds", "dropped_s", "ticks"].map(|key| summary[key].as_f64().unwrap());
        assert!(seconds - dropped_s - ticks / 60.0 > 0.5, "{summary}");
    });
}

#[test]
fn a_runtime_that_ends_mid_game_gives_a_message_and_a_clean_exit() {
    with_monado("a_runtime_that_ends_mid_game_gives_a_message_and_a_clean_exit", |monado| {
        monado.play("--quality minimum --headless --demo --validate");
        monado.send();
        monado.crash();
        let summary = monado.await_end(&["the OpenXR runtime went away", "start it again"]);
        assert!(summary["xr_frames"].as_u64().unwrap() > 0, "{summary}");
    });
}

#[test]
fn a_faulty_runtime_still_gets_frames_and_does_not_fail_validation() {
    with_monado("a_faulty_runtime_still_gets_frames_and_does_not_fail_validation", |monado| {
        let sandbox = &monado.environment.sandbox;
        sandbox.write("faulty.cpp", include_str!("faulty_runtime.cpp"));
        let words =
            "-std=c++20 -Wall -Wextra -Werror -shared -fPIC -o faulty.so faulty.cpp -idirafter";
        let headers = monado.environment.root.0.join("usr/include");
        Ended::of(sandbox.command("g++", words).arg(headers)).expect(0, &[]);
        let manifest =
            r#"{"file_format_version":"1.0.0","runtime":{"library_path":"./faulty.so"}}"#;
        sandbox.write("faulty.json", manifest);

        let options = "--quality minimum --validate --demo";
        monado.play_with(&[("XR_RUNTIME_JSON", "./faulty.json")], options);
        monado.send();
        monado.quit();
        let summary = monado.await_end(&["vulkan, in the OpenXR runtime", "vkResetFences"]);
        // The head is first found after frame 20, so every frame was shown at an estimated time.
        assert!(summary["xr_frames"].as_u64() > Some(3), "{summary}");
        assert!(summary["seconds"].as_f64() < Some(120.0), "{summary}");
        assert_eq!(
            (&summary["xr_depth"], &summary["validation_errors"]),
            (&false.into(), &0.into())
        );
    });
}

#[test]
fn a_load_is_measured_in_stereo_with_nobody_there() {
    with_monado("a_load_is_measured_in_stereo_with_nobody_there", |monado| {
        let words =
            "bench crowd fill --count 2 --xr --validate --warm-up 3 --frames 6 --json b.json";
        Ended::of(&mut monado.environment.command(SIGHTLINE, words))
            .expect(0, &["Monado", "an eye", "GPU headroom"]);
        for scene in monado.environment.sandbox.json("b.json")["scenes"].as_array().unwrap() {
            let (xr, number) =
                (&scene["xr"], |at: &str| scene.pointer(at).and_then(Value::as_f64).unwrap());
            // The remote driver's display is 1920×1080 for both eyes, and the compositor renders at
            // 25%.
            assert_eq!(xr["eye_size"], serde_json::json!([240, 270]));
            assert!(
                xr["headset"].as_str().unwrap().contains("Remote") && xr["missed_frames"].is_u64()
            );
            let busy = number("/gpu_ms/p95") / (1e3 / number("/xr/refresh_hz"));
            assert!((number("/xr/gpu_headroom") + busy - 1.0).abs() < 1e-9);
            assert!(
                0.0 < number("/xr/pose_age_ms/p50")
                    && number("/xr/pose_age_ms/p99") < number("/cpu_ms/p99")
            );
        }
    });
}
