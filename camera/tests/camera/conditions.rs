//! Conditions: their grammar, their errors, and how they choose cameras.

use sightline_camera::cues::Condition;
use sightline_camera::{Camera, Cues, Name, Rig};

use crate::allocator;
use crate::bench::*;

#[test]
fn operators_bind_as_they_do_in_rust() {
    type Expected = fn(bool, bool, bool, f64) -> bool;
    let cases: [(&str, Expected); 10] = [
        ("a && !b", |a, b, _, _| a && !b),
        ("a || b && c", |a, b, c, _| a || (b && c)),
        ("(a || b) && c", |a, b, c, _| (a || b) && c),
        ("!(a&&b)||!!c", |a, b, c, _| !(a && b) || c),
        ("x > 2 && a", |a, _, _, x| x > 2.0 && a),
        ("x>=2||x<-1.5", |_, _, _, x| !(-1.5..2.0).contains(&x)),
        ("2 <= x", |_, _, _, x| 2.0 <= x),
        ("x == 2 || (x!=3 && b)", |_, b, _, x| x == 2.0 || (x != 3.0 && b)),
        ("x < top speed", |_, _, _, x| x < 2.5),
        ("never set || x > unset", |_, _, _, x| x > 0.0),
    ];
    let mut cues = Cues::default();
    cues.set_signal("top speed", 2.5);
    for (text, expected) in cases {
        let condition: Condition = text.parse().unwrap();
        for (bits, x) in (0..8).flat_map(|bits| [-2.0, 0.0, 2.0, 3.0].map(|x| (bits, x))) {
            let [a, b, c] = [1, 2, 4].map(|bit| bits & bit != 0);
            for (name, on) in [("a", a), ("b", b), ("c", c)] {
                cues.set_state(name, on);
            }
            cues.set_signal("x", x);
            assert_eq!(condition.is_true(&cues), expected(a, b, c, x), "{text}: {bits}, {x}");
        }
    }
}

#[test]
fn names_keep_their_spaces_hyphens_and_punctuation() {
    let names =
        |names: &mut dyn Iterator<Item = &Name>| names.map(Name::to_string).collect::<Vec<_>>();
    for name in
        ["lock on", "lock-on", " padded ", "", "2nd wind", "alert!", "boss (phase 2)", "it's 照準"]
    {
        assert_eq!(names(&mut name.parse::<Condition>().unwrap().states()), [name]);
    }
    let condition: Condition =
        "(lock-on || boss (2)) && !aim down && 'R&D' && top-speed > '2x'".parse().unwrap();
    assert_eq!(names(&mut condition.states()), ["lock-on", "boss (2)", "aim down", "R&D"]);
    assert_eq!(names(&mut condition.signals()), ["top-speed", "2x"]);
    assert!(condition.reads_state("aim down") && !condition.reads_state("top-speed"));
}

#[test]
fn a_bad_condition_gives_its_line_and_its_cause_in_every_kind_of_key() {
    let deep = "(".repeat(100_000);
    for (text, cause) in [
        ("aim &&", "missing at the end"),
        ("|| aim", "missing before `|| aim`"),
        ("aim && ()", "missing before `)`"),
        ("!", "missing at the end"),
        ("aim & crouch", "write `&&`"),
        ("aim | crouch", "write `||`"),
        ("speed = 3", "write `==`"),
        ("speed >", "a signal or a number is missing"),
        ("speed > 0,5", "`0,5` is not a number"),
        ("speed > 1e999", "is not a number"),
        ("1 < speed < 5", "join two with `&&`"),
        ("aim == true", "test a state as `aim` or `!aim`"),
        (r#"mode == \"combat\""#, "signals are numbers"),
        ("speed * 2 > limit", "no arithmetic"),
        ("speed > limit - 1", "no arithmetic"),
        ("abs(speed) > 2", "no arithmetic"),
        ("1 < 2", "two numbers"),
        ("(aim", "never closed"),
        ("aim)", "has no `(`"),
        ("aim !crouch", "`&&` or `||` is missing before `!crouch`"),
        ("aim (a || b)", "put `&&` or `||` between"),
        ("'aim && b", "quote is never closed"),
        (&deep, "32 deep"),
    ] {
        for rig in [
            format!("[cameras.a]\nwhen = \"{text}\""),
            format!("[cameras.a]\nlens_stages = [{{ kind = 'widen', when = \"{text}\" }}]"),
            format!("cameras.a = {{}}\none_shot = \"{text}\""),
        ] {
            let error = Rig::from_toml(&rig).unwrap_err();
            assert!(error.line == 2 && error.message.contains(cause), "{error}");
        }
    }
    let error = Rig::builder().camera(Camera::new("a").when("aim &&", 1)).build().unwrap_err();
    assert!(error.to_string().contains("missing at the end"), "{error}");
}

#[test]
fn a_camera_follows_its_states_and_signals_on_the_frame_that_they_change() {
    let mut bench = Bench::new(
        "[cameras.walk]\n[cameras.aim]\nwhen = 'aim && !crouch'\npriority = 1
         [cameras.fast]\nwhen = 'speed > 5'\npriority = 2",
    );
    let mut live = |aim, crouch, speed, wanted| {
        bench.state("aim", aim).state("crouch", crouch).cues().set_signal("speed", speed);
        bench.step(DT);
        assert_eq!(bench.brain.camera(), wanted);
    };
    live(false, false, 9.0, "fast");
    live(false, false, 5.0, "walk");
    live(true, false, 5.0, "aim");
    let allocations = allocator::count(|| {
        live(true, false, 5.1, "fast");
        live(true, false, 0.0, "aim");
        live(true, true, 0.0, "walk");
    });
    assert_eq!(allocations, 0);
}

#[test]
fn a_condition_that_goes_on_holding_does_not_win_a_tie_again() {
    let mut bench = Bench::new("[cameras.either]\nwhen = 'a || b'\n[cameras.other]\nwhen = 'c'");
    for (state, on, live) in [
        ("a", true, "either"),
        ("c", true, "other"),
        ("b", true, "other"),
        ("a", false, "other"),
        ("b", false, "other"),
        ("a", true, "either"),
    ] {
        bench.state(state, on).step(DT);
        assert_eq!(bench.brain.camera(), live, "after {state}");
    }
}

#[test]
fn a_stage_takes_a_condition() {
    let mut bench = Bench::camera("lens_stages = [{ kind = 'widen', when = 'sprint && !aim' }]");
    near(bench.state("sprint", true).after(1.0).lens.vfov_deg, 66.0, 1e-9);
    near(bench.state("aim", true).after(1.0).lens.vfov_deg, 60.0, 1e-9);
}
