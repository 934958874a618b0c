//! `sightline bench`.

use serde_json::{Value, json};

use crate::sandbox::{Ended, Sandbox};

const SMALL: &str = "--size 96x54 --warm-up 3 --frames 16";

fn bench(sandbox: &Sandbox, words: &str) -> Value {
    sandbox.run(&format!("bench {words} {SMALL} --json b.json")).expect(0, &["p99", "Limit: "]);
    sandbox.json("b.json")
}

#[test]
fn the_results_have_every_phase_and_pass_and_add_up() {
    let sandbox = Sandbox::new();
    let results =
        bench(&sandbox, "fighting crowd --count 400 --players 2 --validate --report r.html");
    assert_eq!((&results["size"], &results["settings"]["players"]), (&json!([96, 54]), &json!(2)));
    assert!(
        results["driver"].is_string()
            && results["cpu"].is_string()
            && sandbox.text("r.html").contains(results["device"].as_str().unwrap())
    );
    for (scene, (name, views)) in
        results["scenes"].as_array().unwrap().iter().zip([("fighting", 1), ("crowd", 2)])
    {
        assert_eq!(
            (&scene["name"], &scene["views"], &scene["frames"]),
            (&json!(name), &json!(views), &json!(16))
        );
        let has =
            |table: &str, names: &str| names.split(' ').all(|it| scene[table][it]["p99"].is_f64());
        assert!(has(
            "phases_ms",
            "wait input simulate interpolate cues camera cull record submit present"
        ));
        assert!(has("passes_ms", "shadows scene composite"));
        assert!(scene["pipelines"]["ahead"].as_u64() > Some(10) && scene["pipelines"]["late"] == 0);

        let frames = |name: &str| {
            serde_json::from_value::<Vec<f64>>(scene["per_frame"][name].clone()).unwrap()
        };
        assert!(
            frames("cpu_ms")
                .iter()
                .zip(frames("frame_ms"))
                .all(|(cpu, frame)| 0.0 < *cpu && *cpu < frame)
        );
        for (frame, frame_ms) in frames("frame_ms").into_iter().enumerate() {
            let phases = scene["per_frame"]["phases_ms"].as_object().unwrap().values();
            let zones_ms: f64 = phases.map(|times| times[frame].as_f64().unwrap()).sum();
            assert!(frames("cpu_ms")[frame] < zones_ms && zones_ms < frame_ms);
        }
        for name in ["frame_ms", "cpu_ms", "gpu_ms"] {
            let mut times = frames(name);
            times.sort_by(f64::total_cmp);
            assert_eq!(
                scene[name],
                json!({
                    "p50": times[7], "p95": times[15], "p99": times[15],
                    "low_1_percent": times[15], "max": times[15],
                }),
                "{name}"
            );
        }
    }
    // Each cube is 64 bytes, uploaded once for both views.
    let uploaded = results["scenes"][1]["upload_bytes"].as_u64().unwrap();
    assert!((400 * 64..2 * 400 * 64).contains(&uploaded), "{uploaded}");
}

#[test]
fn a_count_scales_each_load() {
    let sandbox = Sandbox::new();
    let [few, many] = [4, 16].map(|count| {
        bench(&sandbox, &format!("crowd debris fill geometry shadows --count {count} --validate"))
    });
    let added = |scene: usize, what: &str| {
        many["scenes"][scene][what].as_u64().unwrap() - few["scenes"][scene][what].as_u64().unwrap()
    };
    assert!(added(0, "instances") >= 12 && added(4, "instances") >= 12);
    assert_eq!(
        [added(1, "debris_pieces"), added(2, "instances"), added(3, "triangles")],
        [12, 12, 12 * 9800]
    );
}

