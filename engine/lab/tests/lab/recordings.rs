//! Real play, recorded and rerun.

use glam::{DVec2, DVec3};
use sightline_camera::cues::Impulse;
use sightline_camera::math::Cuboid;
use sightline_camera::{Brain, Frame, Look, Rig, SafeArea, Target, View};
use sightline_lab::Recorder;

use crate::scenarios::{parse, play};
use crate::synthetic::weave;

/// Plays 400 uneven frames that use every kind of cue, with a restart during a pause.
fn record(mut recorder: Recorder) -> (String, Vec<(View, String)>) {
    let mut brain = Brain::new(&Rig::builtin("adventure").unwrap());
    let mut random = fastrand::Rng::with_seed(1);
    let mut game_t = 0.0;
    let mut warped = DVec3::ZERO;
    let mut shown = Vec::new();
    for number in 0..400 {
        let dt = if number == 0 { 0.0 } else { 0.005 + 0.03 * random.f64() };
        let time_scale = if (100..110).contains(&number) || number == 300 { 0.0 } else { 1.0 };
        game_t += dt * time_scale;
        if number == 300 {
            brain = Brain::new(&Rig::builtin("adventure").unwrap());
            recorder.restart();
            warped = DVec3::X * 490.0;
        }
        let cues = brain.cues_mut();
        match number {
            0 => cues.set_zone("crypt", [Cuboid::new(weave(1.0), DVec3::splat(6.0)).yawed(30.0)]),
            30 => cues.add_trauma(0.5),
            60 => cues.add_impulse(Impulse::new(DVec3::Y * 0.1, 0.3)),
            150 => {
                warped = DVec3::X * 500.0;
                cues.warp("player", warped);
            }
            230 | 330 => cues.set_safe_area(SafeArea { top: 0.3, ..SafeArea::WHOLE }),
            _ => {}
        }
        let velocity = DVec3::new(4.0 * (2.0 * game_t).cos(), 0.0, -8.0);
        let player = Target::at(weave(game_t) + warped).moving(velocity).facing(20.0 * game_t);
        let enemy = Target::at(DVec3::new(503.0, 1.0, -60.0)).with_id(7);
        cues.set_target("player", player);
        cues.set_group("party", [player, enemy].into_iter().take(1 + usize::from(number > 340)));
        if (200..280).contains(&number) {
            cues.set_target("enemy", enemy)
        } else {
            cues.remove_target("enemy")
        }
        cues.set_state("sprint", number < 50);
        cues.set_state("lock_on", (210..260).contains(&number));
        cues.set_state("together", number > 320);

        let mut look = Look::stick(DVec2::X * f64::from((70..90).contains(&number)));
        look.mouse.x = if number % 20 == 1 { 40.0 } else { 0.0 };
        let frame = Frame::new(dt).time_scale(time_scale).aspect(1.5).look(look);
        recorder.record(brain.cues(), &frame);
        shown.push((*brain.update(&frame), brain.camera().to_owned()));
    }
    (recorder.to_json(), shown)
}

#[test]
fn a_recording_reruns_to_the_same_views() {
    let (json, shown) = record(Recorder::new("adventure"));
    let (_, lines) = play(&parse(&json).unwrap(), 60.0);
    assert_eq!(lines.len(), shown.len());
    for (line, (view, camera)) in lines.iter().zip(&shown) {
        let is_same = line.pose.position.abs_diff_eq(view.pose.position, 1e-6)
            && line.pose.rotation.abs_diff_eq(view.pose.rotation, 1e-6)
            && (line.lens.vfov_deg - view.lens.vfov_deg).abs() < 1e-6;
        assert!(
            is_same && (&line.camera, line.cut, line.aspect) == (camera, view.cut, 1.5),
            "{line:#?}\n{view:#?}"
        );
    }
    for camera in ["explore", "crypt", "lock_on", "together"] {
        assert!(lines.iter().any(|line| line.camera == camera), "{camera} was never live");
    }
}

#[test]
fn a_spool_file_takes_data_out_of_memory_and_does_not_change_the_scenario() {
    let file = tempfile::tempfile().unwrap();
    let spooled = Recorder::new("adventure").spooling_to(file.try_clone().unwrap());
    assert_eq!(record(spooled).0, record(Recorder::new("adventure")).0);
    assert!(file.metadata().unwrap().len() > 0);
}

#[test]
fn a_recording_reruns_under_another_rig() {
    let rigid = "[cameras.top]\nfollow = 'player'\nbody = { kind = 'follow', offset = [0, 9, 0], damping_s = 0 }";
    let scenario = parse(&record(Recorder::new("adventure")).0)
        .unwrap()
        .with_rig(Rig::from_toml(rigid).unwrap());
    let line = &play(&scenario, 60.0).1[90];
    assert!(line.pose.position.abs_diff_eq(weave(line.t) + DVec3::Y * 9.0, 1e-9));
}

#[test]
fn a_recording_keeps_the_carrier_that_a_target_stands_on() {
    let mut brain = Brain::new(&Rig::builtin("fps").unwrap());
    let mut recorder = Recorder::new("fps");
    for number in 0..=120 {
        let cues = brain.cues_mut();
        cues.set_target("ship", Target::at(DVec3::ZERO).facing(f64::from(number)));
        let player = Target::at(DVec3::ZERO);
        let player = match number {
            20..=60 => player.carried_by("ship"),
            80..=90 => player.carried_by("never_published"),
            _ => player,
        };
        cues.set_target("player", player);
        let frame = Frame::new(if number == 0 { 0.0 } else { 1.0 / 60.0 });
        recorder.record(brain.cues(), &frame);
        brain.update(&frame);
    }
    let (_, lines) = play(&parse(&recorder.to_json()).unwrap(), 60.0);
    let turned = glam::DQuat::from_rotation_y(40.0_f64.to_radians());
    assert!(brain.view().pose.rotation.abs_diff_eq(turned, 1e-9));
    assert!(lines[120].pose.rotation.abs_diff_eq(turned, 1e-9));
}

#[test]
fn a_carrier_must_be_another_target() {
    for (carrier, wanted) in [
        (r#""shop""#, "`ship`"),
        (r#""player""#, "cannot carry itself"),
        ("true", "the name of a target, or false for none"),
    ] {
        let text = format!(
            r#"{{"rig": "fps", "seconds": 1, "targets": {{"ship": [{{"t": 0, "position": [0, 0, 0]}}],
                "player": [{{"t": 0, "position": [0, 0, 0], "carrier": {carrier}}}]}}}}"#
        );
        let error = parse(&text).err().unwrap().to_string();
        assert!(error.contains(wanted), "{error}");
    }
}
