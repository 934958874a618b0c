//! Rig files: what they mean, and how their errors are reported.

use sightline_camera::stages::{Slot, body::Follow};
use sightline_camera::{Camera, Rig};

use crate::bench::*;

const DOOR: &str = r#"version = 1
default_blend = { seconds = 1.0, curve = "linear" }

[[blends]]
from = "*"
to = "door"
seconds = 0

[cameras.chase]
priority = 10
follow = "player"
look_at = "player"
lens = { vfov_deg = 60, near = 0.1 }
body = { kind = "follow", offset = [0, 2, 5], damping_s = [0.1, 0.5, 0.3] }
aim = { kind = "look_at" }

[cameras.door]
priority = 20
when = "at_door"
body = { kind = "fixed", position = [4, 3, 0] }
aim = { kind = "fixed", yaw_deg = 90, pitch_deg = -20 }
"#;

#[test]
fn a_file_means_what_it_says_however_it_was_saved() {
    for text in [
        DOOR.to_owned(),
        DOOR.replace("= 20", "= 20.0"),
        format!("\u{feff}{}", DOOR.replace('\n', "\r\n\r\n")),
    ] {
        let mut bench = Bench::new(&text);
        let chase = bench.step(DT);
        assert_eq!(
            (chase.pose.position, bench.brain.subjects()),
            (v(0.0, 2.0, 5.0), [v(0.0, 0.0, 0.0)].as_slice())
        );
        near(chase.pose.forward(), v(0.0, -2.0, -5.0).normalize(), 1e-12);
        let door = bench.state("at_door", true).step(DT);
        assert!(door.cut && bench.brain.subjects().is_empty());
        near(
            door.pose.position + door.pose.forward(),
            v(4.0 - 0.939_693, 3.0 - 0.342_020, 0.0),
            1e-6,
        );
    }
}

#[test]
fn an_error_gives_its_line_and_its_fix() {
    for (good, bad, line, words) in [
        ("damping_s", "dampng_s", 14, "did you mean `damping_s`?"),
        ("priority = 10", "priorty = 10", 10, "did you mean `priority`?"),
        ("aim = { kind = \"look_at\"", "amm = { kind = \"look_at\"", 15, "did you mean `aim`?"),
        ("vfov_deg", "fov_deg", 13, "fov_deg`?"),
        ("default_blend", "default_blends", 2, "did you mean `default_blend`?"),
        ("seconds = 0", "second = 0", 7, "did you mean `seconds`?"),
        ("\"linear\"", "\"lineer\"", 2, "did you mean `linear`?"),
        ("kind = \"follow\"", "kind = \"folow\"", 14, "did you mean `follow`?"),
        ("kind = \"follow\"", "knd = \"follow\"", 14, "did you mean `kind`?"),
        ("kind = \"follow\"", "kind = \"collide\"", 14, "belongs in `limits`"),
        ("kind = \"follow\", ", "", 14, "a table with a `kind`"),
        ("to = \"door\"", "to = \"dor\"", 6, "the cameras are `chase`, `door`"),
        ("when = \"at_door\"", "extends = \"chas\"", 19, "did you mean `chase`?"),
        ("when = \"at_door\"", "extends = \"door\"", 19, "circle"),
        ("when = \"at_door\"", "best_of = [\"chase\"]", 19, "as well as stages"),
        ("0.5, 0.3]", "-0.5, 0.3]", 14, "`damping_s` is -0.5, and must be from 0"),
        ("0.5, 0.3]", "0.5]", 14, "a number, or three"),
        ("[0, 2, 5]", "[0, 2]", 14, "length 2"),
        ("[0, 2, 5]", "[0, 2, 5, 1]", 14, "length 4"),
        ("[4, 3, 0]", "[4, nan, 0]", 20, "`position` is NaN"),
        ("= 60", "= 180", 13, "must be from 0.1 to 175"),
        ("= 60", "= \"60\"", 13, "remove the quotes"),
        ("near = 0.1", "near = 0", 13, "`near` is 0.0"),
        ("near = 0.1", "far = 0.05", 13, "more than `near`"),
        ("near = 0.1", "hfov_deg = 90", 13, "as well as `vfov_deg`"),
        ("\"fixed\", position = [4, 3, 0]", "\"orbit\"", 20, "`body` needs a target"),
        ("priority = 10", "priority = 10.5", 10, "expected a whole number"),
        ("seconds = 0", "seconds = -1", 7, "`seconds` is -1.0"),
        ("version = 1", "version = 2", 1, "newer Sightline"),
        ("priority = 20", "priority = = 20", 18, ""),
        ("[[blends]]", "[blends]", 4, "write [[blends]]"),
    ] {
        let error = Rig::from_toml(&DOOR.replacen(good, bad, 1))
            .err()
            .unwrap_or_else(|| panic!("{bad} passed"));
        assert!(error.line == line && error.message.contains(words), "for {bad}: {error}");
    }
    assert!(Rig::from_toml("version = 1").unwrap_err().message.contains("needs at least one"));
    assert!(Rig::from_toml(&format!("one_shot = {}", "[".repeat(100_000))).is_err());
}

