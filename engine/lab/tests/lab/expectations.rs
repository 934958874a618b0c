//! Every expectation can pass, and can fail.

use serde_json::{Value, json};

use crate::scenarios::{parse, play, scenario, scenario_json};

fn failures(expect: Value) -> Vec<String> {
    let wall = json!([{"center": [5, 2, 3], "size": [8, 4, 0.2]}]);
    play(&scenario(json!({"boxes": wall, "expect": expect})), 60.0).0.failures
}

#[test]
fn each_measure_of_a_frame() {
    let pitch_deg = -(2.0_f64 / 5.0).atan().to_degrees();
    for (key, right, wrong) in [
        ("camera", json!("chase"), json!("door")),
        ("blending", json!(false), json!(true)),
        ("position", json!([5, 2, 5]), json!([5, 2, 5.01])),
        ("offset", json!([0, 2, 5]), json!([0, 2, -5])),
        ("x", json!(5), json!(5.01)),
        ("y", json!([1, 3]), json!([3, 4])),
        ("z", json!({"min": 4}), json!({"max": 4})),
        ("yaw_deg", json!(360), json!(180)),
        (
            "pitch_deg",
            json!({"about": pitch_deg + 0.5, "within": 1}),
            json!({"about": 0, "within": 1}),
        ),
        ("roll_deg", json!(0), json!(1)),
        ("vfov_deg", json!(60), json!(61)),
        ("ortho_height", json!(0), json!(10)),
        ("distance_m", json!(29_f64.sqrt()), json!(5)),
        ("lag_m", json!(0), json!(0.1)),
        ("screen_x", json!(0), json!(0.1)),
        ("screen_y", json!(0), json!(0.1)),
        ("shake_deg", json!(0), json!({"min": 0.1})),
        ("avatar_opacity", json!(1), json!(0)),
    ] {
        let with = |value| failures(json!({"frames": [{"at": 1, "target": "player", key: value}]}));
        assert_eq!(with(right), [""; 0], "{key}");
        let failed = with(wrong);
        assert!(
            failed.len() == 1 && failed[0].starts_with(&format!("frames[0]: at 1.000 s, {key} is")),
            "{failed:?}"
        );
    }
}

#[test]
fn a_weapon_that_is_not_there_is_named_as_the_cause() {
    let failed = failures(json!({"frames": [{"at": 1, "held_deg": 0}]}));
    assert!(failed[0].ends_with("the live camera holds no weapon"), "{failed:?}");
}

#[test]
fn a_span_reports_its_worst_frame_and_must_cover_a_frame() {
    assert_eq!(
        failures(json!({"frames": [{"to": 1.5, "x": [0, 6]}]})),
        ["frames[0]: at 1.500 s, x is 7.5000; expected 0 to 6"]
    );
    assert!(
        failures(json!({"frames": [{"from": 1.001, "to": 1.002, "y": 2}]}))[0].contains("no frame")
    );
}

#[test]
fn totals_of_the_run() {
    assert_eq!(
        failures(json!({"findings": 1, "cuts": 0, "exempt_s": 0, "diagnostics": 0})),
        [""; 0]
    );
    assert_eq!(failures(json!({"findings": {"occluded": 1}})), [""; 0]);
    assert_eq!(failures(json!({"findings": 0, "limits": {"occluded_s": 5}})), [""; 0]);
    assert_eq!(failures(json!({"findings": 0})), ["findings is 1; expected at most 0"]);
    assert_eq!(
        failures(json!({"findings": {"pop": 1}})),
        ["findings.occluded is 1; expected at most 0"]
    );
    assert_eq!(failures(json!({"cuts": 2})), ["cuts is 0; expected 2"]);
}

#[test]
fn a_sweep_sees_a_stop_between_frames() {
    let keys =
        json!({"player": [{"t": 0, "position": [0, 0, 0]}, {"t": 1.01, "position": [10, 0, 0]}]});
    let outcome = |position_m: f64| {
        let mut file = scenario_json(
            json!({"targets": keys, "expect": {"sweep": {"position_m": position_m}}}),
        );
        file["rig"]["cameras"]["chase"]["body"]["damping_s"] = json!(0.3);
        play(&parse(&file.to_string()).unwrap(), 60.0).0
    };
    assert!(outcome(0.33).passed());
    assert!(outcome(0.001).failures[0].starts_with("sweep.position_m is"));
}

#[test]
fn checks_may_be_in_any_order_and_lag_is_measured_from_the_first_frame() {
    let mut file = scenario_json(json!({"expect": {"frames": [
        {"at": 2, "lag_m": {"about": 5.0 * 0.3 / 100_f64.ln(), "within": 0.001}},
        {"from": 1, "to": 1.5, "y": 3},
        {"at": 0, "y": 4},
    ]}}));
    file["rig"]["cameras"]["chase"]["body"]["damping_s"] = json!(0.3);
    file["expect"]["frames"][0]["target"] = json!("player");
    let failed = play(&parse(&file.to_string()).unwrap(), 60.0).0.failures;
    assert_eq!(failed.len(), 2, "{failed:?}");
    assert!(failed[0].starts_with("frames[1]: ") && failed[1].starts_with("frames[2]: at 0.000 s"));
}
