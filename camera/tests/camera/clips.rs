//! Clips: their format, their timeline, and the cameras that play them.

use glam::DVec3;
use serde_json::{Value, json};
use sightline_camera::clips::{Channel, Clip, FreeCamera, Play, Timeline, Tracks};
use sightline_camera::math::Easing;
use sightline_camera::rig::Blend;
use sightline_camera::stages::{Slot, body::Fixed};
use sightline_camera::{Camera, Lens, Pose, Rig, View};

use crate::bench::*;

fn track(channel: &str, keys: &[(f64, f64)]) -> Value {
    let keys: Vec<_> =
        keys.iter().map(|(time, value)| json!({"time": time, "value": value})).collect();
    json!({"channel": channel, "keyframes": keys})
}

fn clip_of(tracks: Value) -> Value {
    json!({"id": "test:clip", "duration_seconds": 4, "tracks": tracks})
}

fn read(clip: &Value) -> Clip {
    Clip::from_json(&clip.to_string()).unwrap()
}

fn tracks(tracks: Value) -> Tracks {
    read(&clip_of(tracks)).camera(None).unwrap().clone()
}

#[test]
fn keys_are_sorted_time_is_clamped_and_angles_do_not_wrap() {
    let tracks = tracks(json!([track("Yaw", &[(3.0, 720.0), (1.0, 0.0)])]));
    let yaws = [0.0, 1.5, 2.5, 4.0].map(|time| tracks.sample(time).get(Channel::Yaw).unwrap());
    assert_eq!(yaws, [0.0, 180.0, 540.0, 720.0]);
    assert_eq!(tracks.sample(2.0).get(Channel::X), None);
}

#[test]
fn unevenly_spaced_keys_are_found() {
    let keys: Vec<_> =
        (0..=400).map(|n| 4.0 * (f64::from(n) / 400.0).powi(5)).map(|t| (t, 3.0 * t)).collect();
    let zigzag: Vec<_> = (0..).zip(&keys).map(|(n, (t, _))| (*t, f64::from(n % 2))).collect();
    let tracks = tracks(json!([track("x", &zigzag)]));
    for pair in zigzag.windows(2) {
        let time = pair[0].0 * 0.75 + pair[1].0 * 0.25;
        near(
            tracks.sample(time).get(Channel::X).unwrap(),
            pair[0].1 * 0.75 + pair[1].1 * 0.25,
            1e-9,
        );
    }
}

#[test]
fn an_easing_shapes_the_segment_after_its_key_and_an_unknown_one_is_linear() {
    let eased = |name: &str| {
        let keys = json!([{"time": 0, "value": 0, "easing": name}, {"time": 2, "value": 8}, {"time": 4, "value": 0}]);
        read(&clip_of(json!([{"channel": "y", "keyframes": keys}])))
    };
    let heights = |clip: &Clip| {
        [1.0, 3.0].map(|time| clip.camera(None).unwrap().sample(time).get(Channel::Y).unwrap())
    };
    assert_eq!(
        (heights(&eased("ease_in_cubic")), eased("EASE_IN_CUBIC")),
        ([1.0, 4.0], eased("ease_in_cubic"))
    );
    let misspelt = eased("ease_in_cubc");
    assert_eq!(heights(&misspelt), [4.0, 4.0]);
    assert_eq!(
        misspelt.warnings(),
        [
            "track `y`: key 1: unknown easing `ease_in_cubc`: did you mean `ease_in_cubic`? It plays as `linear`"
        ]
    );
}

#[test]
fn angles_follow_minecraft_and_channels_with_no_track_are_unchanged() {
    let at = |channel, value| track(channel, &[(0.0, value)]);
    let turned =
        tracks(json!([at("yaw", 30.0), at("pitch", 20.0), at("roll", 10.0), at("y", 7.0)]))
            .sample(0.0);
    let yaw = 30.0_f64.to_radians();
    let pitch = 20.0_f64.to_radians();
    near(
        turned.forward(),
        v(-yaw.sin() * pitch.cos(), -pitch.sin(), yaw.cos() * pitch.cos()),
        1e-12,
    );
    let base = Pose::looking_at(v(1.0, 2.0, 3.0), v(2.0, 1.0, 3.0));
    assert_eq!(turned.pose(base).position, v(1.0, 7.0, 3.0));
    near(turned.pose(base).forward(), turned.forward(), 1e-12);

    let rolled = tracks(json!([at("roll", 90.0)])).sample(0.0).pose(base);
    near(rolled.forward(), base.forward(), 1e-12);
    near(rolled.up(), base.right(), 1e-12);
}

