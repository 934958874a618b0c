//! The lab says what brought a finding in, and knows what a rig intends.

use serde_json::{Value, json};
use sightline_camera::audit::{Cause, Finding, Kind};
use sightline_lab::Clock;

use crate::scenarios::{play, scenario};

/// A rig of one camera, rigidly behind the player, with `keys` added or replaced.
fn rig(keys: Value) -> Value {
    let mut camera = json!({"follow": "player", "goal": [{"kind": "pivot", "height": 1.5}],
        "body": {"kind": "follow", "offset": [0, 1, 5], "damping_s": 0}, "aim": {"kind": "look_at"}});
    camera.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    json!({"version": 1, "cameras": {"chase": camera}})
}

#[track_caller]
fn explained(kind: Kind, keys: Value) -> Finding {
    let scenario = scenario(keys);
    let (mut outcome, _) = play(&scenario, 60.0);
    outcome.find_causes(&scenario, &Clock::steady(60.0).unwrap()).unwrap();
    let found = outcome.audit.findings.iter().find(|finding| finding.kind == kind);
    found.unwrap_or_else(|| panic!("{outcome:#?}")).clone()
}

#[test]
fn a_target_that_shakes_is_named_with_its_own_advice() {
    let key = |tick: u8| json!({"t": f64::from(tick) / 20.0, "position": [0, 0.03 * f64::from(tick % 2), 0]});
    let keys: Vec<Value> = (0..=40).map(key).collect();
    let jitter =
        explained(Kind::Jitter, json!({"rig": rig(json!({})), "targets": {"player": keys}}));
    assert_eq!(jitter.cause, Some(Cause::Target { target: "player".into() }));
    assert!(jitter.to_string().ends_with("cause: the target `player` itself moved so"));
    assert_ne!(jitter.advice(), Kind::Jitter.advice());
}

#[test]
fn the_stage_that_brings_a_fault_in_is_named_and_not_its_neighbours() {
    let mut rig = rig(json!({}));
    rig["effects"] = json!([{"kind": "impulses"}, {"kind": "shake"}, {"kind": "handheld"}]);
    let events: Vec<Value> =
        (0..70).map(|i| json!({"t": f64::from(i) / 10.0, "trauma": 1})).collect();
    let shake = explained(Kind::EndlessShake, json!({"rig": rig, "seconds": 7, "events": events}));
    assert_eq!(shake.cause, Some(Cause::Stage { stage: "shake", slot: "effects", camera: None }));
}

#[test]
fn a_fault_that_no_stage_prevents_is_put_down_to_the_body() {
    let wall = json!({"center": [5, 2, 3], "size": [8, 4, 0.2]});
    let hidden = explained(Kind::Occluded, json!({"boxes": [wall]}));
    let body = Cause::Stage { stage: "follow", slot: "body", camera: Some("chase".into()) };
    assert_eq!(hidden.cause, Some(body));
}

#[test]
fn a_state_that_chatters_is_put_down_to_the_switch() {
    let toggle = |i: u8| json!({"t": 0.1 * f64::from(i), "state": "at_door", "on": i % 2 == 1});
    let events: Vec<Value> = (1..12).map(toggle).collect();
    assert_eq!(explained(Kind::Flicker, json!({"events": events})).cause, Some(Cause::Transition));
}

#[test]
fn a_dutch_angle_and_a_camera_with_no_look_input_are_intended() {
    let rig = rig(json!({"lens": {"roll_deg": 25}}));
    let scenario = scenario(json!({"rig": rig, "events": [{"t": 0, "stick": [1, 0]}]}));
    let (outcome, mut lines) = play(&scenario, 60.0);
    assert_eq!(outcome.audit.findings, []);

    for line in &mut lines {
        line.up = None;
        line.look_locked = false;
    }
    let audit = crate::synthetic::audit(&lines, None, Default::default());
    assert_eq!((audit.count(Kind::TiltedHorizon), audit.count(Kind::IgnoredInput)), (1, 1));
}

#[test]
fn a_camera_that_never_had_its_target_fails_and_one_that_waited_passes() {
    let failures = |events: Value| play(&scenario(json!({"events": events})), 60.0).0.failures;
    let never = failures(json!([{"t": 0, "despawn": "player"}]));
    assert!(never.len() == 1 && never[0].contains("camera `chase` never had its target"));
    assert!(
        failures(json!([{"t": 0, "despawn": "player"}, {"t": 1, "spawn": "player"}])).is_empty()
    );
}

#[test]
fn a_camera_mounted_on_a_target_may_lie_on_its_side_with_it() {
    let rig = rig(json!({"goal": [], "aim": {"kind": "align"}}));
    let player = json!([{"t": 0, "position": [0, 0, 0], "roll_deg": 100}]);
    let (outcome, lines) =
        play(&scenario(json!({"rig": rig, "targets": {"player": player}})), 60.0);
    assert!((lines[60].pose.rotation * glam::DVec3::Y).y < 0.0);
    assert_eq!(outcome.audit.count(Kind::TiltedHorizon), 0);
}
