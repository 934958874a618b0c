//! `lab`, `audit` and `check`.

use serde_json::{Value, json};

use crate::sandbox::{Ended, SIGHTLINE, Sandbox};

const RIG: &str =
    "[cameras.'<i>chase</i>']\nfollow = 'player'\nlook_at = 'player'\naim = { kind = 'look_at' }
body = { kind = 'follow', offset = [0, 2, 5], damping_s = 0.3 }\n";

/// A run past a wall that hides the runner for a second.
fn scenario(expect: Value) -> String {
    let keys = json!([{"t": 0, "position": [0, 0, 0]}, {"t": 3, "position": [15, 0, 0]}]);
    json!({"rig": "rig.toml", "seconds": 3, "level": "wall.gltf", "targets": {"player": keys}, "expect": expect}).to_string()
}

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    let corners: [f32; 12] = [5., -1., 2., 10., -1., 2., 5., 5., 2., 10., 5., 2.];
    let wall = json!({
        "asset": {"version": "2.0"}, "nodes": [{"mesh": 0}], "extensionsUsed": ["EXT_unheard_of"],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 5}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 4}],
        "bufferViews": [{"buffer": 0, "byteLength": 48}], "buffers": [{"uri": "wall.bin", "byteLength": 48}],
    });
    sandbox.write("wall.gltf", wall.to_string());
    sandbox.write("wall.bin", corners.map(f32::to_le_bytes).as_flattened());
    sandbox.write("rig.toml", RIG);
    sandbox.write("run.json", scenario(json!({})));
    sandbox
}

#[test]
fn a_lab_trace_is_audited_with_and_without_its_level() {
    let sandbox = sandbox();
    sandbox
        .run("lab run.json --fps 30 --trace t.jsonl --sweep")
        .expect(0, &["occluded in view 0", "uneven parts from 240 Hz"]);
    assert_eq!(sandbox.lines("t.jsonl").len(), 91);
    sandbox
        .run("audit t.jsonl")
        .expect(0, &["0 findings", "skipped penetration: it needs --level"]);
    sandbox.run("audit t.jsonl --level wall.gltf --limit occluded_s=2").expect(0, &["0 findings"]);
    sandbox
        .run("audit t.jsonl --level adventure --seed 3 --space unreal --limit pop=1")
        .expect(2, &["pop_m"]);

    let output =
        sandbox.command(SIGHTLINE, "audit t.jsonl --level wall.gltf --json").output().unwrap();
    let result: Value = serde_json::from_slice(&output.stdout).unwrap();
    let finding = &result["findings"][0];
    assert_eq!(
        (output.status.code(), &finding["kind"], &finding["view"], &finding["limit"]),
        (Some(1), &json!("occluded"), &json!(0), &json!(0.5))
    );
    assert!(
        (finding["t"].as_f64().unwrap() - 1.03).abs() < 0.04
            && (finding["value"].as_f64().unwrap() - 1.0).abs() < 0.05
    );
    assert_eq!(
        [&result["skipped"], &result["cuts"], &result["exempt_s"]],
        [&json!([]), &json!(0), &json!(0.0)]
    );

    let trace = sandbox.text("t.jsonl");
    sandbox.write("cut.jsonl", &trace[..trace.len() - 40]);
    sandbox
        .run("audit cut.jsonl")
        .expect(0, &["90 frames", "warning: cut.jsonl: line 91 is cut off"]);
}

#[test]
fn a_folder_runs_to_the_end_with_a_summary_and_the_worst_status() {
    let sandbox = sandbox();
    sandbox.write("results.json", "{\"passed\": true}");
    sandbox.write("also.json", scenario(json!({"findings": {"occluded": 1}})));
    sandbox.run("lab .").expect(0, &["2 scenarios: 2 passed, 0 failed"]);
    sandbox.write("fails.json", scenario(json!({"findings": 0})));
    sandbox.run("lab .").expect(1, &["not met: findings is 1", "3 scenarios: 2 passed, 1 failed"]);
    sandbox.run("lab fails.json --rig adventure --json").expect(0, &["\"passed\":true"]);
    sandbox.write("broken.json", "{\"rig\": ");
    sandbox.run("lab .").expect(
        2,
        &["broken.json: line 1", "2 passed, 1 failed", "1 of 4 scenarios could not be run"],
    );
}

