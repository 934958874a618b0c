//! Trace files: ours, other engines', and damaged ones.

use glam::{DVec2, DVec3};
use sightline_camera::audit::{Audit, Auditor, Kind, Limits};
use sightline_camera::trace::{Exemption, Space, TraceError, TraceLine, TraceReader, TraceWriter};
use sightline_camera::{Lens, Look};

use crate::synthetic::*;

const LINE: &str = r#"{"t":0,"position":[0,2,5],"rotation":[0,0,0,1],"vfov_deg":60}"#;

fn written(lines: &[TraceLine]) -> String {
    let mut writer = TraceWriter::new(Vec::new());
    for line in lines.iter() {
        writer.write(line).unwrap();
    }
    String::from_utf8(writer.finish().unwrap()).unwrap()
}

fn first_line(text: &str, space: Space) -> TraceLine {
    TraceReader::new(text.as_bytes(), space).read().unwrap().unwrap().clone()
}

fn audited(bytes: impl AsRef<[u8]>) -> Result<Audit, TraceError> {
    Auditor::new(Limits::default()).read_all(
        TraceReader::new(bytes.as_ref(), Space::Gltf),
        None,
        |_| {},
    )
}

fn with_a_pop() -> String {
    written(&sample(
        &clocks()[0].1[..40],
        &chase_with(|t, line| line.pose.position.x += after(t, 0.5)),
    ))
}

#[test]
fn every_field_survives_a_write_and_a_read() {
    let mut line = chase(1.234);
    line.frame = 74;
    line.dt = 1.0 / 60.0;
    line.view = 3;
    line.camera = "望遠 \"<b>\"".into();
    line.blending = true;
    line.cut = true;
    line.tracked = true;
    line.fade = 0.5;
    line.dragged = true;
    line.unshaken = Some(chase(1.3).pose);
    line.lens = Lens::orthographic(12.0);
    line.lens.shift = DVec2::new(0.1, -0.2);
    line.look = Some(Look::stick(DVec2::X));
    line.up = Some(DVec3::X);
    line.cut = true;
    line.forced_cut = true;
    line.look_locked = true;
    line.exempt.push(Exemption::new("occluded", "behind the curtain"));
    let text = written(std::slice::from_ref(&line));
    assert!(!text.contains("vfov_deg"), "{text}");
    assert_eq!(first_line(&text, Space::Gltf), line);
}

#[test]
fn files_as_people_save_them_read_as_clean_ones() {
    let clean = with_a_pop();
    let expected = audited(&clean).unwrap();
    assert_eq!(expected.count(Kind::Pop), 1);
    for (change, text) in [
        ("byte-order mark", format!("\u{feff}{clean}")),
        ("CRLF", clean.replace('\n', "\r\n")),
        ("blank lines", format!("\n{}", clean.replace('\n', "\n \t\n\n"))),
        ("no last newline", clean.trim_end().to_owned()),
        ("integers", clean.replace(".0,", ",").replace(".0]", "]")),
        ("floats for counts", clean.replace("\"view\":0", "\"view\":0.0")),
        ("extra fields", clean.replace("{\"frame\"", "{\"héro\":{\"hp\":[1,NaN,\"}\"]},\"frame\"")),
        ("non-ASCII names", clean.replace("\"camera\":\"\"", "\"camera\":\"カメラ\\u00e9\"")),
        ("C#'s booleans", clean.replace("false", "False")),
        ("printf's booleans", clean.replace("false", "0")),
        (
            "nulls for what is absent",
            clean.replace("\"near\"", "\"look\":null,\"ortho_height\":null,\"near\""),
        ),
    ] {
        assert_ne!(text, clean, "{change}");
        let mut expected = expected.clone();
        if change == "non-ASCII names" {
            expected.findings[0].camera = "カメラé".into();
        }
        assert_eq!(audited(text), Ok(expected), "{change}");
    }
}

#[test]
fn non_finite_numbers_are_findings_however_they_are_spelt() {
    for word in ["NaN", "null", "\"NaN\"", "-Infinity", "inf", "-nan(ind)", "1e999", "1.#INF"] {
        for text in [LINE.replace('5', word), LINE.replace("60", word)] {
            assert_eq!(audited(&text).unwrap().count(Kind::NonFinite), 1, "{text}");
        }
    }
}

#[test]
fn a_trace_cut_off_anywhere_is_audited_up_to_there_with_a_warning() {
    let text = with_a_pop();
    let last_start = text.trim_end().rfind('\n').unwrap() + 1;
    for end in last_start + 1..text.trim_end().len() {
        let audit = audited(&text[..end]).unwrap();
        assert_eq!((audit.frames, audit.count(Kind::Pop)), (39, 1));
        assert_eq!(audit.warnings, ["line 40 is cut off; the trace was audited up to there"]);
    }
}

#[test]
fn an_unreadable_or_impossible_trace_is_refused_with_its_line() {
    let at = |t: &str| LINE.replace("\"t\":0", &format!("\"t\":{t}"));
    let views: String = (0..70).map(|view| at(&format!("0,\"view\":{view}")) + "\n").collect();
    for (text, line, cause) in [
        (String::new(), 1, "empty"),
        (format!("{}\n\n{}\n", at("2"), at("1")), 3, "backwards"),
        (format!("{LINE}\n{}\n", at("1e9")), 2, "limit"),
        (format!("{LINE}\n{}\n{LINE}\n", &LINE[..30]), 2, "does not end on this line"),
        (format!("{LINE}\n{}", LINE.replace("position", "pos")), 2, "missing field `position`"),
        (LINE.replace(",\"vfov_deg\":60", ""), 1, "no lens"),
        (LINE.replace("60", "200"), 1, "between 0 and 180"),
        (LINE.replace("0,0,0,1", "0,90,0"), 1, "a list of 4 numbers"),
        (format!("[{LINE}]"), 1, "one JSON object to a line"),
        (at(&format!("0,\"x\":{}", "[".repeat(100_000))), 1, "nesting"),
        ("x".repeat(2 << 20), 1, "1 MiB"),
        (views, 65, "64 views"),
    ] {
        let error = audited(text).unwrap_err();
        assert!(error.line == line && error.message.contains(cause), "{cause}: {error}");
    }
}