#[test]
fn a_comparison_fails_on_a_regression_and_names_what_differs() {
    let sandbox = Sandbox::new();
    let mut old = bench(&sandbox, "fill");
    let again = format!("bench fill {SMALL} --compare old.json");
    let mut write_baseline = |scale: f64| {
        for name in ["frame_ms", "cpu_ms", "gpu_ms"] {
            old["scenes"][0][name]["p50"] = json!(scale);
        }
        old["scenes"][0]["per_frame"] = json!({});
        old["settings"]["quality"] = json!("full");
        sandbox.write("old.json", old.to_string());
    };
    write_baseline(1e-6);
    sandbox.run(&again).expect(1, &["REGRESSION", "quality was full, and is minimum"]);
    write_baseline(1e6);
    sandbox.run("bench fill --frames 3 --compare old.json").expect(2, &["--frames 16 or more"]);
    sandbox.run(&again).expect(0, &["faster"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_freeze_is_listed_and_fails_a_comparison_at_any_tolerance() {
    use std::process::{Command, Stdio};
    use std::time::Duration;

    let sandbox = Sandbox::new();
    let options = "fill --count 1 --size 32x18 --warm-up 3";
    sandbox.run(&format!("bench {options} --frames 32 --json old.json")).expect(0, &["Hitches: "]);
    let frame_ms = sandbox.json("old.json")["scenes"][0]["frame_ms"]["p50"].as_f64().unwrap();
    let options = format!("{options} --frames {}", 16 + (1000.0 / frame_ms) as u32);
    let words = format!("bench {options} --compare old.json --tolerance 1000 --json new.json");
    let mut bench =
        sandbox.command(crate::sandbox::SIGHTLINE, &words).stdout(Stdio::piped()).spawn().unwrap();
    // The process is frozen again and again until it ends, so some freezes fall in measured frames.
    while bench.try_wait().unwrap().is_none() {
        for (signal, wait_ms) in [("-STOP", 300), ("-CONT", 150)] {
            Command::new("kill").args([signal, &bench.id().to_string()]).status().unwrap();
            std::thread::sleep(Duration::from_millis(wait_ms));
        }
    }
    assert_eq!(bench.wait().unwrap().code(), Some(1));

    let scene = &sandbox.json("new.json")["scenes"][0];
    let hitches = scene["hitch_frames"].as_array().unwrap();
    let freeze = hitches.iter().find(|it| it["frame_ms"] == scene["frame_ms"]["max"]).unwrap();
    assert_eq!(scene["hitches"], hitches.len());
    assert!(freeze["frame_ms"].as_f64() > Some(250.0) && freeze["zone_ms"].as_f64() > Some(250.0));
    let frame = freeze["frame"].as_u64().unwrap() as usize;
    assert_eq!(scene["per_frame"]["frame_ms"][frame], freeze["frame_ms"]);
}

#[test]
fn a_game_is_measured_with_the_given_rig_and_level() {
    let sandbox = Sandbox::new();
    let triangles = |words| bench(&sandbox, words)["scenes"][0]["triangles"].as_u64().unwrap();
    let sky = "[cameras.sky]\nbody = { kind = 'fixed', position = [0, 9000, 0] }";
    sandbox.write("sky.toml", sky);
    let mut floor = crate::gltf::square(&sandbox);
    crate::gltf::write_flat_texture(&sandbox, [99; 3]);
    let flat = std::f64::consts::FRAC_1_SQRT_2;
    floor["nodes"][0] = json!({"mesh": 0, "rotation": [-flat, 0, 0, flat], "scale": [20, 20, 1]});
    sandbox.write("floor.gltf", floor.to_string());
    let usual = triangles("adventure");
    assert!(triangles("adventure --rig sky.toml") < usual / 2);
    assert!(triangles("adventure --level floor.gltf") < usual / 2);
    assert_eq!(sandbox.json("b.json")["settings"]["level"], "floor.gltf");
}

#[test]
fn bad_options_are_refused_before_anything_is_measured() {
    let sandbox = Sandbox::new();
    sandbox.write("newer.json", r#"{"version": 2}"#);
    sandbox.write("other.json", r#"{"device": "", "driver": "", "size": [1, 1], "scenes": []}"#);
    sandbox.write("list.json", "[]");
    sandbox.write("typed.json", sandbox.text("other.json").replace("[]", r#"[{"frames": "9"}]"#));
    let utf_16 = format!("\u{feff}{}", sandbox.text("other.json"));
    sandbox
        .write("wide.json", utf_16.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    for (words, why) in [
        ("crowds", "similar value exists: 'crowd'"),
        ("fps --count 5", "scales the loads"),
        ("fill --count 0", "from 1 to 10000"),
        ("--rig fps", "<SCENE>"),
        ("crowd --level a.glb", "crowd is a load"),
        ("fps --rig adventur", "adventure"),
        ("fps --xr", "not for a headset"),
        ("--compare newer.json", "newer Sightline"),
        ("--compare other.json", "none of these scenes"),
        ("--compare wide.json", "none of these scenes"),
        ("--compare typed.json", "scenes[0].frames"),
        ("--compare list.json", "not what `sightline bench --json` writes"),
        ("--json nowhere/b.json", "create its folder"),
        ("--json same --report same", "both name"),
    ] {
        let mut bench = sandbox.without_driver(&format!("bench {words}"));
        Ended::of(&mut bench).expect(2, &[why]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn scenes_follow_each_other_in_one_window() {
    let desktop = crate::desktop::Desktop::new();
    let words = format!(
        "bench fill geometry --count 1 --windowed --validate {SMALL} --json b.json --pictures ."
    );
    Ended::of(&mut desktop.command(crate::sandbox::SIGHTLINE, &words)).expect(0, &["window"]);
    assert!(
        desktop.sandbox.json("b.json")["scenes"][1]["phases_ms"]["present"]["p50"].as_f64()
            > Some(0.0)
    );
    assert_eq!(image::image_dimensions(desktop.sandbox.path("geometry.png")).unwrap(), (96, 54));
}