#[test]
fn bad_arguments_are_status_two_and_harm_no_file() {
    let sandbox = sandbox();
    sandbox.write("empty.jsonl", "");
    for (words, phrase) in [
        ("lab run.json --fps 0", "outside the limits"),
        ("lab gone.json", "gone.json"),
        ("lab run.json --trace run.json", "its own file"),
        ("lab run.json --report rig.toml", "its own file"),
        ("lab run.json --report gone/r.html", "create its folder"),
        ("lab run.json run.json --trace t.jsonl", "one scenario"),
        ("audit gone.jsonl", "check the path"),
        ("audit empty.jsonl", "empty"),
        ("audit empty.jsonl --level gone.glb", "no such level"),
        ("audit empty.jsonl --space godot", "unreal"),
    ] {
        sandbox.run(words).expect(2, &[phrase]);
    }
    assert_eq!(
        (sandbox.text("run.json"), sandbox.text("rig.toml")),
        (scenario(json!({})), RIG.into())
    );
}

#[test]
fn check_takes_a_mix_of_files_and_rejects_only_the_bad() {
    let sandbox = sandbox();
    let kinds = [
        "(rig: 1 camera)",
        "(scenario: 3 s)",
        "(glTF: 2 triangles",
        "note: the optional extension EXT_unheard_of",
    ];
    sandbox.run("check rig.toml run.json wall.gltf").expect(0, &kinds);
    sandbox.write("bad.toml", RIG.replace("damping_s", "damping"));
    sandbox
        .run("check bad.toml wall.gltf")
        .expect(2, &["bad.toml: line 5", "did you mean `damping_s`", "ok: wall.gltf"]);
    std::fs::remove_file(sandbox.path("wall.bin")).unwrap();
    sandbox.run("check run.json").expect(2, &["`wall.bin` is missing"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_browser_lays_the_report_out_and_runs_its_script() {
    const PROBE: &str = r#"<script>
        const plots = document.querySelector(".plots"), box = plots.getBoundingClientRect();
        plots.dispatchEvent(new PointerEvent("pointermove", { clientX: box.left + box.width * 399 / 760 }));
        const drawn = [...document.querySelectorAll(".series")].filter((path) => path.getBBox().width > 50);
        const name = document.querySelector("text.name").textContent;
        document.title = [drawn.length, name == "<i>chase</" + "i>", document.querySelectorAll("output")[3].value].join("|");
    </script>"#;
    let sandbox = sandbox();
    sandbox.run("lab run.json --report report.html").expect(0, &[]);
    sandbox.write("probed.html", sandbox.text("report.html") + PROBE);
    let mut browser = sandbox.command("chromium", "--headless --disable-gpu --disable-background-networking --user-data-dir=profile --dump-dom");
    // Chromium will not start as root with its sandbox on. Everybody else keeps it.
    let user = std::process::Command::new("id").arg("-u").output().unwrap().stdout;
    browser.args((user.trim_ascii() == b"0").then_some("--no-sandbox"));
    // Two paths from above and six plotted measures; then the read-out half-way along.
    Ended::of(browser.arg(sandbox.path("probed.html")))
        .expect(0, &["<title>8|true|60.00 at 1.50 s</title>"]);
}

/// Models from other exporters are not ours to ship, so one is tried where a machine has it.
#[test]
fn a_bot_wanders_the_sample_room_for_five_minutes_and_the_camera_enters_nothing() {
    let room = std::env::var_os("SIGHTLINE_GLTF_SAMPLES")
        .map(|folder| std::path::Path::new(&folder).join("room.glb"));
    let Some(room) = room.filter(|room| room.is_file()) else { return };
    let sandbox = Sandbox::new();
    let play = "play adventure --demo --headless --no-render --seconds 300 --fps 30 --trace t.jsonl --level";
    Ended::of(sandbox.command(SIGHTLINE, play).arg(&room)).expect(0, &[]);
    let output =
        sandbox.command(SIGHTLINE, "audit t.jsonl --json --level").arg(&room).output().unwrap();
    let result: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((&result["frames"], &result["skipped"]), (&json!(9001), &json!([])));
    assert!(
        result["findings"]
            .as_array()
            .unwrap()
            .iter()
            .all(|finding| finding["kind"] != "penetration"),
        "{result:#}"
    );
}
