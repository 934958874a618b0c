//! `survey`.

use std::fs;

use serde_json::Value;

use crate::sandbox::{Ended, SIGHTLINE, Sandbox};

/// A floor of 10 × 8 m, with a wall of 4 × 1 m on it.
const LEVEL: &str = "version = 1\n[[places]]
blocks = [{ at = [0, -1, 0], size = [10, 1, 8] }, { at = [0, 0, 0.5], size = [4, 3, 1] }]\n";
const EYES: &str = "[cameras.eyes]\nfollow = 'player'\ngoal = [{ kind = 'stance' }]\nbody = { kind = 'follow' }\naim = { kind = 'pan_tilt' }\n";
/// A boom with no collision. Its name would clear a terminal.
const CARELESS: &str = r#"[cameras."boom\u001b[2J"]
follow = "player"
goal = [{ kind = "pivot", height = 1.5 }]
body = { kind = "orbit", distance = 3 }
"#;

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("project")).unwrap();
    sandbox.write("project/yard.toml", LEVEL);
    sandbox.write("project/boom.toml", CARELESS);
    sandbox.write("eyes.toml", EYES);
    sandbox
}

#[test]
fn a_clean_level_passes_with_no_gpu() {
    let sandbox = sandbox();
    Ended::of(
        &mut sandbox.without_driver("survey project/yard.toml --rig eyes.toml --spawn -4,2,-3"),
    )
    .expect(0, &["76 m² reachable, 100% covered, 0% troubled, 0 findings"]);
}

#[test]
fn findings_give_status_1_and_cases_that_fail_in_the_lab_from_any_folder() {
    let sandbox = sandbox();
    let words = "survey project/yard.toml --rig project/boom.toml --json --cases project/cases";
    let output = sandbox.command(SIGHTLINE, words).output().unwrap();
    let result: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert_eq!(result["reachable_m2"], 76.0);
    assert_eq!(result["covered"], 1.0);
    assert!((0.05..1.0).contains(&result["troubled"].as_f64().unwrap()));
    let spots = result["spots"].as_array().unwrap();
    assert_eq!(sandbox.list("project/cases").len(), spots.len());

    let worst = &spots[0];
    let found = format!("{} in view 0", worst["kind"].as_str().unwrap());
    sandbox.run(&format!("lab {}", worst["case"].as_str().unwrap())).expect(1, &[&found]);
    fs::rename(sandbox.path("project"), sandbox.path("moved")).unwrap();
    sandbox.run("lab moved/cases").expect(1, &[&format!("0 passed, {} failed", spots.len())]);
    sandbox.run("lab moved/cases --rig eyes.toml").expect(0, &[]);
}

#[test]
fn its_files_replace_only_their_own_kind() {
    let sandbox = sandbox();
    let survey = "survey project/yard.toml --rig project/boom.toml";
    let with_files = format!("{survey} --report r.html --cases cases");
    let first = sandbox.run(&with_files);
    first.expect(1, &["camera `boom\\u001b[2J`", "sightline lab cases"]);
    assert!(!first.printed.contains('\u{1b}'));
    let page = sandbox.text("r.html");
    sandbox.run(&format!("{with_files} --threads 1")).expect(1, &[]);
    assert!(page.contains("<svg") && page == sandbox.text("r.html"));

    let case = format!("cases/{}", sandbox.list("cases")[0]);
    for name in ["r.html", &case] {
        sandbox.write(name, "my notes");
        sandbox.run(&with_files).expect(2, &["would replace", name, "--force"]);
        assert_eq!(sandbox.text(name), "my notes");
        sandbox.run(&format!("{with_files} --force")).expect(1, &[]);
        assert_ne!(sandbox.text(name), "my notes");
    }
    for input in ["project/yard.toml", "project/boom.toml"] {
        sandbox.run(&format!("{survey} --force --report {input}")).expect(2, &["this run reads"]);
    }
}

#[test]
fn bad_input_gives_status_2_and_names_the_cause() {
    let sandbox = sandbox();
    sandbox.write("empty.gltf", r#"{"asset": {"version": "2.0"}}"#);
    sandbox.write("hero.toml", EYES.replace("player", "hero"));
    sandbox.write("plain.toml", LEVEL.replace("[10, 1, 8]", "[2000, 1, 2000]"));
    for (words, phrase) in [
        ("empty.gltf --rig adventure --report r.html", "has no ground"),
        ("plain.toml --rig adventure", "over the limit"),
        ("project/yard.toml --rig hero.toml", "never had its target"),
        ("project/yard.toml --rig advnture", "did you mean `adventure`"),
        ("project/yard.toml --rig adventure --spawn 50,0,0", "at or below --spawn"),
        ("project/yard.toml --rig adventure --limit pop=1", "pop_m"),
        ("nowhere.glb --rig adventure", "no such level"),
    ] {
        sandbox.run(&format!("survey {words}")).expect(2, &[phrase]);
    }
    assert!(!sandbox.path("r.html").exists());
}
