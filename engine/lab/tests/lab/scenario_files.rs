//! Scenario files as people save them, and as they get them wrong.

use std::path::Path;

use serde_json::{Value, json};
use sightline_lab::{Clock, FileKind, Run, Scenario};

use crate::scenarios::{parse, play, scenario_json};

const TOML: &str = r#"rig = "adventure"
seconds = 1.0
[[targets."héros"]]
t = 0.0
position = [0.0, 0.0, 0.0]
[[targets.player]]
t = 0.0
position = [1.0, 0.0, 0.0]
[[events]]
t = 0.5
stick = [1.0, 0.0]
"#;

#[track_caller]
fn is_refused(text: &str, phrases: &[&str]) {
    let message = parse(text).err().expect("it was accepted").to_string();
    assert!(
        phrases.iter().all(|phrase| message.contains(phrase)),
        "{phrases:?} are not all in: {message}"
    );
}

#[test]
fn files_as_people_save_them_run_as_clean_ones() {
    let folder = tempfile::tempdir().unwrap();
    let (_, expected) = play(&parse(TOML).unwrap(), 30.0);
    let json = format!("{:#}", toml::from_str::<Value>(TOML).unwrap());
    std::fs::create_dir(folder.path().join("装置")).unwrap();
    let rig = sightline_camera::Rig::builtin_toml("adventure").unwrap();
    std::fs::write(
        folder.path().join("装置/mon rig.toml"),
        format!("\u{feff}{}", rig.replace('\n', "\r\n")),
    )
    .unwrap();
    for clean in [TOML, &json] {
        let utf16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let texts = [
            format!("\u{feff}{clean}"),
            clean.replace('\n', "\r\n\r\n"),
            clean.replace(".0", ""),
            clean.replace("adventure", "装置/mon rig.toml"),
            clean.replace("adventure", r"装置\\mon rig.toml"),
        ];
        for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
            let path = folder.path().join("scène");
            std::fs::write(&path, bytes).unwrap();
            assert_eq!(play(&Scenario::load(&path, &|_, _| None).unwrap(), 30.0).1, expected);
        }
    }
}

#[test]
fn an_opacity_for_a_box_that_is_not_there_is_refused() {
    let file = scenario_json(json!({"expect": {"frames": [{"box_opacity": [1]}]}}));
    is_refused(&file.to_string(), &["more ranges (1) than there are boxes (0)"]);
}

#[test]
fn a_misspelt_key_or_name_gives_its_line_and_the_nearest() {
    let file = scenario_json(json!({"events": [{"t": 1, "warp": "player", "by": [1, 0, 0]}],
        "expect": {"findings": {"jitter": 0}, "frames": [{"lag_m": 0}]}}));
    for text in [format!("{file:#}"), toml::to_string(&file).unwrap()] {
        for (right, wrong) in [
            ("seconds", "secnds"),
            ("warp", "wrap"),
            ("damping_s", "dampng_s"),
            ("yaw_deg", "yaw"),
            ("lag_m", "lag"),
            ("jitter", "jiter"),
            ("fixed", "fixd"),
        ] {
            let at = text.rfind(right).unwrap();
            let line = text[..at].matches('\n').count() + 1;
            let text = format!("{}{wrong}{}", &text[..at], &text[at + right.len()..]);
            is_refused(
                &text,
                &["test.json", &format!("line {line},"), &format!("did you mean `{right}`")],
            );
        }
    }
    is_refused(&format!("{TOML}despawn = 'plyer'"), &["line 12,", "did you mean `player`"]);
    is_refused(&format!("{TOML}push = 'explor'"), &["line 12,", "did you mean `explore`"]);
    is_refused(&TOML.replace("adventure", "adventur"), &["line 1,", "did you mean `adventure`"]);
}