#[test]
fn zoom_is_relative_to_the_base_lens_and_an_overshoot_is_clamped() {
    let zoom = |from, to, easing, time| {
        let clip = Clip::builder("z", 1.0).key(Channel::Zoom, 0.0, from, easing).key(
            Channel::Zoom,
            1.0,
            to,
            easing,
        );
        clip.build().unwrap().camera(None).unwrap().sample(time)
    };
    let doubled = zoom(1.0, 3.0, Easing::Linear, 0.5);
    near(doubled.lens(Lens::perspective(90.0)).vfov_deg, 53.130_102, 1e-6);
    assert_eq!(doubled.lens(Lens::orthographic(10.0)), Lens::orthographic(5.0));
    let overshot = zoom(0.1, 50.0, Easing::Back, 0.25);
    assert_eq!(overshot.get(Channel::Zoom), Some(1e-6));
    assert!((179.0..180.0).contains(&overshot.lens(Lens::default()).vfov_deg));
}

#[test]
fn each_refusal_names_its_track_and_key() {
    let x = |keys: &[(f64, f64)]| clip_of(json!([track("x", keys)]));
    let named = |name: &str| json!({"camera": name, "tracks": [track("z", &[(2.0, 0.0)])]});
    for (clip, words) in [
        (x(&[(0.0, 1.0), (-1.0, 1.0)]), "track `x`: key 2: its time is -1"),
        (x(&[(4.5, 1.0)]), "track `x`: key 1: its time, 4.5 s, is past the clip's end"),
        (
            x(&[(1.0, 1.0), (0.0, 0.0), (1.0, 2.0)]),
            "track `x`: key 3: it repeats the time of key 1",
        ),
        (x(&[]), "track `x`: it is empty"),
        (
            clip_of(json!([track("zoom", &[(0.0, 1.0), (1.0, 0.0)])])),
            "track `zoom`: key 2: a zoom must be above 0",
        ),
        (
            clip_of(json!([track("x", &[(0.0, 1.0)]), track("X", &[(0.0, 1.0)])])),
            "track `X`: it repeats the channel",
        ),
        (clip_of(json!([track("fov", &[(0.0, 1.0)])])), "track `fov`: unknown channel"),
        (json!({"id": "a", "tracks": []}), "`duration_seconds` is missing"),
        (json!({"id": "a", "duration_seconds": -1, "tracks": []}), "`duration_seconds` is -1"),
        (json!({"id": "a:b:c", "duration_seconds": 1, "tracks": []}), "`namespace:path`"),
        (json!({"id": "a", "cameras": [named(" ")]}), "camera 1: its name is blank"),
        (
            json!({"id": "a", "cameras": [named("b"), named("b")]}),
            "camera `b`: it repeats the name",
        ),
        (
            json!({"id": "a", "cameras": [named("b")]}),
            "camera `b`: track `z`: key 1: its time, 2 s, is past",
        ),
        (
            json!({"id": "a", "morphs": [{"morph": "smile", "keyframes": []}]}),
            "morph `smile`: it is empty",
        ),
    ] {
        let error = Clip::from_json(&clip.to_string()).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
    let built =
        |time, value| Clip::builder("a", 1.0).key(Channel::Y, time, value, Easing::Linear).build();
    assert!(
        built(0.0, f64::NAN)
            .unwrap_err()
            .to_string()
            .contains("track `y`: key 1: its value is NaN")
    );
    assert!(built(f64::INFINITY, 0.0).is_err() && Clip::builder("a", f64::NAN).build().is_err());
    assert_eq!(Clip::builder("path", 0.0).build().unwrap().duration_s(), 0.0);
}

fn scene() -> Clip {
    let turned = json!({"translate": [2, 0, 0], "rotate": [0, 90, 0], "scale": [3, 3, 3]});
    read(&json!({
        "id": "demo:scene",
        "cameras": [{"camera": "main", "tracks": [track("x", &[(0.0, 0.0), (1.0, 2.0)])]}],
        "bones": [{"bone": "arm", "keyframes": [{"time": 0, "transform": {}}, {"time": 1, "transform": turned}]}],
        "morphs": [{"morph": "smile", "keyframes": [{"time": 0, "value": 0, "easing": "ease_in_quad"}, {"time": 1, "value": 1}]}],
        "frames": [{"material": "eye", "keyframes": [{"time": 0, "frame": 3}, {"time": 0.5, "frame": 7}]}],
        "functions": [{}],
    }))
}

#[test]
fn a_scene_clip_drives_cameras_bones_morphs_and_frames() {
    let scene = scene();
    assert_eq!((scene.duration_s(), scene.warnings().len()), (1.0, 1));
    assert_eq!(scene.camera(Some("main")).unwrap().sample(0.5).get(Channel::X), Some(1.0));
    let (name, arm) = scene.bones(0.5).next().unwrap();
    // Scaled by 2, turned by 45°, then moved by 1.
    near(
        arm.matrix().transform_point3(DVec3::X),
        v(1.0 + 2.0_f64.sqrt(), 0.0, -(2.0_f64.sqrt())),
        1e-9,
    );
    assert_eq!((name, scene.morphs(0.5).next()), ("arm", Some(("smile", 0.25))));
    assert_eq!([0.24, 0.25, 1.0].map(|time| scene.frames(time).next().unwrap().1), [3, 7, 7]);
}

#[test]
fn a_clip_survives_a_write_and_a_read_exactly() {
    let mut random = fastrand::Rng::with_seed(2);
    let keys = Channel::ALL
        .iter()
        .flat_map(|channel| [Easing::Elastic, Easing::Linear].map(|easing| (*channel, easing)));
    let clip = keys.fold(Clip::builder("demo:all", 1.0), |clip, (channel, easing)| {
        clip.key(channel, random.f64(), 3e7 * random.f64(), easing)
    });
    let clip = clip.build().unwrap();
    assert_eq!(Clip::from_json(&clip.to_json()).unwrap(), clip);
    assert_eq!(Clip::from_json(&scene().to_json()).unwrap().to_json(), scene().to_json());
}

#[test]
fn poses_are_keyed_along_the_shortest_turn() {
    let poses = [-1.0, 1.0].map(|x| Pose::looking_at(v(x, 0.0, 0.0), v(2.0 * x, 0.0, 9.0)));
    let clip = Clip::builder("turn", 2.0)
        .poses([(0.0, poses[0]), (2.0, poses[1])], Easing::Linear)
        .build()
        .unwrap();
    let pose = |time| clip.camera(None).unwrap().sample(time).pose(Pose::default());
    near(pose(1.0).position + pose(1.0).forward(), DVec3::Z, 1e-9);
    near(pose(2.0).forward(), poses[1].forward(), 1e-9);
}

fn playing(duration_s: f64) -> Timeline {
    let mut timeline = Timeline::new(duration_s).unwrap();
    assert_eq!(timeline.sample(1.0), None);
    timeline.play();
    timeline
}

#[test]
fn sampling_interpolates_the_unwrapped_time_and_then_wraps() {
    let mut timeline = playing(2.0);
    timeline.set_looping(true);
    [1.5, 1.0].into_iter().for_each(|dt| timeline.tick(dt));
    assert_eq!(
        [0.25, 0.75, 0.25].map(|part| timeline.sample(part)),
        [Some(1.75), Some(0.25), Some(1.75)]
    );
    assert_eq!(timeline.elapsed_s(), 2.5);
    timeline.set_looping(false);
    timeline.tick(9.0);
    assert!(timeline.is_finished() && timeline.sample(1.0) == Some(2.0));
    timeline.stop();
    assert_eq!(timeline.sample(1.0), None);
}

#[test]
fn pause_seek_and_speed_reset_interpolation() {
    let changes: [fn(&mut Timeline); 4] = [
        Timeline::pause,
        |it| _ = (it.pause(), it.resume()),
        |it| it.seek(1.0).unwrap(),
        |it| it.set_speed(2.0).unwrap(),
    ];
    for change in changes {
        let mut timeline = playing(9.0);
        timeline.tick(1.0);
        change(&mut timeline);
        assert_eq!(timeline.sample(0.0), Some(1.0));
    }
    let mut timeline = playing(9.0);
    timeline.pause();
    timeline.seek(3.0).unwrap();
    timeline.tick(1.0);
    assert_eq!(timeline.sample(1.0), Some(3.0), "seeking does not unpause");
    timeline.resume();
    for (speed, time) in [(0.0, 3.0), (0.5, 3.5)] {
        timeline.set_speed(speed).unwrap();
        timeline.tick(1.0);
        assert_eq!(timeline.sample(1.0), Some(time));
    }
    assert!(timeline.seek(-1.0).is_err() && timeline.set_speed(f64::NAN).is_err());
}

fn slide() -> Tracks {
    tracks(json!([track("x", &[(0.0, 0.0), (4.0, 8.0)]), track("zoom", &[(0.0, 1.0), (4.0, 3.0)])]))
}

fn eyes(z: f64) -> View {
    View::new(Pose::new(v(-1.0, 2.0, z), Default::default()), Lens::perspective(90.0), 1.0)
}

#[test]
fn a_command_starts_from_the_animated_pose_and_detaches_the_clip() {
    let mut camera = FreeCamera::default();
    camera.play(&slide(), Timeline::new(4.0).unwrap());
    camera.tick(2.0);
    let animated = camera.view(&eyes(0.0), 1.0, None).unwrap();
    let mut zoomed = camera.clone();

    camera.move_by(DVec3::Y).unwrap();
    camera.rotate_by(90.0, 0.0, 0.0).unwrap();
    camera.tick(2.0);
    let moved = camera.view(&eyes(5.0), 1.0, None).unwrap();
    assert_eq!((moved.pose.position, moved.lens), (v(4.0, 3.0, 0.0), animated.lens));
    near(moved.pose.forward(), DVec3::X, 1e-12);
    assert!(
        camera.move_to(DVec3::NAN).is_err()
            && camera.zoom(0.0).is_err()
            && camera.set_fov(180.0).is_err()
    );
    camera.move_to(DVec3::ONE).unwrap();
    camera.rotate_to(0.0, 90.0, 0.0).unwrap();
    near(camera.pose().position + camera.pose().forward(), v(1.0, 0.0, 1.0), 1e-12);

    // A change of lens leaves the camera on its entity.
    zoomed.zoom(0.5).unwrap();
    let view = zoomed.view(&eyes(5.0), 1.0, None).unwrap();
    near(view.pose.position.with_y(view.lens.vfov_deg), v(4.0, 90.0, 5.0), 1e-9);
    zoomed.set_fov(40.0).unwrap();
    near(zoomed.lens().vfov_deg, 40.0, 1e-9);
}

#[test]
fn pausing_a_camera_stops_its_own_timeline_but_not_a_shared_one() {
    let mut own = FreeCamera::default();
    let mut follower = FreeCamera::default();
    let mut shared = playing(10.0);
    own.play(&slide(), Timeline::new(4.0).unwrap());
    follower.follow(&slide());
    let mut step = |paused, shared: &mut Timeline, dt| {
        shared.tick(dt);
        [&mut own, &mut follower].map(|camera| {
            camera.set_paused(paused);
            camera.tick(dt);
            camera.view(&eyes(0.0), 1.0, shared.sample(1.0)).map(|view| view.pose.position.x)
        })
    };
    assert_eq!(step(true, &mut shared, 1.0), [None, None]);
    assert_eq!(step(false, &mut shared, 1.0), [Some(2.0), Some(4.0)]);
    assert_eq!(
        step(false, &mut shared, 5.0),
        [Some(8.0), Some(8.0)],
        "a shorter clip holds its end"
    );
    shared.stop();
    assert_eq!(
        step(false, &mut shared, 1.0),
        [Some(8.0), Some(-1.0)],
        "stopping gives back the provider's"
    );
}

#[test]
fn the_brain_blends_into_a_clip_and_back_when_it_is_skipped() {
    let game = Camera::new("game").stage(Slot::Body, Fixed::at(v(0.0, 0.0, 10.0)));
    let mut cutscene = Camera::new("cutscene").stage(Slot::Lens, Play::new(&slide(), "time"));
    cutscene.enabled = false;
    let rig = Rig::builder()
        .camera(game)
        .camera(cutscene)
        .default_blend(Blend::over(1.0, Easing::Linear));
    let mut bench = Bench::with(&rig.build().unwrap());
    let mut timeline = playing(4.0);
    bench.step(0.0);
    let mut guard = bench.brain.push("cutscene").ok();
    for (frame, wanted) in [v(0.5, 0.0, 5.0), v(2.0, 0.0, 0.0), v(1.5, 0.0, 5.0), v(0.0, 0.0, 10.0)]
        .into_iter()
        .enumerate()
    {
        guard.take_if(|_| frame == 2);
        timeline.tick(0.5);
        bench.cues().set_signal("time", timeline.sample(1.0).unwrap());
        near(bench.step(0.5).pose.position, wanted, 1e-9);
    }
}