#[test]
fn a_stage_that_cannot_work_without_a_target_is_refused_without_one() {
    let rig = |stage: &str| Rig::from_toml(&format!("version = 1\n[cameras.only]\n{stage}"));
    let dolly = "body = { kind = 'dolly', points = [[0, 0, 0], [1, 0, 0]]";
    for stage in [
        &format!("{dolly} }}"),
        "lens_stages = [{ kind = 'contain' }]",
        "lens_stages = [{ kind = 'dolly_zoom' }]",
        "lens_stages = [{ kind = 'perspective' }]",
        "steer = [{ kind = 'hard_lock' }]",
        "steer = [{ kind = 'recenter' }]",
        "steer = [{ kind = 'soft_lock' }]",
        "steer = [{ kind = 'whiskers' }]",
        "limits = [{ kind = 'collide' }]",
        "goal = [{ kind = 'look_ahead' }]",
        "goal = [{ kind = 'mount' }]",
    ] {
        let error = rig(stage).err().unwrap_or_else(|| panic!("{stage} passed"));
        assert!(error.message.contains("needs a target"), "for {stage}: {error}");
        rig(&format!("follow = 'player'\n{stage}")).unwrap();
    }
    rig(&format!("{dolly}, ride = {{ speed = 2 }} }}")).unwrap();
    for stage_with_target in
        ["goal = [{ kind = 'group' }]", "body = { kind = 'toric' }", "body = { kind = 'dialogue' }"]
    {
        rig(&format!("{stage_with_target}\nlens_stages = [{{ kind = 'dolly_zoom' }}]")).unwrap();
    }
}

#[test]
fn a_camera_extends_another_field_by_field() {
    let mut bench = Bench::new(&format!(
        "{DOOR}[cameras.near]\nextends = 'chase'\nwhen = 'near'\npriority = 11\nlens = {{ focal_length_mm = 12 }}\nbody = {{ offset = [0, 1, 2] }}"
    ));
    let view = bench.state("near", true).run_along(3.0, |t| v(10.0 * t, 0.0, 0.0)).pop().unwrap();
    near(view.pose.position, v(30.0 - 1.0 / 100.0_f64.ln(), 1.0, 2.0), 1e-6);
    near(view.lens.vfov_deg, 90.0, 1e-9);
}

#[test]
fn a_rig_made_in_code_is_checked_too() {
    let camera = Camera::new("chase").stage(Slot::Body, Follow::new(v(0.0, 0.0, 0.0), -1.0));
    let error = Rig::builder().camera(camera).build().unwrap_err();
    assert_eq!(
        error.to_string(),
        "cameras.chase.body: `damping_s` is -1.0, and must be from 0 to 86400"
    );
    assert!(Rig::builder().camera(Camera::new("a")).camera(Camera::new("a")).build().is_err());
}

#[test]
fn a_damaged_file_is_refused_or_runs_but_never_panics() {
    let text = Rig::builtin_toml("adventure").unwrap();
    let fragments = [
        "0", "-", "1e308", "nan", "inf", "[", "]", "{", "}", "\"", "\n", ",", "é", "9999999",
        "true", "",
    ];
    let mut random = fastrand::Rng::with_seed(7);
    let mut accepted = 0;
    for _ in 0..400 {
        let start = text.floor_char_boundary(random.usize(..text.len()));
        let end = text.floor_char_boundary(start + random.usize(..3));
        let damaged = format!(
            "{}{}{}",
            &text[..start],
            fragments[random.usize(..fragments.len())],
            &text[end..]
        );
        match Rig::from_toml(&damaged) {
            Ok(rig) => {
                assert!(Bench::with(&rig).after(0.1).pose.is_finite(), "{damaged}");
                accepted += 1;
            }
            Err(error) => assert!((1..=damaged.lines().count() + 1).contains(&error.line)),
        }
    }
    assert!((20..380).contains(&accepted), "{accepted} ran");
}