#[test]
fn absurd_input_is_refused_at_once() {
    for (keys, cause) in [
        (json!({"seconds": 1e9}), "limits of 0 to 100000"),
        (json!({"seconds": -1}), "limits of 0 to 100000"),
        (json!({"frame_times": [0]}), "frames a second"),
        (json!({"frame_times": [0.1, -0.05]}), "outside the limits"),
        (json!({"aspect": 0}), "outside the limits"),
        (json!({"version": 2}), "reads version 1"),
        (json!({"level": "gone.glb"}), "no such level"),
        (json!({"targets": {"player": []}}), "no keys"),
        (json!({"targets": {"player": [{"t": 2, "position": [0, 0, 0]}, {"t": 1}]}}), "backwards"),
        (
            json!({"targets": {"player": [{"t": 0, "position": [1e300, 0, 0]}]}}),
            "`position` must be finite",
        ),
        (json!({"events": [{"t": -1, "zoom": 1}]}), "outside the limits"),
        (json!({"events": [{"t": 1, "time_scale": -1}]}), "outside the limits"),
        (json!({"events": [{"t": 1}]}), "does nothing"),
        (json!({"events": [{"t": 1, "warp": "player"}]}), "`by` goes together"),
        (json!({"boxes": [{"center": [0, 0, 0], "size": [1, -1, 1]}]}), "`size` is -1"),
        (json!({"expect": {"frames": [{"at": 1}]}}), "expects nothing"),
        (json!({"expect": {"frames": [{"at": 9, "x": 0}]}}), "after the end"),
        (json!({"expect": {"cuts": [2, 1]}}), "smaller first"),
    ] {
        is_refused(&scenario_json(keys).to_string(), &[cause]);
    }
    is_refused(&TOML.replace("[1.0, 0.0, 0.0]", "[nan, 0, 0]"), &["line 6,", "must be finite"]);
    is_refused(&format!("{{\"rig\": {}", "{\"a\":".repeat(100_000)), &["nesting"]);
    is_refused("// A note\n{}", &["line 1,", "no comments"]);
    is_refused(&format!("rig = {}", "[".repeat(100_000)), &["line 1,"]);

    assert!([0.0, -60.0, f64::NAN, 1e9].iter().all(|fps| Clock::steady(*fps).is_err()));
    let day = parse(&scenario_json(json!({"seconds": 86_400})).to_string()).unwrap();
    assert!(Run::new(&day, Clock::steady(1000.0).unwrap()).is_err());
}

#[test]
fn check_tells_files_apart_by_what_is_in_them() {
    let folder = tempfile::tempdir().unwrap();
    let check = |text: &str| {
        std::fs::write(folder.path().join("file"), text).unwrap();
        sightline_lab::check(&folder.path().join("file"), &|_, _| None, &Default::default())
            .map(|checked| checked.kind)
    };
    assert_eq!(check(TOML), Ok(FileKind::Scenario));
    assert_eq!(check(sightline_camera::Rig::builtin_toml("adventure").unwrap()), Ok(FileKind::Rig));
    assert_eq!(check("version = 1\nplaces = []"), Ok(FileKind::Level));
    assert_eq!(check(r#"{"asset": {"version": "2.0"}}"#), Ok(FileKind::Gltf));
    assert!(
        check("version = 1\n[camras.a]")
            .unwrap_err()
            .to_string()
            .contains("did you mean `cameras`")
    );
    assert!(check("{}").unwrap_err().to_string().contains("unrecognized file type"));
}

#[test]
fn no_damage_to_a_scenario_makes_the_lab_panic() {
    const BAD_VALUES: [&str; 9] = ["0", "-1", "1e9", "-1e9", "1e-300", "nan", "999", "[]", "\"é\""];
    let examples = Path::new(env!("CARGO_MANIFEST_DIR")).join("scenarios");
    let mut random = fastrand::Rng::with_seed(7);
    let mut ran = 0;
    for path in sightline_lab::find_scenarios(std::slice::from_ref(&examples)).unwrap() {
        // Each game's folder has many scenarios, and they share their keys.
        let tries = if path.parent() == Some(&examples) { 150 } else { 8 };
        let clean = std::fs::read_to_string(&path).unwrap();
        let digits: Vec<usize> =
            clean.match_indices(|letter: char| letter.is_ascii_digit()).map(|(at, _)| at).collect();
        for _ in 0..tries {
            let at = if random.u8(..4) == 0 {
                clean.floor_char_boundary(random.usize(..clean.len()))
            } else {
                *random.choice(&digits).unwrap()
            };
            let before = &clean[..at];
            let after = &clean[clean.ceil_char_boundary(at + 1)..];
            let text = format!("{before}{}{after}", random.choice(BAD_VALUES).unwrap());
            let scenario = Scenario::parse(&text, &path, &|_, _| None);
            if let Some(scenario) = scenario.ok().filter(|scenario| scenario.seconds() < 10.0) {
                let (outcome, lines) = play(&scenario, 20.0);
                assert!(lines.iter().all(|line| line.is_finite()), "{text}");
                let mut report = sightline_lab::Report::default();
                for line in lines.iter() {
                    report.add(line);
                }
                report.close_run("damaged", &outcome, scenario.level());
                ran += 1;
            }
        }
    }
    assert!(ran > 100, "only {ran} of the damaged scenarios ran");
}
