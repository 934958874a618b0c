//! Changing a rig during play: running state survives, and new settings take effect.

use sightline_camera::{Target, View};

use crate::bench::*;
use crate::specimens::{self, Specimen, exercise};

/// Cameras whose settings make use of state that the plain specimens leave idle.
const EXTRA_CAMERAS: [&str; 8] = [
    "body = { kind = 'dolly', points = [[0, 2, 9], [9, 2, -30]], ride = { speed = 3 } }",
    "goal = { kind = 'bias', offset = [2, 0, 0], when = 'aim' }
     body = { kind = 'follow' }",
    "goal = { kind = 'bias', offset = [2, 0, 0], when = 'aim', damping_s = 0 }
     body = { kind = 'follow', offset = [0, 5, 0] }
     aim = { kind = 'look_at' }",
    "goal = { kind = 'glance', path = 'rail' }
     body = { kind = 'follow' }
     aim = { kind = 'align' }",
    "goal = [{ kind = 'neck' }, { kind = 'horizon', when = 'aim' }]
     body = { kind = 'follow' }
     aim = { kind = 'align' }",
    "body = { kind = 'frame' }
     lens_stages = { kind = 'contain', fill = [0.3, 0.3] }",
    "look = { idle_s = 0 }
     steer = { kind = 'aim_assist', within_deg = 90 }
     body = { kind = 'orbit' }",
    "priority = 1
     steer = { kind = 'hard_lock', hidden_s = 0.12 }
     body = { kind = 'orbit' }
     [cameras.fallback]
     body = { kind = 'fixed' }",
];

fn swap_in_same_rig(bench: &mut Bench) {
    let brain = &mut bench.brain;
    let rig = brain.rig().clone();
    let names = || rig.cameras().iter().map(|camera| camera.name());
    let priorities: Vec<_> = names().map(|name| brain.priority(name).unwrap()).collect();
    brain.swap_rig(&rig);
    // Priorities are settings, so a swap takes the rig's. A specimen has raised its camera's.
    for (name, priority) in names().zip(priorities) {
        brain.set_priority(name, priority).unwrap();
    }
}

#[test]
fn swapping_in_the_same_rig_on_every_frame_changes_nothing() {
    let mut changed = Vec::new();
    let extras = EXTRA_CAMERAS.map(|keys| Specimen {
        name: keys.to_owned(),
        bench: Bench::camera(keys),
        anchored: false,
    });
    for specimen in specimens::all().chain(extras) {
        let swapped = exercise(specimen.bench.clone(), swap_in_same_rig);
        let untouched = exercise(specimen.bench, |_| {});
        if let Some(frame) = swapped.iter().zip(&untouched).position(|(a, b)| a != b) {
            changed.push(format!("{}, from frame {frame}", specimen.name));
        }
    }
    assert!(changed.is_empty(), "{changed:#?}");
}

/// Swaps in a rig with one camera, and returns the view once it has settled.
fn retune(bench: &mut Bench, keys: &str) -> View {
    bench.brain.swap_rig(&rig(&format!("[cameras.main]\nfollow = 'player'\n{keys}")));
    let view = bench.after(5.0);
    assert_eq!(bench.brain.diagnostics(), []);
    view
}

fn scroll_wheel(bench: &mut Bench, steps: f64) {
    bench.look.zoom = steps;
    bench.run(2.0);
}

/// The height of the view at 1 m.
fn view_height(view: &View) -> f64 {
    2.0 * view.lens.half_height(1.0)
}

#[test]
fn an_orbit_keeps_its_zoom_until_its_length_is_changed() {
    let orbit = |keys: &str| format!("body = {{ kind = 'orbit', zoom_step = 1, {keys} }}");
    let mut bench = Bench::camera(&orbit("distance = 4, range = [2, 9]"));
    scroll_wheel(&mut bench, -3.0);
    for (keys, length) in [
        ("distance = 4, range = [2, 9], damping_s = 0.2", 7.0),
        ("distance = 4, range = [2, 6]", 6.0),
        ("distance = 4", 4.0),
        ("distance = 5, range = [2, 9]", 5.0),
        ("distance = 3, range = [2, 9]", 3.0),
    ] {
        near(retune(&mut bench, &orbit(keys)).pose.position.length(), length, 1e-6);
    }
}

#[test]
fn a_pan_keeps_its_place_zoom_and_bookmarks_and_takes_new_limits() {
    let pan = |keys: &str| {
        format!("body = {{ kind = 'pan', zoom_step = 2, pitch_deg = [-90, -90], {keys} }}")
    };
    let mut bench = Bench::camera(&pan("distance = 40, range = [5, 90]"));
    scroll_wheel(&mut bench, 1.0);
    bench.cues().set_signal("save_bookmark", 1.0);
    bench.place(v(500.0, 0.0, 0.0)).step(DT);
    let view = retune(&mut bench, &pan("distance = 40, range = [5, 90], speed = 2"));
    near(view.pose.position, v(0.0, 20.0, 0.0), 1e-6);
    let view = retune(&mut bench, &pan("distance = 30, range = [5, 90]"));
    near(view.pose.position, v(0.0, 30.0, 0.0), 1e-6);
    bench.cues().set_signal("bookmark", 1.0);
    near(bench.after(1.0).pose.position, v(0.0, 20.0, 0.0), 1e-6);

    let east = [xy(100.0, -200.0), xy(400.0, -200.0), xy(400.0, 200.0), xy(100.0, 200.0)];
    bench.cues().set_bounds("east", east);
    let view = retune(&mut bench, &pan("distance = 30, range = [5, 90], bounds = 'east'"));
    near(view.ray(xy(-1.0, 0.0)).level(0.0).unwrap().x, 100.0, 1e-4);
}

