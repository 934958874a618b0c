//! What a scenario's keys and events do.

use std::path::Path;

use glam::{DVec2, DVec3};
use serde_json::{Value, json};
use sightline_camera::audit::Kind;
use sightline_camera::trace::TraceLine;
use sightline_camera::{Cues, Name};
use sightline_lab::{Clock, LabError, Outcome, Run, Scenario};

pub(crate) fn parse(text: &str) -> Result<Scenario, LabError> {
    Scenario::parse(text, Path::new("test.json"), &|_, _| None)
}

/// A rigid chase behind a player who runs along x at 5 m/s, with `keys` added or replaced.
pub(crate) fn scenario_json(keys: Value) -> Value {
    let mut file = json!({
        "rig": {"version": 1, "default_blend": {"seconds": 1, "curve": "linear"}, "cameras": {
            "chase": {"priority": 10, "follow": "player", "look_at": "player",
                "body": {"kind": "follow", "offset": [0, 2, 5], "damping_s": 0}, "aim": {"kind": "look_at"}},
            "door": {"priority": 20, "when": "at_door", "body": {"kind": "fixed", "position": [4, 12, 0]},
                "aim": {"kind": "fixed", "yaw_deg": 90}},
        }},
        "seconds": 2,
        "targets": {"player": [{"t": 0, "position": [0, 0, 0]}, {"t": 4, "position": [20, 0, 0]}]},
    });
    file.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    file
}

#[track_caller]
pub(crate) fn scenario(keys: Value) -> Scenario {
    parse(&scenario_json(keys).to_string()).unwrap()
}

pub(crate) fn play(scenario: &Scenario, fps: f64) -> (Outcome, Vec<TraceLine>) {
    let mut lines = Vec::new();
    let outcome = sightline_lab::test(scenario, &Clock::steady(fps).unwrap(), |line| {
        lines.push(line.clone())
    });
    (outcome.unwrap(), lines)
}

fn cues_at(scenario: &Scenario, t: f64) -> Cues {
    let mut run = Run::new(scenario, Clock::steady(10.0).unwrap()).unwrap();
    while run.step().unwrap().t < t - 1e-9 {}
    run.brain().cues().clone()
}

#[test]
fn the_example_scenarios_pass_at_every_rate() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("scenarios");
    let paths = sightline_lab::find_scenarios(&[folder]).unwrap();
    assert!(
        paths.len() >= 4 && !paths.iter().any(|path| path.ends_with("chase.toml")),
        "{paths:?}"
    );
    for path in paths {
        let scenario = Scenario::load(&path, &|_, _| None).unwrap();
        for fps in [30.0, 60.0, 144.0, 240.0] {
            let (outcome, _) = play(&scenario, fps);
            assert!(outcome.passed(), "{} at {fps} Hz: {outcome:#?}", path.display());
        }
    }
}

#[test]
fn frames_start_at_zero_and_follow_the_rate_or_the_frame_times() {
    let (_, lines) = play(&scenario(json!({})), 60.0);
    assert_eq!(
        (lines.len(), lines[0].t, lines[0].dt, lines[120].frame, lines[120].t),
        (121, 0.0, 0.0, 120, 2.0)
    );
    let (_, lines) = play(&scenario(json!({"frame_times": [0.25, 0.5]})), 60.0);
    assert_eq!(
        lines.iter().map(|line| line.t).collect::<Vec<_>>(),
        [0.0, 0.25, 0.75, 1.0, 1.5, 1.75, 2.25]
    );
}

#[test]
fn keys_are_joined_by_lines_held_at_the_ends_and_give_the_velocity() {
    let scenario = scenario(json!({"seconds": 4, "targets": {"player": [
        {"t": 1, "position": [2, 0, 0], "yaw_deg": 0, "height": 2},
        {"t": 2, "position": [8, 0, 0], "yaw_deg": 360, "grounded": false},
        {"t": 3, "position": [8, 1, 0]},
    ]}}));
    for (t, position, velocity, forward, grounded) in [
        (0.5, [2.0, 0.0, 0.0], [0.0; 3], DVec3::NEG_Z, true),
        (1.5, [5.0, 0.0, 0.0], [6.0, 0.0, 0.0], DVec3::Z, true),
        (2.5, [8.0, 0.5, 0.0], [0.0, 1.0, 0.0], DVec3::NEG_Z, false),
        (3.5, [8.0, 1.0, 0.0], [0.0; 3], DVec3::NEG_Z, false),
    ] {
        let target = *cues_at(&scenario, t).target(&"player".into()).unwrap();
        assert_eq!(
            (target.position, target.velocity),
            (position.into(), velocity.into()),
            "at {t}"
        );
        assert!((target.rotation * DVec3::NEG_Z).abs_diff_eq(forward, 1e-9), "at {t}");
        assert_eq!((target.grounded, target.height), (grounded, 2.0), "at {t}");
    }
}

