//! Driven values, blend curves and a camera's own effects.

use glam::DVec3;
use serde::Deserialize;
use sightline_camera::math::Curve;
use sightline_camera::report::Fault;
use sightline_camera::rig::Registry;
use sightline_camera::stages::body::Follow;
use sightline_camera::stages::check::{LENGTH, numbers};
use sightline_camera::stages::{Context, Driven, Input, Shot, Slot, Stage};
use sightline_camera::{Camera, Frame, Name, Rig, Solo, Target, View};

use crate::allocator;
use crate::bench::*;

/// An orbit that faces level, so that the camera's z is the length of its boom.
fn orbit(keys: &str) -> Bench {
    Bench::camera(&format!("look = {{ start_deg = [0, 0] }}\nbody = {{ kind = 'orbit', {keys} }}"))
}

fn with_signal(bench: &mut Bench, value: f64) -> View {
    bench.cues().set_signal("x", value);
    bench.step(DT)
}

#[test]
fn a_curve_has_straight_lines_between_its_points_and_holds_its_ends() {
    let mut bench = orbit("distance = { signal = 'x', curve = [[0, 3], [20, 7], [30, 2]] }");
    for (signal, distance) in [(-9.0, 3.0), (5.0, 4.0), (20.0, 7.0), (28.0, 3.0), (1e30, 2.0)] {
        near(with_signal(&mut bench, signal).pose.position.z, distance, 1e-12);
    }
}

#[test]
fn with_no_curve_the_value_is_the_signal_within_the_range_of_its_key() {
    let mut bench = Bench::camera("lens = { vfov_deg = { signal = 'x' } }");
    for (signal, vfov_deg) in [(42.0, 42.0), (-5.0, 0.1), (900.0, 175.0), (f64::NAN, 0.1)] {
        near(with_signal(&mut bench, signal).lens.vfov_deg, vfov_deg, 1e-12);
        assert!(bench.brain.diagnostics().is_empty());
    }
}

#[test]
fn it_reads_a_condition_the_speed_and_the_aspect() {
    let mut bench = Bench::camera(
        "[cameras.main.body]\nkind = 'follow'\noffset = [
           { state = 'aim && !crouch', curve = [[0, 1], [1, 2]] }, { source = 'speed' }, { source = 'aspect' }]",
    );
    bench.aspect = 2.5;
    bench.cues().set_target("player", Target::at(DVec3::ZERO).moving(v(3.0, 0.0, -4.0)));
    near(bench.step(DT).pose.position, v(1.0, 5.0, 2.5), 1e-12);
    near(bench.state("aim", true).step(DT).pose.position, v(2.0, 5.0, 2.5), 1e-12);
    near(bench.state("crouch", true).step(DT).pose.position, v(1.0, 5.0, 2.5), 1e-12);
}

#[test]
fn the_pitch_is_that_of_the_frame_in_which_the_mouse_moves() {
    let mut bench = Bench::camera(
        "look = { start_deg = [0, 0] }
         lens = { vfov_deg = { source = 'pitch', curve = [[-60, 40], [0, 70]] } }
         body = { kind = 'orbit', distance = { source = 'pitch', curve = [[-60, 8], [0, 4]] } }",
    );
    near(bench.step(DT).pose.position.length(), 4.0, 1e-9);
    let view = bench.mouse(0.0, 300.0).step(DT);
    near(view.pose.position.length(), 6.0, 1e-9);
    near(view.lens.vfov_deg, 55.0, 1e-9);
}

#[test]
fn a_camera_that_the_player_cannot_turn_has_its_pitch_from_the_first_frame() {
    let mut bench = Bench::camera(
        "lens = { vfov_deg = { source = 'pitch', curve = [[-90, 30], [0, 60]], damping_s = 1 } }
         body = { kind = 'follow', offset = [0, 5, 5] }\naim = { kind = 'look_at' }",
    );
    for view in bench.run(0.1) {
        near(view.lens.vfov_deg, 45.0, 1e-9);
    }
}