#[test]
fn a_dolly_moves_to_its_new_rail() {
    let mut bench = Bench::camera("body = { kind = 'dolly', points = [[-9, 1, 5], [9, 1, 5]] }");
    bench.cues().set_path("near", [v(-9.0, 3.0, 2.0), v(9.0, 3.0, 2.0)]);
    bench.cues().set_path("far", [v(-1.0, 3.0, 8.0), v(9.0, 3.0, 8.0)]);
    bench.step(DT);
    for (keys, position) in [
        ("points = [[-2, 2, 7], [9, 2, 7]]", v(0.0, 2.0, 7.0)),
        ("path = 'near'", v(0.0, 3.0, 2.0)),
        ("path = 'far'", v(0.0, 3.0, 8.0)),
    ] {
        let view = retune(&mut bench, &format!("body = {{ kind = 'dolly', {keys} }}"));
        near(view.pose.position, position, 1e-6);
    }
}

#[test]
fn zoom_steps_keep_the_nearest_level_of_a_shorter_list() {
    let steps = |scales: &str| {
        format!(
            "body = {{ kind = 'orbit' }}\nlens_stages = {{ kind = 'zoom_steps', scales = {scales} }}"
        )
    };
    let mut bench = Bench::camera(&steps("[0.25, 0.5, 1, 1.5, 2]"));
    let unscaled = view_height(&bench.step(DT));
    scroll_wheel(&mut bench, -2.0);
    for (scales, scale) in [("[0.25, 0.5, 1, 1.5, 2.2]", 2.2), ("[1, 2, 3]", 2.0), ("[0.7]", 0.7)] {
        near(view_height(&retune(&mut bench, &steps(scales))), unscaled * scale, 1e-6);
    }
}

#[test]
fn a_dolly_zoom_takes_a_new_height() {
    let keys = |height: f64| {
        let body = "body = { kind = 'follow', offset = [0, 0, 10] }";
        format!("{body}\nlens_stages = {{ kind = 'dolly_zoom', height = {height} }}")
    };
    let mut bench = Bench::camera(&keys(3.0));
    bench.step(DT);
    near(view_height(&retune(&mut bench, &keys(5.0))), 0.5, 1e-9);
}

#[test]
fn forward_focus_takes_a_threshold_that_the_target_has_already_passed() {
    let keys = |threshold: f64| {
        let goal = format!("goal = {{ kind = 'forward_focus', threshold = {threshold} }}");
        format!("{goal}\nbody = {{ kind = 'follow' }}")
    };
    let mut bench = Bench::camera(&keys(5.0));
    bench.step(DT);
    bench.place(v(-4.0, 0.0, 0.0)).step(DT);
    near(retune(&mut bench, &keys(1.0)).pose.position.x, 0.0, 1e-6);
    near(bench.place(v(-4.5, 0.0, 0.0)).after(8.0).pose.position.x, -7.5, 1e-6);
}

#[test]
fn a_scroll_takes_a_new_lead() {
    let keys = |lead: f64| {
        let goal = format!("goal = {{ kind = 'scroll', velocity = [0.1, 0, 0], lead = {lead} }}");
        format!("{goal}\nbody = {{ kind = 'follow' }}")
    };
    let mut bench = Bench::camera(&keys(0.0));
    bench.run(1.0);
    near(retune(&mut bench, &keys(3.0)).pose.position.x, 3.5, 0.01);
}

#[test]
fn a_shorter_hold_releases_a_boom_that_is_being_held() {
    let keys = |hold_s: f64| {
        format!("body = {{ kind = 'orbit' }}\nlimits = {{ kind = 'collide', hold_s = {hold_s} }}")
    };
    let mut bench = Bench::camera(&keys(600.0));
    bench.step(DT);
    bench.world.solid.push(block([-9.0, -9.0, 2.0], [9.0, 9.0, 3.0]));
    bench.step(DT);
    bench.world.solid.clear();
    assert!(bench.after(3.0).pose.position.length() < 2.0);
    near(retune(&mut bench, &keys(0.2)).pose.position.length(), 4.0, 1e-3);
}

#[test]
fn a_dialogue_takes_a_new_list_of_shots() {
    let keys = |shots: &str| format!("body = {{ kind = 'dialogue', shots = {shots} }}");
    let conversation = |shots: &str| {
        let mut bench = Bench::camera(&keys(shots));
        bench.cues().set_target("npc", Target::at(v(2.0, 0.0, 0.0)));
        bench.cues().set_signal("line", 2.0);
        bench
    };
    let mut bench = conversation("['close', 'close', 'two_shot']");
    bench.step(DT);
    let wanted = conversation("['wide']").step(DT).pose.position;
    near(retune(&mut bench, &keys("['wide']")).pose.position, wanted, 1e-9);
}
