//! `lab`, `audit` and `check`.

use serde_json::{Value, json};

use crate::sandbox::{SIGHTLINE, Sandbox};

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
        .expect(0, &["occluded in view 0", "uneven differs from 240 Hz"]);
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
fn bad_arguments_are_status_two_and_change_no_file() {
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
    // Chromium will not start as root with its sandbox on. Other users keep the sandbox.
    let user = std::process::Command::new("id").arg("-u").output().unwrap().stdout;
    browser.args((user.trim_ascii() == b"0").then_some("--no-sandbox"));
    // Two paths from above and six plotted measures; then the readout at the midpoint.
    crate::sandbox::Ended::of(browser.arg(sandbox.path("probed.html")))
        .expect(0, &["<title>8|true|60.00 at 1.50 s</title>"]);
}

/// Writes `room.gltf`: a floor, four walls, a pillar and a low beam, each a scaled cube mesh.
fn write_room(sandbox: &Sandbox) {
    const INDICES: [u8; 36] = [
        0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4, 2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6,
        1, 3, 5, 3, 7, 5,
    ];
    let corners =
        (0..8_u8).flat_map(|corner| [0, 1, 2].map(|axis| f32::from(corner >> axis & 1) - 0.5));
    let mut bytes: Vec<u8> = corners.flat_map(f32::to_le_bytes).collect();
    bytes.extend(INDICES);
    let nodes = [
        ([0.0, -0.25, 0.0], [16.0, 0.5, 16.0]),
        ([-8.0, 2.0, 0.0], [0.4, 4.0, 16.0]),
        ([8.0, 2.0, 0.0], [0.4, 4.0, 16.0]),
        ([0.0, 2.0, -8.0], [16.0, 4.0, 0.4]),
        ([0.0, 2.0, 8.0], [16.0, 4.0, 0.4]),
        ([3.0, 2.0, 2.0], [1.0, 4.0, 1.0]),
        ([0.0, 2.6, -3.0], [16.0, 0.5, 1.0]),
    ];
    let room = json!({
        "asset": {"version": "2.0"},
        "nodes": nodes.map(|(center, size)| json!({"mesh": 0, "translation": center, "scale": size})),
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 8},
            {"bufferView": 0, "byteOffset": 96, "componentType": 5121, "type": "SCALAR", "count": 36},
        ],
        "bufferViews": [{"buffer": 0, "byteLength": 132}],
        "buffers": [{"uri": "room.bin", "byteLength": 132}],
    });
    sandbox.write("room.gltf", room.to_string());
    sandbox.write("room.bin", bytes);
}

#[test]
fn a_bot_wanders_a_gltf_room_for_five_minutes_and_the_camera_never_clips() {
    let sandbox = Sandbox::new();
    write_room(&sandbox);
    let play = "play adventure --demo --headless --no-render --seconds 300 --fps 30";
    sandbox.run(&format!("{play} --trace t.jsonl --level room.gltf")).expect(0, &[]);
    let output =
        sandbox.command(SIGHTLINE, "audit t.jsonl --json --level room.gltf").output().unwrap();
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