#[test]
fn damping_leaves_a_hundredth_of_a_jump_at_any_rate() {
    for rate in [30_u32, 60, 240] {
        let mut bench = orbit("distance = { signal = 'x', damping_s = 0.5 }");
        with_signal(&mut bench, 4.0);
        bench.cues().set_signal("x", 8.0);
        let views: Vec<_> = (0..rate / 2).map(|_| bench.step(f64::from(rate).recip())).collect();
        near(views.last().unwrap().pose.position.z, 7.96, 1e-9);
    }
}

#[test]
fn a_signal_that_starts_moves_and_stops_agrees_across_frame_rates() {
    let path = |rate: u32| -> Vec<f64> {
        let mut bench =
            orbit("distance = { signal = 'x', curve = [[0, 3], [20, 7]], damping_s = 0.5 }");
        let step = |frame: u32| {
            let t = f64::from(frame) / f64::from(rate);
            bench.cues().set_signal("x", (16.0 * (t - 0.5)).clamp(0.0, 16.0));
            bench.step(f64::from(rate).recip()).pose.position.z
        };
        let every_frame: Vec<_> = (0..3 * rate).map(step).collect();
        every_frame.into_iter().step_by(rate as usize / 30).collect()
    };
    for (slow, fast) in path(30).into_iter().zip(path(240)) {
        near(slow, fast, 0.01);
    }
}

#[test]
fn the_wheel_zooms_on_top_of_a_driven_distance() {
    let mut bench = orbit("distance = { signal = 'x' }, range = [2, 9], zoom_step = 1");
    with_signal(&mut bench, 4.0);
    bench.look.zoom = 1.0;
    near(bench.after(2.0).pose.position.z, 3.0, 1e-6);
    near(with_signal(&mut bench, 7.0).pose.position.z, 6.0, 1e-6);
}

#[test]
fn the_ends_of_a_pair_never_cross() {
    let mut bench = orbit("distance = 4, range = [{ signal = 'x' }, 5]");
    near(with_signal(&mut bench, 8.0).pose.position.z, 8.0, 1e-9);
    bench.look.zoom = -99.0;
    with_signal(&mut bench, 1.0);
    near(bench.after(2.0).pose.position.z, 5.0, 1e-6);
}

#[test]
fn look_settings_and_the_lens_roll_are_driven() {
    let mut bench = Bench::camera(
        "look = { scale = { state = 'aim', curve = [[0, 1], [1, 0.25]] }, start_deg = [0, 0] }
         lens = { roll_deg = { signal = 'x' } }\naim = { kind = 'pan_tilt' }",
    );
    near(angles(&bench.mouse(100.0, 0.0).step(DT)).yaw_deg, -10.0, 1e-9);
    near(angles(&bench.state("aim", true).mouse(100.0, 0.0).step(DT)).yaw_deg, -12.5, 1e-9);
    near(roll_deg(&with_signal(&mut bench, 7.0)), 7.0, 1e-9);
}

#[test]
fn a_driven_speed_is_integrated() {
    let mut bench = Bench::camera(
        "body = { kind = 'dolly', points = [[0, 0, 0], [100, 0, 0]], ride = { speed = { signal = 'x' } } }",
    );
    bench.step(0.0);
    // 2 m/s² for 3 s covers 9 m.
    let views: Vec<_> =
        (1..=180).map(|n| with_signal(&mut bench, 2.0 * f64::from(n) * DT)).collect();
    near(views[179].pose.position.x, 9.0, 1e-2);
}