#[test]
fn unity_and_unreal_axes_and_units() {
    // In each engine: 1 m right, 2 m up and 3 m ahead, turned a quarter to the right.
    let half = std::f64::consts::FRAC_1_SQRT_2;
    let unity = format!(
        r#"{{"t":0,"position":{{"x":1,"y":2,"z":3}},"rotation":[0,{half},0,{half}],"vfov_deg":60,"subjects":[[5,2,3]]}}"#
    );
    let unreal = format!(
        r#"{{"t":0,"position":[300,100,200],"rotation":[0,0,{half},{half}],"hfov_deg":90,"aspect":1,"near":10,"subjects":[[300,500,200]]}}"#
    );
    for (text, space, position, forward) in [
        (&unity, Space::Unity, [1.0, 2.0, -3.0], DVec3::X),
        (&unity, Space::UnityExported, [-1.0, 2.0, 3.0], DVec3::NEG_X),
        (&unreal, Space::Unreal, [1.0, 2.0, -3.0], DVec3::X),
        (&unreal, Space::UnrealExported, [3.0, 2.0, 1.0], DVec3::Z),
    ] {
        let line = first_line(text, space);
        assert!(line.pose.position.abs_diff_eq(position.into(), 1e-9), "{space:?}");
        assert!(line.pose.forward().abs_diff_eq(forward, 1e-9), "{space:?}");
        assert!(line.pose.up().abs_diff_eq(DVec3::Y, 1e-9), "{space:?}");
        assert!(line.project(line.subjects[0]).unwrap().length() < 1e-9, "{space:?}");
        assert!((line.lens.near - 0.1).abs() < 1e-12, "{space:?}");
    }
    assert!((first_line(&unreal, Space::Unreal).lens.vfov_deg - 90.0).abs() < 1e-9);
}

#[test]
fn no_damage_to_a_trace_makes_the_audit_panic() {
    const SPLICES: [&str; 10] =
        ["1e308", "-1e308", "1e-320", "\"", "\\", "NaN", "é", "[", "\n", "0"];
    let clean = with_a_pop().into_bytes();
    let world = boxes(&[([0.0, 0.0, 0.0], [5.0, 5.0, 5.0])]);
    let mut random = fastrand::Rng::with_seed(3);
    let mut read = 0;
    for _ in 0..1500 {
        let mut bytes = clean.clone();
        let at = random.usize(..bytes.len() - 30);
        let number_end = at + bytes[at..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        match random.bool() {
            true => bytes[at] = random.u8(..),
            false => drop(bytes.splice(at..number_end, random.choice(SPLICES).unwrap().bytes())),
        }
        let reader = TraceReader::new(&bytes[..], Space::Gltf);
        if let Ok(audit) = Auditor::default().read_all(reader, Some(&world), |_| {}) {
            assert!(
                audit
                    .findings
                    .iter()
                    .all(|finding| finding.value.is_finite() && finding.limit.is_finite())
            );
            read += 1;
        }
    }
    assert!((100..1400).contains(&read), "{read} of the damaged traces were readable");
}

/// A second of a still camera. `extra` gives each frame's further fields.
fn still(extra: impl Fn(u8) -> String) -> String {
    let line = |frame: u8| {
        let pose = r#""position":[0,2,5],"rotation":[0,0,0,1],"vfov_deg":60"#;
        format!("{{\"t\":{},{pose}{}}}\n", f64::from(frame) / 60.0, extra(frame))
    };
    (0..60).map(line).collect()
}

#[test]
fn one_odd_line_does_not_hide_that_a_trace_has_both_lenses() {
    let odd_height = still(|frame| format!(",\"ortho_height\":{}", 10 + u8::from(frame == 0)));
    assert!(audited(odd_height).unwrap_err().message.contains("`vfov_deg` and `ortho_height`"));
    let one_blend = still(|frame| format!(",\"ortho_height\":10,\"blending\":{}", frame == 9));
    assert!(audited(one_blend).unwrap().warnings[0].contains("`vfov_deg` and `ortho_height`"));
}

#[test]
fn two_fields_of_view_that_disagree_are_named() {
    // 60° is 91.5° across at 16:9.
    let warnings = |hfov| audited(still(|_| format!(",\"hfov_deg\":{hfov}"))).unwrap().warnings;
    assert!(warnings(91.5).is_empty());
    assert!(warnings(40.0)[0].contains("`vfov_deg` and `hfov_deg` disagree"));
}

#[test]
fn up_is_converted_with_the_pose_and_must_have_a_length() {
    let with_up = |up: &str| still(|_| format!(",\"up\":{up}"));
    assert_eq!(first_line(&with_up("[0,0,1]"), Space::Unreal).up, Some(DVec3::Y));
    assert!(audited(with_up("[0,0,0]")).unwrap_err().message.contains("`up` has no length"));
}