#[test]
fn an_event_acts_on_the_time_after_it_and_splits_its_frame() {
    let door_at = |t: f64| {
        play(&scenario(json!({"events": [{"t": t, "state": "at_door", "on": true}]})), 10.0).1
    };
    for t in [1.0 - 5e-7, 1.0, 1.0 + 5e-7] {
        assert_eq!((&*door_at(t)[10].camera, &*door_at(t)[11].camera), ("chase", "door"));
    }
    // The blend from a height of 2 m to 12 m has run for 0.07 s of its second.
    let lines = door_at(1.03);
    assert!(lines.len() == 21 && (lines[11].pose.position.y - 2.7).abs() < 1e-9, "{:?}", lines[11]);
    assert!(door_at(0.0)[0].camera == "door" && !door_at(0.0)[0].blending);
}

#[test]
fn ties_act_in_file_order_and_other_events_in_order_of_time() {
    let state = |t: f64, on: bool| json!({"t": t, "state": "at_door", "on": on});
    let scenario =
        scenario(json!({"events": [state(1.5, true), state(1.0, true), state(1.0, false)]}));
    let is_on = |t| cues_at(&scenario, t).state(&"at_door".into());
    assert_eq!((is_on(1.2), is_on(1.7)), (false, true));
}

#[test]
fn a_stick_is_held_and_a_mouse_moves_once() {
    let events = json!([{"t": 0.5, "stick": [1, 0]}, {"t": 1.01, "mouse": [120, 0]}, {"t": 1.02, "mouse": [5, 1], "zoom": -2}]);
    let (_, lines) = play(&scenario(json!({"events": events})), 10.0);
    let look =
        |frame: usize| lines[frame].look.map(|look| (look.stick, look.mouse, look.zoom)).unwrap();
    assert_eq!(look(5), (DVec2::ZERO, DVec2::ZERO, 0.0));
    assert_eq!(look(11), (DVec2::X, DVec2::new(125.0, 1.0), -2.0));
    assert_eq!(look(12), (DVec2::X, DVec2::ZERO, 0.0));
}

#[test]
fn keys_run_on_game_time() {
    let events = json!([{"t": 0.5, "time_scale": 0}, {"t": 1, "time_scale": 2}]);
    let (_, lines) = play(&scenario(json!({"events": events})), 10.0);
    for (frame, x) in [(5, 2.5), (10, 2.5), (20, 12.5)] {
        assert!((lines[frame].pose.position.x - x).abs() < 1e-9, "frame {frame}");
    }
}

#[test]
fn a_warp_shifts_the_path_and_a_despawn_is_diagnosed() {
    let events = json!([{"t": 0.5, "warp": "player", "by": [1000, 0, 0]}, {"t": 1, "despawn": "player"}, {"t": 1.5, "spawn": "player"}]);
    let scenario = scenario(json!({"events": events}));
    let (outcome, lines) = play(&scenario, 10.0);
    assert_eq!(cues_at(&scenario, 2.0).target(&"player".into()).unwrap().position.x, 1010.0);
    for (frame, x) in [(6, 1003.0), (14, 1005.0)] {
        assert!((lines[frame].pose.position.x - x).abs() < 1e-9, "frame {frame}");
    }
    assert!(lines[6].cut);
    let [(t, diagnostic)] = &outcome.diagnostics[..] else { panic!("{outcome:?}") };
    assert!(*t == 1.1 && diagnostic.to_string().contains("`player` is missing"));
}

#[test]
fn overrides_and_priorities_choose_the_camera() {
    let events = json!([{"t": 0.2, "push": "door"}, {"t": 0.4, "pop": "door"}, {"t": 0.6, "state": "at_door"},
        {"t": 0.8, "priority": {"chase": 30}}, {"t": 1, "enabled": {"chase": false}}]);
    let (_, lines) = play(&scenario(json!({"events": events})), 10.0);
    assert_eq!(
        [3, 5, 7, 9, 11].map(|frame| &*lines[frame].camera),
        ["door", "chase", "door", "chase", "door"]
    );
}

#[test]
fn other_cues_are_published_and_move_with_the_origin() {
    let scenario = scenario(json!({
        "signals": {"speed": [{"t": 0, "value": 0}, {"t": 2, "value": 8}]},
        "groups": {"party": ["player"]},
        "zones": {"hall": [{"center": [1, 2, 3], "size": [4, 4, 4]}]},
        "bounds": {"map": [[0, 0], [9, 0], [0, 9]]},
        "paths": {"rail": [[0, 0, 0], [0, 0, -9]]},
        "events": [{"t": 1, "shift_origin": [100, 0, 200], "up": [2, 0, 0], "signal": "fear", "value": 0.5}],
    }));
    let cues = cues_at(&scenario, 1.5);
    let name = Name::from;
    assert_eq!(
        (cues.signal(&name("speed")), cues.signal(&name("fear")), cues.up()),
        (6.0, 0.5, DVec3::X)
    );
    assert_eq!(cues.group(&name("party"))[0].position, DVec3::new(107.5, 0.0, 200.0));
    assert_eq!(cues.zone(&name("hall"))[0].center, DVec3::new(101.0, 2.0, 203.0));
    assert_eq!(cues.bounds(&name("map"))[1], DVec2::new(109.0, 200.0));
    assert_eq!(cues.path(&name("rail"))[1], DVec3::new(100.0, 0.0, 191.0));
    assert!((play(&scenario, 10.0).1[20].subjects[0].x - 10.0).abs() < 1e-9);
}