#[test]
fn a_swap_of_rigs_keeps_the_lag_and_a_child_replaces_a_whole_driven_value() {
    let text = "[cameras.base]\nfollow = 'player'\nlook = { start_deg = [0, 0] }
        body = { kind = 'orbit', distance = { signal = 'x', curve = [[0, 3], [1, 9]], damping_s = 1 } }
        [cameras.child]\nextends = 'base'\nwhen = 'child'\npriority = 1\nbody = { distance = { signal = 'x' } }";
    let mut bench = Bench::new(text);
    with_signal(&mut bench, 0.0);
    with_signal(&mut bench, 5.0);
    let mut swapped = bench.clone();
    swapped.brain.swap_rig(&rig(text));
    assert_eq!(swapped.run(0.3), bench.run(0.3));
    near(bench.state("child", true).after(2.0).pose.position.z, 5.0, 1e-9);
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Hover {
    height: f64,
    /// A table of its own, which only looks like a driven value.
    boost: Boost,
}

#[derive(Clone, Debug, Deserialize)]
struct Boost {
    signal: Name,
}

impl Stage for Hover {
    fn step(&mut self, shot: &mut Shot, cx: &mut Context<'_>) -> Result<(), Fault> {
        shot.pose.position.y = self.height + 100.0 * cx.cues().signal(&self.boost.signal);
        Ok(())
    }

    numbers!(height: LENGTH);
}

#[test]
fn a_custom_stage_is_driven_and_keeps_its_own_tables() {
    let text =
        "cameras.a.body = { kind = 'hover', height = { signal = 'x' }, boost = { signal = 'x' } }";
    let registry = Registry::default().with::<Hover>(Slot::Body, "hover");
    let mut bench = Bench::with(&Rig::from_toml_with(text, &registry).unwrap());
    near(with_signal(&mut bench, 2.0).pose.position.y, 202.0, 0.0);
    near(with_signal(&mut bench, -1.0).pose.position.y, -100.0, 0.0);
}

#[test]
fn code_drives_a_number_by_its_path() {
    let build = |path| {
        let curve = Curve::new([[0.0, 1.0], [1.0, 3.0]]).unwrap();
        let camera =
            Camera::new("a").follow("player").stage(Slot::Body, Follow::new(DVec3::ONE, 0.0));
        let driven = Driven::new(Input::Signal("x".into())).curve(curve);
        Rig::builder().camera(camera.drive(path, driven)).build()
    };
    let mut bench = Bench::with(&build("body.offset.1").unwrap());
    near(with_signal(&mut bench, 0.5).pose.position, v(1.0, 2.0, 1.0), 0.0);
    for (path, cause) in [
        ("body.ofset", "the keys that can are `offset`"),
        ("body.offset.3", "has 3 numbers"),
        ("aim.offset", "a slot that has a stage"),
    ] {
        let error = build(path).unwrap_err().to_string();
        assert!(error.contains(path) && error.contains(cause), "{error}");
    }
}

#[test]
fn a_bad_value_gives_its_line_and_its_cause() {
    let orbit = |distance: &str| format!("body = {{ kind = 'orbit', distance = {distance} }}");
    let cases = [
        (orbit("{ singal = 'x' }"), "did you mean `signal`"),
        (orbit("{ curve = [[0, 1]] }"), "exactly one of `signal`, `state` and `source`"),
        (orbit("{ signal = 'x', source = 'pitch' }"), "exactly one of"),
        (orbit("{ source = 'pich' }"), "did you mean `pitch`"),
        (orbit("{ state = 'a &&' }"), "missing at the end"),
        (orbit("{ signal = 'x', curve = [] }"), "at least one point"),
        (
            orbit("{ signal = 'x', curve = [[5, 1], [5, 2]] }"),
            "point 2 is at 5 and follows one at 5",
        ),
        (orbit("{ signal = 'x', curve = [[0, 1, 2]] }"), "[input, output]"),
        (orbit("{ signal = 'x', curve = [0, 1] }"), "[input, output]"),
        (orbit("{ signal = 'x', curve = [[0, nan]] }"), "must be finite"),
        (
            orbit("{ signal = 'x', curve = [[0, 1], [9, -2]] }"),
            "`distance` is -2 at the curve's input 9",
        ),
        (orbit("{ signal = 'x', damping_s = -1 }"), "`damping_s` is -1.0"),
        ("body = { kind = 'follow', offset = { signal = 'x' } }".into(), "one item of a list"),
        (
            "effects = [{ kind = 'shake', seed = { signal = 'x' } }]".into(),
            "`seed` cannot be driven",
        ),
        ("lens = { vfov_deg = 50, hfov_deg = { signal = 'x' } }".into(), "as well as `vfov_deg`"),
    ];
    for (line, cause) in cases {
        let error = Rig::from_toml(&format!("[cameras.a]\nfollow = 'p'\n{line}")).unwrap_err();
        assert!(error.line == 3 && error.message.contains(cause), "{line}: {error}");
    }
    let text = "[cameras.a.lens.near]\nsignal = 'x'\ncurve = [\n[0, 1],\n[-1, 2],\n]";
    assert_eq!(Rig::from_toml(text).unwrap_err().line, 5);
}

/// Two fixed cameras 10 m apart. `b` is live while its state is on.
fn two_cameras(blend: &str, b_keys: &str) -> String {
    format!(
        "default_blend = {{ seconds = 1, {blend} }}\n[cameras.a]\nbody = {{ kind = 'fixed' }}
         [cameras.b]\nwhen = 'b'\npriority = 1\nbody = {{ kind = 'fixed', position = [10, 0, 0] }}\n{b_keys}"
    )
}

#[test]
fn a_blend_follows_its_points() {
    let mut bench = Bench::new(&two_cameras("curve = [[0, 0], [0.25, 0.8], [1, 1]]", ""));
    bench.step(DT);
    bench.state("b", true);
    let allocations = allocator::count(|| {
        for x in [4.0, 8.0, 8.0 + 2.0 / 6.0] {
            near(bench.step(0.125).pose.position.x, x, 1e-9);
        }
    });
    assert_eq!(allocations, 0);
    for (curve, cause) in [
        ("[[0, 0], [1, 0.9]]", "end at [1, 1]"),
        ("[[0, 0], [0.5, 7], [1, 1]]", "from -1 to 2"),
        ("[[0, 0], [1, 1], [0.5, 1]]", "must rise"),
        ("'ease_in_sin'", "did you mean `ease_in_sine`"),
        ("3", "a curve's name, or points"),
    ] {
        let error = Rig::from_toml(&two_cameras(&format!("curve = {curve}"), "")).unwrap_err();
        assert!(error.line == 1 && error.message.contains(cause), "{error}");
    }
}

#[test]
fn a_cameras_own_noise_is_blended_in_and_is_not_in_the_unshaken_pose() {
    let noise = "effects = [{ kind = 'handheld', max_deg = 3 }]";
    let own_text = two_cameras("curve = 'linear'", &format!("standby = true\n{noise}"));
    let mut own = Bench::new(&own_text);
    let mut everywhere = Bench::new(&format!("{noise}\n{}", two_cameras("curve = 'linear'", "")));
    let mut solo = Solo::new(&rig(&own_text), "b").unwrap();
    let shake_deg =
        |view: &View| view.pose.rotation.angle_between(view.unshaken.rotation).to_degrees();
    for frame in 0..150 {
        let on = frame >= 30;
        let (view, full) = (own.state("b", on).step(DT), everywhere.state("b", on).step(DT));
        let weight = (f64::from(frame - 29) / 60.0).clamp(0.0, 1.0);
        assert!(shake_deg(&full) > 0.1);
        near(shake_deg(&view), shake_deg(&full) * weight, 0.01);
        assert_eq!(view.unshaken, full.unshaken);
        assert!(solo.update(&Frame::new(DT)).pose.rotation.abs_diff_eq(full.pose.rotation, 1e-12));
    }
    own.brain.comfort_mut().sway = 0.0;
    near(shake_deg(&own.step(DT)), 0.0, 0.0);
}