#[test]
fn the_safe_area_is_published_and_up_follows_a_target() {
    let scenario = scenario(json!({
        "safe_area": {"top": 0.25},
        "up_of": "player",
        "targets": {"player": [{"t": 0, "position": [0, 0, 0], "roll_deg": 0}, {"t": 2, "roll_deg": 180}]},
        "events": [{"t": 1.2, "safe_area": {"left": 0.5}}],
    }));
    let [early, late] = [1.0, 2.0].map(|t| cues_at(&scenario, t));
    assert!(
        early.up().abs_diff_eq(DVec3::NEG_X, 1e-9) && late.up().abs_diff_eq(DVec3::NEG_Y, 1e-9)
    );
    assert_eq!(early.safe_area().unwrap().size(), DVec2::new(1.0, 0.75));
    assert_eq!(late.safe_area().unwrap().size(), DVec2::new(0.5, 1.0));
    for (keys, cause) in [
        (json!({"safe_area": {"top": 12}}), "`top` is 12, outside the limits of 0 to 1"),
        (json!({"up_of": "playr"}), "`player`"),
    ] {
        let error = parse(&scenario_json(keys).to_string()).err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn boxes_are_solid_turned_and_have_roles() {
    let hidden = |wall: Value| {
        let outcome = play(&scenario(json!({"boxes": [wall]})), 60.0).0;
        assert!(outcome.passed(), "with no `expect`, findings fail nothing");
        outcome.audit.count(Kind::Occluded)
    };
    assert_eq!(hidden(json!({"center": [5, 2, 3], "size": [8, 4, 0.2]})), 1);
    assert_eq!(hidden(json!({"center": [5, 2, 3], "size": [0.2, 4, 8], "yaw_deg": 90})), 1);
    assert_eq!(hidden(json!({"center": [5, 2, 3], "size": [8, 4, 0.2], "role": "fadeable"})), 0);
}

#[test]
fn a_follow_body_diverges_by_under_a_millimetre_behind_the_weave() {
    // 8 m/s along the path, turning at up to 8 m/s².
    let mut position = DVec3::ZERO;
    let keys: Vec<Value> = (0..=9600)
        .map(|key| {
            let t = f64::from(key) / 960.0;
            let key = json!({"t": t, "position": position});
            position += crate::synthetic::yaw(t.sin().to_degrees()) * DVec3::NEG_Z * 8.0 / 960.0;
            key
        })
        .collect();
    let mut file = scenario_json(json!({"seconds": 10, "targets": {"player": keys}}));
    file["rig"]["cameras"]["chase"]["body"]["damping_s"] = json!([0.1, 0.5, 0.3]);
    let sweep = sightline_lab::sweep(&parse(&file.to_string()).unwrap()).unwrap();
    let clocks: Vec<&str> = sweep.divergences.iter().map(|parting| &*parting.clock).collect();
    assert_eq!(clocks, ["30 Hz", "60 Hz", "144 Hz", "uneven"]);
    assert!(
        sweep.divergences[0].position_m <= 0.001 && sweep.divergences[0].position_m > 0.0,
        "{sweep:#?}"
    );
}

#[test]
fn a_restart_gives_a_new_brain_and_keeps_the_targets() {
    let events = json!([{"t": 0, "state": "at_door", "push": "door"}, {"t": 1, "restart": true}]);
    let (_, lines) = play(&scenario(json!({"events": events})), 10.0);
    assert_eq!(lines[10].camera, "door");
    assert_eq!((lines[11].camera.as_str(), lines[11].blending), ("chase", false));
    assert!(lines[11].pose.position.abs_diff_eq(DVec3::new(5.5, 2.0, 5.0), 1e-9));
}

#[test]
fn a_scenario_lists_every_file_that_it_reads() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let level = json!({"asset": {"version": "2.0"},
        "buffers": [{"uri": "mesh.bin", "byteLength": 4}], "images": [{"uri": "wall%201.png"}]});
    std::fs::write(path("level.gltf"), level.to_string()).unwrap();
    std::fs::write(path("mesh.bin"), [0; 4]).unwrap();
    std::fs::write(path("rig.toml"), "[cameras.only]").unwrap();
    std::fs::write(path("run.toml"), "rig = 'rig.toml'\nlevel = 'level.gltf'\nseconds = 1")
        .unwrap();

    let scenario = Scenario::load(&path("run.toml"), &|_, _| None).unwrap();
    let mut files: Vec<&Path> = scenario.files().collect();
    files.sort();
    assert_eq!(files, ["level.gltf", "mesh.bin", "rig.toml", "run.toml", "wall 1.png"].map(path));
}
